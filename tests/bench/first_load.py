"""The play screen's first load, on a slow phone and a slow network."""

import sys
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tests.browser.chromium import find_chromium
from tests.browser.player import LAPTOP, PHONE
from tests.commands.installation import Installation, demo_player

MOST_BYTES, MOST_SECONDS = 150_000, 2.5
NETWORK = {"offline": False, "latency": 150, "downloadThroughput": 1.6e6 / 8, "uploadThroughput": 750e3 / 8}
SLOWED = 4
REPEATS = 3
# By then the page is drawn and every script has run.
USABLE = "performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd / 1000"


def load(browser, screen, cookies, address):
    context = browser.new_context(**screen)
    context.add_cookies(cookies)
    page = context.new_page()
    tools, sizes = context.new_cdp_session(page), []
    tools.send("Network.enable")
    tools.send("Network.emulateNetworkConditions", NETWORK)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    tools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    page.goto(address, wait_until="networkidle", timeout=120_000)
    seconds = page.evaluate(USABLE)
    assert page.locator("#desk").count(), "This is not the play screen."
    context.close()
    return sum(sizes), seconds, len(sizes)


def main():
    missed = False
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        installation = Installation(Path(folder))
        browser = playwright.chromium.launch(executable_path=find_chromium())
        with installation.serving() as server:
            player, addresses = demo_player(installation, server)
            for game, address in zip(("Post Factum", "Fate", "Any game"), addresses, strict=True):
                for name, screen in (("phone", PHONE), ("laptop", LAPTOP)):
                    loads = [load(browser, screen, player.cookies, address) for _ in range(REPEATS)]
                    size, seconds, requests = map(median, zip(*loads, strict=True))
                    print(
                        f"{game}, {name}: {size / 1000:.0f} kB in {requests} requests ({size / MOST_BYTES:.2f} of the "
                        f"target), usable after {seconds:.2f} s ({seconds / MOST_SECONDS:.2f})"
                    )
                    missed |= size > MOST_BYTES or seconds > MOST_SECONDS
    return "A target was missed." if missed else 0


if __name__ == "__main__":
    sys.exit(main())
