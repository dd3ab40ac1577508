"""Saves the README's picture of the play screen. `make screenshot` runs it."""

import shutil
import struct
import sys
import tempfile
import zlib
from base64 import b64decode, b64encode
from collections import Counter
from math import dist
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.commands.installation import Installation, demo_player

PICTURE = Path(__file__).parent.parent / "docs" / "screenshot.png"
WIDTH, HEIGHT = 1280, 800
SCREEN = {"viewport": {"width": WIDTH, "height": HEIGHT}, "color_scheme": "light", "reduced_motion": "reduce"}
MOST_BYTES = 200_000
DECODE = """async (png) => {
  const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
  const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
  canvas.drawImage(image, 0, 0);
  const { data } = canvas.getImageData(0, 0, image.width, image.height);
  return btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join(""));
}"""


def with_palette(rgba):
    """A PNG of the 256 commonest distinct shades, which is far smaller than Chromium's and looks the same."""
    pixels = list(struct.iter_unpack("3Bx", rgba))
    colours, shades = Counter(pixels), {}
    for colour, _ in colours.most_common():
        shades.setdefault(tuple(part // 6 for part in colour), colour)
    palette = list(shades.values())[:256]
    nearest = {colour: min(range(len(palette)), key=lambda at: dist(colour, palette[at])) for colour in colours}
    indexed = bytes(map(nearest.get, pixels))
    chunks = (
        b"IHDR" + struct.pack(">2I5B", WIDTH, HEIGHT, 8, 3, 0, 0, 0),
        b"PLTE" + b"".join(map(bytes, palette)),
        b"IDAT" + zlib.compress(b"".join(b"\0" + indexed[at : at + WIDTH] for at in range(0, len(indexed), WIDTH)), 9),
        b"IEND",
    )
    framed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def main():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        return "The screenshot needs Chromium on PATH."
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        installation = Installation(Path(folder))
        # Text smoothed for one screen's subpixels has coloured fringes on any other.
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-lcd-text"])
        with browser, installation.serving() as server:
            player, screens = demo_player(installation, server)
            page = browser.new_page(**SCREEN)
            page.context.add_cookies(player.cookies)
            page.goto(screens[1], wait_until="networkidle")
            assert page.locator("#desk").count(), "This is not the play screen."
            png = b64encode(page.screenshot()).decode()
            rgba = b64decode(browser.new_page().evaluate(DECODE, png))
    size = PICTURE.write_bytes(with_palette(rgba))
    print(f"{PICTURE}: {size / 1000:.0f} kB")
    return f"That is over {MOST_BYTES // 1000} kB." if size > MOST_BYTES else 0


if __name__ == "__main__":
    sys.exit(main())
