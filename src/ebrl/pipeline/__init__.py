"""What the workflow needs beyond Snakemake: validated configuration, specs, the cache of runs, and the jobs."""
