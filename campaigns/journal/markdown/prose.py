"""Renders Markdown as sanitised HTML, and finds the words, sentences, links and pictures in it."""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from urllib.parse import quote, unquote

import nh3

from campaigns.common.folding import fold
from campaigns.journal.markdown import parsing, secret_html, secrets
from campaigns.journal.privacy.names import WITHOUT_WORD_BREAKS
from oracle.storable import storable

_BLOCKS = {
    "p",
    "br",
    "hr",
    "blockquote",
    "pre",
    "ul",
    "ol",
    "li",
    "table",
    "thead",
    "tbody",
    "tr",
    "th",
    "td",
}
_SENTENCE_END = re.compile(r"(?<=[.!?…])\s+|(?<=[.!?…][\"”’'])\s+|(?<=[。！？])|\n")
# A full stop after one of these, or after an initial, ends no sentence. The text box is given this pattern too.
ABBREVIATION = (
    r"(?:^|[\s(“\"*])(?:M(?:rs?|s|x|t|me|lle|aj|sgr)|Dr|S(?:te?|gt|r|ra|en)|C(?:apt|pt|ol|pl|mdr|dr)|Gen|Gov|Lt|Lieut"
    r"|Adm|Brig|Br|Fr|Ft|Pvt|Prof|Pres|Rev|Hon|Insp|Det|Supt|vs|cf|e\.g|i\.e|[A-HJ-Z])\.$"
)
_ABBREVIATED = re.compile(ABBREVIATION)


# [[Name]] or [[Name|other words]]. The second is a mention however it is wrapped or escaped, and wherever it stands,
# since Markdown would otherwise show the name. In a table, Obsidian writes its bar as \|.
_MENTION = re.compile(
    r"\[\[(?P<name>[^\[\]|]++)\|(?P<shown>(?:[^\[\]]++|\[[^\[\]]*+\])*+)\]\]|(?<!\\)\[\[(?P<only>[^\[\]|\n]{1,120})\]\]"
)
# The start of a truncated [[Name|other words]], up to and including the bar.
_BROKEN_MENTION = re.compile(r"\[\[[^\[\]|<>\n]*+\|")
_WRAPPED = re.compile(r"\n[\s>]*")
# A placeholder for a mention while the Markdown is parsed. Players' text never has these two control codes.
_HELD = re.compile(r"\x01(\d+)\x02")
_HELD_IN = re.compile(r"(?P<code><code\b[^<]*)|(?P<tag><[^>]*>)|[^<]+")
# PostgreSQL indexes no more than 2,700 bytes.
_LONGEST_KEY = 600
# Each secret is parsed separately, with a budget of its own, so their number is limited too.
MAX_FORMATTED_SECRETS = 200
# Enough of a text's end to find its last sentence in.
ENDING = 2000
# A mention in stored HTML.
_MARKER = re.compile(r'<span data-mention="([\w%.~-]+)">([^<]*)</span>')
_PICTURE = re.compile(rf'<img data-picture="({parsing.KEY})" alt="([^"]*)" title="([^"]*)">')
# The end of a text may begin in the middle of a tag.
_CUT_TAG = re.compile(r"^[^<>]*>")
_PARAGRAPH = re.compile(r"<p>.*?</p>", re.DOTALL)
# Scripts without spaces count a word for each character.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W{_UNSPACED}][^\s{_UNSPACED}]*")
_STOPS, _CLOSERS = ".!?…。！？؟।", "\"”’')»」』"
_NO_GAP = re.compile(rf"[,.;:!?、。{_UNSPACED}]")


_cleaner = nh3.Cleaner(
    tags={*_BLOCKS, *parsing.HEADINGS.values(), "a", "code", "div", "em", "img", "s", "small", "span", "strong", "sup"},
    attributes={
        "a": {"href", "title"},
        "blockquote": {"data-callout"},
        "div": {"data-footnote"},
        "li": {"data-task"},
        "img": {"data-picture", "alt", "title"},
        "ol": {"start"},
        "span": {"data-mention"},
    },
    url_schemes={"http", "https", "mailto"},
    link_rel="nofollow noopener noreferrer",
)
_stripper = nh3.Cleaner(tags=set())


@dataclass(frozen=True)
class Rendered:
    """Everything that is derived from a Markdown text and stored with it. Slow, so build it outside a transaction."""

    html: str
    folded: str
    words: int
    # The names that it links, by their folded form.
    mentions: dict[str, str]
    # The keys of its pictures, with spaces between.
    pictures: str = ""
    # If the text could not be formatted, a message that says why.
    remark: str = ""

    @property
    def is_all_secret(self) -> bool:
        return bool(self.html) and not secret_html.removed(self.html)

    @property
    def public_mentions(self) -> set[str]:
        """The folded names that it links outside its secrets."""
        return set(mentioned(secret_html.removed(self.html)))


