"""The one rule for text that is kept: no control code but white space, and no half of a character.

The databases refuse NUL and lone surrogates, XML refuses the others, and nobody means to type any of them.
"""

import re

REPLACEMENT = "\ufffd"
UNSTORABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
# Each escape that could stand for one. A pair of surrogates is matched whole, so that neither half seems alone.
_ESCAPE = re.compile(
    rb"\\(?:\\|u[dD][89abAB]..\\u[dD][c-fC-F]..|(?P<lone>b|u(?:00[017]|[dD][89a-fA-F][0-9a-fA-F])[0-9a-fA-F]))"
)
_DELETE = b"\x7f"


def storable(text: str) -> str:
    return UNSTORABLE.sub(REPLACEMENT, text)


def storable_json(encoded: bytes) -> bytes:
    """Apply storable() to every string in some JSON. If that changes nothing, it is not copied, so it may be a mmap."""
    if encoded.find(_DELETE) < 0 and not any(map(_is_unstorable, _ESCAPE.finditer(encoded))):
        return encoded
    mark = REPLACEMENT.encode()
    return _ESCAPE.sub(lambda escape: mark if _is_unstorable(escape) else escape[0], encoded).replace(_DELETE, mark)


def _is_unstorable(escape: re.Match[bytes]) -> bool:
    return bool(escape["lone"] and UNSTORABLE.match(escape[0].decode("unicode_escape")))
