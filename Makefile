# Run `make help` for the targets. docs/commands.md says more.
# NAME=value on the command line is a notebook's parameter. Our own variables have a dot, so that none can be mistaken for one.
PYTHON ?= python3
.DEFAULT_GOAL := help
snl.uv := 0.13.15

# An activated conda environment made from environment.yml is used as it is. Otherwise make keeps its own.
ifneq ($(wildcard $(CONDA_PREFIX)/conda-meta/history),)
snl.conda := $(wildcard $(CONDA_PREFIX)/bin/snl)
endif
snl.bin := $(if $(snl.conda),$(CONDA_PREFIX)/bin,.venv/bin)
snl.env := $(if $(snl.conda),,.venv/ready)
snl.python := "$(snl.bin)/python"
snl.command := $(snl.python) -m snl

# An interpreter that is named on the command line replaces any other in .venv.
snl.identify := -c 'import sys; print(sys.base_prefix, sys.version)' 2>&1
ifeq ($(origin PYTHON),command line)
ifneq ($(snl.conda),)
$(error PYTHON= chooses the interpreter of .venv, but a conda environment is active. Deactivate it, or leave PYTHON= out)
endif
ifneq ($(shell $(PYTHON) $(snl.identify)),$(shell .venv/bin/python $(snl.identify)))
.venv/ready: always
endif
endif

# JupyterLab writes the kernel's Python version into each notebook that it opens, and then asks to save. So ours gives none.
snl.kernel := "$(snl.bin)/../etc/ipython/ipython_kernel_config.py"
snl.quiet-kernel := test -e $(snl.kernel) || { mkdir -p "$(snl.bin)/../etc/ipython" && \
	echo 'from ipykernel.ipkernel import IPythonKernel as K; K.language_info.pop("version", None)' > $(snl.kernel); }

ifeq ($(MAKECMDGOALS),figures)
MAKEFLAGS += -j2
endif

export PYTHONHASHSEED := 0
unexport MPLBACKEND SNL_OUT

# A parameter travels in the environment, unexpanded, so that spaces, quotes and dollars in it mean nothing to make or to the shell.
snl.typed := $(foreach snl.name,$(.VARIABLES),$(if $(findstring command line,$(origin $(snl.name))),$(snl.name)))
snl.given := $(filter-out PYTHON $(if $(filter test-browser,$(MAKECMDGOALS)),CHROMIUM),$(snl.typed))
snl.carrier = SNL_GIVEN_$(subst -,_,$(1))
$(foreach snl.name,$(snl.given),$(eval unexport $(snl.name))$(eval export $(call snl.carrier,$(snl.name)) := $$(value $(snl.name))))
MAKEOVERRIDES :=
snl.parameters := $(filter-out OUT,$(snl.given))
snl.arguments := $(foreach snl.name,$(snl.parameters),"$(snl.name)=$$$(call snl.carrier,$(snl.name))")
snl.arguments += $(if $(filter OUT,$(snl.given)),--out="$$SNL_GIVEN_OUT")

ifeq ($(filter figures variant compare design,$(MAKECMDGOALS)),)
snl.unused := $(if $(filter paper,$(MAKECMDGOALS)),$(snl.parameters),$(snl.given))
ifneq ($(snl.unused),)
$(error make $(MAKECMDGOALS) takes no parameters ($(snl.unused)). Give them to `make figures`, or to `snl run NOTEBOOK`)
endif
endif

