"""Players who play over HTTP as htmx would, and remember what the server acknowledged."""

import gzip
import json
import random
import re
import subprocess
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from html.parser import HTMLParser
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlencode
from uuid import uuid4

from tests.commands.installation import CHECKOUT, PATIENCE

CSRF_TOKEN = "x" * 32
STALE, REFUSED = 409, 422


class Unanswered(Exception):
    """No answer, or a 503. The request may or may not have taken effect."""


def _backstage(installation, *arguments):
    command = [sys.executable, "-m", "tests.commands.backstage", *arguments]
    done = subprocess.run(
        command, env=installation.environment, cwd=CHECKOUT, capture_output=True, text=True, timeout=5 * PATIENCE
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def gather(installation, count, *servers):
    """They play the games in turn. Each request goes to the next of the servers."""
    return [
        Player(servers, random.Random(n), **seat) for n, seat in enumerate(_backstage(installation, "seat", str(count)))
    ]


def audit(installation, players):
    """Every campaign is consistent, and holds what its player was told, and no more."""
    stored = _backstage(installation, "audit")
    for player in players:
        assert stored[player.address] == {"revision": player.revision, "moves": player.moves, "notes": player.notes}


@contextmanager
def playing(players, *, through_faults=False):
    """They all play without a pause until the block ends."""
    over = threading.Event()

    def play(player):
        while not over.is_set():
            try:
                player.act()
            except Unanswered:
                if not through_faults:
                    raise
                over.wait(0.1)

    with ThreadPoolExecutor(len(players)) as pool:
        running = [pool.submit(play, player) for player in players]
        for player, each in zip(players, running, strict=True):
            each.add_done_callback(lambda done, player=player: setattr(player, "has_left", bool(done.exception())))
        try:
            yield
        finally:
            over.set()
            for each in running:
                each.result()


def statuses(players):
    return sum((player.statuses for player in players), Counter())


def await_steps(players, count):
    """Until each has made that many more."""
    wanted, deadline = [player.steps + count for player in players], time.monotonic() + PATIENCE
    while any(player.steps < steps for player, steps in zip(players, wanted, strict=True)):
        assert not any(player.has_left for player in players)
        assert time.monotonic() < deadline, "Play has stopped."
        time.sleep(0.01)


class Card(HTMLParser):
    """The form on the desk, as it is or with its first choices. Only that part is parsed, to spare the CPU."""

    def __init__(self, html):
        super().__init__()
        self.fields, self.buttons, self._chosen, self._select = [], [], {}, ""
        # The address of the card, where the dock's main button only opens one.
        self.opener = ""
        self.feed(re.search(r'<form id="move".*?</form>', html, re.DOTALL)[0])
        self.fields += self._chosen.items()
        self.revision = int(dict(self.fields)["revision"])

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        named = [(given["name"], given.get("value") or "")] if "name" in given else []
        if tag == "form":
            self.name = given["data-name"]
        elif tag == "select":
            self._select = given["name"]
        elif (tag == "option" and self._select) or given.get("type") == "radio":
            name = given.get("name", self._select)
            if name not in self._chosen or given.keys() & {"checked", "selected"}:
                self._chosen[name] = given.get("value") or ""
        elif tag == "input" and (given.get("type") != "checkbox" or "checked" in given):
            self.fields += named
        elif tag == "button" and {"primary", "offer", "rated"} & set(given.get("class", "").split()):
            self.buttons.append(named)
        elif tag == "a" and "hx-get" in given and "primary" in given.get("class", "").split():
            self.opener = given["href"]

    def handle_endtag(self, tag):
        if tag == "select":
            self._select = ""


class Player:
    def __init__(self, servers, chance, address, session, game, revision, moves, notes):
        self.servers, self.chance, self.address, self.session = servers, chance, address, session
        self.game, self.revision, self.moves, self.notes = game, revision, moves, notes
        self.statuses, self.steps, self.card, self.has_left = Counter(), 0, None, False
        self._step_in_doubt = self._note_in_doubt = None

    def request(self, path="", fields=None):
        """The status and the text."""
        server = self.servers[self.statuses.total() % len(self.servers)]
        headers = {"Cookie": f"sessionid={self.session}; csrftoken={CSRF_TOKEN}", "Accept-Encoding": "gzip"}
        if path:
            headers |= {"HX-Request": "true", "X-CSRFToken": CSRF_TOKEN, "Revision": str(self.revision)}
            headers |= {"Content-Type": "application/x-www-form-urlencoded"}
        method, body = ("GET", None) if fields is None else ("POST", urlencode(fields))
        try:
            with closing(HTTPConnection("127.0.0.1", int(server.port), timeout=PATIENCE)) as connection:
                connection.request(method, self.address + path, body, headers)
                response = connection.getresponse()
                content = response.read()
        except (OSError, HTTPException) as error:
            raise Unanswered(repr(error)) from error
        self.statuses[response.status] += 1
        text = (gzip.decompress(content) if response.getheader("Content-Encoding") else content).decode()
        if response.status == 503:
            raise Unanswered(re.search(r"<main.*</main>", text, re.DOTALL)[0])
        assert response.status in (200, STALE, REFUSED), f"{response.status} at {path}"
        return response.status, text

    def act(self):
        if self.card is None or self._note_in_doubt:
            self.catch_up()
        actions = {self.play_card: 10, self.ask: 2, self.roll: 2, self.write: 3, self.undo: 1, self.post_stale: 1}
        self.chance.choices(list(actions), list(actions.values()))[0]()

    def catch_up(self):
        """Reloads, and sends an unsaved note again as the browser does. Only an unanswered step may be new."""
        card = Card(self.request()[1])
        if self._step_in_doubt and card.revision == self.revision + 1:
            self._count(self._step_in_doubt)
        assert card.revision == self.revision, "An acknowledged step is lost, or one was made twice."
        self.card, self._step_in_doubt = card, None
        if self._note_in_doubt:
            self.write(self._note_in_doubt)

    def step(self, name, fields):
        """Whether it was made."""
        self.card, self._step_in_doubt = None, name
        path = "undo/" if name == "undo" else f"moves/{name}/"
        status, html = self.request(path, [*fields, ("revision", self.revision)])
        card = Card(html)
        assert status != STALE
        assert card.revision - self.revision in ((0, 1) if status == 200 else (0,))
        made = card.revision > self.revision
        if made:
            self._count(name)
        self.card, self._step_in_doubt = card, None
        return made

    def _count(self, name):
        self.revision += 1
        self.steps += 1
        self.moves = self.moves[:-1] if name == "undo" else [*self.moves, name]

    def play_card(self):
        if (self.game, self.card.name) == ("fate", "ask"):
            # Fate Solo rests on the oracle.
            self.card = Card(self.request("moves/roll/")[1])
        elif self.card.opener and not self.card.buttons:
            self.card = Card(self.request(self.card.opener.removeprefix(self.address))[1])
        sent = [each for each in self.card.fields if each[0] not in ("csrfmiddlewaretoken", "revision")]
        if not self.step(self.card.name, sent + (self.card.buttons or [[]])[0]):
            # It wants something typed.
            self.undo()

    def ask(self):
        self.step("ask", [("question", "Is the way clear?"), ("odds", "great")])

    def roll(self):
        assert self.step("dice", [("notation", "4d6kh3"), ("label", "Luck")])

    def undo(self):
        # The opening stays, or there would be no party to play with.
        if self.moves[-1]:
            assert self.step("undo", [])
        else:
            self.roll()

    def write(self, note=None):
        self._note_in_doubt = code, text = note or (str(uuid4()), f"It was *so* at {uuid4()}. " * 5 + "The end.")
        assert self.request(f"notes/{code}/", {"markdown": text, "version": 0})[0] == 200
        self.notes[code], self._note_in_doubt = text, None

    def post_stale(self):
        assert self.request("moves/dice/", {"notation": "d6", "revision": self.revision - 1})[0] == STALE
