"""The oracle on the desk and in the margin, in both games."""

from urllib.parse import urlencode

import pytest
from django.urls import reverse

from oracle.tables.inspiration import SPARKS, TABLES, words
from tests.web.fate_stages import FIGHT, hero_at
from tests.web.stages import CORVANE, campaign_at
from tests.web.tab import OWN, newest_fact, state_of, stored

pytestmark = pytest.mark.usefixtures("no_missing_variables")

# At even odds.
YES, YES_BUT, NO_BUT, BLANKS = "++00", "+000", "-000", "0000"


@pytest.fixture(params=["fate", "postfactum"])
def campaign(request, owner):
    """In Post Factum, a roll is waiting to be settled."""
    return hero_at(owner, "scene") if request.param == "fate" else campaign_at(owner, "deciding")


def ask(tab, campaign, question, *throws, **more):
    form = tab.play(campaign).form("#oracle")
    return form.send(form.data("Even", OWN | {"question": question}) | more).throw(*throws)


def test_each_of_the_odds_shows_its_chance(tab, campaign):
    shown = [each.select_one("small").text for each in tab.play(campaign).soup.select("#oracle [name=odds]")]
    assert shown == [f"{count} in 81" for count in (14, 27, 40, 54, 67)]


def test_real_dice_are_asked_for_in_turn(either_tab, campaign):
    before, page = stored(campaign), ask(either_tab, campaign, "Is it locked?")
    for purpose, faces in [("at even odds", "+-+-"), ("For a surprise roll", "+++0"), ("a minor surprise", "17")]:
        assert (purpose in page.text("#move"), stored(campaign)) == (True, before)
        page = page.throw(faces)
    assert "second surprise roll" in page.text("#move")
    entry = page.throw(BLANKS).text(f"#entry-{campaign.entries.last().number}")
    assert (str(newest_fact(campaign).answer), newest_fact(campaign).roll.faces) == ("Yes--", (1, -1, 1, -1))
    for part in ("Is it locked?", "a split", "real dice", "A minor surprise, and a good one", "short of 3"):
        assert part in entry


def test_enter_asks_at_even_odds(tab, campaign):
    tab.play(campaign).form("#oracle").press()
    assert state_of(campaign).oracle.recent[-1].odds == "even"


def test_undo_hands_the_question_back(either_tab, campaign):
    before, question = state_of(campaign), "Salt & ash #2?"
    page = ask(either_tab, campaign, question, YES).undo()
    assert (page.card, page.form().values()["question"], state_of(campaign)) == ("ask", [question], before)


def test_four_blanks_wait_across_reloads_and_leave_the_game_alone(either_tab, campaign):
    desk = either_tab.play(campaign).card
    logged, before = campaign.entries.count(), state_of(campaign)
    assert "Is it dawn?" in ask(either_tab, campaign, "Is it dawn?", BLANKS).text("form.answer")
    assert "Four blanks" in either_tab.get(reverse("shelf")).text(".waiting")
    page = either_tab.play(campaign)
    assert ("Is it dawn?" in page.text("#offers"), page.card, campaign.entries.count()) == (True, desk, logged)

    page = page.form("#offers form").press("No").throw(BLANKS, BLANKS)
    assert (str(newest_fact(campaign).answer), page.card, page.soup.select("form.answer")) == ("No++", desk, [])
    assert "so you chose" in page.text(f"#entry-{campaign.entries.last().number}")
    assert state_of(campaign).with_oracle(**vars(before.oracle)) == before
    assert "Is it dawn?" in page.undo().text("form.answer")


def test_a_post_factum_roll_is_settled_while_four_blanks_wait(owner, tab):
    campaign = campaign_at(owner, "blanks")
    page = tab.play(campaign).press("Spend nothing")
    assert (page.card, "Is it dawn?" in page.text("#offers")) == ("face", True)
    page.form("#offers form").press("Yes")
    assert newest_fact(campaign).text == "Is it dawn?"


def test_a_follow_up_links_to_the_answer_that_raised_it(either_tab, campaign):
    page = ask(either_tab, campaign, "Is it locked?", YES_BUT, BLANKS)
    first = newest_fact(campaign).question
    page.follow("Ask a follow-up").form().press("Even", {"question": "A guard?"}).throw(YES)
    either_tab.play(campaign).follow("Roll for inspiration").press("What happens?", {"dice": "system"})
    page = either_tab.play(campaign)
    assert [each.text for each in page.soup.select(f'#journal a[href="#question-{first}"]')] == ["Is it locked?"] * 2
    page.one(f"#question-{first}")


