"""Imports 25,000 entries into a real server while another player saves notes. Run it with `make bench`.

`python -m tests.bench.importing FILE…` takes those archives, in place of playing new campaigns.
"""

import io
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

from tests.commands.crowd import CSRF_TOKEN, gather
from tests.commands.installation import Installation, new_database

ENTRIES = 25_000
MOST_SECONDS, MOST_MB = 1, 300
PAUSE, CALM_SAVES = 0.1, 30
EXPORT = """
from pathlib import Path
from campaigns.archive.exporting import export
for each in Campaign.objects.all():
    Path({folder!r}, each.game + ".json").write_bytes(export(each))
"""


def played(folder):
    installation = Installation(folder / "played")
    with installation.starting([installation.program, "demo", "--entries", str(ENTRIES)]) as demo:
        assert demo.process.wait() == 0, demo.log
    installation.shell(EXPORT.format(folder=str(folder)))
    return sorted(folder.glob("*.json"))


def post(server, player, address, **fields):
    """Returns the status."""
    body = io.BytesIO()
    for name, value in fields.items():
        is_file = isinstance(value, Path)
        body.write(f'--edge\r\nContent-Disposition: form-data; name="{name}"'.encode())
        body.write(b'; filename="file"' * is_file + b"\r\n\r\n")
        body.write((value.read_bytes() if is_file else value.encode()) + b"\r\n")
    headers = {
        "Content-Type": "multipart/form-data; boundary=edge",
        "Cookie": f"sessionid={player.session}; csrftoken={CSRF_TOKEN}",
        "X-CSRFToken": CSRF_TOKEN,
    }
    with closing(HTTPConnection("127.0.0.1", int(server.port), timeout=900)) as connection:
        connection.request("POST", address, body.getvalue() + b"--edge--\r\n", headers)
        return connection.getresponse().status


def save(server, player):
    time.sleep(PAUSE)
    start = time.monotonic()
    assert post(server, player, f"{player.address}notes/{uuid4()}/", markdown="The tide came in.") == 302
    return time.monotonic() - start


def peak_mb(server):
    """Linux's own record of the process."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1]) // 2**10


def measure(archive, folder):
    with new_database() as variables:
        installation = Installation(folder / uuid4().hex, **variables)
        # Compressing the static files is not to count as the server's memory.
        installation.output("prepare")
        with installation.serving() as server, ThreadPoolExecutor(1) as pool:
            importer, player = gather(installation, 2, server)
            calm = [save(server, player) for _ in range(CALM_SAVES)]
            idle, start = peak_mb(server), time.monotonic()
            importing, busy = pool.submit(post, server, importer, "/campaigns/import/", file=archive), []
            while not importing.done():
                busy.append(save(server, player))
            assert importing.result() == 302, server.log
            seconds, peak = time.monotonic() - start, peak_mb(server)
    print(
        f"{archive.name}, {archive.stat().st_size // 2**20} MB: {seconds:.0f} s, {peak} MB at the peak, {idle} before"
    )
    print(
        f"  {len(busy)} saves meanwhile: the longest {max(busy):.2f} s, the median {median(busy):.3f} s, "
        f"which is {median(busy) / median(calm):.1f} times that on an idle server"
    )
    return max(busy) < MOST_SECONDS and peak < MOST_MB


def main():
    with tempfile.TemporaryDirectory(prefix="afterword-bench-") as name:
        folder = Path(name)
        met = [measure(archive, folder) for archive in list(map(Path, sys.argv[1:])) or played(folder)]
    return 0 if all(met) else "A target was missed."


if __name__ == "__main__":
    sys.exit(main())
