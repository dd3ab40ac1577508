"""The play screen itself: what leads to each move, the sheet, the dice prompt, and the fields that a browser keeps."""

from urllib.parse import urlsplit

import pytest
from django.urls import resolve

from campaigns.games.fate.game import FATE_SOLO
from campaigns.games.postfactum.game import POST_FACTUM
from campaigns.games.postfactum.rules import setting_out
from tests.helpers import fate_stages, stages
from tests.helpers.fate_stages import FIGHT, FOG, hero_at
from tests.helpers.stages import campaign_at, step
from tests.helpers.tab import OWN, WAITING, newest_fact, state_of, stored, tried, url

pytestmark = pytest.mark.usefixtures("no_missing_variables")


def move_at(address):
    match = resolve(urlsplit(address).path)
    return match.kwargs["name"] if match.url_name == "move" else None


@pytest.mark.parametrize(
    ("game", "begin", "cards"),
    [(POST_FACTUM, campaign_at, stages.CARDS), (FATE_SOLO, hero_at, fate_stages.CARDS)],
    ids=["party", "hero"],
)
@pytest.mark.slow
def test_links_lead_to_every_move_and_none_to_a_refusal(owner, tab, game, begin, cards):
    reached = set()
    for stage in {stage for stage, _ in cards.values()}:
        campaign = begin(owner, stage)
        stages.enrol(campaign, "Voss")
        pages, followed = [tab.play(campaign), tab.sheet(campaign)], set()
        for page in pages:
            reached |= {form["data-name"] for form in page.soup.select("#move:has(button:not([hidden], #undo))")}
            for address in (link["href"] for link in page.soup.select("a[hx-target='#desk']")):
                if (name := move_at(address)) and name not in followed:
                    followed.add(name)
                    pages.append(opened := tab.get(address, page.headers))
                    assert (opened.card, opened.text(".notice[role=alert]")) == (name, ""), stage
    assert reached == set(game.moves)


@pytest.mark.parametrize(
    ("begin", "stage"), [(campaign_at, "road"), *((hero_at, each) for each in ("scene", "pressing", "between"))]
)
@pytest.mark.slow
def test_every_button_that_makes_a_move_by_itself_works_without_a_script(owner, tab, begin, stage):
    campaign = begin(owner, stage)
    page, made = tab.play(campaign), campaign.steps.count()

    def press(button):
        return page.form("#quick").submit(button).status, campaign.steps.count()

    # Only a script presses a hidden one, with the dice or the name that were typed.
    buttons = page.soup.select("button[form=quick][formaction*='/moves/']:not([hidden])")
    assert {tried(press, button) for button in buttons} == {(200, made + 1)}


def test_a_skill_beside_the_story_rolls_against_the_usual_opposition(owner, either_tab):
    campaign = hero_at(owner, "scene")
    page = either_tab.play(campaign).press("Roll Investigate")
    roll = state_of(campaign).roll
    assert (roll.hero.skill, roll.attempt.action, roll.opposition.total) == ("Investigate", "overcome", 2)
    assert (page.card, "Investigate" in page.text(WAITING)) == ("open-roll", True)


def test_an_aspect_beside_the_story_is_invoked(owner, either_tab):
    campaign = hero_at(owner, "failing")
    page = either_tab.play(campaign).click(f"#scene [formaction$='hero-paid-bonus-{FOG}']")
    assert (state_of(campaign).roll.shifts, state_of(campaign).hero.fate_points) == (1, 3)
    assert "Thick fog" in page.text(WAITING)


def test_before_the_storys_first_line_the_card_is_open_and_afterwards_docked(owner, either_tab):
    page = either_tab.play(campaign_at(owner, "empty"))
    page.one("#move.opened")
    page.follow("Close", "#move").onward().one("#move.opened")
    assert either_tab.play(campaign_at(owner, "called")).text("#move.docked .primary") == "Plan the expedition"


def test_the_sheet_opens_over_the_dock_and_closes_again(owner, either_tab):
    campaign = campaign_at(owner, "deciding")
    before, page = stored(campaign), either_tab.sheet(campaign)
    assert (page.is_partial, page.text(".sheet-title")) == (either_tab.htmx, "The Lanterns")
    assert page.one("#revision")["data-address"] == url("sheet", campaign)
    assert (page.follow("Back to the story").card, stored(campaign)) == ("settle", before)


def test_a_card_brings_the_journal_only_to_a_page_that_is_behind(owner, tab):
    campaign, tab.htmx = campaign_at(owner, "home"), True
    page = tab.play(campaign)
    assert not page.follow("Roll any dice").soup.select(".entry")
    step(campaign, setting_out.roll_reason, 1)
    opened = page.follow("Roll any dice")
    opened.one(f'[hx-swap-oob="innerHTML:#journal"] #entry-{campaign.entries.last().number}')
    assert "Expedition 1" in opened.text('[hx-swap-oob$="#status"]')


def test_real_dice_are_switched_on_and_off_without_a_step(owner, either_tab):
    campaign = hero_at(owner, "scene")
    made, older = campaign.steps.count(), either_tab.play(campaign)
    page = older.press("Use my own dice")
    assert (page.is_partial, campaign.steps.count()) == (either_tab.htmx, made)
    assert page.press("Inspire").text("#move h2").startswith("Roll 1d")
    page.press("Let Afterword roll").press("Inspire")
    assert (newest_fact(campaign).kind, campaign.steps.count()) == ("oracle.inspired", made + 1)


def reload(page):
    """At the address that the script puts in the location bar."""
    return page.tab.get(page.one("#revision")["data-address"])


