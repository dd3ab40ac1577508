"""The rows in which a roll's effects are set."""

from collections.abc import Sequence

from django import forms

from campaigns.games.anygame.rules.formulas import Scope
from campaigns.games.anygame.rules.parts import MAX_EFFECTS, MAX_VALUE, CounterPart, Effect, TrackPart
from campaigns.play.forms.fields import Pick
from campaigns.play.rules.moves import IllegalMove

_LABELS = {"by": "By", "least": "If the score is from", "most": "Up to"}
_FIELDS = ("on", "by", "each", "least", "most")


class EffectRows:
    """Adds a row of fields to a form for each effect, and one to spare, and reads them back."""

    def __init__(self, form: forms.Form, effects: Sequence[Effect], within: Scope) -> None:
        names = [part.name for _, part in within.values() if isinstance(part, CounterPart | TrackPart)]
        self._form, self.has_any = form, bool(effects)
        self._places = range(min(len(effects) + 1, MAX_EFFECTS) if names or effects else 0)
        for at in self._places:
            offered = dict.fromkeys([*names, *(each.on for each in effects)])
            form.fields[f"effect-{at}-on"] = Pick(offered, blank="Nothing", label="It changes", required=False)
            form.fields[f"effect-{at}-each"] = forms.BooleanField(required=False, label="For each point of the score")
            for name, label in _LABELS.items():
                form.fields[f"effect-{at}-{name}"] = forms.IntegerField(
                    min_value=-MAX_VALUE, max_value=MAX_VALUE, required=False, label=label
                )
        for at, effect in enumerate(effects):
            form.initial.update({f"effect-{at}-{name}": getattr(effect, name) for name in _FIELDS})

    def rows(self) -> list[dict[str, forms.BoundField]]:
        return [{name: self._form[f"effect-{at}-{name}"] for name in _FIELDS} for at in self._places]

    def chosen(self) -> tuple[Effect, ...]:
        effects = []
        for at in self._places:
            typed = {name: self._form.cleaned_data[f"effect-{at}-{name}"] for name in _FIELDS}
            if typed["on"] and not typed["by"]:
                raise IllegalMove("Say by how much, as in 1 or -2.", f"effect-{at}-by")
            if typed["on"] and None not in (typed["least"], typed["most"]) and typed["least"] > typed["most"]:
                raise IllegalMove("No score is within those two.", f"effect-{at}-most")
            if typed["on"]:
                effects.append(Effect(**typed))
        return tuple(effects)
