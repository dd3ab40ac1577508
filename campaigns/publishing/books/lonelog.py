"""Lonelog: notation in code fences, and prose outside them."""

from dataclasses import replace

from django.utils import timezone

from campaigns.journal.markdown import secrets
from campaigns.journal.models import Entry, Subject
from campaigns.play.lonelog import Pen, notate, tag
from campaigns.publishing.books.manuscript import (
    CAST,
    NOTHING_YET,
    PROLOGUE,
    Manuscript,
    Printed,
    heading,
    is_hidden,
    secrecy,
)
from campaigns.publishing.books.markdown import (
    as_file,
    blocks,
    dates,
    escaped,
    fenced,
    front_matter,
    private_properties,
    title_page,
)
from campaigns.publishing.books.nodes import Node, paragraph

_TAGS = {Subject.Kind.CHARACTER: "N", Subject.Kind.PLACE: "L", Subject.Kind.THREAD: "Thread"}


class _Log:
    """A chapter is a session. Where a game has no scenes, each thing that invites a story is one."""

    def __init__(self, manuscript: Manuscript) -> None:
        self.manuscript = manuscript
        self.parts: list[str] = []
        self.pen = Pen()
        self.sessions = self.scenes = 0

    def close_fence(self) -> None:
        if self.pen.lines:
            self.parts.append(fenced("\n".join(self.pen.lines)))
            self.pen.lines.clear()

    def say(self, markdown: str) -> None:
        self.close_fence()
        self.parts.append(markdown)

    def begin_session(self, entry: Entry) -> None:
        """Whatever comes before the first chapter is session zero."""
        self.sessions += bool(entry.chapter)
        title = escaped(heading(entry, entry.chapter) if entry.chapter else PROLOGUE)
        self.say(f"## Session {self.sessions}\n*Date: {timezone.localdate(entry.made_at)} | {title}*")

    def tell(self, prose: list[Node]) -> None:
        self.say(blocks(map(_unfenced, prose)))

    def add(self, entry: Entry) -> None:
        if entry.chapter or not self.parts:
            self.begin_session(entry)
        if is_hidden(entry):
            self.close_fence()
        written = len(self.pen.lines)
        scene = entry.heading[1] if entry.level and not (entry.chapter or entry.is_summed_up) else None
        if entry.is_summed_up:
            self.pen.consequence(entry.caption)
        elif entry.gist:
            self.pen.gist(entry.gist)
        elif not entry.is_note and self.manuscript.detail.has_dice:
            context = notate(entry.fact, self.pen)
            scene = entry.title or context
        elif entry.is_note and not entry.level:
            self.tell(self.manuscript.note(entry.note))
        if scene:
            lines = self.pen.lines[written:]
            del self.pen.lines[written:]
            self.scenes += 1
            self.say(f"### S{self.scenes} *{escaped(heading(entry, scene))}*")
            self.pen.lines += lines
        if is_hidden(entry) and self.pen.lines:
            self.close_fence()
            self.parts[-1] = secrets.as_callout(self.parts[-1])


def _unfenced(block: Node) -> Node:
    """A fence of the player's own would be read as notation."""
    if block.kind == "code":
        lines = [Node("mono", [line.strip()]) for line in block.text.split("\n") if line.strip()]
        return paragraph(*[part for line in lines for part in (Node("break"), line)][1:])
    return replace(block, children=[_unfenced(each) if isinstance(each, Node) else each for each in block.children])


def write_lonelog(manuscript: Manuscript) -> Printed:
    log = _Log(manuscript)
    for entry in manuscript.entries():
        log.add(entry)
    if not log.parts:
        log.say(NOTHING_YET)
    if faces := [(figure, face) for figure, face in manuscript.extent.figures if face]:
        log.say(f"## {manuscript.game.protagonist}")
    for figure, face in faces:
        log.pen.lines.append(tag("PC", figure.name))
        log.tell(manuscript.picture(face.key, kind="portrait"))
    if manuscript.cast:
        log.say(f"## {CAST}")
    for subject in manuscript.cast:
        kind = Subject.Kind(subject.kind)
        status = ["Closed"] if subject.closed else ["Open"] if kind is Subject.Kind.THREAD else []
        log.pen.lines.append(tag(_TAGS[kind], subject.name, *status, *secrecy(subject)))
        if described := manuscript.prose(subject.html) + manuscript.picture_of(subject):
            log.tell(described)
    log.close_fence()
    properties = {
        "title": manuscript.title,
        "ruleset": manuscript.game.title,
        "pcs": ", ".join(figure.name for figure in manuscript.portrait.figures),
    } | dates(manuscript, "start_date", "last_update")
    properties |= {"player": manuscript.byline} if manuscript.byline else {}
    properties |= private_properties(manuscript)
    return as_file(manuscript, [front_matter(properties), *title_page(manuscript), *log.parts], "lonelog.md")
