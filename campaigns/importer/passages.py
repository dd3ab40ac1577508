"""Reads a Markdown file into titles, prose and events."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from markdown_it import MarkdownIt

from campaigns.common.folding import fold
from campaigns.games.anygame.rules.recorded import Mechanic
from campaigns.importer import ironvault, lonelog
from campaigns.importer.documents import Document, day_in
from campaigns.importer.links import WIKILINK, plain
from campaigns.importer.pieces import Event, Piece, Prose, Skipped, Title
from campaigns.journal.markdown import prose, secrets
from campaigns.journal.markdown.dialect import CALLOUT
from campaigns.journal.models import MAX_TITLE
from campaigns.play.engine import games
from campaigns.publishing.books.manuscript import PRIVATE_COPY

# It only finds where blocks begin. All text is taken from the source, so that none can be dropped.
_blocks = MarkdownIt("zero").enable(["heading", "fence"]).disable(["inline", "text_join"])
_PLUG_INS = re.compile(
    r"iron-vault-|leaflet|dataview|datacore|tasks$|query$|base$|button$|meta-bind|table-of-contents|toc$"
)
_HTML = re.compile(
    r"(?i)</?(?:span|u|center|div|p|font|mark|small|big|details|summary|sup|sub|b|i|em|strong)\b[^<>]*+>"
)
_HELD = re.compile(r"\x01(\d++)\x02")
_INLINE_MECHANICS = re.compile(r"`(iv-[a-z-]++:[^`\n]*+)`")
_DATE_LINE = re.compile(r"(?i)[*_ ]*+(?:date|played|datum)[*_ ]*+:.{0,300}$")
_DEEPEST_QUOTE = 8


@dataclass(frozen=True)
class _Block:
    source: str
    # Of a heading.
    level: int = 0
    # Of a fence, which has `content` as a heading has.
    language: str | None = None
    content: str = ""


def _split(text: str, depth: int = 0) -> Iterator[_Block]:
    # Mechanics may stand indented, right under an item of a list.
    text = re.sub(r"(?m)^[ \t]++(?=```iron-vault)", "\n", text)
    text = text if re.search(r"(?m)^~~~++ ?\w|^~~~\n(?:[@?>]|d:)", text) else re.sub(r"(?m)^~~~++ *+$", "* * *", text)
    lines = text.split("\n")
    for token, following in pairwise([*_blocks.parse(text), None]):
        if not token or not token.map or token.level:
            continue
        source = "\n".join(lines[slice(*token.map)])
        if token.type == "fence" and depth < 3 and not re.search(rf"\n[ \t]*+{token.markup}", source):
            # A fence that is never closed would take the rest of the file.
            yield from _split(f"{token.info}\n{token.content}", depth + 1)
        elif token.type == "fence":
            yield _Block(source, language=token.info.strip().lower(), content=token.content)
        elif token.type == "heading_open" and following:
            yield _Block(source, int(token.tag[1]), content=following.content)
        elif underlined := re.fullmatch(r"(\w.{0,80})(?<![.!?\"”])\n(?:(=)={2,}|-{3,}) *+", source):
            yield _Block(source, 1 if underlined[2] else 2, content=underlined[1])
        else:
            # A quotation may begin in the middle of a paragraph, and a callout in the middle of a quotation.
            start, end = token.map
            cuts = [at for at in range(start + 1, end) if _begins_quotation(lines[at], lines[at - 1])]
            yield from (_Block("\n".join(lines[one:other])) for one, other in pairwise([start, *cuts, end]))


def _begins_quotation(line: str, above: str) -> bool:
    is_quoted, was_quoted = line.lstrip().startswith(">"), above.lstrip().startswith(">")
    return is_quoted and (not was_quoted or bool(re.match(r"\s*+> ?\[!", line)))


def _without_held(source: str) -> str:
    """A line that held nothing but a secret goes with it."""
    return _HELD.sub("", re.sub(r"(?m)^[ \t>]*+\x01\d++\x02[ \t]*+\n|\n[ \t>]*+\x01\d++\x02[ \t]*+\Z", "", source))


def _words(markdown: str) -> str:
    """Of a heading, in which "1. The fen" is no list."""
    said = _INLINE_MECHANICS.sub(lambda code: ironvault.read_inline(code[1])[1], markdown[:1000])
    said = WIKILINK.sub(lambda link: "" if link["embed"] else link[0], said)
    return " ".join(prose.plain_text(prose.to_html(f"# {plain(_HTML.sub('', said))} #")).split())


def _beside_title(heading: _Block) -> _Block:
    """What a heading has besides its words: pictures, rolls and comments."""
    shown = (link[0] for link in WIKILINK.finditer(heading.source) if link["embed"] or link[0].startswith("`iv-"))
    return _Block(" ".join([*shown, *(held[0] for held in _HELD.finditer(heading.source))]))


def leading_title(text: str) -> str:
    """The first line's, if that is the only heading of the first level."""
    found = re.match(r"\s*+# ++(.++)", text)
    return _words(secrets.removed(found[1])) if found and not re.search(r"(?m)^# ", text[found.end() :]) else ""


