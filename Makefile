# Run `make help` for the targets. docs/commands.md says more.
PYTHON ?= python3
UV_VERSION := 0.13.15
.DEFAULT_GOAL := help

# An activated conda environment made from environment.yml is used as it is. Otherwise make keeps its own.
ifneq ($(wildcard $(CONDA_PREFIX)/conda-meta/history),)
CONDA_SNL := $(wildcard $(CONDA_PREFIX)/bin/snl)
endif
BIN := $(if $(CONDA_SNL),$(CONDA_PREFIX)/bin,.venv/bin)
ENV := $(if $(CONDA_SNL),,.venv/ready)
PY := "$(BIN)/python"
SNL := $(PY) -m snl

# JupyterLab writes the kernel's Python version into each notebook that it opens, and then asks to save. So ours gives none.
KERNEL_SETTINGS := "$(BIN)/../etc/ipython/ipython_kernel_config.py"
QUIET_KERNEL := test -e $(KERNEL_SETTINGS) || { mkdir -p "$(BIN)/../etc/ipython" && \
	echo 'from ipykernel.ipkernel import IPythonKernel as K; K.language_info.pop("version", None)' > $(KERNEL_SETTINGS); }

ifeq ($(MAKECMDGOALS),figures)
MAKEFLAGS += -j2
endif

export PYTHONHASHSEED := 0
unexport MPLBACKEND SNL_OUT

# NAME=value on the command line is a notebook parameter. It travels in the environment, unexpanded, so that spaces,
# quotes and dollars in it mean nothing to make or to the shell.
GIVEN := $(filter-out PYTHON,$(foreach name,$(.VARIABLES),$(if $(findstring command line,$(origin $(name))),$(name))))
$(foreach name,$(GIVEN),$(eval unexport $(name))$(eval export SNL_GIVEN_$(subst -,_,$(name)) := $$(value $(name))))
MAKEOVERRIDES :=
GIVEN_OUT := $(if $(filter OUT,$(GIVEN)),--out="$$SNL_GIVEN_OUT")
ARGUMENTS := $(foreach name,$(filter-out OUT,$(GIVEN)),"$(name)=$$SNL_GIVEN_$(subst -,_,$(name))") $(GIVEN_OUT)

EXECUTED := $(filter-out notebooks/explore.ipynb,$(sort $(wildcard notebooks/*.ipynb)))
STAMPS := $(EXECUTED:notebooks/%.ipynb=.stamps/%)
NUMBERS := $(sort $(foreach name,$(notdir $(wildcard notebooks/[0-9]*_*.ipynb)),$(firstword $(subst _, ,$(name)))))
ifneq ($(and $(GIVEN),$(filter figures $(NUMBERS),$(MAKECMDGOALS))),)
$(error make $(MAKECMDGOALS) takes no parameters ($(GIVEN)). Edit a notebook's parameters cell, or use `snl run NOTEBOOK name=value`)
endif
# find compares the inputs' times, since make 3.81 cannot take a file name with a space. Folders count, for removed files.
newer = $(shell find snl data/boards data/published -newer $(1) \( -name '*.py' -o -path 'data/*' ! -name '*.md' \) | head -n 1)
FORCED := $(foreach stamp,$(wildcard $(STAMPS)),$(if $(call newer,$(stamp)),$(stamp)))
FORCED += $(foreach number,$(filter $(NUMBERS),$(MAKECMDGOALS)),$(filter .stamps/$(number)_%,$(STAMPS)))

.PHONY: help figures test lab variant compare design paper env bench bench-design test-browser stand-ins lock always $(NUMBERS)

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "  make %-13s %s\n", $$1, $$2}' Makefile
	@echo '  make 03            Run one numbered notebook again, and save its tables and figures'

figures: .stamps/gallery ## Regenerate every table and figure that is out of date

$(foreach number,$(NUMBERS),$(eval $(number): $(filter .stamps/$(number)_%,$(STAMPS)) ; @$$(SNL) gallery))

test: $(ENV) ## Lint, check types, and run the tests and the notebooks
	$(PY) -m ruff check .
	$(PY) -m ruff format --check .
	$(PY) -m mypy
	TQDM_DISABLE=1 $(PY) -m pytest -q -n 2 --dist loadfile --nbval --nbval-current-env tests $(EXECUTED)

variant: $(ENV) ## Report on one game: BOARD= RULES= CHANCE= PLAYERS= ...
	@$(SNL) run variant $(ARGUMENTS)

compare: $(ENV) ## Compare games: BOARDS= CHANCES= RULE_SETS= PLAYER_COUNTS=
	@$(SNL) run compare $(ARGUMENTS)

design: $(ENV) ## Design a board to print: TILES= SNAKES= LADDERS= PLAYERS= MINUTES= MAX_MINUTES= ...
	@$(SNL) run design $(ARGUMENTS)

paper: $(ENV) ## Typeset paper/paper.pdf, and join the notebooks into runs/paper.html
	@$(SNL) paper $(GIVEN_OUT)

lab: $(ENV) ## Open JupyterLab at the live explorer
	@$(QUIET_KERNEL)
	$(PY) -m jupyterlab notebooks/explore.ipynb --ServerApp.root_dir=. $(if $(filter 0,$(shell id -u)),--allow-root)

env: $(ENV) ## Only set up the environment

bench: $(ENV) .venv-bench/ready ## Time snl beside its peers
	@.venv-bench/bin/python benchmarks/peers.py
	@.venv-bench/bin/python benchmarks/meeting.py
	@$(PY) benchmarks/notebooks.py

bench-design: $(ENV) ## Measure how often and how fast the designer meets a brief
	$(PY) benchmarks/designer.py

test-browser: .venv/ready ## Drive the explorer in JupyterLab, under Chromium
	.venv/bin/uv pip install --quiet --python .venv playwright==1.66.1
	.venv/bin/python -m pytest -q tests/browser

stand-ins: $(ENV) ## Fit the five further stand-in boards again
	$(PY) data/fit_stand_ins.py

lock: .venv/ready ## Update requirements.txt from pyproject.toml
	.venv/bin/uv pip compile --quiet --universal --python-version 3.11 --fork-strategy fewest --all-extras \
		--no-header --no-annotate pyproject.toml --output-file requirements.txt

.venv/ready: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit("snl needs Python 3.11 or later. Name one: make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv --clear .venv
	.venv/bin/python -m pip install --quiet --disable-pip-version-check uv==$(UV_VERSION)
	.venv/bin/uv pip install --quiet --compile-bytecode --python .venv --requirement requirements.txt --editable .
	@$(QUIET_KERNEL)
	@touch $@

# The peers need Python 3.12 or later: micromamba's if that is installed, else one that uv finds.
.venv-bench/ready: benchmarks/peers.txt .venv/ready
	rm -rf .venv-bench
	if command -v micromamba >/dev/null; then micromamba create --quiet --yes --prefix ./.venv-bench --channel conda-forge python=3.13; \
	else .venv/bin/uv venv --quiet --python '>=3.12' .venv-bench; fi
	.venv/bin/uv pip install --quiet --python .venv-bench/bin/python --requirement benchmarks/peers.txt --editable .
	@touch $@

# A fresh clone has the outputs but no stamps, so everything runs. Each stamp's .mk file lists what its notebook saved.
.stamps/%: notebooks/%.ipynb $(ENV)
	@$(SNL) figures $* --out . --stamp $@
	@mkdir -p .stamps && touch $@

.stamps/gallery: $(STAMPS) figures/README.md
	@$(SNL) gallery
	@touch $@

figures/README.md:

$(sort $(FORCED)): always

include $(wildcard .stamps/*.mk)
