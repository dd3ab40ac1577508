"""The plain effects that an outcome's words name. They are only offered, so one that is read too many does no harm."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from campaigns.common.wording import counted
from campaigns.games.anygame.rules import marking
from campaigns.games.anygame.rules.parts import RANKS, TICKS_IN_A_BOX, AssetPart, CounterPart, ListPart, TrackPart
from campaigns.games.anygame.rules.ruled import assets, keys
from campaigns.games.anygame.rules.ruled.latest import MAX_TAKEN, Latest
from campaigns.games.anygame.rules.ruled.scores import Hit
from campaigns.games.anygame.rules.ruled.ways import PLAIN, Mover, Way, track_kinds
from campaigns.games.anygame.rules.state import State
from campaigns.play.rules.moves import MAX_NAME, IllegalMove, Kit, Outcome, is_open
from campaigns.rulesets.rules.contents import Ability, Asset, Move
from campaigns.rulesets.rules.ruleset import Ruleset
from campaigns.rulesets.rules.text import plain

MAX_OFFERED, TRACKS_OFFERED = 20, 6
# Ends the codes of the effects that come from a table's row.
OF_THE_ROW = "/row"
OWED = "/owed"

_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4}
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_SIGNED = re.compile(r"(?<![\w-])(?P<amount>[+-][0-9]{1,2}) (?=(?P<name>.{1,60}))")
_LOSS = re.compile(r"(?<![\w-])-(?:[0-9] )?(?=(?P<name>[a-z].{0,60}))")
_LOSS_BY_LINK = re.compile(r"(?P<name>\w+) \((?P<amount>-[0-9])\)")
_EXPERIENCE = re.compile(r"\b(?:take|mark) (?P<amount>[0-9]) experience")
_PROGRESS = re.compile(r"(?<!not )\bmark progress(?P<twice> twice)?")
_AT_ZERO = re.compile(r"^if .{0,40}?(?P<name>\w+) is (?:at )?0,")
_HARM = re.compile(r"\binflict (?:your|\+(?P<more>[0-9])) harm")
_TICKS = re.compile(r"\bmark (?P<amount>a|one|two|three|four|[0-9]) ticks? on your (?P<name>.{1,60})")
_BY_RANK = re.compile(rf"(?P<rank>{'|'.join(RANKS)})=(?P<amount>[0-9])(?P<boxes> box)?")
_REWARD = re.compile(r"\bmark (?:a reward on your )?(?P<name>.{1,60})")
_LEANS = re.compile("as above|rank lower", re.IGNORECASE)
_ON_A = re.compile(r"\bon an? (strong hit|weak hit|hit|miss)\b")
_HITS = {"strong hit": {Hit.STRONG}, "weak hit": {Hit.WEAK}, "hit": {Hit.WEAK, Hit.STRONG}, "miss": {Hit.MISS}}


@dataclass(frozen=True)
class Effect:
    label: str
    part: int
    # Presses on a counter or a track; or with an `item`, nothing.
    by: int = 0
    # The place in a list of the impact to mark or clear.
    item: int | None = None
    # The key of the asset's tick to mark or clear.
    tick: str = ""
    # Tells it from a like effect of an ability or of a table's row, which is had as well.
    source: str = ""
    # Of those with the same name here, only one is had.
    choice: str = ""

    @property
    def code(self) -> str:
        if self.tick or self.item is not None:
            return f"{self.part}@{self.tick[:MAX_NAME] or self.item}"
        return f"{self.part}:{self.by}{self.source}"


def _begins_with(words: str, name: str) -> bool:
    return bool(re.match(rf"{re.escape(name)}(?!\w)", words))


def _counters(mover: Mover, words: str, used: Iterable[int] = ()) -> list[CounterPart]:
    """Those whose name the words begin with: one that the move has used, or else the character's own, or any."""
    counters = [part for part in mover.values if isinstance(part, CounterPart)]
    named = [each for each in counters if any(_begins_with(words, name) for name in _names(each))]
    used = set(used)
    assets = {held.part.key for held in mover.assets if held.part.number in used}
    in_use = [each for each in named if each.number in used or each.key.partition("#")[0] in assets]
    return in_use or [each for each in named if "#" not in each.key][:1] or named


def _names(part: CounterPart | TrackPart) -> set[str]:
    """What the player calls it, and what the ruleset does."""
    return {part.name.casefold(), re.split("[:#]", part.key)[-1].replace("_", " ")} - {""}


def lead_of(move: Move) -> str:
    """Its text, up to where its outcomes begin."""
    starts = (move.text.find(each.partition("\n")[0][:40]) for each in move.outcomes if each)
    return move.text[: min((at for at in starts if at > 0), default=len(move.text))]


def price_of(mover: Mover, move: Move, way: Way | None) -> CounterPart | None:
    """The counter that the move's own text has the character lose from, as with harm before it is endured."""
    giver = mover.giver(move)
    used = [each.number for each in (way and way.part, giver and giver.part) if each]
    losses = _LOSS.finditer(plain(lead_of(move)).casefold())
    return next((counter for found in losses for counter in _counters(mover, found["name"], used)), None)


