import pytest


@pytest.mark.parametrize(
    ("name", "value", "right"),
    [
        ("AFTERWORD_PORT", "eighty", "a number from 1 to 65535"),
        ("AFTERWORD_PORT", "65536", "a number from 1 to 65535"),
        ("AFTERWORD_DEBUG", "perhaps", "1 or 0"),
        ("AFTERWORD_URL", "example.org", "https://example.org"),
        ("AFTERWORD_URL", "https://example.org/journal", "https://example.org"),
        ("AFTERWORD_URL", "https://example.org?journal", "https://example.org"),
        ("AFTERWORD_URL", "https://example.org:port", "https://example.org"),
        ("AFTERWORD_URL", "https://[", "https://example.org"),
        ("DATABASE_URL", "afterword.sqlite3", "postgres://"),
        ("DATABASE_URL", "postgres://[", "postgres://"),
    ],
)
def test_a_wrong_value_is_named_with_what_would_be_right(unused, name, value, right):
    line = unused.refusal("prepare", **{name: value})
    assert name in line
    assert right in line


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