@pytest.mark.parametrize(
    ("faces", "house_rules", "offered"),
    [
        ([YES], {}, []),
        ([NO_BUT, BLANKS], {}, ["Ask a follow-up", "Roll for inspiration", "Make it an aspect"]),
        ([YES_BUT, BLANKS], {"no_compels": True}, ["Ask a follow-up", "Roll for inspiration", "Make it an aspect"]),
        ([YES_BUT, BLANKS], {}, ["Ask a follow-up", "Roll for inspiration", "Make it an aspect", "Take up the compel"]),
    ],
)
def test_what_an_answer_offers_a_hero(owner, tab, faces, house_rules, offered):
    page = ask(tab, hero_at(owner, "scene", **house_rules), "Locked?", *faces)
    assert [each.text for each in page.soup.select("#offers a")] == offered


def test_post_factum_offers_no_compel(owner, tab):
    page = ask(tab, campaign_at(owner, "road"), "Locked?", YES_BUT, BLANKS)
    assert page.text("#offers a") == "Ask a follow-up Roll for inspiration"


def test_inspiration_is_logged_once_and_can_be_undone(either_tab, campaign):
    logged, form = campaign.entries.count(), either_tab.card(campaign, "inspire").form()
    page = form.press("Where is it?", OWN).throw("1", "2")
    assert [word.text for word in newest_fact(campaign).words] == [words("descriptor")[0], words("place")[1]]
    assert words("place")[1] in page.text(".words")
    assert (form.press().status, page.undo().status, campaign.entries.count()) == (409, 200, logged)


def test_every_button_of_inspiration_rolls_its_tables(owner, tab):
    campaign, tab.htmx = hero_at(owner, "empty"), True
    buttons = dict(SPARKS.values()) | {each.capitalize(): (each,) for each in TABLES}
    for label, tables in buttons.items():
        tab.card(campaign, "inspire").form().press(label)
        assert tuple(word.table for word in newest_fact(campaign).words) == tables


def test_rolling_words_to_frame_a_question_keeps_the_question(either_tab, campaign):
    page = either_tab.card(campaign, "ask").press("Roll words", {"question": "Is it"})
    assert (len(newest_fact(campaign).words), page.card, page.form().values()["question"]) == (2, "ask", ["Is it"])


def test_the_factor_and_why_it_changed_are_shown(owner, tab):
    campaign = hero_at(owner, "minus")
    assert "from 0 to 1" in tab.card(campaign, "end-scene").text("#move")
    page = tab.card(campaign, "end-scene").press("End the scene")
    assert page.text("#factor .factor b") == "1"
    assert page.text("#factor .help") == state_of(campaign).oracle.tension.why != ""


def resume(page, typed):
    """What the script adds to a question from the margin."""
    filled = page.form().filled(typed) | {"draft": "1"}
    del filled["csrfmiddlewaretoken"]
    return f"{page.card}?{urlencode(filled, doseq=True)}"


def test_a_half_filled_card_outlasts_a_question_with_real_dice(owner, either_tab):
    campaign, typed = hero_at(owner, "scene"), {"skill": [str(FIGHT)], "intent": ["Duck & run?"]}
    page = ask(either_tab, campaign, "Armed?", YES, resume=resume(either_tab.card(campaign, "roll"), typed))
    assert (newest_fact(campaign).text, page.card) == ("Armed?", "roll")
    assert typed.items() <= page.form().values().items()
    page.form().press("Roll", {"dice": "system"})
    assert state_of(campaign).roll.attempt.intent == "Duck & run?"


def test_a_half_filled_card_outlasts_a_question_that_is_refused(owner, either_tab):
    campaign = campaign_at(owner, "deciding")
    held = resume(either_tab.play(campaign), {f"spend-{CORVANE}": 2})
    page = ask(either_tab, campaign, "x" * 10_000, resume=held)
    assert page.status == 422
    page = page.form().press("Even", {"question": "Dawn?"}).throw(YES)
    assert page.form().values()[f"spend-{CORVANE}"] == ["2"]


@pytest.mark.parametrize(
    "junk", ["chess?a=1", "?", "\x00?\x00=%ff", "absorb?way=own", "roll?" + "a=1&" * 10_000], ids=range(5)
)
def test_a_card_that_cannot_be_resumed_gives_way_to_the_next(owner, tab, junk):
    campaign = hero_at(owner, "duel")
    page = ask(tab, campaign, "Armed?", YES, resume=junk)
    assert (page.status, page.card, page.text(".notice"), newest_fact(campaign).text) == (200, "fight", "", "Armed?")