@dataclass(frozen=True)
class Aftermath:
    """The latest move's outcome: its texts, and what they offer."""

    mover: Mover
    latest: Latest

    @classmethod
    def of(cls, ruleset: Ruleset, state: State) -> "Aftermath | None":
        latest = state.latest
        sheet = next((each for each in state.sheets if latest and each.number == latest.made.whose.sheet), None)
        return cls(Mover(ruleset, state, sheet), latest) if latest and sheet else None

    @cached_property
    def move(self) -> Move:
        return self.mover.ruleset.get(self.latest.move, Move) or PLAIN

    @cached_property
    def texts(self) -> list[str]:
        """The outcome's, after the better one's if it builds on that."""
        hit, outcomes = self.latest.made.hit, self.move.outcomes
        if hit is None or not outcomes:
            return [self.move.text] if self.move.text and not outcomes else []
        leans = hit < Hit.STRONG and _LEANS.search(outcomes[hit])
        return [outcomes[hit + 1], outcomes[hit]] if leans else [outcomes[hit]]

    @cached_property
    def aids(self) -> list[Ability]:
        return [found for id in self.latest.aids if (found := self.mover.ruleset.get(id, Ability))]

    @property
    def track(self) -> TrackPart | None:
        """The one with a rank that was rolled."""
        return next((each for each in self.mover.tracks if each.number == self.latest.made.whose.part), None)

    def _sentences(self, text: str, *, is_for_any_hit: bool = False) -> Iterator[str]:
        made = self.latest.made
        for line in text.splitlines():
            for sentence in _SENTENCE_END.split(plain(line).casefold()):
                hits = {hit for words in _ON_A.findall(sentence) for hit in _HITS[words]}
                is_for_others = is_for_any_hit and hits and made.hit not in hits
                if not is_for_others and ("with a match" not in sentence or (made.roll and made.roll.is_match)):
                    yield sentence

    def _read(self, sentences: Iterable[str]) -> Iterator[Effect]:
        readers = (self._on_counters, self._on_tracks, self._by_rank, self._on_impacts)
        return (each for sentence in filter(self._applies, sentences) for read in readers for each in read(sentence))

    def _every_effect(self) -> Iterator[Effect]:
        momentum, owed = self.mover.momentum, self.latest.owed
        if owed and momentum:
            effect = _on_counter(momentum, -owed)
            yield replace(effect, label=f"{effect.label}, for the rest of the loss", source=OWED)
        own = list(self._sentences("\n".join(self.texts)))
        yield from self._read(own)
        # A character's harm is 1 or 2, by their weapon.
        for found in (each for sentence in own for each in _HARM.finditer(sentence)):
            for harm in (each + int(found["more"] or 0) for each in (1, 2)):
                yield from (
                    replace(each, label=f"{harm} harm. {each.label}", choice="harm") for each in self._marks(harm)
                )
        yield from (replace(each, source=OF_THE_ROW) for each in self._read(self._sentences(self.latest.row)))
        for at, ability in enumerate(self.aids):
            name = next((held.part.name for held in self.mover.assets if ability in held.asset.abilities), "")
            for each in self._read(self._sentences(ability.text, is_for_any_hit=True)):
                yield replace(each, label=f"{each.label} ({name})" if name else each.label, source=f"/{at}")

    @cached_property
    def effects(self) -> list[Effect]:
        """Those that have been had, and those that still can be."""
        every, taken = {each.code: each for each in self._every_effect()}.values(), self.latest.taken
        chosen = {each.choice for each in every if each.code in taken} - {""}
        left = (each for each in every if each.code in taken or (each.choice not in chosen and self._has_room(each)))
        return list(left)[:MAX_OFFERED]

    def _has_room(self, effect: Effect) -> bool:
        return not effect.by or is_open(marking.adjusted, marking.gauge(self.mover.state, effect.part)[1], effect.by)

    def _applies(self, sentence: str) -> bool:
        """Of “if you are not wounded” and “if your health is 0”, which the sheet can answer."""
        marked = (each.label.casefold() for each, is_marked in self._impacts() if is_marked)
        zero, used = _AT_ZERO.search(sentence), self.latest.made.used
        is_above = zero and any(each.value for each in _counters(self.mover, zero["name"], used))
        return not (is_above or any(f"not {name}" in sentence for name in marked))

    def _marks(self, times: int) -> Iterator[Effect]:
        near = self.mover.tracks_of(track_kinds(self.mover.ruleset, self.move))
        often = {1: "", 2: " twice"}.get(times, f" {times} times")
        for track in (near or self.mover.tracks)[:TRACKS_OFFERED]:
            yield Effect(f"Mark progress{often}: {track.name}", track.number, times)

    def _on_counters(self, sentence: str) -> Iterator[Effect]:
        made, paid = self.latest.made, self.latest.paid
        amounts = [
            (each["amount"], each["name"]) for each in (*_SIGNED.finditer(sentence), *_LOSS_BY_LINK.finditer(sentence))
        ]
        # A box that is filled has earned its experience already.
        amounts += [
            (each["amount"], keys.EXPERIENCE) for each in _EXPERIENCE.finditer(sentence) if "box" not in sentence
        ]
        for amount, words in amounts:
            for counter in _counters(self.mover, words, made.used):
                is_paid = made.hit is None and counter.number == paid and int(amount) < 0
                if int(amount) and not is_paid:
                    yield _on_counter(counter, int(amount))

    def _on_tracks(self, sentence: str) -> Iterator[Effect]:
        for found in _PROGRESS.finditer(sentence):
            yield from self._marks(1 + bool(found["twice"]))
        for found in _TICKS.finditer(sentence):
            for track in self._special_tracks(found["name"]):
                yield _on_special_track(track, _COUNTS.get(found["amount"]) or int(found["amount"]))

    def _special_tracks(self, words: str) -> list[TrackPart]:
        tracks = (each for each in self.mover.sheet.every(TrackPart) if each.key.startswith(keys.SPECIAL_TRACK))
        first = words.partition(" ")[0].removesuffix("s")
        return [each for each in tracks if first in {name.partition(" ")[0].removesuffix("s") for name in _names(each)}]

    def _by_rank(self, sentence: str) -> Iterator[Effect]:
        """A reward by the rank of the track that was rolled, and by the rank below where a text speaks of that."""
        track, reward = self.track, _REWARD.search(sentence)
        if not (track and reward):
            return
        ranks = RANKS[max(track.rank - 1 - ("rank lower" in self.texts[-1]), 0) : track.rank]
        for found in (each for each in _BY_RANK.finditer(sentence) if each["rank"] in ranks and int(each["amount"])):
            amount = int(found["amount"]) * (TICKS_IN_A_BOX if found["boxes"] else 1)
            rewards = [_on_special_track(each, amount) for each in self._special_tracks(reward["name"])]
            rewards += [_on_counter(each, amount) for each in _counters(self.mover, reward["name"])]
            lower = "" if found["rank"] == track.rank_name else ", one rank lower"
            yield from (replace(each, label=each.label + lower, choice="rank") for each in rewards)

    def _impacts(self) -> Iterator[tuple[Effect, bool]]:
        """The character's and those of the assets in use, each with whether it is marked."""
        for impacts in (each for each in self.mover.sheet.every(ListPart) if each.key == keys.IMPACTS):
            yield from (
                (Effect(item.text, impacts.number, item=at), item.ticked) for at, item in enumerate(impacts.items)
            )
        for held in self.mover.assets:
            if any(held.part.owns(each) for each in self.mover.values if each.number in self.latest.made.used):
                for field in (
                    each for each in assets.fields_of(held.asset, held.part.ticked) if each.kind in assets.TICKS
                ):
                    yield Effect(field.label, held.part.number, tick=field.key), held.part.has_ticked(field.key)

    def _on_impacts(self, sentence: str) -> Iterator[Effect]:
        for effect, is_marked in self._impacts():
            # One that has just been marked or cleared stays in view.
            verb = "clear" if is_marked != (effect.code in self.latest.taken) else "mark"
            if effect.label.casefold() in sentence and re.search(rf"(?<!need to )\b{verb}\b", sentence):
                yield replace(effect, label=f"{verb.capitalize()} {effect.label}")


