scheduler: greedy
show-failed-logs: true
# One progress bar in place of the messages about each job, which `-p` brings back.
logger: ebrl
# The workflow has a lock of its own, which a killed run does not leave behind.
nolock: true
rerun-incomplete: true
# The workflow keeps checksums of its own.
max-checksum-file-size: 0
# Jobs run in Snakemake's own Python, so they need its PYTHONPATH also under --sdm conda.
conda-not-block-search-path-envvars: true
