"""A player who finds a campaign's forms by its links, and types public words and secrets into every field."""

import re
from functools import cache
from itertools import count
from urllib.parse import parse_qs, urldefrag, urljoin, urlsplit
from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import resolve

from tests.helpers.tab import BUTTONS, Form, Page, Tab, _owned, url
from tests.pictures.making import plain

PUBLIC, SECRET = re.compile(r"(?i)pub[a-z]{3}z"), re.compile(r"(?i)hush[a-z]*")
# Each becomes a private name in its own way: see the test.
NAMES = ("Hushearly Hushmore", "Hushlate", "Hushformer", "Hushdeleted")
# Every way of making a secret, in two texts that fit the shortest field. The third way is the private box.
WAYS = (
    "{public} %%{secret}%% ||{secret}|| [[{secret}|{public}]] <!--{secret}-->",
    "{public} [[{name}]] {shouted}\n\n> [!secret] {secret}.",
)
# What is tried in turn on a field that refuses: a name has no brackets or bars, and dice take words only after them.
FRAMES = ("{text}", "{bare}", "1d6 {bare}", "{text} = 1", "1: {text}", "{text} (Wits)", "1d6")
_BRACKETED = re.compile(r"\[\[.*?\]\]|\|\|.*?\|\||> \[!secret.*")
TEXT = "textarea[name], input[name]:is([type=text], :not([type]))"


def letters(number):
    return "".join(chr(ord("a") + number // 26**at % 26) for at in range(3))


class Typist:
    def __init__(self, campaign, chance, after_each):
        self.after_each = after_each
        self.campaign, self.chance, self.tab = campaign, chance, Tab()
        self.tab.client = Client()
        self.tab.client.force_login(campaign.owner)
        self.numbers = count()
        # Each as (page, field), and for those that took their text the ways in which they did.
        self.seen, self.taken, self.tries = set(), {}, {}
        self.opened, self.links = set(), {}

    def text(self, way=None):
        """With "private" for the way, it is all secret."""
        word, (name, other) = letters(next(self.numbers)), self.chance.sample(NAMES, 2)
        if way == "private":
            return f"Hush{word}"
        way = way or self.chance.choice(WAYS)
        return way.format(public=f"Pub{word}z", secret=f"Hush{word}", name=name, shouted=other.upper())

    def explore(self, *starts, within):
        """Visits one page of each kind that the starts lead to, and fills in those forms that still want a way."""
        waiting, visited = list(starts), set()
        while waiting:
            address = waiting.pop(0)
            kind = kind_of(address)
            if kind in visited or not (address in starts or within(address)):
                continue
            if address not in starts and self._is_done(kind):
                # Its own forms are done, but not those of the pages that only it leads to.
                visited.add(kind)
                waiting += self.links.get(kind, ())
                continue
            visited.add(kind)
            page = self.tab.get(address)
            if page.status != 200 or "html" not in page.response["Content-Type"]:
                continue
            if kind[1] and not page.soup.select(f'#move[data-name="{kind[0]}"]'):
                # That move is not open now.
                continue
            self.opened.add(kind)
            links = [urldefrag(urljoin(address, each["href"])).url for each in page.soup.select("a[href]")]
            self.chance.shuffle(links)
            self.links[kind] = [each for each in links if each.startswith(self.campaign.get_absolute_url())]
            waiting += self.links[kind]
            if page.redirected:
                continue
            # Every page of the play screen has the text box and the desk, which are its own only once.
            for element in page.soup.select("#move" if kind[1] else "form[method=post]:not(#move)"):
                if not (element.find_parent("dock-box") and kind[0] != "play"):
                    self._fill(Form(page, element), kind)

    def _is_done(self, kind):
        fields = [each for each in self.seen if each[0] == kind]
        return kind in self.opened and not any(self._wanted(each) for each in fields)

    def wants(self, move):
        """Whether the card of this move has not been seen yet, or has a field that still wants a way."""
        kinds = [kind for kind in self.opened if kind[:2] == (move, True)]
        return not (kinds and all(map(self._is_done, kinds)))

    def _wanted(self, field):
        """The ways that it has not taken, and has not refused too often."""
        ways = (*WAYS, "private") if field[0][1] else WAYS
        return [way for way in ways if way not in self.taken.get(field, ()) and self.tries.get((field, way), 0) < 2]

    def _fill(self, form, kind):
        fields = {(kind, re.sub(r"\d+", "", each["name"])): each["name"] for each in form.element.select(TEXT)}
        self.seen.update(fields)
        wanting = [field for field in fields if self._wanted(field)]
        if not wanting:
            return
        way = self._wanted(wanting[0])[0]
        for field in wanting:
            self.tries[field, way] = self.tries.get((field, way), 0) + 1
        typed = {name: self.text(way) for name in fields.values()}
        given = self._send(form, typed, way)
        for field, name in fields.items():
            if name in given:
                self.taken.setdefault(field, set()).add(way)

    def _send(self, form, typed, way):
        """Tries each button, and mends each field that is refused. Returns what was taken."""
        buttons = [each for each in _owned(form.element, BUTTONS) if not each.css.match("[disabled], [formaction]")]
        buttons.sort(key=lambda each: not each.css.match(".primary, [name=odds]"))
        for button in buttons[:2]:
            frames, numbers = dict.fromkeys(typed, 0), {}
            for _ in range(2 * len(FRAMES)):
                given = {
                    name: FRAMES[at].format(text=typed[name], bare=_BRACKETED.sub("", typed[name]))
                    for name, at in frames.items()
                    if at < len(FRAMES)
                }
                data = form._data(button, given | numbers) | {"privately": "on" if way == "private" else "off"}
                if form.element.select("[type=file]"):
                    data["file"] = SimpleUploadedFile("Hushfile.png", plain(1))
                response = self.tab.client.post(form.action, data | {"private": []})
                if response.status_code == 302:
                    self.after_each()
                    return {name for name, text in given.items() if PUBLIC.search(text) or SECRET.search(text)}
                refused = Page(self.tab, form.action, response).soup.select("[aria-invalid=true][name]")
                numbers |= {each["name"]: next(self.numbers) for each in refused if each.get("type") == "number"}
                frames |= {each["name"]: frames[each["name"]] + 1 for each in refused if each["name"] in given}
                if not refused:
                    break
        return set()

    def write(self, text, *, private=False):
        assert self._post(url("note", self.campaign, uuid4()), slot="composer", markdown=text, private="on" * private)

    def move(self, name, *, private=False, **fields):
        self.campaign.refresh_from_db()
        fields |= {"revision": self.campaign.revision, "privately": "on" if private else "off"}
        return self._post(url("move", self.campaign, name), **fields)

    def _post(self, address, **data):
        return self.tab.client.post(address, data).status_code == 302


@cache
def kind_of(address):
    """The name of a page or a move, whether it is a move, and what its address says that it is about."""
    parts = urlsplit(address)
    match = resolve(parts.path)
    about = tuple(sorted(parse_qs(parts.query).keys() & {"part", "aspect", "adventurer", "danger", "foe", "stunt"}))
    return (match.kwargs["name"], True, about) if match.url_name == "move" else (match.url_name, False, ())