def test_a_reload_of_the_dice_prompt_keeps_the_question_and_the_throws(owner, either_tab):
    campaign = hero_at(owner, "scene")
    before = stored(campaign)
    page = either_tab.card(campaign, "ask").form().press("Even", OWN | {"question": "Salt & ash?"}).throw("+000")
    again = reload(page)
    assert (again.text("#move"), stored(campaign)) == (page.text("#move"), before)
    again.throw("0000")
    assert (newest_fact(campaign).text, newest_fact(campaign).roll.faces) == ("Salt & ash?", (1, 0, 0, 0))


@pytest.mark.parametrize("dice", [{"dice": "own", "rolled": 3}, {"dice": "rest"}, {"dice": "system"}, {}])
def test_an_address_makes_no_step_even_with_all_the_dice(owner, tab, dice):
    campaign = campaign_at(owner, "home")
    before = stored(campaign)
    page = tab.card(campaign, "call", revision=campaign.revision, **dice)
    assert (page.one("#move.docked")["data-name"], stored(campaign)) == ("call", before)


def test_a_dice_prompt_that_the_game_has_passed_gives_way_to_the_dock(owner, tab):
    campaign = campaign_at(owner, "home")
    prompt = tab.play(campaign).press("Roll the reason", OWN)
    tab.play(campaign).press("Roll the reason").undo()
    assert reload(prompt).one("#move.docked")["data-name"] == "call"


@pytest.mark.parametrize(
    ("begin", "stage", "card", "typed", "place"),
    [
        (hero_at, "scene", "ask", {"question": ["Salt & ash?"]}, "opened"),
        (hero_at, "duel", "fight", {"skill": [str(FIGHT + 1)]}, "docked"),
        (campaign_at, "called", "count", {"risk": ["3"], "table": ["2", "9"]}, "opened"),
    ],
)
def test_cancel_on_the_dice_prompt_gives_the_move_back_as_it_was(owner, either_tab, begin, stage, card, typed, place):
    prompt = either_tab.card(begin(owner, stage), card).form().press(typed=typed | OWN)
    assert typed.items() <= prompt.follow("Cancel").form(f"#move.{place}").values().items()


def test_pressing_on_with_real_dice_keeps_each_throw_and_offers_to_stop(owner, either_tab):
    campaign = campaign_at(owner, "road")
    page = either_tab.play(campaign).press("Press on", OWN).throw("1 2")
    assert "Corvane 6 to 4" in page.text(".event summary")
    assert reload(page).text("#move h2") == "Roll 1d6 for Flame, danger 2 of 2"
    page = page.follow("Stop here")
    assert (state_of(campaign).away.faced, page.text("#move .primary")) == (1, "Face the danger")
    assert page.press("Press on", OWN).throw("1").text("#move .primary") == "Arrive"


@pytest.mark.parametrize(
    ("notation", "advice"),
    [
        ("d6", "1 number from 1 to 6."),
        ("d5", "throw a d10 and halve it, rounding up."),
        ("d17", "throw a d20, and again if it shows more than 17."),
        ("d30", "with all zeros as 100. Throw again for more than 30."),
        ("4dF", "+ for plus, 0 for blank, - for minus."),
    ],
)
def test_the_dice_prompt_says_how_to_throw_an_odd_die(owner, tab, notation, advice):
    page = tab.card(campaign_at(owner, "home"), "dice").form().press("Roll", OWN | {"notation": notation})
    assert page.text("#faces-help").endswith(advice)


def test_a_phones_long_dash_is_two_minuses(owner, tab):
    campaign = hero_at(owner, "scene")
    tab.card(campaign, "roll").form().press("Fight", OWN).throw("—00")
    assert state_of(campaign).roll.hero.roll.faces == (-1, -1, 0, 0)


def test_fields_are_kept_apart_by_account_campaign_card_and_subject(owner, tab):
    one, other = campaign_at(owner, "home"), campaign_at(owner, "home")
    pages = [tab.card(each, "retire", adventurer=number) for each in (one, other) for number in (15, 16)]
    keys = [page.one("kept-fields")["key"] for page in (*pages, tab.card(one, "setting"))]
    assert (len(set(keys)), {key.partition(":")[0] for key in keys}) == (5, {str(owner.pk)})
    assert reload(pages[0]).one("kept-fields")["key"] == keys[0]


def test_only_a_step_tells_the_script_to_forget_the_fields(owner, tab):
    tab.htmx = True
    form = tab.card(campaign_at(owner, "home"), "correct-party").form()
    refused, made, stale = (form.press(typed={"xp": xp}) for xp in (-1, 9, 9))
    said = [page.events.get("taken", {}).get("how") for page in (refused, made, stale, made.undo())]
    assert said == [None, "made", None, "undone"]
    assert (refused.one("kept-fields")["given"], refused.one("kept-fields").has_attr("whole")) == ("xp", True)


@pytest.mark.parametrize(("name", "junk", "taken"), [("Voss", "", True), ("", "", False), ("Voss", "; Path=/x", False)])
def test_a_redirect_names_the_form_that_it_took_in_a_cookie(owner, tab, name, junk, taken):
    page = tab.get(url("add-subject", campaign_at(owner, "empty")))
    key, form = page.one("kept-fields")["key"], page.form_with("Save")
    form.send(form.filled({"name": name}) | {"kept": key + junk})
    assert [each.value for each in tab.client.cookies.values() if each.key == "taken"] == [key] * taken


def test_a_redirect_to_sign_in_has_taken_nothing(owner, tab):
    page = tab.get(url("add-subject", campaign_at(owner, "empty")))
    del tab.client.cookies["sessionid"]
    form = page.form_with("Save")
    answer = form.send(form.filled({"name": "Voss"}) | {"kept": page.one("kept-fields")["key"]})
    assert (answer.redirected, "taken" in tab.client.cookies) == (True, False)