snl.notebooks := $(filter-out notebooks/explore.ipynb,$(sort $(wildcard notebooks/*.ipynb)))
snl.stamps := $(snl.notebooks:notebooks/%.ipynb=.stamps/%)
snl.numbers := $(sort $(foreach snl.name,$(notdir $(wildcard notebooks/[0-9]*_*.ipynb)),$(firstword $(subst _, ,$(snl.name)))))
ifneq ($(and $(snl.given),$(filter $(snl.numbers),$(MAKECMDGOALS))),)
$(error make $(filter $(snl.numbers),$(MAKECMDGOALS)) takes no parameters ($(snl.given)). Use `snl run NOTEBOOK name=value`)
endif

# The inputs are no prerequisites, since make 3.81 cannot take a file name with a space. A stamp is stale if one is newer,
# or if it holds another checksum of them all, as it does once a file is removed or an old one is put back.
snl.inputs := find snl data/boards data/published -type f \( -name '*.py' -o -path 'data/*' ! -name '*.md' \)
snl.checksum := $(shell $(snl.inputs) -exec cksum {} + | LC_ALL=C sort | cksum)
snl.stale = $(shell $(snl.inputs) -newer $(1) | head -n 1; grep -qx '$(snl.checksum)' $(1) || echo changed)
snl.forced := $(foreach snl.name,$(wildcard $(snl.stamps)),$(if $(call snl.stale,$(snl.name)),$(snl.name)))
snl.forced += $(foreach snl.name,$(filter $(snl.numbers),$(MAKECMDGOALS)),$(filter .stamps/$(snl.name)_%,$(snl.stamps)))

.PHONY: help figures test lab variant compare design paper env bench bench-design test-browser stand-ins lock always $(snl.numbers)

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "  make %-13s %s\n", $$1, $$2}' Makefile
	@echo '  make 03            Run one numbered notebook again, and save its tables and figures'

ifeq ($(snl.given),)
figures: .stamps/gallery ## Regenerate what is out of date. With GAMES= SEED= BOARD= ..., run the whole study into runs/
else
figures: $(snl.env)
	@$(snl.command) figures $(snl.arguments)
endif

$(foreach snl.name,$(snl.numbers),$(eval $(snl.name): $(filter .stamps/$(snl.name)_%,$(snl.stamps)) ; @$$(snl.command) gallery))

# Files are dealt out in order, so that the notebooks, which are short, come last and keep both workers busy to the end.
snl.workers := -n 2 --dist loadfile --no-loadscope-reorder

test: $(snl.env) ## Lint, check types, and run the tests and the notebooks
	$(snl.python) -m ruff check .
	$(snl.python) -m ruff format --check .
	MYPY_NUM_WORKERS=2 $(snl.python) -m mypy
	$(snl.python) -m compileall -q snl
	OMP_NUM_THREADS=1 $(snl.python) -m pytest -q $(snl.workers) --nbval --nbval-current-env tests $(snl.notebooks)

variant: $(snl.env) ## Report on one game: BOARD= RULES= CHANCE= PLAYERS= ...
	@$(snl.command) run variant $(snl.arguments)

compare: $(snl.env) ## Compare games: BOARDS= CHANCES= RULE_SETS= PLAYER_COUNTS=
	@$(snl.command) run compare $(snl.arguments)

design: $(snl.env) ## Design a board to print: TILES= SNAKES= LADDERS= PLAYERS= MINUTES= MAX_MINUTES= ...
	@$(snl.command) run design $(snl.arguments)

paper: $(snl.env) ## Typeset paper/paper.pdf, and join the notebooks into runs/paper.html
	@$(snl.command) paper $(snl.arguments)

lab: $(snl.env) ## Open JupyterLab at the live explorer
	@$(snl.quiet-kernel)
	$(snl.python) -m jupyterlab notebooks/explore.ipynb --ServerApp.root_dir=. $(if $(filter 0,$(shell id -u)),--allow-root)

env: $(snl.env) ## Only set up the environment

bench: $(snl.env) .venv-bench/ready ## Time snl beside its peers
	@.venv-bench/bin/python benchmarks/peers.py
	@.venv-bench/bin/python benchmarks/meeting.py
	@$(snl.python) benchmarks/chains.py
	@$(snl.python) benchmarks/explorer.py
	@$(snl.python) benchmarks/notebooks.py

bench-design: $(snl.env) ## Measure how often and how fast the designer meets a brief
	$(snl.python) benchmarks/designer.py

test-browser: .venv/ready ## Drive the explorer in JupyterLab, under Chromium
	.venv/bin/uv pip install --quiet --python .venv playwright==1.66.1
	.venv/bin/python -m pytest -q tests/browser

stand-ins: $(snl.env) ## Fit the five further stand-in boards again
	$(snl.python) data/fit_stand_ins.py

lock: .venv/ready ## Update requirements.txt from pyproject.toml
	.venv/bin/uv pip compile --quiet --universal --python-version 3.11 --fork-strategy fewest --all-extras \
		--no-header --no-annotate pyproject.toml --output-file requirements.txt

.venv/ready: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit("snl needs Python 3.11 or later. Name one: make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv --clear .venv
	.venv/bin/python -m pip install --quiet --disable-pip-version-check uv==$(snl.uv)
	.venv/bin/uv pip install --quiet --compile-bytecode --python .venv --requirement requirements.txt --editable .
	@$(snl.quiet-kernel)
	@touch $@

# The peers need Python 3.12 or later: micromamba's if that is installed, else one that uv finds.
.venv-bench/ready: benchmarks/peers.txt .venv/ready
	rm -rf .venv-bench
	if command -v micromamba >/dev/null; then micromamba create --quiet --yes --prefix ./.venv-bench --channel conda-forge python=3.13; \
	else .venv/bin/uv venv --quiet --python '>=3.12' .venv-bench; fi
	.venv/bin/uv pip install --quiet --python .venv-bench/bin/python --requirement benchmarks/peers.txt --editable .
	@touch $@

# A fresh clone has the outputs but no stamps, so everything runs. Each stamp's .mk file lists what its notebook saved.
.stamps/%: notebooks/%.ipynb $(snl.env)
	@$(snl.command) figures $* --out . --stamp $@
	@mkdir -p .stamps && echo '$(snl.checksum)' > $@

.stamps/gallery: $(snl.stamps) figures/README.md
	@$(snl.command) gallery
	@touch $@

figures/README.md:

$(sort $(snl.forced)): always

include $(wildcard .stamps/*.mk)
