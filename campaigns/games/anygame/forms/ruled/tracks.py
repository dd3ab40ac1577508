"""The cards of tracks with a rank: beginning one, using it, and rolling on a site's tables."""

import re
from functools import partial
from typing import Any

from django import forms
from django.http import QueryDict
from msgspec.structs import replace as changed

from campaigns.common.fields import LineField
from campaigns.games.anygame.forms.base import query, rank_field
from campaigns.games.anygame.forms.ruled.base import RuledForm
from campaigns.games.anygame.forms.ruled.beginning import StageForm
from campaigns.games.anygame.rules import building
from campaigns.games.anygame.rules.parts import MAX_LINE, TrackPart
from campaigns.games.anygame.rules.ruled import beginning, sites, tracks
from campaigns.games.anygame.rules.ruled.ways import Mover, track_kinds
from campaigns.games.anygame.rules.state import State
from campaigns.journal.cast import subjects
from campaigns.play.forms.fields import Pick, name_field
from campaigns.play.rules.moves import IllegalMove, Move, Unchanged, same_name
from campaigns.rulesets.rules import contents
from campaigns.rulesets.rules.contents import SiteCard

# The kind of track that a beginning ends with, and that is a thread unless the player says otherwise.
_SWORN = re.compile("vow|oath|quest", re.IGNORECASE)


class BeginTrackForm(StageForm):
    """On its card; or in one `line`, which opens the card if it names no rank."""

    card = "games/anygame/ruled/track.html"
    stage, opener = "track", "Swear a first vow"
    undrawn = ("skip", "line")
    is_unfinished = False

    line = LineField(MAX_LINE, required=False)
    name = name_field("What it is")
    rank = rank_field(required=False, initial=2, widget=forms.RadioSelect)
    is_thread = forms.BooleanField(required=False, label="It is a thread of the story")
    private = forms.BooleanField(required=False, label="Private: keep it, and all that happens to it, from readers")

    def prepare(self) -> None:
        super().prepare()
        self.mover, self.kinds = self.chosen_mover(), track_kinds(self.ruleset)
        if not self.kinds:
            raise IllegalMove("This ruleset has no tracks with a rank.")
        wanted, usual = self.named("kind"), next(filter(_SWORN.search, self.kinds), self.kinds[0])
        self.kind = next((each for each in self.kinds if same_name(each, wanted)), usual)
        self.initial.update(is_thread=bool(_SWORN.search(self.kind)), private=self.is_in_private)
        self.cards = self.ruleset.every(SiteCard) if self.kind == sites.kind_of_sites(self.ruleset) else []
        if self.cards:
            self._offer_sites()

    def _offer_sites(self) -> None:
        for name, is_theme in (("theme", True), ("domain", False)):
            cards = {card.id: card.name for card in self.cards if card.is_theme is is_theme}
            self.fields[name] = Pick(cards, labels=cards.__getitem__, blank="Roll for it", required=False)
        known = {site.id: site.name for site in self.ruleset.every(contents.Site)}
        label = "Or one of the ruleset’s sites"
        self.fields["known"] = Pick(known, labels=known.__getitem__, blank="None", label=label, required=False)

    def context(self) -> dict[str, Any]:
        quests = beginning.quests(self.ruleset, self.state) if _SWORN.search(self.kind) else []
        return super().context() | {"owner": self.mover.sheet, "chosen": self.kind, "quests": quests}

    def own_move(self) -> Move[State]:
        typed = self.cleaned_data
        name, rank, is_thread, private = typed["name"], typed["rank"], typed["is_thread"], typed["private"]
        if typed["line"]:
            (name, rank), is_thread, private = (
                tracks.read_line(typed["line"]),
                self.initial["is_thread"],
                self.is_in_private,
            )
            if not rank or self.cards:
                self.is_unfinished = True
                raise Unchanged("It needs its card.")
        known = self.ruleset.get(typed.get("known") or "", contents.Site)
        if known:
            name, rank = name or known.name, known.rank
        if not rank:
            raise IllegalMove("Choose its rank.", "rank")
        # Its events would give a private thread away.
        thread = subjects.named(self.played, name) if name else None
        begin = partial(
            tracks.begin,
            sheet=self.mover.sheet.number,
            kind=self.kind,
            name=name,
            rank=rank,
            thread=name if is_thread or (thread and thread.kind == "thread") else "",
            private=private or bool(thread and thread.private),
        )
        if not self.cards:
            return begin
        cards = (known.theme, known.domain) if known else (typed["theme"] or "", typed["domain"] or "")
        return lambda state, kit: begin(state, kit, site=sites.site_of(self.ruleset, kit, *cards, known))

    def leads_to(self, after: State) -> str:
        return "track" if self.is_unfinished else super().leads_to(after)

    def stays_open(self, after: State) -> QueryDict | None:
        if not self.is_unfinished:
            return super().stays_open(after)
        name, rank = tracks.read_line(self.cleaned_data["line"])
        return query(name=name, rank=rank, **self.place())


class RankedForm(RuledForm):
    """One track's card. Each of its buttons is a move of its own, and only a site's denizens are saved here."""

    card = "games/anygame/ruled/ranked.html"

    def prepare(self) -> None:
        self.sheet, self.part = self.state.find(self.subject("part"), TrackPart)
        for at, each in enumerate(self.part.site.denizens if self.part.site else ()):
            label = f"{each.low}–{each.high}" if each.low != each.high else str(each.low)
            self.fields[f"denizen-{at}"] = LineField(MAX_LINE, label=label, required=False, initial=each.name)

    def context(self) -> dict[str, Any]:
        moves = [each for each in self.ruleset.every(contents.Move) if same_name(each.track_kind, self.part.track_kind)]
        mover = Mover(self.ruleset, self.state, self.sheet)
        return super().context() | {
            "owner": self.sheet,
            "part": self.part,
            "rolled_by": [move for move in moves if any(way.part == self.part for way in mover.ways(move))],
            "findings": sites.FINDINGS if self.part.site else (),
            "denizens": [field for field in self if field.name.startswith("denizen-")],
        }

    def move(self) -> Move[State]:
        if not (site := self.part.site):
            raise Unchanged("Nothing is changed.")
        named = (changed(each, name=self.cleaned_data[f"denizen-{at}"]) for at, each in enumerate(site.denizens))
        part = changed(self.part, site=changed(site, denizens=tuple(named)))
        return partial(building.put_part, sheet=self.sheet.number, part=part)


class PutAwayForm(RuledForm):
    card = "games/anygame/ruled/press.html"

    def prepare(self) -> None:
        self.part = self.state.find(self.subject("part"), TrackPart)[1]

    def move(self) -> Move[State]:
        return partial(tracks.put_away, part=self.part.number)


class ExploreForm(RuledForm):
    card = "games/anygame/ruled/press.html"
    undrawn = ("finding",)

    finding = Pick(sites.FINDINGS)

    def prepare(self) -> None:
        self.part = self.state.find(self.subject("part"), TrackPart)[1]

    def move(self) -> Move[State]:
        return partial(sites.explore, ruleset=self.ruleset, part=self.part.number, finding=self.cleaned_data["finding"])
