BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
PYTEST := $(BIN)/python -m pytest -n auto --maxprocesses 4 --dist worksteal -rsfE
PYTHONS := $(or $(PYTHON),python3 python3.14 python3.13 python3.12 python3.11 python py)
IS_NEW := import sys; sys.exit(sys.version_info < (3, 11))
# An environment is made again if its Python is too old, is gone, or never got as far as pip.
VENV := $(shell $(BIN)/python -c 'import pip; $(IS_NEW)' 2>/dev/null || echo new-venv)

.PHONY: new-venv run test test-browser test-others site test-site lint page-types bench tables

run: .venv/has-product
	$(BIN)/adjudge serve $(ARGS)

test: .venv/has-test
	$(PYTEST) --ignore tests/browser --ignore tests/static_site --ignore tests/other_programs $(ARGS)

test-browser: .venv/has-test
	$(PYTEST) $(or $(ARGS),tests/browser)

# Firefox and LibreOffice. In one process, since each is slow to start.
test-others: .venv/has-test .venv/has-others
	$(BIN)/python -m pytest -rsfE $(or $(ARGS),tests/other_programs)

site: .venv/has-product
	$(BIN)/python site/build.py $(ARGS)

# In one process, since the tests share one build.
test-site: .venv/has-test
	$(BIN)/python -m pytest -rsfE $(or $(ARGS),tests/static_site)

lint: .venv/has-test .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The page's types are generated from the server's description of its answers.
page-types: .venv/has-product
	mkdir -p build
	$(BIN)/python -c 'import json; from adjudge.web.app import create_api; print(json.dumps(create_api().openapi()))' > build/openapi.json
	npx openapi-typescript build/openapi.json --root-types --root-types-no-schema-prefix | sed "s/: unknown/: any/" > build/answers.d.ts

bench: .venv/has-test .venv/has-bench
	$(BIN)/python -m benchmarks $(ARGS)

tables: .venv/has-product
	for game in calidar eclipse intercept; do $(BIN)/adjudge tables $$game --markdown > docs/tables/$$game.md; done

new-venv:
	@for python in $(PYTHONS); do \
	    if "$$python" -c '$(IS_NEW)' 2>/dev/null; then exec "$$python" -m venv --clear .venv; fi; \
	done; \
	found=$$($(firstword $(PYTHONS)) --version 2>/dev/null); \
	echo "Adjudge needs Python 3.11 or later, and $(firstword $(PYTHONS)) is $${found:-not there}." >&2; \
	echo "Install one from https://www.python.org/downloads/ and run this again." >&2; \
	echo "If you have one elsewhere, add PYTHON=/path/to/python to the command." >&2; \
	exit 1

.venv/has-product: pyproject.toml $(VENV)
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/has-%: pyproject.toml $(VENV)
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	touch $@
