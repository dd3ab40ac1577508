from dataclasses import replace
from functools import partial

import pytest
from django.core.cache import cache
from django.db import connection

from campaigns.games.postfactum import forecasting
from campaigns.games.postfactum.models import DepartureForecast
from campaigns.games.postfactum.rules import corrections, encounters, party, setting_out
from campaigns.games.postfactum.rules.facts import Departed
from campaigns.games.postfactum.rules.forecast import exact, odds
from campaigns.games.postfactum.rules.forecast.journey import journey
from campaigns.play.charts import percent
from tests.helpers.factories import UserFactory
from tests.helpers.playing import undo
from tests.helpers.stages import AUD, CORVANE, FLAME, LOST, PELL, PHYSICAL, TABLE, TAMSIN, campaign_at, step
from tests.helpers.tab import HTMX, Tab, state_of, stored, url, words

pytestmark = pytest.mark.usefixtures("no_missing_variables")


@pytest.fixture
def worked(monkeypatch):
    """For each forecast that is really worked out, whether a transaction was open."""
    calls, survivors = [], exact.survivors
    monkeypatch.setattr(exact, "survivors", lambda legs: calls.append(connection.in_atomic_block) or survivors(legs))
    return calls


def forecast(tab, campaign, **query):
    return tab.get(url("forecast", campaign, **query), HTMX)


def departure(campaign):
    return url("departure-forecast", campaign, campaign.entries.get(kind=Departed.kind).number)


def ends(found):
    home, some, wiped = map(percent, found.chances[:3])
    return f"{home} all home {some} some die {wiped} all die"


def test_the_plan_shows_each_x_for_the_table_that_is_ticked(owner, tab):
    campaign = campaign_at(owner, "called")
    state, before, seen = state_of(campaign), stored(campaign), set()
    for table in (TABLE, [PHYSICAL, LOST, FLAME]):
        page = forecast(tab, campaign, draft=1, table=table)
        for risk in odds.plan(journey(state.party.members, table, state.house_rules), 10).risks:
            own = ", ".join(f"{name} {percent(chance)}" for name, chance in risk.odds.survival)
            text = page.text(f'[hx-swap-oob$="#forecast-{risk.dice}"]')
            assert text == f"{ends(risk.odds)} {risk.expected_xp:.1f} XP expected. Each lives: {own}"
        assert page.text(".assumes").startswith("Exact. Assumes that the marching order stays")
        seen.add(page.html)
    assert (len(seen), stored(campaign)) == (2, before)


@pytest.mark.parametrize("stage", ["called", "counted", "road"])
def test_it_follows_the_marching_order_before_and_after_that_is_saved(owner, tab, stage):
    campaign, order = campaign_at(owner, stage), [AUD, PELL, TAMSIN, CORVANE]

    def shown(**query):
        return tab.get(url("forecast", campaign, **query)).text(".advice")

    before, drafted = shown(), shown(order=",".join(map(str, order)))
    step(campaign, partial(party.march, order=order))
    assert before != drafted == shown()
    assert "Each lives: Sister Aud" in drafted


def test_the_marching_orders_odds_use_the_table_that_the_browser_kept_of_the_plan(owner, tab):
    campaign, table = campaign_at(owner, "called"), [PHYSICAL, LOST, FLAME]
    slot = tab.card(campaign, "count").follow("Change the marching order").one("#forecast")
    assert slot["kept"] == tab.card(campaign, "count").one("#move kept-fields")["key"]
    ticked, usual = forecast(tab, campaign, draft=1, table=table).html, forecast(tab, campaign).html
    assert forecast(tab, campaign, kept="table", table=table).html == ticked != usual
    assert forecast(tab, campaign, kept="risk", risk=3).html == usual


def test_the_dock_gives_the_odds_in_a_line_only_where_someone_can_be_saved(owner, tab):
    address = tab.play(campaign_at(owner, "hopeless")).one("#move live-part")["hx-get"]
    assert tab.get(address, HTMX).text() == "Spend them, and someone gets home: under 1%."
    for stage in ("road", "deciding"):
        assert not tab.play(campaign_at(owner, stage)).soup.select("live-part")


