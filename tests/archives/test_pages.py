"""Downloading and importing, as a player does."""

import io
import json
from zipfile import ZIP_BZIP2, ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaigns.archive import zips
from campaigns.journal.models import Campaign
from campaigns.library import catalogue
from oracle.tables.table import Row, Table
from tests.archives.campaigns import FROZEN, GAMES, WEATHER, illustrate, rich
from tests.archives.mutations import changed, path_of
from tests.helpers.archiving import export, members
from tests.helpers.factories import UserFactory
from tests.helpers.tab import Page, Tab, url
from tests.importer.journals import zipped

ACCOUNT = (FROZEN / "account-1.zip").read_bytes()
with ZipFile(io.BytesIO(ACCOUNT)) as _zip:
    FILES = {name: _zip.read(name) for name in _zip.namelist()}
FIRST, LAST, _ = FILES


def upload(user, *files):
    tab, address = Tab(user), reverse("import")
    token = tab.get(address).one("form[data-slow] [name=csrfmiddlewaretoken]")["value"]
    sent = {"csrfmiddlewaretoken": token, "file": [SimpleUploadedFile("any name", each) for each in files]}
    return Page(tab, address, tab.client.post(address, sent, follow=True))


def whole_account(user):
    return b"".join(Tab(user).client.get(reverse("download-account")).streaming_content)


def with_manifest(path, value):
    manifest = changed(json.loads(FILES[zips.MANIFEST]), path_of(path), value)
    return zipped(FILES | {zips.MANIFEST: json.dumps(manifest)})


@pytest.mark.parametrize("key", GAMES)
@pytest.mark.slow
def test_a_campaign_moves_to_another_account_and_reads_the_same(owner, key):
    original, friend = rich(owner, key), UserFactory()
    response = Tab(owner).client.get(url("download-archive", original))
    assert response["Content-Disposition"] == f'attachment; filename="{original.title}.zip"'
    page = upload(friend, response.getvalue())
    assert f"“{original.title}” is imported." in page.text()
    assert page.follow("Continue").card == Tab(owner).play(original).card
    copy = friend.campaigns.get()
    for name in ("chronicle", "journal", "contents", "recover", "cast", "unwritten"):
        theirs, ours = Tab(friend).get(url(name, copy)), Tab(owner).get(url(name, original))
        assert (theirs.status, ours.status) == (200, 200), name
        assert theirs.text("main") == ours.text("main") != ""


def test_the_shelf_leads_to_both(owner):
    shelf = Tab(owner).get(reverse("shelf"))
    assert shelf.follow("Import a campaign").one("h1").text == "Import"
    assert shelf.one(f'main a[href="{reverse("download-account")}"]').text == "Download everything"


def test_an_account_moves_whole_and_holds_nothing_of_anothers(owner):
    stranger, friend = UserFactory(), UserFactory()
    rich(stranger, "fate")
    catalogue.add(stranger.pk, [Table("Theirs", "1d2", (Row(1, 2, "Secret"),))])
    assert "Imported 2 campaigns and 1 table." in upload(owner, ACCOUNT).text()
    ours = whole_account(owner)
    assert ZipFile(io.BytesIO(ours)).namelist() == [
        FIRST.replace(".json", ".zip"),
        LAST.replace(".json", ".zip"),
        zips.MANIFEST,
    ]
    assert b"Secret" not in ZipFile(io.BytesIO(ours)).read(zips.MANIFEST)
    upload(friend, ours)
    assert whole_account(friend) == ours


def test_an_empty_account_moves_too(owner):
    assert "Imported 0 campaigns and 0 tables." in upload(owner, whole_account(owner)).text()


def test_a_table_that_is_there_already_is_not_doubled(owner):
    catalogue.add(owner.pk, [WEATHER])
    upload(owner, ACCOUNT)
    assert [each.pins.count() for each in owner.tables.all()] == [1]


def test_another_table_of_the_same_name_is_kept_and_the_pin_follows_the_new_one(owner):
    catalogue.add(owner.pk, [Table("weather", "1d2", (Row(1, 2, "Mine"),))])
    upload(owner, ACCOUNT)
    assert {each.name: each.pins.count() for each in owner.tables.all()} == {"weather": 0, "Wëather (2)": 1}


def test_tables_that_come_together_go_on_naming_each_other_when_a_name_is_taken(owner):
    def naming(name, text):
        return Table(name, "1d2", (Row(1, 2, text),))

    theirs = [
        naming("Day", "[[sky]]"),
        naming("Sky", "[[Weather]] and [[1d4]]"),
        naming("Weather", "Hail"),
        naming("Sea", "Calm"),
    ]
    catalogue.add((friend := UserFactory()).pk, theirs)
    for user, bring in (
        (owner, lambda: upload(owner, whole_account(friend))),
        (other := UserFactory(), lambda: catalogue.add(other.pk, theirs[:3])),
    ):
        catalogue.add(user.pk, [*theirs[:2], naming("Weather", "Mine"), theirs[3]])
        bring()
        assert {each.name: each.rows[0][2] for each in user.tables.filter(name__contains="(")} == {
            "Day (2)": "[[Sky (2)]]",
            "Sky (2)": "[[Weather (2)]] and [[1d4]]",
            "Weather (2)": "Hail",
        }
    upload(owner, whole_account(friend))
    assert owner.tables.count() == 7


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_archives_that_were_unpacked_resaved_and_packed_again_are_read_together(owner, encoding):
    archive = export(illustrate(rich(UserFactory(), "fate")))
    again = {
        f"A folder/{name}": data
        if "pictures/" in name
        else (data.decode() + "\n").replace("\n", "\r\n").encode(encoding)
        for name, data in members(archive).items()
    }
    again |= {"__MACOSX/A folder/._campaign.json": b"\0", "A folder/My notes.md": "Mine"}
    assert "Imported 2 campaigns" in upload(owner, zipped(again), archive).text()
    assert [export(each) for each in owner.campaigns.all()] == [archive, archive]


