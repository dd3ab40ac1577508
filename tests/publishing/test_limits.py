"""A book stays within its memory and its volumes, and says why when it cannot be made."""

import re
from uuid import uuid4

import pytest

from campaigns.journal.writing import notes
from campaigns.publishing import forms
from campaigns.publishing.books import fonts, pdf
from campaigns.publishing.books.volumes import volumes
from tests.helpers.stages import campaign_at, enrol, jot
from tests.helpers.tab import url
from tests.publishing.stories import book


@pytest.fixture
def campaign(owner):
    return campaign_at(owner, "empty")


def test_the_press_is_stopped_past_its_memory(tab, campaign, monkeypatch, caplog):
    monkeypatch.setattr(pdf, "MAX_MB", 10)
    page = tab.get(url("download", campaign, format="pdf"))
    assert (page.status, "lack of memory" in page.text(".error")) == (422, True)
    assert "more than 10 MB" in caplog.text


def test_a_full_disk_is_named_and_leaves_nothing_in_the_way(tab, campaign, settings, tmp_path, monkeypatch):
    def fill(source, family, folder):
        (folder / f"{source.stem}.ttf").write_bytes(b"half")
        raise OSError(28, "No space left on device")

    settings.DATA_FOLDER = tmp_path
    with monkeypatch.context() as patch:
        patch.setattr(fonts, "_unpack", fill)
        page = tab.get(url("download", campaign, format="pdf"))
    assert (page.status, "No space left on device" in page.text(".error")) == (422, True)
    assert tab.client.get(url("download", campaign, format="pdf")).getvalue().startswith(b"%PDF")
    assert not list(tmp_path.glob("cache/*.part"))


def test_volumes_are_cut_by_words_within_a_chain_of_notes_and_within_the_cast(campaign, settings):
    settings.PDF_WORDS = 250
    last = jot(campaign, "The start.")
    for number in range(5):
        last = notes.write(campaign, uuid4(), f"Mark{number} " + "漢" * 600, after=last.number)
        enrol(campaign, f"Mark{number + 5}", markdown="words " * 70)
    texts = [book(campaign, "markdown", volume=each).content.decode() for each in volumes(campaign)]
    assert [re.findall(r"Mark(\d)", text) for text in texts] == [list(each) for each in ("01", "23", "45", "67", "89")]


def test_a_vast_journal_comes_in_volumes_in_every_format(tab, campaign, settings, monkeypatch):
    settings.PDF_ENTRIES = 1.5
    monkeypatch.setattr(forms, "MAX_VOLUMES_IN_ONE", 2)
    for number in range(3):
        jot(campaign, f"Mark{number}")
    assert re.findall(r"Mark(\d)", tab.get(url("download", campaign, format="markdown", volume=2)).html) == ["1"]
