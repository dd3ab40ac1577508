"""Choosing an oracle on its card, and playing by it."""

import json
from dataclasses import replace

import pytest
from django.urls import reverse
from msgspec.structs import replace as changed

from campaigns.archive.refusals import BadArchive
from campaigns.games.anygame.rules import answering, marking, scenes
from campaigns.journal.timeline.detail import Detail
from campaigns.play.rules.moves import Outcome
from campaigns.rulesets import sample, shelf
from oracle.models import RandomTable
from tests.archives.campaigns import copied, load
from tests.games.anygame.rules.oracles import GRID, OMENS, TESTED, of_grid
from tests.helpers.anygame_stages import blank, part
from tests.helpers.archiving import exported
from tests.helpers.playing import play
from tests.helpers.stages import shelve
from tests.helpers.tab import Tab, newest_fact, state_of, url

pytestmark = pytest.mark.usefixtures("no_missing_variables")


def odds_on(page):
    return [" ".join(each.text.split()) for each in page.soup.select("button[name=odds]")][-3:]


def test_a_pasted_grid_answers_until_it_is_undone(either_tab, owner):
    campaign = blank(owner)
    typed = {"source": "grid", "grid": GRID, "usual": "likely", "scene": "d4", "against": "compared", "odd": "Changed"}
    page = either_tab.sheet(campaign).follow("Choose the oracle").press("Use this oracle", typed)
    assert "so choose one" in page.error_beside("counter")
    page = page.press("Use this oracle", {"counter": "new"})
    assert "It follows Chaos, now 2." in page.text(".whole-sheet")
    assert odds_on(page) == ["No way 10%", "Toss-up 50%", "Likely 70%"]
    assert "Surprise" not in page.html
    assert "another answers" in either_tab.card(campaign, "surprise-factor").text(".notice")

    page = either_tab.card(campaign, "scene").press("Begin the scene", {"dice": "own"}).throw("1")
    assert newest_fact(campaign).caption == "The scene: Changed"
    page = either_tab.card(campaign, "ask").form().press("", {"question": "Is it shut?", "dice": "own"}).throw("70")
    assert (newest_fact(campaign).caption, newest_fact(campaign).odds) == ("Is it shut? Yes", "Likely")
    steps = campaign.steps.count()
    either_tab.card(campaign, "oracle").press("Use this oracle")
    assert campaign.steps.count() == steps
    page = either_tab.play(campaign).undo().undo().undo()
    assert (odds_on(page)[-1], state_of(campaign).sheets) == ("Great 83%", ())
    assert "Correct the Surprise Factor" in page.html


def test_tables_are_copied_with_those_that_they_name(tab, owner):
    campaign = blank(owner)
    shelve(owner, "Will it: Hardly\n1-5 No\n6 Yes, with [[Luck]]")
    shelve(owner, "Luck\n1 a coin\n2 a key")
    typed = {"source": "tables", "table-0": "Nowhere", "inspired_by": "tables", "inspiration-1": "luck"}
    page = tab.card(campaign, "oracle").press("Use this oracle", typed)
    assert "no table called “Nowhere”" in page.error_beside("table-0")
    assert odds_on(page.press("Use this oracle", {"table-0": "Will it: Hardly"})) == ["Hardly 17%"]
    RandomTable.objects.all().delete()
    tab.card(campaign, "oracle").press("Use this oracle", {"name-0": "Seldom"})
    campaign = copied(owner, campaign)
    assert play(campaign, answering.ask, 6, 1, text="So?", odds="Seldom")[0].caption == "So? Yes, with a coin"
    tab.play(campaign).press("Inspire")
    assert newest_fact(campaign).caption in ("Inspiration: a coin", "Inspiration: a key")


def test_the_rulesets_oracle_is_offered_to_a_campaign_that_has_one(tab, owner):
    campaign = blank(owner)
    assert "ruleset" not in tab.card(campaign, "oracle").text("#move")
    digests = (shelf.add(owner.pk, sample.data("saltmarsh")).digest,)
    shelf.use(campaign, digests)
    play(campaign, lambda state, kit: Outcome(replace(state, packages=digests), "the ruleset"))
    page = tab.card(campaign, "oracle").press("Use this oracle", {"source": "ruleset", "inspired_by": "ruleset"})
    ruleset = shelf.load(owner.pk, digests)
    assert [each.text for each in page.soup.select("[name=odds] b")] == [each.name for each in ruleset.yes_or_no]
    tab.card(campaign, "inspire").press("Inspire me")
    assert [each.reading.table for each in newest_fact(campaign).rolls] == [each.name for each in ruleset.inspiration]
    tab.card(campaign, "ask").form().press("", {"question": "So?"})
    assert newest_fact(campaign).credits == (ruleset.yes_or_no[0].credit,)


def test_a_question_is_reworded_recalled_found_and_published_without_the_counter(tab, owner):
    campaign = blank(owner)
    twist, scene = "A twist: [[Omens]] %%Hush%%", changed(TESTED, over="As planned ||Hush||")
    chosen = of_grid(GRID.replace("Toss-up", "Toss-up %%Hush%%"), doubles=twist, nested=(OMENS,), scene=scene)
    play(campaign, answering.choose, chosen=chosen, adds_counter=True)
    play(campaign, marking.adjust, part=part(campaign, "Chaos").number, by=1)
    play(campaign, scenes.begin_scene, 4)
    (entry,) = play(campaign, answering.ask, 11, 1, text="Is it lit?")
    tab.get(url("edit-entry", campaign, entry.number)).press("Save", {"question": "Is [[Osk]] in? %%Hush%%"})
    assert "Exceptional yes Doubles: A twist: Smoke" in tab.get(url("previously", campaign)).text("[data-answer]")
    assert "Osk" in tab.get(url("search-campaign", campaign, q="smoke")).text("main")
    assert list(campaign.mentions.values_list("name", flat=True)) == ["Osk"]
    assert "with Chaos at 3" in tab.play(campaign).text("#journal")

    tab.card(campaign, "set-counter", part=part(campaign, "Chaos").number).form().press("Save", {"private": "on"})
    token = campaign.share_links.create(detail=Detail.DICE).token
    shown = [Tab().get(reverse("read", args=[token], query={"dice": "on"})).html]
    for each in ("markdown", "lonelog"):
        shown.append(tab.client.get(url("download", campaign, format=each, dice="on")).getvalue().decode())
    for text in shown:
        sought = ("Osk", "Exceptional yes", "Smoke", "As planned", "Hush", "Chaos")
        assert [each for each in sought if each in text] == list(sought[:4])
    assert all("By Ada" in text for text in shown[:2])
    assert "? Is Osk in? (Toss-up)\nd: d100=11 -> Exceptional yes" in shown[2]


def test_an_archive_with_an_oracle_that_cannot_answer_is_refused(owner):
    campaign = blank(owner)
    play(campaign, answering.choose, chosen=of_grid("Even: 50"))
    text = json.dumps(exported(campaign)).replace('[51, 100, "No"]', '[52, 100, "No"]')
    with pytest.raises(BadArchive, match="no row for 51"):
        load(owner, text.encode())
