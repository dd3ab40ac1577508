"""The base of every move's form. A form only reads what was typed; the rules judge it."""

from typing import Any, ClassVar, Generic

from django import forms
from django.http import QueryDict

from campaigns.journal.forms import read_number
from campaigns.journal.models import Campaign
from campaigns.play.rules.moves import IllegalMove, Move, S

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
    # It is one of the tabs of the game's composer, where the game has one.
    in_composer = False
    # It can be made from the margin, and hands the desk back to the card that it displaced.
    from_margin = False
    # Its move only adds to the journal, so undoing it leaves the desk's card as good as it was.
    leaves_state = False
    # A line at the head of its card, about how it came to lie there.
    remark = ""
    # Fields with no place for a message, such as those of buttons. Theirs are shown at the foot of the card.
    undrawn: tuple[str, ...] = ()

    def __init__(
        self, state: S, given: QueryDict | None = None, *, bound: bool = False, campaign: Campaign | None = None
    ) -> None:
        """Unless it is bound, `given` only fills the form in."""
        self.state = state
        # Only for a move that draws on something outside the state, such as the cast.
        self.campaign = campaign
        self.given = given or QueryDict()
        super().__init__(self.given if bound else None, auto_id="move-%s")
        if self.from_margin and self.given.get("resume"):
            self.fields["resume"] = forms.Field(required=False, widget=forms.HiddenInput)
        self.prepare()

    @property
    def played(self) -> Campaign:
        if self.campaign is None:
            raise TypeError(f"{type(self).__name__} needs its campaign.")
        return self.campaign

    def prepare(self) -> None:
        """Adds the fields that depend on the state. Raises IllegalMove if the move is not open now."""

    def move(self) -> Move[S]:
        raise NotImplementedError

    def stays_open(self, after: S) -> QueryDict | None:
        """What to fill this card with, where it should still lie on the desk after its move."""
        return None

    def leads_to(self, after: S) -> str:
        """The name of a card to lay after this one's move, in place of the game's next."""
        return ""

    @property
    def spoken(self) -> str:
        """What a screen reader announces of this card, where the shelf's words would not do."""
        return ""

    def clean(self) -> None:
        for name in self.undrawn:
            if name in self.errors:
                self.add_error(None, forms.ValidationError(self.errors.pop(name).as_data()))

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
        shown = error.field in self.fields and error.field not in self.undrawn and not self[error.field].is_hidden
        self.add_error(error.field if shown else None, str(error))

    def typed(self, *without: str) -> QueryDict:
        draft = QueryDict(mutable=True)
        for name in (name for name in self.fields if name not in without):
            if values := [value for value in self.given.getlist(name) if value]:
                draft.setlist(name, values)
        draft[DRAFT] = "1"
        return draft
