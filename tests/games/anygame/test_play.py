"""Any game's cards, as a browser sends them."""

import pytest
from django.urls import reverse

from campaigns.games.anygame.game import ANY_GAME
from campaigns.games.anygame.rules import building, marking, scenes
from campaigns.games.anygame.rules.parts import (
    Band,
    CounterPart,
    DeckPart,
    NumberPart,
    Pack,
    ReadBy,
    RollPart,
    TextPart,
)
from campaigns.journal.models import Campaign
from campaigns.journal.timeline.detail import Detail
from campaigns.play.engine import games
from campaigns.play.forms.shared_moves import SHARED_MOVES
from tests.archives.campaigns import copied
from tests.helpers.anygame_stages import blank, cards, part, with_parts
from tests.helpers.playing import play
from tests.helpers.ruled_stages import RULED_MOVES
from tests.helpers.stages import enrol, jot, shelve
from tests.helpers.tab import Tab, newest_fact, state_of, stored, tried, url, words

pytestmark = pytest.mark.usefixtures("no_missing_variables")


def test_it_begins_on_an_empty_page_with_the_text_box(tab, owner):
    page = tab.get(reverse("new-campaign")).press("Begin", {"game": "anygame", "title": "Low water"})
    assert (page.text("#journal"), page.card, owner.campaigns.get().steps.count()) == ("", "ask", 0)
    assert "The page is yours" in page.text("#waiting")
    assert page.one("#box")


def test_a_sheet_from_a_starter_takes_two_cards(either_tab, owner):
    campaign = blank(owner)
    page = (
        either_tab.play(campaign).follow("Add a sheet").press("Add the sheet", {"name": "Osk", "layout": "roll-under"})
    )
    typed = {
        f"value-{part(campaign, name).number}": text
        for name, text in (("Wits", 14), ("Hit points", 9), ("Inventory", "Rope\r\n\r\nPole"))
    }
    assert page.form().press("Save", typed).card == "ask"
    points = part(campaign, "Hit points")
    assert (part(campaign, "Wits").value, points.value, points.high, points.reset) == (14, 9, 9, 9)
    assert [item.text for item in part(campaign, "Inventory").items] == ["Rope", "Pole"]


def test_every_card_opens_and_saving_it_as_it_is_changes_nothing(either_tab, owner):
    campaign = with_parts(owner)
    assert {name for name, _ in cards(campaign)} == ANY_GAME.moves.keys() - SHARED_MOVES.keys() - RULED_MOVES
    before = stored(campaign)
    for name, about in cards(campaign):
        page = either_tab.card(campaign, name, **about)
        assert page.card == name
        if name in ("fill-in", "arrange") or (name.startswith("set-") and "part" in about):
            assert (page.form().press().card, stored(campaign)) == ("ask", before)


@pytest.mark.slow
def test_no_field_of_any_card_fails_whatever_is_typed(tab, owner):
    campaign = with_parts(owner)
    tab.htmx, unexplained = True, []
    for name, about in cards(campaign):
        if name.startswith("set-") and "sheet" in about:
            continue
        form = tab.card(campaign, name, **about).form()
        for field in set(form.names()) - {"revision"}:
            for value in ("", "-1", "9" * 300, "\0"):
                page = tried(form.send, form.values() | {field: value})
                if page.status != 200 and not (page.status == 422 and page.text("#move .error, .notice")):
                    unexplained.append((name, field, value[:9], page.status))
    assert unexplained == []


def test_a_roll_is_built_from_the_arranging_card_which_it_leads_back_to(either_tab, owner):
    campaign = with_parts(owner, NumberPart(name="Wits", value=2))
    page = either_tab.sheet(campaign).follow("Add and arrange").follow("Roll Dice")
    typed = {"name": "Pool", "formula": "Wts d6", "read_by": "successes", "successes": "5", "under": "12"}
    typed |= {"least-0": 1, "words-0": "Hit", "least-2": 3, "words-2": "Great hit"}
    refused = page.press("Add it", typed)
    assert "“Wts”" in refused.error_beside("formula")
    page = refused.press("Add it", {"formula": "Wits d6"})
    pool = part(campaign, "Pool")
    assert (pool.read_by, pool.against, pool.bands) == (ReadBy.SUCCESSES, "5", (Band(3, "Great hit"), Band(1, "Hit")))
    assert "Used by Pool" in page.text(".arranging")
    assert page.press("Done").soup.select(".whole-sheet")


