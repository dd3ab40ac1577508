"""Secrets in stored HTML: a <mark> for an inline secret, and an <aside> for one made of whole blocks.

Prose has no other use for these two tags, and secrets never nest.
"""

import html
import re
from collections.abc import Callable
from urllib.parse import quote, unquote

from campaigns.journal.markdown import secrets
from campaigns.journal.markdown.secrets import Secret

# Truncated HTML may end inside a secret, so the closing tag is optional.
SECRET = re.compile(r'<(?P<tag>mark|aside) data-secret="(?P<open>[^"]*)">(?P<inner>.*?)(?:</(?P=tag)>|\Z)', re.DOTALL)
# A placeholder for a secret while the Markdown around it is parsed. Players' text never has these two control codes.
HELD = re.compile(r"\x03(\d+)\x04")
_PLACES = re.compile(
    r"<p>\x03(?P<blocks>\d+)\x04</p>|(?P<unfit><(?:code\b|span data-mention)[^<]*|<[^>]*>)|\x03(?P<words>\d+)\x04"
)
_OPEN = re.compile(r' data-secret="([^"]+)"')
_BLOCK_TAGS = re.compile(r"(?:\s*</?(?:p|hr|blockquote|pre|[uo]l|li|t(?:able|head|body|[rhd])|h\d|div)\b[^>]*>\s*)+")
# Marks where a secret was removed, until the spaces and the elements around it are tidied.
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
    """Replace placeholders with their secrets. A secret where no element fits, as in a caption, goes at the end."""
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
    """Remove the secrets, and any element that held nothing else."""
    if "data-secret" not in rendered:
        return rendered
    rendered, emptied = SECRET.subn(_GAP, rendered)
    while emptied:
        rendered, emptied = _EMPTIED.subn(_GAP, rendered)
    rendered = _LOOSE.sub("", rendered)
    return rendered if rendered.strip() else ""


def left_open(rendered: str) -> str:
    """Return the opening mark of the secret that is still open at the end of the text, or ""."""
    return unquote(found[1]) if "data-secret" in rendered and (found := _OPEN.search(rendered)) else ""
