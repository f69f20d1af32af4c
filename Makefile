PYTHON ?= python3
PORT ?= 8000
JOBS ?= auto
BIN := .venv/bin

.PHONY: run teach test quick lint bench kill-test pins

run: .venv/.run
	@$(BIN)/dicehall serve --host $(or $(HOST),127.0.0.1) --port $(PORT)

teach: .venv/.run
	@$(BIN)/dicehall teach --host $(or $(HOST),0.0.0.0) --port $(PORT) $(ARGS)

test: .venv/.test
	$(BIN)/pytest --numprocesses $(JOBS) --dist worksteal $(ARGS)

# For the edit loop: the rules, the terminal, and the two games' pages.
quick: .venv/.test
	$(BIN)/pytest -k "not crapssim" webapp/engine tests/engine tests/terminal tests/test_typed.py \
		tests/views/playing/test_craps.py tests/views/playing/test_vingt_et_un.py $(ARGS)

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.test
	$(BIN)/python -m bench $(ARGS)

kill-test: .venv/.test
	$(BIN)/pytest tests/deploy/test_kills.py --kills 100 -s

# Rewrites the pins from pyproject.toml. Needs uv.
pins:
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml --extra postgres --group test -o requirements.txt
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--group lint -c requirements.txt -o .ci/requirements.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Dice Hall needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

# Playing needs none of the test packages, so the pins only constrain this install.
.venv/.run: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint requirements.txt --editable .
	@touch $@

.venv/.test: .venv/.run
	$(BIN)/pip install --quiet --requirement requirements.txt
	@touch $@

.venv/.lint: .venv/.test .ci/requirements.txt
	$(BIN)/pip install --quiet --requirement .ci/requirements.txt
	@touch $@