def _on_counter(counter: CounterPart, by: int) -> Effect:
    return Effect(f"{by:+} {counter.name}".replace("-", "−", by < 0), counter.number, by)


def _on_special_track(track: TrackPart, ticks: int) -> Effect:
    return Effect(f"Mark {counted(ticks, 'tick')}: {track.name}", track.number, ticks)


def offered(ruleset: Ruleset, state: State, code: str) -> tuple[Latest, Effect]:
    aftermath = Aftermath.of(ruleset, state)
    effect = next((each for each in aftermath.effects if each.code == code), None) if aftermath else None
    if not (aftermath and effect) or code in aftermath.latest.taken:
        raise IllegalMove("That is no longer on offer.")
    if effect.by:
        marking.check_adjusting(state, effect.part, effect.by)
    return aftermath.latest, effect


def apply(state: State, kit: Kit, *, ruleset: Ruleset, code: str) -> Outcome[State]:
    latest, effect = offered(ruleset, state, code)
    if effect.item is not None:
        outcome = marking.mark_item(state, kit, part=effect.part, at=effect.item, how="tick")
    elif effect.tick and (asset := ruleset.get(state.find(effect.part, AssetPart)[1].key, Asset)):
        outcome = assets.tick(state, kit, part=effect.part, asset=asset, key=effect.tick)
    else:
        outcome = marking.adjust(state, kit, part=effect.part, by=effect.by)
    latest = replace(latest, taken=(*latest.taken, code)[-MAX_TAKEN:], touched=kit.take_number())
    return replace(outcome, state=replace(outcome.state, latest=latest))
