"""The most that one step may hold. Play and imports check the same, so whatever was played can be imported again."""

from collections.abc import Sequence, Sized

import msgspec

from campaigns.journal.facts import Fact
from campaigns.play.rules.soundness import require

# In bytes of JSON. The second has room for the largest draw of cards: 20, each with a whole sheet of meanings.
MAX_STATE, MAX_FACTS = 2**20, 10 * 2**20
MAX_THINGS = MAX_ENTRIES = 1000
# Well above what the longest names add up to, in a label or in the caption of what a note can tell.
MAX_CAPTION = 5000


def check_size(size: int, most: int) -> None:
    require(size <= most, "", f"This part is larger than {most // 2**10:,} kB.")


def check_state(state: object, things: Sized) -> None:
    check_size(len(msgspec.json.encode(state)), MAX_STATE)
    require(len(things) <= MAX_THINGS, "", f"It has more than {MAX_THINGS:,} numbered things in play.")


def check_step(label: str, facts: Sequence[Fact]) -> None:
    require(len(facts) <= MAX_ENTRIES, "", f"It has more than {MAX_ENTRIES:,} entries.")
    check_size(len(msgspec.json.encode(facts)), MAX_FACTS)
    _check_captions(label)


def check_fact(fact: Fact) -> None:
    _check_captions(fact.chapter, fact.scene_title, fact.prompt, fact.told_as and fact.caption)


def _check_captions(*texts: str) -> None:
    """These are shown in lists, many to a page."""
    require(max(map(len, texts)) <= MAX_CAPTION, "", "A name or a title in it is longer than any that can be typed.")
