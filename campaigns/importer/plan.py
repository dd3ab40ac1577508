"""What becomes of each file: story, one of the cast, or nothing. The player can change every guess."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import PurePosixPath

from django.db import models

from campaigns.archive.refusals import BadArchive
from campaigns.common.folding import fold
from campaigns.importer import lonelog
from campaigns.importer.documents import Document, read_document
from campaigns.importer.files import NOTES, PICTURES, File, hidden_part
from campaigns.importer.links import WIKILINK, as_name, target_key
from campaigns.importer.ordering import in_order, is_session
from campaigns.importer.passages import leading_title
from campaigns.jobs.work import Work
from campaigns.journal.markdown import secrets
from campaigns.journal.models import MAX_TITLE, UNTITLED
from campaigns.journal.pictures import gallery, resizing
from oracle.decoding import GUESSED
from oracle.text import clipped

MAX_NOTES, MAX_TEXT = 5_000, 100 * 2**20
MAX_ALIASES = 20


class Role(models.TextChoices):
    STORY = "story", "Story"
    PRIVATE = "private", "Private story"
    CHARACTER = "character", "A character"
    PLACE = "place", "A place"
    THREAD = "thread", "A thread"
    EMBEDDED = "embedded", "Where embedded"
    LEFT_OUT = "left-out", "Left out"


# A file's type or tag, or the name of a folder that holds it, without case, accents or the s of a plural.
_CLUES = {
    Role.LEFT_OUT: "template|plantilla|vorlagen|modele|шаблоны|custom content|excalidraw|rule",
    Role.STORY: "session|journal|diary|chapter|log|story|scene|episode|daily|sitzung(?:en)?|kapitel|sesione?|сессии",
    Role.CHARACTER: (
        "n?pc|character|people|person|cast|faction|foe|monster|creature|companion|connection|allies|enemies|"
        "personaje|personnage|personaggi|personagen|personen|charaktere?|figuren|nsc|pnj|персонажи|人物"
    ),
    Role.PLACE: (
        "place|location|settlement|town|city|cities|region|planet|sector|site|dungeon|map|"
        "orte?|lugar(?:e)?|lieux?|luoghi|места|локации|場所|地点"
    ),
    Role.THREAD: "thread|quest|vow|progress|clock|plot|mystery|mysteries",
}
_PLACE_NAME = re.compile(
    r"\b(?:inn|tavern|keep|castle|tower|forest|wood|river|lake|sea|mount|hill|vale|valley|village|town|city|port|flat|"
    r"harbou?r|isle|island|station|ruin|temple|abbey|cave|mine|marsh|fen|road|bridge|ford|hall|mill|desert|pass)s?\b"
)
_NO_STORY = re.compile(r"(?i)\A(?:readme|licen[cs]e)\n|<%\s*+tp\.|\{\{title\}\}")
# A property that only leads from one part of the story to another.
_LEADS_ON = re.compile(r"next|prev|up$|down$|parent|related|session|chapter")
# An item of a list of contents, perhaps with a few words after it.
_LISTED = re.compile(r"[\s>]*+(?:[-*+]|\d++[.)])?\s*+(?:\[\[[^\[\]]++\]\]|\[[^\[\]]++\]\([^()]++\))\s*+(?:$|[-–—:])")


@dataclass
class Planned:
    path: str
    role: Role
    name: str
    aliases: list[str]
    words: int
    # The role is the player's, and not the guess.
    is_chosen: bool = False
    # Only secrets refer to it.
    is_secret: bool = False

    @property
    def is_cast(self) -> bool:
        return self.role in (Role.CHARACTER, Role.PLACE, Role.THREAD)

    @property
    def is_story(self) -> bool:
        return self.role in (Role.STORY, Role.PRIVATE)


@dataclass
class Plan:
    title: str
    # In the order of the story.
    notes: list[Planned] = field(default_factory=list)
    pictures: list[str] = field(default_factory=list)
    # Each a path, and why it is skipped or what else the player should know of it.
    remarks: list[tuple[str, str]] = field(default_factory=list)
    # Where one file is in Lonelog, any may be.
    is_log: bool = False


@dataclass
class _Linked:
    """The keys of the notes that others link, by how they do."""

    in_prose: set[str] = field(default_factory=set)
    embedded: set[str] = field(default_factory=set)
    # With their positions.
    listed: dict[str, int] = field(default_factory=dict)

    # By each note's path: what it refers to anywhere, and what outside its secrets.
    every: dict[str, set[str]] = field(default_factory=dict)
    public: dict[str, set[str]] = field(default_factory=dict)

    def read(self, document: Document) -> None:
        """A list of contents, or "Next: [[The fen]]", makes no person of a chapter."""
        self.every[document.path] = _targets(document.text) | {
            key for name, said in document.told.items() if not _LEADS_ON.match(name) for key in _targets(said)
        }
        self.public[document.path] = set() if document.is_private else _targets(secrets.removed(document.text))
        for line in (line for line in document.text.split("\n") if "[" in line):
            links = [
                (each["embed"], target_key(each["target"] or each["address"] or "")) for each in WIKILINK.finditer(line)
            ]
            self.embedded.update(key for is_embedded, key in links if is_embedded)
            keys = [key for _, key in links]
            if _LISTED.match(line):
                self.listed.setdefault(keys[0] if keys else "", len(self.listed))
            elif len(re.findall(r"[^\W\d]{2,}|[\u3040-\u9fff]", WIKILINK.sub("", line))) > 1:
                self.in_prose |= {*keys} - {target_key(document.path)}

    def only_secret(self, notes: Sequence[Planned]) -> list[Planned]:
        """The notes that others refer to, but only in secrets, or from notes that are themselves secret so."""
        paths: dict[str, list[str]] = defaultdict(list)
        for note in notes:
            for key in {target_key(note.path), *map(fold, note.aliases)}:
                paths[key].append(note.path)

        def reached(links: dict[str, set[str]], origin: str) -> set[str]:
            return {path for key in links[origin] for path in paths.get(key, ())} - {origin}

        # Sessions often link each other in a ring, so the search begins at all that no secret refers to.
        doubted = {path for origin in self.every for path in reached(self.every, origin) - reached(self.public, origin)}
        behind = list(doubted)
        while behind:
            found = reached(self.every, behind.pop()) - doubted
            doubted |= found
            behind += found
        waiting = [
            note.path
            for note in notes
            if note.path not in doubted or is_session(PurePosixPath(note.path).stem, surely=True)
        ]
        public = set(waiting)
        while waiting:
            found = reached(self.public, waiting.pop()) - public
            public |= found
            waiting += found
        return [note for note in notes if note.path not in public]

    def role(self, note: Planned) -> Role:
        if self.in_prose & {target_key(note.path), *map(fold, note.aliases)}:
            return Role.PLACE if _PLACE_NAME.search(fold(note.name)) else Role.CHARACTER
        return Role.EMBEDDED if target_key(note.path) in self.embedded else note.role


def _targets(text: str) -> set[str]:
    return {target_key(each["target"] or each["address"] or "") for each in WIKILINK.finditer(text)} - {""}


def survey(files: Sequence[File], called: str, work: Work) -> Plan:
    """`called` is the name of the zip or the folder, if there was one."""
    plan, linked, unsure, titles = Plan(""), _Linked(), list[Planned](), list[str]()
    days: dict[str, date | None] = {}
    private: set[str] = set()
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
        if document.is_guessed:
            plan.remarks.append((file.path, GUESSED))
        role = _role(document, len(root))
        aliases = [as_name(each) for each in document.listed("aliases", "alias")[:MAX_ALIASES]]
        name = as_name(document.stem if role is Role.STORY else document.said("name") or document.stem)
        if document.is_private:
            private.add(file.path)
        plan.notes.append(Planned(file.path, role or Role.STORY, name, aliases, len(document.text.split())))
        if not role:
            unsure.append(plan.notes[-1])
        linked.read(document)
        days[file.path], plan.is_log = document.day, plan.is_log or lonelog.is_log(document.text)
        if document.said("iron-vault-kind") == "campaign" or len(notes) == 1:
            titles.append(document.said("title", "name") or leading_title(document.text) or document.stem)
    if not plan.notes:
        causes = [f"{path}: {why}" for path, why in plan.remarks if path.lower().endswith(NOTES)]
        raise BadArchive(causes[0] if causes else "There is no Markdown file among these.")
    for note in unsure:
        note.role = linked.role(note)
    for note in linked.only_secret(plan.notes):
        note.is_secret = True
    if not any(note.is_story for note in plan.notes):
        max(plan.notes, key=lambda note: note.words).role = Role.STORY
    for note in plan.notes:
        if note.role is Role.STORY and (note.is_secret or note.path in private):
            note.role = Role.PRIVATE
    story = [note.path for note in plan.notes if note.is_story]
    order = in_order({note.path: days[note.path] for note in plan.notes}, story, linked.listed)
    plan.notes.sort(key=lambda note: order[note.path])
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
        elif file.size > resizing.MAX_BYTES:
            plan.remarks.append((file.path, f"It is larger than {resizing.MAX_BYTES // 2**20} MB."))
        elif len(plan.pictures) >= gallery.MAX_PICTURES or (size := size + file.size) > 2 * gallery.MAX_BYTES:
            plan.remarks.append((file.path, gallery.FULL))
        else:
            plan.pictures.append(file.path)
    plan.remarks += [(part, "It is hidden, and holds a program’s own files.") for part in hidden if part[:2] != "._"]
    if len(notes) > MAX_NOTES or sum(file.size for file in notes) > MAX_TEXT:
        raise BadArchive(f"A journal has at most {MAX_NOTES:,} notes, and {MAX_TEXT // 2**20} MB of them.")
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
    path, text = PurePosixPath(document.path), document.text
    folders = list(map(_clued, reversed(path.parent.parts[root_depth:])))
    if Role.LEFT_OUT in (*folders, *map(_clued, path.suffixes)) or _NO_STORY.search(f"{path.stem}\n{text}"):
        return Role.LEFT_OUT
    is_played = "```iron-vault-mechanics" in text or "`iv-" in text or lonelog.is_log(text)
    clues = [
        *map(_clued, document.listed("iron-vault-kind", "type", "kind", "category")),
        Role.STORY if is_session(document.stem, surely=True) else None,
        *folders,
        *map(_clued, document.listed("tags", "tag")[:50]),
        Role.STORY if is_session(document.stem, surely=False) or is_played else None,
        Role.PLACE if "```leaflet" in text else None,
    ]
    return next(filter(None, clues), None)


def _clued(clue: str) -> Role | None:
    """“02 NPCs” and “Session notes” say what they hold, and “Quest for the Grail” does not."""
    words = re.findall(r"[^\W\d_]++", fold(clue[:200]))
    said = [" ".join(words), *words] if len(words) < 3 and not re.search(r"[^\W\d][ -]?\d", clue) else []
    return next((role for each in said for role, known in _CLUES.items() if re.fullmatch(f"(?:{known})s?", each)), None)
