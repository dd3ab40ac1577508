"""Play while books are made, beside play alone; and on PostgreSQL, two servers beside one."""

import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from pathlib import Path

from tests.commands import crowd
from tests.commands.installation import Installation, Visitor, new_database

PLAYERS, SECONDS, ROUNDS, ENTRIES, LEAST_SHARE = 8, 10, 3, 500, 0.8


def pace(players, meanwhile=nullcontext):
    """In requests a second."""
    with meanwhile():
        before, start = crowd.statuses(players).total(), time.perf_counter()
        with crowd.playing(players):
            time.sleep(SECONDS)
        return (crowd.statuses(players).total() - before) / (time.perf_counter() - start)


def compare(first, second):
    """The mean pace of each. They take turns, since the machine's speed drifts."""
    rounds = [(first(), second()) for _ in range(ROUNDS)]
    return [sum(each) / ROUNDS for each in zip(*rounds, strict=True)]


def with_books(installation, server, players):
    name, password, pairs = installation.demo("--entries", str(ENTRIES), AFTERWORD_PORT=server.port)
    (author := Visitor(server)).sign_in(name, password)
    made = []

    @contextmanager
    def printing():
        over = threading.Event()

        def print_on():
            while not over.is_set():
                made.append(author.download(f"{pairs[0][0]}download/?format=pdf&dice=on").content[:5])

        with ThreadPoolExecutor(1) as pool:
            running = pool.submit(print_on)
            yield
            over.set()
            running.result()

    alone, beside = compare(lambda: pace(players), lambda: pace(players, printing))
    assert set(made) == {b"%PDF-"}
    print(f"  Alone {alone:.0f} requests a second; beside {len(made)} PDFs {beside:.0f}, {beside / alone:.2f} times")
    return beside / alone


def with_two_servers(installation, server, players):
    def on(*servers):
        for player in players:
            player.servers = servers
        return pace(players)

    with installation.serving() as second:
        one, two = compare(lambda: on(server), lambda: on(server, second))
    print(f"  One server {one:.0f} requests a second; two {two:.0f}, {two / one:.2f} times")


def main():
    with tempfile.TemporaryDirectory() as folder, new_database() as variables:
        installation = Installation(Path(folder) / "data", **variables)
        print(f"{'postgresql' if variables else 'sqlite'}: {PLAYERS} players who never pause")
        with installation.serving() as server:
            players = crowd.gather(installation, PLAYERS, server)
            share = with_books(installation, server, players)
            if variables:
                with_two_servers(installation, server, players)
        crowd.audit(installation, players)
    return "A target was missed." if share < LEAST_SHARE else 0


if __name__ == "__main__":
    sys.exit(main())
