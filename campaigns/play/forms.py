"""The bases of the games' forms. A form only reads what was typed; the rules judge it."""

from typing import Any, ClassVar, Generic

from django import forms
from django.http import QueryDict

from campaigns.journal.forms import read_number
from campaigns.play.rules.changes import switches
from campaigns.play.rules.moves import IllegalMove, Move, Numbers, S

# Marks a query as the whole of a form, in which a missing tick means "off", not "as by default".
DRAFT = "draft"


class MoveForm(forms.Form, Generic[S]):
    """One move, and the card on the desk that offers it."""

    card: ClassVar[str]
    # Its card has a partial called "preview", which follows the fields as they are typed in.
    previews = False
    # Its card offers the player's own dice.
    rolls = False
    # It holds typing, which comes back after an undo or a stale post.
    holds_typing = False

    def __init__(self, state: S, given: QueryDict | None = None, *, bound: bool = False) -> None:
        """Unless it is bound, `given` only fills the form in."""
        self.state = state
        self.given = given or QueryDict()
        super().__init__(self.given if bound else None, auto_id="move-%s")
        self.prepare()

    def prepare(self) -> None:
        """Adds the fields that depend on the state. Raises IllegalMove if the move is not open now."""

    def move(self) -> Move[S]:
        raise NotImplementedError

    def stays_open(self, after: S) -> QueryDict | None:
        """What to fill this card with, where it should still lie on the desk after its move."""
        return None

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        if DRAFT in self.given or field_name in self.given:
            return field.widget.value_from_datadict(self.given, self.files, field_name)
        return super().get_initial_for_field(field, field_name)

    def so_far(self, name: str, otherwise: Any = None) -> Any:
        """A field's value for a preview, which must make do with a form that is half filled in."""
        try:
            return self.fields[name].clean(self[name].value())
        except forms.ValidationError:
            return otherwise

    def subject(self, name: str) -> int:
        """The number of what this card is about, which stays with it as a hidden field. 0 for none."""
        self.fields[name] = forms.Field(required=False, widget=forms.HiddenInput)
        return read_number(self.given.get(name)) or 0

    def refuse(self, error: IllegalMove) -> None:
        shown = error.field in self.fields and not self[error.field].is_hidden
        self.add_error(error.field if shown else None, str(error))

    def typed(self) -> QueryDict:
        draft = QueryDict(mutable=True)
        for name in self.fields:
            if values := [value for value in self.given.getlist(name) if value]:
                draft.setlist(name, values)
        draft[DRAFT] = "1"
        return draft


class StartForm(forms.Form, Generic[S]):
    """A game's part of the page for a new campaign."""

    section: ClassVar[str]

    def first_state(self, take_number: Numbers) -> S:
        raise NotImplementedError

    def suggested_title(self) -> str:
        raise NotImplementedError

    def opening(self) -> Move[S] | None:
        """The campaign's first step, where the choices on this page make one."""
        return None


class Switches:
    """The ticks for a dataclass of house rules, within a form."""

    def __init__(self, form: forms.Form, house_rules: Any) -> None:
        self._form = form
        self._house_rules = house_rules
        for each in switches(house_rules):
            form.fields[each.name] = forms.BooleanField(
                required=False, initial=each.on, label=each.title, help_text=each.explanation
            )

    def ticks(self) -> list[forms.BoundField]:
        return [self._form[each.name] for each in switches(self._house_rules)]

    def chosen(self) -> Any:
        ticked = {tick.name: self._form.cleaned_data[tick.name] for tick in self.ticks()}
        return type(self._house_rules)(**ticked)
