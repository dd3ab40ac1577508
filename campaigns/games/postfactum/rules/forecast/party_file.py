"""Reads the JSON that `afterword odds` takes."""

import json
import re
from collections.abc import Iterable
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from campaigns.games.postfactum.rules.forecast.journey import Journey, journey
from campaigns.games.postfactum.rules.state import (
    BROAD_DANGERS,
    MAX_PARTY,
    MAX_RISK,
    MAX_TABLE,
    Adventurer,
    Expertise,
    HouseRules,
)
from oracle.decoding import Decoded, NotText, decoded
from oracle.unicode import normalized

MAX_BYTES = 1_000_000
MAX_FIGURE = 999

_Figure = Annotated[int, Meta(ge=0, le=MAX_FIGURE)]
_Name = Annotated[str, Meta(min_length=1)]


class BadPartyFile(ValueError):
    """Its message is one line, and names the field."""


class _Strict(msgspec.Struct, forbid_unknown_fields=True):
    """A misspelt field would otherwise be left out of the odds without a word."""


class _Broad(_Strict):
    name: _Name
    level: _Figure
    dangers: Annotated[list[_Name], Meta(min_length=BROAD_DANGERS, max_length=BROAD_DANGERS)]


class _Member(_Strict):
    name: _Name
    sp: Annotated[int, Meta(ge=1, le=MAX_FIGURE)]
    resources: _Figure = 0
    # Its levels are checked by hand, since msgspec's message would not name the key.
    expertise: dict[str, Any] = {}
    broad: list[_Broad] = []


class _HouseRules(_Strict):
    resources: Literal["shared", "own"] = "shared"
    broad_rounding: Literal["down", "up"] = "down"


class _File(_Strict):
    party: Annotated[list[_Member], Meta(min_length=1, max_length=MAX_PARTY)]
    dangers: Annotated[list[_Name], Meta(min_length=1, max_length=MAX_TABLE)]
    house_rules: _HouseRules = msgspec.field(default_factory=_HouseRules)
    up_to: Annotated[int, Meta(ge=1, le=MAX_RISK)] = 4


def decode(data: bytes) -> Decoded:
    if len(data) > MAX_BYTES:
        raise BadPartyFile(f"A party's file is at most {MAX_BYTES:,} bytes.")
    try:
        return decoded(data)
    except NotText as error:
        raise BadPartyFile(str(error)) from None


def read(text: str) -> tuple[Journey, int]:
    """The party against its table, and the largest X."""
    try:
        file = msgspec.convert(_json(text), _File)
    except msgspec.ValidationError as error:
        raise BadPartyFile(_explained(error)) from None
    table = _distinct(file.dangers, "dangers")
    _distinct((member.name for member in file.party), "party[].name")
    members = [_adventurer(member, f"party[{at}]", table) for at, member in enumerate(file.party)]
    rules = HouseRules(
        round_up=file.house_rules.broad_rounding == "up", own_resources=file.house_rules.resources == "own"
    )
    return journey(members, range(len(table)), rules), file.up_to


def _json(text: str) -> Any:
    try:
        parsed = json.loads(text, object_pairs_hook=_object, parse_float=_number)
        json.dumps(parsed, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise BadPartyFile(f"It is not JSON at line {error.lineno}, column {error.colno}: {error.msg}.") from None
    except UnicodeError:
        raise BadPartyFile("It holds an escape that is not text, but half of a character.") from None
    except BadPartyFile:
        raise
    except (RecursionError, ValueError):
        raise BadPartyFile("It is nested too deeply, or holds a number that is far too long.") from None
    return parsed


def _number(text: str) -> int | float:
    """Some programs write 6 as 6.0."""
    return int(number) if (number := float(text)).is_integer() else number


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise BadPartyFile(f"{key!r} stands twice in one object. Keep one.")
        found[key] = value
    return found


def _explained(error: msgspec.ValidationError) -> str:
    problem, _, path = str(error).partition(" - at `$")
    field = path.strip(".`") or "the file"
    if field.startswith("house_rules.") and "enum" in problem:
        problem = "Expected " + ("`shared` or `own`" if field.endswith("resources") else "`down` or `up`")
    return re.sub(r"\s+", " ", f"{field}: {problem}.")[:300]


def _key(name: str) -> str:
    return " ".join(normalized("NFC", name).casefold().split())


def _distinct(names: Iterable[str], field: str) -> dict[str, int]:
    """Each name's place, whatever its letter case."""
    places: dict[str, int] = {}
    for name in names:
        if not _key(name) or _key(name) in places:
            raise BadPartyFile(f"{field}: {name[:80]!r} is {'there twice' if _key(name) else 'no name'}.")
        places[_key(name)] = len(places)
    return places


def _adventurer(member: _Member, field: str, table: dict[str, int]) -> Adventurer:
    def rows(names: Iterable[str], where: str) -> tuple[int, ...]:
        return tuple(table[key] for key in _distinct(names, f"{field}.{where}") if key in table)

    rows(member.expertise, "expertise")
    held = [
        Expertise(rows(each.dangers, f"broad[{at}].dangers"), each.level, each.name)
        for at, each in enumerate(member.broad)
    ]
    for danger, level in member.expertise.items():
        if type(level) is not int or not 0 <= level <= MAX_FIGURE:
            raise BadPartyFile(f"{field}.expertise[{danger[:80]!r}]: Expected `int` from 0 to {MAX_FIGURE}.")
        held.append(Expertise(rows([danger], "expertise"), level))
    return Adventurer(0, member.name, tuple(held), max_sp=member.sp, sp=member.sp, resources=member.resources)
