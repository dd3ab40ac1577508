"""The road: rolling each danger, settling its loss, and the deaths that follow."""

from dataclasses import dataclass, replace

from campaigns.games.postfactum.rules import damage
from campaigns.games.postfactum.rules.cover import Cover, cover, cover_shifts
from campaigns.games.postfactum.rules.damage import Blow, Spending
from campaigns.games.postfactum.rules.facts import Died, Encountered, Wiped
from campaigns.games.postfactum.rules.state import Danger, Phase, State
from campaigns.journal.facts import Fact
from campaigns.play.rules import asking
from campaigns.play.rules.moves import Kit, Outcome
from oracle.dice import Roll


@dataclass(frozen=True)
class Ahead:
    """The encounter that the party has reached."""

    position: int
    encounters: int
    danger: Danger
    dice: int
    cover: Cover

    @property
    def heading(self) -> str:
        return f"Danger {self.position} of {self.encounters}"


def ahead(state: State) -> Ahead:
    expedition = state.away
    stop = expedition.route[expedition.faced]
    against = cover(state.party.members, stop.danger, state.house_rules)
    return Ahead(expedition.faced + 1, expedition.encounters, state.danger(stop.danger), stop.dice, against)


def check_road(state: State) -> None:
    state.require(Phase.ROAD, rule="There is no danger to roll for just now.")


def waiting_roll(state: State) -> Roll:
    state.require(Phase.DECIDING, rule="Resources are spent after a danger’s roll is seen.")
    assert state.away.roll is not None
    return state.away.roll


def waiting_loss(state: State) -> int:
    return damage.loss(waiting_roll(state).total, ahead(state).cover.total)


def blow(state: State, spending: Spending) -> Blow:
    return damage.deal(state.party.living, waiting_loss(state), spending, state.house_rules)


def rescue(state: State) -> Blow:
    return damage.rescue(state.party.living, waiting_loss(state), state.house_rules)


def face(state: State, kit: Kit) -> Outcome[State]:
    """Rolls the next danger. The roll waits only if someone would die and Resources can be spent."""
    check_road(state)
    met = ahead(state)
    roll = kit.roll(met.dice, 6, f"{met.danger.name}, {met.heading.lower()}")
    state, label = asking.next_scene(state.with_expedition(roll=roll)), f"the roll for {met.danger.name}"
    if blow(state, {}).dead and _can_spend(state):
        return Outcome(state, label)
    return replace(settle(state, kit, spending={}), label=label)


def _can_spend(state: State) -> bool:
    return damage.can_spend(state.party.living, waiting_loss(state), state.house_rules)


def reopened(state: State, fact: Fact) -> State | None:
    """Return the state with the newest fact's roll waiting again, if that settled at once and is worth spending on."""
    if not isinstance(fact, Encountered) or fact.blow.dead or fact.blow.spent:
        return None
    for toll in fact.blow.tolls:
        state = state.with_member(replace(state.party.member(toll.adventurer), sp=toll.before))
    state = state.with_expedition(faced=fact.position - 1, roll=fact.roll)
    return state if _can_spend(state) else None


def can_press_on(before: State, after: State) -> bool:
    return after.phase is Phase.ROAD and len(after.party.living) == len(before.party.living)


def press_on(state: State, kit: Kit) -> Outcome[State]:
    """Faces danger after danger, up to a roll that would kill."""
    outcome = face(state, kit)
    while can_press_on(state, outcome.state):
        outcome = outcome.then(face, kit)
    return replace(outcome, label="pressing on")


def settle(state: State, kit: Kit, *, spending: Spending) -> Outcome[State]:
    dealt = blow(state, spending)
    expedition, met = state.away, ahead(state)
    fact = Encountered(
        expedition.number,
        met.position,
        met.encounters,
        met.danger.number,
        met.danger.name,
        met.danger.expertise,
        met_before=sum(stop.danger == met.danger.number for stop in expedition.route[: expedition.faced]),
        roll=waiting_roll(state),
        cover=met.cover,
        loss=waiting_loss(state),
        blow=dealt,
    )
    after = state.with_party(members=dealt.dealt_to(state.party.members))
    after = after.with_expedition(faced=met.position, roll=None)
    paid = {toll.adventurer: toll.paid for toll in dealt.tolls}
    after, deaths = mourn(state, after, met.danger.name, paid)
    return Outcome(after, f"the outcome of {met.danger.name}", (fact, *deaths))


def mourn(before: State, after: State, danger: str, paid: dict[int, int]) -> tuple[State, tuple[Fact, ...]]:
    """Records those who have died between two states, and the wipe if nobody is left."""
    facts: list[Fact] = []
    standing, survivors = before.party.living, after.party.living
    for member in before.party.living:
        if after.party.member(member.number).alive:
            continue
        others = tuple(each for each in standing if each is not member)
        facts.append(
            Died(
                member.number,
                member.name,
                member.level,
                before.expeditions,
                danger,
                cover_lost=cover_shifts(before, standing, others) if survivors else (),
                resources_lost=member.resources - paid.get(member.number, 0),
                new_front=survivors[0].name if survivors and member is before.party.living[0] else "",
            )
        )
        standing = others
    if survivors:
        return after, tuple(facts)
    party, expedition = after.party, after.away
    wiped = Wiped(expedition.number, party.name, party.safe_place, expedition.faced, expedition.encounters, party.xp)
    return after.with_party(xp=0).with_expedition(roll=None), (*facts, wiped)
