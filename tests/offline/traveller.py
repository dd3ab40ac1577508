"""A player in Chromium who keeps a campaign on the device."""

from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests import PASSWORD
from tests.browser.player import PATIENCE, Player

CACHED = """async () => {
  const texts = [];
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const request of await cache.keys()) {
      texts.push(request.url, request.url.endsWith("/") ? await (await cache.match(request)).text() : "");
    }
  }
  return texts.join("\\n");
}"""


class Traveller(Player):
    def __init__(self, page):
        super().__init__(page)
        self.line, self.switch = page.locator("#offline-line"), page.get_by_role("switch")
        self.events = self.journal.locator(".event")

    def begin(self):
        self.name = f"player-{uuid4().hex[:8]}"
        self.sign_up(self.name)
        self.page.get_by_text("Any game").first.click()
        self.page.get_by_label("Title").fill("Night train")
        self.leave_by("Begin")
        self.address = self.page.url
        self.write("A secret first line.")
        return self

    def keep(self):
        self.page.goto(f"{self.address}settings/")
        self.switch.click()
        expect(self.page.locator("keep-switch [role=status]")).to_have_text("On")
        self.page.goto(self.address)
        return self

    def enter(self, name):
        self.page.get_by_label("Name").fill(name)
        self.page.get_by_label("Password").fill(PASSWORD)
        self.leave_by("Sign in")

    def say(self, text, odds=None):
        self.box.fill(text)
        if odds:
            self.dock.locator(f".asking [value={odds}]").click()
        else:
            self.box.press("Control+Enter")
        expect(self.box).to_have_value("")

    def story(self):
        """Each note's words, and each event's faces and upshot."""
        return self.journal.locator("> .entry:not(.run)").evaluate_all("""(entries) => entries.map((entry) => {
          const line = entry.querySelector("summary") ?? entry;
          const faces = [...line.querySelectorAll(".dice")].map((dice) => dice.ariaLabel.split(": ")[1]);
          return [...faces, line.querySelector(".prose, .upshot").textContent.trim()].join(" ");
        })""")

    def await_online(self):
        expect(self.page.locator("body:not([data-offline]) #revision:not([value=''])")).to_be_attached(
            timeout=2 * PATIENCE
        )
        expect(self.journal.locator(".unsent")).to_have_count(0)

    def everything_stored(self):
        return self.page.evaluate(CACHED) + str(self.stored())

    def await_copy_of(self, words):
        for _ in range(100):
            if words in self.page.evaluate(CACHED):
                return
            self.page.wait_for_timeout(100)
        pytest.fail(f"No copy has “{words}”.")

    def in_another_tab(self, address=None):
        tab = Traveller(self.page.context.new_page())
        tab.name, tab.address = self.name, self.address
        tab.page.goto(address or self.address)
        return tab
