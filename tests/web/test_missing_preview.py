from tests.web.stages import campaign_at
from tests.web.tab import HTMX, url


def test_a_preview_of_a_card_that_has_none_gives_the_desk(owner, tab):
    campaign = campaign_at(owner, "home")
    page = tab.get(url("move", campaign, "settle"), HTMX | {"HX-Target": "preview"})
    assert page.response["HX-Retarget"] == "#desk"
