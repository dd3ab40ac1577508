"""The words of a cell, without its Markdown or HTML.

Full parsers take quadratic time on some input. These patterns never look past the next opening mark.
"""

import html
import re

_ENTITY = r"&(?:\#[0-9]{1,7}|\#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});"
_BREAKS = "br|p|div|li|ul|ol|tr|td|th|table|tbody|thead|h[1-6]|hr|blockquote|section|dl|dt|dd|pre"
_STYLES = "a|b|i|u|s|em|strong|span|small|sub|sup|code|font|mark|img|del|ins"
_TAGS = rf"(?P<gap></?(?i:{_BREAKS})(?:[\s/][^<>]*+)?>) | </?(?i:{_STYLES})(?:[\s/][^<>]*+)?> | <!--[^<>]*+>"
_HTML = re.compile(rf"{_TAGS} | (?P<entity>{_ENTITY})", re.VERBOSE)
_ANY_MARK = re.compile(r"[\\`\]=*_<&]")
_MARKDOWN = re.compile(
    rf"""
      \\(?P<literal>[!-/:-@\[-`{{-~])
    | `dice:[ ]?(?:\[\[)?+(?P<rolled>[^`\[\]^\#]++)[^`]*+`
    | `(?P<code>[^`]++)`
    | !\[\[ [^\[\]]++ \]\] | \[\^ \w++ \]
    | (?<![\w=]) == (?!\s) (?P<lit>[^=]++) ==
    | \[\[ [^\[\]|]++ \| (?P<alias>[^\[\]]++) \]\]
    | (?P<inline>\[\[ [^\[\]]++ \]\])
    | !?\[ (?P<label>[^\[\]]*+) \] \( (?:[^()]++|\([^()]*+\))*+ \)
    | (?<![\w*]) (?P<stars>\*{{1,3}}+) (?!\s) (?P<starred>[^*]++) (?<!\s) (?P=stars)
    | (?<!\w) (?P<bars>_{{1,3}}+) (?!\s) (?P<barred>[^_]++) (?<!\s) (?P=bars) (?!\w)
    | {_TAGS} | (?P<entity>{_ENTITY})
    """,
    re.VERBOSE,
)


def from_html(text: str) -> str:
    """Anything in angle brackets that is no tag for text, such as <name>, is kept as written."""
    return _HTML.sub(_words, text)


def from_markdown(text: str) -> str:
    return _MARKDOWN.sub(_words, text) if _ANY_MARK.search(text) else text


def to_markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&#~$=]", r"\\\g<0>", text)


def _words(found: re.Match[str]) -> str:
    match found.lastgroup:
        case None:
            return ""
        case "gap":
            return " "
        case "entity":
            return html.unescape(found[0])
        case "rolled":
            return f"[[{found['rolled'].strip()}]]"
        case "label" | "starred" | "barred" | "lit" as inner:
            return from_markdown(found[inner])
        case kept:
            return found[kept]
