"""The undone steps that Redo can bring back, from the lowest number on."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

import msgspec

from campaigns.journal import quota
from campaigns.journal.facts import Fact, load_fact
from campaigns.journal.models import Campaign, Entry, MadeMove, Step, UndoneStep
from campaigns.journal.packing import Packer
from campaigns.journal.timeline import entries
from campaigns.play.engine import snapshots


class Kept(msgspec.Struct):
    """An undone entry: its fact, and the fields that cannot be derived from the fact."""

    number: int
    kind: str
    made_at: datetime
    private: bool
    data: Any
    format: int
    title: str = ""
    hidden: bool = False

    @property
    def fact(self) -> Fact:
        return load_fact(self.kind, self.data, self.format)


def undone(step: Step, written: Sequence[Entry], after: object, packer: Packer) -> UndoneStep:
    """Not saved yet. The packer has had the steps that were undone before it."""
    kept = [Kept(*(getattr(each, name) for name in Kept.__struct_fields__)) for each in written]
    row = UndoneStep(campaign=step.campaign, entries=msgspec.to_builtins(kept), **step.particulars())
    row.packed, row.is_base = packer.pack(snapshots.dump(after))
    return row


def packer(campaign: Campaign) -> Packer:
    """Return the packer for the next step that is undone."""
    return Packer.after(campaign.undone_steps.order_by("number")) if campaign.redoable else Packer()


def kept(stored: Any) -> list[Kept]:
    return msgspec.convert(stored, list[Kept])


def entries_again(undone: UndoneStep, step: Step) -> list[Entry]:
    """Not saved yet."""
    written = []
    for each in kept(undone.entries):
        entry = entries.entry_for(step, each.fact, each.number)
        entry.made_at, entry.private, entry.hidden = each.made_at, each.private, each.hidden
        entry.retitle(each.title)
        written.append(entry)
    return written


def next_step(campaign: Campaign) -> MadeMove | None:
    return campaign.undone_steps.order_by("number").only("campaign", "label").first() if campaign.redoable else None


def end(campaign: Campaign) -> None:
    """Discard the steps that could be redone. The caller must hold the campaign's lock, and save the campaign."""
    if campaign.redoable:
        quota.add(campaign.owner_id, -quota.stored_weight(campaign.undone_steps.all()))
        campaign.undone_steps.all().delete()
        campaign.redoable = 0
