"""Imports 25,000 entries, and vaults of Markdown, into a real server while another player saves notes.

`python -m tools.bench.importing FILE…` takes those archives, or vaults named “… notes.zip”, in place of new ones.
"""

import io
import json
import os
import re
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from uuid import uuid4
from zipfile import ZipFile

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from campaigns.jobs.files import PIECE  # noqa: E402
from tests.commands.crowd import CSRF_TOKEN, gather  # noqa: E402
from tests.commands.installation import Installation, Visitor, new_database  # noqa: E402
from tests.importer.journals import MECHANICS  # noqa: E402
from tests.pictures.making import noise, saved  # noqa: E402

ENTRIES = 25_000
MAX_SECONDS, MAX_MB = 1, 150
VAULT = "notes.zip"
PAUSE, CALM_SAVES = 0.1, 30
EXPORT = """
from pathlib import Path
from tests.helpers.archiving import export
for each in Campaign.objects.all():
    Path({folder!r}, each.game + ".zip").write_bytes(export(each))
"""


def played(folder):
    installation = Installation(folder / "played")
    with installation.starting([installation.program, "demo", "--entries", str(ENTRIES)]) as demo:
        assert demo.process.wait() == 0, demo.log
    installation.shell(EXPORT.format(folder=str(folder)))
    return sorted(folder.glob("*.zip"))


def vault(folder, notes):
    """Sessions of 1,000 words and ten rolls, a fifth as many people, and as many photographs."""
    path, fifth = folder / f"{notes} {VAULT}", notes // 5
    with ZipFile(path, "w") as packed:
        for at in range(fifth):
            packed.writestr(f"People/Person {at}.md", "She keeps the ferry. " * 40)
            packed.writestr(f"Art/{at}.jpg", saved(noise(at, (200, 150)).resize((2000, 1500)), "JPEG"))
        for at in range(notes - fifth):
            passage = f"[[Person {at % fifth}]] {'poled us *slowly* on. ' * 25}\n\n{MECHANICS}\n\n"
            packed.writestr(f"Sessions/Session {at}.md", f"![[{at % fifth}.jpg]]\n\n{passage * 10}")
    return path


def bring(installation, server, player, path):
    """As the page's script does. A vault's preview is accepted as it is."""
    about = {"key": "1", "name": path.name, "size": str(size := path.stat().st_size)}
    with path.open("rb") as file:
        for start in range(0, size, PIECE):
            answer = post(server, player, "/uploads/", piece=file.read(PIECE), start=str(start), **about)
    arrived = follow(
        server, player, post(server, player, "/campaigns/import/", uploaded=str(json.loads(answer.text)["upload"]))
    )
    if path.name.endswith(VAULT):
        code = re.search(r'name="upload" value="([^"]+)', arrived.text)[1]
        arrived = follow(
            server, player, post(server, player, "/campaigns/import/journal/", upload=code, title="A vault")
        )
    assert "/jobs/" not in arrived.url, arrived.text


def follow(server, player, answer):
    assert answer.status == 302, answer.text
    visitor = Visitor(server, {"Cookie": f"sessionid={player.session}"})
    return visitor.await_job(visitor.open(answer.headers["Location"]), patience=900)


def post(server, player, address, **fields):
    body = io.BytesIO()
    for name, value in fields.items():
        is_file = isinstance(value, bytes)
        body.write(f'--edge\r\nContent-Disposition: form-data; name="{name}"'.encode())
        body.write((b'; filename="piece"' if is_file else b"") + b"\r\n\r\n")
        body.write((value if is_file else value.encode()) + b"\r\n")
    headers = {
        "Content-Type": "multipart/form-data; boundary=edge",
        "Cookie": f"sessionid={player.session}; csrftoken={CSRF_TOKEN}",
        "X-CSRFToken": CSRF_TOKEN,
    }
    with closing(HTTPConnection("127.0.0.1", int(server.port), timeout=900)) as connection:
        connection.request("POST", address, body.getvalue() + b"--edge--\r\n", headers)
        answer = connection.getresponse()
        answer.text = answer.read().decode()
        return answer


def save(server, player):
    time.sleep(PAUSE)
    start = time.monotonic()
    assert post(server, player, f"{player.address}notes/{uuid4()}/", markdown="The tide came in.").status == 302
    return time.monotonic() - start


def peak_mb(server):
    """Linux's own record of the worker, which does the import."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.worker.pid}/status").read_text())[1]) // 2**10


def measure(archive, folder):
    with new_database() as variables:
        installation = Installation(folder / uuid4().hex, **variables)
        # Compressing the static files is not to count as the server's memory.
        installation.output("prepare")
        with installation.serving() as server, ThreadPoolExecutor(1) as pool:
            importer, player = gather(installation, 2, server)
            calm = [save(server, player) for _ in range(CALM_SAVES)]
            idle, start = peak_mb(server), time.monotonic()
            importing, busy = pool.submit(bring, installation, server, importer, archive), []
            while not importing.done():
                busy.append(save(server, player))
            importing.result()
            seconds, peak = time.monotonic() - start, peak_mb(server)
    print(
        f"{archive.name}, {archive.stat().st_size // 2**20} MB: {seconds:.0f} s, {peak} MB at the peak, {idle} before"
    )
    print(
        f"  {len(busy)} saves meanwhile: the longest {max(busy):.2f} s, the median {median(busy):.3f} s, "
        f"which is {median(busy) / median(calm):.1f} times that on an idle server"
    )
    return max(busy) < MAX_SECONDS and peak < MAX_MB


def main():
    with tempfile.TemporaryDirectory(prefix="afterword-bench-") as name:
        folder = Path(name)
        given = list(map(Path, sys.argv[1:])) or [*played(folder), vault(folder, 100), vault(folder, 500)]
        met = [measure(archive, folder) for archive in given]
    return 0 if all(met) else "A target was missed."


if __name__ == "__main__":
    sys.exit(main())
