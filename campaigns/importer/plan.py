"""What becomes of each file: story, one of the cast, or nothing. The player can change every guess."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from django.db import models

from campaigns.archive.refusals import BadArchive
from campaigns.importer import lonelog
from campaigns.importer.documents import Document, day_in, read_document
from campaigns.importer.files import NOTES, PICTURES, File, hidden_part
from campaigns.importer.links import WIKILINK, as_name, target_key
from campaigns.importer.passages import leading_title
from campaigns.journal import imaging, pictures
from campaigns.journal.folding import fold
from campaigns.journal.long_work import Work
from campaigns.journal.models import MAX_TITLE, UNTITLED
from oracle.decoding import GUESSED
from oracle.text import clipped

MOST_NOTES, MOST_TEXT = 5_000, 100 * 2**20
MOST_ALIASES = 20


class Role(models.TextChoices):
    STORY = "story", "Story"
    CHARACTER = "character", "A character"
    PLACE = "place", "A place"
    THREAD = "thread", "A thread"
    LEFT_OUT = "left-out", "Left out"


# In a file's type or tags, or in the name of a folder that holds it.
_CLUES = {
    Role.LEFT_OUT: r"template|custom content|excalidraw",
    Role.STORY: r"session|journal|diary|chapter|log|story|scene|episode|daily|sitzung|kapitel",
    Role.CHARACTER: r"n?pc|character|people|person|cast|faction|foe|monster|creature|companion|connection|allies",
    Role.PLACE: r"place|location|settlement|town|city|cities|region|planet|sector|site|dungeon|map|orte",
    Role.THREAD: r"thread|quest|vow|progress|clock|plot|mystery|mysteries",
}
_PLACE_NAME = re.compile(
    r"\b(?:inn|tavern|keep|castle|tower|forest|wood|river|lake|sea|mount|hill|vale|valley|village|town|city|port|"
    r"harbou?r|isle|island|station|ruin|temple|abbey|cave|mine|marsh|fen|road|bridge|ford|hall|mill)s?\b|(?:ford|ton)$"
)
_SITTING = re.compile(r"^\d|\b(?:session|chapter|part|day|episode|scene|act|entry|sitzung|kapitel|s)[ _.#-]*+\d")
_FIRST, _LAST = re.compile(r"\b(?:prologue|prolog|prelude|intro|introduction)\b"), re.compile(r"\bepilog(?:ue)?\b")


@dataclass
class Planned:
    path: str
    role: Role
    name: str
    aliases: list[str]
    words: int

    @property
    def is_cast(self) -> bool:
        return self.role not in (Role.STORY, Role.LEFT_OUT)


@dataclass
class Plan:
    title: str
    # In the order of the story.
    notes: list[Planned] = field(default_factory=list)
    pictures: list[str] = field(default_factory=list)
    # Each a path, and why it is skipped or what else the player should know of it.
    remarks: list[tuple[str, str]] = field(default_factory=list)


def survey(files: Sequence[File], called: str, work: Work) -> Plan:
    """`called` is the name of the zip or the folder, if there was one."""
    plan, linked, unsure, titles = Plan(""), set[str](), list[Planned](), list[str]()
    notes = _sort_out(files, plan)
    root = _common_folders([each.path for each in notes])
    for done, file in enumerate(notes):
        work.report("Reading the notes", done, len(notes))
        try:
            document = read_document(file)
        except BadArchive as error:
            plan.remarks.append((file.path, str(error)))
            continue
        if not (document.text.strip() or document.properties):
            plan.remarks.append((file.path, "It is empty."))
            continue
        plan.remarks += [(file.path, GUESSED)] * document.is_guessed
        role = _role(document, len(root))
        aliases = [as_name(each) for each in document.listed("aliases", "alias")[:MOST_ALIASES]]
        name = as_name(document.said("name") or document.stem)
        plan.notes.append(Planned(file.path, role or Role.STORY, name, aliases, len(document.text.split())))
        unsure += [plan.notes[-1]] * (not role)
        linked |= _linked_in_prose(document)
        if document.said("iron-vault-kind") == "campaign" or len(notes) == 1:
            titles.append(document.said("title", "name") or leading_title(document.text) or document.stem)
    if not plan.notes:
        causes = [f"{path}: {why}" for path, why in plan.remarks if path.lower().endswith(NOTES)]
        raise BadArchive(causes[0] if causes else "There is no Markdown file among these.")
    for note in unsure:
        if linked & {target_key(note.path), *map(fold, note.aliases)}:
            note.role = Role.PLACE if _PLACE_NAME.search(fold(note.name)) else Role.CHARACTER
    if not any(note.role is Role.STORY for note in plan.notes):
        max(plan.notes, key=lambda note: note.words).role = Role.STORY
    plan.notes.sort(key=lambda note: _natural(note.path))
    plan.title = clipped(" ".join(next(filter(None, [*titles, *root[-1:], called]), UNTITLED).split()), MAX_TITLE)
    return plan


def _sort_out(files: Sequence[File], plan: Plan) -> list[File]:
    """Returns the notes, and gives the plan the rest."""
    notes, hidden, size = [], dict[str, None](), 0
    for file in files:
        if part := hidden_part(file.path):
            hidden[part] = None
        elif file.suffix in NOTES:
            notes.append(file)
        elif file.suffix not in PICTURES:
            plan.remarks.append((file.path, "It is neither Markdown nor a picture of a kind that Afterword takes."))
        elif file.size > imaging.MOST_BYTES:
            plan.remarks.append((file.path, f"It is larger than {imaging.MOST_BYTES // 2**20} MB."))
        elif len(plan.pictures) >= pictures.MOST_PICTURES or (size := size + file.size) > 2 * pictures.MOST_BYTES:
            plan.remarks.append((file.path, pictures.FULL))
        else:
            plan.pictures.append(file.path)
    plan.remarks += [(part, "It is hidden, and holds a program’s own files.") for part in hidden if part[:2] != "._"]
    if len(notes) > MOST_NOTES or sum(file.size for file in notes) > MOST_TEXT:
        raise BadArchive(f"A journal has at most {MOST_NOTES:,} notes, and {MOST_TEXT // 2**20} MB of them.")
    return notes


def _common_folders(paths: list[str]) -> list[str]:
    levels = zip(*(PurePosixPath(path).parent.parts for path in paths), strict=False)
    common: list[str] = []
    for names in levels:
        if len(set(names)) > 1:
            break
        common.append(names[0])
    return common


def _role(document: Document, root_depth: int) -> Role | None:
    """None where only other notes' links can tell."""
    if document.said("iron-vault-kind") == "campaign":
        has_prose = re.sub(r"(?ms)^```.*?^```|^#.*?$", "", document.text[:10_000]).strip()
        return Role.STORY if has_prose else Role.LEFT_OUT
    folders = PurePosixPath(document.path).parent.parts[root_depth:]
    clues = [*document.listed("iron-vault-kind", "type", "kind", "category", "tags", "tag")[:50], *reversed(folders)]
    if re.search(
        rf"\b(?:{_CLUES[Role.LEFT_OUT]})s?\b", fold(" ".join([*folders, *PurePosixPath(document.path).suffixes]))
    ):
        return Role.LEFT_OUT
    stem = fold(document.stem)
    is_sitting = _SITTING.search(stem) or _FIRST.search(stem) or _LAST.search(stem) or day_in(stem)
    for clue in map(fold, clues):
        for role, words in _CLUES.items():
            if re.search(rf"(?<![a-z])(?:{words})s?(?![a-z])", clue):
                return role
    is_played = "```iron-vault-mechanics" in document.text or "`iv-" in document.text or lonelog.is_log(document.text)
    return Role.STORY if is_sitting or is_played else Role.PLACE if "```leaflet" in document.text else None


def _linked_in_prose(document: Document) -> set[str]:
    """A list of contents, or "Next: [[The fen]]", makes no person of a chapter."""
    lines = (line for line in document.text.split("\n") if "[" in line)
    said = (line for line in lines if len(re.findall(r"[^\W\d]{2,}|[\u3040-\u9fff]", WIKILINK.sub("", line))) > 1)
    targets = (found["target"] or found["address"] or "" for line in said for found in WIKILINK.finditer(line))
    return set(map(target_key, targets)) - {target_key(document.path)}


def _natural(path: str) -> tuple[int, list[str]]:
    """Session 2 comes before Session 10, and both before a note that has no number."""
    whole = fold(path.rpartition(".")[0])
    stem = whole.rpartition("/")[2]
    is_numbered = any(map(str.isdigit, stem))
    rank = 1 if is_numbered else 0 if _FIRST.search(stem) else 2 if _LAST.search(stem) else 3
    return rank, [part.zfill(12) if part.isdigit() else part.strip(" _-") for part in re.split(r"([0-9]+|/)", whole)]
