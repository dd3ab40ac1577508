"""Rulesets in the library: their pages, their keeping, their tables in play, and archives."""

import io
from uuid import uuid4
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from campaigns.archive import account, branching, leftovers
from campaigns.archive.refusals import BadArchive
from campaigns.jobs.work import Work
from campaigns.journal import quota
from campaigns.journal.destroying import destroy
from campaigns.library import catalogue
from campaigns.rulesets import cache, shelf
from campaigns.rulesets.models import StoredPackage
from oracle.models import RandomTable
from tests.helpers.archiving import export, import_campaign, members
from tests.helpers.factories import UserFactory
from tests.helpers.stages import campaign_at
from tests.helpers.tab import Tab, newest_fact, url
from tests.rulesets.packages import BARROWS, BRAVE, BRAVE_AT, SALTMARSH, TRADE, changed

pytestmark = pytest.mark.usefixtures("no_missing_variables")

NEWER = changed(f"{BRAVE_AT}/name", "Dare the Marsh")


def titles(owner):
    return [(each.title, [more.title for more in each.expansions]) for each in shelf.listed(owner.pk)]


def upload(tab, data, page="rulesets", form="#package-form", button="Add it"):
    answer = tab.get(reverse(page)).form(form).upload(button, "game.json", data)
    return tab.get(answer.response["Location"]) if answer.status == 302 else answer


@pytest.fixture
def played(owner):
    """The library needs no more of a game than that it says which packages it uses."""
    campaign = campaign_at(owner, "home")
    shelf.use(campaign, [shelf.add(owner.pk, each).digest for each in (SALTMARSH, BARROWS)])
    return campaign


def test_every_entry_has_a_credited_page_under_the_rulesets_address(tab, owner):
    upload(tab, SALTMARSH)
    front = upload(tab, BARROWS)
    assert titles(owner) == [("Saltmarsh", ["Saltmarsh: Barrows"])]
    waiting, seen = [front], set()
    for page in waiting:
        assert "by The Afterword project" in page.text(".credit")
        assert not any(mark in page.text("main") for mark in ("datasworn:", "{{", "__"))
        for address in {each["href"] for each in page.soup.select('main a[href*=":"]')} - seen:
            assert address.startswith(front.address)
            seen.add(address)
            waiting.append(tab.get(address))
    ruleset = shelf.load(owner.pk, tuple(shelf.digest_of(each) for each in (SALTMARSH, BARROWS)))
    unreached = {each.id for each in ruleset.entries.values()} - {each[len(front.address) : -1] for each in seen}
    # A lone shelf's contents stand on the front page.
    assert unreached <= {each.id for each in ruleset.shelves}


def test_search_puts_names_first_and_finds_rows(tab):
    front = upload(tab, SALTMARSH)
    assert tab.get(f"{front.address}?q=BARTER").text(".rule-lines bdi") == "Barter Otter"
    assert tab.get(f"{front.address}?q=eel+catcher").text(".rule-lines bdi") == "Trade"


def test_refusals_and_what_was_not_understood(tab, owner, settings):
    assert "Add that ruleset first" in upload(tab, BARROWS).error_beside("file")
    assert "cut short" in upload(tab, SALTMARSH[:500]).error_beside("file")
    assert titles(owner) == []
    assert "“spells” is not understood" in upload(tab, changed("spells", [1])).text(".warnings")
    settings.QUOTA = quota.use(owner.pk).used + 100
    assert "has used its" in upload(tab, BARROWS).error_beside("file")


@pytest.mark.parametrize("way", [("import", "#import-form", "Import"), ("new-table", "#table-form", "Preview")])
def test_other_pages_take_a_package_as_a_ruleset(tab, owner, way):
    assert "Add that ruleset first" in upload(tab, BARROWS, *way).text()
    assert upload(tab, SALTMARSH, *way).text("h1") == "Saltmarsh"
    assert (titles(owner), RandomTable.objects.count()) == ([("Saltmarsh", [])], 0)


def test_the_command_takes_an_expansion_with_its_ruleset(owner, tmp_path, monkeypatch):
    monkeypatch.setattr("config.management.commands.import.prepare_database", lambda: None)
    paths, said = [tmp_path / "b.json", tmp_path / "s.json"], io.StringIO()
    for path, data in zip(paths, (BARROWS, SALTMARSH), strict=True):
        path.write_bytes(data)
    with pytest.raises(CommandError, match="Add that ruleset first"):
        call_command("import", paths[0], user=owner.username)
    call_command("import", *paths, user=owner.username, stdout=said)
    last = said.getvalue().splitlines()[-1]
    assert last.startswith("Ruleset: http")
    assert last.endswith(shelf.listed(owner.pk)[0].get_absolute_url())


def test_loading_is_cached_for_its_owner_alone(played, owner, django_assert_num_queries):
    digests = shelf.used_by(played)
    first = shelf.load(owner.pk, digests)
    with django_assert_num_queries(0):
        assert shelf.load(owner.pk, digests) is first
    with pytest.raises(shelf.Missing):
        shelf.load(UserFactory().pk, digests)


