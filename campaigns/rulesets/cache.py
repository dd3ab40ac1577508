"""The rulesets that this process has read lately. Packages never change, so none goes out of date."""

from collections import OrderedDict
from threading import Lock

from campaigns.rulesets.rules.ruleset import Ruleset

# In bytes of the files. What is read from a file takes about as much memory again as the file.
MAX_SIZE = 40 * 2**20

Key = tuple[int, tuple[str, ...]]
_kept: OrderedDict[Key, tuple[Ruleset, int]] = OrderedDict()
_lock = Lock()


def get(key: Key) -> Ruleset | None:
    with _lock:
        if key not in _kept:
            return None
        _kept.move_to_end(key)
        return _kept[key][0]


def keep(key: Key, ruleset: Ruleset, size: int) -> None:
    with _lock:
        _kept[key] = ruleset, size
        while len(_kept) > 1 and sum(each for _, each in _kept.values()) > MAX_SIZE:
            _kept.popitem(last=False)


def forget(owner: int | None = None) -> None:
    """One account's, or everyone's."""
    with _lock:
        for key in [key for key in _kept if owner in (None, key[0])]:
            del _kept[key]
