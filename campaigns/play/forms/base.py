"""The base of every move's form. A form only reads what was typed; the rules judge it."""

from collections.abc import Mapping
from typing import Any, ClassVar, Generic, NamedTuple

from django import forms
from django.http import QueryDict

from campaigns.common.requests import read_number
from campaigns.journal.models import Campaign
from campaigns.play.rules.moves import IllegalMove, Move, S

# Marks a query as the whole of a form, in which a missing tick means "off", not "as by default".
DRAFT = "draft"


class SecondMove(NamedTuple):
    name: str
    fields: dict[str, Any]


class MoveForm(forms.Form, Generic[S]):
    """One move. Its templates are given the form, and whatever context() adds."""

    # The template of the card on which the player makes the move.
    card: ClassVar[str]
    # The template that offers it in the dock while it is the game's next move. Without one, the dock has a
    # button that opens the card, with the words of `opener`.
    dock: ClassVar[str] = ""
    opener = "Go on"
    # Whether its card has a "preview" partial, which updates as the player types.
    previews = False
    # Whether it can use the player's real dice.
    rolls = False
    # The words of the link that leaves a throw of real dice.
    cancel = "Cancel"
    # Whether to show the full sheet after the move, instead of the story.
    returns_to_sheet = False
    # A line at the head of its card.
    remark = ""
    # Fields with nowhere to show an error, such as buttons. Their errors are shown at the foot of the card.
    undrawn: tuple[str, ...] = ()

    def __init__(
        self, state: S, given: QueryDict | None = None, *, bound: bool = False, campaign: Campaign | None = None
    ) -> None:
        """Use `given` as the form's data if `bound`, and otherwise as its initial values."""
        self.state = state
        # Only for a move that draws on something outside the state, such as the cast.
        self.campaign = campaign
        self.given = given or QueryDict()
        self.subjects: dict[str, int] = {}
        super().__init__(self.given if bound else None, auto_id="move-%s")
        self.prepare()

    @property
    def played(self) -> Campaign:
        if self.campaign is None:
            raise TypeError(f"{type(self).__name__} needs its campaign.")
        return self.campaign

    @property
    def is_in_private(self) -> bool:
        return bool(self.campaign and self.campaign.writes_privately)

    @property
    def is_secret(self) -> bool:
        """Whether its move acts on something that readers do not see, and so must be kept from them too."""
        return False

    def prepare(self) -> None:
        """Adds the fields that depend on the state. Raises IllegalMove if the move is not open now."""

    def move(self) -> Move[S]:
        raise NotImplementedError

    def context(self) -> dict[str, Any]:
        """Return extra context for its templates. This is called only when one is rendered."""
        return {}

    def place(self) -> Mapping[str, object]:
        """Return the query parameters that show the same card on a reload. The browser restores the fields."""
        return {name: number for name, number in self.subjects.items() if number}

    def stays_open(self, after: S) -> QueryDict | None:
        """Return the data to fill this card with if it should stay open after its move, or else None."""
        return None

    def leads_to(self, after: S) -> str:
        """The name of a card to open after this one's move."""
        return ""

    def followed_by(self, after: S) -> SecondMove | None:
        """A move to make at once after this one, as a step of its own."""
        return None

    @property
    def spoken(self) -> str:
        """Return what a screen reader announces for this card, or "" to use the campaign's `waiting` text."""
        return ""

    @property
    def prompt(self) -> str:
        """The text box's hint while this move waits, unless there is an event to tell."""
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
        """Return a field's cleaned value, or `otherwise` if invalid, for previewing a half-filled form."""
        try:
            return self.fields[name].clean(self[name].value())
        except forms.ValidationError:
            return otherwise

    def subject(self, name: str) -> int:
        """Add a hidden field for the number of the thing that this card is about. Return that number, or 0."""
        self.fields[name] = forms.Field(required=False, widget=forms.HiddenInput)
        self.subjects[name] = read_number(self.given.get(name)) or 0
        return self.subjects[name]

    def about(self, name: str) -> None:
        """Mark a field as choosing what the card is about, so that the browser keeps separate input for each choice."""
        self.fields[name].widget.attrs["data-about"] = True
        self.subjects[name] = read_number(self.given.get(name)) or 0

    def retyped(self) -> list[str]:
        """The fields that were given something other than their default."""
        return [
            name
            for name, field in self.fields.items()
            if name not in self.subjects
            and name not in self.undrawn
            and field.has_changed(self.initial.get(name, field.initial), self[name].value())
        ]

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
