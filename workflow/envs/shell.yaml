# For `--sdm conda`. Jobs run in the Python that runs Snakemake, for which ebrl was compiled, so they need no more.
channels:
  - conda-forge
dependencies:
  - coreutils
