import re

import pytest

from config.environment import Variable
from tests.commands.installation import CHECKOUT


@pytest.mark.parametrize(
    ("name", "value", "right"),
    [
        ("AFTERWORD_PORT", "eighty", "a whole number from 1 to 65535"),
        ("AFTERWORD_PORT", "65536", "a whole number from 1 to 65535"),
        ("AFTERWORD_DEBUG", "perhaps", "1 or 0"),
        ("AFTERWORD_URL", "example.org", "https://example.org"),
        ("AFTERWORD_URL", "https://example.org/journal", "https://example.org"),
        ("AFTERWORD_URL", "https://example.org?journal", "https://example.org"),
        ("AFTERWORD_URL", "https://example.org:port", "https://example.org"),
        ("AFTERWORD_URL", "https://[", "https://example.org"),
        ("AFTERWORD_URL", "https://ada@example.org", "https://example.org"),
        ("AFTERWORD_HOSTS", "https://example.org", "bare names"),
        ("AFTERWORD_PROXIES", "10.0.0.1", "the number of proxies"),
        ("AFTERWORD_SIGNUP", "closed", "1 or 0"),
        ("AFTERWORD_BACKUPS", "daily", "a folder's whole path"),
        ("AFTERWORD_SIGN_UP", "0", "Did you mean AFTERWORD_SIGNUP?"),
        ("AFTERWORD_PROXY", "1", "Did you mean AFTERWORD_PROXIES?"),
        ("AFTERWORD_DATABASE_URL", "postgres://127.0.0.1/journal", "Did you mean DATABASE_URL?"),
        ("AFTERWORD_IMPORT_MB", "0", "a whole number from 1"),
        ("AFTERWORD_IMPORT_MB", "1 GB", "must be a whole number"),
        ("AFTERWORD_IMPORT_DEPTH", "0" * 19 + "1999", "from 1 to 200"),
        ("AFTERWORD_EMAIL_URL", "mail.example.org", "smtp+tls://"),
        ("AFTERWORD_EMAIL_URL", "smtp://mail.example.org:port", "smtp+tls://"),
        ("AFTERWORD_EMAIL_URL", "smtp://mail.example.org", "AFTERWORD_EMAIL_FROM"),
        ("DATABASE_URL", "postgres://127.0.0.1/journal?ssl=1", "ssl"),
        ("DATABASE_URL", "postgres://127.0.0.1", "postgres://"),
        ("DATABASE_URL", "afterword.sqlite3", "postgres://"),
        ("DATABASE_URL", "postgres://[", "postgres://"),
    ],
)
@pytest.mark.slow
def test_a_wrong_value_is_named_with_what_would_be_right(unused, name, value, right):
    line = unused.refusal("prepare", **{name: value})
    assert name in line
    assert right in line


@pytest.mark.parametrize(("name", "value"), [("AFTERWORD_DEBUG", "1"), ("AFTERWORD_SECRET_KEY", "sesame")])
def test_what_is_unsafe_in_public_is_refused_with_an_https_address(unused, name, value):
    line = unused.refusal("prepare", AFTERWORD_URL="https://example.org", **{name: value})
    assert name in line
    assert "sesame" not in line


def test_links_are_not_mailed_for_whatever_host_a_stranger_names(unused):
    mail = {"AFTERWORD_EMAIL_URL": "smtp://127.0.0.1", "AFTERWORD_EMAIL_FROM": "journal@example.org"}
    assert "AFTERWORD_URL" in unused.refusal("prepare", AFTERWORD_HOSTS="*", **mail)


def test_the_public_address_is_read_as_a_browser_writes_it(unused):
    command = "from django.conf import settings; print(*settings.CSRF_TRUSTED_ORIGINS)"
    assert unused.shell(command, AFTERWORD_URL="https://Example.org:443/") == "https://example.org"


def test_the_manual_has_every_variable():
    rows = re.findall(r"^\| `([A-Z_]+)` \|", (CHECKOUT / "docs" / "hosting.md").read_text(), re.MULTILINE)
    assert set(rows) == set(Variable)


def test_compose_passes_on_every_variable_that_suits_a_container():
    passed = re.findall(r"(AFTERWORD_\w+): \$\{\1:-", (CHECKOUT / "compose.yaml").read_text())
    assert set(Variable) - set(passed) == {Variable.DATA, Variable.DATABASE_URL, Variable.DEBUG, Variable.PORT}


def test_empty_variables_count_as_unset(unused):
    assert "no issues" in unused.output("check", **{each: "" for each in Variable if each != Variable.DATA})


def test_a_data_folder_that_is_a_file(unused):
    unused.folder.touch()
    assert "AFTERWORD_DATA" in unused.refusal("prepare")


def test_an_empty_secret_key(unused):
    unused.folder.mkdir()
    (unused.folder / "secret-key").touch()
    assert "secret-key is empty" in unused.refusal("prepare")


def test_a_damaged_database_file(unused):
    unused.folder.mkdir()
    (unused.folder / "afterword.sqlite3").write_text("Not a database. " * 100)
    assert "the database cannot be used" in unused.refusal("prepare")


def test_a_database_server_that_is_down(unused, closed_port):
    line = unused.refusal("prepare", DATABASE_URL=f"postgres://player:sesame@127.0.0.1:{closed_port}/journal")
    assert "the database cannot be used" in line
    assert str(closed_port) in line
    assert "sesame" not in line


def test_legacy_zone_names_work_without_the_systems_zones(unused):
    code = """
from types import SimpleNamespace
from django.utils.timezone import get_current_timezone_name
from config.http.middleware import players_time_zone
for name in ("Asia/Calcutta", "Europe/Kiev", "No/Where"):
    print(players_time_zone(lambda request: get_current_timezone_name())(SimpleNamespace(COOKIES={"zone": name})))
"""
    assert unused.shell(code, PYTHONTZPATH="").split() == ["Asia/Calcutta", "Europe/Kiev", "UTC"]


@pytest.mark.slow
def test_a_start_takes_over_the_half_written_key_of_a_killed_one(unused):
    unused.folder.mkdir()
    (unused.folder / "secret-key.part").write_text("half")
    unused.output("check")
    assert len((unused.folder / "secret-key").read_text()) >= 50
    assert not list(unused.folder.glob("*.part"))