def test_the_cache_is_bounded(played, owner, monkeypatch):
    monkeypatch.setattr(cache, "MAX_SIZE", len(SALTMARSH + BARROWS))
    both = shelf.used_by(played)
    shelf.load(owner.pk, both)
    shelf.load(owner.pk, both[:1])
    assert cache.get((owner.pk, both)) is None


def test_a_replaced_or_deleted_package_lasts_as_long_as_a_campaign_has_used_it(played, owner, tab):
    old = shelf.used_by(played)
    newer = shelf.add(owner.pk, NEWER)
    shelf.use(played, [newer.digest])
    assert (shelf.used_by(played), shelf.listed(owner.pk)) == ((newer.digest,), [newer])
    tab.get(reverse("delete-ruleset", args=[newer.short])).press("Delete the package")
    leftovers.sweep()
    cache.forget()
    assert titles(owner) == []
    assert tab.get(shelf.address(owner.pk, old, BRAVE)).text("h1") == "Brave the Marsh"
    destroy(played)
    leftovers.sweep()
    assert not StoredPackage.objects.exists()


def test_the_table_card_finds_rolls_and_pins_a_rulesets_tables(played, tab):
    tab.card(played, "table", q="eel catcher").press("Trade")
    reading = newest_fact(played).reading
    assert (reading.table, reading.credits[0][:12]) == ("Trade", "Saltmarsh by")
    tab.card(played, "table").form().send(tab.card(played, "table").form().filled({"q": "action"}))
    assert newest_fact(played).reading.credits == reading.credits
    form = tab.card(played, "table", q="trade").form()
    form.send(form.filled() | {"pin": TRADE}, url("pin", played))
    assert "Trade" in tab.play(played).text("#pins")
    other = campaign_at(played.owner, "home")
    form = tab.card(other, "table").form()
    assert form.send(form.filled() | {"table": TRADE}).status == 422


def test_a_pin_follows_a_table_that_is_replaced_and_can_be_removed(played):
    both = shelf.used_by(played)
    shelf.use(played, both[:1])
    catalogue.set_pin(played, "oracle_rollable:saltmarsh/marsh/landmark", on=True)
    shelf.use(played, both)
    (pin,) = catalogue.pinned(played)
    assert pin.key == "oracle_rollable:saltmarsh_barrows/barrows/landmark"
    catalogue.set_pin(played, pin.key, on=False)
    assert not played.pins.exists()


def test_an_archive_carries_its_packages_and_displaces_none(played):
    data, friend, other = export(played), UserFactory(), UserFactory()
    assert members(data)[f"packages/{shelf.digest_of(SALTMARSH)}.json"] == SALTMARSH
    import_campaign(friend, io.BytesIO(data))
    assert titles(friend) == [("Saltmarsh", ["Saltmarsh: Barrows"])]
    newer = shelf.add(other.pk, NEWER)
    import_campaign(other, io.BytesIO(data))
    leftovers.sweep()
    assert shelf.listed(other.pk) == [newer]
    assert shelf.load(other.pk, shelf.used_by(played)).entries[BRAVE].name == "Brave the Marsh"


def test_an_archive_with_a_changed_package_leaves_nothing(played):
    file, friend = io.BytesIO(), UserFactory()
    with ZipFile(file, "w") as packed:
        for name, content in members(export(played)).items():
            packed.writestr(name, NEWER if content == BARROWS else content)
    file.seek(0)
    with pytest.raises(BadArchive, match=r"At packages\[1\]: Its file has been changed"):
        import_campaign(friend, file)
    assert not friend.packages.exists()


def test_a_branch_keeps_the_packages_when_its_origin_is_gone(played, owner):
    branch = branching.branch(played, played.entries.last().number, "Other", uuid4(), Work())
    digests = shelf.used_by(played)
    shelf.remove(shelf.listed(owner.pk)[0])
    destroy(played)
    leftovers.sweep()
    assert sorted(shelf.ever_used_by(branch)) == sorted(digests)


def test_an_accounts_zip_has_its_library_as_it_was(played, owner, tab):
    catalogue.set_pin(played, TRADE, on=True)
    shelf.remove(shelf.listed(owner.pk)[0].expansions[0])
    newer, file, friend = shelf.add(owner.pk, NEWER), io.BytesIO(), UserFactory()
    page = tab.get(newer.get_absolute_url()).press("Copy its tables, for other games")
    page.press("Save the choice", {"campaign": [played.code]})
    account.pack(owner, file, Work())
    account.import_account(friend, io.BytesIO(file.getvalue()), Work())
    (copy,) = friend.campaigns.all()
    assert [(each.digest, each.expansions) for each in shelf.listed(friend.pk)] == [(newer.digest, [])]
    assert (len(shelf.ever_used_by(copy)), copy.pins.get().built_in) == (2, TRADE)
    assert copy.collection_choices.get().collection.tables.count() == owner.tables.count() > 10
    assert "Village: Name" in Tab(friend).card(copy, "table", q="village").text(".rollable")
