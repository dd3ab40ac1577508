"""Taking up a ruleset: its truths, a character made by it, their assets and a first vow."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from msgspec.structs import replace as changed

from campaigns.games.anygame.rules import building
from campaigns.games.anygame.rules.checks import check_part, check_room
from campaigns.games.anygame.rules.consulting import Consulting, from_ruleset
from campaigns.games.anygame.rules.facts import Built
from campaigns.games.anygame.rules.parts import (
    MAX_ITEMS,
    MAX_LINE,
    MAX_TEXT,
    MAX_VALUE,
    PROGRESS_TICKS,
    CounterPart,
    Item,
    ListPart,
    NumberPart,
    Shape,
    SheetPart,
    TextPart,
    TrackPart,
)
from campaigns.games.anygame.rules.ruled import keys, momentum
from campaigns.games.anygame.rules.ruled.assets import free_name
from campaigns.games.anygame.rules.ruled.ways import track_kinds
from campaigns.games.anygame.rules.state import STAGES, Sheet, State
from campaigns.games.anygame.rules.whose import Whose
from campaigns.play.rules.moves import IllegalMove, Kit, Move, Outcome, Unchanged
from campaigns.play.rules.tray import ruleset_reading
from campaigns.rulesets.rules.contents import Asset, Row, Table, Truth, TruthOption
from campaigns.rulesets.rules.ruleset import Ruleset
from campaigns.rulesets.rules.text import plain
from oracle.text import clipped

TRUTHS = "Truths"


def stage_after(ruleset: Ruleset, stage: str = "") -> str:
    """The next stage that the ruleset has something for; the first after "", and "" after the last."""
    has = {
        "truths": ruleset.every(Truth),
        "character": True,
        "assets": ruleset.every(Asset),
        "track": track_kinds(ruleset),
    }
    later = STAGES[STAGES.index(stage) + 1 :] if stage else STAGES
    return next((each for each in later if has[each]), "")


def at_stage(state: State, kit: Kit, *, ruleset: Ruleset, stage: str, move: Move[State] | None) -> Outcome[State]:
    """Makes the move, and goes on from that stage if the beginning stands there. With no move, it is skipped."""
    if state.stage != stage and not move:
        raise Unchanged("Nothing is changed.")
    outcome = move(state, kit) if move else Outcome(state, "skipping ahead")
    if state.stage != stage:
        return outcome
    following = stage_after(ruleset, stage) if stage == "truths" or outcome.state.characters else ""
    return replace(outcome, state=replace(outcome.state, stage=following))


def _parts(ruleset: Ruleset, stats: Mapping[str, int]) -> list[SheetPart]:
    # Such as a ship's damage, which is ticked on the ship.
    of_assets = {field.key for asset in ruleset.every(Asset) for field in asset.fields if field.is_impact}
    impacts = tuple(
        Item(clipped(each.label.capitalize(), MAX_LINE), bars=tuple(keys.METER + key for key in each.prevents_recovery))
        for each in ruleset.impacts[:MAX_ITEMS]
        if each.key not in of_assets
    )
    reset = momentum.RESET
    parts: list[SheetPart] = [
        *(
            NumberPart(name=each.label, group="Stats", key=keys.STAT + each.key, value=stats.get(each.key, 0))
            for each in ruleset.stats
        ),
        CounterPart(name="Momentum", group="Meters", key=keys.MOMENTUM, value=reset, high=momentum.HIGHEST),
        *(
            CounterPart(
                name=each.label,
                group="Meters",
                key=keys.METER + each.key,
                low=each.low,
                high=each.high,
                value=each.value,
                reset=each.value,
            )
            for each in ruleset.meters
        ),
        ListPart(name="Impacts", group="Meters", key=keys.IMPACTS, items=impacts),
        CounterPart(name="Experience", group="Growth", key=keys.EXPERIENCE, high=MAX_VALUE, beside=False),
        *(
            TrackPart(
                name=each.label,
                group="Growth",
                beside=False,
                key=keys.of_special_track(each.key),
                shape=Shape.PROGRESS,
                high=PROGRESS_TICKS,
                earns=each.earns_experience,
            )
            for each in ruleset.special_tracks
        ),
    ]
    named: list[SheetPart] = []
    for part in parts:
        named.append(changed(part, name=free_name(named, part.name[:1].upper() + part.name[1:])))
    return named


def _checked(parts: Sequence[SheetPart]) -> Sequence[SheetPart]:
    for part in parts:
        try:
            check_part(part)
        except IllegalMove as error:
            raise IllegalMove(f"The ruleset’s “{part.name}” cannot stand on a sheet. {error}") from error
    return parts


def add_character(
    state: State, kit: Kit, *, ruleset: Ruleset, name: str, stats: Mapping[str, int], private: bool = False
) -> Outcome[State]:
    return building.add_sheet(state, kit, name=name, private=private, parts=_checked(_parts(ruleset, stats)))


def _ruled(state: State) -> list[Sheet]:
    return [each for each in state.characters if each.has_momentum]


def playing_by(state: State, ruleset: Ruleset, packages: Sequence[str]) -> State:
    stage = stage_after(ruleset) if packages and not _ruled(state) else ""
    # An oracle that the player has chosen stays.
    is_first = packages and not state.packages and state.consulting == Consulting()
    consulting = from_ruleset(ruleset) if is_first else state.consulting
    return replace(state, packages=tuple(packages), stage=stage, latest=None, consulting=consulting)


def take_up(state: State, kit: Kit, *, ruleset: Ruleset, packages: Sequence[str]) -> Outcome[State]:
    """Characters made by a ruleset get what the new packages add, such as an expansion's track, and lose nothing."""
    if tuple(packages) == state.packages:
        raise Unchanged("Nothing is changed.")
    state = playing_by(state, ruleset, packages)
    for sheet in _ruled(state) if packages else ():
        had = {part.key for part in sheet.parts}
        for part in _checked([each for each in _parts(ruleset, {}) if each.key not in had]):
            new = changed(part, number=kit.take_number(), name=free_name(sheet.parts, part.name))
            sheet = sheet.with_parts((*sheet.parts, new))
        state = state.put(sheet)
    check_room(state)
    return Outcome(state, "the change of ruleset")


