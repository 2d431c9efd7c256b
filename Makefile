PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal
IS_NEW_ENOUGH := import sys; sys.version_info >= (3, 11) or sys.exit(1)

.PHONY: run class admin test test-slow test-all faults windows bench lint messages screenshot requirements new-venv

run: .venv/installed
	$(BIN)/python manage.py serve

# For the phones on the local network.
class: .venv/installed
	$(BIN)/python manage.py serve --lan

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
	$(PYTEST) tests/faults $(ARGS)

# A class on Windows' Python, under Wine.
windows: .venv/installed-dev
	tests/windows/run $(ARGS)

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

# A .venv that is half made, or whose Python is too old or gone, is made anew.
.venv/installed: requirements.txt $(BIN)/python
	@$(BIN)/python -c '$(IS_NEW_ENOUGH); import pip' 2>/dev/null || $(MAKE) --no-print-directory new-venv
	$(BIN)/python -m pip install --quiet --requirement requirements.txt
	touch $@

$(BIN)/python:

new-venv:
	@$(PYTHON) -c '$(IS_NEW_ENOUGH)' 2>/dev/null || { \
	    echo "Kostky needs Python 3.11 or newer, but $(PYTHON) is $$($(PYTHON) --version 2>/dev/null || echo missing)." >&2; \
	    echo "Install a newer one and name it, as in: make run PYTHON=python3.12" >&2; \
	    exit 1; }
	$(PYTHON) -m venv --clear .venv

.venv/installed-dev: .venv/installed requirements-dev.txt
	$(BIN)/python -m pip install --quiet --requirement requirements-dev.txt
	touch $@
