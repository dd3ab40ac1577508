import re

import pytest

from campaigns.games.postfactum.game import POST_FACTUM
from tests.helpers.stages import CARDS, campaign_at, tell
from tests.helpers.tab import HTMX, stored, tried, url

pytestmark = pytest.mark.usefixtures("no_missing_variables")

LONG = "x" * 10_000
BROAD = {"broad0-name": "Luck", "broad0-level": "6"}
JUNK = ["", "\x00", "-1", "9" * 30, "9" * 5000, "²", "1e3", "<'\"%s{{😀"]


@pytest.mark.parametrize(
    ("card", "typed", "field", "message"),
    [
        ("enlist", {"level-1": "4", "level-2": "3"}, "#preview", "exactly 6 levels of expertise; that is 7"),
        ("enlist", {"level-1": "7"}, "level-1", "from 0 to 6"),
        ("enlist", {"level-1": "six"}, "level-1", "from 0 to 6"),
        ("enlist", {"name": LONG, "level-1": "6"}, "name", "at most 80 characters; that is 10,000"),
        ("enlist", {"name": "Wr\x00en", "level-1": "6"}, "name", "Character 3 is an invisible control code"),
        ("enlist", {"name": "PELL", "level-1": "6"}, "name", "Pell is in the party already"),
        ("enlist", {"name": "", "level-1": "6"}, "name", "Give the adventurer a name"),
        ("enlist", BROAD | {"broad0-dangers": "1"}, "broad0-dangers", "exactly 4 dangers; that is 1"),
        ("muster", {"party_name": LONG}, "party_name", "at most 80"),
        ("muster", {"safe_place": " "}, "safe_place", "Name the safe place"),
        ("count", {"table": "1", "risk": "2"}, "#preview", "At least one row must be"),
        ("depart", {"table": "1"}, "#preview", "At least one row must be"),
        ("settle", {"spend-15": "13"}, "#move", "holds 12"),
        ("settle", {"spend-15": "-1"}, "spend-15", "whole number"),
        ("come-home", {"safe_place": "\x00"}, "safe_place", "control code"),
        ("level-up", {"broad-name": "Luck"}, "buy", "Choose what to raise"),
        ("correct-adventurer", {"sp": "7"}, "sp", "maximum of 6"),
        ("correct-party", {"xp": "-1"}, "xp", "from 0 to 999,999"),
        ("count", {"danger_name": "flame", "danger_expertise": "Water"}, "danger_name", "on the list already"),
        ("setting", {"d10-expertise": ""}, "d10-expertise", "Name the expertise"),
    ],
)
@pytest.mark.slow
def test_bad_input_is_explained_kept_and_changes_nothing(owner, tab, card, typed, field, message):
    stage, about = CARDS[card]
    campaign = campaign_at(owner, stage)
    before, form = stored(campaign), tab.card(campaign, card, **about).form()
    expected = {name: [value.replace("\x00", "\ufffd")] for name, value in typed.items()}
    for tab.htmx in (False, True):
        page = form.press(typed=typed)
        assert (page.status, stored(campaign)) == (422, before)
        # A fault in a sum has no one field: it is shown where the sum is.
        assert message in (page.text(f"{field} .error") if field.startswith("#") else page.error_beside(field))
        kept = page.form().values()
        assert {name: kept[name] for name in typed} == expected


@pytest.mark.parametrize(
    ("faces", "message"),
    [("7", "A d6 shows 1 to 6, not “7”"), ("1 2", "needs one face"), ("", "needs one face"), ("\x00", "1 to 6")],
)
def test_a_face_that_no_die_shows(owner, either_tab, faces, message):
    campaign = campaign_at(owner, "home")
    before = stored(campaign)
    page = either_tab.play(campaign).press("Roll the reason", {"dice": "own"}).press("Use", {"faces": faces})
    assert (page.status, stored(campaign)) == (422, before)
    assert message in page.error_beside("faces")
    assert page.form().values()["faces"] == [faces.replace("\x00", "\ufffd")]


