"""The learning curves of any experiment, by the metric that its sweep is scored on."""

from ebrl.report.plotting.curves import use_log_scale
from ebrl.report.plotting.panels import compare_algorithms
from ebrl.report.plotting.sheet import Drawing, Sheet
from ebrl.report.plotting.summaries import MEAN, MEDIAN
from ebrl.report.results import Results

SPANS_DECADES = {"mspbe", "mspbe_uniform", "max_abs_q", "max_abs_theta", "theta_l1"}


def draw(results: Results) -> Drawing:
    (experiment,) = results.experiments
    spec = results.spec(*results.pairs[0])
    sheet = Sheet(results, f"Learning curves of {experiment}", 4)
    axes = sheet.figure.add_subplot()
    if spec.score in SPANS_DECADES:  # an optimum of 0 has no place on this scale
        compare_algorithms(sheet, axes, experiment, spec.score, MEDIAN, levels=False)
        use_log_scale(axes)
    else:
        compare_algorithms(sheet, axes, experiment, spec.score, MEAN)
    return sheet.finish()
