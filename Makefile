PYTHON ?= python3
VENV := .venv
PY := $(VENV)/bin/python
APP := $(VENV)/.app
DEV := $(VENV)/.dev
PIP := PIP_USER=0 $(PY) -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

# The tests start hundreds of Pythons, each of which would compile wishkey again.
unexport PYTHONDONTWRITEBYTECODE

.DEFAULT_GOAL := help
.PHONY: help play test test-slow check test-tools test-windows test-browsers test-board soak bench screens pictures cards font pins

help: ## List these targets
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | sed -E 's/:.*## /\t/' | expand -t 14

play: $(APP) ## Run the game; options go in ARGS, as in ARGS=--lan
	$(VENV)/bin/wishkey play $(ARGS)

test: test-tools hardware-tools ## Run the tests, installing what they need
	$(PY) -m pytest -n auto --dist worksteal $(ARGS)

test-slow: test-tools hardware-tools ## Run the tests of whole games and large matrices
	$(PY) -m pytest -n auto --dist worksteal -m slow $(ARGS)

check: $(DEV) ## Lint, and check formatting, types, the direction of imports and the workflow
	$(PY) -m ruff check
	$(PY) -m ruff format --check
	$(PY) -m mypy
	$(VENV)/bin/lint-imports --no-cache
	$(PY) -m tools.actionlint

test-windows: test-tools ## Run Windows' own Python under Wine, installing what that needs
	$(PY) -m tools.windows
	$(PY) -m pytest -m windows $(ARGS)

test-browsers: $(DEV) ## Play a whole game in WebKit and in Firefox, installing them
	$(PY) -m tools.browsers
	$(PY) -m pytest -m browsers $(ARGS)

test-board: $(DEV) ## Flash and play on an emulated Pico; WISHKEY_UF2 names a local image
	$(PY) -m tools.pico.build
	$(PY) -m pytest -m board -v -s $(ARGS)

soak: $(DEV) ## Simulate 10,000 games full of accidents
	$(PY) -m tools.soak $(ARGS)

bench: test-tools ## Measure speed and size, beside baselines
	$(PY) -m tools.bench $(ARGS)

screens: $(DEV) ## Record the pictures of the key's screens that the tests compare
	$(PY) -m tools.screens
	$(PY) -m tools.round_screens

pictures: test-tools ## Take the pictures of the pages for the docs; all of them go in build/
	$(PY) -m tools.pictures

cards: test-tools ## Draw the built-in cards on contact sheets, in build/cards/
	$(PY) -m tools.contact_sheets $(ARGS)

font: $(DEV) ## Cut the key's fonts again (each tool names the Debian packages that it needs)
	$(PY) -m tools.cut_font
	$(PY) -m tools.cut_large_font
	$(PY) -m tools.cut_round_font

pins: $(DEV) ## Write the installed versions to constraints.txt
	$(PY) -m pip list --format=freeze --exclude-editable --exclude pip --exclude setuptools > constraints.txt

test-tools: $(DEV)
	$(PY) -m tools.install_micropython
	$(PY) -m tools.install_chromium

$(PY):
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "wishkey needs Python 3.11 or newer: name one with PYTHON=")'
	$(PYTHON) -m venv $(VENV) || { rm -rf $(VENV); exit 1; }

$(APP): pyproject.toml constraints.txt | $(PY)
	$(PIP) --editable .
	$(PIP) --only-binary :all: mpy-cross || echo "Carrying on without mpy-cross, which is optional."
	@touch $@

$(DEV): pyproject.toml constraints.txt hardware/requirements.txt | $(PY)
	$(PIP) --editable '.[dev]' --requirement hardware/requirements.txt
	@touch $@ $(APP)

include hardware/hardware.mk
