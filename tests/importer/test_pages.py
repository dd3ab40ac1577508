"""Importing a journal, as a player does."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from campaigns.importer import casting
from campaigns.importer.models import Upload, UploadedFile
from campaigns.importer.tasks import sweep_uploads
from campaigns.journal.models import Campaign
from campaigns.journal.quota import Full
from tests.archives.campaigns import FROZEN
from tests.helpers.factories import UserFactory
from tests.helpers.tab import Page, Tab, url
from tests.importer.journals import MECHANICS, VAULT, cast_of, outline, zipped

pytestmark = pytest.mark.usefixtures("no_missing_variables")
NOTES = {"Session 1.md": f"We met [[Tom]] there.\n{MECHANICS}", "Tom.md": "Deaf.", "Ideas.md": "A flood?"}


def send(tab, given):
    address = reverse("import")
    token = tab.get(address).one("form[data-slow] [name=csrfmiddlewaretoken]")["value"]
    chosen = [
        SimpleUploadedFile(name, data.encode() if isinstance(data, str) else data) for name, data in given.items()
    ]
    return Page(tab, address, tab.client.post(address, {"csrfmiddlewaretoken": token, "file": chosen}, follow=True))


def roles(page):
    return {row.b.text: row.select_one("[selected]")["value"] for row in page.soup.select(".planned")}


def test_a_vault_is_previewed_imported_and_summed_up(tab):
    page = send(tab, {"Fen.zip": zipped(VAULT)})
    assert roles(page) == {
        "Session 2": "story",
        "Session 10": "story",
        "Ansa": "character",
        "Reedham": "place",
        "Session": "left-out",
    }
    assert ("rules.pdf" in page.text(".remarks"), Campaign.with_hidden.exists()) == (True, False)
    page = page.press("Import the journal")
    assert "2 chapters, 1 scene, 2 pictures and a cast of 2" in page.text(".lead")
    assert ("dataview" in page.text(".remarks"), UploadedFile.objects.exists()) == (True, False)
    assert "the miller" in page.follow("Play on").text("#story")
    assert "She grinds" in tab.get(url("find-subject", Campaign.objects.get()) + "?name=Old+Ansa").text()


def test_the_player_changes_the_guesses(tab):
    page = send(tab, NOTES)
    assert roles(page) == {"Session 1": "story", "Ideas": "story", "Tom": "character"}
    page = page.press("Import the journal", {"title": "Mine", "note-0": "left-out", "note-1": "place"})
    campaign = Campaign.objects.get()
    assert (campaign.title, cast_of(campaign), outline(campaign)[0]) == (
        "Mine",
        {"Tom": ("place", "Deaf.")},
        "We met [[Tom]] there.",
    )
    assert "Ideas.md You left it out." in page.text(".remarks")
    assert "Wade · Weak hit" in page.follow("Play on").text("#story")


def test_pressing_twice_imports_once(tab):
    page = send(tab, NOTES)
    assert [page.press("Import the journal").text("main .eyebrow") for _ in range(2)] == ["Imported"] * 2
    assert Campaign.objects.count() == 1


def test_a_preview_that_another_tab_has_replaced_imports_nothing(tab):
    page = send(tab, NOTES)
    send(tab, {"Other.md": "Rain."})
    page = page.press("Import the journal")
    assert ("other files since" in page.text(), roles(page), Campaign.objects.exists()) == (
        True,
        {"Other": "story"},
        False,
    )


def test_a_failed_import_leaves_no_campaign_and_keeps_the_players_choices(tab, monkeypatch):
    def fail(*_):
        raise Full

    with monkeypatch.context() as patch:
        patch.setattr(casting.CastRows, "rows", fail)
        page = send(tab, NOTES).press("Import the journal", {"note-1": "place"})
    assert (page.status, roles(page)["Tom"], Campaign.with_hidden.exists()) == (422, "place", False)
    page.press("Import the journal")
    assert cast_of(Campaign.objects.get()) == {"Tom": ("place", "Deaf.")}


def test_an_upload_is_its_owners_alone_until_it_is_discarded_or_a_day_old(tab):
    page, other = send(tab, NOTES), Tab(UserFactory())
    assert "No journal is waiting" in other.get(reverse("import-journal")).text()
    page.press("Discard it")
    assert not UploadedFile.objects.exists()
    send(tab, NOTES)
    Upload.objects.update(made_at=timezone.now() - timedelta(hours=25))
    send(other, {"Other.md": "Rain."})
    sweep_uploads.call_local()
    assert list(UploadedFile.objects.values_list("path", flat=True)) == ["Other.md"]


@pytest.mark.parametrize(
    ("given", "cause"),
    [({"a.md": b""}, "It is empty"), ({"a.png": b"x"}, "no Markdown"), ({"a.zip": zipped(VAULT)[:-30]}, "cut off")],
)
def test_what_holds_no_journal_is_refused_with_its_cause(tab, given, cause):
    page = send(tab, given)
    assert (page.status, cause in page.text(".error"), Upload.objects.exists()) == (422, True, False)


def test_a_journal_that_cannot_fit_is_refused_before_it_is_kept(tab, settings):
    settings.QUOTA = 1000
    assert "To make room" in send(tab, {"a.md": "Rain. " * 200}).text(".error")


def test_too_many_files_are_refused_with_what_to_do(tab, settings):
    settings.DATA_UPLOAD_MAX_NUMBER_FILES = 2
    assert "choose a zip" in send(tab, NOTES).text()


def test_several_archives_come_in_all_or_none(tab):
    archives = {name: (FROZEN / name).read_bytes() for name in ("fate-1.json", "postfactum-1.json")}
    assert "In “bad.json”" in send(tab, archives | {"bad.json": "{}"}).text(".error")
    assert ("Imported 2 campaigns" in send(tab, archives).text(), Campaign.with_hidden.count()) == (True, 2)
