# Only the rules that draw, so that `make figures` works from the committed CSV files and never trains.

import os
from pathlib import Path

from ebrl.pipeline.hooks import one_line_errors
from ebrl.pipeline.scheduling import schedule
from ebrl.plotting.style import Style

HOME = Path(workflow.basedir).parent
ENVIRONMENT = str(HOME / "workflow/envs/shell.yaml")
FIGURES, SCRIPTS = Path("figures"), HOME / "workflow/scripts"
STYLE = Path("config/figures.yaml") if Path("config/figures.yaml").exists() else HOME / "config/figures.yaml"
with one_line_errors():
    FORMATS = list(dict.fromkeys(Style.read(STYLE).formats))

schedule()


pathvars:
    tables="paper_tables",
    logs=".snakemake/log/figures",


include: "rules/functions.smk"
include: "rules/figures.smk"


rule figures:
    default_target: True
    input:
        [each.output for each in drawing_rules() if os.path.exists(each.input.data)],
        [curve_files(name) for name in glob_wildcards("paper_tables/figure_data/{name}_curves.csv").name],
        [ablation_files(name) for name in glob_wildcards("paper_tables/figure_data/{name}_ablation.csv").name],
