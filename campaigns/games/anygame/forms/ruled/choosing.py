"""The choice of a ruleset and its expansions, for a new campaign and for one that is under way."""

from django import forms

from campaigns.play.forms.fields import Pick, Picks
from campaigns.rulesets import shelf
from campaigns.rulesets.models import StoredPackage

# A campaign's packages, where the library has newer ones or none.
AS_IT_IS = "same"


class RulesetChoice:
    """Adds its two fields to a form, and reads them back."""

    def __init__(self, form: forms.Form, owner: int, present: tuple[str, ...] = ()) -> None:
        self._form, self._present = form, present
        self.listed: list[StoredPackage] = shelf.listed(owner)
        rulesets = [each.digest for each in self.listed]
        expansions = [expansion.digest for each in self.listed for expansion in each.expansions]
        self.is_behind = not set(present) <= {*rulesets, *expansions}
        message = "Choose a ruleset. The one that you chose may have been deleted."
        initial = AS_IT_IS if self.is_behind else next(iter(present), "")
        form.fields["ruleset"] = Pick([*rulesets, AS_IT_IS], message, required=False, initial=initial)
        ticked = [each for each in expansions if each in present or not present or self.is_behind]
        form.fields["expansions"] = Picks(expansions, initial=ticked)

    def chosen(self) -> tuple[str, ...]:
        typed = self._form.cleaned_data
        if typed.get("ruleset") == AS_IT_IS:
            return self._present
        ruleset = next((each for each in self.listed if each.digest == typed.get("ruleset")), None)
        if not ruleset:
            return ()
        return (ruleset.digest, *(each.digest for each in ruleset.expansions if each.digest in typed["expansions"]))
