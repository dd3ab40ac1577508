"""Every game at random, with a public word and a secret in every field, against every way out."""

import random
import re
from collections import Counter
from contextlib import suppress
from itertools import count
from uuid import uuid4

import pytest
from django.test import Client

from campaigns.archive import branching
from campaigns.jobs.work import Work
from campaigns.journal.cast import subjects
from campaigns.journal.privacy.veil import Veil
from campaigns.journal.timeline.detail import Detail
from campaigns.offline.lookups import lookups
from campaigns.play.engine import steps
from campaigns.play.rules.moves import IllegalMove, Kit, is_open
from campaigns.publishing.books.formats import FORMATS
from campaigns.publishing.stops import Stop
from oracle.dice import SystemDice
from tests.archives.campaigns import GAMES, load
from tests.config.test_access import routes
from tests.games.anygame.rules import ruled_player
from tests.helpers.archiving import export
from tests.helpers.ruled_stages import RULED_MOVES, shelve_saltmarsh
from tests.helpers.stages import enrol, shelve
from tests.helpers.tab import state_of, url
from tests.importer.journals import brought
from tests.offline.test_outbox import PLAIN_YES, Device
from tests.pictures.making import add, shown
from tests.privacy.reading import download, downloaded, files_in, opened_by
from tests.privacy.typist import NAMES, PUBLIC, SECRET, WAYS, Typist
from tests.publishing.crawler import crawl, source

PLAYERS = GAMES | {"ruled": (GAMES["anygame"][0], ruled_player)}
ROUNDS, MAX_STEPS, ALL_STEPS = 40, 30, 300
AROUND_A_SECRET = re.compile(r"(?is)(?=(hush.{0,200}))")
# How often play stops for one move, which is enough for each way and a refusal.
MAX_STOPS = 4
MAX_MISSED, CANDIDATES = 2, 4
# Fields that take only the name of something that is there already, or the faces of dice.
TAKE_NO_WORDS = {("deal", "named"), ("oracle", "scene"), ("oracle", "usual"), ("set-book", "formula")}


