"""Whatever two tabs do, in whatever order, a text that was reported saved is still to be found."""

import random
from itertools import count

import pytest
from playwright.sync_api import expect

from campaigns.journal.models import NoteVersion
from tests.helpers.stages import campaign_at, jot

STEPS = 30


class Writer:
    """One tab. Every passage that it types is three words that stand nowhere else."""

    def __init__(self, player, chance, numbers, reported):
        self.player, self.page, self.chance, self.numbers, self.reported = (
            player,
            player.page,
            chance,
            numbers,
            reported,
        )
        self.is_offline = False

    def boxes(self):
        return self.page.locator(".writer").all()

    def put(self, box, text):
        box.locator("textarea").fill(text)
        if not self.is_offline:
            expect(box.locator(".state")).to_have_text("Draft saved" if text else "")
            self.reported.update(text.split())

    def passage(self):
        number = next(self.numbers)
        return f"first{number}x second{number}x third{number}x"

    def type_on(self):
        box = self.chance.choice(self.boxes())
        self.put(box, f"{box.locator('textarea').input_value()} {self.passage()}")

    def replace(self):
        self.put(self.chance.choice(self.boxes()), self.passage())

    def empty(self):
        self.chance.choice(self.boxes()).locator("textarea").fill("")

    def save(self):
        box = self.chance.choice(self.boxes())
        text = box.locator("textarea").input_value()
        if text and not self.is_offline:
            with self.page.expect_response("**/notes/*/") as answer:
                self.chance.choice(box.locator(".writer-bar > button:not([type], .unscripted)").all()).click()
            if answer.value.ok:
                self.reported.update(text.split())
            expect(self.page.locator(".writer[aria-busy]")).to_have_count(0)
        elif text:
            box.locator("textarea").press("Control+Enter")
            expect(box.locator(".state")).to_contain_text("Not saved")

    def edit(self):
        links = self.page.locator(".note .edit:visible")
        if links.count() and not self.is_offline:
            self.player.follow("Edit", self.chance.choice(self.page.locator(".note:visible").all()))
            expect(self.page.locator("note-box textarea:focus")).to_be_visible()

    def cancel(self):
        for link in self.page.get_by_role("link", name="Cancel").all()[:1]:
            link.click()

    def reload(self):
        self.connect(offline=False)
        self.page.reload(wait_until="networkidle")

    def switch_connection(self):
        self.connect(offline=not self.is_offline)

    def connect(self, *, offline):
        if offline:
            self.page.route("**/campaigns/**", lambda route: route.abort())
        elif self.is_offline:
            self.page.unroute("**/campaigns/**")
            # A save that was waiting takes its box away when it goes through, so it goes through first.
            self.page.evaluate("dispatchEvent(new Event('online'))")
            expect(self.page.locator(".state", has_text="Not saved yet")).to_have_count(0)
        self.is_offline = offline


@pytest.mark.both_databases
@pytest.mark.parametrize("seed", range(4))
def test_every_text_that_was_reported_saved_is_still_there(visit, owner, seed):
    campaign, chance, numbers, reported = campaign_at(owner, "called"), random.Random(seed), count(), set()
    jot(campaign, "The ferry left without them.")
    first = visit(owner)
    first.page.goto(campaign.get_absolute_url())
    tabs = [Writer(each, chance, numbers, reported) for each in (first, first.another_tab())]
    deeds = ["type_on", "replace", "save"] * 2 + ["empty", "edit", "edit", "cancel", "reload", "switch_connection"]
    done = []
    for _ in range(STEPS):
        done.append((chance.randrange(2), chance.choice(deeds)))
        getattr(tabs[done[-1][0]], done[-1][1])()
    for tab in tabs:
        tab.reload()
        tab.page.close()

    # The journal, a note's versions, and Recover's drafts and deleted notes.
    places = (campaign.notes, NoteVersion.objects, campaign.drafts.filter(spent=False))
    found = {word for rows in places for text in rows.values_list("markdown", flat=True) for word in text.split()}
    assert len(reported) > 9
    assert not reported - found, done
