"""The wheel, installed outside the checkout. It needs uv, and the packages from uv's cache or its index."""

import json
import os
import re
import shutil
import subprocess
import sys
import time

import pytest

from tests.commands import crowd
from tests.commands.installation import (
    CHECKOUT,
    MB,
    PATIENCE,
    Installation,
    Visitor,
    first_answer,
    free_port,
    new_database,
)

pytestmark = pytest.mark.slow

DOCKERFILE = (CHECKOUT / "Dockerfile").read_text().replace("\\\n", " ")


def uv(*arguments):
    program = shutil.which("uv", path=os.pathsep.join([str(CHECKOUT / ".tools" / "bin"), os.environ["PATH"]]))
    if not program:
        pytest.skip("This needs uv on PATH.")
    done = subprocess.run([program, "--quiet", *arguments], capture_output=True, text=True, timeout=5 * PATIENCE)
    assert done.returncode == 0, done.stderr


def instruction(name):
    """What follows the Dockerfile's one instruction of that name."""
    (found,) = re.findall(rf"^{name} (.*)", DOCKERFILE, re.MULTILINE)
    return found


def files_in(folder):
    return {path for path in folder.rglob("*") if "__pycache__" not in path.parts}


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """Built from what .dockerignore lets through, and with only the dependencies that the wheel names."""
    folder = tmp_path_factory.mktemp("wheel")
    source, environment = folder / "source", folder / "environment"
    for name in re.findall(r"^!(.+)", (CHECKOUT / ".dockerignore").read_text(), re.MULTILINE):
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (shutil.copytree if (CHECKOUT / name).is_dir() else shutil.copy)(CHECKOUT / name, source / name)
    uv("build", "--wheel", "--python", sys.executable, "--out-dir", folder, source)
    (wheel,) = folder.glob("*.whl")
    uv("venv", "--python", sys.executable, environment)
    pins = source / "requirements" / "run.txt"
    uv("pip", "install", "--python", environment, "--constraints", pins, wheel)
    shutil.rmtree(source)
    return environment


def try_everything(installation, server):
    name, password, pairs = installation.demo(AFTERWORD_PORT=server.port)
    player = Visitor(server)
    player.sign_in(name, password)
    installation.output("adduser", name, "--admin")
    linked = {icon["src"] for icon in json.loads(player.open("/manifest.webmanifest").text)["icons"]}
    pages = ["/campaigns/", "/rules/", "/credits/", "/tables/", "/admin/", "/admin/accounts/user/"]
    for address in [*pages, *(each for pair in pairs for each in pair)]:
        tags = player.page(address).select("link[href], script[src]")
        linked |= {tag.get("href") or tag["src"] for tag in tags}
    assert any("htmx" in address for address in linked)
    assert {address: player.open(address).status for address in linked} == dict.fromkeys(linked, 200)
    for play, _ in pairs:
        assert player.download(f"{play}download/?format=pdf&dice=on").content.startswith(b"%PDF-")
        assert player.download(f"{play}download/?format=epub").content.startswith(b"PK")
    players = crowd.gather(installation, 4, server)
    with crowd.playing(players):
        crowd.await_steps(players, 5)
    crowd.audit(installation, players)


def test_the_dockerfiles_own_command_runs_the_whole_product_and_its_health_check_tells(environment, tmp_path):
    before = files_in(environment)
    # On loopback, since this is no container.
    start = json.loads(instruction("CMD").replace("0.0.0.0", "127.0.0.1"))
    check = json.loads(instruction("HEALTHCHECK").partition("CMD")[2])
    port = free_port()
    variables = dict(each.split("=", 1) for each in instruction("ENV").split()) | {
        "PATH": os.pathsep.join([str(environment / "bin"), os.defpath]),
        "AFTERWORD_DATA": str(tmp_path / "data"),
        "AFTERWORD_PORT": port,
    }

    def is_healthy():
        return not subprocess.run(check, env=variables, capture_output=True, timeout=PATIENCE).returncode

    with new_database() as database:
        installation = Installation(tmp_path / "data", environment / "bin", **variables, **database)
        assert installation.shell("import config; print(config.__file__)").startswith(str(environment))
        assert not is_healthy()
        with installation.starting(start) as server:
            server.origin, deadline = f"http://127.0.0.1:{port}", time.monotonic() + PATIENCE
            while not is_healthy():
                assert server.process.poll() is None, server.log
                assert time.monotonic() < deadline, server.log
                time.sleep(0.5)
            try_everything(installation, server)
            assert first_answer(server, "/accounts/login/", f"Content-Length: {40 * MB}") == 413
            # As a container engine stops it: by a signal to its first process alone.
            server.process.terminate()
            assert server.process.wait(PATIENCE) == 0
            assert server.log == ""
    assert (tmp_path / "data" / "afterword.sqlite3").exists() != bool(database)
    assert files_in(environment) == before
    assert instruction("USER") not in ("root", "0")
