"""Wherever the cursor is, and whatever the server does meanwhile, every word that was typed is found once, in order."""

import random
import re
from itertools import count

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import browser_type_launch_args  # noqa: F401
from tests.offline.test_in_chromium import new_device  # noqa: F401

pytestmark = [pytest.mark.slow, pytest.mark.one_database]

DEEDS = 30
WORD = re.compile(r"w\d+x")
MOVES_AND_NOTES = re.compile(r"/campaigns/.*/(moves|notes)/|/undo/")


class Typist:
    """Knows the order of its words: those that have left the box, and then those in it."""

    def __init__(self, player, chance):
        self.player, self.page, self.chance = player, player.page, chance
        self.numbers, self.words = count(), []
        # Whether the last step was a question from the text, whose words an undo gives back.
        self.may_undo = False
        self.held, self.is_offline = None, False
        self.page.context.route(MOVES_AND_NOTES, self._route)

    def _route(self, route):
        if self.held is None:
            route.fallback()
        else:
            self.held.append(route)

    def _at_rest(self):
        self.player.idle()
        # Four blanks would refuse the next question.
        if self.page.locator("#move[data-name=choose]").count():
            self.player.desk.locator("[name=answer]").first.press("Enter")
            self.player.idle()
            self.may_undo = False

    def _cursor_after_a_word(self, anywhere=True):
        """Returns the place in `words` at which what is typed there belongs."""
        text = self.player.box.input_value()
        ends = [(each.end(), each[0]) for each in re.finditer(r"w\d+x(?= |$)", text)]
        ends = [(end, self.words.index(word) + 1) for end, word in ends if anywhere]
        end, place = self.chance.choice([*ends, (len(text), len(self.words))])
        self.player.box.evaluate("(box, at) => { box.focus(); box.setSelectionRange(at, at) }", end)
        return place

    def _type(self, pattern, anywhere=True):
        place = self._cursor_after_a_word(anywhere)
        new = [f"w{next(self.numbers)}x" for _ in range(pattern.count("{}"))]
        self.words[place:place] = new
        self.page.keyboard.type(pattern.format(*new))

    def write(self):
        self._type(" {} {}")

    def save(self):
        self._type(" {}")
        self.page.keyboard.press("Control+Enter")

    def roll(self):
        self._type(" /roll d6 for {}\n")
        self.may_undo = False

    def ask(self):
        self._type(". Is {}?")
        self.page.keyboard.press("Tab")
        self.page.keyboard.press("Enter")
        self.may_undo = True

    def be_refused(self):
        self._type(" /roll 2d")
        self.page.keyboard.press("Enter")
        expect(self.page.locator("#box-error")).not_to_be_empty()
        self.page.keyboard.press("ArrowLeft")
        self.page.keyboard.type("6\n")
        self.may_undo = False

    def undo(self):
        """Only a question that is the journal's last entry, since its words then return to their place."""
        is_last = self.player.journal.locator("> .entry:last-child .question").count()
        if self.may_undo and is_last and self.player.button("Undo").is_enabled():
            self.player.button("Undo").press("Enter")
        self.may_undo = False

    def type_ahead(self):
        if self.is_offline:
            return
        self.held = []
        self.chance.choice((self.save, self.roll))()
        self._type(" {}", anywhere=False)
        self._type(" /roll d4\n", anywhere=False)
        held, self.held, self.may_undo = self.held, None, False
        for route in held:
            route.fallback()

    def switch_connection(self):
        self.is_offline, self.may_undo = not self.is_offline, False
        self.page.context.set_offline(self.is_offline)
        if self.is_offline:
            expect(self.player.line).to_be_visible()
        else:
            self.player.await_online()

    def reload(self):
        if not self.is_offline:
            text = self.player.box.input_value()
            self.page.reload(wait_until="networkidle")
            expect(self.player.box).to_have_value(text if text.strip() else "")

    def do(self, deed):
        getattr(self, deed)()
        self._at_rest()


@pytest.mark.parametrize("seed", range(3))
def test_every_word_is_found_once_and_in_order(new_device, seed):  # noqa: F811
    chance = random.Random(seed)
    typist = Typist(new_device().begin().keep(), chance)
    deeds = ["write", "save", "roll", "ask", "undo"] * 2 + ["be_refused", "type_ahead", "switch_connection", "reload"]
    done = chance.sample(deeds, len(deeds)) + chance.choices(deeds, k=DEEDS - len(deeds))
    for deed in done:
        typist.do(deed)
    if typist.is_offline:
        typist.do("switch_connection")
    typist.do("reload")
    page, left = typist.page, typist.player.box.input_value()
    page.goto(f"{typist.player.address}journal/")
    while (earlier := page.get_by_role("link", name="Earlier entries")).count():
        earlier.click()
        typist.player.idle()
    page.locator(".tell").evaluate_all("(links) => links.forEach((link) => link.remove())")
    story = " | ".join([*page.locator("#journal > .entry").all_inner_texts(), left])
    assert WORD.findall(story) == typist.words, f"{done}: {story}"
    page.goto(f"{typist.player.address}recover/")
    assert WORD.findall(" ".join(page.locator("main .prose").all_inner_texts())) == [], done