def test_arranging_keeps_the_names_that_are_typed_when_a_part_is_moved(either_tab, owner):
    campaign = with_parts(owner, TextPart(name="Who"), TextPart(name="Why"))
    who, why = state_of(campaign).sheets[0].parts
    page = either_tab.sheet(campaign).follow("Add and arrange")
    page = page.form().submit(page.one(f"#up-{why.number}"), {f"name-{who.number}": "What"})
    assert (page.card, [each.name for each in state_of(campaign).sheets[0].parts]) == ("arrange", ["Why", "What"])
    assert "Two parts are called" in page.press("Done", {f"name-{who.number}": "why"}).text(".arranging .error")


def test_removing_a_part_says_which_rolls_it_affects_and_leaves_the_past_alone(tab, owner):
    campaign = with_parts(owner, NumberPart(name="Wits", value=2), RollPart(name="Sneak", dice="2d6+Wits"))
    past = tab.play(campaign).click("#side button.action").text("#journal .event:last-child summary")
    page = tab.card(campaign, "set-number", part=part(campaign, "Wits").number).follow("Remove")
    assert page.text("#move .notice").endswith("until you mend them: Sneak")
    assert past in page.press("Remove it").text("#journal")
    assert "Wits" in past
    assert "called “Wits”" in tab.sheet(campaign).text(".whole-sheet .error")


def test_five_presses_read_as_one_line_everywhere_and_undo_one_by_one(tab, owner):
    campaign = with_parts(owner, CounterPart(name="Health", high=9, value=9))
    jot(campaign, "The stair gave way.")
    page, health = tab.play(campaign), part(campaign, "Health").number
    for _ in range(5):
        page = page.click(f"#less-0-{health}")
    read = campaign.share_links.create(detail=Detail.DICE).get_absolute_url()
    book = tab.client.get(url("download", campaign, format="markdown", dice="on")).getvalue().decode()
    for text in (
        page.text("#journal"),
        tab.get(url("journal", campaign)).text(),
        Tab().get(f"{read}?dice=on").text(),
        book,
    ):
        assert (text.count("Health falls"), text.count("Health falls from 9 to 4")) == (1, 1)
    assert "Health falls from 9 to 5" in page.undo().text("#journal")


def test_a_press_on_the_whole_sheet_stays_there_and_one_too_many_only_says_so(either_tab, owner):
    campaign = with_parts(owner, CounterPart(name="Health", high=2, value=1))
    more = f"#more-1-{part(campaign, 'Health').number}"
    page = either_tab.sheet(campaign).click(more)
    assert page.text(".whole-sheet .now") == "2 of 2"
    page = page.click(more)
    assert (page.status, page.text(".notice")) == (422, "Health is at 2 already, its limit.")


def test_a_stat_rolls_with_one_press_also_with_real_dice(either_tab, owner):
    campaign = with_parts(owner)
    page = either_tab.play(campaign).press("Use my own dice")
    page = either_tab.play(campaign).press("Roll Lore").throw("4")
    assert either_tab.get(page.one("#revision")["data-address"]).text("#move h2").startswith("Roll 2d10")
    page.throw("6 7")
    assert newest_fact(campaign).caption == "Maren: Action with Lore, 7 beats 1 die. Success at a cost"


def test_with_real_dice_a_card_is_named_or_drawn_and_no_die_is_asked_for(either_tab, owner):
    campaign = with_parts(owner)
    Campaign.objects.filter(pk=campaign.pk).update(own_dice=True)
    page = either_tab.play(campaign).follow("Open the deck Omens")
    assert "in the hand" in page.form().press("Draw", {"named": "tower"}).error_beside("named")
    page = page.form().press("To the hand", {"named": "3 of cups reversed"})
    assert "Three of Cups, reversed" in page.text("[aria-label='The hand']")
    assert page.form().press("Draw").card == "ask"
    assert (len(part(campaign, "Omens").discards), Campaign.objects.get().own_dice) == (2, True)


def test_a_deck_is_made_from_a_table_and_outlives_it(tab, owner):
    campaign, table = with_parts(owner, TextPart(name="Who")), shelve(owner, "Sky\n\n1-5 Rain\n6 Sun")
    page = tab.card(campaign, "set-deck", sheet=state_of(campaign).sheets[0].number)
    assert "Choose the table" in page.press("Add it", {"name": "Sky", "pack": "table"}).error_beside("table")
    page.press("Add it", {"name": "Sky", "pack": "table", "table": str(table.code)})
    table.delete()
    tab.card(campaign, "set-deck", part=part(campaign, "Sky").number).form().press("Save", {"name": "Weather"})
    deck = part(campaign, "Weather")
    assert (deck.pack, deck.rows) == (Pack.TABLE, ("Rain", "Sun"))


