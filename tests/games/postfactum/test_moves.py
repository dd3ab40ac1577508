"""Each card of Post Factum, with and without JavaScript."""

from operator import attrgetter

import pytest
from django.utils import timezone

from campaigns.games.postfactum.game import POST_FACTUM
from campaigns.games.postfactum.rules.state import Expertise, Phase
from tests.helpers.stages import AUD, CARDS, CORVANE, FLAME, FROST, PELL, TAMSIN, campaign_at
from tests.helpers.tab import HTMX, Tab, rolled_back, sides, sides_after, state_of, stored, url

pytestmark = pytest.mark.usefixtures("no_missing_variables")

FOUR = [1, 2, 3, 4]
WREN = {"name": "Wren", "level-9": 4, "broad0-name": "Luck", "broad0-level": 2, "broad0-dangers": FOUR}
LUCK = {"buy": "broad", "broad-name": "Luck", "broad-dangers": FOUR}
DROWNING = {"danger_name": "Drowning", "danger_expertise": "Swimming"}

phase = attrgetter("phase")


def line(state):
    return [each.number for each in state.party.members]


def front(*names):
    return lambda state: attrgetter(*names)(state.party.members[0])


def newest(state):
    members = state.party.members
    return (members[-1].name, members[-1].expertise) if members else None


def last_danger(state):
    return str(state.dangers[-1])


BUILT = ("Wren", (Expertise((FLAME,), 4), Expertise(tuple(FOUR), 2, "Luck")))
# The card, a stage other than its usual one, the button, what is typed, what to look at, and what it should be.
MOVES = [
    ("muster", "empty", "The Lantern Company", {}, line, [CORVANE, TAMSIN, PELL, AUD]),
    ("muster", "", "Remove Pell", {}, line, [CORVANE, TAMSIN, AUD]),
    ("muster", "", "Forward: Pell", {}, line, [CORVANE, PELL, TAMSIN, AUD]),
    ("muster", "", "Roll their", {"party_name": "灯"}, attrgetter("phase", "party.name"), (Phase.HOME, "灯")),
    ("enlist", "empty", "Add to the party", WREN, newest, BUILT),
    ("enlist", "", "Recruit", WREN, newest, BUILT),
    ("enlist", "", "Add this danger", DROWNING, last_danger, "Drowning (Swimming)"),
    ("march", "", "March", {"order": "18,17,16,15"}, line, [AUD, PELL, TAMSIN, CORVANE]),
    ("call", "", "Roll the reason", {}, phase, Phase.CALLED),
    ("count", "", "Roll the number", {"risk": 3}, attrgetter("away.risk"), 3),
    ("depart", "", "Set out", {"table": [FROST]}, lambda s: [x.danger for x in s.away.route], [FROST] * 2),
    ("face", "", "Face the danger", {}, attrgetter("away.faced"), 1),
    ("face", "halfway", "Press on", {}, phase, Phase.THROUGH),
    ("settle", "", "Spend nothing", {}, front("sp", "resources"), (3, 3)),
    ("settle", "", "Spend as shown", {"spend-15": 2}, front("sp", "resources"), (5, 1)),
    ("settle", "hopeless", "Spend nothing", {}, phase, Phase.WIPED),
    ("settle", "hopeless", "Keep everyone alive", {}, lambda s: (s.phase, len(s.party.living)), (Phase.ROAD, 4)),
    ("come-home", "", "Come home", {"safe_place": "Ys"}, attrgetter("party.safe_place", "party.xp"), ("Ys", 3)),
    ("level-up", "", "Spend 1 XP", {"buy": 0}, front("level", "max_sp"), (1, 7)),
    ("level-up", "", "Spend 1 XP", LUCK, lambda s: s.party.members[0].expertise[-1].name, "Luck"),
    ("retire", "", "Let them go", {}, line, [CORVANE, TAMSIN, AUD]),
    ("new-party", "", "Raise a new party", {}, phase, Phase.MUSTER),
    ("correct-adventurer", "", "Correct", {"sp": 2, "resources": 40}, front("sp", "resources"), (2, 40)),
    ("correct-party", "", "Correct", {"xp": 12}, attrgetter("party.xp"), 12),
    ("setting", "", "Save", {"source": "space"}, lambda state: len(state.dangers), 24),
    ("setting", "", "Save", {"pasted": "Drowning (Swimming)"}, last_danger, "Drowning (Swimming)"),
    ("setting", "", "Save", {"d10-name": "Drowning"}, lambda state: state.danger(FROST).name, "Drowning"),
    ("setting", "", "Save", {"d10-remove": "on"}, lambda state: len(state.dangers), 11),
    ("setting", "", "Save", {"d10-name": "", "d10-expertise": ""}, lambda state: len(state.dangers), 11),
    ("arrive", "", "Arrive", {}, phase, Phase.ARRIVED),
    ("house-rules", "", "Play by these", {"no_recruits": "on"}, attrgetter("house_rules.no_recruits"), True),
    ("ask", "", "Good", {"question": "Rain?"}, lambda state: [each.text for each in state.oracle.recent], ["Rain?"]),
    ("choose", "", "Yes", {}, lambda state: str(state.oracle.recent[-1].answer), "Yes--"),
    ("surprise-factor", "", "Correct", {"factor": 3}, attrgetter("oracle.tension.factor"), 3),
]


