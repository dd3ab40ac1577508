"""Archives, the account's zip and branches carry pictures whole, a few at a time."""

import io
import json
import tracemalloc
from uuid import uuid4

import pytest

from campaigns.archive import account, branching, documents, exporting
from campaigns.archive.refusals import BadArchive
from campaigns.jobs.work import Work
from campaigns.journal.models import Campaign
from campaigns.journal.pictures import resizing
from tests.archives.campaigns import illustrate, load
from tests.helpers.archiving import export, exported, import_campaign, members
from tests.helpers.factories import UserFactory
from tests.helpers.stages import campaign_at, jot
from tests.importer.journals import zipped
from tests.pictures.making import add, noise, saved


@pytest.fixture
def campaign(owner):
    return illustrate(campaign_at(owner, "halfway"))


def files(campaign):
    return {each.key: (each.alt, each.content(resizing.FULL), each.files.count()) for each in campaign.pictures.all()}


def edition(campaign):
    document = exported(campaign)
    return [document[name] for name in ("edition", "pictures", "notes", "cast", "steps")]


def test_a_branch_and_an_accounts_zip_have_them_whole(owner, campaign):
    packed, friend = io.BytesIO(), UserFactory()
    account.pack(owner, packed, Work())
    packed.seek(0)
    account.import_account(friend, packed, Work())
    branch = branching.branch(campaign, campaign.entries.last().number, "A branch", uuid4(), Work())
    for copy in (friend.campaigns.get(), Campaign.objects.get(pk=branch.pk)):
        assert (files(copy), copy.picture_bytes, edition(copy)) == (
            files(campaign),
            campaign.picture_bytes,
            edition(campaign),
        )
    assert len(files(campaign)) == 2


@pytest.mark.parametrize("chunk", [4, 33, 2**16])
@pytest.mark.parametrize(
    "rewrite",
    [
        lambda text: json.dumps(json.loads(text), indent=4, sort_keys=True).replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace(b"/", b"\\/"),
    ],
    ids=["pretty", "slashes"],
)
def test_an_older_archive_that_another_program_has_rewritten_keeps_them(owner, campaign, monkeypatch, rewrite, chunk):
    jot(campaign, 'A note may say "base64":"AAAA" too.')
    monkeypatch.setattr(documents, "_CHUNK", chunk)
    monkeypatch.setattr(documents, "_PAUSE_SECONDS", 0)
    assert export(load(owner, rewrite(json.dumps(exported(campaign)).encode()))) == export(campaign)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"base64": "not base64"}, r"At pictures\[1\].base64: This is not valid Base64"),
        ({"base64": "PHN2Zy8+"}, r"At pictures\[1\]: Its format is not one"),
        ({"key": "../../etc"}, r"At pictures\[1\].key"),
    ],
    ids=range(3),
)
def test_a_bad_picture_is_named_and_nothing_is_imported(owner, campaign, change, message):
    document = exported(campaign)
    document["pictures"][1] |= change
    with pytest.raises(BadArchive, match=message):
        load(owner, json.dumps(document).encode())
    assert Campaign.with_hidden.count() == 1


def test_an_archive_has_each_as_a_file_and_names_one_that_is_missing(owner, campaign):
    held, picture = members(export(campaign)), campaign.pictures.order_by("added_at").last()
    assert held.pop(f"pictures/{picture.key}.jpg") == picture.content(resizing.FULL)
    with pytest.raises(BadArchive, match=rf"At pictures\[1\]: The zip lacks pictures/{picture.key}"):
        load(owner, zipped(held))


@pytest.mark.slow
def test_only_a_few_are_in_memory_at_a_time(owner, tmp_path, monkeypatch):
    campaign = campaign_at(owner, "home")
    for seed in range(60):
        add(campaign, seed, content=saved(noise(seed, (480, 480)), compress_level=0))
    monkeypatch.setattr(Work, "in_memory", 2**16)
    tracemalloc.start()
    try:
        with (tmp_path / "archive.zip").open("w+b") as file:
            exporting.write(campaign, file, Work())
            file.seek(0)
            import_campaign(owner, file)
        branching.branch(campaign, campaign.entries.last().number, "A branch", uuid4(), Work())
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < campaign.picture_bytes / 2
