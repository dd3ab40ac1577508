"""A browser tab that submits the forms which the server really drew. It knows nothing of any game."""

import json
import re
from contextlib import contextmanager
from copy import copy
from functools import cached_property
from urllib.parse import urldefrag, urlencode, urljoin, urlsplit

from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client
from django.urls import reverse

from tests.helpers.playing import present

HTMX = {"HX-Request": "true"}
OWN = {"dice": ["system", "own"]}
WAITING = '#waiting, [hx-swap-oob$="#waiting"]'
# Those that send a form. One that is only sought is shown by the script, to a search of the menu.
BUTTONS = "button:not([type=button], [data-sought], [hidden], dock-box [form=quick])"


def words(element):
    return " ".join(element.get_text().split())


def url(name, campaign, /, *args, **query):
    return reverse(name, args=[campaign.code, *args], query=query)


def state_of(campaign):
    campaign.refresh_from_db()
    return present(campaign)


def newest_fact(campaign):
    return campaign.entries.last().fact


def entry_numbers(campaign):
    return list(campaign.entries.values_list("number", flat=True))


def sides(campaign):
    """What a fresh load shows beside the journal."""
    page = Tab(campaign.owner).get(url("play", campaign))
    return {
        name: page.text(f"#{name}")
        for name in ("title", "status", "vitals", "sheet-beside", "scene", "cast", "pins", "game-moves")
    }


def sides_after(shown, update):
    """What a screen that showed `shown` shows once a step's answer is swapped in."""
    sent = BeautifulSoup(update.html, "html.parser")
    swapped = {name: sent.select_one(f'[hx-swap-oob="innerHTML:#{name}"]') for name in shown}
    return shown | {name: words(part) for name, part in swapped.items() if part is not None}


def stored(campaign):
    """All that a refused request must leave as it was."""
    state = state_of(campaign)
    rows = (campaign.steps.order_by("pk"), campaign.entries, campaign.notes.order_by("pk"), campaign.share_links)
    return state, type(campaign).objects.values().get(pk=campaign.pk), [list(each.values()) for each in rows]


