"""The oracle on its card and from the text box, in both games."""

import pytest
from django.urls import reverse

from oracle.tables.inspiration import SPARKS, TABLES, words
from tests.helpers.fate_stages import hero_at
from tests.helpers.stages import campaign_at
from tests.helpers.tab import HTMX, OWN, WAITING, newest_fact, state_of, stored

pytestmark = pytest.mark.usefixtures("no_missing_variables")

ALWAYS = ["Follow it up", "Roll for inspiration"]
# At even odds.
YES, YES_BUT, NO_BUT, BLANKS = "++00", "+000", "-000", "0000"


@pytest.fixture(params=["fate", "postfactum"])
def campaign(request, owner):
    """In Post Factum, a roll is waiting to be settled."""
    return hero_at(owner, "scene") if request.param == "fate" else campaign_at(owner, "deciding")


def ask(tab, campaign, question, *throws):
    return tab.play(campaign).follow("Ask the oracle").form().press("Even", OWN | {"question": question}).throw(*throws)


def test_each_of_the_odds_shows_its_chance(tab, campaign):
    chances = [(f"{round(100 * count / 81)}%", f"A yes: {count} in 81") for count in (14, 27, 40, 54, 67)]
    for place in ("#move", "#composer"):
        buttons = tab.card(campaign, "ask").soup.select(f"{place} [name=odds]")
        assert [(each.small.text, each["title"]) for each in buttons] == chances


def test_real_dice_are_asked_for_in_turn(either_tab, campaign):
    before, page = stored(campaign), ask(either_tab, campaign, "Is it locked?")
    for purpose, faces in [("at even odds", "+-+-"), ("for a surprise roll", "+++0"), ("a minor surprise", "17")]:
        assert (purpose in page.text("#move"), stored(campaign)) == (True, before)
        page = page.throw(faces)
    assert "second surprise roll" in page.text("#move")
    entry = page.throw(BLANKS).text(f"#entry-{campaign.entries.last().number}")
    assert (str(newest_fact(campaign).answer), newest_fact(campaign).roll.faces) == ("Yes--", (1, -1, 1, -1))
    for part in ("Is it locked?", "a split", "real dice", "A minor surprise, and a good one", "short of 3"):
        assert part in entry


def test_enter_asks_at_even_odds(tab, campaign):
    tab.card(campaign, "ask").form().press()
    assert state_of(campaign).oracle.recent[-1].odds == "even"


def test_undo_hands_the_question_back(either_tab, campaign):
    before, question = state_of(campaign), "Salt & ash #2?"
    page = ask(either_tab, campaign, question, YES).take_back()
    assert (page.card, page.form().values()["question"], state_of(campaign)) == ("ask", [question], before)


def test_four_blanks_wait_across_reloads_and_leave_the_game_alone(either_tab, campaign):
    desk = either_tab.play(campaign).card
    logged, before = campaign.entries.count(), state_of(campaign)
    assert "Is it dawn?" in ask(either_tab, campaign, "Is it dawn?", BLANKS).text(WAITING)
    assert "Four blanks" in either_tab.get(reverse("shelf")).text(".waiting")
    page = either_tab.play(campaign)
    assert ("Is it dawn?" in page.text("#waiting"), page.card, campaign.entries.count()) == (True, "choose", logged)

    page = page.form().press("No").throw(BLANKS, BLANKS)
    assert (str(newest_fact(campaign).answer), page.card) == ("No++", desk)
    assert "Is it dawn?" not in page.text(WAITING)
    assert "so you chose" in page.text(f"#entry-{campaign.entries.last().number}")
    assert state_of(campaign).with_oracle(**vars(before.oracle)) == before
    assert "Is it dawn?" in page.undo().text(WAITING)


