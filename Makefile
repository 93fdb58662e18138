PYTHON ?= python3
CONDA ?= $(shell command -v micromamba || command -v mamba || command -v conda)
# CI and the benchmarks use this release. `make demo TORCH=torch` takes the newest.
TORCH ?= torch==2.13.0
BIN := .venv/bin
R_PACKAGES := r-base r-quanteda r-reticulate r-ggplot2 r-generics r-testthat r-lintr r-pscl r-mass \
	r-sandwich r-broom r-modelsummary r-rmarkdown pandoc
WITH_R := PATH="$(CURDIR)/.r/bin:$$PATH" POLSCALE_RSCRIPT="$(CURDIR)/.r/bin/Rscript" \
	RETICULATE_PYTHON="$(CURDIR)/$(BIN)/python"

.PHONY: demo test lint generate vignettes benchmark r-package

demo: .venv/installed
	$(BIN)/polscale demo

test: .venv/dev-installed
	$(WITH_R) $(BIN)/python -m pytest --numprocesses 2 --dist loadfile

lint: .venv/dev-installed r-package
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	.r/bin/Rscript -e 'found <- lintr::lint_dir("."); print(found); quit(status = length(found) > 0)'

generate: .venv/installed
	$(BIN)/python -m tools.generate

vignettes: .venv/dev-installed r-package
	for file in vignettes/*.Rmd; do $(WITH_R) Rscript vignettes/render.R $$file || exit 1; done

benchmark: .venv/dev-installed .venv-peer/installed r-package
	$(WITH_R) $(BIN)/python benchmarks/speed.py .venv-peer/bin/python
	$(BIN)/python benchmarks/accuracy.py
	$(BIN)/python benchmarks/references.py
	$(BIN)/python benchmarks/intervals.py
	$(BIN)/python benchmarks/robustness.py

r-package: .r/installed
	.r/bin/R CMD INSTALL r_bridge

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet "$(TORCH)" --editable .
	touch $@

# rpy2 looks for R as it installs.
.venv/dev-installed: .venv/installed .r/installed
	$(WITH_R) RPY2_CFFI_MODE=ABI $(BIN)/python -m pip install --quiet --editable ".[dev,text,r,cluster]"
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
