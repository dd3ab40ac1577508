"""The shape of an archive. Every release must read it: a change here adds an Upgrade in journal/formats.py.

The docstrings are published, in the JSON Schema.
"""

from datetime import datetime
from typing import Annotated, Literal
from uuid import UUID

from msgspec import Meta, Raw, Struct, field

from campaigns.common.body_limits import USUAL_BODY
from campaigns.common.fields import MAX_PROSE
from campaigns.common.requests import MAX_NUMBER
from campaigns.journal.markdown.parsing import KEY, KEY_LENGTH
from campaigns.journal.models import MAX_BLURB, MAX_PICTURE_WORDS, MAX_REMINDER, MAX_TITLE
from campaigns.journal.privacy.hiding import MAX_OTHER_USES
from campaigns.play.rules.limits import MAX_CAPTION, MAX_ENTRIES
from campaigns.play.rules.moves import Count, Number
from oracle.tables import table

CAMPAIGN = "afterword-campaign"
ACCOUNT = "afterword-account"
MAX_KEPT = 1000
# The file in an archive that has its `Head`.
HEAD = "campaign.json"

Moment = Annotated[datetime, Meta(tz=True)]
Title = Annotated[str, Meta(min_length=1, max_length=MAX_TITLE)]
Line = Annotated[str, Meta(max_length=MAX_TITLE)]
Blurb = Annotated[str, Meta(max_length=MAX_BLURB)]
PictureWords = Annotated[str, Meta(max_length=MAX_PICTURE_WORDS)]
# Empty for none. The picture may have been deleted.
PictureKey = Annotated[str, Meta(pattern=f"^(?:{KEY})?$", max_length=KEY_LENGTH)]
Prose = Annotated[str, Meta(max_length=MAX_PROSE)]
Caption = Annotated[str, Meta(max_length=MAX_CAPTION)]
Typed = Annotated[str, Meta(max_length=USUAL_BODY)]
Version = Annotated[int, Meta(ge=1, le=10**9)]
Hidden = Annotated[str, Meta(max_length=1000)]
Tally = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]
Uses = Annotated[list[Hidden], Meta(max_length=MAX_OTHER_USES)]
# The SHA-256 of a Datasworn file, which lies in the zip as packages/DIGEST.json.
Digest = Annotated[str, Meta(pattern="^[0-9a-f]{64}$", max_length=64)]
Digests = Annotated[list[Digest], Meta(max_length=MAX_KEPT)]
CollectionName = Annotated[str, Meta(max_length=table.MAX_TITLE)]
Total = Annotated[int, Meta(ge=-(2**62), le=2**62)]


class Record(Struct, forbid_unknown_fields=True, gc=False):
    pass


def records(parent: type[Record] = Record) -> list[type[Record]]:
    found = (each for child in parent.__subclasses__() for each in (child, *records(child)))
    return [each for each in found if each.__module__ == __name__]


class Entry(Record):
    """A fact that a step wrote in the journal, where its place is its number.

    `title` is the player's own for its heading. The player keeps one that is `hidden` from readers.
    """

    number: Number
    kind: str
    made_at: Moment
    private: bool
    fact: Raw
    title: Line = ""
    hidden: bool = False


class Move(Record):
    number: Number
    label: Caption
    move: Annotated[str, Meta(max_length=40)]
    typed: Annotated[str, Meta(max_length=3 * USUAL_BODY)]
    made_at: Moment
    entries: Annotated[list[Entry], Meta(max_length=MAX_ENTRIES)]


class Step(Move):
    """One move. `typed` is the query string that fills the card `move` in again after an undo.

    A `private` one was made from a private box. `withheld` has the words that readers do not get because of it.
    `before` is the state before it: whole, or as a JSON Patch on that of the step before.
    """

    before: Raw
    private: bool = False
    withheld: Typed = ""


class UndoneStep(Move):
    """A step that Redo can bring back. `after` is a state, or a JSON Patch on the last; for the first, the present."""

    after: Raw
    private: bool = False
    withheld: Typed = ""


class EarlierText(Record):
    """A text that the `note` of this number had. They are in the order of their notes, and then of their versions."""

    note: Number
    version: Version
    saved_at: Moment
    markdown: Prose


class Note(Record):
    """Prose, sorted into the journal by place and rank. A deleted one has `deleted_at` in place of `made_at`.

    `continues` is the number of the note whose sentence it finishes after a roll, or 0.
    `told_before` is the number of the undone entry that it told, or 0.
    With `heading`, its text is the title of a chapter or a scene.
    """

    number: Number
    code: UUID
    place: Number
    rank: Count
    made_at: Moment | None
    edited_at: Moment
    deleted_at: Moment | None
    tells: Number | None
    told_as: Annotated[str, Meta(max_length=20)]
    caption: Caption
    undone: bool
    private: bool
    version: Version
    markdown: Prose
    continues: Tally = 0
    told_before: Tally = 0
    heading: Literal["", "chapter", "scene"] = ""