def render(markdown: str) -> Rendered:
    try:
        rendered, remark = _with_secrets(markdown, parsing.formatted), ""
    except parsing.TooIntricate as cause:
        rendered = _with_secrets(markdown, parsing.as_typed)
        remark = f"This text {cause}, so it is shown as typed, without formatting."
    text = plain_text(rendered)
    keys = " ".join(pictures(rendered))
    folded = searched_text(rendered) if keys else fold(text)
    return Rendered(rendered, folded, count_words(text), mentioned(rendered), keys, remark)


def searched_text(rendered: str) -> str:
    """Return the text and its pictures' descriptions, folded for search."""
    return fold(plain_text(_described(rendered)))


def to_html(markdown: str) -> str:
    return render(markdown).html


def _with_secrets(markdown: str, convert: Callable[[str], str]) -> str:
    rest, held = secret_html.hold(storable(markdown))
    rendered = _with_mentions(rest, convert)
    inside = convert if len(held) <= MAX_FORMATTED_SECRETS else parsing.as_typed
    return secret_html.put_back(rendered, held, partial(_with_mentions, convert=inside)) if held else rendered


def _with_mentions(markdown: str, convert: Callable[[str], str]) -> str:
    held: list[re.Match[str]] = []

    def hold(found: re.Match[str]) -> str:
        if not fold(found["name"] or found["only"]):
            return found[0]
        held.append(found)
        return f"\x01{len(held) - 1}\x02"

    def put_back(part: re.Match[str]) -> str:
        return _HELD.sub(lambda found: _mention(held[int(found[1])], part.lastgroup), part[0])

    rendered = convert(_MENTION.sub(hold, markdown))
    return _cleaner.clean(_HELD_IN.sub(put_back, rendered) if held else rendered)


def _mention(found: re.Match[str], within: str | None) -> str:
    if found["only"] and within == "code":
        return html.escape(found[0])
    name, shown = _name_and_words(found)
    shown = html.escape(shown or name)
    return shown if within == "tag" else f'<span data-mention="{quote(name, safe="")}">{shown}</span>'


def _name_and_words(found: re.Match[str]) -> tuple[str, str]:
    name = secret_html.HELD.sub("", found["only"] or found["name"].removesuffix("\\"))
    return _WRAPPED.sub(" ", name).strip(), _WRAPPED.sub(" ", found["shown"] or "").strip()


def with_links_as_words(line: str, say: Callable[[str], str] = str) -> str:
    """Replace each [[link]] in a plain line with its words. `say` supplies the words for a bare [[Name]]."""

    def words(found: re.Match[str]) -> str:
        name, shown = _name_and_words(found)
        # `shown` may be empty, if it was a secret that has been removed. Do not fall back to the name.
        return say(name) if found["only"] else shown

    return without_broken_links(_MENTION.sub(words, line)) if "[[" in line else line


def without_broken_links(text: str) -> str:
    return _BROKEN_MENTION.sub("", text)


def plain_text(rendered: str) -> str:
    return html.unescape(_stripper.clean(rendered)).strip()


def words(text: str) -> list[str]:
    return _WORD.findall(text)


def count_words(text: str) -> int:
    return len(words(text))


def names(rendered: str) -> list[str]:
    return [unquote(name) for name, _ in _MARKER.findall(rendered)]


def names_in(line: str) -> list[str]:
    """Return the names that a plain line, not rendered HTML, links to."""
    found = (_name_and_words(each)[0] for each in _MENTION.finditer(line)) if "[[" in line else ()
    return [name for name in found if fold(name)]


def mentioned(rendered: str) -> dict[str, str]:
    return _by_key(names(rendered))


def linked_in(line: str) -> dict[str, str]:
    return _by_key(names_in(line))


def _by_key(linked: list[str]) -> dict[str, str]:
    by_key = {fold(name): name for name in reversed(dict.fromkeys(linked))}
    return {key: name for key, name in by_key.items() if max(len(key), len(name)) <= _LONGEST_KEY}


def text_with_names(rendered: str) -> str:
    """Return plain text with each link's name after its words, for the owner's search: “her brother (Niño)”."""

    def both(found: re.Match[str]) -> str:
        name, shown = unquote(found[1]), found[2]
        return shown if fold(name) == fold(html.unescape(shown)) else f"{shown} ({html.escape(name)})"

    return plain_text(_MARKER.sub(both, _described(rendered)))


def line_with_names(line: str) -> str:
    """Do what text_with_names() does, for a plain line instead of rendered HTML."""

    def both(found: re.Match[str]) -> str:
        name, shown = _name_and_words(found)
        return f"{shown} ({name})" if shown and fold(shown) != fold(name) else name

    return _MENTION.sub(both, line)


def pictures(rendered: str) -> list[str]:
    return list(dict.fromkeys(key for key, _, _ in _PICTURE.findall(rendered)))


def with_pictures(rendered: str, draw: Callable[[str, str, str], str]) -> str:
    """Replace each picture with the HTML that `draw` returns for its key, alternative text and caption."""
    return _PICTURE.sub(lambda found: draw(*map(html.unescape, found.groups())), rendered)


