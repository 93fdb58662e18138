PYTHON ?= python3
CONDA ?= $(shell command -v micromamba || command -v mamba || command -v conda)
# CI and the benchmarks use this release. `make demo TORCH=torch` takes the newest.
TORCH ?= torch==2.13.0
BIN := .venv/bin
R_PACKAGES := r-base r-quanteda r-reticulate r-lintr

.PHONY: demo test lint benchmark

demo: .venv/installed
	$(BIN)/python -m polscale.datasets.demo

test: .venv/dev-installed .r/installed
	POLSCALE_RSCRIPT=$(CURDIR)/.r/bin/Rscript $(BIN)/python -m pytest

lint: .venv/dev-installed .r/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	.r/bin/Rscript -e 'found <- lintr::lint_dir("."); print(found); quit(status = length(found) > 0)'

benchmark: .venv/installed .venv-peer/installed
	$(BIN)/python benchmarks/speed.py .venv-peer/bin/python
	$(BIN)/python benchmarks/accuracy.py
	$(BIN)/python benchmarks/intervals.py
	$(BIN)/python benchmarks/robustness.py

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet "$(TORCH)" --editable .
	touch $@

.venv/dev-installed: .venv/installed
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@

.venv-peer/installed:
	$(PYTHON) -m venv .venv-peer
	.venv-peer/bin/python -m pip install --quiet poisson-topicmodels
	touch $@

.r/installed: Makefile
	@test -n "$(CONDA)" || { echo "The tests need R. Install micromamba, mamba or conda first."; exit 1; }
	rm -rf .r
	"$(CONDA)" create --yes --quiet --prefix "$(CURDIR)/.r" --override-channels --channel conda-forge $(R_PACKAGES)
	touch $@
