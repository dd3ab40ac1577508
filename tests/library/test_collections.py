"""Collections of tables, and the preview of a file with many."""

import pytest
from django.urls import reverse

from campaigns.library import catalogue
from campaigns.library.models import PreviewedFile
from oracle.models import RandomTable, TableCollection
from oracle.tables.table import Row, Table
from tests.helpers.factories import UserFactory
from tests.helpers.stages import campaign_at, shelve
from tests.helpers.tab import Tab, newest_fact

pytestmark = pytest.mark.usefixtures("no_missing_variables")


def many(count):
    rows = "".join(f"{each}. A result of some length, the {each}th\n" for each in range(1, 21))
    return "".join(f"# Omens {each}\n\n{rows}\n" for each in range(count)).encode()


def previewed(tab, count):
    return tab.get(reverse("new-table")).form("#table-form").upload("Preview", "Omens.md", many(count))


def test_many_tables_have_a_short_preview_and_become_a_collection_that_is_deleted_as_one(tab, owner):
    loose, page = shelve(owner, "Weather\n\n1 Rain\n2 Sun"), previewed(tab, 100)
    assert len(page.html) < 8_000 + 100 * 350
    page = page.press("Save the ticked tables")
    assert (page.text("h1"), RandomTable.objects.count()) == ("Omens", 101)
    assert "Omens 7" not in tab.get(reverse("tables")).text()
    page.follow("Delete the collection").press("Delete the collection")
    assert (list(RandomTable.objects.all()), TableCollection.objects.count()) == ([loose], 0)


def test_a_previewed_file_is_its_owners_and_its_loss_is_said(tab):
    form = previewed(tab, 21).form("#table-form")
    theirs = Tab(UserFactory()).get(reverse("new-table")).form("#table-form")
    assert "Choose it again" in theirs.send(theirs.filled() | {"kept_file": form.values()["kept_file"]}).text()
    PreviewedFile.objects.all().delete()
    assert "Choose it again" in form.press("Save the ticked tables").error_beside("file")


def test_a_campaign_is_offered_the_collections_that_it_chose(tab, owner):
    shelve(owner, "Weather\n\n1 Rain\n2 Sun")
    (omens,) = catalogue.add(owner.pk, [Table("Omens", "1d2", (Row(1, 2, "Crows"),))], "Signs")
    campaign, other = campaign_at(owner, "home"), campaign_at(owner, "home")
    card = tab.card(campaign, "table")
    assert ("Weather" in card.text(".rollable"), "Omens" in card.text(".rollable")) == (True, False)
    card.follow("Choose collections").press("Save the choice", {"collection": [omens.collection.code]}).press("Omens")
    assert newest_fact(campaign).reading.texts == ("Crows",)
    assert "Omens" not in tab.card(other, "table").text(".rollable")
    catalogue.change(omens, Table("Omens", "1d2", (Row(1, 2, "Owls"),)), omens.revision)
    assert RandomTable.objects.get(name="Omens").collection == omens.collection
    catalogue.delete(omens)
    assert not TableCollection.objects.exists()
