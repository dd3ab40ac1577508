"""One account's books hold up nobody else, and end when nobody waits for them."""

import re
import sys
from types import SimpleNamespace
from uuid import uuid4

import psutil
import pytest
from django.urls import reverse

from campaigns.journal import long_work
from campaigns.journal.writing import notes
from campaigns.publishing import forms
from campaigns.publishing.books import fonts, pdf
from campaigns.publishing.books.manuscript import Manuscript
from campaigns.publishing.books.volumes import volumes
from campaigns.publishing.extent import Extent
from tests.helpers.factories import UserFactory
from tests.helpers.stages import campaign_at, enrol, jot
from tests.helpers.tab import Tab, url
from tests.publishing.stories import book

ENDLESS = [sys.executable, "-c", "import time; time.sleep(60)"]


def turn(owner):
    return long_work.turn(SimpleNamespace(user=owner, META={}), "Packing")


@pytest.fixture
def campaign(owner):
    return campaign_at(owner, "empty")


@pytest.mark.parametrize("elsewhere", [False, True], ids=["this server", "another server"])
def test_an_account_has_one_job_at_a_time_and_its_neighbour_is_served(owner, tab, campaign, elsewhere, monkeypatch):
    neighbour = UserFactory()
    mine, theirs = (url("download", each, format="markdown") for each in (campaign, campaign_at(neighbour, "empty")))
    with turn(owner), monkeypatch.context() as patch:
        if elsewhere:
            patch.setattr(long_work, "_working", {})
        refused = tab.get(mine)
        assert (refused.status, "of yours is under way" in refused.text(".error")) == (429, True)
        assert Tab(neighbour).get(theirs).status == 200
    assert tab.get(mine).status == 200


def test_its_owner_alone_sees_how_far_it_is_and_can_stop_it(owner, client, monkeypatch):
    monkeypatch.setattr(long_work, "REPORT_SECONDS", 0)
    with turn(owner) as work:
        client.force_login(UserFactory())
        assert [each(reverse("work")).status_code for each in (client.get, client.post)] == [204, 204]
        work.report("Reading", 3, 10)
        client.force_login(owner)
        assert client.get(reverse("work")).json() == {"doing": "Reading", "done": 3, "total": 10}
        client.post(reverse("work"))
        with pytest.raises(long_work.Stopped):
            work.report("Reading", 4, 10)
    assert client.get(reverse("work")).status_code == 204
    with turn(owner) as work:
        work.report("The next one is not stopped")


def test_the_press_ends_when_the_browser_has_gone(tab, campaign, monkeypatch):
    monkeypatch.setattr(pdf, "PRESS", ENDLESS)

    def presses():
        return [each for each in psutil.Process().children() if each.is_running() and ENDLESS[-1] in each.cmdline()]

    response = tab.client.get(url("download", campaign, format="pdf"), **{"waitress.client_disconnected": presses})
    assert (response.status_code, presses()) == (409, [])


def test_the_press_ends_when_the_server_does(campaign):
    """A killed server's end of the pipe closes."""
    jot(campaign, "Dust and rain. " * 6000)
    press = psutil.Popen([*pdf.PRESS, "470"], stdin=-1, stdout=-1)
    printed, _ = press.communicate(pdf.job(Manuscript(Extent(campaign), with_dice=True)) + b"\n")
    assert (press.returncode, printed) == (1, b"")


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
    assert tab.client.get(url("download", campaign, format="pdf")).content.startswith(b"%PDF")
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
