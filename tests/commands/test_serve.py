import re
import signal

import pytest

from tests.commands.installation import PATIENCE, Visitor


def test_it_prints_a_loopback_address_that_answers(server):
    assert re.fullmatch(r"http://127\.0\.0\.1:[1-9]\d*", server.origin)
    assert "Afterword" in Visitor(server).page("/").title.text


def test_debug_is_off(server):
    response = Visitor(server).open("/no-such-page/")
    assert response.status == 404
    assert "URLconf" not in response.text


def test_static_files_are_hashed_and_cached_for_good(server):
    visitor = Visitor(server)
    tags = visitor.page("/").select("link[rel=stylesheet], script[src]")
    assert tags
    for address in (tag.get("href") or tag["src"] for tag in tags):
        assert re.search(r"\.[0-9a-f]{12}\.(css|js)$", address)
        response = visitor.open(address)
        assert response.status == 200
        assert "immutable" in response.headers["Cache-Control"]


@pytest.mark.slow
def test_a_second_start_keeps_the_secret_key_and_the_static_files(installation, server):
    key, manifest = installation.folder / "secret-key", installation.folder / "static" / "staticfiles.json"
    before = key.read_text(), manifest.stat().st_mtime_ns
    with installation.serving():
        assert (key.read_text(), manifest.stat().st_mtime_ns) == before


def test_the_secret_key_is_long_and_private(installation, server):
    key = installation.folder / "secret-key"
    assert len(key.read_text()) >= 50
    assert key.stat().st_mode & 0o077 == 0


@pytest.mark.slow
def test_it_is_the_default_command_and_ctrl_c_stops_it_quietly(installation, server):
    with installation.serving(["--port", "0"]) as second:
        Visitor(second).page("/")
        second.process.send_signal(signal.SIGINT)
        assert (second.process.wait(PATIENCE), second.log) == (0, "")


def test_a_port_in_use_is_refused_before_anything_is_prepared(unused, server):
    assert f"Cannot listen on 127.0.0.1:{server.port}" in unused.refusal("serve", "--port", server.port)
    assert not (unused.folder / "static").exists()


def test_a_port_out_of_range_is_refused(unused):
    assert "from 0 to 65535" in unused.refusal("serve", "--port", "65536")


@pytest.mark.slow
def test_prepare_does_the_set_up_without_serving(unused):
    result = unused.run("prepare")
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
    assert (unused.folder / "static" / "staticfiles.json").exists()
    assert unused.run("migrate", "--check").returncode == 0
