"""The themes, and what axe can judge of accessibility."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser import fate
from tests.browser.player import LAPTOP, PHONE
from tests.browser.postfactum import tour

# A button's colours take a moment to follow the theme.
SETTLE = "document.getAnimations().forEach((each) => each.finish())"
# A screen is judged whole in the light theme, and the dark one changes only its colours.
OF_COLOUR = ["color-contrast", "link-in-text-block"]

on_both_screens = pytest.mark.parametrize("screen", [LAPTOP, PHONE], ids=["laptop", "phone"])


@pytest.mark.parametrize("scripted", [True, False], ids=["scripted", "unscripted"])
def test_the_theme_follows_the_system_until_it_is_switched(visit, scripted):
    page = visit(color_scheme="dark", java_script_enabled=scripted).page
    page.goto("/")
    body = page.locator("body")
    dark_ink = body.evaluate("body => getComputedStyle(body).color")
    page.get_by_role("button", name="Light").click()
    expect(page.get_by_role("button", name="Light")).to_have_attribute("aria-pressed", "true")
    expect(body).not_to_have_css("color", dark_ink)
    page.goto("/rules/")
    expect(body).not_to_have_css("color", dark_ink)
    page.get_by_role("button", name="System").click()
    expect(body).to_have_css("color", dark_ink)


def violations(page, screens, within=None, **options):
    # Loading axe takes longer than most runs, so a page that has it is spared that.
    loading, loaded = Axe(), Axe(axe_script="0")

    def run(screen):
        axe = loaded if page.evaluate("!!window.axe") else loading
        rules = {"runOnly": OF_COLOUR} if screen.endswith(", dark") else {}
        return axe.run(page, within, {"resultTypes": ["violations"], **rules, **options}).response["violations"]

    return [
        f"{screen}: {violation['id']} at {node['target']}: {node['failureSummary']}"
        for screen in screens
        for violation in run(screen)
        for node in violation["nodes"]
    ]


def in_both_themes(page, screens):
    for screen in screens:
        for theme in ("light", "dark"):
            page.emulate_media(color_scheme=theme)
            page.evaluate(SETTLE)
            yield f"{screen}, {theme}"


@on_both_screens
def test_axe_finds_nothing_on_the_main_screens(visit, owner, screen):
    player = visit(**screen)
    found = violations(player.page, in_both_themes(player.page, tour(player, owner)))
    assert not found, "\n".join(found)


@on_both_screens
def test_axe_finds_nothing_on_the_screens_of_fate_solo(visit, owner, screen):
    player = visit(owner, **screen)
    found = violations(player.page, in_both_themes(player.page, fate.tour(player)))
    assert not found, "\n".join(found)
