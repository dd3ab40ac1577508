"""What makes a legal adventurer."""

from collections.abc import Iterable, Mapping

from campaigns.common.folding import fold
from campaigns.games.postfactum.rules.state import BROAD_DANGERS, STARTING_LEVELS, Adventurer, Expertise, State
from campaigns.play.rules.moves import IllegalMove, same_name


def check_name(state: State, name: str, number: int = 0) -> None:
    if not name:
        raise IllegalMove("Give the adventurer a name.", "name")
    for each in state.party.members:
        if fold(each.name) == fold(name) and each.number != number:
            raise IllegalMove(f"{each.name} is in the party already. Choose a name that tells them apart.", "name")


def check_not_namesake(name: str, former: Mapping[str, str]) -> None:
    """`former` has the dead and the retired by their folded names. A name is what the cast knows someone by."""
    if known := former.get(fold(name)):
        mend = f"Add something that tells them apart, as in “{known} the Younger”."
        raise IllegalMove(f"{known} has been in this story, and keeps their own page. {mend}", "name")


def broad_expertise(
    name: str, level: int, dangers: Iterable[int], *, beside: Iterable[Expertise] = (), field: str = "broad"
) -> Expertise:
    """`field` is the stem of the names of the three choices: -name, -level and -dangers."""
    named = tuple(sorted(set(dangers)))
    if not name:
        raise IllegalMove("A broad expertise needs a name, such as “First aid”.", f"{field}-name")
    if any(same_name(other.name, name) for other in beside):
        raise IllegalMove(f"{name} is taken already. Give this one another name.", f"{field}-name")
    if level < 1:
        raise IllegalMove(f"Give {name} at least one level, or clear its name and ticks.", f"{field}-level")
    if len(named) != BROAD_DANGERS:
        message = f"A broad expertise names exactly {BROAD_DANGERS} dangers; that is {len(named)}."
        raise IllegalMove(message, f"{field}-dangers")
    return Expertise(named, level, name)


def in_order(expertise: Iterable[Expertise]) -> tuple[Expertise, ...]:
    """Narrow before broad, as the sheet lists them, and nothing at level 0."""
    return tuple(sorted((each for each in expertise if each.level), key=lambda each: (each.name, each.dangers)))


def fresh(state: State, number: int, name: str, expertise: Iterable[Expertise]) -> Adventurer:
    check_name(state, name, number)
    taken = in_order(expertise)
    for danger in {danger for each in taken for danger in each.dangers}:
        state.danger(danger)
    if (levels := sum(each.level for each in taken)) != STARTING_LEVELS:
        mend = (
            f"Take {levels - STARTING_LEVELS} off"
            if levels > STARTING_LEVELS
            else f"Place {STARTING_LEVELS - levels} more"
        )
        message = f"An adventurer starts with exactly {STARTING_LEVELS} levels of expertise; that is {levels}. {mend}."
        raise IllegalMove(message, "expertise")
    return Adventurer(number, name, taken)


def described(state: State, adventurer: Adventurer) -> tuple[str, ...]:
    return tuple(
        f"{state.title_of(each)} {each.level}{' (broad)' if each.broad else ''}" for each in adventurer.expertise
    )