def test_ticking_an_item_keeps_the_next_one_that_is_half_typed(either_tab, owner):
    campaign = with_parts(owner)
    page = either_tab.card(campaign, "items", part=part(campaign, "Gear").number).press("A rope", {"new": "A kni"})
    assert page.one("[name=new]")["value"] == "A kni"
    page.follow("Reword").form().press("Save", {"items": "A long rope\nA lamp"})
    assert [(item.text, item.ticked) for item in part(campaign, "Gear").items] == [
        ("A long rope", False),
        ("A lamp", True),
    ]


def test_the_menu_reaches_every_roll_and_deck_of_every_sheet(tab, owner):
    campaign = with_parts(owner)
    play(campaign, building.add_sheet, name="Osk", parts=[RollPart(name="Bite", dice="d4", beside=False)])
    offered = [words(each) for each in tab.play(campaign).soup.select(".moves :is(a, button)")]
    assert {"Roll Action Maren", "Roll Lore Maren Action", "Draw a card from Omens Maren", "Roll Bite Osk"} <= {
        *offered
    }


def test_a_track_is_shown_on_its_threads_page_and_is_private_with_it(tab, owner):
    campaign = with_parts(owner)
    play(campaign, marking.adjust, part=part(campaign, "Doom").number, by=1)
    page = tab.play(campaign).follow("The debt", "#journal")
    assert "Doom: full" in page.text("main .card")
    assert "Maren: Doom is full" in page.text("main .toc")
    enrol(campaign, "The heir", kind="thread", private=True)
    tab.card(campaign, "set-track", part=part(campaign, "Doom").number).form().press("Save", {"thread": "the heir"})
    assert part(campaign, "Doom").private


def test_the_chronicle_charts_each_counter_by_its_newest_name_and_below_zero(tab, owner):
    campaign = with_parts(owner)
    impetus = part(campaign, "Impetus").number
    play(campaign, marking.adjust, part=impetus, by=1)
    play(campaign, scenes.begin_scene)
    tab.card(campaign, "set-counter", part=impetus).form().press("Save", {"name": "Luck"})
    for _ in range(2):
        play(campaign, marking.adjust, part=impetus, by=-4)
    page = tab.get(url("chronicle", campaign))
    assert (page.text(".chart > b"), page.text(".chart .figure")) == ("Luck", "2 3 -5")
    assert page.soup.select(".chart rect")[-1]["y"] == page.one(".axis")["y1"] == "66.67%"


def test_readers_see_nothing_of_a_private_part_or_sheet(tab, owner):
    campaign = with_parts(
        owner, CounterPart(name="Health", high=9), CounterPart(name="Treachery", high=9, private=True)
    )
    play(campaign, building.add_sheet, name="A stranger", parts=[CounterPart(name="Malice", high=9)])
    tab.card(campaign, "arrange", sheet=state_of(campaign).sheets[1].number).press(
        "Done", {"private": "on", "name": "Vashti"}
    )
    for name in ("Health", "Treachery", "Malice"):
        play(campaign, marking.adjust, part=part(campaign, name).number, by=1)
    token = campaign.share_links.create(detail=Detail.DICE).token
    shown = [
        Tab().get(reverse(name, args=[token], query={"dice": "on"})).html
        for name in ("read", "read-portrait", "read-chronicle")
    ]
    shown += [
        tab.client.get(url("download", campaign, format=each, dice="on")).getvalue().decode()
        for each in ("markdown", "lonelog")
    ]
    for text in shown:
        assert [name for name in ("Health", "Treachery", "Malice", "Vashti", "stranger") if name in text] == ["Health"]


def test_a_scene_can_be_suggested_and_open_a_chapter(either_tab, owner):
    campaign = blank(owner)
    page = (
        either_tab.play(campaign)
        .follow("Begin a new chapter")
        .press("Suggest", {"title": "The ford", "chapter": "South"})
    )
    in_the_way = words(page.soup.select(".suggested dd > bdi")[-1])
    page.press("Begin the scene")
    assert [each.caption for each in campaign.entries.all()][1:] == ["Chapter 1: South", "Scene 1: The ford"]
    assert newest_fact(campaign).prompt == f"{in_the_way}. Who runs into that first?"


