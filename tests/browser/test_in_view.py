"""On every card of every game, with the longest names, the next action and the result are in view."""

from dataclasses import replace
from functools import partial

import pytest
from playwright.sync_api import expect

from campaigns.games.anygame.rules import building
from campaigns.games.anygame.rules.starters import STARTERS
from campaigns.games.fate.rules import conflicts, foes
from campaigns.games.fate.rules.state import FoeSkill, Severity, Track
from campaigns.play.forms.shared_moves import SHARED_MOVES
from campaigns.play.rules.moves import MAX_NAME, Outcome
from tests.browser import in_view
from tests.browser.player import LAPTOP, PHONE
from tests.helpers import anygame_stages, fate_stages, stages
from tests.helpers.playing import play
from tests.helpers.tab import url

SIZES = [each["viewport"] for each in (PHONE, LAPTOP)]
MAX_AT_REST, MAX_IN_MORE = 15, 16
# A card without a main button is a keypad, or a list to choose from.
NEXT_ACTION = "#desk .bar .primary, #desk:not(:has(.bar .primary)) :is(button:not(.unseen), a.button)"


def long(name):
    return name.ljust(MAX_NAME, "w")


def lengthened(things):
    return tuple(replace(each, name=long(each.name)) for each in things)


def then(stage, change):
    before, move, faces = stage

    def changed(state, kit):
        outcome = move(state, kit)
        return replace(outcome, state=change(outcome.state))

    return before, changed, faces


@pytest.fixture
def long_names(monkeypatch):
    def party(state):
        return replace(state.with_party(members=lengthened(state.party.members)), dangers=lengthened(state.dangers))

    def hero(state):
        return state.with_hero(name=long("Ida")).put(*lengthened(state.stunts))

    voss = foes.named(long("Voss"), [FoeSkill(long("Fight"), 3)], 2, [Severity.MILD], [long("Brass knuckles")])
    monkeypatch.setitem(stages.STAGES, "muster", then(stages.STAGES["muster"], party))
    monkeypatch.setitem(fate_stages.STAGES, "ready", then(fate_stages.STAGES["ready"], hero))
    monkeypatch.setitem(
        fate_stages.STAGES, "duel", ("scene", partial(conflicts.begin, track=Track.PHYSICAL, sheet=voss), ())
    )


def staged(begin, module, owner, skipped=()):
    """Every stage at rest, and every card at its stage."""
    for stage in ("empty", *module.STAGES):
        campaign = begin(owner, stage)
        yield stage, url("play", campaign)
        for card, (at, about) in module.CARDS.items():
            if at == stage and card not in skipped:
                yield card, url("move", campaign, card, **about)


def any_game(owner):
    campaign = anygame_stages.blank(owner)
    yield "empty", url("play", campaign)
    parts = (*STARTERS["action-die"].layout.parts, *anygame_stages.OTHERS)
    play(campaign, building.add_sheet, name=long("Maren"), parts=parts)
    yield "a sheet", url("play", campaign)
    yield from ((name, url("move", campaign, name, **about)) for name, about in anygame_stages.cards(campaign))


def faults(player):
    page, action = player.page, player.page.locator(NEXT_ACTION).locator("visible=true").first
    if not in_view.is_whole(action):
        yield "the next action is out of view"
    yield from (f"a figure is cut in “{each}”" for each in in_view.cut_figures(page))
    result = page.locator("#story:visible :is(#journal > .entry, #waiting > .event)").last
    if result.count() and player.desk.locator(".docked").count() and result.bounding_box()["height"] < 300:
        yield from () if in_view.is_whole(result) else ["the result is out of view"]
    if player.desk.locator(".resting").count() and len(controls := in_view.controls(page)) > MAX_AT_REST:
        yield f"the middle is crowded with {controls}"


@pytest.mark.parametrize(
    "screens",
    [
        partial(staged, stages.campaign_at, stages),
        partial(staged, fate_stages.hero_at, fate_stages, skipped=SHARED_MOVES),
        any_game,
    ],
    ids=["postfactum", "fate", "anygame"],
)
def test_every_card_has_its_next_action_and_its_figures_in_view(visit, owner, long_names, screens):
    player, found = visit(owner, **PHONE), []
    for name, address in screens(owner):
        player.page.goto(address)
        for size in SIZES:
            player.page.set_viewport_size(size)
            found += [f"{name} at {size['width']}: {fault}" for fault in faults(player)]
        listed = player.page.locator("#more .moves :is(a, button):not([data-sought], [data-typed])").all_text_contents()
        if len(listed) > MAX_IN_MORE:
            found.append(f"{name}: More lists {len(listed)}")
    assert not found, "\n".join(found)


@pytest.mark.parametrize("size", SIZES, ids=["phone", "laptop"])
def test_a_newcomers_first_screen_has_its_button_in_view(visit, owner, size):
    player = visit(owner, viewport=size)
    player.page.goto("/campaigns/new/")
    assert in_view.is_whole(player.button("Begin", player.page))
    player.leave_by("Begin")
    assert in_view.is_whole(player.next_action)


@pytest.mark.parametrize("count", [4, 12])
def test_a_danger_that_kills_many_is_read_from_its_dice(visit, owner, count):
    def crowd(state, kit):
        frail = replace(state.party.members[0], sp=1, resources=0)
        more = [replace(frail, number=kit.take_number(), name=long(f"Porter {at}")) for at in range(count - 1)]
        members = (*more, replace(state.party.members[-1], resources=0))
        return Outcome(state.with_party(members=members).with_expedition(party_size=count), "a crowd")

    campaign = stages.campaign_at(owner, "doomed")
    play(campaign, crowd)
    player = visit(owner, **PHONE).resume(campaign)
    player.roll("Face the danger", "1 1 1 1 1" if count == 4 else "3 3 3 3 1")
    expect(player.journal.locator(".fallen")).to_have_count(count - 1)
    assert in_view.is_whole(player.journal.locator(".event summary .dice").last)
    assert in_view.is_whole(player.button("Next: epitaph"))
    assert not in_view.cut_figures(player.page)


def test_more_finds_the_rest_by_typing_or_shows_all(visit, owner):
    player = visit(owner).resume(fate_stages.hero_at(owner, "scene"))
    player.button("More").click()
    rare = player.dock.get_by_role("menuitem", name="House rules")
    expect(rare).to_be_hidden()
    player.button("Show all", player.dock).click()
    expect(rare).to_be_visible()


def test_a_suggestions_parts_are_tapped_into_the_title_and_the_aspects(visit, owner):
    player = visit(owner).resume(fate_stages.hero_at(owner, "between"))
    player.press("Suggest")
    parts = player.desk.locator(".suggested dd > bdi").all_text_contents()
    player.button(f"Title: {parts[0]}").click()
    for part in parts[:4]:
        player.button(f"Aspect: {part}").click()
    expect(player.desk.get_by_role("button", pressed=True)).to_have_count(5)
    expect(player.button(f"Aspect: {parts[4]}")).to_be_disabled()
    player.button(f"Aspect: {parts[0]}").click()
    expect(player.button(f"Aspect: {parts[0]}")).to_have_attribute("aria-pressed", "false")
    player.press("Begin the scene")
    expect(player.journal.locator(".plate").last).to_have_text(f"Scene 2 {parts[0]} {' · '.join(parts[1:4])}")
