from typing import Any

from django import forms


class ChangesForm(forms.Form):
    """A form that posts its initial values too, so that saving from an old tab changes only what was edited there."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in self.fields.keys() & self.initial.keys():
            self.fields[name].show_hidden_initial = True

    @property
    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data if name in self.initial}


def error_messages(form: forms.Form) -> list[str]:
    """Return every error of the form, for a response that does not render its fields."""
    return [str(error) for errors in form.errors.values() for error in errors]
