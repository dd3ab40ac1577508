from typing import Any

from django import template

from campaigns.publishing.reading import Reading

register = template.Library()


@register.simple_tag(takes_context=True)
def read(context: template.Context, name: str, *args: int, **query: Any) -> str:
    reading: Reading = context["reading"]
    return reading.address(name, *args, **query)
