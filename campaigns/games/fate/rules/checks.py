"""When a move can be made."""

from campaigns.games.fate.rules.state import Scene, State
from campaigns.play.rules.moves import IllegalMove


def check_hero(state: State) -> None:
    if not state.hero.name:
        raise IllegalMove("Make the hero first.")


def check_settled(state: State) -> None:
    check_hero(state)
    if state.roll:
        raise IllegalMove("A roll is still open. Commit it first.")
    if state.hit:
        raise IllegalMove("A hit is waiting to be absorbed. Settle it first.")


def present_scene(state: State) -> Scene:
    if state.scene is None:
        raise IllegalMove("That happens within a scene. Begin one first.")
    return state.scene


def check_free_to_act(state: State) -> None:
    check_settled(state)
    present_scene(state)


def check_at_peace(state: State) -> None:
    check_free_to_act(state)
    if state.conflict:
        raise IllegalMove("A conflict is under way. Win it, concede or call it off first.")
    if state.contest:
        raise IllegalMove("A contest is under way. Finish it or call it off first.")


def check_between_scenes(state: State) -> None:
    check_hero(state)
    if state.scene:
        raise IllegalMove("That comes between scenes. End this one first.")
    if state.milestone:
        raise IllegalMove("Finish the milestone first.")


def check_fate_point(state: State, use: str) -> None:
    if not state.hero.fate_points:
        raise IllegalMove(f"{use} costs 1 fate point, and {state.hero.name} has none.")


def required(text: str, message: str, field: str) -> str:
    if not text:
        raise IllegalMove(message, field)
    return text