class Box(Record):
    """The text box that a draft waits in: the note that it would become, and where that would stand."""

    code: UUID
    slot: Hidden = "composer"
    version: Tally = 0
    tells: Tally = 0
    after: Tally = 0
    told_as: Hidden = ""
    caption: Hidden = ""
    prompt: Hidden = ""
    private: bool = False


class Draft(Record):
    """Text that was typed and not saved. `fullest` is a longer text that it had, if a few words were taken out."""

    key: UUID
    count: Tally
    edited_at: Moment
    box: Box
    markdown: Typed
    fullest: Typed = ""


class Subject(Record):
    """One of the cast. Its former names are kept without case and accents. Readers' cast leaves out the unlisted.

    For a `private` name readers get the `stand_in`, but not in its `other_uses`, where those words are not the name.
    """

    number: Number
    kind: Literal["character", "place", "thread"]
    name: Title
    former_names: Raw
    closed: bool
    private: bool
    version: Version
    markdown: Prose
    unlisted: bool = False
    picture: PictureKey = ""
    pinned: bool = False
    stand_in: Line = ""
    other_uses: Uses = []


class FormerSubject(Subject):
    """One of the cast as it was until it was changed or deleted, when the campaign's last number was `until`."""

    until: Tally = 0


class GoneName(Record):
    """A private name that has outlasted its member of the cast."""

    number: Number
    kind: Literal["character", "place", "thread"]
    name: Title
    former_names: Raw
    stand_in: Line
    other_uses: Uses


class Origin(Record):
    """What a branch left: the campaign that was created at this moment, in a scene or chapter, after these words."""

    created_at: Moment
    left_in: Caption
    left_after: Caption


class Picture(Record):
    """The file `pictures/KEY.jpg` or `pictures/KEY.png`, which Markdown names as `picture:KEY`."""

    key: Annotated[str, Meta(pattern=f"^{KEY}$", max_length=KEY_LENGTH)]
    name: Line
    alt: PictureWords
    caption: PictureWords
    added_at: Moment


class Edition(Record):
    """With `sums_up`, an event that nobody told gets a line where the dice are hidden."""

    byline: Line = ""
    dedication: Blurb = ""
    cover: PictureKey = ""
    sums_up: bool = False


class Settings(Record):
    own_dice: bool
    shows_odds: bool
    writes_privately: bool = False


class Head(Record, kw_only=True):
    """The file campaign.json. Things are named by their number in the campaign, up to `last_number`.

    Each of its `packages` is the Datasworn file `packages/DIGEST.json`, named by its SHA-256.
    """

    format: Literal["afterword-campaign"]
    version: Version
    game: str
    title: Title
    blurb: Blurb
    created_at: Moment
    played_at: Moment
    archived_at: Moment | None
    binned_at: Moment | None
    settings: Settings
    # With room to play on.
    last_number: Annotated[int, Meta(ge=0, le=MAX_NUMBER // 2)]
    state: Raw
    reminder: Annotated[str, Meta(max_length=MAX_REMINDER)] = ""
    origin: Origin | None = None
    edition: Edition = field(default_factory=Edition)
    packages: Digests = []


# Each is a file beside the head, such as steps.jsonl, with a record on each line.
LISTS: dict[str, type[Record]] = {
    "steps": Step,
    "undone_steps": UndoneStep,
    "notes": Note,
    "earlier_texts": EarlierText,
    "drafts": Draft,
    "cast": Subject,
    "former_cast": FormerSubject,
    "gone_names": GoneName,
    "pictures": Picture,
}


def package_file(digest: str) -> str:
    return f"packages/{digest}.json"


class TableRow(Record, array_like=True):
    low: Total
    high: Total
    text: Annotated[str, Meta(max_length=table.MAX_FILE)]


# Lists of short items take many times their size in memory, so these two are left raw until their size is known.
FormerNames = list[Caption]
TableRows = Annotated[list[TableRow], Meta(min_length=1, max_length=table.MAX_ROWS)]


class Table(Record):
    name: Annotated[str, Meta(min_length=1, max_length=table.MAX_TITLE)]
    dice: Annotated[str, Meta(max_length=table.MAX_DICE_TEXT)]
    credit: Annotated[str, Meta(max_length=table.MAX_CREDIT)]
    rows: Raw
    collection: CollectionName = ""


class Pin(Record):
    """One of the manifest's tables by its name; or, with `built_in`, a built-in one or the id of a ruleset's.

    `since` is the campaign's last number when it was pinned, and `until` that when it was unpinned, or 0.
    """

    table: str
    built_in: bool
    since: Tally = 0
    until: Tally = 0


class Listed(Record):
    file: str
    pins: list[Pin]
    former_pins: list[Pin] = []
    collections: list[CollectionName] = []


class Manifest(Record):
    """The file manifest.json in an account's zip: the library, and the archives that lie beside it.

    `kept` has what each game keeps in the account, by the game's key.
    """

    format: Literal["afterword-account"]
    version: Version
    campaigns: list[Listed]
    tables: Annotated[list[Table], Meta(max_length=table.MAX_LIBRARY)]
    kept: dict[str, Annotated[list[Raw], Meta(max_length=MAX_KEPT)]] = {}
    packages: Digests = []
