"""The ways in which one character can roll one move, and what their assets add."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from campaigns.games.anygame.rules.parts import MAX_VALUE, AssetPart, CounterPart, NumberPart, TrackPart, ValuePart
from campaigns.games.anygame.rules.ruled import keys
from campaigns.games.anygame.rules.ruled.scores import Hit
from campaigns.games.anygame.rules.state import Sheet, State
from campaigns.play.rules.moves import same_name
from campaigns.rulesets.rules.contents import (
    Ability,
    Asset,
    Choice,
    Collection,
    Condition,
    Enhancement,
    Method,
    Move,
    RollOption,
    RollType,
    Using,
)
from campaigns.rulesets.rules.merging import matches
from campaigns.rulesets.rules.ruleset import Ruleset

# What a press on a stat rolls.
PLAIN = Move(id="", name="Action roll", roll_type=RollType.ACTION)

_FIXED = {Method.MISS: Hit.MISS, Method.WEAK_HIT: Hit.WEAK, Method.STRONG_HIT: Hit.STRONG}
_ADD = re.compile(r"\badd \+([0-9])\b(?! (?:on|to) (?:your|their|the) next)", re.IGNORECASE)


@dataclass(frozen=True)
class Held:
    """An asset on a sheet, with what its ruleset says of it."""

    part: AssetPart
    asset: Asset

    @property
    def abilities(self) -> list[Ability]:
        """Those that are ticked, unless the asset is out of use."""
        ticked = (each for at, each in enumerate(self.asset.abilities) if at in self.part.ticked)
        return [] if self.part.is_disabled else list(ticked)

    def chosen(self) -> dict[str, Choice]:
        picked = {blank.key: blank.choice for blank in self.part.blanks}
        fields = (*self.asset.fields, *(field for each in self.abilities for field in each.fields))
        return {field.key: each for field in fields for each in field.choices if picked.get(field.key) == each.key}


@dataclass(frozen=True)
class Aid:
    """An ability that bears on a move. Only the player can say whether it applies."""

    held: Held
    ability: Ability

    @property
    def add(self) -> int:
        found = _ADD.search(self.ability.text)
        return int(found[1]) if found else 0


@dataclass(frozen=True)
class Way:
    label: str
    value: int = 0
    # The part whose value it is, if any is.
    part: ValuePart | None = None
    fixed: Hit | None = None
    when: str = ""
    # The asset that gives it, and its ability.
    by: Held | None = None
    ability: str = ""
    # Among all of a move's ways, alike or not.
    place: int = 0


@dataclass(frozen=True)
class Mover:
    """A character as a ruleset sees them. What is on the world's sheets is shared by all."""

    ruleset: Ruleset
    state: State
    sheet: Sheet

    @cached_property
    def sheets(self) -> list[Sheet]:
        return [self.sheet, *(each for each in self.state.worlds if each.number != self.sheet.number)]

    @cached_property
    def values(self) -> list[ValuePart]:
        return [part for sheet in self.sheets for part in sheet.every(ValuePart)]

    def value(self, key: str) -> ValuePart | None:
        return next((part for part in self.values if part.key == key), None)

    @property
    def momentum(self) -> CounterPart | None:
        return self.sheet.counter(keys.MOMENTUM)

    @cached_property
    def assets(self) -> list[Held]:
        parts = (part for sheet in self.sheets for part in sheet.every(AssetPart))
        return [Held(part, asset) for part in parts if (asset := self.ruleset.get(part.key, Asset))]

    @cached_property
    def tracks(self) -> list[TrackPart]:
        """Those with a rank, the newest first."""
        ranked = (part for part in self.values if isinstance(part, TrackPart) and part.rank)
        return sorted(ranked, key=lambda part: -part.number)

    def tracks_of(self, kinds: list[str]) -> list[TrackPart]:
        return [each for each in self.tracks if any(same_name(each.key, keys.RANKED + kind) for kind in kinds)]

    def own_moves(self) -> list[tuple[Held, Move]]:
        """Those that their assets give."""
        ids = ((held, id) for held in self.assets for ability in held.abilities for id in ability.moves)
        return [(held, move) for held, id in ids if (move := self.ruleset.get(id, Move))]

    def giver(self, move: Move) -> Held | None:
        gives = (held for held in self.assets if any(each.id == move.ability for each in held.asset.abilities))
        return next(gives, None) if move.ability else None

    def _enhancements(self, move: Move) -> Iterator[tuple[Held, Ability | None, Enhancement]]:
        # An expansion's move answers to the ids of those that it replaces, too.
        ids = self.ruleset.ids_of(move)
        for held in self.assets:
            own = [(ability, each) for ability in held.abilities for each in ability.enhancements]
            chosen = [(None, each) for choice in held.chosen().values() for each in choice.enhancements]
            for ability, each in (*own, *chosen):
                is_named = any(matches(pattern, id) for pattern in each.moves for id in ids)
                if (is_named or not each.moves) and each.roll_type is move.roll_type:
                    yield held, ability, each

    def aids(self, move: Move) -> list[Aid]:
        found = {ability.id: Aid(held, ability) for held, ability, _ in self._enhancements(move) if ability}
        return list(found.values())

    def ways(self, move: Move) -> list[Way]:
        """Of those that come to the same, only the first."""
        distinct: dict[object, Way] = {}
        for way in self.every_way(move):
            distinct.setdefault((way.label, way.value, way.fixed, way.ability if way.fixed else ""), way)
        return list(distinct.values())

    def every_way(self, move: Move) -> list[Way]:
        if move.roll_type is RollType.NONE:
            return []
        if move is PLAIN:
            return [_way_of(part) for part in self.values if isinstance(part, NumberPart)]
        found = [way for each in move.conditions for way in self._ways(move, each, self.giver(move))]
        for held, ability, enhancement in self._enhancements(move):
            added = (way for each in enhancement.conditions for way in self._ways(move, each, held))
            found += [replace(way, by=held, ability=ability.id if ability else "") for way in added]
        return [replace(way, place=at) for at, way in enumerate(found)]

    def _ways(self, move: Move, condition: Condition, held: Held | None) -> list[Way]:
        if condition.method in _FIXED:
            hit = _FIXED[condition.method]
            return [Way(hit.words, fixed=hit, when=condition.text)]
        ways = [replace(way, when=condition.text) for each in condition.options for way in self._by(move, each, held)]
        if ways and condition.method in (Method.HIGHEST, Method.LOWEST):
            return [(max if condition.method is Method.HIGHEST else min)(ways, key=lambda way: way.value)]
        return ways

    def _by(self, move: Move, option: RollOption, held: Held | None) -> list[Way]:
        match option.using:
            case Using.CUSTOM:
                return [Way(option.label.capitalize(), max(-MAX_VALUE, min(option.value, MAX_VALUE)))]
            case Using.PROGRESS:
                return [_way_of(track) for track in self.tracks_of([move.track_kind]) or self.tracks]
            case Using.STAT | Using.METER:
                return self._keyed((keys.STAT if option.using is Using.STAT else keys.METER) + option.key)
            case Using.SPECIAL_TRACK:
                return self._keyed(keys.of_special_track(option.key))
            case Using.CONTROL | Using.ATTACHED_CONTROL:
                givers = self._givers(option, held)
                return [way for each in givers for way in self._keyed(keys.of_field(each.part.key, option.key))]
        choices = (each.chosen().get(option.key) for each in self._givers(option, held))
        given = (each.option for each in choices if each and each.option)
        return [way for each in given if each.using is not option.using for way in self._by(move, each, None)]

    def _keyed(self, key: str) -> list[Way]:
        return [_way_of(part)] if (part := self.value(key)) else []

    def _givers(self, option: RollOption, held: Held | None) -> list[Held]:
        if option.using in (Using.ATTACHED_CONTROL, Using.ATTACHED_OPTION):
            return [each for each in self.assets if held and _is_among(held.asset, each.asset.attachments)]
        if option.assets:
            return [each for each in self.assets if _is_among(each.asset, option.assets)]
        return [held] if held else self.assets


def _is_among(asset: Asset, patterns: tuple[str, ...]) -> bool:
    return any(matches(pattern, asset.id) for pattern in patterns)


def _way_of(part: ValuePart) -> Way:
    return Way(part.name, part.worth, part)


def track_kinds(ruleset: Ruleset, near: Move | None = None) -> list[str]:
    """Those that its progress moves are rolled with: all, or only in the collection of that move."""
    moves = ruleset.every(Move)
    if near:
        ids = {id for each in ruleset.every(Collection) if near.id in each.contents for id in each.contents}
        moves = [each for each in moves if each.id in ids]
    return list(dict.fromkeys(each.track_kind for each in moves if each.track_kind))
