PYTHON ?= python3
VENV := .venv
export PATH := $(CURDIR)/$(VENV)/bin:$(PATH)

COMPILED := $(shell find src -name '.*' -prune -o \( -name '*.pyx' -o -name '*.pxd' -o -name '*.h' \) -print) CMakeLists.txt pyproject.toml
RUN := $(VENV)/bin/python -m

.PHONY: reproduce quick figures notebooks other-seeds verify test setup lint sanitize oldest defaults bench

reproduce: setup
	$(RUN) snakemake --cores all

quick: setup
	$(RUN) snakemake --cores all --configfile config/quick.yaml

# From the committed data, with no training. `make figures FIGURE=heess_4_2` draws one.
figures: setup
	$(RUN) snakemake $(FIGURE) --snakefile workflow/redraw.smk --cores all --forceall --drop-metadata

# It serves the whole folder, because the notebooks link to ../figures and ../docs.
notebooks: setup
	$(RUN) jupyterlab --LabApp.default_url=/lab/tree/notebooks/overview.ipynb

# After `make reproduce`: the claims on a second set of seeds, and whether the two sets agree.
other-seeds: setup
	$(RUN) snakemake claims --cores all --configfile config/other_seeds.yaml
	$(VENV)/bin/python scripts/compare_verdicts.py paper_tables/claims.csv results/other_seeds/paper_tables/claims.csv --record

verify: setup
	$(RUN) ebrl.verification

test: setup
	$(RUN) pytest --numprocesses auto --maxprocesses 4 --dist loadfile

lint: setup
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(VENV)/bin/cython-lint $(filter %.pyx %.pxd,$(COMPILED))
	$(RUN) mypy
	$(VENV)/bin/snakefmt --check Snakefile workflow
	$(RUN) snakemake --lint

sanitize: setup
	sh scripts/sanitize.sh

oldest: setup
	$(VENV)/bin/python scripts/oldest_versions.py

defaults: setup
	$(VENV)/bin/python scripts/copy_defaults.py

bench: setup
	$(RUN) pip install --quiet --no-deps --requirement benchmarks/requirements.txt
	MPLBACKEND=Agg $(VENV)/bin/python benchmarks/speed.py
	$(VENV)/bin/python benchmarks/workflow_speed.py

# Dates can lie, so this also asks the package whether its binary was built from these sources.
setup: $(VENV)/compiled
	@$(VENV)/bin/python -c 'import ebrl.learners' 2>/dev/null || { rm -rf $(VENV)/compiled build/editable; $(MAKE) $(VENV)/compiled; }

$(VENV)/compiled: $(VENV)/installed $(COMPILED)
	$(RUN) pip install --quiet --no-deps --no-build-isolation --config-settings build-dir=build/editable --editable .
	@touch $@

$(VENV)/installed: requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "ebrl needs Python 3.11 or newer: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)
	$(RUN) pip install --quiet --requirement requirements.txt
	@touch $@
