"""Fields for the names and choices that a move takes."""

from collections.abc import Callable, Iterable
from typing import Any

from django import forms

from campaigns.common.fields import LineField
from campaigns.play.rules.moves import MAX_NAME


def name_field(label: str, **kwargs: Any) -> LineField:
    """Return an optional name field. The rules report a missing name, with a message that fits the thing."""
    return LineField(MAX_NAME, label=label, required=False, **kwargs)


def _by_text(values: Iterable[Any]) -> dict[str, Any]:
    """Map each value's posted text to the value. A numbered thing of the state is posted as its number."""
    return {str(getattr(value, "number", value)): value for value in values}


class Pick(forms.ChoiceField):
    """A choice field that cleans to the chosen value itself, or to None if it is optional and left empty."""

    def __init__(
        self,
        values: Iterable[Any],
        message: str = "Choose one of those on offer.",
        *,
        labels: Callable[[Any], str] = str,
        blank: str = "",
        **kwargs: Any,
    ) -> None:
        self.by_text = _by_text(values)
        choices = ([("", blank)] if blank else []) + [(text, labels(value)) for text, value in self.by_text.items()]
        messages = dict.fromkeys(("required", "invalid_choice"), message)
        super().__init__(choices=choices, error_messages=messages, **kwargs)

    def clean(self, value: Any) -> Any:
        return self.by_text.get(super().clean(value))

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed("" if initial is None else str(initial), data)


class Picks(forms.MultipleChoiceField):
    """A multiple-choice field that cleans to the chosen values themselves."""

    widget = forms.CheckboxSelectMultiple

    def __init__(self, values: Iterable[Any], *, labels: Callable[[Any], str] = str, **kwargs: Any) -> None:
        self.by_text = _by_text(values)
        choices = [(text, labels(value)) for text, value in self.by_text.items()]
        messages = {"invalid_choice": "Tick only what is on offer."}
        super().__init__(choices=choices, error_messages=messages, required=False, **kwargs)

    def clean(self, value: Any) -> list[Any]:
        ticked = super().clean(value)
        return [each for text, each in self.by_text.items() if text in ticked]