def test_a_game_of_three_fields_is_played_shared_and_copied(tab, owner, monkeypatch):
    monkeypatch.setitem(games._GAMES, "bare", games.Game("bare", "A bare game", "Only the oracle."))
    page = tab.get(reverse("new-campaign")).press("Begin", {"game": "bare"})
    page.follow("Ask", "#desk").press("Great", {"question": "Is it enough?"})
    campaign = copied(owner, owner.campaigns.get())
    assert "Is it enough?" in tab.play(campaign).text("#journal")
    token = campaign.share_links.create().token
    addresses = [url("sheet", campaign), url("chronicle", campaign), reverse("game-rules", args=["bare"])]
    addresses += [reverse(name, args=[token]) for name in ("read", "read-portrait", "read-chronicle")]
    assert {tab.get(address).status for address in addresses} == {200}
    assert tab.play(campaign).undo().text("#journal") == ""


def test_a_counter_that_turns_back_and_any_other_change_have_lines_of_their_own(either_tab, owner):
    campaign = with_parts(owner)
    for name, by in (("Impetus", 3), ("Impetus", 2), ("Impetus", None), ("Health", -1)):
        play(campaign, marking.adjust, part=part(campaign, name).number, by=by)
    page = either_tab.play(campaign)
    lines = ["Impetus rises from 2 to 7", "Impetus falls from 7 to 2", "Health falls from 5 to 4"]
    assert [words(each).removeprefix("Maren: ") for each in page.soup.select("#journal > .entry > .remark")][
        1:
    ] == lines
    assert page.click(f"#less-0-{part(campaign, 'Health').number}").text(".remark").endswith("Health falls from 5 to 3")


def test_the_tray_knows_the_values_at_hand_but_for_private_ones(tab, owner):
    campaign = with_parts(owner, NumberPart(name="Wits", value=20), NumberPart(name="Curse", private=True))
    tab.card(campaign, "dice").form().press("", {"notation": "d1+wits, Wits d1"})
    assert [each.total for each in newest_fact(campaign).results] == [21, 20]
    assert "Curse" in tab.card(campaign, "dice").form().press("", {"notation": "d6+Curse"}).error_beside("notation")


def test_a_recent_roll_reads_the_sheet_as_it_is_now(tab, owner):
    campaign = with_parts(owner, CounterPart(name="Str", high=9, value=2), NumberPart(name="Melee", value=3))
    page = tab.card(campaign, "dice").form().press("", {"notation": "Str+Melee d1+Str lifting"})
    assert newest_fact(campaign).caption == "lifting: 5d1[2 Str + 3 Melee]+2[Str] = 7"
    assert words(page.soup.select("#journal .sum")[-1]).count("2 Str + 3 Melee") == 1
    play(campaign, marking.adjust, part=part(campaign, "Str").number, by=1)
    page = tab.card(campaign, "dice").click("[name=again]")
    assert newest_fact(campaign).caption == "lifting: 6d1[3 Str + 3 Melee]+3[Str] = 9"
    assert [words(each) for each in page.soup.select("[name=again]")] == ["lifting: Str+Melee d1+Str lifting"]
    assert "no dice" in page.form().press("", {"notation": "Str-Melee d6"}).error_beside("notation")
    tab.card(campaign, "set-counter", part=part(campaign, "Str").number).form().press("Save", {"private": "on"})
    assert not tab.card(campaign, "dice").soup.select("[name=again]")


def test_pasted_meanings_are_shown_apart_and_the_next_card_has_a_prompt_of_its_own(tab, owner):
    campaign = with_parts(owner, DeckPart(name="Omens", pack=Pack.TAROT))
    deck = part(campaign, "Omens").number
    pasted = "Major Arcana - fate\r\nXX Judgment\tWho calls?"
    tab.card(campaign, "set-deck", part=deck).form().press("Save", {"meanings": pasted})
    page = tab.card(campaign, "deal", part=deck).form().press("Draw", {"named": "Judgment"})
    assert (page.text("summary .dealt i"), page.one("#box")["placeholder"]) == ("fate · Who calls?", "Who calls?")
    page = tab.card(campaign, "deal", part=deck).form().press("Draw", {"named": "2 of cups"})
    assert "the Two of Cups" in page.one("#box")["placeholder"]
