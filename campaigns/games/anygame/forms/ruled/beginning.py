"""The cards with which play by a ruleset begins. Each can be skipped, and opened again later."""

from functools import partial
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict

from campaigns.games.anygame.forms.base import lines_field, query, value_field
from campaigns.games.anygame.forms.ruled.base import RuledForm
from campaigns.games.anygame.forms.ruled.choosing import RulesetChoice
from campaigns.games.anygame.rulebook import ruleset_of
from campaigns.games.anygame.rules.parts import MAX_TEXT, TextPart
from campaigns.games.anygame.rules.ruled import beginning
from campaigns.games.anygame.rules.state import State
from campaigns.play.forms.fields import Pick, name_field
from campaigns.play.rules.moves import Move
from campaigns.rulesets.rules.contents import Truth, TruthOption

_ROLL = "roll"
# The format has no place for this, and the games that use it agree on it.
_USUAL_STATS = (3, 2, 2, 1, 1)


class RulesetForm(RuledForm):
    card = "games/anygame/ruled/ruleset.html"

    def prepare(self) -> None:
        self.choice = RulesetChoice(self, self.played.owner_id, self.state.packages)

    def move(self) -> Move[State]:
        packages = self.choice.chosen()
        return partial(beginning.take_up, ruleset=ruleset_of(self.played.owner_id, packages), packages=packages)

    def leads_to(self, after: State) -> str:
        return after.stage


class StageForm(RuledForm):
    stage: ClassVar[str]
    undrawn: tuple[str, ...] = ("skip",)

    skip = forms.BooleanField(required=False)

    def prepare(self) -> None:
        self.check_has_ruleset()
        self.is_beginning = self.state.stage == self.stage

    def own_move(self) -> Move[State] | None:
        raise NotImplementedError

    def move(self) -> Move[State]:
        move = None if self.cleaned_data["skip"] else self.own_move()
        return partial(beginning.at_stage, ruleset=self.ruleset, stage=self.stage, move=move)

    def leads_to(self, after: State) -> str:
        return after.stage if self.is_beginning else ""

    def stays_open(self, after: State) -> QueryDict | None:
        return query() if self.leads_to(after) else None


class TruthsForm(StageForm):
    card = "games/anygame/ruled/truths.html"
    stage, opener = "truths", "Begin: the truths"
    rolls = True
    undrawn = ("skip", "rest")

    rest = forms.BooleanField(required=False)

    def prepare(self) -> None:
        super().prepare()
        self.truths = self.ruleset.every(Truth)
        self.settled = {beginning.truth_in(part)[0]: part for _, part in self.state.every(TextPart) if part.key}
        for at, truth in enumerate(self.truths):
            self.fields[f"option-{at}"] = Pick([*range(len(truth.options)), _ROLL], required=False)
            self.fields[f"own-{at}"] = lines_field(f"{truth.name}, in your own words", MAX_TEXT, 2)

    def context(self) -> dict[str, Any]:
        rows = [
            (truth, self[f"option-{at}"], self[f"own-{at}"], self.settled.get(truth.id))
            for at, truth in enumerate(self.truths)
        ]
        return super().context() | {"rows": rows}

    def own_move(self) -> Move[State] | None:
        typed, choices = self.cleaned_data, list[tuple[Truth, TruthOption | str | None]]()
        for at, truth in enumerate(self.truths):
            own, option = typed[f"own-{at}"].strip(), typed[f"option-{at}"]
            if own:
                choices.append((truth, own))
            elif isinstance(option, int):
                choices.append((truth, truth.options[option]))
            elif truth.options and (option or (typed["rest"] and truth.id not in self.settled)):
                choices.append((truth, None))
        return (
            partial(beginning.settle_truths, ruleset=self.ruleset, choices=choices, private=self.is_in_private)
            if choices
            else None
        )


class CharacterForm(StageForm):
    card = "games/anygame/ruled/character.html"
    stage, opener = "character", "Make the character"

    name = name_field("Name")
    private = forms.BooleanField(required=False, label="Private: keep them, and all that they do, from readers")

    def prepare(self) -> None:
        super().prepare()
        self.initial["private"] = self.is_in_private
        stats = self.ruleset.stats
        self.usual = _USUAL_STATS if len(stats) == len(_USUAL_STATS) else ()
        for at, stat in enumerate(stats):
            label = stat.label[:1].upper() + stat.label[1:]
            self.fields[f"stat-{at}"] = value_field(label, initial=self.usual[at] if self.usual else 1)

    def context(self) -> dict[str, Any]:
        return super().context() | {"stats": [(self[f"stat-{at}"], each) for at, each in enumerate(self.ruleset.stats)]}

    def own_move(self) -> Move[State]:
        typed = self.cleaned_data
        stats = {each.key: typed[f"stat-{at}"] for at, each in enumerate(self.ruleset.stats)}
        return partial(
            beginning.add_character, ruleset=self.ruleset, name=typed["name"], stats=stats, private=typed["private"]
        )
