"""Saltmarsh: a small ruleset of our own and an expansion for it, for the demo and the tests."""

from importlib.resources import files

NAMES = ("saltmarsh", "saltmarsh-barrows")


def data(name: str) -> bytes:
    """The file with one of NAMES."""
    return (files(__name__) / f"{name.removesuffix('.json')}.json").read_bytes()
