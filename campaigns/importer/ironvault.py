"""Iron Vault's mechanics, from its blocks of KDL and its inline code."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import ckdl

from campaigns.games.anygame.rules.parts import PROGRESS_TICKS, TICKS_IN_A_BOX
from campaigns.games.anygame.rules.recorded import Mechanic
from campaigns.importer.links import plain
from campaigns.importer.pieces import Event, Piece, Prose
from oracle.dice import Roll

FENCES = ("iron-vault-mechanics", "mechanics")
TICKS_BY_RANK = {"troublesome": 12, "dangerous": 8, "formidable": 4, "extreme": 2, "epic": 1}
_LONGEST_BLOCK, _MAX_GROUPS, _DEEPEST = 200_000, 1_000, 10
# What a node's arguments are called, where they are given by their order. A name may come before these.
_ARGUMENTS = {
    "add": "amount from",
    "roll": "action stat adds vs1 vs2",
    "progress-roll": "score vs1 vs2",
    "oracle": "roll result",
    "clock": "from to out-of",
    "asset": "status ability",
    "impact": "status",
    **dict.fromkeys(("meter", "burn", "xp"), "from to"),
}
# Each kind of inline code as a node, with the names of its fields.
_INLINE = {
    "move": "roll move name action stat adds vs1 vs2",
    "action-roll": "roll name action stat adds vs1 vs2",
    "progress": "progress-roll move name score vs1 vs2",
    "noroll": "move name",
    "oracle": "oracle name roll result",
    "reroll": "roll die was now name stat adds vs1 vs2 action",
    "track-advance": "track name _ from to",
    "clock-advance": "clock name _ from to _ out-of",
    "meter": "meter name from to",
    "burn": "burn from to",
    "initiative": "initiative name from to",
    "entity-create": "entity status name",
    "dice": "dice name result",
    **{
        f"{kind}-{change}": f"{kind} name"
        for kind in ("track", "clock")
        for change in ("create", "complete", "reopen", "resolve")
    },
}
_STATUSES = {"create": "added", "complete": "completed", "reopen": "reopened", "resolve": "resolved"}
_TITLES = {"xp": "Experience", "burn": "Momentum burned", "dice-expr": "Dice", "rolls": "Dice"}


@dataclass
class _Node:
    kind: str
    values: dict[str, Any]
    children: list["_Node"] = field(default_factory=list)

    def text(self, *keys: str) -> str:
        value = next((self.values[key] for key in keys if self.values.get(key) is not None), "")
        return " ".join(re.sub(r"\*++", "", plain(str(value))).split())

    def number(self, *keys: str) -> int:
        return int(text) if re.fullmatch(r"[+-]?[0-9]{1,6}", text := self.text(*keys)) else 0


def read_block(source: str) -> list[Piece] | None:
    """None if it is not KDL."""
    if len(source) > _LONGEST_BLOCK or source.count("{") > _MAX_GROUPS:
        return None
    try:
        nodes = [_from_kdl(each, 0) for each in ckdl.parse(source, version=1).nodes]
    except (ckdl.ParseError, ValueError):
        return None
    pieces: list[Piece] = []
    reader = _Reader()
    for node in nodes:
        mechanics = [*reader.read(node)]
        # Changes that follow a move are part of it.
        if pieces and isinstance(pieces[-1], Event) and node.kind not in ("move", "actor", "oracle", "oracle-group"):
            pieces[-1].mechanics += mechanics
        elif mechanics:
            pieces.append(Event(mechanics))
        pieces += map(Prose, reader.comments)
        reader.comments.clear()
    # Iron Vault shows no comment of KDL's own.
    unquoted = re.sub(r'"(?:[^"\\]|\\.)*+"', "", source)
    return pieces + [Prose(each, private=True) for each in re.findall(r"// *+(\w.*)", unquoted)]


def read_inline(code: str) -> tuple[list[Mechanic], str]:
    """With the words that it gives to a sentence, as an oracle's result does."""
    kind, _, rest = code.removeprefix("iv-").partition(":")
    given, (node_kind, *names) = rest.split("|"), _INLINE.get(kind, kind).split()
    if not names:
        return [Mechanic(kind.replace("-", " ").capitalize(), ", ".join(given))], ""
    values: dict[str, Any] = dict(zip(names, given, strict=False))
    values |= dict(each.partition("=")[::2] for each in given[3:] if each.startswith(("burn=", "cursed=", "odds=")))
    values |= {"status": _STATUSES[change]} if (change := kind.partition("-")[2]) in _STATUSES else {}
    if kind == "reroll" and values.get("die") in ("action", "vs1", "vs2"):
        values |= {values["die"]: values.get("now"), "move": "Reroll"}
    node = _Node(node_kind, values)
    for amount, why in re.findall(r"(-?\d++)\(([^()]*+)\)", rest.partition("|adds=")[2]):
        node.children.append(_Node("add", {"amount": amount, "from": why}))
    if burn := values.get("burn"):
        node.children.append(_Node("burn", dict(zip(("from", "to"), burn.split(":"), strict=False))))
    words = node.text("result") if kind in ("oracle", "dice") else node.text("name") if node_kind == "entity" else ""
    return [*_Reader().read(node)], words