@pytest.mark.parametrize(
    ("name", "spoil", "message"),
    [
        ("notes.jsonl", None, "The zip lacks notes.jsonl."),
        ("steps.jsonl", lambda data: data[:-20], "Its line is not one whole piece of JSON."),
        ("steps.jsonl", lambda data: data.replace(b'"path":"/', b'"path":"/x', 1), "This change does not fit"),
        ("notes.jsonl", lambda data: data.replace(b'"rank":', b'"rank":-1', 1), "At notes[0]"),
        ("notes.jsonl", lambda data: data.replace("🐉".encode(), b"\xe9"), "At notes: The text is damaged"),
        ("earlier_texts.jsonl", lambda data: data + data, "At earlier_texts[1].version"),
        ("campaign.json", lambda data: data.replace(b'"version": ', b'"version": 9'), "Update it."),
    ],
    ids=range(7),
)
def test_a_fault_in_an_archives_zip_is_named(owner, name, spoil, message):
    held = members((FROZEN / "fate-4.zip").read_bytes())
    data = held.pop(name)
    assert message in upload(owner, zipped(held | ({name: spoil(data)} if spoil else {}))).error_beside("file")
    assert not Campaign.with_hidden.exists()


def test_a_zip_of_two_unpacked_archives_is_refused_and_not_half_imported(owner):
    held = members((FROZEN / "fate-4.zip").read_bytes())
    both = {f"{folder}/{name}": data for folder in ("A", "Bee") for name, data in held.items()}
    assert "Zip each by itself" in upload(owner, zipped(both)).error_beside("file")


def test_an_archives_first_file_by_itself_is_refused(owner):
    head = members((FROZEN / "fate-4.zip").read_bytes())["campaign.json"]
    assert "choose the whole zip" in upload(owner, head).error_beside("file")


def test_a_zip_that_was_unpacked_and_packed_again_is_read(owner):
    again = {f"Afterword/{name}": data for name, data in FILES.items()} | {"__MACOSX/._manifest.json": b"\0"}
    assert "Imported 2 campaigns" in upload(owner, zipped(again)).text()


@pytest.mark.parametrize("spelt", ["╔tΘ", "├ët├⌐", "E\u0301te\u0301"], ids=["Windows", "unmarked UTF-8", "macOS"])
def test_a_zip_is_read_however_its_names_were_spelt_when_it_was_packed_again(owner, spelt):
    again = {name.replace("Été", spelt): data for name, data in FILES.items()}
    assert again.keys() != FILES.keys()
    assert "Imported 2 campaigns" in upload(owner, zipped(again)).text()


def test_a_campaign_from_the_bin_is_shown_there(owner):
    page = upload(owner, FILES[LAST])
    assert "Your bin" in page.text("h1")
    # By its code, since the message above the list has its title too.
    assert str(owner.campaigns.get().code) in str(page.one("main"))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "The file is empty."),
        (FILES[FIRST][:-99], "The file is cut off."),
        (ACCOUNT[:-99], "The zip is cut off"),
        (ACCOUNT[:200] + bytes(9) + ACCOUNT[209:], f"In “{FIRST}”: The zip is damaged"),
        (zipped({"letter.txt": "Hello"}), "The zip has no campaign.json or manifest.json"),
        (zipped(FILES, ZIP_BZIP2), "a method other than Deflate"),
        (zipped(FILES | {LAST: FILES[LAST].replace(b'"refresh":', b'"refresh":-', 1)}), f"In “{LAST}”: At state.hero"),
        (zipped(FILES | {"campaigns/more.json": "{}"}), "manifest.json does not list it"),
        (with_manifest("version", 999), "In “manifest.json”: At version"),
        (with_manifest("campaigns[1].file", "../../elsewhere"), "The zip lacks this file"),
        (with_manifest("campaigns[1].file", FIRST), "lists it twice"),
        (with_manifest("campaigns[0].pins[1].table", "gone"), "At campaigns[0].pins[1]"),
        (with_manifest("tables[0].dice", "1d6!"), "At tables[0].dice"),
        (with_manifest("tables[0].rows", []), "At tables[0].rows"),
        (with_manifest("tables[0].rows[1]", [6, 5, ""]), "At tables[0].rows[1]"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.slow
def test_a_refusal_stands_beside_the_field_and_nothing_is_imported(owner, data, message):
    page = upload(owner, data)
    assert page.status == 422
    assert message in page.error_beside("file")
    assert (owner.campaigns.count(), owner.tables.count()) == (0, 0)


def test_a_zip_past_the_limits_is_refused_before_it_is_unpacked(owner, settings, monkeypatch):
    large = zipped(FILES | {"padding": bytes(2**20)})
    monkeypatch.setattr(ZipFile, "open", None)
    settings.ARCHIVE_UNPACKED_SIZE = 2**20
    assert "Unpacked, it is larger than 1 MB" in upload(owner, large).error_beside("file")
    monkeypatch.setattr(zips, "MAX_FILES", 3)
    assert "more than 3 files" in upload(owner, large).error_beside("file")


def test_an_upload_may_pass_the_usual_limit_but_not_its_own(owner, settings):
    assert "is imported" in upload(owner, FILES[FIRST] + b" " * 3 * 2**20).text()
    response = Tab(owner).client.post(reverse("import"), {}, CONTENT_LENGTH=str(2 * settings.IMPORT_SIZE))
    assert response.status_code == 413
    assert "25.0\u00a0MB" in response.content.decode()
