"""The screen's dice, as pictures of their own and as words."""

from functools import cache
from xml.etree import ElementTree

from django.template.loader import render_to_string

from campaigns.publishing.books.nodes import Node

_WORDS = {"plus": "+", "minus": "−", "blank": "0"}


@cache
def drawings() -> dict[str, str]:
    """SVG for each shape. The one called "many" is a frame for a number."""
    sprite = ElementTree.fromstring(render_to_string("sprite.html").strip())
    shapes = {each.attrib.pop("id"): each for each in sprite[0]}
    drawn = {}
    for name, shape in shapes.items():
        if name.startswith("die-"):
            parts = [shapes["die-blank"] if part.tag == "use" else part for part in list(shape) or [shape]]
            drawn[name.removeprefix("die-")] = (
                '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32" width="32" height="32" '
                'fill="#fff" stroke="#4b4034" stroke-width="1.6" color="#2a231c">'
                + "".join(ElementTree.tostring(part, "unicode").strip() for part in parts)
                + "</svg>"
            )
    return drawn


def face(die: Node) -> str:
    return die.text or _WORDS.get(die.value, die.value)
