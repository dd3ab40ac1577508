"""Markdown: tables and lists under headings, and front matter."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from oracle.dice.faces import quoted
from oracle.tables.readers.cells import Cells, leads_row
from oracle.tables.readers.draft import Draft, check_drafts, is_credit, is_labelled
from oracle.tables.readers.grid import tables_in
from oracle.tables.readers.items import is_lettered, is_marked
from oracle.tables.readers.lists import read_list
from oracle.tables.readers.markup import from_markdown
from oracle.tables.readers.text import one_line
from oracle.tables.table import check_columns, check_rows, check_tables

_HEADING = re.compile(r" {0,3}(#{1,6})[ \t]++(.*)")
_DELIMITER = re.compile(r"\|?+(?: *+:?+[-–—]++:?+ *+\|)++(?: *+:?+[-–—]++:?+)?+|\| *+:?+-++:?+")
_CELL = re.compile(r"((?:[^|\\\[]++|\\.|\[\[[^\[\]]*+\]\]|[^|])*+)\|", re.DOTALL)
_FRONT_MATTER = re.compile(r"\s*+---[ ]*+\n((?:[\w \t#-].*+\n|\n)*?)(?:---|\.\.\.)[ ]*+(?:\n|$)")
# Obsidian's names for blocks, comments, callouts, dice buttons and tags, and the fences of code.
_NOISE = re.compile(r"\^[\w-]++|```.*|~~~.*|<!--.*-->|%%.*%%|\[![\w-]++\].*|`dice:[^`]*+`|(?:#[^\W\d][\w/-]*+ *+)++")
_LIKE_GRID = re.compile(r"^[>|: \t]*+[-–—][-–—|: \t]*+$", re.MULTILINE)
# A heading, or an item of a list with bold words or a link.
_TELLTALE = re.compile(
    r"^(?: {0,3}#{1,6}[ \t]|(?:[-*+]|\d{1,9}[.)]) [^\n*\]]*+(?:\*\*[^\n*]++\*\*|\]\([^\n)]++\)))", re.MULTILINE
)
_MOST_NAMED = 5


@dataclass
class Section:
    heading: str
    # Of the heading, or 0 above the first.
    level: int
    first: int
    lines: list[str] = field(default_factory=list)


def is_markdown(text: str) -> bool:
    return bool(_front_matter(text) or _TELLTALE.search(text))


def has_grid(text: str) -> bool:
    return "|" in text and any(_is_delimiter(found[0]) for found in _LIKE_GRID.finditer(text))


def read_markdown(text: str) -> list[Draft]:
    whole = Draft()
    if front := _front_matter(text):
        for line in front[1].split("\n"):
            key, _, value = line.partition(":")
            if is_labelled(labelled := key + ": " + value.strip(" '\"")):
                whole.note(labelled)
        text = "\n" * front[0].count("\n") + text[front.end() :]
    sections = _sections(text)
    structured = has_grid(text) or any(is_marked(line) for section in sections for line in section.lines if line)
    drafts: list[Draft] = []
    skipped: list[Section] = []
    for section, following in zip(sections, [*sections[1:], None], strict=True):
        found = _grids(section) or _lists(section, structured)
        if not found:
            _note_credits(whole, section.lines)
            introduces = following and following.level > section.level
            if not introduces and any(map(_content, section.lines)):
                skipped.append(section)
        drafts += found
        check_drafts(drafts)
    for draft in drafts:
        draft.name = draft.name or whole.name
        draft.dice = draft.dice or (whole.dice if len(drafts) == 1 else "")
        draft.credits += whole.credits[:20]
    if drafts and skipped:
        drafts[0].remark(_left_as_prose(skipped))
    return drafts


def _left_as_prose(sections: list[Section]) -> str:
    """One warning for them all, since a long note may have many."""
    named = ", ".join(f"{quoted(each.heading, 30)} (line {each.first - 1})" for each in sections[:_MOST_NAMED])
    more = f" and {len(sections) - _MOST_NAMED:,} more" if len(sections) > _MOST_NAMED else ""
    return f"The text under {named}{more} was left out as prose. To make a table of it, put a dash before each row."


def _front_matter(text: str) -> re.Match[str] | None:
    found = _FRONT_MATTER.match(text[:20_000])
    return found if found and re.match(r"\s*+[\w -]++:", found[1]) else None


def _is_delimiter(line: str) -> bool:
    return "|" in line and bool(_DELIMITER.fullmatch(line.strip().lstrip("> ").replace("\t", " ")))


def _words(markdown: str) -> str:
    return one_line(from_markdown(markdown))


def _content(line: str) -> str:
    """The words of a line, unless it is a rule or a credit."""
    words = line and _words(line).strip("-=*_ ")
    return "" if is_credit(words) else words


def _is_terse(line: str) -> bool:
    return len(line) <= 60 and not line.endswith((".", ":", "!")) and not is_credit(line)


def _sections(text: str) -> list[Section]:
    sections = [Section("", 0, 1)]
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if not line:
            sections[-1].lines.append(line)
            continue
        heading = _HEADING.match(line)
        # "# | Result" is the header of a table.
        if heading and not (number < len(lines) and _is_delimiter(lines[number])):
            title = heading[2].rstrip()
            closed = title.rstrip("#")
            sections.append(Section(_words(closed if closed.endswith(" ") else title), len(heading[1]), number + 1))
        else:
            line = re.sub(r"^(?:> ?)++", "", line) if line.startswith(">") else line
            sections[-1].lines.append("" if _NOISE.fullmatch(line.strip()) else line)
    return sections


def _cells(number: int, line: str) -> Cells:
    cells = _CELL.findall(line.strip().removeprefix("|") + " |")
    if len(cells) > 1 and not cells[-1].strip():
        cells.pop()
    check_columns(number, len(cells))
    return Cells(number, [cell and _words(cell.replace("\\|", "|") if "[[" in cell else cell) for cell in cells])


def _grids(section: Section) -> list[Draft]:
    lines = section.lines
    starts = [at - 1 for at, line in enumerate(lines) if at and _is_delimiter(line) and lines[at - 1].strip()]
    check_tables(len(starts))
    drafts: list[Draft] = []
    done = 0
    for start, limit in zip(starts, [*starts[1:], len(lines)], strict=True) if starts else ():
        draft = Draft(section.heading)
        _note_prose(draft, lines[done:start], titled=bool(section.heading) and not drafts)
        _note_list(draft, section, done, start)
        done = start + 2
        body = []
        # An empty line does not end a table while rows follow it.
        while done < limit and (not lines[done].strip() or _is_row(lines, done) or _is_lone_row(lines, done)):
            if lines[done].strip() and (row := _cells(section.first + done, lines[done])).filled:
                body.append(row)
                check_rows(len(body))
            done += 1
        if done < limit and lines[done - 1].strip() and (below := _content(lines[done])):
            draft.leave_out(f"Line {section.first + done}", below)
        header = _cells(section.first + start, lines[start])
        if len(header.filled) > 1 and leads_row(header.at(0)):
            drafts += tables_in(draft, None, [header, *body])
        elif body:
            drafts += tables_in(draft, header, body)
        check_drafts(drafts)
    if drafts:
        _note_credits(drafts[-1], lines[done:])
        _note_list(drafts[-1], section, done, len(lines))
    return drafts


def _is_row(lines: list[str], at: int) -> bool:
    """After an empty line, a pipe that is escaped or in a link does not make one."""
    line = lines[at]
    return "|" in line and bool(lines[at - 1].strip() or _CELL.findall(f"{line} |")[1:]) and not is_credit(line)


def _is_lone_row(lines: list[str], at: int) -> bool:
    """A line without a pipe, in the midst of rows."""
    return (
        "|" in lines[at - 1]
        and at + 1 < len(lines)
        and "|" in lines[at + 1]
        and not any(map(_is_delimiter, lines[at + 2 : at + 3]))
    )


def _note_prose(draft: Draft, lines: list[str], *, titled: bool) -> None:
    prose = [words for line in lines if line and (words := _words(line)).strip("-=")]
    for words in prose:
        if is_credit(words) or is_labelled(words):
            draft.note(words)
        elif not titled and not is_marked(words) and len(words) <= 80 and not words.endswith("."):
            draft.name = words.removesuffix(":")


def _note_credits(draft: Draft, lines: list[str]) -> None:
    for words in filter(is_credit, map(_words, filter(None, lines))):
        draft.note(words)


def _note_list(draft: Draft, section: Section, start: int, stop: int) -> None:
    filled = {at: line for at in range(start, stop) if (line := section.lines[at].strip())}
    marked = [at for at, line in filled.items() if is_marked(line)]
    terse = [at for at, line in filled.items() if _is_terse(line) and _content(line) and not is_labelled(line)]
    # Two short lines may be a title and its byline.
    if rows := marked if len(marked) > 1 else terse if len(terse) > 2 else []:
        draft.remark(
            f"Line {section.first + rows[0]} begins a list beside the table, which was left out. "
            "If it is a table too, give it a heading."
        )


def _lists(section: Section, structured: bool) -> list[Draft]:
    """Where a file has tables or proper lists, its sentences are prose."""
    filled = [line.strip() for line in section.lines if line.strip()]
    marked = any(map(is_marked, filled)) or is_lettered(filled)
    terse = sum(map(_is_terse, filled))
    # A paragraph is one line, or is wrapped in the middle of its sentences.
    sentences = sum(one.endswith(".") and other[:1].isupper() for one, other in pairwise(section.lines))
    prose = structured and not marked and (terse < 2 or 2 * terse <= len(filled)) and sentences < 3
    if prose and not any(line[0].isdigit() for line in filled):
        return []
    drafts = read_list(section.lines, section.first)
    if prose and not any(line.numbers for draft in drafts for line in draft.lines):
        return []
    for at, draft in enumerate(drafts):
        if section.heading and at == 0:
            if draft.name and not marked and not draft.lines[0].numbers:
                draft.remark(f"“{draft.name[:30]}” stands above the rows, and was left out.")
            draft.name = section.heading
        else:
            draft.name = _words(draft.name)
        for line in draft.lines:
            line.text = from_markdown(line.text)
    return drafts
