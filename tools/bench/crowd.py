"""50 players who never pause, on `afterword serve`. `make bench` runs it, on PostgreSQL if DATABASE_URL is set."""

import re
import subprocess
import tempfile
import time
from pathlib import Path

from tests.commands import crowd
from tests.commands.installation import Installation, new_database

PLAYERS, SECONDS = 50, 30


def megabytes(server):
    """Its resident memory."""
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.process.pid)])) / 1024


def cpu_seconds(server):
    printed = subprocess.check_output(["ps", "-o", "time=", "-p", str(server.process.pid)], text=True)
    return sum(float(part) * 60**place for place, part in enumerate(reversed(re.findall(r"[\d.]+", printed))))


def main():
    with tempfile.TemporaryDirectory() as folder, new_database() as variables:
        installation = Installation(Path(folder) / "data", **variables)
        with installation.serving() as server:
            players = crowd.gather(installation, PLAYERS, server)
            players[0].catch_up()
            idle, cpu, start = megabytes(server), cpu_seconds(server), time.perf_counter()
            with crowd.playing(players):
                time.sleep(SECONDS)
            seconds, cpu, busy = time.perf_counter() - start, cpu_seconds(server) - cpu, megabytes(server)
        crowd.audit(installation, players)
    steps, requests = sum(each.steps for each in players), crowd.statuses(players).total()
    print(f"{'postgresql' if variables else 'sqlite'}: {PLAYERS} players for {seconds:.0f} s")
    print(f"  {steps / seconds:.1f} steps a second, among {requests / seconds:.1f} requests a second")
    print(f"  The server's CPU time: {1000 * cpu / requests:.1f} ms a request, {cpu / seconds:.0%} of a core")
    print(f"  The server's memory: {idle:.0f} MB after one page, {busy:.0f} MB at the end")


if __name__ == "__main__":
    main()