def test_a_post_factum_roll_is_settled_while_four_blanks_wait(owner, tab):
    campaign = campaign_at(owner, "blanks")
    page = tab.card(campaign, "settle").press("Spend as shown")
    assert (page.card, "Is it dawn?" in page.text(WAITING)) == ("choose", True)
    assert page.form().press("Yes").card == "face"
    assert newest_fact(campaign).text == "Is it dawn?"


def test_a_follow_up_links_to_the_answer_that_raised_it(either_tab, campaign):
    page = ask(either_tab, campaign, "Is it locked?", YES_BUT, BLANKS)
    first = newest_fact(campaign).question
    page.follow("Follow it up").form().press("Even", {"question": "A guard?"}).throw(YES)
    either_tab.play(campaign).follow("Roll for inspiration").press("What happens?", {"dice": "system"})
    page = either_tab.play(campaign)
    assert [each.text for each in page.soup.select(f'#journal a[href="#question-{first}"]')] == ["Is it locked?"] * 2
    page.one(f"#question-{first}")


@pytest.mark.parametrize(
    ("faces", "house_rules", "offered"),
    [
        ([YES], {}, []),
        ([NO_BUT, BLANKS], {}, ["Make it an aspect", *ALWAYS]),
        ([YES_BUT, BLANKS], {"no_compels": True}, ["Make it an aspect", *ALWAYS]),
        ([YES_BUT, BLANKS], {}, ["Take the compel: +1 fate point", "Make it an aspect", *ALWAYS]),
    ],
)
def test_what_an_answer_offers_a_hero(owner, tab, faces, house_rules, offered):
    page = ask(tab, hero_at(owner, "scene", **house_rules), "Locked?", *faces)
    assert [each.text for each in page.soup.select(".offered a")] == offered


def test_post_factum_offers_no_compel(owner, tab):
    page = ask(tab, campaign_at(owner, "road"), "Locked?", YES_BUT, BLANKS)
    assert page.text(".offered a") == " ".join(ALWAYS)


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
    assert "Surprise 1" in page.text("#status")
    sheet, why = page.follow("Open the sheet"), state_of(campaign).oracle.tension.why
    assert sheet.text(".factor b") == "1"
    assert why
    assert sheet.text(".factor + .help").startswith(why)


def ask_from_the_box(tab, campaign, question):
    """As the script sends it."""
    page = tab.play(campaign)
    sent = page.form("#quick").values() | {"question": question, "odds": "good", "dice": "own", "command": "1"}
    return tab.post(page.one("dock-box [value=good]")["formaction"], sent, HTMX)


def test_a_question_from_the_box_outlasts_real_dice_and_gives_the_dock_back(tab, campaign):
    docked, tab.htmx = tab.play(campaign).card, True
    page = ask_from_the_box(tab, campaign, "Duck & run?").throw(YES_BUT)
    assert (newest_fact(campaign).text, newest_fact(campaign).odds) == ("Duck & run?", "good")
    assert page.one("#move.docked")["data-name"] == docked


def test_a_question_from_the_box_that_is_refused_stays_there(tab, campaign):
    before, page = stored(campaign), ask_from_the_box(tab, campaign, "x" * 10_000)
    assert (page.status, page.response["HX-Retarget"], stored(campaign)) == (422, "#box-error", before)
    assert "that is 10,000" in page.text()


def test_an_earlier_answer_keeps_only_its_compel_and_undo_gives_its_offers_back(owner, tab):
    campaign, tab.htmx = hero_at(owner, "minus"), True
    offers = f'[hx-swap-oob="innerHTML:#offers-{state_of(campaign).oracle.offer.number}"]'
    page = ask(tab, campaign, "Armed?", NO_BUT, BLANKS)
    compel = "Take the compel: +1 fate point"
    assert page.text(offers) == compel
    assert page.text(".offered a").replace(compel, "").strip() == " ".join(["Make it an aspect", *ALWAYS])
    page = page.undo()
    assert page.text(".offered a") == tab.play(campaign).text(".offered a")
    assert "Take the compel" in page.text(".offered a")
