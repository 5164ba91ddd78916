# Which figures a run draws: each that has a rule, unless the user's subset leaves out results that it needs.

from pathlib import Path


def results_read(drawing):
    """By the rule that makes a figure's CSV. None if no rule does, or if it reads no results at all."""
    for each in workflow.rules:
        if drawing.input.data in each.output:
            return each.input.get("results")


def drawn():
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
            files += [*curve_files(experiment), FIGURE_DATA / f"{experiment}_curves.csv"]
    return files