def test_every_move_is_tried():
    # These leave no mark on the state, so they are tried with the oracle, the cast and the tray.
    unmarked = {"inspire", "draw", "dice", "table"}
    assert {move[0] for move in MOVES} | unmarked == set(CARDS) == set(POST_FACTUM.moves)


@pytest.mark.slow
@pytest.mark.parametrize("move", MOVES, ids=lambda move: f"{move[0]}: {move[2]}")
def test_a_move_applies_once_and_can_be_undone(owner, tab, move):
    card, stage, button, typed, look, expected = move
    campaign = campaign_at(owner, stage or CARDS[card][0])
    before, logged = state_of(campaign), set(campaign.entries.values_list("number", flat=True))
    # The likely answers to a roll are in the dock, and its card is for spending by hand.
    docked = card == "settle" and not typed
    form = (tab.play(campaign) if docked else tab.card(campaign, card, **CARDS[card][1])).form()
    earlier = sides(campaign)

    for tab.htmx in (False, True):
        with rolled_back():
            page = form.press(button, typed)
            assert (page.status, page.is_partial, page.redirected) == (200, tab.htmx, not tab.htmx)
            assert look(state_of(campaign)) == expected != look(before)
            for entry in campaign.entries.exclude(number__in=logged):
                page.one(f"#entry-{entry.number}")
            if tab.htmx:
                assert sides_after(earlier, page) == sides(campaign)
                assert not any(page.soup.find(id=f"entry-{number}") for number in logged)

            after, again = stored(campaign), form.press(button, typed)
            assert (again.status, stored(campaign)) == (409, after)
            assert "already moved on" in again.text(".notice")

            assert page.undo().status == 200
            assert state_of(campaign) == before


@pytest.mark.parametrize(
    ("card", "typed", "shown"),
    [
        ("enlist", {"level-1": 4, "level-9": 3}, "7 of 6 placed: take 1 off"),
        ("count", {"table": [1]}, "At least one row must be"),
        ("depart", {"table": [1]}, "At least one row must be"),
        ("settle", {"spend-15": 2}, "That spends 2 Resources"),
        ("level-up", LUCK, "Physical attacks"),
    ],
)
def test_a_preview_follows_the_fields_and_changes_nothing(owner, tab, card, typed, shown):
    stage, about = CARDS[card]
    campaign = campaign_at(owner, stage)
    if card == "level-up":
        # Half of a first broad level shows only where it meets another odd one.
        tab.card(campaign, "house-rules").press("Play by these", {"round_up": "on"})
    before, page = stored(campaign), tab.card(campaign, card, **about)
    assert shown not in page.text("#preview")
    live = page.form().preview(typed)
    assert shown in live.text()
    assert not live.soup.select("form")
    assert shown in page.press("Update the figures", typed).text("#preview")
    assert stored(campaign) == before


def test_a_slip_in_spending_by_hand_does_not_stand_in_the_way_of_spending_nothing(owner, tab):
    campaign = campaign_at(owner, "deciding")
    form = tab.card(campaign, "settle").form()
    form.send(form.filled({"spend-15": "a slip"}) | {"plan": "nothing"})
    assert front("sp", "resources")(state_of(campaign)) == (3, 3)


def test_a_preview_of_a_move_that_has_passed_gives_no_figures(owner, tab):
    form = tab.card(campaign_at(owner, "deciding"), "settle").form()
    form.press("Spend as shown")
    page = form.preview()
    assert (page.status, page.html) == (410, "")


def test_a_preview_of_a_card_that_has_none_gives_nothing(owner, tab):
    form = tab.card(campaign_at(owner, "home"), "correct-party").form()
    page = tab.post(f"{form.action}preview/", form.values(), HTMX | {"HX-Target": "preview"})
    assert (page.status, page.html) == (410, "")