def _from_kdl(node: Any, depth: int) -> _Node:
    if depth > _DEEPEST:
        raise ValueError
    given = [getattr(each, "value", each) for each in node.args]
    names = _ARGUMENTS.get(node.name, "").split()
    names = ["name", *names] if given and isinstance(given[0], str) and "name" not in node.properties else names
    if node.name == "roll" and len(given) == len(names) - 1:
        names.remove("adds")
    values = dict(zip(names, given, strict=False)) | {f"{at}": each for at, each in enumerate(given[len(names) :])}
    values |= {key: getattr(each, "value", each) for key, each in node.properties.items()}
    return _Node(node.name, values, [_from_kdl(each, depth + 1) for each in node.children])


def _dice(sides: int, *faces: int) -> Roll | None:
    return Roll(sides, faces) if all(1 <= face <= sides for face in faces) else None


class _Reader:
    """Remembers the last roll, which a reroll or burnt momentum changes."""

    def __init__(self) -> None:
        self.comments: list[str] = []
        self.last: _Node | None = None

    def read(self, node: _Node) -> Iterator[Mechanic]:
        if node.kind == "-":
            self.comments += [text for each in node.values.values() if (text := str(each).strip())]
        elif node.kind in ("move", "actor", "oracle-group"):
            named = node.text("name") or node.text("id").rpartition("/")[2].replace("_", " ").title() or "A move"
            inside = [mechanic for child in node.children for mechanic in self.read(child)]
            # A move has the outcome of its last roll.
            outcome = next((each.outcome for each in reversed(inside) if each.against), "")
            ruled = [child.text("name", "outcome") for child in node.children if child.kind == "outcome"]
            yield Mechanic(named, outcome=ruled[-1].replace("-", " ").capitalize() if ruled else outcome)
            yield from (replace(each, outcome="") if each.against else each for each in inside)
            return
        else:
            yield self._mechanic(node)
        for child in node.children:
            yield from self.read(child)

    def _mechanic(self, node: _Node) -> Mechanic:
        match node.kind:
            case "roll" | "progress-roll":
                return self._rolled(node, node.text("move"))
            case "reroll" if self.last:
                return self._rolled(_Node(self.last.kind, self.last.values | node.values), "Reroll")
            case "burn" if self.last and self.last.kind == "roll":
                score, what = node.number("from"), f"Momentum burned, {node.text('from')} to {node.text('to')}"
                return self._against(Mechanic(what, str(score)), score, self.last)
            case "add":
                return Mechanic(f"Add {node.number('amount'):+}", node.text("from"))
            case "oracle":
                cursed = f", cursed die {node.text('cursed')}" if node.text("cursed") else ""
                return Mechanic(
                    node.text("name").rpartition(" / ")[2], f"{node.text('roll')}{cursed}", node.text("result")
                )
            case "progress" | "track" if not node.text("status"):
                start, end = (
                    node.number(at) + TICKS_IN_A_BOX * node.number(f"{at}-boxes") + node.number(f"{at}-ticks")
                    for at in ("from", "to")
                )
                marked = TICKS_BY_RANK.get(node.text("rank", "level").lower(), 0) * (node.number("steps") or 1)
                end = min(start + marked, PROGRESS_TICKS) if node.kind == "progress" else end
                return Mechanic(
                    node.text("name"), outcome=f"{start / TICKS_IN_A_BOX:g} to {end / TICKS_IN_A_BOX:g} boxes"
                )
        return _changed(node)

    def _rolled(self, node: _Node, what: str) -> Mechanic:
        self.last, name = node, node.text("name", "stat-name")
        if node.kind == "progress-roll":
            return self._against(Mechanic(what, f"{name} at {node.text('score')}".strip()), node.number("score"), node)
        die, stat, adds = node.number("action", "action-die"), node.number("stat"), node.number("adds")
        score, roll = min(die + stat + adds, 10), _dice(6, die)
        parts = ["" if roll else str(die), f"+ {stat}", name, f"+ {adds}" if adds else "", f"= {score}"]
        return self._against(Mechanic(what, " ".join(filter(None, parts)), roll=roll), score, node)

    def _against(self, mechanic: Mechanic, score: int, node: _Node) -> Mechanic:
        first, second = node.number("vs1"), node.number("vs2")
        if not (against := _dice(10, first, second)):
            return replace(mechanic, detail=f"{mechanic.detail} against {node.text('vs1')} and {node.text('vs2')}")
        outcome = ("Miss", "Weak hit", "Strong hit")[(score > first) + (score > second)]
        return replace(mechanic, against=against, outcome=outcome + (", with a match" if first == second else ""))


def _changed(node: _Node) -> Mechanic:
    """A meter, a clock, an asset, and whatever a later Iron Vault adds."""
    title, name = _TITLES.get(node.kind, node.kind.replace("-", " ").capitalize()), node.text("name", "expr")
    status = {"True": "marked", "False": "unmarked"}.get(node.text("status"), node.text("status", "result"))
    change = " to ".join(filter(None, (node.text("from"), node.text("to"))))
    if node.text("out-of").isdigit():
        change += f" of {node.text('out-of')}"
    known = ("name", "expr", "status", "result", "from", "to", "out-of", "_")
    rest = [(f"{key} " if not key.isdigit() else "") + node.text(key) for key in node.values if key not in known]
    what = name[:1].upper() + name[1:] if name and node.kind == "meter" else ": ".join(filter(None, (title, name)))
    return Mechanic(what, ", ".join(rest), change or status)
