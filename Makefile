PYTHON ?= python3
EXTRA ?= test
BIN := .venv/bin
INSTALL ?= $(BIN)/pip install

# Pinned files are read from a mirror beside the checkout, if there is one.
export MATHAUDIT_MIRROR ?= $(abspath ../shared/mirror)

.PHONY: setup sample audit audit-math check test lint lock

setup: .venv/.installed-$(EXTRA)

.venv/.installed-$(EXTRA): pyproject.toml requirements.lock
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "mathaudit needs Python 3.11+: try make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(INSTALL) --quiet --constraint requirements.lock --editable '.[$(EXTRA)]'
	$(BIN)/python -m compileall -q src
	@touch $@

sample: setup
	$(BIN)/mathaudit run $(FLAGS) --configfile config/sample.yaml

audit: setup
	$(BIN)/mathaudit run $(FLAGS)

audit-math: setup
	$(BIN)/mathaudit run $(FLAGS) --configfile config/math.yaml

check: lint
	$(BIN)/pytest --numprocesses auto --quiet -m "not slow"

test: setup
	$(BIN)/pytest --numprocesses auto --dist loadfile --no-loadscope-reorder

lint:
	$(MAKE) setup EXTRA=dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/snakefmt --check Snakefile workflow
	$(BIN)/snakemake --lint

# Needs uv. Add UPGRADE=--upgrade to move to the newest releases. The embeddings extra is left out: it brings torch.
lock:
	uv pip compile pyproject.toml --quiet --extra dev --extra slurm --universal --python-version 3.11 \
		--no-header --no-annotate --output-file requirements.lock $(UPGRADE)
