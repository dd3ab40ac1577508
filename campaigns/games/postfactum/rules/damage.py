"""How a loss is dealt out among the party, and how Resources cancel it."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import cycle

from campaigns.common.wording import counted
from campaigns.games.postfactum.rules.state import HouseRules, Members
from campaigns.play.rules.moves import IllegalMove

# How many of the points dealt to each adventurer are to be cancelled, by the adventurer's number.
Spending = Mapping[int, int]


@dataclass(frozen=True)
class Toll:
    """What one encounter did to one adventurer."""

    adventurer: int
    name: str
    max_sp: int
    before: int
    after: int
    cancelled: int = 0
    paid: int = 0

    @property
    def lost(self) -> int:
        return self.before - self.after

    @property
    def died(self) -> bool:
        return self.after == 0


@dataclass(frozen=True)
class Blow:
    tolls: tuple[Toll, ...]

    @property
    def spent(self) -> int:
        return sum(toll.paid for toll in self.tolls)

    @property
    def spending(self) -> Spending:
        return {toll.adventurer: toll.cancelled for toll in self.tolls}

    @property
    def dead(self) -> list[str]:
        return [toll.name for toll in self.tolls if toll.died]

    def dealt_to(self, members: Members) -> Members:
        tolls = {toll.adventurer: toll for toll in self.tolls}
        return tuple(
            # What the dead still hold is lost with them.
            replace(member, sp=toll.after, resources=0 if toll.died else member.resources - toll.paid)
            if (toll := tolls.get(member.number))
            else member
            for member in members
        )


def loss(rolled: int, cover: int) -> int:
    return max(0, rolled - cover)


def deal(living: Members, points: int, spending: Spending, house_rules: HouseRules) -> Blow:
    """Deals the loss with the player's spending. Nothing is spent on a point that is never dealt."""
    _check_held(living, spending, house_rules)
    wanted = [spending.get(member.number, 0) for member in living]
    return _deal(living, points, lambda index, sp, cancelled: cancelled < wanted[index])


def keep_alive(living: Members, points: int, saved: Collection[int] | None = None) -> Spending:
    """What it takes to cancel just the points that would kill the `saved`, who are everyone by default."""
    rich = tuple(replace(member, resources=points) for member in living)
    chosen = [saved is None or member.number in saved for member in living]
    return _deal(rich, points, lambda index, sp, cancelled: sp == 1 and chosen[index]).spending


def rescue(living: Members, points: int, house_rules: HouseRules) -> Blow:
    """The spending that keeps the most adventurers alive, for the fewest Resources."""
    ways = _own_ways(living, points) if house_rules.own_resources else _shared_ways(living, points)
    blows = (deal(living, points, way, house_rules) for way in ways if not _shortfall(living, way, house_rules))
    return min(blows, key=lambda blow: (len(blow.dead), blow.spent))


def _shared_ways(living: Members, points: int) -> Iterator[Spending]:
    """Whoever would die last is the cheapest to save, so the others are given up in the order of their deaths."""
    # The front's double hit puts it a round ahead.
    by_death = [each.number for each in sorted(living, key=lambda each: each.sp - (each is living[0]))]
    for given_up in range(len(living) + 1):
        yield keep_alive(living, points, by_death[given_up:])


def _own_ways(living: Members, points: int) -> Iterator[Spending]:
    """Someone past saving can still spend to last longer, and so take points that would kill another."""
    all_in = _deal(living, points, lambda index, sp, cancelled: cancelled < living[index].resources)
    doomed = {toll.adventurer: toll.cancelled for toll in all_in.tolls if toll.died}
    saved = [member.number for member in living if member.number not in doomed]

    def way() -> Spending:
        tougher = tuple(replace(each, sp=each.sp + doomed.get(each.number, 0)) for each in living)
        return {**keep_alive(tougher, points, saved), **doomed}

    yield way()
    # Only the total matters: each point that they don't take falls at the end of the dealing.
    for number in doomed:
        while doomed[number]:
            doomed[number] -= 1
            yield way()


def can_spend(living: Members, points: int, house_rules: HouseRules) -> bool:
    """Whether there is anything to decide: a point that is dealt, and a Resource that may cancel it."""
    tolls = deal(living, points, {}, house_rules).tolls
    hurt = [toll.adventurer for toll in tolls if toll.lost]
    return any(not _shortfall(living, {number: 1}, house_rules) for number in hurt)


def _turns(size: int) -> Iterator[int]:
    """The front twice, then each in marching order, round and round."""
    yield 0
    yield from cycle(range(size))


def _deal(living: Members, points: int, cancels: Callable[[int, int, int], bool]) -> Blow:
    sp = [member.sp for member in living]
    held = [member.resources for member in living]
    cancelled = [0] * len(living)
    for index in _turns(len(living)):
        if not points or not any(sp):
            break
        if not sp[index]:
            continue
        points -= 1
        if cancels(index, sp[index], cancelled[index]):
            # Their own first, then from whoever holds most. index() settles a tie by marching order.
            held[index if held[index] else held.index(max(held))] -= 1
            cancelled[index] += 1
        else:
            sp[index] -= 1
    return Blow(
        tuple(
            Toll(each.number, each.name, each.max_sp, each.sp, sp[at], cancelled[at], each.resources - held[at])
            for at, each in enumerate(living)
        )
    )


def _shortfall(living: Members, spending: Spending, house_rules: HouseRules) -> IllegalMove | None:
    if house_rules.own_resources:
        for member in living:
            if (wanted := spending.get(member.number, 0)) > member.resources:
                holds = counted(member.resources, "Resource")
                message = f"{member.name} holds {holds}, not {wanted}, and by your house rule nobody else can pay."
                return IllegalMove(message, f"spend-{member.number}")
    elif (wanted := sum(spending.values())) > (held := sum(member.resources for member in living)):
        most = max(spending, key=lambda number: spending[number])
        message = f"That is {counted(wanted, 'Resource')} in all, and the party holds {held}. Spend at most {held}."
        return IllegalMove(message, f"spend-{most}")
    return None


def _check_held(living: Members, spending: Spending, house_rules: HouseRules) -> None:
    if set(spending) - {member.number for member in living} or any(count < 0 for count in spending.values()):
        raise IllegalMove("Resources cancel points that are dealt to the living, and nothing else.")
    if shortfall := _shortfall(living, spending, house_rules):
        raise shortfall