class Passages:
    def __init__(self, document: Document, is_log: bool = False) -> None:
        self.document, self.secrets = document, list[str]()
        self.is_log = is_log or lonelog.is_log(document.text)
        self.is_ours = document.said("game", "ruleset") in [game.title for game in games.every()]
        self.has_scenes = True
        self.blocks = self._blocks(document.text)

    def _blocks(self, markdown: str) -> list[_Block]:
        """With a placeholder for each secret."""

        def hold(secret: secrets.Secret) -> str:
            self.secrets.append(secret.markdown.strip())
            return f"\x01{len(self.secrets) - 1}\x02"

        return list(_split(secrets.replaced(markdown, hold)))

    def of_cast(self, name: str) -> Iterator[Piece]:
        has_title = fold(leading_title(self.document.text)) in (fold(name), fold(self.document.stem))
        return self._read([*map(_beside_title, self.blocks[:has_title]), *self.blocks[has_title:]], {}, 0)

    def of_story(self, title: str | None) -> Iterator[Piece]:
        """`title` is the campaign's, if this file is its whole story. Otherwise the file is a chapter or several."""
        document, blocks = self.document, self.blocks
        given, leading = secrets.removed(document.said("title")), leading_title(document.text)
        is_named = (
            title is None or fold(leading) in (fold(given or leading), fold(title)) or fold(given) in fold(leading)
        )
        has_title = (leading and is_named) or (self.is_ours and blocks and blocks[0].level == 1)
        beside, blocks = ([_beside_title(blocks[0])], blocks[1:]) if has_title else ([], blocks)
        blocks = [block for block in blocks if not (self.is_ours and block.source == f"*{PRIVATE_COPY}*")]
        headings = [block for block in blocks if block.level]
        levels = sorted({block.level for block in headings})
        are_scenes = bool(levels) and all(
            re.match(r"(?i)\W*+(?:S\d|scene\b)", each.content) for each in headings if each.level == levels[0]
        )
        is_sessions = (self.is_log or self.is_ours) and len(levels) > 1
        has_chapters = not are_scenes and (title is not None or is_sessions or levels[:1] == [1])
        if title is None and not (has_chapters and blocks and blocks[0].level):
            yield Title("chapter", _chapter_title(document.stem, given, leading), day=document.day)
        elif title is None and leading:
            yield Prose(f"# {leading}")
        titles = dict(zip(levels, ("chapter", "scene")[not has_chapters :], strict=False))
        self.has_scenes = "scene" in titles.values()
        yield from self._read([*beside, *blocks], titles, 0)

    def _read(self, blocks: list[_Block], titles: dict[int, str], depth: int) -> Iterator[Piece]:
        for block, following in pairwise([*blocks, _Block("")]):
            source, content = (_without_held(each) for each in (block.source, block.content))
            held = [self.secrets[int(at)] for at in _HELD.findall(block.source)]
            # A heading that is all one secret is a private heading.
            is_secret = bool(block.level and held) and not re.search(r"\w", lonelog.without_scene(_words(content)))
            if (
                block.level in titles
                and 0 < len(words := _words(self._told(block.content) if is_secret else content)) <= MAX_TITLE - 10
            ):
                held = [] if is_secret else held
                first_line = following.source.partition("\n")[0]
                is_all_held = self.is_ours and bool(re.search(r" \| \x01\d++\x02\*$", first_line))
                dated = _DATE_LINE.match(self._told(first_line) if is_all_held else _without_held(first_line))
                is_secret |= bool(dated and is_all_held)
                day = day_in(words) or day_in(dated[0] if dated else "")
                # Afterword's own log has a chapter's title after its date.
                words = _words(dated[0]).partition(" | ")[2] or words if dated and self.is_ours else words
                yield Title(titles[block.level], lonelog.scene_title(words) if self.is_log else words, is_secret, day)
                yield from self._paragraph(_HELD.sub("", _beside_title(block).source))
            elif block.language is not None:
                yield from self._fence(block.language, content, source, depth)
            elif self.is_log and lonelog.is_notation(source):
                yield from self._notation(source)
            elif source.lstrip().startswith(">") and depth < _DEEPEST_QUOTE:
                yield from self._quotation(source, depth)
            elif self.is_log and _DATE_LINE.match(source):
                yield from (
                    [Event([Mechanic(detail=_words(source).replace(" | ", " · "))])] if not self.is_ours else []
                )
            elif source.strip():
                yield from self._paragraph(source)
            for secret in held:
                yield from (
                    self._inside(secret, depth, private=True) if depth < _DEEPEST_QUOTE else [Prose(secret, True)]
                )

    def _told(self, source: str) -> str:
        return _HELD.sub(lambda held: self.secrets[int(held[1])], source)

    def _inside(self, markdown: str, depth: int, *, private: bool) -> Iterator[Piece]:
        for piece in self._read(self._blocks(markdown), {}, depth + 1):
            piece.private |= private
            yield piece

    def _notation(self, source: str) -> Iterator[Piece]:
        """A log's fence is no code, so a secret can take whole lines of it."""
        parts, done = [], 0
        for secret in (each for each in secrets.find(source) if "\n" in source[each.start : each.end]):
            parts += [(source[done : secret.start], False), (secret.markdown, True)]
            done = secret.end
        for lines, is_secret in (*parts, (source[done:], False)):
            read = lonelog.read_notation(lines, tells_story=not self.is_ours, begins_scenes=not self.has_scenes)
            for piece in lonelog.gathered(read):
                piece.private |= is_secret
                yield piece

    def _fence(self, language: str, content: str, source: str, depth: int) -> Iterator[Piece]:
        if language in ironvault.FENCES:
            pieces = ironvault.read_block(content)
            yield from pieces or []
            if pieces is None:
                yield Skipped("A block of mechanics could not be read, and is kept as text.")
                yield Prose(source.replace(language, "", 1))
        elif _PLUG_INS.match(language) and not re.search(r"(?m)^(?:```|#+ )", content):
            why = f"A plug-in’s “{language[:40]}” block holds no story, and is left out."
            if content.strip() or not language.startswith("iron-vault"):
                yield Skipped(why)
        elif language.startswith("ad-") and depth < _DEEPEST_QUOTE:
            content = re.sub(
                r"(?m)^title: ?(.++)$", r"**\1**\n", re.sub(r"(?m)^(?:collapse|icon|color):.*+\n", "", content)
            )
            yield from self._inside(content, depth, private=False)
        elif language == "lonelog" or (self.is_log and language in ("", "text", "txt", "plaintext")):
            yield from self._notation(content)
        else:
            yield Prose(source)

    def _quotation(self, source: str, depth: int) -> Iterator[Piece]:
        inner = re.sub(r"(?m)^[ \t]*+> ?", "", source)
        callout = CALLOUT.match(inner.lstrip())
        kind, rest = (callout[1].lower(), inner.lstrip()[callout.end() :]) if callout else ("", inner)
        title = f"**{callout[2].strip()}**\n\n" if callout and callout[2].strip() else ""
        if self.is_ours and inner.startswith("*Private*\n"):
            yield from self._inside(inner.partition("\n")[2], depth, private=True)
        elif self.is_ours and kind == "example":
            lines = (_words(line).translate(str.maketrans("⟨⟩", "()")) for line in inner.partition("]")[2].split("\n"))
            first, *more = [*filter(None, lines)] or [""]
            yield Event([Mechanic(first), *(Mechanic(detail=line) for line in more)])
        elif "```" in rest or "`iv-" in rest:
            yield from self._inside(title + rest, depth, private=False)
        else:
            yield Prose(source)

    def _paragraph(self, source: str) -> Iterator[Piece]:
        text = _unwrapped(re.sub(r"(?m)(?:^| )\^[\w-]{4,}+$", "", source))
        text = re.sub(r"(?<![\w=\\])==\**+(\w[^=*\n]*+)(?<!\s)\**+==", r"**\1**", text)
        text = _HTML.sub("", re.sub(r"(?i)<img\b[^<>]{0,300}?src=[\"']([^\"'<>]++)[^<>]*+>", r"![](<\1>)", text))
        # Dataview's fields.
        text = re.sub(r"(?<=\w):: ", ": ", re.sub(r"\[(\w[\w ]{0,40}+:: [^\[\]]++)\]", r"(\1)", text))
        text = re.sub(r"(?i)<br ?/?>", " " if "|" in text else "\n", text)
        text, tags = lonelog.with_tags(text) if self.is_log else (text, [])
        first, *parts = _INLINE_MECHANICS.split(text)
        # Only a plain paragraph can be broken in two. In any other, its rolls follow it.
        can_break = not re.search(r"(?m)^\s*+(?:[-+*|#]|\d++[.)])", text)
        said, waiting, continues = [first], list[Mechanic](), False
        is_open = sum(map(first.count, "*_")) % 2
        for code, after in zip(parts[::2], parts[1::2], strict=True):
            mechanics, words = ironvault.read_inline(code)
            waiting += mechanics
            stop = re.match(r"[.,;:!?…)”\"]*+", after)
            is_amid = bool(re.search(r"\w[^\n.!?]*+$", said[-1][-200:]) or re.match(r" ++[a-z]", after))
            said += [(words if is_amid else ""), stop[0] if stop else ""]
            after = after[stop.end() if stop else 0 :]
            if can_break and not is_open and not (words and is_amid) and re.search(r"\w", after):
                yield from _said(said, continues)
                yield Event(waiting)
                said, waiting, continues = [], [], True
            said.append(after)
            is_open ^= sum(map(after.count, "*_")) % 2
        yield from _said(said, continues) if parts else ([Prose(text)] if text.strip() else [])
        if waiting:
            yield Event(waiting)
        yield from lonelog.gathered(iter(tags))


