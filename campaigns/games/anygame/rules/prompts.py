"""The one question that the text box asks about an event."""

from collections.abc import Sequence
from zlib import crc32

# A longer one is read on its event, and would crowd out the box.
MAX_QUESTION = 240

OPENINGS = (
    "Who is there as it opens?",
    "What is the first thing that anyone sees or hears?",
    "Who has changed since the last scene?",
    "What does someone here want?",
    "Who would rather be somewhere else?",
    "What is everyone in the middle of?",
)
OF_A_COMPLICATION = ("Who runs into that first?", "Who is glad of it?", "Who saw it coming?")
OF_A_ROLL = (
    "What does that look like to someone watching?",
    "Who is the first to react?",
    "How does the one who tried it take that?",
    "What does someone say next?",
    "Who else does it touch?",
    "What will someone remember of this?",
)
# For a miss, a weak hit and a strong hit.
OF_A_HIT = (
    ("Who pays for it?", "When do they see that it has gone wrong?", "Who gains by that?"),
    ("What does it take out of them?", "Who notices the cost?", "What would they do otherwise next time?"),
    ("Who sees it go right?", "What do they dare next?", "Who is the most relieved?"),
)
OF_A_NEW_TRACK = ("Who cares most how this ends?", "Who stands in the way?", "What do they fear it will take?")
OF_A_CARD = (
    "Who comes to mind with {}?",
    "What does someone do under the sign of {}?",
    "Whose luck turns with {}?",
    "What does someone learn from {}?",
)
OF_A_FULL_TRACK = ("Who feels it first?", "Whose life does that change?", "Who has been waiting for this?")


def one_of(questions: Sequence[str], about: object) -> str:
    """It varies from event to event, and is the same whenever one event is shown."""
    return questions[crc32(str(about).encode()) % len(questions)]


def question_in(words: str) -> str:
    """The player's words as far as their first question goes, or "" if they ask none."""
    end = next((at for at, mark in enumerate(words[:MAX_QUESTION], 1) if mark in "?？؟"), 0)
    return words[:end]
