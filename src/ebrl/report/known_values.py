"""What is known without training: what the best policy of a restricted kind earns."""

import pandas as pd

from ebrl.report.results import Results


def reference_values(results: Results) -> pd.DataFrame:
    """What the best policy of a restricted kind earns, by dynamic programming or convex optimisation."""
    rows = []
    for experiment in results.experiments:
        protocol = results.first_spec(experiment).scored
        task = protocol.definition.as_evaluated(protocol.measurement)
        for kind, values in task.restricted_optima().items():
            rows += [[experiment, kind, *entry] for entry in values.items()]
    return pd.DataFrame(rows, columns=["experiment", "policy", "metric", "value"])
