# The functions that rules share. Snakemake's linter wants them apart from the rules.

from pathlib import Path

WORKS = {"heess": "Heess, Silver and Teh", "lehnert": "Lehnert"}
FOR_ANY_EXPERIMENT = {"learning_curves": "{experiment}_curves", "ablation": "{experiment}_ablation"}  # by script


def judged_results_of(*experiments, beside=None, **choice):
    """Returns `results_of` with the finalists' runs. The experiment `beside` joins them if the user's subset has it."""
    files = results_of(*experiments, **choice)
    if files and beside:
        files = [*files, *results_of(beside, **choice)]
    return [*files, *dict.fromkeys(str(Path(file).with_name("finalists.ebrl")) for file in files)]


def figure_files(figure):
    """Returns the picture in each format, and its caption. The first picture joins `snakemake --report`."""
    work = WORKS.get(figure.split("_")[0])
    stem = FIGURES / figure if work else FIGURES / "extra" / figure
    first, *others = (f"{stem}.{suffix}" for suffix in (["gif"] if figure.endswith("_animation") else FORMATS))
    template = str((HOME / "workflow/captions/figure.rst").absolute())
    pictures = [report(first, caption=template, category=work or "Additions"), *others]
    # With update(), a drawing that fails leaves the old files.
    return {"pictures": update(pictures), "caption": update(f"{stem}.txt")}


def files_of(drawing):
    """Returns a rule's outputs as plain text. With their flags, `--report` would look for captions in the target."""
    return [f"{file}" for file in drawing.output]


def curve_files(experiment):
    return [file.format(experiment=experiment) for file in files_of(rules.learning_curves)]


def ablation_files(experiment):
    return [file.format(experiment=experiment) for file in files_of(rules.ablation)]


def drawing_rules():
    """Returns the rules that draw one named figure."""
    return [each for each in workflow.rules if "script" in each.input.keys() and not each.wildcard_names]


def results_read(drawing):
    """Returns the result files behind a figure, or None if its data needs no training."""
    for each in workflow.rules:
        if each.name == f"{drawing.name}_data" and drawing.input.data in each.output:
            return each.input.get("results")
    # The committed CSV would otherwise be drawn in silence.
    stop(f"{drawing.input.script} needs a rule {drawing.name}_data that makes {drawing.input.data}")


def drawn():
    """Returns the drawing rules whose results the user's subset keeps."""
    return [each for each in drawing_rules() if results_read(each) != []]


def paper_figures(wildcards):
    originals = [each for each in drawn() if Path(each.output.caption).parent == FIGURES]
    return [file for each in originals for file in files_of(each)]


def unshown():
    """Returns the experiments that no named figure shows."""
    shown = {file for each in drawn() for file in results_read(each) or []}
    return {name for name in PLAN.names() if shown.isdisjoint(results_of(name))}


def all_figures(wildcards):
    """What no named figure shows gets plain learning curves, or the figure of an ablation."""
    files = [file for each in drawn() for file in files_of(each)]
    hidden = unshown()
    for name, (_, *variants) in PLAN.families().items():
        if name in hidden and not (variants and PLAN.experiments[name].study):
            files += curve_files(name)
        if hidden.intersection(variants):
            files += ablation_files(name)
    return files


def family(experiment):
    """Returns the experiment, and then the variants that its `vary` makes."""
    return PLAN.families().get(experiment, [experiment])


def first_spec(experiment):
    algorithm = next(algorithm for name, algorithm in PLAN.pairs if name == experiment)
    return PLAN.file(experiment, algorithm, "spec.json")


def reported():
    """Returns the experiments of report.pdf: those that the user chose, or else the new ones that are no studies."""
    if PLAN.config.experiments:
        return list(PLAN.families())
    return sorted(unshown().intersection(PLAN.families(), PLAN.names(study=False)))


def report_figure_data(wildcards):
    kinds = {name: ["curves", "ablation"] if family(name)[1:] else ["curves"] for name in reported()}
    return [TABLES / f"figure_data/{name}_{kind}.csv" for name in kinds for kind in kinds[name]]


def ablations_and_report(wildcards):
    varied = [name for name, family in PLAN.families().items() if family[1:]]
    return [*expand(rules.ablation_table.output, experiment=varied), *(rules.report_pdf.output if reported() else [])]


def whole_runs_article(wildcards):
    """The article discusses every experiment, so a partial run has none."""
    needed = {Path(name).name for name in (*ARTICLE_FIGURES, *ARTICLE_DATA)}
    has_figures = needed <= {each.name for each in drawn()}
    return rules.article.output if PLAN.is_whole and has_figures else []


def paper_tables(wildcards):
    return rules.tables.output if PLAN.names(study=False) else []


def extra_tables(wildcards):
    studies = rules.study_tables.output if PLAN.names(study=True) else []
    return [*studies, *rules.errata.output, *rules.claims.output]
