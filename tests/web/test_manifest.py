import struct
from pathlib import Path

from django.contrib.staticfiles import finders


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
