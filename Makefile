# Needs only Python and make, and for `check` npx too. Where uv is missing, it is installed into .tools/.
PYTHON ?= python3
# It is run, not only looked for: a version manager's shim may have no uv behind it.
UV := $(shell uv --version >/dev/null 2>&1 && command -v uv || echo .tools/bin/uv)
BIN := .venv/bin
LOWEST := .venv/lowest
COMPILE := $(UV) pip compile --quiet pyproject.toml --universal --python-version 3.11 --generate-hashes \
	--custom-compile-command "make lock"
# The costly tests lie side by side, so a large batch would give them all to one process.
PYTEST := pytest --numprocesses auto --maxprocesses 4 --maxschedchunk 4
TEMPLATES = $(shell find templates -name '*.html')

.PHONY: run demo test test-all test-lowest test-image bench screenshot check format lock

run: .venv/.installed
	$(BIN)/afterword serve $(ARGS)

demo: .venv/.installed
	$(BIN)/afterword demo $(ARGS)

test: .venv/.installed
	$(BIN)/$(PYTEST) --quick $(ARGS)

test-all: .venv/.installed
	$(BIN)/$(PYTEST) $(ARGS)

test-lowest: $(LOWEST)/.installed
	$(LOWEST)/bin/$(PYTEST) --quick $(ARGS)

test-image:
	tools/image/build.sh $(ARGS)

bench: .venv/.installed
	@status=0; for name in forecast journal reader crowd sharing step rulesets first_load tables books importing; do \
		echo "== $$name"; $(BIN)/python -m tools.bench.$$name || status=1; \
	done; exit $$status

screenshot: .venv/.installed
	$(BIN)/python -m tools.screenshot

# The checks load the settings, which must not touch the player's own data folder.
check: export AFTERWORD_DATA = $(CURDIR)/.venv/check-data
check: .venv/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	@$(BIN)/djade --check $(TEMPLATES)
	npx --yes @biomejs/biome@2.6.11 lint --error-on-warnings
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/afterword makemigrations --check --dry-run

format: .venv/.installed
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .
	-@$(BIN)/djade $(TEMPLATES)

lock: | $(UV)
	$(COMPILE) --output-file requirements/run.txt
	$(COMPILE) --group dev --constraints requirements/run.txt --output-file requirements/dev.txt

.venv/.installed: pyproject.toml requirements/dev.txt | $(UV)
	@$(UV) venv --quiet --allow-existing .venv 2>/dev/null || \
		{ echo "Afterword needs a Python from 3.11 to 3.14, and none was found or could be fetched." >&2; exit 1; }
	$(UV) pip sync --quiet --compile-bytecode --python .venv requirements/dev.txt
	$(UV) pip install --quiet --python .venv --no-deps --editable .
	@touch $@

# As .venv, but with each of the product's own dependencies at the floor that pyproject.toml gives it.
$(LOWEST)/.installed: .venv/.installed
	$(UV) venv --quiet --allow-existing --python .venv $(LOWEST)
	$(UV) pip sync --quiet --python $(LOWEST) requirements/dev.txt
	$(UV) pip compile --quiet --python $(LOWEST) pyproject.toml --resolution lowest-direct \
		--only-binary :all: --no-deps --no-strip-extras > $(LOWEST)/floors.txt
	$(UV) pip install --quiet --compile-bytecode --python $(LOWEST) --requirements $(LOWEST)/floors.txt --editable .
	@touch $@

.tools/bin/uv:
	$(PYTHON) -m pip install --quiet --target .tools uv || \
		{ $(PYTHON) -m venv .tools && .tools/bin/python -m pip install --quiet uv; }