def _described(rendered: str) -> str:
    return with_pictures(rendered, lambda _, alt, caption: html.escape(f" {caption} {alt} "))


def as_title(markdown: str) -> str:
    """Collapse the text to one line, leaving its links and secrets as they were typed."""
    return " ".join(storable(markdown).split())


def paragraphs(rendered: str) -> list[str]:
    """Return the HTML of each paragraph. A text that has none, such as a list, counts as one paragraph."""
    return _PARAGRAPH.findall(rendered) or [parsing.as_typed(plain_text(rendered))]


def with_links(rendered: str, address: str) -> str:
    """Turn mentions into links to the cast, for the owner's pages."""
    return _MARKER.sub(lambda found: f'<a class="mention" href="{address}?name={found[1]}">{found[2]}</a>', rendered)


def without_links(rendered: str, stays: Callable[[str, str], bool] = lambda name, shown: False) -> str:
    """Reduce mentions to their words, so that a reader cannot find the name of [[Name|other words]] in the source."""
    return _MARKER.sub(lambda each: each[0] if stays(unquote(each[1]), html.unescape(each[2])) else each[2], rendered)


def sentences(text: str) -> list[str]:
    """Split text into sentences, but not after an abbreviation such as “Dr.” or before a lower-case letter."""
    found: list[str] = []
    start = 0
    for end in _SENTENCE_END.finditer(text):
        goes_on = _ABBREVIATED.search(text[max(0, end.start() - 10) : end.start()]) or text[end.end() :][:1].islower()
        if "\n" in end[0] or not goes_on:
            found.append(text[start : end.start()])
            start = end.end()
    return [each.strip() for each in (*found, text[start:]) if each.strip()]


def last_sentence(rendered: str, lead: str = "") -> str:
    """Return the last sentence. `lead` is the start of the first sentence, if that began in an earlier note."""
    found = sentences(plain_text(_CUT_TAG.sub("", rendered))[-ENDING:])
    return lead + found[0] if len(found) == 1 else "".join(found[-1:])


def _last_words(rendered: str) -> str:
    """Return the end of the HTML as plain text, or "" unless it ends in a paragraph of text."""
    ending = rendered[-ENDING:].rstrip()
    return plain_text(ending) if ending.endswith("</p>") and not ending.endswith('"></p>') else ""


def breaks_off(rendered: str) -> bool:
    """Return whether the text ends in mid-sentence, judging by this text alone."""
    words = _last_words(rendered)
    is_stopped = words.rstrip(_CLOSERS).endswith(tuple(_STOPS))
    return bool(words) and (not is_stopped or bool(_ABBREVIATED.search(words[-10:])) or words.endswith(("…", "...")))


def goes_on(first: str, second: str) -> bool:
    """Whether the second note, written after a roll, can belong to the first one's last sentence."""
    words = _last_words(first).rstrip(_CLOSERS)
    may_go_on = breaks_off(first) or words.endswith(("!", "…", "...")) or (words.endswith("?") and _begins_amid(second))
    return bool(words) and second.startswith("<p>") and may_go_on


def surely_goes_on(first: str, second: str) -> bool:
    """Apply a stricter test than goes_on(), for two notes that are not marked as belonging together."""
    is_unfinished = _last_words(first).endswith(("…", "...", ",")) or _ABBREVIATED.search(_last_words(first)[-10:])
    return goes_on(first, second) and bool(is_unfinished or _begins_amid(second))


def _begins_amid(rendered: str) -> bool:
    letter = plain_text(rendered[:ENDING])[:1]
    return letter.islower() or letter in (",", ";", ":")


def gap_before(rendered: str) -> str:
    """Return the space, if any, to put between this note and the one whose sentence it finishes."""
    return "" if _NO_GAP.match(plain_text(rendered[:ENDING])) else " "


def joined(first: str, second: str) -> str | None:
    """Join two notes' HTML if the second continues the first one's last sentence. Otherwise return None."""
    if not goes_on(first, second):
        return None
    return first.rstrip().removesuffix("</p>") + gap_before(second) + second.removeprefix("<p>")


def first_paragraph(rendered: str) -> tuple[str, str]:
    """Split the HTML of a note that begins with a paragraph into that paragraph and the rest."""
    first, end, rest = rendered.partition("</p>")
    return first + end, rest.strip()


def spells(folded: str, key: str) -> bool:
    """Return whether a folded text contains a folded name as a whole word."""
    letter = rf"[^\W_{WITHOUT_WORD_BREAKS}]"
    edges = [(f"(?{way}!{letter})" if re.match(letter, key[at]) else "") for way, at in (("<", 0), ("", -1))]
    return key in folded and bool(re.search(re.escape(key).join(edges), folded))


def as_plain(line: str) -> str:
    """Return a line as plain text, secrets included, for the owner in places without markup, such as a tab's title."""
    return with_links_as_words(secrets.replaced(line, lambda secret: secret.markdown))
