import re
import tomllib

import pytest

from tests.commands.installation import CHECKOUT


@pytest.mark.parametrize("asking", ["--help", "help"])
def test_help_describes_the_commands_of_the_manual_and_no_others(unused, asking):
    manual = re.findall(r"^\| `afterword (\w+)", (CHECKOUT / "docs" / "hosting.md").read_text(), re.MULTILINE)
    assert "serve" in manual
    assert re.findall(r"^  (\w+) +[A-Z]", unused.output(asking), re.MULTILINE) == sorted(manual)


def test_the_version_is_afterwords_and_not_djangos(unused):
    version = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["version"]
    assert unused.output("--version") == f"Afterword {version}\n"
