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
    """Inside a form, has the browser keep what is typed into it until the server has taken it.

    The fields that are `given` come filled in, and if they are the `whole` form, nothing older is brought back.
    A bound `form` says both. Once this form is taken, so is the one that it `hands_over` for. Ticks and choices come
    back only on the same `occasion`, and typed words on any.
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
