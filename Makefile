PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
TESTS ?= -n auto
PORT ?= 8000

# A .venv that is half made, or whose Python has been upgraded away, has no pip. It is made anew.
VENV_IF_UNFIT := $(shell $(BIN)/python -I -c 'import pip' 2>/dev/null || echo new-venv)

.PHONY: play test web web-serve test-web test-lowest lint bench calibrate screenshots clean new-venv

play: .venv/.play
	@$(BIN)/python -m roguesweeper

# The tests start many processes, which would each compile the game where bytecode is not written.
test: .venv/.dev
	$(BIN)/python -m compileall -q roguesweeper
	$(BIN)/python -m pytest -q $(TESTS)

web: .venv/.play
	$(BIN)/python -m web.build

web-serve: web
	$(BIN)/python -m http.server $(PORT) --bind 127.0.0.1 --directory dist/web

test-web: .venv/.dev web
	$(PIP) --editable ".[test-web]"
	$(BIN)/python -m pytest -q tests/web/browser

test-lowest: .venv/.play
	$(PIP) uv
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/lowest
	$(BIN)/uv pip install --quiet --python .venv/lowest --resolution lowest-direct --editable ".[dev]"
	.venv/lowest/bin/python -m pytest -q $(TESTS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.dev
	-$(PIP) --editable ".[bench]"
	$(BIN)/python -m benchmarks $(ONLY)

calibrate: .venv/.dev
	$(BIN)/python -m scripts.calibrate --write $(ONLY)

screenshots: .venv/.dev
	$(PIP) --editable ".[screenshots]"
	$(BIN)/python -m scripts.screenshots

clean:
	rm -rf .venv dist

new-venv:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { \
		echo "Roguesweeper needs Python 3.11 or later. Install it, or name it: make PYTHON=python3.11" >&2; \
		exit 1; }
	rm -rf .venv
	@$(PYTHON) -m venv .venv || { \
		rm -rf .venv; \
		echo "$(PYTHON) could not make .venv. On Debian or Ubuntu: sudo apt install python3-venv" >&2; \
		exit 1; }

.venv/.play: pyproject.toml $(VENV_IF_UNFIT)
	$(PIP) --editable .
	@touch $@

.venv/.dev: pyproject.toml $(VENV_IF_UNFIT)
	$(PIP) --editable ".[dev]"
	@touch $@ .venv/.play
