"""compose.yaml as Compose reads it, and its Caddyfile under a real Caddy on localhost."""

import json
import os
import shutil
import socket
import ssl
import subprocess
from contextlib import ExitStack, suppress
from types import SimpleNamespace

import pytest

from config.serving import CONNECTIONS
from tests.commands.installation import CHECKOUT, PATIENCE, Visitor, eventually, free_port

pytestmark = pytest.mark.slow


def program(name):
    return shutil.which(name) or pytest.skip(f"This needs {name} on PATH.")


def printed(command, **variables):
    done = subprocess.run(command, env=variables, cwd=CHECKOUT, capture_output=True, timeout=PATIENCE)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def services(**variables):
    command = [program("docker-compose"), "--env-file", os.devnull, "config", "--format", "json"]
    return printed(command, POSTGRES_PASSWORD="secret", **variables)["services"]


def test_without_a_domain_there_is_no_proxy_and_ones_own_settings_hold():
    plain, own = services(), services(AFTERWORD_URL="https://example.org", AFTERWORD_PROXIES="2")
    assert (plain["proxy"]["scale"], own["proxy"]["scale"]) == (0, 0)
    for found, wanted in ((plain, ["", ""]), (own, ["https://example.org", "2"])):
        assert [found["web"]["environment"][name] for name in ("AFTERWORD_URL", "AFTERWORD_PROXIES")] == wanted


def on_loopback(config, folder):
    """Caddy's own certificates, trusted by nothing on this machine, and no port but one on loopback."""
    config |= {"admin": {"disabled": True}, "storage": {"module": "file_system", "root": str(folder)}}
    config["apps"]["pki"] = {"certificate_authorities": {"local": {"install_trust": False}}}
    for server in config["apps"]["http"]["servers"].values():
        server |= {"listen": [f"127.0.0.1{each}" for each in server["listen"]]}
        server["automatic_https"] = {"disable_redirects": True}
    return config


def test_one_setting_gives_https(fresh, tmp_path):
    port = free_port()
    composed = services(AFTERWORD_DOMAIN=f"localhost:{port}")
    assert composed["proxy"]["scale"] == 1
    ours = {name: value for name, value in composed["web"]["environment"].items() if name != "DATABASE_URL"}
    name, password, pairs = fresh.demo(**ours)
    with fresh.serving(**ours) as server:
        variables = composed["proxy"]["environment"] | {"AFTERWORD_SERVER": f"127.0.0.1:{server.port}"}
        config = on_loopback(printed([program("caddy"), "adapt", "--config", "Caddyfile"], **variables), tmp_path)
        (tmp_path / "caddy.json").write_text(json.dumps(config))
        homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(tmp_path))
        with (
            fresh.starting([program("caddy"), "run", "--config", tmp_path / "caddy.json"], **homes),
            ExitStack() as held,
        ):
            eventually(lambda: list(tmp_path.glob("certificates/local/localhost/*.crt")))
            trust = ssl.create_default_context(cafile=tmp_path / "pki" / "authorities" / "local" / "root.crt")
            proxy = SimpleNamespace(origin=f"https://localhost:{port}", port=port)
            player = Visitor(proxy, {"Origin": proxy.origin}, trust)

            def is_up():
                with suppress(OSError):
                    return player.open("/health/").status == 200

            eventually(is_up)
            # More than the server itself would take.
            for _ in range(CONNECTIONS + 50):
                held.enter_context(socket.create_connection(("127.0.0.1", port), PATIENCE))
            answer = player.sign_in(name, password)
            assert player.is_signed_in
            assert "max-age=31536000" in answer.headers["Strict-Transport-Security"]
            assert player.open("/service-worker.js").status == 200
            (play, share), *_ = pairs
            assert share.startswith(proxy.origin)
            assert player.download(f"{play}download/?format=epub").content.startswith(b"PK")
        assert server.log == ""
