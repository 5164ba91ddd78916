# snakemake --profile profiles/slurm, or: ebrl reproduce --slurm
# A job is one algorithm's whole sweep, or all its final runs, in one experiment. Selection, tables and figures
# take seconds, and run where Snakemake does.
executor: slurm
jobs: 100
local-cores: 2
latency-wait: 60
default-resources:
  # slurm_account: mine
  # slurm_partition: short
  runtime: 30  # minutes
  mem_mb: 2000
set-threads:  # the results are the same with any number
  sweep: 2
  final_runs: 2
  finalist_runs: 2
set-resources:
  sweep:
    runtime: 120
    mem_mb: 2000
  final_runs:
    runtime: 60
    mem_mb: 4000  # it keeps every run's policy
