PYTHON ?= python3
BIN := .venv/bin
IS_RECENT := import sys; sys.exit(sys.version_info < (3, 11))
HAS_NUMBA := import platform, sys; \
	sys.exit((sys.platform, platform.machine()) == ("darwin", "x86_64") and sys.version_info >= (3, 14))
# The compiling is left to .venv/.built, which knows when the source has changed.
INSTALL := SIDEPOT_PLAIN=1 $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e

.PHONY: play serve compile test lint lint-page translations bench

play: .venv/.base .venv/.built
	@$(BIN)/sidepot play $(ARGS)

serve: .venv/.web .venv/.built
	@$(BIN)/sidepot serve $(ARGS)

compile: .venv/.base
	$(BIN)/python -m tools.native

test: .venv/.dev .venv/.built
	$(BIN)/python -m pytest -n auto --dist worksteal $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict --shadow-file src/sidepot/base/maybe_none.py tools/strict_none.py src tools
	$(BIN)/mypy --strict examples/chat_table.py examples/searcher.py
	$(BIN)/lint-imports

# The browser table's scripts and styles. Only this needs Node.
lint-page: node_modules/.package-lock.json
	npm run --silent lint

node_modules/.package-lock.json: package.json package-lock.json
	npm ci --no-audit --no-fund

# Brings the catalogues up to date with the source. ARGS=de starts a new language.
translations: .venv/.base
	$(BIN)/python -m tools.translations $(ARGS)

bench: .venv/.bench .venv/.built
	$(BIN)/python -m benchmarks $(ARGS)

# The stamp is made last, so a .venv that is half made or from an older Python is made again.
.venv/.made:
	@$(BIN)/python -c 'import pip; $(IS_RECENT)' 2>/dev/null && $(BIN)/python -c '$(HAS_NUMBA)' || { \
		$(PYTHON) -c '$(IS_RECENT)' || { \
			echo "Sidepot needs Python 3.11 or later, and $(PYTHON) is $$($(PYTHON) -V 2>&1)."; \
			echo "Install one and name it, as in: make $(MAKECMDGOALS) PYTHON=python3.12"; \
			exit 1; }; \
		$(PYTHON) -c '$(HAS_NUMBA)' || { \
			echo "On an Intel Mac Sidepot needs Python 3.11 to 3.13: Numba has no build for a later one."; \
			echo "Install one and name it, as in: make $(MAKECMDGOALS) PYTHON=python3.13"; \
			exit 1; }; \
		rm -f $(BIN)/python*; $(PYTHON) -m venv .venv; }
	@touch $@

.venv/.base: pyproject.toml constraints.txt | .venv/.made
	@echo "Installing Sidepot into .venv. This happens once."
	@$(INSTALL) '.[compile]'
	@touch $@

# Without a C compiler, Sidepot runs as plain Python.
.venv/.built: $(shell find src tools/native -name '*.py' -o -name '*.pyx' 2>/dev/null) | .venv/.base
	@$(BIN)/python -m tools.native || true
	@touch $@

# Any other stamp names an extra.
.venv/.%: pyproject.toml constraints.txt | .venv/.made
	$(INSTALL) '.[compile,$*]'
	@touch $@ .venv/.base
