from collections.abc import Sequence

from django import forms, template
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag(takes_context=True)
def kept(
    context: template.Context,
    *name: object,
    form: forms.Form | None = None,
    given: Sequence[str] = (),
    whole: bool = False,
    hands_over: str = "",
    quiet: bool = False,
    occasion: int = 0,
) -> SafeString:
    """Make the browser keep what is typed into the enclosing form until the server has accepted it.

    The `given` fields come filled in by the server. If they are the `whole` form, no kept input is restored.
    A bound `form` implies both. When this form is accepted, the input kept for the form `hands_over` is dropped too.
    Ticks and choices are restored only for the same `occasion`, and typed text for any.
    """
    if form and form.is_bound:
        given, whole = form.changed_data, True
    account = context["user"].pk
    attributes = {
        "key": ":".join(map(str, (account, *name))),
        "given": " ".join(given) or False,
        "whole": whole,
        "hands-over": f"{account}:{hands_over}" if hands_over else False,
        "quiet": quiet,
        "occasion": occasion or False,
    }
    return format_html("<kept-fields{}></kept-fields>", flatatt(attributes))
