import gc
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

pytest_plugins = ["tests.helpers.fixtures"]

TESTS = Path(__file__).parent
# These test rules, parsing, drawing or packaging, which come out the same whatever holds the data.
ABOVE_THE_DATA = (
    "oracle/",
    *(f"games/{game}/rules/" for game in ("anygame", "fate", "postfactum")),
    *(f"importer/test_{name}.py" for name in ("markdown", "notation")),
    *(f"privacy/test_{name}.py" for name in ("imports", "secrets_in_text")),
    *(f"archives/test_{name}.py" for name in ("growth", "refusals")),
    *(f"commands/test_{name}.py" for name in ("environment", "odds", "roll", "table", "wheel")),
    *(f"publishing/test_{name}.py" for name in ("books", "broken_sentences", "markdown", "pdf")),
    *(f"play/test_{name}.py" for name in ("cards", "markup", "screen")),
    *(f"games/fate/test_{name}.py" for name in ("help", "markup")),
    "journal/test_sentences.py",
)

# By default Python looks for cycles every 700 objects, and a single request makes thousands.
gc.set_threshold(50_000)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything, so a skip there would hide a test that never runs."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"A skip fails in CI: {report.longrepr}"
    return report


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the slow tests, unless their file is named")


def pytest_itemcollected(item):
    is_in_browser = "visit" in item.fixturenames or item.path.is_relative_to(TESTS / "engines")
    # Its twin with a script runs the same views on the same rows.
    is_unscripted_twin = hasattr(item, "callspec") and item.callspec.params.get("either_tab") == "plain"
    # Even a short test in a browser takes seconds.
    if is_unscripted_twin or (is_in_browser and not item.get_closest_marker("journey")):
        item.add_marker("slow")
    is_above_data = item.path.relative_to(TESTS).as_posix().startswith(ABOVE_THE_DATA)
    if (is_in_browser or is_above_data or is_unscripted_twin) and not item.get_closest_marker("both_databases"):
        item.add_marker("one_database")


def pytest_collection_modifyitems(config, items):
    other = "sqlite" if os.environ.get("DATABASE_URL") else "postgresql"
    named = {(config.invocation_params.dir / each.partition("::")[0]).resolve() for each in config.args}

    def is_left_out(item):
        too_slow = config.option.quick and item.get_closest_marker("slow") and item.path.resolve() not in named
        return too_slow or item.get_closest_marker(other)

    config.hook.pytest_deselected(items=[item for item in items if is_left_out(item)])
    items[:] = [item for item in items if not is_left_out(item)]


def pytest_terminal_summary(terminalreporter, config):
    if config.option.quick:
        terminalreporter.write_line("Slow tests run only if their file is named. `make test-all` runs them all.")
