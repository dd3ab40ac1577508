"""One scene lasts until the next begins, so a player who wants none is always in one."""

from collections.abc import Sequence
from dataclasses import replace

from campaigns.games.anygame.rules import answering
from campaigns.games.anygame.rules.facts import ChapterOpened, SceneOpened
from campaigns.games.anygame.rules.parts import ListPart
from campaigns.games.anygame.rules.state import State
from campaigns.journal.facts import Fact
from campaigns.play.rules import asking
from campaigns.play.rules.moves import Kit, Outcome
from campaigns.play.rules.scenes import suggest


def begin_scene(
    state: State, kit: Kit, *, title: str = "", chapter: str | None = None, complication: str = ""
) -> Outcome[State]:
    """With a `chapter`, which needs no title, it is the first scene of one."""
    asking.check_no_choice_waits(state)
    facts: list[Fact] = []
    # The Surprise Factor rests while another oracle answers.
    if (state.scenes or state.oracle.recent) and not state.consulting.odds:
        state = asking.next_scene(state)
    if chapter is not None:
        state = replace(state, chapters=state.chapters + 1)
        facts.append(ChapterOpened(state.chapters, chapter))
    state = replace(state, scenes=state.scenes + 1, scene_title=title, latest=None)
    facts.append(SceneOpened(state.scenes, title, complication))
    facts += answering.scene_roll(state, kit)
    return Outcome(state, f"beginning scene {state.scenes}", tuple(facts))


def suggest_scene(
    state: State, kit: Kit, *, threads: Sequence[str] = (), people: Sequence[str] = (), places: Sequence[str] = ()
) -> Outcome[State]:
    """The three lists are the cast's. It touches on something in a list of the sheet at hand."""
    lists = state.at_hand.every(ListPart) if state.at_hand else []
    touched = [item.text for each in lists for item in each.items if not item.struck]
    return suggest(state, kit, aims=threads, places=places, people=people, touched=touched)
