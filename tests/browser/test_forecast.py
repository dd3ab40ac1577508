import pytest
from axe_playwright_python.sync_playwright import Axe
from django.core.cache import cache
from playwright.sync_api import expect

from tests.helpers.stages import campaign_at
from tests.helpers.tab import url
from tests.play.test_chronicle import hero_with_a_past


@pytest.fixture(autouse=True)
def _empty_cache(transactional_db):
    """No flush empties the cache's table."""
    yield
    cache.clear()


def is_forecast(request):
    return "/forecast/" in request.url


def test_the_figures_appear_and_follow_a_tick(visit, owner):
    player = visit(owner)
    player.page.goto(url("play", campaign_at(owner, "called")))
    player.follow("Plan the expedition")
    figures = player.desk.locator("#forecast-1")
    expect(figures).to_contain_text("all die")
    before = figures.text_content()
    player.desk.locator(".tick:has(.bare) input:not(:checked)").first.click()
    expect(figures).not_to_have_text(before)
    expect(player.desk.locator("live-part[aria-busy]")).to_have_count(0)
    expect(figures).to_contain_text("all die")


def test_a_slow_forecast_does_not_hold_up_a_roll(visit, owner):
    player, campaign = visit(owner), campaign_at(owner, "called")
    with player.slow_answer(is_forecast) as start:
        start(lambda: player.page.goto(url("move", campaign, "count")))
        player.press("Roll the number")
        expect(player.desk).to_contain_text("ahead")
        player.press("Set out")
    expect(player.button("Face the danger")).to_be_visible()
    expect(player.banner.locator("[data-trouble]:visible")).to_have_count(0)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_on_the_plan_and_the_chronicles(visit, owner, theme):
    page, axe, found = visit(owner, color_scheme=theme).page, Axe(), []
    screens = {
        url("move", campaign_at(owner, "called"), "count"): "#forecast-1 .fates",
        url("chronicle", campaign_at(owner, "wiped")): ".forecast .fates",
        url("chronicle", hero_with_a_past(owner)): ".goals",
    }
    for address, drawn in screens.items():
        page.goto(address)
        expect(page.locator(drawn)).to_be_visible()
        page.evaluate("document.querySelectorAll('.figures').forEach(each => each.open = true)")
        found += [
            f"{drawn}: {violation['id']} at {node['target']}: {node['failureSummary']}"
            for violation in axe.run(page).response["violations"]
            for node in violation["nodes"]
        ]
    assert not found, "\n".join(found)


def test_an_advised_purchase_is_made_in_one_press(visit, owner):
    player = visit(owner)
    player.page.goto(url("play", campaign_at(owner, "rested")))
    player.follow("XP")
    player.desk.get_by_role("link", name="Which purchase helps most?").click()
    expect(player.desk.get_by_role("heading", name="What helps most")).to_be_focused()
    best = player.desk.locator(".ranked li").first
    # On a busy machine the ranking takes several requests.
    expect(best).to_be_visible()
    buyer, purchase = best.locator("bdi").all_text_contents()
    player.press("Level up for 1 XP", best)
    expect(player.journal).to_contain_text(f"{buyer} reaches level 1: {purchase} from")
