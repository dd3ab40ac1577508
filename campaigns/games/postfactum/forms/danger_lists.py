"""The card that brings in many dangers at once."""

from functools import partial
from typing import Any

from campaigns.common.fields import ProseField
from campaigns.games.postfactum.models import Danger
from campaigns.games.postfactum.rules import dangers
from campaigns.games.postfactum.rules.danger_lists import read_dangers
from campaigns.games.postfactum.rules.state import State
from campaigns.journal.models import Campaign
from campaigns.play.forms.base import MoveForm
from campaigns.play.forms.fields import Pick
from campaigns.play.rules.moves import IllegalMove, Move


class DangerListForm(MoveForm[State]):
    card = "games/postfactum/cards/danger_list.html"
    previews = True

    pasted = ProseField(required=False, label="One danger a line, with its expertise in brackets")

    def prepare(self) -> None:
        self.fields["pasted"].widget.attrs |= {"rows": 5, "placeholder": "Drowning (Swimming)\nMutiny (Command)"}
        here = self.played
        others = Campaign.objects.filter(owner=here.owner_id, game=here.game, binned_at=None).exclude(pk=here.pk)
        self.others = {str(each.code): each for each in others.order_by("-played_at")}
        self.fields["source"] = Pick(
            self.others,
            "Choose one of your other campaigns.",
            labels=lambda code: self.others[code].title,
            blank="None",
            label="Or take the dangers of another campaign",
            required=False,
        )
        self.undrawn = () if self.others else ("source",)

    def _pairs(self) -> list[tuple[str, str]]:
        source, pasted = self.so_far("source"), self.so_far("pasted", "")
        pairs = read_dangers(pasted) if pasted.strip() or not source else []
        if source:
            taken = {name.casefold() for name, _ in pairs}
            theirs = Danger.present(self.others[source]).order_by("number").values_list("name", "expertise")
            pairs += [each for each in theirs if each[0].casefold() not in taken]
        return pairs

    def context(self) -> dict[str, Any]:
        try:
            pairs = self._pairs() if self.so_far("source") or self.so_far("pasted", "").strip() else []
        except IllegalMove as error:
            return {"new": [], "known": 0, "problem": "" if self.errors else str(error)}
        new = dangers.lacking(self.state, pairs)
        return {"new": new, "known": len(pairs) - len(new), "problem": ""}

    def move(self) -> Move[State]:
        return partial(dangers.add_dangers, pairs=self._pairs(), called="these dangers")

    def leads_to(self, after: State) -> str:
        return "dangers"
