"""How a secret stands in stored HTML: in a <mark> within a line, or in an <aside> as blocks of its own.

Prose has no other use for these two tags, and secrets never nest.
"""

import html
import re
from collections.abc import Callable
from urllib.parse import quote, unquote

from campaigns.journal.markdown import secrets
from campaigns.journal.markdown.secrets import Secret

# HTML that was cut short may end inside one.
SECRET = re.compile(r'<(?P<tag>mark|aside) data-secret="(?P<open>[^"]*)">(?P<inner>.*?)(?:</(?P=tag)>|\Z)', re.DOTALL)
# Stands in for a secret while the Markdown around it is read. No player's text holds these two.
HELD = re.compile(r"\x03(\d+)\x04")
_PLACES = re.compile(
    r"<p>\x03(?P<blocks>\d+)\x04</p>|(?P<unfit><(?:code\b|span data-mention)[^<]*|<[^>]*>)|\x03(?P<words>\d+)\x04"
)
_OPEN = re.compile(r' data-secret="([^"]+)"')
_BLOCK_TAGS = re.compile(r"(?:\s*</?(?:p|hr|blockquote|pre|[uo]l|li|t(?:able|head|body|[rhd])|h\d|div)\b[^>]*>\s*)+")
# A secret that is taken out leaves this behind, until the spaces and the elements around it are tidied.
_GAP = "\x03"
_EMPTIED = re.compile(
    r"<(p|li|[uo]l|blockquote|h\d|em|strong|s|a|small|div)\b[^>]*>(?:\s|<br>)*+\x03(?:\s|<br>|\x03)*+</\1>"
)
_LOOSE = re.compile(r"(?:<br>\n| )\x03++(?=<br>|</)| \x03++(?=[\s.,;:!?)])|(?<=>)\x03++(?:<br>\n)?|\x03++")


def hold(markdown: str) -> tuple[str, list[Secret]]:
    """The text with a placeholder for each secret, and those secrets."""
    held: list[Secret] = []

    def placeholder(secret: Secret) -> str:
        held.append(secret)
        return f"\x03{len(held) - 1}\x04"

    return secrets.replaced(markdown, placeholder), held


def put_back(rendered: str, held: list[Secret], render: Callable[[str], str]) -> str:
    """One whose place can hold no element, such as a caption, follows the text."""
    waiting = dict(enumerate(held))

    def element(tag: str, secret: Secret) -> str:
        inner = render(secret.markdown)
        if tag == "mark":
            inner = "<br>\n".join(filter(None, _BLOCK_TAGS.split(inner)))
        return f'<{tag} data-secret="{quote(secret.left_open)}">{inner}</{tag}>'

    def placed(found: re.Match[str]) -> str:
        if found["unfit"]:
            return HELD.sub("", found[0])
        secret = waiting.pop(int(found["blocks"] or found["words"]), None)
        return element("aside" if found["blocks"] else "mark", secret) if secret else ""

    rendered = _PLACES.sub(placed, rendered)
    return rendered + "".join(element("aside", secret) for secret in waiting.values())


def as_mark(text: str) -> str:
    return f'<mark data-secret="">{html.escape(text, quote=False)}</mark>'


def removed(rendered: str) -> str:
    """Also takes out whatever held nothing but secrets."""
    if "data-secret" not in rendered:
        return rendered
    rendered, emptied = SECRET.subn(_GAP, rendered)
    while emptied:
        rendered, emptied = _EMPTIED.subn(_GAP, rendered)
    rendered = _LOOSE.sub("", rendered)
    return rendered if rendered.strip() else ""


def left_open(rendered: str) -> str:
    """The mark of the secret that its text ends in, if it ends in one."""
    return unquote(found[1]) if "data-secret" in rendered and (found := _OPEN.search(rendered)) else ""
