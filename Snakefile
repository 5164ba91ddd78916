# Sweep -> best setting -> final runs -> tables, figures and notebooks. The README says how to run it.

from snakemake.utils import min_version

min_version("9.20")


report: "workflow/captions/overview.rst"


include: "workflow/rules/common.smk"
include: "workflow/rules/records.smk"
include: "workflow/rules/training.smk"
include: "workflow/rules/tables.smk"


rule all:
    default_target: True
    input:
        paper_tables,
        extra_tables,


rule paper:
    input:
        paper_tables,
