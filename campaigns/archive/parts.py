"""Reads one state or one fact strictly. Their dataclasses would overlook an unknown field, or an impossible die."""

from typing import Any, TypeVar

import msgspec
from django.conf import settings

from campaigns.play.rules.limits import MAX_FACTS, check_size
from campaigns.play.rules.soundness import Unsound, require
from oracle.dice import FATE, Roll, Throw
from oracle.dice.notation import MAX_DICE, MAX_NUMBER
from oracle.dice.results import Part, Result

T = TypeVar("T")

# Above any total of dice.
_HUGE = 10**30


def plain(raw: msgspec.Raw, shape: Any = Any, most: int = MAX_FACTS) -> Any:
    """It is measured first, since as plain data a part takes up to thirty times its size."""
    check_size(len(raw), most)
    return msgspec.json.decode(raw, type=shape)


def build(given: Any, shape: type[T], depth: int, known: Any = None) -> T:
    """`depth` is its level in the file. What equals `known`, which has passed already, is not looked at again."""
    built = msgspec.convert(given, shape)
    _vet(given, built, known, settings.IMPORT_DEPTH - depth)
    return built


def _vet(given: Any, built: Any, known: Any, room: int) -> None:
    if room < 0 and isinstance(given, dict | list):
        raise Unsound("", f"It is nested more than {settings.IMPORT_DEPTH} deep.")
    if isinstance(given, dict):
        fields = getattr(built, "__dataclass_fields__", given)
        earlier = known if isinstance(known, dict) else {}
        for name, value in given.items():
            if name not in fields:
                raise Unsound("", f"Object contains unknown field {name}.")
            if _needs_look(value, before := earlier.get(name)):
                _descend(name, value, getattr(built, name), before, room)
        _check_dice(built)
    elif isinstance(given, list):
        alike = known if isinstance(known, list) and len(known) == len(given) else [None] * len(given)
        for position, (value, item, before) in enumerate(zip(given, built, alike, strict=True)):
            if _needs_look(value, before):
                _descend(position, value, item, before, room)
    else:
        raise Unsound("", "This number is too large.")


def _needs_look(given: Any, known: Any) -> bool:
    kind = type(given)
    return given is not known and given != known if kind is dict or kind is list else kind is int and abs(given) > _HUGE


def _descend(key: str | int, given: Any, built: Any, known: Any, room: int) -> None:
    try:
        _vet(given, built, known, room - 1)
    except Unsound as error:
        error.place = (f"[{key}]" if isinstance(key, int) else f".{key}") + error.place
        raise


def _check_dice(built: object) -> None:
    if isinstance(built, Roll):
        require(built.sides == FATE or 1 <= built.sides <= MAX_NUMBER, ".sides", "No die has that many sides.")
        require(1 <= len(built.faces) <= MAX_DICE, ".faces", f"A roll has from 1 to {MAX_DICE:,} dice.")
        possible = Throw(1, built.sides).possible
        require(all(face in possible for face in built.faces), ".faces", f"A d{built.sides} has no such face.")
    elif isinstance(built, Part):
        dice = range(len(built.roll.faces) if built.roll else 0)
        require(all(each in dice for each in built.dropped + built.exploded), "", "It marks a die that it lacks.")
    elif isinstance(built, Result):
        require(built.parts, ".parts", "A roll has at least one part.")
