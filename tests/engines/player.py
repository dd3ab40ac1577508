"""What a player can do through WebDriver, with real clicks and keys."""

from urllib.parse import urlsplit
from uuid import uuid4

from selenium.common import exceptions
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests import PASSWORD

PATIENCE = 30
LAPTOP, PHONE = (1280, 800), (390, 844)
# The page was being redrawn, or the spot is still shielded from a second tap.
PASSING = (
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.StaleElementReferenceException,
)
SHOWN = """
const [selector, words] = arguments;
return [...document.querySelectorAll(selector)]
  .filter((each) => each.getClientRects().length && each.textContent.replace(/\\s+/g, " ").includes(words));
"""
IDLE = """
return document.readyState === "complete"
  && !document.querySelector(":is(play-screen, note-box, live-part)[aria-busy]");
"""


class Player:
    def __init__(self, driver, origin):
        self.driver, self.origin, self.run = driver, origin, driver.execute_script

    def until(self, condition, what=""):
        return WebDriverWait(self.driver, PATIENCE, 0.05, PASSING).until(lambda _: condition(), what)

    def shown(self, selector, words=""):
        return self.run(SHOWN, selector, words)

    def find(self, selector, words=""):
        return self.until(lambda: self.shown(selector, words), f"No {selector} shows “{words}”.")[0]

    def gone(self, selector):
        self.until(lambda: not self.shown(selector), f"{selector} still shows.")

    def style(self, selector, name, part=None):
        script = "return getComputedStyle(arguments[0], arguments[2]).getPropertyValue(arguments[1])"
        return self.run(script, self.find(selector), name, part)

    def resize(self, width, height):
        """The page, as nearly as the window allows."""
        frame = self.run("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.driver.set_window_size(width + frame[0], height + frame[1])
        self.until(lambda: abs(self.run("return innerWidth") - width) < 150)

    def visit(self, address):
        self.driver.get(self.origin + urlsplit(address)._replace(scheme="", netloc="").geturl())
        self.idle()

    def reload(self):
        self.driver.refresh()
        self.idle()

    def idle(self):
        self.until(lambda: self.run(IDLE), "The page is still busy.")

    def click(self, selector, words=""):
        self.until(lambda: self.find(selector, words).click() or True, f"{selector} “{words}” cannot be pressed.")
        self.idle()

    def press(self, words):
        self.click("#desk :is(a, button)", words)

    def leave_by(self, words):
        self.run("window.isLeft = true")
        self.click("a, button", words)
        self.until(lambda: not self.run("return window.isLeft"), f"“{words}” led nowhere.")
        self.idle()

    def more(self, words):
        self.press("More")
        self.click(".moves :is(a, button)", words)

    def type(self, selector, *keys):
        self.find(selector).send_keys(*keys)

    def keys(self, *keys):
        """To whatever has the focus."""
        ActionChains(self.driver).send_keys(*keys).perform()
        self.idle()

    def hover(self, element):
        ActionChains(self.driver, duration=0).move_to_element(element).perform()

    def throw(self, *throws):
        for faces in throws:
            self.type("#faces", faces, Keys.ENTER)
            self.idle()

    @property
    def text(self):
        return self.find("#box").get_property("value")

    def write(self, text):
        """All at once, as if pasted: WebKit takes its time over each key."""
        self.click("#box")
        self.run("document.execCommand('insertText', false, arguments[0])", text)
        self.click("dock-box [data-save]")
        self.until(lambda: not self.text, "The text is still in the box.")

    def sign_up(self):
        self.sign_out()
        self.visit("/accounts/signup/")
        self.type("main [type=text]", f"player-{uuid4().hex[:8]}")
        self.type("[type=password]", PASSWORD)
        self.leave_by("Sign up")

    def sign_out(self):
        self.visit("/health/")
        self.driver.delete_all_cookies()

    def begin(self, *choices):
        self.visit("/campaigns/new/")
        for choice in choices:
            self.click("label", choice)
        self.leave_by("Begin")

    def share(self):
        self.leave_by("Share")
        self.leave_by("Create a link")
        return self.find(".share-link [type=url]").get_property("value")
