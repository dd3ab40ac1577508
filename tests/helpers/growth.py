"""Measures work by counting, which a busy machine does not disturb."""

import sys


def calls(function, *arguments):
    """How many functions it calls, those in C too, and what it returns."""
    count = 0

    def counting(frame, event, argument):
        nonlocal count
        count += event in ("call", "c_call")

    before = sys.getprofile()
    sys.setprofile(counting)
    try:
        result = function(*arguments)
    finally:
        sys.setprofile(before)
    return count, result
