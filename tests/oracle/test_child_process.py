import os
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest

from oracle.child_process import Crashed, TooSlow, run_in_child
from tests.commands.installation import eventually

ENDLESS = partial(time.sleep, 60)


def test_much_goes_in_and_comes_out():
    assert run_in_child(partial(bytes.upper, b"a" * 9_000_000), seconds=60) == b"A" * 9_000_000


def test_a_crash_and_a_hang_are_told_apart():
    with pytest.raises(Crashed, match="status -6"):
        run_in_child(os.abort, seconds=60)
    with pytest.raises(TooSlow):
        run_in_child(ENDLESS, seconds=0.1)


def test_the_caller_can_end_it():
    before = psutil.Process().children()
    with pytest.raises(ZeroDivisionError):
        run_in_child(ENDLESS, seconds=60, meanwhile=lambda: 1 / 0)
    assert psutil.Process().children() == before


def test_it_ends_when_its_caller_is_killed():
    code = f"from {__name__} import *; run_in_child(ENDLESS, seconds=60)"
    with psutil.Popen([sys.executable, "-c", code], stdout=subprocess.DEVNULL) as caller:
        eventually(caller.children)
        (child,) = caller.children()
        caller.kill()
    deadline = time.monotonic() + 30
    while child.is_running() and child.status() != psutil.STATUS_ZOMBIE:
        assert time.monotonic() < deadline
        time.sleep(0.05)
