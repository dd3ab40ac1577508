"""Undoing or redoing many steps, a few in each transaction."""

from dataclasses import asdict, dataclass
from typing import Any

from campaigns.common.transactions import let_others_write
from campaigns.common.wording import counted
from campaigns.jobs.work import Failed, Work
from campaigns.journal.models import Campaign, Step
from campaigns.journal.writing import notes
from campaigns.play.engine import steps
from campaigns.play.engine.steps import LoadedGame, Stale

IN_ONE_TRANSACTION = 40


@dataclass
class Rewind:
    """What is asked for, and how far it has come."""

    is_redo: bool
    times: int
    revision: int | None
    done: int = 0
    # The number of the step that was undone last.
    following: int | None = None

    @property
    def outcome(self) -> str:
        return f"You {'redid' if self.is_redo else 'went back'} {counted(self.times, 'step')}."


def advance(loaded: LoadedGame[Any], plan: Rewind) -> Step:
    """Do one transaction's worth, and return the last step."""
    for _ in range(min(IN_ONE_TRANSACTION, plan.times - plan.done)):
        if plan.is_redo:
            step = steps.redo(loaded, plan.revision)
        else:
            # Unlike a single undo, which mends a slip, this leaves all the later story behind.
            step = steps.undo(loaded, plan.revision, is_one_of_many=True)
            notes.mark_following(step, plan.following)
        plan.following, plan.revision, plan.done = step.number, loaded.campaign.revision, plan.done + 1
    return step


def rewind(campaign: Campaign, plan: Rewind, work: Work) -> str:
    """If it is stopped, or another tab moves, what is done by then stays done."""
    while plan.done < plan.times:
        work.report("Redoing" if plan.is_redo else "Going back", plan.done, plan.times)
        try:
            with steps.lock_game(campaign) as loaded:
                advance(loaded, plan)
                work.remember(**asdict(plan))
        except Stale as error:
            raise Failed("The game has moved on, perhaps in another tab.") from error
        let_others_write()
    return plan.outcome