@contextmanager
def rolled_back():
    """So that the same form can be sent again without being stale."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def tried(send, *args):
    with rolled_back():
        return send(*args)


class Page:
    def __init__(self, tab, address, response, *, redirected=False):
        self.tab, self.address, self.response, self.redirected = tab, address, response, redirected
        self.status = response.status_code
        is_picture = response.get("Content-Type", "").startswith("image/")
        # The play screen as it was before this answer.
        self.earlier = tab and tab.screen
        self.html = "" if is_picture else response.getvalue().decode()
        if tab and 'id="revision"' in self.html:
            tab.screen = self

    @property
    def events(self):
        """Those that it has htmx send."""
        return json.loads(self.response.get("HX-Trigger", "{}"))

    @cached_property
    def soup(self):
        soup = BeautifulSoup(self.html, "html.parser")
        if self.earlier and self.is_partial and soup.find(id="revision"):
            # The form for single presses stays on the screen, and so does More but for the parts that are sent.
            soup.extend(copy(each) for each in self.earlier.soup.select("#quick, #more"))
            if self.response.get("HX-Reswap") == "none":
                _keep_desk(soup, self.earlier.soup)
            for part in soup.select('[hx-swap-oob$="-moves"]'):
                shown = soup.select_one(part["hx-swap-oob"].partition(":")[2])
                shown.clear()
                shown.extend(list(part.extract().children))
        return soup

    @property
    def is_partial(self):
        return "<html" not in self.html

    def one(self, selector):
        found = self.soup.select(selector)
        assert len(found) == 1, f"{len(found)} of {selector} in: {self.text()}"
        return found[0]

    def text(self, selector=None):
        return " ".join(filter(None, map(words, self.soup.select(selector)))) if selector else words(self.soup)

    def form(self, selector="#move"):
        return Form(self, self.one(selector))

    def form_with(self, label):
        """The one form that has this button."""
        found = [form for form in self.soup.select("form") if _labelled(_owned(form, BUTTONS), label)]
        assert len(found) == 1, f"{len(found)} forms offer {label!r} in: {self.text()}"
        return Form(self, found[0])

    def press(self, label, typed=None):
        return self.form_with(label).press(label, typed)

    def throw(self, *throws):
        """Answers the cards that ask for real dice, one throw after another."""
        page = self
        for faces in throws:
            page = page.form().press("Use", {"faces": faces})
        return page

    @property
    def card(self):
        return self.one("#move")["data-name"]

    def undo(self):
        """A long card has no Undo, and is closed first."""
        return (self if self.soup.select("#undo") else self.click(".put-away")).click("#undo")

    def redo(self):
        return self.click("#redo")

    def take_back(self):
        """Undoes a step, and comes to its move as it was filled in. A script only offers to open a card."""
        page = self.undo()
        return page.press("Open it again") if page.soup.select(".undone-step [name=redraw]") else page

    def click(self, selector):
        """Presses the one button that is found so, or follows the link."""
        element = self.one(selector)
        if element.name == "a":
            return self._open(element)
        form = self.one(f"#{element['form']}") if element.has_attr("form") else element.find_parent("form")
        return Form(self, form).submit(element)

    def onward(self):
        """The dock’s main button, which for a move that needs a card is the link that opens it."""
        return self.click("#move.docked .bar .primary")

    @property
    def headers(self):
        """Of a request that a script makes from this page."""
        revision = self.soup.find(id="revision")
        return HTMX | ({"Revision": revision["value"]} if revision else {})

    def follow(self, label, within=""):
        links = _labelled(_reachable(self.soup, self.soup.select(f"{within} a[href]")), label)
        assert links, f"No link {label!r} in: {self.text()}"
        return self._open(links[0])

    def _open(self, link):
        href = link["href"]
        if self.tab.htmx and link.has_attr("hx-get"):
            return self.tab.get(link.get("hx-get", href), self.headers)
        # Unlike a browser, urljoin keeps the old query for a bare "?".
        return self.tab.get(urlsplit(self.address).path if href == "?" else urljoin(self.address, href))

    def error_beside(self, name):
        """The message in the smallest box that holds both the field and a message, if no other field is in it."""
        field = self.soup.select_one(f'[name="{name}"]')
        box = next((each for each in field.parents if each.select_one(".error")), None)
        assert box, f"No message in: {self.text()}"
        # A text box's bar holds its buttons and a tick, which no message is ever about.
        fields = box.select("input[name]:not([type=hidden], .writer-bar *), textarea")
        others = {each["name"] for each in fields} - {name}
        assert not others, f"The message is not beside {name}: {self.text('.error')}"
        return words(box.select_one(".error"))


def _keep_desk(soup, earlier):
    """The script gives its form the new revision as it sends it."""
    desk = copy(earlier.find(id="move"))
    desk.find(id="undo").replace_with(soup.find(id="undo").extract())
    desk.find(attrs={"name": "revision"})["value"] = soup.find(id="revision")["value"]
    soup.extend([desk, *map(copy, earlier.select("input[form=quick]:not(#revision)"))])


def _labelled(elements, label):
    return [each for each in elements if words(each).startswith(label)]


def _owned(form, selector):
    """The controls that belong to a form, wherever on the page they stand."""
    *_, page = form.parents
    inside = [each for each in form.select(selector) if not each.has_attr("form")]
    named = page.find_all(attrs={"form": form["id"]}) if form.has_attr("id") else []
    return inside + _reachable(page, [each for each in named if each.css.match(selector)])


def _reachable(page, controls):
    """More cannot be opened while a card is."""
    return controls if page.find(id="more-button") else [each for each in controls if not each.find_parent(id="more")]


class Form:
    def __init__(self, page, element):
        self.page, self.element = page, element
        self.action = urldefrag(urljoin(page.address, element.get("action", ""))).url
        self.controls = _owned(element, "input[name], textarea[name], select[name]")

    def values(self):
        """What a browser would send if nothing were touched, as a list for each name."""
        sent = {}
        for control in self.controls:
            if (value := _value(control)) is not None:
                sent.setdefault(control["name"], []).append(value)
        return sent

    def names(self):
        """Of its fields and buttons, with one for each row of like fields."""
        names = [each["name"] for each in self.element.select("[name]:not([type=button], [name=csrfmiddlewaretoken])")]
        return list({re.sub(r"\d+", "", name): name for name in reversed(names)}.values())

    def filled(self, typed=None):
        unknown = set(typed or ()) - {control["name"] for control in self.controls}
        assert not unknown, f"The form has no {unknown}"
        return self.values() | {name: v if isinstance(v, list) else [v] for name, v in (typed or {}).items()}

    def data(self, label="", typed=None):
        """With no label, as if Enter were pressed."""
        return self._data(self._button(label), typed)

    def _button(self, label):
        found = _labelled(_owned(self.element, BUTTONS), label) if label else [None]
        assert found, f"No button {label!r} in: {words(self.element)}"
        return found[0]

    def _data(self, button, typed):
        sent = self.filled(typed)
        if button and button.has_attr("name"):
            sent.setdefault(button["name"], []).append(button["value"])
        return sent

    def press(self, label="", typed=None):
        return self.submit(self._button(label), typed)

    def submit(self, button, typed=None):
        assert not (button and button.has_attr("disabled")), f"{words(button)!r} is disabled"
        return self.send(self._data(button, typed), button and button.get("formaction"))

    def send(self, data, address=None):
        tab = self.page.tab
        if tab.htmx and self.element.has_attr("hx-post"):
            return tab.post(address or self.element.get("hx-post", self.action), data, self.page.headers)
        return tab.post(address or self.action, data)

    def upload(self, label, name, content, typed=None):
        client, data = self.page.tab.client, self.data(label, typed) | {"file": SimpleUploadedFile(name, content)}
        return Page(self.page.tab, self.action, client.post(self.action, data))

    def preview(self, typed=None):
        """What the script asks for while the player types."""
        (part,) = self.element.select("live-part#preview")
        headers = self.page.headers | {"HX-Target": "preview"}
        return self.page.tab.post(part["hx-post"], self.filled(typed), headers)


def _value(control):
    if control.name == "textarea":
        return control.get_text().removeprefix("\n")
    if control.name == "select":
        return (control.select_one("option[selected]") or control.option)["value"]
    if control.get("type") in ("checkbox", "radio"):
        return control.get("value", "on") if control.has_attr("checked") else None
    return control.get("value", "")


class Tab:
    """Checks CSRF tokens. With `htmx` it sends what the page’s scripts would, and its pages are the bare answers."""

    def __init__(self, user=None, *, htmx=False):
        self.client = Client(enforce_csrf_checks=True)
        self.htmx, self.screen = htmx, None
        if user:
            self.client.force_login(user)

    def get(self, address, headers=None):
        address = urldefrag(address).url
        return self._arrive(address, self.client.get(address, headers=headers))

    def post(self, address, data, headers=None):
        body = urlencode(data, doseq=True)
        return self._arrive(
            address, self.client.post(address, body, "application/x-www-form-urlencoded", headers=headers)
        )

    def play(self, campaign):
        return self.get(url("play", campaign))

    def sheet(self, campaign):
        return self.play(campaign).follow("Open the sheet")

    def card(self, campaign, name, /, **about):
        return self.get(url("move", campaign, name, **about))

    def _arrive(self, address, response):
        if response.status_code != 302:
            return Page(self, address, response)
        page = self.get(urljoin(address, response["Location"]))
        page.redirected = True
        return page
