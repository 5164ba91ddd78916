# The functions that rules share. Snakemake's linter wants them apart from the rules.

from pathlib import Path

WORKS = {"heess": "Heess, Silver and Teh", "lehnert": "Lehnert"}


def figure_files(figure):
    """Returns the picture in each format, and its caption. The first picture joins `snakemake --report`."""
    work = WORKS.get(figure.split("_")[0])
    stem = FIGURES / figure if work else FIGURES / "extra" / figure
    first, *others = (f"{stem}.{suffix}" for suffix in (["gif"] if figure.endswith("_animation") else FORMATS))
    template = str((HOME / "workflow/captions/figure.rst").absolute())
    return {
        "pictures": [report(first, caption=template, category=work or "Additions"), *others],
        "caption": f"{stem}.txt",
    }


def curve_files(experiment):
    return [file.format(experiment=experiment) for file in rules.learning_curves.output]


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
    return [file for each in originals for file in (*each.output, each.input.data)]


def all_figures(wildcards):
    """An experiment that no figure shows gets its plain learning curves."""
    files = [file for each in drawn() for file in (*each.output, each.input.data)]
    shown = {file for each in drawn() for file in results_read(each) or []}
    for experiment in PLAN.names():
        if shown.isdisjoint(results_of(experiment)):
            files += [*curve_files(experiment), TABLES / f"figure_data/{experiment}_curves.csv"]
    return files


def paper_tables(wildcards):
    return rules.tables.output if PLAN.names(study=False) else []


def extra_tables(wildcards):
    studies = rules.study_tables.output if PLAN.names(study=True) else []
    return [*studies, *rules.errata.output, *rules.claims.output]
