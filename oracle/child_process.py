"""Runs a function in a process of its own, which gives its memory back and cannot take its caller down."""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from subprocess import PIPE
from typing import TypeVar

import psutil

T = TypeVar("T")

_LOOK_SECONDS = 0.01


class TooSlow(Exception):
    pass


class Crashed(Exception):
    """Its message is for the log."""


def run_in_child(
    call: Callable[[], T], *, seconds: float, megabytes: int = sys.maxsize, meanwhile: Callable[[], None] = lambda: None
) -> T:
    """`call` is a partial of a function in a module that needs no Django. `meanwhile` may raise, to end the child."""
    # Not multiprocessing, whose children import the main program again, and Django with it.
    command, deadline = [sys.executable, "-m", __name__, str(os.getpid()), str(megabytes)], time.monotonic() + seconds
    with (
        subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, cwd=Path(__file__).parents[1]) as child,
        ThreadPoolExecutor(1) as thread,
    ):
        try:
            exchange = thread.submit(child.communicate, pickle.dumps(call))
            while not wait([exchange], timeout=_LOOK_SECONDS).done:
                if time.monotonic() > deadline:
                    raise TooSlow
                meanwhile()
        finally:
            child.kill()
    answer, complaint = exchange.result()
    if child.returncode:
        raise Crashed(f"status {child.returncode}: {complaint[-500:].decode(errors='replace')}")
    result: T = pickle.loads(answer)
    return result


def _end_with(parent: psutil.Process, megabytes: int) -> None:
    own = psutil.Process()
    while parent.is_running() and own.memory_info().rss < megabytes * 2**20:
        time.sleep(_LOOK_SECONDS)
    try:
        print(f"It took more than {megabytes} MB.", file=sys.stderr, flush=True)
    finally:
        # The pipe of a parent that has gone cannot be written.
        os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_end_with, args=[psutil.Process(int(sys.argv[1])), int(sys.argv[2])], daemon=True).start()
    pickle.dump(pickle.load(sys.stdin.buffer)(), sys.stdout.buffer)
