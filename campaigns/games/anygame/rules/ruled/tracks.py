"""Vows, journeys, fights and sites: tracks with a rank."""

import re
from dataclasses import replace

from campaigns.games.anygame.rules import building
from campaigns.games.anygame.rules.parts import MAX_LINE, PROGRESS_TICKS, RANKS, STRIDES, Shape, Site, TrackPart
from campaigns.games.anygame.rules.ruled import keys
from campaigns.games.anygame.rules.ruled.facts import Tracked
from campaigns.games.anygame.rules.state import Sheet, State
from campaigns.games.anygame.rules.whose import Whose
from campaigns.play.rules.moves import MAX_NAME, IllegalMove, Kit, Outcome
from oracle.text import clipped

_RANK = rf"(?P<rank>{'|'.join(RANKS)})"
_LINES = (
    re.compile(rf"(?P<name>.*?[^\s,:;(–—-])[\s,:;(–—-]+{_RANK}[).]*", re.IGNORECASE),
    re.compile(rf"\(?{_RANK}[\s,:;)–—-]+(?P<name>.+)", re.IGNORECASE),
)


def read_line(line: str) -> tuple[str, int]:
    """A name with its rank before or after it, as in “Find my sister, dangerous”. The rank is 0 if it has none."""
    found = next(filter(None, (each.fullmatch(line) for each in _LINES)), None)
    return (found["name"], RANKS.index(found["rank"].casefold()) + 1) if found else (line, 0)


def _fact(sheet: Sheet, track: TrackPart) -> Tracked:
    nature = clipped(track.site.nature, MAX_LINE) if track.site else ""
    kind = clipped(track.track_kind, MAX_LINE)
    return Tracked(Whose.of(sheet, track), "begun", kind, track.rank, track.value, nature, track.thread)


def begin(
    state: State,
    kit: Kit,
    *,
    sheet: int,
    kind: str,
    name: str,
    rank: int,
    thread: str = "",
    private: bool = False,
    site: Site | None = None,
) -> Outcome[State]:
    if len(name) > MAX_NAME:
        raise IllegalMove(f"Use at most {MAX_NAME} characters; that is {len(name)}.", "name")
    track = TrackPart(
        name=name,
        group=clipped(kind, MAX_NAME),
        key=keys.RANKED + kind,
        private=private,
        shape=Shape.PROGRESS,
        high=PROGRESS_TICKS,
        stride=STRIDES[rank - 1],
        rank=rank,
        thread=thread,
        site=site,
    )
    added = building.put_part(state, kit, sheet=sheet, part=track)
    owner = added.state.sheet(sheet)
    track = max(owner.every(TrackPart), key=lambda each: each.number)
    return Outcome(added.state, f"beginning {name}", (_fact(owner, track),))


def put_away(state: State, kit: Kit, *, part: int) -> Outcome[State]:
    sheet, track = state.find(part, TrackPart)
    if not track.rank:
        raise IllegalMove("Only a track with a rank is put away.")
    removed = building.remove_part(state, kit, part=part)
    return Outcome(removed.state, f"putting away {track.name}", (replace(_fact(sheet, track), how="ended"),))
