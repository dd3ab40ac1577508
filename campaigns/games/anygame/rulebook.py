"""A campaign's ruleset as the play screen shows it: its moves to browse, and texts whose links play."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.games.anygame.rules.ruled import making
from campaigns.games.anygame.rules.ruled.effects import Aftermath
from campaigns.games.anygame.rules.ruled.scores import MoveRoll
from campaigns.games.anygame.rules.ruled.ways import Held, Mover, track_kinds
from campaigns.games.anygame.rules.state import State
from campaigns.journal.models import Campaign
from campaigns.play.rules.moves import IllegalMove, is_open
from campaigns.play.templatetags.cards import TO_DESK
from campaigns.rulesets import markup, shelf
from campaigns.rulesets.rules.contents import Collection, Entry, Kind, Move, Table
from campaigns.rulesets.rules.ruleset import Ruleset

NO_RULESET = Ruleset("")
# As in “[Endure Harm](…) (-2)”.
_LINK_WITH_LOSS = re.compile(r"\(datasworn:([^()\s]+)\) \(-([0-9])\)")
# As in “make a suffer move (-1)”, which names a collection without linking it.
_KIND_OF_MOVE = re.compile(r"\b(\w{1,30}) moves?(?= \(-[0-9]\))")


def ruleset_of(owner: int, packages: tuple[str, ...]) -> Ruleset:
    try:
        return shelf.load(owner, packages) if packages else NO_RULESET
    except shelf.Missing as error:
        raise IllegalMove(str(error)) from error


@dataclass(frozen=True)
class Rulebook:
    campaign: Campaign
    state: State

    @cached_property
    def ruleset(self) -> Ruleset:
        """Empty if a package is missing, so that the story can still be read and written."""
        try:
            return ruleset_of(self.campaign.owner_id, self.state.packages)
        except IllegalMove:
            return NO_RULESET

    def page(self, id: str = "") -> str:
        return shelf.address(self.campaign.owner_id, self.state.packages, id)

    def html(self, markdown: str, table_move: str = "table") -> SafeString:
        """`table_move` is the move that a link to a table makes."""
        markdown = _KIND_OF_MOVE.sub(self._linked_kind, markdown)
        losses = dict(_LINK_WITH_LOSS.findall(markdown))
        return markup.html(self.ruleset, markdown, partial(self._link, losses, table_move))

    def _linked_kind(self, found: re.Match[str]) -> str:
        named = (each for each, _ in self.groups if each.name.casefold().startswith(f"{found[1].casefold()} "))
        return next((f"[{found[0]}](datasworn:{each.id})" for each in named), found[0])

    def _link(self, losses: Mapping[str, str], table_move: str, entry: Entry, words: SafeString) -> SafeString:
        loss = next(({"lose": amount} for id, amount in losses.items() if self.ruleset.entries.get(id) is entry), {})

        def address(name: str, **query: str) -> str:
            return reverse("move", args=[self.campaign.code, name], query=query)

        match entry:
            case Table():
                button = '<button class="link" form="quick" formaction="{}" data-rolls>{}</button>'
                return format_html(button, address(table_move, table=entry.id), words)
            case Move():
                opened = address("make", move=entry.id, **loss)
            case Collection(kind=Kind.TABLES):
                opened = address("oracles", at=entry.id)
            case Collection(kind=Kind.MOVES):
                opened = address("moves", at=entry.id, **loss)
            case _:
                return format_html('<a href="{}" target="_blank">{}</a>', self.page(entry.id), words)
        return format_html(f'<a href="{{0}}" hx-get="{{0}}" {TO_DESK}>{{1}}</a>', opened, words)

    def _groups(self, collection: Collection) -> Iterator[tuple[Collection, list[Move]]]:
        if moves := [move for id in collection.contents if (move := self.ruleset.get(id, Move))]:
            yield collection, moves
        for inner in filter(None, (self.ruleset.get(id, Collection) for id in collection.contents)):
            yield from self._groups(inner)

    @cached_property
    def groups(self) -> list[tuple[Collection, list[Move]]]:
        return [group for each in self.ruleset.shelved(Kind.MOVES) for group in self._groups(each)]

    @cached_property
    def own_moves(self) -> list[tuple[Held, Move]]:
        sheet = self.state.at_hand
        return Mover(self.ruleset, self.state, sheet).own_moves() if sheet else []

    @cached_property
    def track_kinds(self) -> list[str]:
        return track_kinds(self.ruleset)

    @cached_property
    def aftermath(self) -> Aftermath | None:
        return Aftermath.of(self.ruleset, self.state)

    @property
    def can_reroll(self) -> bool:
        return is_open(making.open_roll, self.state)

    @cached_property
    def burning(self) -> MoveRoll | None:
        return making.burning(self.aftermath.mover) if self.aftermath and self.can_reroll else None
