"""Campaigns worth publishing, and their books."""

import io
import random
import zipfile
from dataclasses import replace
from functools import partial
from uuid import uuid4

from bs4 import BeautifulSoup
from pypdf import PdfReader

from campaigns.journal.timeline.detail import Detail
from campaigns.journal.writing import notes
from campaigns.play.engine import steps
from campaigns.play.rules import random_pick, scenes, tray
from campaigns.publishing.books.formats import FORMATS
from campaigns.publishing.books.manuscript import Manuscript
from campaigns.publishing.extent import Extent
from oracle.dice import SystemDice
from oracle.dice.notation import read_several
from oracle.tables.built_in import built_in
from tests.archives.campaigns import GAMES

ODD_PROSE = [
    "We paid.[^1] Twice^[or so].\n\n- [ ] Rope\n- [x] Oil\n\n> [!tip] A hint\n> Duck.\n\n[^1]: Grudgingly\n\n[^2]:",
    "# A heading\n\n**Bold and *both***, ~~struck~~, `code`, [a link](https://example.org/a?b=1&c=2#d#e), "
    "[no host](https://), [a letter](mailto:a@example.org), [[Okafor|him]]\nand a second line.",
    "> A quote\n\n- one\n  - two\n\n3. three\n4. four\n\n|a|b|\n|-|-|\n|1|2|\n\n---\n\n```\nfenced\n```\n\n#\n\n-\n\n>",
    "שלום עולם, זהו סיפור קצר (על 3 חברים).\n\n> مرحبا بالعالم!\n\n- אחד\n- שניים\n\nПривет, κόσμε, Việt Nam.",
    "> " * 60 + "deeply quoted",
    "\n".join("  " * depth + f"- level {depth}" for depth in range(30)),
    "*a **b " * 30 + "deeply stressed" + " b** a*" * 30,
    "x" * 300 + " \x01\x0b\ufffe",
    "|" + "wide|" * 30 + "\n|" + "-|" * 30 + "\n|" + "cell|" * 30,
    "```\n" + "a long line of code " * 12 + "\n```",
]


def played(owner, game, seed, length):
    """By the random player of the rules' tests, with about half of it told."""
    chance, (game, player) = random.Random(seed), GAMES[game]
    campaign = steps.begin(owner, game, "At random", player.first_state(chance))
    with steps.lock_game(campaign) as locked:
        for _ in range(length):
            for entry in steps.play(locked, campaign.revision, player.choose(locked.state, chance), SystemDice(chance)):
                if entry.unwritten and entry.number % 2:
                    notes.write(campaign, uuid4(), f"So went number {entry.number}.", tells=entry.number)
    return campaign


def make(campaign, move, seed=0, **choices):
    with steps.lock_game(campaign) as locked:
        return steps.play(locked, campaign.revision, partial(move, **choices), SystemDice(random.Random(seed)))


def with_loose_rolls(campaign):
    """The kinds of fact that the random players never make."""
    make(campaign, tray.roll_dice, rolls=read_several("4d6kh3+2, d20, 4dF, 2d100000, 7"), label="Luck")
    make(campaign, tray.roll_on_table, table=built_in()["place"], lookup=lambda name: None)
    make(campaign, random_pick.draw, what="character", lots=[random_pick.Lot(1, "Okafor", private=False)])
    make(campaign, scenes.suggest, aims=[], places=[], people=[], touched=[])
    return campaign


def retitle(campaign, **fields):
    type(campaign).objects.filter(pk=campaign.pk).update(**fields)
    campaign.refresh_from_db()


def book(campaign, key, *, detail=Detail.DICE, private=False, volume=None):
    return in_memory(FORMATS[key].write(Manuscript(Extent(campaign, with_private=private), detail, volume)))


def in_memory(printed):
    if isinstance(printed.content, bytes):
        return printed
    with printed.content as file:
        file.seek(0)
        return replace(printed, content=file.read())


def pdf_pages(content):
    return [page.extract_text() for page in PdfReader(io.BytesIO(content)).pages]


def epub_files(content):
    with zipfile.ZipFile(io.BytesIO(content)) as packed:
        return {name: packed.read(name).decode() for name in packed.namelist()}


def text_of(key, content):
    """What a reader of the file sees, with its spaces evened out."""
    if key == "pdf":
        text = " ".join(pdf_pages(content)).replace("\xad\n", "").replace("\u200b", "")
    elif key == "epub":
        pages = [page.partition("?>")[2] for name, page in epub_files(content).items() if name.endswith(".xhtml")]
        text = " ".join(BeautifulSoup(page, "html.parser").get_text() for page in pages)
    else:
        text = content.decode()
    return " ".join(text.split())
