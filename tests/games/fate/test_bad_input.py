"""What Fate Solo refuses, it refuses in words, and with nothing lost."""

import re

import pytest
from django.urls import reverse

from campaigns.games.fate.game import FATE_SOLO
from tests.helpers.fate_stages import (
    CARDS,
    CONCEPT,
    CRAFTS,
    DOCKED,
    FIGHT,
    INVESTIGATE,
    SKILL,
    TROUBLE,
    card_at,
    hero_at,
)
from tests.helpers.tab import HTMX, OWN, state_of, stored, tried, url

pytestmark = pytest.mark.usefixtures("no_missing_variables")

TWO_BOXES = {"way": "own", "boxes": ["1", "2"], "text-mild": "Bruised"}
TWICE = {"place-5-0": FIGHT, "place-4-0": CRAFTS, "place-1-0": FIGHT}
BOTH_HACKS = {"single_roll": "on", "single_roll_raised": "on", "always_rises": "on"}
JUNK = ["", "\x00", "-1", "9" * 5000, "²", "false", "<'\"%s{{😀"]


def holds(form, typed):
    kept = form.values()
    return all(kept[name] == (value if isinstance(value, list) else [str(value)]) for name, value in typed.items())


@pytest.mark.parametrize(
    ("card", "stage", "button", "typed", "field", "message"),
    [
        ("absorb", "", "Absorb", TWO_BOXES, "", "at most one stress box"),
        ("absorb", "", "Absorb", {"way": "own", "boxes": 2}, "", "absorbs 2 of 3 shifts"),
        ("absorb", "", "Absorb", {"way": "moderate"}, "text-moderate", "name the moderate one"),
        ("compel", "broke", "Refuse", {"aspect": TROUBLE}, "", "Refusing a compel costs 1 fate point"),
        ("compel", "", "Accept", {}, "aspect", "which of the hero’s aspects"),
        ("skills", "", "Keep", TWICE, "", "one place in the pyramid, and Fight has two"),
        ("raise-skills", "", "Spend", {f"skill-{SKILL['Empathy']}": 5}, "", "more skills than the one below"),
        ("raise-skills", "", "Spend", {f"skill-{CRAFTS}": 2}, "", "1 skill point to spend; that is 2"),
        ("swap-skills", "", "Swap", {"one": CRAFTS, "other": INVESTIGATE}, "other", "only an Average one"),
        ("hero", "", "Ready", {"name": "Wren", "aspect-1": "Judge", "aspect-6": "Tall"}, "aspect-2", "needs a Trouble"),
        ("stunt", "ready", "Add", {"name": "sensible SHOES", "text": "Runs."}, "name", "already"),
        ("skill-list", "", "Keep", {"name-1": "Run", "added": "run"}, "added", "on the list twice"),
        ("open-roll", "gaining", "Let it", {"name": ""}, "name", "Name the aspect"),
        ("conflict", "", "Begin", {"preset": "named", "first": "Sly"}, "name", "needs a foe"),
        ("contest", "", "Begin", {"stake": "Gold"}, "rival", "up against"),
        ("ask", "", "Good", {"question": "x" * 10_000}, "question", "that is 10,000"),
        ("ask", "blanks", "Good", {"question": "And then?"}, "", "Four blanks are waiting"),
        ("surprise-factor", "", "Correct", {"factor": 5}, "factor", "from 0 to 4"),
        ("house-rules", "", "Play", BOTH_HACKS, "", "Hacks 2 and 3"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
@pytest.mark.slow
def test_bad_input_is_explained_kept_and_changes_nothing(owner, tab, card, stage, button, typed, field, message):
    campaign, page = card_at(owner, tab, card, stage, DOCKED if card == "open-roll" else None)
    before, form = stored(campaign), page.form()
    for tab.htmx in (False, True):
        page = form.press(button, typed)
        assert (page.status, stored(campaign)) == (422, before)
        assert message in (page.error_beside(field) if field else page.text("#move .error"))
        assert holds(page.form(), typed)


def test_a_roll_with_no_skill_is_refused_under_the_skills(owner, either_tab):
    campaign, page = card_at(owner, either_tab, "roll")
    before, typed = stored(campaign), {"intent": "Climb", "action": "attack"}
    page = page.form().press(typed=typed)
    assert (page.status, stored(campaign)) == (422, before)
    assert "Choose the skill" in page.text(".skill-keys + .error")
    assert holds(page.form(), typed)


def test_an_attack_is_no_full_defence(owner, either_tab):
    campaign, page = card_at(owner, either_tab, "fight")
    before, form = stored(campaign), page.form()
    page = form.send(form.data("Attack", {"skill": FIGHT}) | {"full_defence": "on"})
    assert (page.status, stored(campaign)) == (422, before)
    assert "adds nothing to other actions" in page.text("#move .error")
    assert holds(page.form(), {"skill": FIGHT})


def test_a_second_paid_invoke_of_one_aspect(owner, either_tab):
    campaign = hero_at(owner, "gaining")
    page = either_tab.play(campaign).follow("Invoke").press("+2: Thick fog")
    before, page = stored(campaign), page.follow("Invoke").press("Reroll: Thick fog")
    assert (page.status, stored(campaign), state_of(campaign).hero.fate_points) == (422, before, 3)
    assert "one paid invoke in a roll" in page.text("#move .error")


@pytest.mark.parametrize(("faces", "message"), [("+-0", "4dF needs 4 faces"), ("+-01", "shows +, - or 0")])
def test_faces_that_4df_cannot_show(owner, either_tab, faces, message):
    campaign = hero_at(owner, "scene")
    before = stored(campaign)
    page = either_tab.card(campaign, "ask").form().press("Good", OWN | {"question": "Rain?"}).throw(faces)
    assert (page.status, stored(campaign)) == (422, before)
    assert message in page.error_beside("faces")
    assert holds(page.form(), {"faces": faces})
    page.throw("+000")
    assert campaign.entries.last().fact.caption == "Rain? Yes"


@pytest.mark.parametrize("game", ["fate", "postfactum"])
def test_no_campaign_begins_with_hacks_2_and_3(owner, tab, game):
    typed = {"game": game, "title": "Ashes"} | {f"{game}-{name}": on for name, on in BOTH_HACKS.items()}
    page = tab.get(reverse("new-campaign")).press("Begin", typed)
    assert (page.status, owner.campaigns.count()) == (422, 0)
    assert "Hacks 2 and 3" in page.text(".error")
    assert holds(page.form_with("Begin"), typed)
    page.press("Begin", {f"{game}-single_roll": []})
    rules = state_of(owner.campaigns.get()).oracle.house_rules
    assert (rules.single_roll, rules.single_roll_raised, rules.always_rises) == (False, True, True)


def test_an_unknown_hero_begins_nothing(owner, tab):
    page = tab.get(reverse("new-campaign")).press("Begin", {"game": "fate", "fate-hero": "nobody"})
    assert "Choose a hero" in page.error_beside("fate-hero")
    assert not owner.campaigns.exists()


# Cards that leave some of their fields out at another stage.
OTHERWISE = [("hero", "sketchy"), ("scene", "between"), ("absorb", "beaten"), ("end-scene", "bare")]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("card", "stage", "place"),
    [
        *((card, "", None) for card in CARDS),
        *((card, stage, None) for card, stage in OTHERWISE),
        ("open-roll", "gaining", DOCKED),
        ("absorb", "hit", DOCKED),
    ],
)
def test_junk_in_a_move_is_never_a_crash_nor_a_silent_refusal(owner, tab, card, stage, place):
    tab.htmx = True
    campaign, page = card_at(owner, tab, card, stage, place)
    form, about = page.form(), CARDS[card][1]
    # The form's own list too, since it reads fields that its card does not draw.
    every = [*page.response.context["form"].fields, *form.names()]
    names = {re.sub(r"\d+", "", name): name for name in every if name not in ("revision", "dice")}.values()
    sound = form.values() | {"skill": FIGHT} | ({"aspect": CONCEPT} if card == "compel" else {})
    posts = [{name: "\x00"} for name in names]
    posts += [{name: junk for name in names if name not in about} for junk in JUNK]
    posts += [dict.fromkeys(about, junk) for junk in JUNK if about]
    for changed in posts:
        page = tried(form.send, sound | changed)
        assert page.status in (200, 422)
        assert page.status == 200 or re.search('class="(error|notice)', page.html), list(changed)
    for junk in ("\x00", "9" * 5000):
        assert tab.get(url("move", campaign, card, **dict.fromkeys(names, junk) | about), HTMX).status == 200


def test_an_exchange_that_is_not_called_off_needs_a_skill(owner, tab):
    form = card_at(owner, tab, "exchange")[1].form()
    assert "Choose the skill" in form.send(form.values() | {"call_off": "false"}).error_beside("skill")


@pytest.mark.slow
@pytest.mark.parametrize("stage", ["empty", "ready", "failing", "hit", "major"])
def test_a_move_out_of_turn_is_refused_in_words(owner, tab, stage):
    campaign = hero_at(owner, stage)
    data = tab.play(campaign).form("#quick").values()
    before = stored(campaign)
    # These need nothing typed, or are open at any time.
    for card in FATE_SOLO.moves.keys() - {FATE_SOLO.next_move(before[0]), "ask", "inspire", "skills"}:
        page = tab.post(url("move", campaign, card), data, HTMX)
        assert page.status == 422, card
        assert re.search('class="(error|notice)', page.html), card
    assert stored(campaign) == before
