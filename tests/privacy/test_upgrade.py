"""What release 1.1.0 stored: in its files every public word begins with Open, and every secret with Hush."""

import gzip
import json
import re

import pytest
from django.apps import apps

from campaigns.journal.privacy import old_leaks
from tests.archives.campaigns import FROZEN, load
from tests.commands.conftest import unused  # noqa: F401
from tests.helpers.anygame_stages import blank
from tests.helpers.archiving import exported
from tests.helpers.stages import enrol, jot
from tests.privacy.reading import sent

KINDS = ("played", "imported")
READ = """
from django.test import Client
from tests.helpers.archiving import exported
link = ShareLink.objects.get(token="frozen-{}")
client, root = Client(SERVER_NAME="localhost"), link.get_absolute_url()
parts = ["", "who/", "cast/", "chronicle/", *(f"chapters/{{each.number}}/" for each in link.campaign.entries.all())]
pages = [client.get(root + part, {{"dice": "on"}}).content.decode() for part in parts]
print(__import__("json").dumps([" ".join(pages), str(exported(link.campaign))]))
"""


def words(text):
    return set(re.findall(r"(?<!-)(?:Open|Hush)[a-z]+|11\.11", text))


def check(kind, read, kept):
    stored = words((FROZEN / f"leaks-{kind}-3.json").read_text())
    assert words(read) == {word for word in stored if word.startswith("Open")}
    assert words(kept) == stored


@pytest.mark.parametrize("kind", KINDS)
def test_an_archive_opens_with_its_leaks_closed_and_every_word_kept(owner, kind):
    campaign = load(owner, (FROZEN / f"leaks-{kind}-3.json").read_bytes())
    check(kind, sent(campaign), str(exported(campaign)))


@pytest.mark.sqlite
@pytest.mark.slow
def test_so_does_the_database(unused):  # noqa: F811
    unused.folder.mkdir()
    (unused.folder / "afterword.sqlite3").write_bytes(gzip.decompress((FROZEN / "database-3.sqlite3.gz").read_bytes()))
    unused.run("prepare")
    for kind in KINDS:
        check(kind, *json.loads(unused.shell(READ.format(kind))))


def test_what_was_typed_here_is_not_taken_for_an_import(owner):
    campaign = blank(owner)
    enrol(campaign, "Smith", markdown="- Age: 30")
    jot(campaign, "Rain. #private")
    old_leaks.close(apps, campaign)
    text = sent(campaign)
    assert ("Age: 30" in text, "Rain." in text) == (True, True)
