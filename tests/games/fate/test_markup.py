"""A player's text is text on every card and in every fact of Fate Solo and the oracle."""

import pytest
from django.urls import reverse

from campaigns.journal.facts import _KINDS
from tests.helpers.fate_stages import DOCKED, FIGHT
from tests.helpers.tab import HTMX, OWN, state_of, url
from tests.helpers.traps import TRAP, checked

pytestmark = pytest.mark.usefixtures("no_missing_variables")


def traps(*names):
    return {name: f"{TRAP}{name}" for name in names}


@pytest.mark.slow
def test_a_campaign_in_which_every_word_is_a_trap(owner, tab):
    checked(tab.get(reverse("new-campaign")).press("Begin", {"game": "fate", "title": TRAP, "fate-hero": "own"}))
    campaign, tab.htmx = owner.campaigns.get(), True

    def play(card, label, typed=None, *throws, **about):
        for name in ("play", "sheet"):
            checked(tab.get(url(name, campaign), HTMX))
        page = checked(tab.get(url("move", campaign, card, **about), HTMX))
        assert page.card == card, page.text(".notice")
        page = checked(page.form().press(label, (typed or {}) | (OWN if throws else {})))
        for faces in throws:
            page = checked(page.throw(faces))
        return page

    def newest():
        return state_of(campaign).aspects[-1].number

    play("hero", "Ready", traps("name", "aspect-1", "aspect-2", "aspect-3"))
    goal = newest()
    play("skill-list", "Keep", traps(f"name-{FIGHT}", "added"))
    play("stunt", "Add", traps("name", "text"))
    play("skills", "Keep", {"place-1-0": FIGHT})
    play("scene", "Begin", traps("scenario", "title", "first"))
    play("ask", "Even", traps("question"), "0000")
    play("choose", "Yes", {}, "++++", "1", "0000")
    answer = state_of(campaign).oracle.offer.number
    play("ask", "Even", traps("question"), "++00", follows=answer)
    play("inspire", "Who is it?", {}, "1", "1", "1", follows=answer)
    play("compel", "Accept", {"aspect": goal}, offered=1)
    play("situation", "Put", traps("text"), offered=1)
    play("correct-aspect", "Correct", {"text": TRAP}, aspect=newest())
    play("declare", "Spend", traps("text"))
    play("goal", "Achieved", aspect=goal)
    play("hero", "Write", {"aspect-3": TRAP})
    play("roll", f"{TRAP}name-{FIGHT}", traps("intent") | {"action": "advantage"}, "0000")
    play("open-roll", TRAP)
    play("open-roll", f"+2: {TRAP}first")
    play("open-roll", f"Reroll: {TRAP}aspect-1", {}, "0000")
    play("open-roll", "Let it", traps("name"), **DOCKED)
    play("contest", "Begin", traps("stake", "rival"))
    play("correct-scene", "Correct", {"title": TRAP, "victories": 2})
    play("exchange", "Roll", {"skill": FIGHT}, "++++", "0000")
    play("open-roll", "Let it", **DOCKED)
    play("conflict", "Begin", traps("first", "skill-0") | {"name": f"{TRAP}foe", "preset": "named"})
    play("correct-foe", "Correct", {"name": TRAP}, foe=state_of(campaign).foes[0].number)
    play("fight", "Defend", {"skill": FIGHT}, "++00", "0000")
    play("open-roll", "Let it", traps("boost"), **DOCKED)
    play("fight", "Defend", {"skill": FIGHT}, "0000", "0000")
    play("open-roll", "Let it", **DOCKED)
    play("absorb", "Absorb", traps("text-mild") | {"way": "mild"})
    wound = newest()
    play("fight", "Concede")
    play("treat", "Roll", {}, "0000", aspect=wound)
    play("open-roll", "Let it", traps("name"), **DOCKED)
    play("correct-hero", "Correct", {"name": TRAP})
    play("end-scene", "End", {"keep": state_of(campaign).foes[0].number})
    play("scene", "End scenario")
    play("milestone", "Reach")
    play("rename-aspect", "Rename", traps("text"))
    play("grow", "Finish")
    owner.campaigns.update(own_dice=False)
    play("scene", "Suggest a scene")
    play("scene", "Begin", {"scenario": TRAP})
    play("conflict", "Begin", traps("name", "first", "skill-0") | {"preset": "named"})
    page = play("correct-foe", "They concede", foe=state_of(campaign).foes[-1].number)

    fates = {kind for kind in _KINDS if kind.startswith("fate.")}
    assert fates | {"oracle.answered", "oracle.inspired"} <= set(campaign.entries.values_list("kind", flat=True))
    read = campaign.share_links.create().get_absolute_url()
    addresses = [reverse("shelf"), *(url(name, campaign) for name in ("play", "sheet", "journal", "unwritten"))]
    for chapter in campaign.entries.exclude(chapter=""):
        addresses += [f"{read}chapters/{chapter.number}/{query}" for query in ("", "?dice=on")]
    for address in (read, *addresses):
        assert TRAP in checked(tab.get(address)).text(), address
    for _ in range(3):
        page = checked(page.undo())