def _rolled(ruleset: Ruleset, truth: Truth, kit: Kit) -> TruthOption:
    rows = tuple(Row(low=each.low, high=each.high, text=str(at)) for at, each in enumerate(truth.options))
    table = Table(id="", name=truth.name, full_name=truth.name, dice=truth.dice, rows=rows)
    return truth.options[int(ruleset_reading(ruleset, table, kit).texts[0])]


def _truth(ruleset: Ruleset, kit: Kit, truth: Truth, chosen: TruthOption | str | None) -> TextPart:
    if isinstance(chosen, str):
        return TextPart(name=truth.name, group=TRUTHS, beside=False, key=truth.id, text=chosen)
    option = chosen or _rolled(ruleset, truth, kit)
    tables = [table for id in option.tables if (table := ruleset.get(id, Table))]
    details = "".join(f"\n\n{'; '.join(ruleset_reading(ruleset, table, kit).texts)}" for table in tables)
    text = clipped(f"{plain(option.summary)}\n\n{plain(option.text)}".strip(), MAX_TEXT - len(details)) + details
    key = f"{keys.QUOTED}{truth.id}#{truth.options.index(option)}"
    return TextPart(name=truth.name, group=TRUTHS, beside=False, key=key, text=text[:MAX_TEXT])


def truth_in(part: SheetPart) -> tuple[str, int | None]:
    """The id of the truth that a part settles, and the place of its option unless the player wrote it."""
    id, _, at = part.key.removeprefix(keys.QUOTED).partition("#")
    return id, int(at) if at.isdecimal() else None


def settle_truths(
    state: State,
    kit: Kit,
    *,
    ruleset: Ruleset,
    choices: Sequence[tuple[Truth, TruthOption | str | None]],
    private: bool = False,
) -> Outcome[State]:
    """They go on the world's sheet. A choice is an option, the player's own words, or None to roll."""
    world = next(iter(state.worlds), None)
    if world is None:
        state = building.add_sheet(state, kit, name="", is_world=True).state
        world = state.worlds[0]
    sheet: Sheet = world
    for truth, chosen in choices:
        part = _truth(ruleset, kit, truth, chosen)
        check_part(changed(part, name=free_name((), part.name)))
        if old := next((each for each in sheet.every(TextPart) if truth_in(each)[0] == truth.id), None):
            new = changed(old, key=part.key, text=part.text)
            sheet = sheet.with_parts(new if each is old else each for each in sheet.parts)
        else:
            new = changed(part, number=kit.take_number(), name=free_name(sheet.parts, part.name), private=private)
            sheet = sheet.with_parts((*sheet.parts, new))
    state = state.put(sheet)
    check_room(state)
    return Outcome(state, "settling the truths", (Built(Whose.of(sheet), "filled"),))


def quests(ruleset: Ruleset, state: State) -> list[str]:
    """The ideas for a vow that come with the truths that were chosen."""
    chosen = (truth_in(part) for _, part in state.every(TextPart))
    options = (truth.options[at : at + 1] for id, at in chosen if at is not None and (truth := ruleset.get(id, Truth)))
    return [option.quest for each in options for option in each if option.quest]
