"""What a player can do in the browser, whatever the game."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests import PASSWORD

PATIENCE = 15_000
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}


def is_preview(request):
    return request.headers.get("hx-target") == "preview"


def is_draft(request):
    return "/drafts/" in request.url


def is_action(request):
    by_itself = is_preview(request) or is_draft(request) or "/forecast/" in request.url
    return request.resource_type == "document" or (request.resource_type in ("xhr", "fetch") and not by_itself)


class Player:
    def __init__(self, page, *, scripted=True):
        self.page, self.scripted = page, scripted
        self.dock, self.desk, self.journal = page.locator("#dock"), page.locator("#desk"), page.locator("#journal")
        self.side, self.waiting, self.banner = page.locator("#side"), page.locator("#waiting"), page.locator("#banner")
        self.box, self.save_state = page.locator("#box"), page.locator("dock-box .state")
        self.heading = self.desk.get_by_role("heading", level=2)
        self.next_action = self.desk.locator(".bar .primary")
        self.notes = self.journal.locator(".note .prose")
        self.editor, self.offers = self.journal.locator("note-box textarea"), self.journal.locator(".offered")

    def resume(self, campaign):
        """For a campaign that was played in the database, which costs far less than playing it here."""
        self.page.goto(campaign.get_absolute_url())
        return self

    def another_tab(self):
        tab = Player(self.page.context.new_page(), scripted=self.scripted)
        tab.page.goto(self.page.url)
        return tab

    def stored(self):
        """Everything that the site keeps in the browser's storage."""
        return self.page.evaluate("[...Object.values(localStorage), ...Object.values(sessionStorage)]")

    def button(self, name, within=None):
        return (within or self.desk).get_by_role("button", name=name)

    def idle(self):
        expect(self.page.locator(".htmx-request:not(live-part, live-part *), play-screen[aria-busy]")).to_have_count(0)

    @contextmanager
    def answered(self):
        """Waits until the answer to what is done inside is on the page."""
        if self.scripted:
            with self.page.expect_response(lambda response: is_action(response.request)):
                yield
            self.idle()
        else:
            with self.page.expect_event("load"):
                yield

    @contextmanager
    def slow_answer(self, wanted=is_action):
        """Holds one request back until the block ends. Yields a function that makes it, given the action."""
        held = []

        def hold(route):
            if wanted(route.request) and not held:
                held.append(route)
                self.page.evaluate("document.documentElement.dataset.held = ''")
            else:
                route.fallback()

        def start(action):
            action()
            expect(self.page.locator("html[data-held]")).to_be_attached()

        self.page.route("**/campaigns/**", hold)
        yield start
        self.page.evaluate("delete document.documentElement.dataset.held")
        with self.page.expect_event("requestfinished", lambda request: request == held[0].request):
            held[0].continue_()
        self.idle()

    def press(self, name, within=None):
        with self.answered():
            self.button(name, within).click()

    def follow(self, name, within=None, *, exact=False):
        with self.answered():
            (within or self.desk).get_by_role("link", name=name, exact=exact).click()

    def more(self, name):
        """Chooses a move from More."""
        self.button("More").click()
        if self.scripted and self.dock.locator(".moves").get_by_text(name).first.is_hidden():
            self.button("Show all", self.dock).click()
        with self.answered():
            self.dock.locator(".moves").get_by_text(name).first.click()

    def key(self, keys):
        with self.answered():
            self.page.keyboard.press(keys)

    def leave_by(self, name, role="button"):
        with self.page.expect_event("load"):
            self.page.get_by_role(role, name=name, exact=True).click()

    def use_own_dice(self):
        if self.desk.get_by_label("My own dice").count():
            self.desk.get_by_label("My own dice").check()
        elif self.page.locator("[form=quick][name=dice]").input_value() != "own":
            self.more("Use my own dice")

    def roll(self, name, *throws):
        """Makes a move with real dice, one string of faces for each throw that it asks for."""
        self.use_own_dice()
        self.press(name)
        self.throw(*throws)

    def throw(self, *throws):
        for faces in throws:
            self.desk.locator("#faces").fill(faces)
            self.press("Use th")

    def try_to_write(self, text):
        self.box.fill(text)
        with self.answered():
            self.dock.locator("[data-save]").click()

    def write(self, text):
        self.try_to_write(text)
        expect(self.box).to_have_value("")

    def note_tool(self, name):
        """Uses one of the newest note's tools, which show under the pointer."""
        self.notes.last.hover()
        self.follow(name, self.journal.locator(".note").last)

    def edit(self, text):
        """Types over the newest note, and leaves that unsaved."""
        self.note_tool("Edit")
        expect(self.editor).to_be_focused()
        self.editor.fill(text)

    def rewrite(self, text):
        self.edit(text)
        self.press("Save", self.journal)
        expect(self.editor).to_have_count(0)

    def sides(self):
        """Both of them. On a phone, this opens their drawer."""
        if self.side.is_hidden():
            self.page.get_by_role("button", name="Sheet", exact=True).click()
        return self.page.locator("#sides")

    def _enter(self, address, name, button):
        self.page.goto(address)
        self.page.get_by_label("Name").fill(name)
        self.page.get_by_label("Password").fill(PASSWORD)
        self.leave_by(button)

    def sign_up(self, name):
        self._enter("/accounts/signup/", name, "Sign up")

    def sign_in(self, user):
        self._enter("/accounts/login/", user.username, "Sign in")

    def sign_out(self):
        self.page.goto("/campaigns/")
        self.page.get_by_role("button", name="Account").click()
        self.leave_by("Sign out")

    def share(self):
        if self.page.locator("[popovertarget=ways]").is_visible():
            self.page.get_by_role("button", name="Menu").click()
        self.leave_by("Share", "link")
        self.leave_by("Create a link")
        return self.page.get_by_label("Link made").input_value()