class Session:
    def __init__(self, owner, key):
        (self.game, self.player), self.chance = PLAYERS[key], random.Random(key)
        self.moves = (
            RULED_MOVES if key == "ruled" else self.game.moves.keys() - (RULED_MOVES if key == "anygame" else set())
        )
        if key == "ruled":
            # The others are made by one button, and have no card to type on.
            self.moves = {name for name in self.moves if "press" not in self.game.moves[name].card}
            shelve_saltmarsh(owner)
        self.campaign = steps.begin(owner, self.game, "At random", self.player.first_state(self.chance))
        self.typist = Typist(self.campaign, self.chance, self.glance)
        self.link = self.campaign.share_links.create()
        # Public words in prose or in a question, with the number of an entry that stands or falls with them.
        self.owed, self.stops = {}, Counter()

    def play(self):
        campaign, typist = self.campaign, self.typist
        enrol(campaign, NAMES[0], private=True)
        renamed, deleted = (enrol(campaign, name, private=True) for name in NAMES[2:])
        picture = add(campaign)
        for turn in range(ROUNDS):
            opened = [url("move", campaign, name) for name in self.step()]
            starts = *opened, url("play", campaign), url("sheet", campaign)
            typist.explore(*starts, within=lambda address: "/moves/" in address)
            if turn % 8 == 0:
                typist.explore(url("journal", campaign), within=lambda address: "/moves/" not in address)
            if turn % 2:
                (self.prose, self.interrupted, self.offline, self.table, self.undo)[turn % 5]()
        self.seek_the_rest()
        typist.write(f"{typist.text()}\n\n{shown(picture)}")
        renamed.refresh_from_db()
        renamed.name = "Hushrenamed"
        subjects.save(campaign, renamed, renamed.version)
        subjects.delete(campaign, deleted)
        # The others’ stand-ins are text fields too, and have been typed over.
        enrol(campaign, NAMES[1], kind="place", private=True, stand_in="the far shore")

    def glance(self):
        """At what a later text may replace."""
        for part in ("", "who/", "cast/"):
            page = Client().get(self.link.get_absolute_url() + part).content.decode()
            assert [each for each in AROUND_A_SECRET.findall(page) if NAMES[1].lower() not in each[:9].lower()] == []

    def step(self):
        """Plays on until a move is open whose card still wants typing, and returns the names of those."""
        with steps.lock_game(self.campaign) as locked:
            wanted = [
                name
                for name in self.game.moves
                if name in self.moves and self.typist.wants(name) and self.stops[name] < MAX_STOPS
            ]
            for _ in range(max(1, min(MAX_STEPS, ALL_STEPS - self.campaign.steps.count()))):
                move = self.most_opening(locked.state)
                steps.play(locked, self.campaign.revision, move, SystemDice(self.chance))
                if opened := [name for name in wanted if is_open(locked.form, name)]:
                    self.stops.update(opened)
                    # Filling in one card can close the next.
                    return sorted(opened, key=lambda name: name not in self.unseen())
                # Some cards open only from a link, which a new turn of the game may offer.
                if (turn := self.campaign.waiting.split()[0]) not in self.stops:
                    self.stops[turn] = MAX_STOPS
                    break
        return []

    def seek_the_rest(self):
        """Some cards open only at a rare turn of the game, such as a milestone."""
        for _ in range(ALL_STEPS):
            if len(self.unseen()) <= MAX_MISSED:
                return
            with steps.lock_game(self.campaign) as locked:
                steps.play(locked, self.campaign.revision, self.most_opening(locked.state), SystemDice(self.chance))
                opened = [url("move", self.campaign, name) for name in self.unseen() if is_open(locked.form, name)]
            self.typist.explore(*opened, within=lambda address: False)
            self.campaign.refresh_from_db()

    def most_opening(self, state):
        """Of a few random moves, the one after which the most cards are open that have not been seen."""
        unseen = [self.game.moves[name] for name in self.unseen()]

        def opens(move):
            with suppress(IllegalMove):
                after = move(state, Kit(SystemDice(self.chance), count(10**9).__next__)).state
                return sum(is_open(form, after, campaign=self.campaign) for form in unseen)
            return -1

        return max((self.player.choose(state, self.chance) for _ in range(CANDIDATES)), key=opens)

    def unseen(self):
        seen = {name for name, is_move, _ in self.typist.opened if is_move}
        return [name for name in self.game.moves if name in self.moves - seen]

    def owe(self, text):
        self.owed[PUBLIC.search(text)[0].lower()] = self.campaign.entries.latest("number").number

    def prose(self):
        self.typist.write(self.typist.text("private"), private=True)
        self.typist.move("ask", private=True, question=self.typist.text("private"))
        self.typist.write(text := self.typist.text() + "\n\nSo it was.")
        self.owe(text)

    def interrupted(self):
        mark, secret = self.chance.choice(("%%", "||")), lambda: self.typist.text("private")
        self.typist.write(text := self.typist.text(f"{{public}} {mark}{{secret}} "))
        self.owe(text)
        assert self.typist.move("dice", notation="2d6", label=secret())
        self.typist.write(text := self.typist.text(f"{{secret}}{mark} {{public}}."))
        self.owe(text)

    def offline(self):
        device, text = Device(Client(), self.campaign), self.typist.text
        device.write(text("private"), private="on")
        device.roll("1d6", "3", 3, label=text("private"), privately="on")
        # With a wrong total it cannot be a step, and is kept as a note.
        device.send("dice", text(), notation="1d6", faces="3", total=4, privately="off")
        if not (state := state_of(self.campaign)).oracle.waiting:
            question = text()
            device.send("ask", question, question=question, privately="off", **as_thrown(state))
            self.owe(question)
        device.write(note := text() + "\n\nSo it was.")
        self.owe(note)

    def table(self):
        name, row = self.typist.text(WAYS[0]), self.typist.text()
        table = shelve(self.campaign.owner, "Omens\n\n1 Rain\n2 Sun")
        table.name, table.key, table.rows = name, name, [[1, 2, row]]
        table.save()
        assert self.typist.move("table", table=table.code)
        self.owe(row)

    def undo(self):
        with steps.lock_game(self.campaign) as locked:
            for act in (steps.undo, steps.undo, steps.redo):
                act(locked, self.campaign.revision)


