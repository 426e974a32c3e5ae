PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
PYTEST := $(BIN)/python -m pytest --numprocesses auto --maxprocesses 4
MACHINES := wine newest-python lowest-versions

.PHONY: install demo test test-slow test-all lint bench bots reports regression options newest-numba $(MACHINES) clean

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[dev]'
	touch $@

demo: install
	$(BIN)/simkit run nefertiti --players 3-4 --bots greedy --games 20000

# The tests fill every core already, and start hundreds of processes.
test test-slow test-all: export OPENBLAS_NUM_THREADS = 1
test test-slow test-all: export PYTHONDONTWRITEBYTECODE =
test: install
	$(PYTEST) -m "not (slow or repeat)"

test-slow: install
	$(PYTEST) -m "slow and not repeat"

test-all: install
	$(PYTEST)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

bench: install
	$(BIN)/python -m benchmarks $(ONLY) $(if $(GAME),--game $(GAME)) $(if $(AGAINST),--against $(AGAINST))

bots: install
	$(BIN)/python -m tools.make_bots $(GAME)

reports: install
	$(BIN)/python -m tools.make_reports $(GAME)

regression: install
	$(BIN)/simkit check experiments/*/baseline.json $(if $(OUT),--out $(OUT)) $(OPTIONS) \
		--junit runs/regression-junit.xml --summary runs/regression-summary.md \
		--history runs/history.jsonl

options: install
	$(BIN)/python -m tools.write_options

newest-numba:
	$(PYTHON) -m venv .venv-numba
	.venv-numba/bin/python -m pip install --quiet -c constraints.txt -e '.[dev]'
	.venv-numba/bin/python -m pip install --upgrade numba
	.venv-numba/bin/python -m pytest tests/compiler tests/released/test_same_results.py

$(MACHINES): install
	$(BIN)/python -m tools.other_machines $@ $(TESTS)

clean:
	rm -rf .venv .venv-numba .machines .peers dist .mypy_cache .pytest_cache .ruff_cache .import_linter_cache
