PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint

demo: .venv/product
	mkdir -p build
	$(BIN)/byname run examples/comments.csv --project build/example.byname

test: .venv/tools
	$(BIN)/pytest

lint: .venv/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/product: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/tools: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@
