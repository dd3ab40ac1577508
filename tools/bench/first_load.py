"""The play screen's first load and a return to it, on a slow phone and a slow network."""

import selectors
import socket
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from socketserver import BaseRequestHandler, ThreadingTCPServer
from statistics import median

from playwright.sync_api import sync_playwright

from tests.browser.chromium import find_chromium
from tests.browser.player import LAPTOP, PHONE
from tests.commands.installation import Installation, demo_player

MAX_BYTES, MAX_AGAIN, MAX_SECONDS = 140_000, 25_000, 2.5
NETWORK = {"offline": False, "latency": 150, "downloadThroughput": 1.6e6 / 8, "uploadThroughput": 750e3 / 8}
SLOWED = 4
REPEATS = 3
# By then the page is drawn and every script has run.
USABLE = "performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd / 1000"
# For the browser's own look at the service worker, which follows a page.
AFTERWARDS = 3000


class Meter(ThreadingTCPServer):
    """Counts what the server sends. A page cannot see what its service worker fetches."""

    daemon_threads, request_queue_size = True, 64

    def __init__(self, behind):
        super().__init__(("127.0.0.1", 0), Passing)
        self.behind, self.sizes = behind, []
        self.origin = f"http://127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def take(self):
        sizes, self.sizes = self.sizes, []
        return sum(sizes)


class Passing(BaseRequestHandler):
    def handle(self):
        behind = socket.create_connection(("127.0.0.1", int(self.server.behind.port)))
        with behind, selectors.DefaultSelector() as ends, suppress(ConnectionError):
            ends.register(behind, selectors.EVENT_READ, self.request)
            ends.register(self.request, selectors.EVENT_READ, behind)
            while data := (end := ends.select()[0][0]).fileobj.recv(65536):
                self.server.sizes.append(len(data) if end.fileobj is behind else 0)
                end.data.sendall(data)


def load(browser, screen, cookies, address, meter):
    context = browser.new_context(**screen)
    context.add_cookies(cookies)
    page = context.new_page()
    tools = context.new_cdp_session(page)
    tools.send("Network.enable")
    tools.send("Network.emulateNetworkConditions", NETWORK)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})

    def visit():
        page.goto("about:blank")
        page.goto(address.replace(meter.behind.origin, meter.origin), wait_until="networkidle", timeout=120_000)
        assert page.locator("#desk").count(), "This is not the play screen."
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        page.wait_for_timeout(AFTERWARDS)
        return meter.take(), page.evaluate(USABLE)

    (size, seconds), (again, _) = visit(), visit()
    context.close()
    return size, again, seconds


def main():
    missed = False
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        installation = Installation(Path(folder))
        browser = playwright.chromium.launch(executable_path=find_chromium())
        with installation.serving() as server, Meter(server) as meter:
            player, addresses = demo_player(installation, server)
            for game, address in zip(("Post Factum", "Fate", "Any game"), addresses, strict=True):
                for name, screen in (("phone", PHONE), ("laptop", LAPTOP)):
                    loads = [load(browser, screen, player.cookies, address, meter) for _ in range(REPEATS)]
                    size, again, seconds = map(median, zip(*loads, strict=True))
                    print(
                        f"{game}, {name}: {size / 1000:.1f} kB ({size / MAX_BYTES:.2f} of the target), "
                        f"{again / 1000:.1f} kB on a return ({again / MAX_AGAIN:.2f}), "
                        f"usable after {seconds:.2f} s ({seconds / MAX_SECONDS:.2f})"
                    )
                    missed |= size > MAX_BYTES or again > MAX_AGAIN or seconds > MAX_SECONDS
            meter.shutdown()
    return "A target was missed." if missed else 0


if __name__ == "__main__":
    sys.exit(main())
