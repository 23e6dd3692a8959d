PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --constraint constraints.txt
TORCH := $(shell grep '^torch==' constraints.txt)
DATA ?= data
GRAPHS := $(addprefix $(DATA)/,metaqa pathquestion-2h pathquestion-3h mquake)

.PHONY: demo test lint wheel bench accuracy notes graphs trust gate tasks compiled

demo: compiled
	$(BIN)/reasoner demo

test: compiled
	$(BIN)/pytest

lint: compiled
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Installs the built wheel away from the checkout, and runs the demo from there.
wheel: compiled
	scratch=$$(mktemp -d) && trap 'rm -rf "$$scratch"' EXIT && \
	$(BIN)/python -m build --wheel --outdir "$$scratch" . >/dev/null && \
	$(BIN)/pip install --quiet --no-deps --target "$$scratch/site" "$$scratch"/*.whl && \
	cd "$$scratch" && export PYTHONPATH="$$scratch/site" && \
	"$(CURDIR)/$(BIN)/python" -c 'import reasoner, os; assert reasoner.__file__.startswith(os.environ["PYTHONPATH"])' && \
	site/bin/reasoner demo --model google/flan-t5-base | grep 'read by the model'

bench: compiled
	$(BIN)/python -m benchmarks.speed
	$(BIN)/python -m benchmarks.loading
	$(BIN)/python -m benchmarks.indexing

accuracy: compiled
	$(BIN)/python -m benchmarks.accuracy --via proof $(addprefix $(DATA)/,proofwriter ruletaker-natlang folio logicbench)

notes: compiled
	$(BIN)/python -m benchmarks.book $(DATA)/openbookqa --baseline
	$(BIN)/python -m benchmarks.book $(DATA)/openbookqa --curve 1500
	$(BIN)/python -m benchmarks.book $(DATA)/openbookqa --curve 1500 --abstentions
	$(BIN)/python -m benchmarks.accuracy $(DATA)/ruletaker-natlang
	$(BIN)/python -m benchmarks.beliefs $(DATA)/beliefbank

graphs: compiled
	$(BIN)/python -m benchmarks.graphs $(GRAPHS) $(DATA)/geoquery --plot docs/corrections.svg
	$(BIN)/python -m benchmarks.graph_speed $(DATA)/metaqa

trust: compiled
	$(BIN)/python -m benchmarks.trusting $(DATA)/mquake

gate: compiled
	$(BIN)/python -m benchmarks.gating $(GRAPHS) $(DATA)/geoquery --book $(DATA)/openbookqa
	$(BIN)/python -m benchmarks.deferring $(DATA)/metaqa

tasks: compiled
	$(BIN)/python -m benchmarks.deciding $(DATA)

# An ordinary install compiles the sources. An editable one leaves that to each run.
compiled: .venv/ready
	@$(BIN)/python -m compileall -q reasoner artifact_bank cli.py

# On Linux, PyPI's torch brings gigabytes of CUDA, so the CPU build is asked for by name: first
# wherever pip already looks, then in PyTorch's own index.
.venv/ready: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	if [ "$$(uname)" = Linux ]; then \
	    $(PIP) '$(TORCH)+cpu' 2>/dev/null || \
	    $(PIP) '$(TORCH)+cpu' --extra-index-url https://download.pytorch.org/whl/cpu; \
	fi
	$(PIP) --editable '.[dev]'
	touch $@
