from dataclasses import dataclass, field
from uuid import UUID, uuid4

from campaigns.journal.models import Entry, Note

INVITATIONS = {
    "meaning": "Say what it means",
    "scene": "Set the scene",
    "epitaph": "Write an epitaph",
    "epilogue": "Write the epilogue",
    "": "Write a note",
}


@dataclass(frozen=True)
class Writer:
    """A text box in the journal. `slot` is the id of the element that it stands in."""

    slot: str = "composer"
    code: UUID = field(default_factory=uuid4)
    version: int = 0
    markdown: str = ""
    tells: int = 0
    told_as: str = ""
    caption: str = ""
    prompt: str = ""
    errors: tuple[str, ...] = ()
    # The stored text, when it was changed elsewhere during this edit.
    theirs: Note | None = None

    @property
    def invitation(self) -> str:
        return "Edit this note" if self.version else INVITATIONS.get(self.told_as, "Write what happened")

    @classmethod
    def telling(cls, entry: Entry) -> "Writer":
        fact = entry.fact
        slot = f"tell-{entry.number}"
        return cls(slot, tells=entry.number, told_as=fact.told_as, caption=entry.caption, prompt=fact.prompt)

    @classmethod
    def editing(cls, note: Note) -> "Writer":
        return cls(
            f"entry-{note.entry.number}",
            note.code,
            note.version,
            note.markdown,
            tells=note.tells.number if note.tells else 0,
            told_as=note.told_as,
            caption=note.caption,
            prompt=note.tells.fact.prompt if note.tells else "",
        )
