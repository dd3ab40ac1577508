"""A shared log, and how the pages look."""

import pytest

from tests.engines.player import LAPTOP, PHONE

OPENING = "Since the second week " + "the rain had not stopped, and the road was a river. " * 4
# How far from its paragraph's edge each line begins. WebKit's ranges leave the drop cap out, so all do here.
INDENTS = """
const [paragraph] = arguments;
const range = new Range();
range.selectNodeContents(paragraph);
const edge = paragraph.getBoundingClientRect().left;
return [...range.getClientRects()].filter(({ width }) => width > 100).map(({ left }) => left - edge);
"""
WIDTH_OF_S = """
const canvas = document.createElement("canvas").getContext("2d");
canvas.font = `${arguments[0]} Literata`;
return canvas.measureText("S").width;
"""
PALETTES = {
    "Light": ("rgb(246, 240, 227)", "rgb(41, 34, 28)"),
    "Dark": ("rgb(27, 24, 21)", "rgb(236, 227, 211)"),
}


def test_a_shared_log_opens_on_a_drop_cap_two_lines_deep(player):
    player.begin()
    player.press("Roll their Resources")
    player.press("Roll the reason")
    player.write(OPENING)
    link = player.share()
    player.sign_out()
    player.visit(link)
    assert not player.shown(".journal .die")
    for size in (PHONE, LAPTOP):
        player.resize(*size)
        first, second, third, *_ = player.run(INDENTS, player.find(".prose p", "Since the second week"))
        cap = player.run(WIDTH_OF_S, player.style(".prose p", "font-size", "::first-letter"))
        assert cap > 3 * player.run(WIDTH_OF_S, player.style(".prose p", "font-size"))
        assert cap <= first < cap + 6
        assert (second, third) == pytest.approx((first, 0), abs=1)
    player.leave_by("Show the dice")
    player.find(".journal .die")


def test_both_themes_have_their_palette(player):
    player.visit("/campaigns/")
    for theme, palette in PALETTES.items():
        player.click(".themes button", theme)
        assert (player.style("body", "background-color"), player.style("body", "color")) == palette


def test_a_button_that_stands_for_a_link_is_underlined(player):
    player.begin()
    player.press("Roll their Resources")
    player.type("#box", "A")
    assert player.style("[data-preview]", "text-decoration-line") == "underline"
