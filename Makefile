PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: install demo test lint bench bots reports regression clean

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[dev]'
	touch $@

demo: install
	$(BIN)/simkit run nefertiti --players 3-4 --bots greedy --games 20000

test: install
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

bench: install
	$(BIN)/python -m benchmarks $(ONLY) $(if $(AGAINST),--against $(AGAINST))

bots: install
	$(BIN)/python -m tools.make_bots $(GAME)

reports: install
	$(BIN)/python -m tools.make_reports $(GAME)

regression: install
	$(BIN)/simkit check experiments/*/baseline.json $(if $(OUT),--out $(OUT)) $(OPTIONS) \
		--junit runs/regression-junit.xml --summary runs/regression-summary.md \
		--history runs/history.jsonl

clean:
	rm -rf .venv .peers dist .mypy_cache .pytest_cache .ruff_cache .import_linter_cache
