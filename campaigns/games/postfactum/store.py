"""Carries the live state between its dataclasses and its tables."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

import msgspec

from campaigns.games.postfactum import models
from campaigns.games.postfactum.rules.adventurers import in_order
from campaigns.games.postfactum.rules.state import (
    Adventurer,
    Danger,
    Expedition,
    Expertise,
    HouseRules,
    Lore,
    Members,
    Party,
    State,
    Stop,
)
from campaigns.journal.models import Campaign
from campaigns.play.models import Rows, Store, columns, rebuilt
from oracle.dice import Roll
from oracle.rules.state import OracleState

# Primary keys by number.
Keys = dict[int, int]


def load(campaign: Campaign, oracle: OracleState) -> State:
    setup = models.Setup.objects.get(campaign=campaign)
    dangers = tuple(rebuilt(Danger, row) for row in models.Danger.present(campaign).order_by("number"))
    party = rebuilt(Party, models.Party.present(campaign).get(), members=_load_members(campaign))
    expedition = _load_expedition(campaign)
    rules, lore = rebuilt(HouseRules, setup), msgspec.convert(setup.lore, Lore)
    return State(rules, setup.danger_set, dangers, party, expedition, setup.expeditions, lore, oracle=oracle)


def _load_members(campaign: Campaign) -> Members:
    rows = list(models.Adventurer.present(campaign).order_by("position"))
    named: dict[tuple[int, str, int, int], list[int]] = defaultdict(list)
    found = models.Expertise.objects.filter(adventurer__in=rows)
    for owner, name, level, danger in found.values_list("adventurer", "name", "level", "danger__number"):
        named[owner, name, level, 0 if name else danger].append(danger)
    expertise: dict[int, list[Expertise]] = defaultdict(list)
    for (owner, name, level, _), dangers in named.items():
        expertise[owner].append(Expertise(tuple(sorted(dangers)), level, name))
    return tuple(rebuilt(Adventurer, row, expertise=in_order(expertise[row.pk])) for row in rows)


def _load_expedition(campaign: Campaign) -> Expedition | None:
    row = models.Expedition.present(campaign).first()
    if row is None:
        return None
    route = tuple(Stop(*stop) for stop in row.route.order_by("position").values_list("danger__number", "dice"))
    return rebuilt(Expedition, row, route=route, roll=msgspec.convert(row.roll, Roll | None))


def save(campaign: Campaign, before: State | None, after: State) -> None:
    if _setup(before) != _setup(after):
        models.Setup(campaign=campaign, **_setup(after)).save()

    def party() -> models.Party:
        return models.Party.present(campaign).get()

    models.Danger.sync(campaign, _dangers(before), _dangers(after))
    models.Party.sync(campaign, _party(before), _party(after))
    models.Adventurer.sync(campaign, _members(before), _members(after), party=party)
    models.Expedition.sync(campaign, _expedition(before), _expedition(after), party=party)
    _save_expertise(campaign, before.party.members if before else (), after.party.members)
    if after.expedition and before and before.expedition and before.expedition.route != after.expedition.route:
        _save_route(campaign, after.expedition.route)


def restore(campaign: Campaign, states: Iterable[State], store: Store) -> None:
    dangers: dict[int, Danger] = {}
    parties: dict[int, dict[str, Any]] = {}
    members: dict[int, Adventurer] = {}
    routes: dict[int, tuple[Stop, ...]] = {}
    # The columns of each, and its party's number.
    adventurers: dict[int, tuple[dict[str, Any], int]] = {}
    expeditions: dict[int, tuple[dict[str, Any], int]] = {}
    for state in states:
        dangers.update((each.number, each) for each in state.dangers)
        parties.update(_party(state))
        members.update((each.number, each) for each in state.party.members)
        routes.update({state.expedition.number: state.expedition.route} if state.expedition else {})
        adventurers.update((number, (row, state.party.number)) for number, row in _members(state).items())
        expeditions.update((number, (row, state.party.number)) for number, row in _expedition(state).items())
    store([models.Setup(campaign=campaign, **_setup(state))])
    danger = models.Danger.restore(campaign, {n: columns(each) for n, each in dangers.items()}, _dangers(state), store)
    party = models.Party.restore(campaign, parties, _party(state), store)

    def in_party(rows: dict[int, tuple[dict[str, Any], int]]) -> Rows:
        return {number: row | {"party_id": party[theirs]} for number, (row, theirs) in rows.items()}

    owner = models.Adventurer.restore(campaign, in_party(adventurers), _members(state), store)
    trip = models.Expedition.restore(campaign, in_party(expeditions), _expedition(state), store)
    store(_expertise(members.values(), owner, danger))
    store(stop for number, route in routes.items() for stop in _encounters(route, trip[number], danger))


def _setup(state: State | None) -> dict[str, Any]:
    if state is None:
        return {}
    own = {"danger_set": state.danger_set, "expeditions": state.expeditions, "lore": columns(state.lore)}
    return own | asdict(state.house_rules)


def _dangers(state: State | None) -> Rows:
    return {danger.number: columns(danger) for danger in state.dangers} if state else {}


def _party(state: State | None) -> Rows:
    return {state.party.number: columns(state.party, "members")} if state else {}


def _members(state: State | None) -> Rows:
    members = state.party.members if state else ()
    return {each.number: columns(each, "expertise") | {"position": at} for at, each in enumerate(members)}


def _expedition(state: State | None) -> Rows:
    return {state.expedition.number: columns(state.expedition, "route")} if state and state.expedition else {}


def _save_expertise(campaign: Campaign, before: Members, after: Members) -> None:
    known = {member.number: member.expertise for member in before}
    changed = [member for member in after if known.get(member.number) != member.expertise]
    if not changed:
        return
    owner, danger = models.Adventurer.keys(campaign), models.Danger.keys(campaign)
    models.Expertise.objects.filter(adventurer__in=[owner[member.number] for member in changed]).delete()
    models.Expertise.objects.bulk_create(_expertise(changed, owner, danger))


def _expertise(members: Iterable[Adventurer], owner: Keys, danger: Keys) -> Iterator[models.Expertise]:
    return (
        models.Expertise(adventurer_id=owner[member.number], danger_id=danger[number], name=each.name, level=each.level)
        for member in members
        for each in member.expertise
        for number in each.dangers
    )


def _save_route(campaign: Campaign, route: tuple[Stop, ...]) -> None:
    expedition, danger = models.Expedition.present(campaign).get(), models.Danger.keys(campaign)
    expedition.route.all().delete()
    models.Encounter.objects.bulk_create(_encounters(route, expedition.pk, danger))


def _encounters(route: tuple[Stop, ...], expedition: int, danger: Keys) -> Iterator[models.Encounter]:
    return (
        models.Encounter(expedition_id=expedition, position=at, danger_id=danger[stop.danger], dice=stop.dice)
        for at, stop in enumerate(route)
    )


def forget(campaign: Campaign, step: int) -> None:
    for model in (models.Expedition, models.Adventurer, models.Party, models.Danger):
        model.forget(campaign, step)
