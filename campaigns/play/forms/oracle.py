"""The cards of the oracle and its inspiration."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.functional import lazy

from campaigns.common.fields import CountField, LineField
from campaigns.common.wording import signed
from campaigns.journal.markdown.prose import as_plain
from campaigns.journal.models import Subject
from campaigns.play.engine.rewording import wording
from campaigns.play.forms.base import MoveForm
from campaigns.play.forms.fields import Pick
from campaigns.play.rules import asking, random_pick
from campaigns.play.rules.moves import Move
from campaigns.play.rules.random_pick import Lot
from oracle.rules.answers import SPLIT, TABLE, Odds
from oracle.rules.state import MAX_QUESTION, Question
from oracle.rules.surprises import MAX_FACTOR, WAYS, SurpriseRules
from oracle.tables.inspiration import EVERY_TABLE, SPARKS, title

# For oracle/rules.html.
ORACLE_RULES = {
    "odds": asking.ODDS,
    "answers": [(signed(total), list(row.values())) for total, row in TABLE.items()],
    "levels": SurpriseRules().thresholds,
    "ways": WAYS,
}


def _quoted(form: MoveForm[Any], question: Any) -> str:
    return f"{as_plain(wording(form.played, question.number) or 'The oracle:')} {question.answer.shown}"


# Lazy, since the dock builds this form after nearly every step, but only its card shows the earlier questions.
_lazily_quoted = lazy(_quoted, str)


class AskForm(MoveForm[Any]):
    card = "oracle/cards/ask.html"
    dock = "play/at_rest.html"
    rolls = True

    question = LineField(MAX_QUESTION, required=False, label="A question with a yes or a no")
    # Pressing Enter in the question's field sends no odds, which means the usual ones.
    odds = Pick(Odds, required=False)
    # Rolls words to frame the question with, in place of asking it.
    frame = forms.BooleanField(required=False)
    # The words that it took from the text box, which an undo gives back.
    from_text = LineField(2 * MAX_QUESTION, required=False)

    def prepare(self) -> None:
        self.fields["question"].widget.attrs["placeholder"] = "Ask, then tap the odds of a yes"
        earlier = self.followable()[::-1]
        self.undrawn = ("from_text",) if earlier else ("from_text", "follows")
        self.fields["follows"] = Pick(
            earlier,
            labels=lambda each: _lazily_quoted(self, each),
            blank="None",
            label="The answer that raised it",
            required=False,
        )

    def followable(self) -> Sequence[Question]:
        return asking.followable(self.state)

    def move(self) -> Move[Any]:
        typed = self.cleaned_data
        if typed["frame"]:
            return partial(asking.inspire, tables=SPARKS["event"][1])
        return partial(
            asking.ask,
            text=typed["question"],
            odds=typed["odds"] or Odds.EVEN,
            follows=getattr(typed["follows"], "number", 0),
        )

    def stays_open(self, after: Any) -> QueryDict | None:
        return self.typed("frame") if self.cleaned_data["frame"] else None


class ChooseForm(MoveForm[Any]):
    card = dock = "oracle/dock/choose.html"
    rolls = True

    answer = Pick(SPLIT, "Choose one of the two answers.")

    def prepare(self) -> None:
        asking.waiting_question(self.state)

    def context(self) -> dict[str, Any]:
        return {"split": SPLIT}

    def move(self) -> Move[Any]:
        return partial(asking.choose, yes=self.cleaned_data["answer"].yes)


class InspireForm(MoveForm[Any]):
    card = "oracle/cards/inspire.html"
    rolls = True

    spark = Pick([*SPARKS, *EVERY_TABLE], required=False)

    def prepare(self) -> None:
        self.raised_by = self.subject("follows")

    def context(self) -> dict[str, Any]:
        return {"sparks": SPARKS, "tables": {table: title(table) for table in EVERY_TABLE}}

    def move(self) -> Move[Any]:
        spark = self.cleaned_data["spark"] or next(iter(SPARKS))
        tables = SPARKS[spark][1] if spark in SPARKS else (spark,)
        return partial(asking.inspire, tables=tables, follows=self.raised_by)


class DrawForm(MoveForm[Any]):
    card = "oracle/cards/draw.html"

    what = Pick(Subject.Kind, "Choose what to roll for.")

    def prepare(self) -> None:
        subjects = Subject.objects.filter(campaign=self.campaign, closed=False).order_by("key")
        self.lots: dict[str, list[Lot]] = {kind: [] for kind in Subject.Kind}
        for each in subjects.only("kind", "number", "name", "private", "unlisted"):
            self.lots[each.kind].append(Lot(each.number, each.name, each.is_hidden))
        self.rolls = any(self.lots.values())

    def context(self) -> dict[str, Any]:
        return {"lots": self.lots, "kinds": [kind for kind, lots in self.lots.items() if lots]}

    def move(self) -> Move[Any]:
        what = self.cleaned_data["what"].value
        return partial(random_pick.draw, what=what, lots=self.lots[what])


class FactorForm(MoveForm[Any]):
    card = "oracle/cards/factor.html"

    factor = CountField(0, MAX_FACTOR, required=True, label="Surprise Factor")

    def prepare(self) -> None:
        self.initial["factor"] = self.state.oracle.tension.factor

    def move(self) -> Move[Any]:
        return partial(asking.correct_factor, factor=self.cleaned_data["factor"])