@pytest.mark.parametrize(
    ("stage", "query", "reason"),
    [
        ("called", {"draft": 1}, "1 to 100 rows"),
        ("called", {"draft": 1, "table": PHYSICAL}, "nobody has expertise"),
        ("called", {"draft": 1, "table": "x"}, "that is 0"),
        ("road", {"order": "15,15"}, "each living adventurer once"),
        ("wiped", {}, "nothing to forecast"),
    ],
)
def test_where_there_are_no_odds_it_says_why(owner, tab, stage, query, reason):
    assert reason in forecast(tab, campaign_at(owner, stage), **query).text(".no-forecast")


def test_a_waiting_roll_counts_as_it_fell(owner, tab):
    # 30 of the party's 36 points are gone, and five dice are still to come.
    assert "From here: under 1% that someone gets home" in forecast(tab, campaign_at(owner, "hopeless")).text()
    assert "From here: 100% that someone gets home" in forecast(tab, campaign_at(owner, "deciding")).text()


def test_where_someone_must_die_the_odds_are_those_of_the_rescue_on_offer(owner, tab):
    campaign = campaign_at(owner, "counted")
    step(campaign, partial(setting_out.depart, table=TABLE), 2, 2, 4, 5)
    step(campaign, encounters.face, 1, 1, 1, 1)
    for member in state_of(campaign).party.members:
        weaker = replace(member, sp=1 if member.number in (CORVANE, TAMSIN) else 3, resources=1)
        step(campaign, partial(corrections.correct_adventurer, corrected=weaker))
    step(campaign, encounters.face, 2, 2, 2, 2, 2)
    told = forecast(tab, campaign).text()
    tab.play(campaign).form().press("Save who can be saved")
    members = state_of(campaign).party.members
    assert {member.alive for member in members} == {True, False}
    assert ", ".join(f"{member.name} {100 * member.alive}%" for member in members) in told


@pytest.mark.parametrize("hidden", [True, False])
def test_a_hidden_route_changes_no_byte_of_the_answer(owner, tab, hidden):
    campaign, answers = campaign_at(owner, "counted", hidden_route=hidden), []
    for route in ((1, 1, 1, 1), (2, 2, 5, 5)):
        step(campaign, partial(setting_out.depart, table=TABLE), *route)
        answers.append((forecast(tab, campaign).html, tab.get(departure(campaign), HTMX).html))
        undo(campaign)
    assert all("all home" in html for html in answers[0])
    assert [mild == grim for mild, grim in zip(*answers, strict=True)] == [hidden, hidden]


def test_a_simulated_forecast_says_so(owner, tab, monkeypatch):
    monkeypatch.setattr(exact, "MAX_MOVES", 0)
    campaign = campaign_at(owner, "doomed")
    assert forecast(tab, campaign).text(".assumes").startswith("Simulated, to within 0.")
    assert "simulated" in tab.get(departure(campaign), HTMX).text()


def test_purchases_are_ranked_by_the_wipe_that_buying_them_really_leaves(owner, tab, clock):
    campaign = campaign_at(owner, "rested")
    page = tab.get(url("advice", campaign, risk=2))
    rows = page.soup.select(".ranked li")
    chances = [float(words(row.small).split()[3].partition("%")[0]) for row in rows]
    # Each of the four can buy SP, or a level against either row. Pell has a broad expertise too.
    assert len(rows) == 13
    best = [row.select_one("b").select("bdi")[1].text for row in page.soup.select_one(".ranked").select("li")]
    assert len(best) == len(set(best)) > 1
    assert chances[0] == min(chances)
    for part in (chances[: len(best)], chances[len(best) :]):
        assert part == sorted(part)
    assert chances[0] < chances[-1]
    tab.get(rows[0].a["href"]).form().press()
    state = state_of(campaign)
    wiped = odds.plan(journey(state.party.members, TABLE, state.house_rules), 2).risks[-1].odds.wiped_out
    assert chances[0] == round(100 * wiped, 1)


def test_only_what_the_pool_can_pay_for_is_ranked(owner, tab):
    campaign = campaign_at(owner, "rested")
    step(campaign, partial(corrections.correct_party, name="The Lanterns", safe_place="The ferry inn", xp=0))
    assert "The pool cannot pay" in tab.get(url("advice", campaign)).text()
    assert "has had none yet" in tab.get(url("advice", campaign_at(owner, "home"))).text()


