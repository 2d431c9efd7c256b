PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

.PHONY: run admin test test-slow test-all faults bench lint messages screenshot requirements

run: .venv/installed
	$(BIN)/python manage.py serve

admin: .venv/installed
	$(BIN)/python manage.py migrate --verbosity 0
	$(BIN)/python manage.py createsuperuser

test: .venv/installed-dev
	$(PYTEST) -m "not slow" $(ARGS)

test-slow: .venv/installed-dev
	$(PYTEST) -m slow $(ARGS)

test-all: .venv/installed-dev
	$(PYTEST) $(ARGS)

# These break real servers on purpose, and install the package.
faults: .venv/installed-dev
	$(BIN)/pytest tests/faults $(ARGS)

bench: .venv/installed
	$(BIN)/python -m bench $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates --lint
	$(BIN)/djlint templates --check
	$(BIN)/python manage.py makemigrations --check --dry-run

# Needs gettext. Run it after changing a string, and again after translating it.
messages: .venv/installed
	$(BIN)/python manage.py makemessages --locale cs --no-location --no-wrap --no-obsolete --ignore tests --ignore bench --ignore data
	$(BIN)/python manage.py compilemessages --locale cs --ignore .venv

screenshot: .venv/installed-dev
	$(BIN)/pytest tests/browser/screenshot.py

requirements: .venv/installed-dev
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-annotate --no-header pyproject.toml -o requirements.txt
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-annotate --no-header --group dev -c requirements.txt -o requirements-dev.txt

.venv/installed: requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements.txt
	touch $@

.venv/installed-dev: .venv/installed requirements-dev.txt
	$(BIN)/pip install --quiet --requirement requirements-dev.txt
	touch $@