def test_an_adventurer_is_rebuilt_from_their_own_figures(owner, either_tab):
    campaign = campaign_at(owner, "muster")
    before = state_of(campaign).party.member(PELL)
    either_tab.play(campaign).follow("Change Pell").press("Keep the changes", {"name": "Pella"})
    after = state_of(campaign).party.member(PELL)
    assert (after.name, after.expertise) == ("Pella", before.expertise)


def test_only_the_final_marching_order_is_a_step(owner, either_tab):
    campaign = campaign_at(owner, "road")
    steps = campaign.steps.count()
    page = either_tab.play(campaign).follow("Marching order").press("Forward: Pell").press("Forward: Pell")
    page.press("March in this order")
    assert (line(state_of(campaign)), campaign.steps.count()) == ([PELL, CORVANE, TAMSIN, AUD], steps + 1)


def test_adding_a_danger_keeps_what_else_is_typed(owner, either_tab):
    page = either_tab.card(campaign_at(owner, "empty"), "enlist").press("Add this danger", WREN | DROWNING)
    kept = page.form().values()
    assert (kept["name"], kept["broad0-dangers"], kept["danger_name"]) == (["Wren"], ["1", "2", "3", "4"], [""])


@pytest.mark.parametrize("dice", ["system", "own"])
def test_the_plans_main_button_rolls_with_a_danger_that_is_typed_on_its_table(owner, tab, dice):
    campaign = campaign_at(owner, "called")
    form = tab.card(campaign, "count").form()
    assert form.preview(DROWNING | {"risk": 2}).text("[hx-swap-oob]") == "2d6, on a table of 7 dangers"
    page = form.press("Roll the number", DROWNING | {"dice": dice})
    if dice == "own":
        page.throw("3")
    state = state_of(campaign)
    assert (state.phase, str(state.table[-1]), len(state.table)) == (Phase.COUNTED, "Drowning (Swimming)", 7)


def test_enter_in_a_typed_danger_only_adds_it(owner, tab):
    campaign = campaign_at(owner, "called")
    tab.card(campaign, "count").form().press(typed=DROWNING)
    assert (state_of(campaign).phase, last_danger(state_of(campaign))) == (Phase.CALLED, "Drowning (Swimming)")


def test_a_correction_is_logged_as_one(owner, tab):
    page = tab.sheet(campaign_at(owner, "road")).follow("Correct Corvane").press("Correct", {"resources": 41})
    assert "Corrected by hand, Corvane: Resources from 3 to 41" in page.text("#journal > .entry:last-child")


@pytest.mark.parametrize(
    ("rule", "stage", "card", "link"),
    [("no_recruits", "home", "enlist", "Recruit someone"), ("locked_order", "road", "march", "Marching order")],
)
def test_a_house_rule_closes_a_card_until_it_is_unticked(owner, tab, rule, stage, card, link):
    campaign = campaign_at(owner, stage, **{rule: True})

    def links():
        pages = (tab.play(campaign), tab.sheet(campaign), tab.card(campaign, "call"))
        return " ".join(page.text("a") for page in pages)

    assert link not in links()
    assert "By your house rule" in tab.card(campaign, card).text(".notice")
    tab.card(campaign, "house-rules").press("Play by these", {rule: []})
    assert link in links()


@pytest.mark.parametrize("hidden", [True, False])
@pytest.mark.slow
def test_a_hidden_route_is_shown_nowhere(owner, tab, hidden):
    """Two campaigns that differ only in their route must look the same."""

    def seen(route, dice):
        campaign = campaign_at(owner, "counted", hidden_route=hidden)
        page = Tab(owner, htmx=True).play(campaign).press("Set out", {"dice": "own"})
        pages = [page.press("Use", {"faces": route}).press("Use", {"faces": dice})]
        pages += [tab.get(url(name, campaign)) for name in ("play", "sheet", "journal", "unwritten")]
        pages += [tab.card(campaign, name) for name in ("settle", "march", "setting")]
        pages.append(tab.get(campaign.share_links.create().get_absolute_url() + "?dice=on"))
        # The minute may turn between the two campaigns.
        for moment in (tag for each in pages for tag in each.soup("time")):
            moment.clear()
        drawn = [(each.text(), [(tag.get("class"), tag.get("aria-label")) for tag in each.soup()]) for each in pages]
        # The setting's card would offer this campaign to the next.
        owner.campaigns.update(binned_at=timezone.now())
        return drawn, state_of(campaign).away.encounters, campaign.waiting

    assert (seen("1 1", "1 1") == seen("2 2", "5 4")) is hidden
