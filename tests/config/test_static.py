import re

import pytest
from django.conf import settings

from config.storage import without_comments

STATIC = settings.ASSETS / "static"
PATTERN = re.compile(r"\(/.*?/g,")


@pytest.mark.parametrize(
    ("name", "written", "served"),
    [
        ("js/a.js", '// Why.\n  // So.\n  get("https://a"); // Left.\n', '\n\nget("https://a"); // Left.\n'),
        ("css/a.css", "/* Why,\n   and so. */\na {\n  --dark: ;\n}\n", "\na {\n--dark: ;\n}\n"),
    ],
)
def test_comments_and_indentation_are_not_served(name, written, served):
    assert without_comments(name, written) == served


def test_no_string_in_a_script_runs_over_a_lines_end():
    """It would lose its indentation."""
    lines = [line for path in STATIC.glob("js/*") for line in without_comments("js/", path.read_text()).splitlines()]
    assert lines
    assert [line for line in lines if PATTERN.sub("", line).count("`") % 2] == []