@pytest.mark.slow
@pytest.mark.parametrize("card", CARDS)
def test_junk_in_a_move_is_never_a_crash_nor_a_silent_refusal(owner, tab, card):
    stage, about = CARDS[card]
    campaign = campaign_at(owner, stage)
    tab.htmx = True
    form = tab.card(campaign, card, **about).form()
    sound = form.values() | {"level-2": "6", "buy": "0"}
    names = [name for name in form.names() if name not in ("revision", "redraw", "dice")]
    names += {"muster": ["ready_made"], "enlist": ["expertise"]}.get(card, [])
    posts = [sound | {name: junk} for name in names for junk in ("\x00", "9" * 30)]
    for junk in JUNK:
        everywhere = dict.fromkeys(names, junk)
        posts.append(sound | {name: junk for name in names if name not in about})
        assert tab.get(url("move", campaign, card, **everywhere | about), HTMX).status == 200
        if about:
            posts.append(sound | everywhere)
            assert tab.get(url("move", campaign, card, **everywhere), HTMX).status == 200
    posts += [sound | {"dice": "own", "rolled": "\x00"}, sound | {"dice": "\x00"}]
    for data in posts:
        page = tried(form.send, data)
        assert page.status in (200, 422)
        changed = {name: value[:9] for name, value in data.items() if value != sound.get(name)}
        assert page.status == 200 or re.search('class="(error|notice)', page.html), changed
    if form.element.select("#preview"):
        for junk in JUNK:
            assert form.preview({each["name"]: junk for each in form.controls[2:]} | about).status == 200


@pytest.mark.parametrize("stage", ["empty", "deciding", "wiped"])
def test_a_move_out_of_turn_is_refused_in_words(owner, tab, stage):
    campaign = campaign_at(owner, stage)
    before, data = stored(campaign), tab.play(campaign).form("#quick").values()
    # The oracle is never out of turn, and needs nothing typed.
    for card in POST_FACTUM.moves.keys() - {POST_FACTUM.next_move(before[0]), "ask", "inspire"}:
        page = tab.post(url("move", campaign, card), data, HTMX)
        assert (page.status, bool(page.text(".notice, .error"))) == (422, True), card
    assert tab.card(campaign, "no-such-move").status == 404
    assert stored(campaign) == before


@pytest.mark.slow
@pytest.mark.parametrize("junk", JUNK, ids=range(len(JUNK)))
def test_junk_in_addresses_revisions_and_notes(owner, tab, junk):
    campaign = campaign_at(owner, "called")
    note, link = tell(campaign, "A rider came."), campaign.share_links.create()
    for name in ("play", "sheet"):
        assert tab.get(url(name, campaign, **dict.fromkeys(("docked", "draft", "risk", "table"), junk))).status == 200
    for field in ("revision", "dice", "rolled", "faces", "risk"):
        prompt = {"revision": campaign.revision, "dice": "own", "risk": 1, "table": 9} | {field: junk}
        assert tab.card(campaign, "count", **prompt).status == 200
    for key in ("before", "from"):
        assert tab.get(url("journal", campaign, **{key: junk})).status == 200
    query = url("unwritten", campaign, **dict.fromkeys(("from", "contents", "dice"), junk))
    assert tab.get(query).status == tab.get(f"{link.get_absolute_url()}?{query.partition('?')[2]}").status == 200
    page, before = tab.play(campaign), stored(campaign)
    token = {"csrfmiddlewaretoken": page.form().values()["csrfmiddlewaretoken"]}
    for selector in ("#move", "#quick"):
        assert page.form(selector).press(typed={"revision": junk}).status == 409
    assert tab.post(url("move-note", campaign, note.code), token | {"tells": junk}).status == 422
    assert tab.post(url("delete-note", campaign, note.code), token | {"version": junk}).status == 409
    assert stored(campaign) == before
    writer = page.form("#composer form")
    for name in writer.names():
        answer = tried(tab.post, writer.action, writer.filled({"markdown": "Mine."}) | {name: [junk]}, HTMX)
        assert answer.status in (200, 422)


def test_a_number_too_large_for_the_database_is_not_found(owner, tab):
    campaign = campaign_at(owner, "called")
    token = tab.play(campaign).form().values()
    assert tab.get(url("entry", campaign, 10**30)).status == 404
    assert tab.get(f"{campaign.share_links.create().get_absolute_url()}chapters/{10**30}/").status == 404
    # A link that is not there counts as revoked.
    assert tab.post(url("revoke-link", campaign, 10**30), token).address == url("share", campaign)
    assert campaign.share_links.count() == 1
