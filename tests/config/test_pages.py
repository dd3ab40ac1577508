import re
import struct
from pathlib import Path

import pytest
from django.conf import settings
from django.contrib.staticfiles import finders
from django.urls import reverse

from campaigns.play.engine import games
from tests.helpers.fate_stages import hero_at
from tests.helpers.stages import CARDS, campaign_at
from tests.helpers.tab import url


def test_the_policy_allows_nothing_but_this_site(visitor):
    policy = visitor.get("/").response["Content-Security-Policy"]
    directives = {name: sources for name, *sources in map(str.split, policy.split(";"))}
    assert {source for sources in directives.values() for source in sources} == {"'none'", "'self'"}
    assert directives.keys() >= {"default-src", "base-uri", "form-action", "frame-ancestors"}


def test_no_page_holds_what_the_policy_would_block(owner, tab, visitor):
    campaign, hero = campaign_at(owner, "rested"), hero_at(owner, "duel")
    public = [reverse(name) for name in ("front", "credits", "account_login", "account_signup")]
    public += [reverse("game-rules", args=[game.key]) for game in games.every()]
    private = [reverse("shelf"), reverse("new-campaign"), *(url(name, campaign) for name in ("play", "share"))]
    private += [url(name, campaign) for name in ("journal", "contents", "catch-up", "recover", "cast", "add-subject")]
    private += [url("move", campaign, name, **CARDS[name][1]) for name in ("enlist", "level-up")]
    private += [url(name, campaign) for name in ("chronicle", "forecast", "advice", "manage", "unwritten")]
    private.append(url("move", campaign_at(owner, "called"), "count"))
    private += [url(name, hero) for name in ("play", "sheet", "chronicle")]
    private += [reverse(name) for name in ("tables", "new-table", "import", "search", "archive", "bin")]
    for page in [*map(visitor.get, public), *map(tab.get, private)]:
        assert page.status == 200
        assert not page.soup.select("style, [style], script:not([src], [type='application/json'])"), page.address
        assert not [name for tag in page.soup() for name in tag.attrs if name.startswith(("on", "hx-on"))]
        loaded = {tag.get("src") or tag["href"] for tag in page.soup.select("[src]:not(live-part), link")}
        assert all(part["src"].startswith("/campaigns/") for part in page.soup.select("live-part[src]"))
        assert {each for each in loaded if not each.startswith("/static/")} == {reverse("manifest")}


def test_the_rules_of_an_unknown_game_are_not_found(visitor):
    assert visitor.get("/rules/chess/").status == 404


def test_a_theme_is_kept_and_the_page_comes_back(visitor):
    page = visitor.get(reverse("credits")).press("Dark")
    assert (page.address, page.soup.html["data-theme"]) == (reverse("credits"), "dark")


@pytest.mark.parametrize("back", ["//example.com/", "https://example.com/", "/\\example.com", "shelf", ""])
def test_the_theme_switch_leads_nowhere_else(client, db, back):
    assert client.post(reverse("theme"), {"theme": "dark", "next": back})["Location"] == "/"


def test_a_phone_finds_all_that_it_needs_for_the_home_screen(visitor):
    front = visitor.get("/")
    answer = visitor.get(front.one("link[rel=manifest]")["href"]).response
    manifest = answer.json()
    assert answer["Content-Type"] == "application/manifest+json"
    assert "manifest-src 'self'" in front.response["Content-Security-Policy"]
    assert (manifest["name"], manifest["display"]) == ("Afterword", "standalone")
    assert visitor.get(manifest["start_url"]).status == 200
    icons = {icon["sizes"]: icon["src"] for icon in manifest["icons"]}
    icons["180x180"] = front.one("link[rel=apple-touch-icon]")["href"]
    assert set(icons) == {"180x180", "192x192", "512x512"}
    for sizes, address in icons.items():
        png = Path(finders.find(address.removeprefix("/static/"))).read_bytes()
        assert "{}x{}".format(*struct.unpack(">II", png[16:24])) == sizes


def test_no_shared_template_style_or_script_names_a_game():
    keys = [game.key for game in games.every()]
    own = {*keys, *(Path(path).stem for game in games.every() for path in (*game.styles, *game.scripts))}
    files = [*settings.ASSETS.glob("templates/**/*.html"), *settings.ASSETS.glob("static/[cj]s*/*")]
    shared = [each for each in files if not own & {each.stem, *each.relative_to(settings.ASSETS).parts}]
    as_a_key = re.compile(rf"""["'/.-]({"|".join(keys)})["'/. ]""")
    assert len(shared) > 100
    assert [each.name for each in shared if as_a_key.search(each.read_text())] == []