def test_a_long_ranking_goes_on_in_the_next_request(owner, tab, clock):
    clock.monotonic = iter(range(0, 1000, 2)).__next__
    address = url("advice", campaign_at(owner, "rested"))
    assert "0 of 13 purchases" in tab.get(address).text()
    assert "1 of 13 purchases" in tab.get(address).text()


def test_switched_off_it_is_neither_shown_nor_worked_out(owner, tab, worked):
    campaign = campaign_at(owner, "road")
    tab.get(url("manage", campaign)).press("Switch it off")
    for address in (url("forecast", campaign), url("advice", campaign), departure(campaign)):
        assert "switched off" in tab.get(address).text()
    for name in ("play", "chronicle"):
        assert "/forecast/" not in tab.get(url(name, campaign)).html
    tab.get(url("manage", campaign)).press("Switch it on")
    for name in ("play", "chronicle"):
        assert "/forecast/" in tab.get(url(name, campaign)).html
    assert not worked


@pytest.mark.parametrize("stage", ["called", "road"])
def test_it_is_cached_by_its_input(owner, tab, worked, stage):
    campaign = campaign_at(owner, stage)
    assert forecast(tab, campaign).html == forecast(tab, campaign).html
    forecast(tab, campaign_at(owner, stage))
    assert len(worked) == 1
    forecast(tab, campaign_at(owner, stage, round_up=True))
    assert len(worked) == 2


def test_new_forecasts_are_limited_by_account_and_minute(owner, tab, clock, monkeypatch):
    monkeypatch.setattr(forecasting, "PER_MINUTE", 1)
    first, second, other = campaign_at(owner, "road"), campaign_at(owner, "doomed"), UserFactory()
    assert forecast(tab, first).status == 200
    busy = forecast(tab, second)
    assert (busy.status, busy.response["Retry-After"]) == (429, "45")
    assert busy.one(".no-forecast")["hx-trigger"] == "load delay:45s"
    assert forecast(tab, first).status == forecast(Tab(other), campaign_at(other, "counted")).status == 200
    clock.time = lambda: 660
    assert forecast(tab, second).status == 200


def test_a_third_forecast_at_once_is_put_off(owner, tab):
    campaign = campaign_at(owner, "road")
    with forecasting._turn(0), forecasting._turn(0):
        assert forecast(tab, campaign).status == 429
    assert forecast(tab, campaign).status == 200


@pytest.mark.django_db(transaction=True)
def test_it_is_worked_out_outside_the_lock(owner, tab, worked, clock):
    # No flush empties the cache's table.
    cache.clear()
    called, rested = campaign_at(owner, "called"), campaign_at(owner, "rested")
    try:
        for address in (url("forecast", called), url("advice", rested), departure(rested)):
            worked.clear()
            tab.get(address)
            assert set(worked) == {False}
    finally:
        cache.clear()


def test_the_figure_at_departure_is_stored_once_and_goes_with_an_undo(owner, tab, worked):
    campaign = campaign_at(owner, "doomed")
    first = tab.get(departure(campaign), HTMX)
    assert first.text(".fates-key") == forecast(tab, campaign).text(".fates-key")
    cache.clear()
    assert tab.get(departure(campaign), HTMX).html == first.html
    assert tab.get(url("chronicle", campaign)).text(".forecast") == first.text()
    assert (len(worked), DepartureForecast.objects.count()) == (1, 1)
    undo(campaign)
    assert not DepartureForecast.objects.exists()


def test_a_departure_that_is_made_anew_meanwhile_does_not_get_the_old_figure(owner, tab, monkeypatch):
    campaign, prospect = campaign_at(owner, "doomed"), odds.prospect

    def overtaken(legs):
        undo(campaign)
        step(campaign, partial(setting_out.depart, table=TABLE), 1, 1, 1, 1)
        return prospect(legs)

    monkeypatch.setattr(odds, "prospect", overtaken)
    assert tab.get(departure(campaign), HTMX).status == 200
    assert not DepartureForecast.objects.exists()
