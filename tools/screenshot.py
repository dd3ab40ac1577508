"""Saves the README's picture of the play screen, and the samples of the book designs. `make screenshot` runs it."""

import io
import json
import sys
import tempfile
from pathlib import Path

import typst
from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.chromium import find_chromium
from tests.commands.installation import CHECKOUT, Installation, demo_player

PICTURE = CHECKOUT / "docs" / "screenshot.png"
SCREEN = {"viewport": {"width": 1280, "height": 800}, "color_scheme": "light", "reduced_motion": "reduce"}
MAX_BYTES = 200_000
DESIGNS = ("classic", "field", "nocturne")
JOB = """
from pathlib import Path
from campaigns.journal.timeline.detail import Detail
from campaigns.publishing.books import looks, manuscript, pdf
from campaigns.publishing.extent import Extent
book = manuscript.Manuscript(Extent(Campaign.objects.get(game="fate")), Detail.STORY, look=looks.Look({design!r}))
print(pdf.for_press(book, Path({folder!r})).decode())
"""


def save_play_screen(installation, chromium):
    with sync_playwright() as playwright:
        # Text smoothed for one screen's subpixels has coloured fringes on any other.
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-lcd-text"])
        with browser, installation.serving() as server:
            player, screens = demo_player(installation, server)
            page = browser.new_page(**SCREEN)
            page.context.add_cookies(player.cookies)
            page.goto(screens[1], wait_until="networkidle")
            assert page.locator("#desk").count(), "This is not the play screen."
            shot = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    shot.quantize(dither=Image.Dither.NONE).save(PICTURE, optimize=True)


def save_design(installation, design):
    """The title page, and beside it the first chapter's."""
    with tempfile.TemporaryDirectory() as folder:
        job = json.loads(installation.shell(JOB.format(design=design, folder=folder)))
        inputs = {"book": json.dumps(job["book"]), "remark": ""}
        pages = typst.compile(
            job["source"].encode(), root=folder, font_paths=job["fonts"], sys_inputs=inputs, format="png", ppi=72
        )
    left, right = (Image.open(io.BytesIO(pages[at])) for at in (0, 2))
    spread = Image.new("RGB", (2 * left.width, left.height))
    spread.paste(left)
    spread.paste(right, (left.width, 0))
    spread.save(CHECKOUT / "static" / "img" / f"design-{design}.webp", quality=75)


def main():
    chromium = find_chromium()
    if not chromium:
        return "The screenshot needs Chromium on PATH."
    with tempfile.TemporaryDirectory() as folder:
        installation = Installation(Path(folder))
        save_play_screen(installation, chromium)
        for design in DESIGNS:
            save_design(installation, design)
    size = PICTURE.stat().st_size
    print(f"{PICTURE}: {size / 1000:.0f} kB")
    return f"That is over {MAX_BYTES // 1000} kB." if size > MAX_BYTES else 0


if __name__ == "__main__":
    sys.exit(main())
