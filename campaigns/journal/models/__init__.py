from campaigns.journal.models.campaigns import (
    AWAY,
    MAX_BLURB,
    MAX_CAMPAIGNS,
    MAX_REMINDER,
    MAX_TITLE,
    UNTITLED,
    Campaign,
    Storage,
)
from campaigns.journal.models.cast import FormerSubject, GoneName, Mention, Named, Standing, Subject
from campaigns.journal.models.entries import Draft, Entry, Note, NoteVersion
from campaigns.journal.models.pictures import MAX_PICTURE_WORDS, Picture, PictureFile
from campaigns.journal.models.steps import MadeMove, Step, UndoneStep

__all__ = [
    "AWAY",
    "MAX_BLURB",
    "MAX_CAMPAIGNS",
    "MAX_PICTURE_WORDS",
    "MAX_REMINDER",
    "MAX_TITLE",
    "UNTITLED",
    "Campaign",
    "Draft",
    "Entry",
    "FormerSubject",
    "GoneName",
    "MadeMove",
    "Mention",
    "Named",
    "Note",
    "NoteVersion",
    "Picture",
    "PictureFile",
    "Standing",
    "Step",
    "Storage",
    "Subject",
    "UndoneStep",
]