def as_thrown(state):
    """The fields of a question that a device has answered, by whichever oracle the campaign has."""
    found = lookups(state)
    odds = found["odds"][found["usual"]]
    faces = PLAIN_YES if PLAIN_YES in odds["falls"] else next(iter(odds["falls"]))
    reading = odds["readings"][odds["falls"][faces]]
    return {"odds": found["usual"], "faces": faces} | {
        key: reading[key] for key in ("row", "doubles") if reading.get(key)
    }


def public_words(text):
    return {word.lower() for word in PUBLIC.findall(text)}


@pytest.mark.slow
@pytest.mark.one_database
@pytest.mark.parametrize("key", PLAYERS)
def test_readers_get_every_public_word_and_no_secret(owner, key, monkeypatch):
    session = Session(owner, key)
    session.play()
    campaign, typist = session.campaign, session.typist
    campaign.refresh_from_db()
    # A move that is rare at random can be missed, but not a field on a page that was opened.
    assert len(session.unseen()) <= MAX_MISSED, session.unseen()
    assert {(page[0], name) for page, name in typist.seen if (page, name) not in typist.taken} <= TAKE_NO_WORDS

    pages = crawl(campaign.share_links.create(), guessing=False)
    reader_routes = {name for name, parameters in routes() if "token" in parameters}
    assert opened_by(pages) == reader_routes
    sent = f"{source(pages)} {downloaded(campaign, FORMATS)}"
    assert not set(AROUND_A_SECRET.findall(sent))
    standing = set(
        campaign.entries.exclude(note__undone=True).exclude(note__version__gt=1).values_list("number", flat=True)
    )
    assert {word for word, number in session.owed.items() if number in standing} <= public_words(sent)
    assert "the far shore" in sent.lower()

    in_words = source(crawl(campaign.share_links.create(detail=Detail.OUTCOMES), guessing=False))
    assert 'class="gist"' in in_words
    assert not set(AROUND_A_SECRET.findall(in_words))

    middle = campaign.entries.all()[campaign.entries.count() // 2]
    waiting = campaign.share_links.create(detail=Detail.STORY)
    waiting.stop_at(Stop.now(campaign, middle))
    assert not set(SECRET.findall(source(crawl(waiting, guessing=False))))
    copies = {
        "branch": branching.branch(campaign, middle.number, "A branch", uuid4(), Work()),
        "archive": load(owner, export(campaign)),
        **{
            each: brought(owner, files_in(download(campaign, each, dice="on", private="on")))[0]
            for each in ("markdown", "lonelog")
        },
    }
    for way, copy in copies.items():
        copy.refresh_from_db()
        again = f"{source(crawl(copy.share_links.create(), guessing=False))} {downloaded(copy, ['markdown'])}"
        assert (way, set(SECRET.findall(again))) == (way, set())
        assert public_words(again)

    with monkeypatch.context() as unguarded:
        unguarded.setattr(Veil, "_line", lambda self, line, names: line)
        unguarded.setattr(Veil, "_html", lambda self, html, *around: html)
        naked = f"{source(crawl(campaign.share_links.create(), guessing=False))} {downloaded(campaign, ['markdown'])}"
    assert len(set(SECRET.findall(naked))) > len(WAYS)
    # A callout runs to the end of its line, also where an event has joined two fields into one.
    lost = public_words(re.sub(r"!secret.*", "", naked)) - public_words(sent)
    assert not [line for line in naked.split("\n") if lost & public_words(line)]