def _said(parts: list[str], continues: bool) -> Iterator[Prose]:
    text = re.sub(r" ++(?=[.,;:!?])|(?<=\S ) ++", "", "".join(parts)).strip()
    if re.search(r"\w", text):
        yield Prose(text, continues=continues)


def _unwrapped(paragraph: str) -> str:
    """A line break stays one in a note, so those that an editor put in at its margin are taken out."""
    *lines, last = paragraph.split("\n")
    fills_margin = all(55 <= len(line) <= 120 and not line.endswith(("  ", "\\")) for line in lines)
    is_plain = not re.search(r"(?m)^\s*+(?:[-+*] |[|>#]|\d++[.)] |\[\^)", paragraph)
    breaks_sentence = any(line.lstrip()[:1].islower() for line in [*lines[1:], last])
    return " ".join(paragraph.split()) if lines and fills_margin and is_plain and breaks_sentence else paragraph


def _chapter_title(stem: str, *given: str) -> str:
    """“Session 2” and “The ferry” make one title, but “02-the-ferry” adds nothing to the second."""
    title = ": ".join(dict.fromkeys(filter(None, given)))
    words = set(re.findall(r"[^\W\d_]++", fold(stem)))
    adds = not words <= set(re.findall(r"[^\W\d_]++", fold(title))) and any(map(str.isdigit, stem))
    return f"{stem}: {title}" if title and adds else title or stem
