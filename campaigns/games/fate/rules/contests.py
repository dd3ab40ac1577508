"""A race to three victories."""

from dataclasses import replace

from campaigns.games.fate.rules.checks import check_at_peace, check_free_to_act, required
from campaigns.games.fate.rules.facts.actions import ContestBegan, ContestEnded
from campaigns.games.fate.rules.ladder import STYLE, TWIST, Effect
from campaigns.games.fate.rules.state import Contest, State
from campaigns.journal.facts import Fact
from campaigns.play.rules.moves import IllegalMove, Kit, Outcome

VICTORIES = 3


def begin(state: State, kit: Kit, *, stake: str, rival: str, rating: int) -> Outcome[State]:
    check_at_peace(state)
    required(stake, "Say what is at stake, such as “Reach the ferry first”.", "stake")
    required(rival, "Say who or what the hero is up against.", "rival")
    contest = Contest(stake, rival, rating)
    return Outcome(replace(state, contest=contest), "beginning the contest", (ContestBegan(stake, rival),))


def present(state: State) -> Contest:
    if state.contest is None:
        raise IllegalMove("No contest is under way.")
    return state.contest


def victories(shifts: int) -> int:
    """What an exchange scores for the side that is ahead by these shifts."""
    return 2 if shifts >= STYLE else int(shifts > 0)


def effect(contest: Contest, shifts: int) -> Effect:
    if not shifts:
        return TWIST
    score = "Two victories" if victories(abs(shifts)) == 2 else "A victory"
    return Effect(f"{score} for {'you' if shifts > 0 else contest.rival}")


def score(state: State, shifts: int) -> tuple[State, str, tuple[Fact, ...]]:
    """The state after an exchange, the score in words, and the contest's end if it has come."""
    old = present(state)
    ours, theirs = old.victories + victories(shifts), old.rival_victories + victories(-shifts)
    standing = f"{state.hero.name} {ours}, {old.rival} {theirs}"
    if max(ours, theirs) < VICTORIES:
        return replace(state, contest=replace(old, victories=ours, rival_victories=theirs)), standing, ()
    winner = state.hero.name if ours > theirs else old.rival
    return replace(state, contest=None), standing, (ContestEnded(old.stake, winner, ours, theirs),)


def call_off(state: State, kit: Kit) -> Outcome[State]:
    check_free_to_act(state)
    old = present(state)
    fact = ContestEnded(old.stake, "", old.victories, old.rival_victories)
    return Outcome(replace(state, contest=None), "calling off the contest", (fact,))
