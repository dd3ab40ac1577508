"""The pages of the library of tables."""

import csv
import io
import json
from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.common.body_limits import USUAL_BODY
from campaigns.common.downloads import file_name
from campaigns.journal import quota
from campaigns.journal.models import Campaign
from campaigns.library import catalogue, forms, previews, views
from oracle.models import RandomTable
from oracle.tables.table import MAX_FILE, MAX_ROWS, Row, Table
from tests.helpers.factories import UserFactory
from tests.helpers.stages import campaign_at, shelve
from tests.helpers.tab import words
from tests.oracle.tables.reader import read_file

pytestmark = pytest.mark.usefixtures("no_missing_variables")

WEATHER = "Weather\n\n1-3 Low cloud\n4-5 Rain\n6 A storm"
SEVERAL = b"# Goods\n\n1. Salt\n2. Iron\n\n# Moods\n\n1. Calm\n2. Sour\n\n# Roads\n\n1. Mud\n2. Stone\n"
FORM = "#table-form"


def at(name, table, *more):
    return reverse(name, args=[table.code, *more])


def blank(tab):
    return tab.get(reverse("new-table")).form(FORM)


def rows(page):
    return [[words(cell) for cell in row.select("th, td")] for row in page.soup.select(".rows tbody tr")]


def names():
    return list(RandomTable.objects.order_by("key").values_list("name", flat=True))


def texts(table):
    return [row.text for row in RandomTable.objects.get(pk=table.pk).table.rows]


def test_a_pasted_table_is_previewed_and_then_saved(tab):
    page = tab.get(reverse("tables")).follow("Add a table").form(FORM).press("Preview", {"source": WEATHER})
    shown = [["1–3", "Low cloud", "50%"], ["4–5", "Rain", "33.3%"], ["6", "A storm", "16.7%"]]
    assert (rows(page), page.text(".rows thead"), names()) == (shown, "1d6ResultChance", [])
    page = page.press("Save this table")
    assert (page.redirected, page.text("h1"), rows(page), names()) == (True, "Weather", shown, ["Weather"])


def test_the_preview_points_at_gaps_overlaps_and_unknown_tables(tab):
    page = blank(tab).press("Preview", {"source": "1-2 [[Goods]]\n2-3 [[Place]]\n5-6 Rain"})
    warnings = page.text(".warnings")
    assert "both cover 2" in warnings
    assert "no row covers 4" in warnings
    assert "no table called “Goods”." in warnings
    assert page.text(".amiss th") == "1–2 2–3"


def test_rows_that_share_no_possible_total_are_not_marked(tab):
    page = blank(tab).press("Preview", {"source": "Dice: d66\n11-20. Peat\n20-66. Clay"})
    assert (len(rows(page)), page.text(".amiss"), page.text(".warnings")) == (2, "", "")


@pytest.mark.parametrize("change", [{"source": "1 Fog\n2 Hail"}, {"dice": "2d6"}])
def test_what_changed_since_the_preview_is_not_saved_unseen(tab, change):
    page = blank(tab).press("Preview", {"source": WEATHER}).press("Save this table", change)
    assert ("Not saved yet" in page.text(".notice"), names()) == (True, [])
    page.press("Save this table")
    assert len(names()) == 1


def test_a_browsers_line_ends_do_not_count_as_a_change(tab):
    page = blank(tab).upload("Preview", "weather.txt", WEATHER.encode())
    page.press("Save this table", {"source": WEATHER.replace("\n", "\r\n"), "name": "Skies", "credit": "Mine"})
    assert list(RandomTable.objects.values_list("name", "credit")) == [("Skies", "Mine")]


def test_the_preview_offers_the_other_reading_and_shows_it_before_it_is_saved(tab):
    page = blank(tab).press("Preview", {"source": "d2,Sky,Mood\n1,Rain,Sad\n2,Fog,Glad"})
    assert (rows(page)[0][1], "a table for each column" in page.text(".doubt")) == ("Sky: Rain; Mood: Sad", True)
    page = page.press("Save this table", {"other": [page.soup.select_one("[name=other]")["value"]]})
    assert (page.text(".candidate b"), names()) == ("Sky Mood", [])
    page.press("Save the ticked")
    assert names() == ["Mood", "Sky"]


def test_the_player_picks_from_a_file_of_many(tab):
    page = blank(tab).upload("Preview", "all.md", SEVERAL)
    assert page.text(".candidate b") == "Goods Moods Roads"
    page = page.press("Save the ticked", {"keep": []})
    assert (page.status, "Tick at least one" in page.text(".error"), names()) == (422, True, [])
    page = page.press("Save the ticked", {"keep": ["0", "2"]})
    assert ("Added 2 tables" in page.text(), names()) == (True, ["Goods", "Roads"])


def test_a_file_too_long_for_the_box_is_saved_all_the_same(tab, monkeypatch):
    monkeypatch.setattr(forms, "MAX_IN_A_BOX", 10)
    page = blank(tab).upload("Preview", "all.md", SEVERAL)
    assert not page.soup.select("textarea")
    page.press("Save the ticked")
    assert names() == ["Goods", "Moods", "Roads"]


def test_credit_in_a_file_stays_through_an_edit_and_a_download(tab):
    source = {"title": "Omens", "authors": [{"name": "Ada Quill"}], "license": "https://example.org/by-4.0"}
    omens = {"type": "oracle_rollable", "name": "Omens", "dice": "1d2", "_source": source}
    omens["rows"] = [{"roll": {"min": n, "max": n}, "text": text} for n, text in ((1, "Crows"), (2, "Comet"))]
    page = blank(tab).upload("Preview", "omens.json", json.dumps(omens).encode()).press("Save this table")
    page = page.follow("Edit").press("Save the changes", {"source": "1 Crows\n2 Two moons"})
    assert rows(page)[1][1] == "Two moons"
    for shown in (page.text(".credit"), page.follow("Download CSV").html, page.follow("Download Markdown").html):
        assert "Ada Quill" in shown
        assert "example.org/by-4.0" in shown


def test_a_name_in_use_gets_a_number_when_added_and_is_refused_in_an_edit(owner, tab):
    shelve(owner, WEATHER)
    page = blank(tab).press("Preview", {"source": WEATHER.upper()}).press("Save this table")
    assert page.text("h1") == "WEATHER (2)"
    page = page.follow("Edit").press("Save the changes", {"name": "weather"})
    assert "Another of your tables" in page.error_beside("name")
    assert names() == ["Weather", "WEATHER (2)"]


def test_a_built_in_table_is_edited_as_a_copy(owner, tab):
    page = tab.get(reverse("table", args=["place"])).follow("Edit a copy")
    page.form(FORM).press("Preview").press("Save this table")
    assert RandomTable.objects.get().table == catalogue.find(owner.pk, "place")
    for name in ("edit-table", "delete-table"):
        assert tab.get(reverse(name, args=["place"])).status == 404


@pytest.mark.parametrize(
    "table",
    [
        Table("One", "1d1", (Row(1, 1, "Alone"),)),
        Table("Fate", "4dF", (Row(-4, -1, "Bad"), Row(0, 0, "-1 to hit"), Row(1, 4, "2 wolves"))),
        Table("Commas", "1d3", (Row(1, 1, "a, b"), Row(2, 2, "c, d"), Row(3, 3, "e, f"))),
        Table("Bars", "1d2", (Row(1, 1, "a | b"), Row(2, 2, "c | d"))),
        Table("Marks", "1d4", (Row(1, 1, "*a* <b>"), Row(2, 2, "x ^3"), Row(3, 3, "# 4. y"), Row(4, 4, "Dice: 2d6"))),
        Table("Faults", "1d8", (Row(1, 3, "a"), Row(3, 3, "b"), Row(1, 1, "c"), Row(6, 6, ""))),
    ],
    ids=lambda table: table.name,
)
def test_renaming_a_table_leaves_its_rows_as_they_were(owner, tab, table):
    (stored,) = catalogue.add(owner.pk, [table])
    page = tab.get(at("edit-table", stored)).form(FORM).press("Preview", {"name": "Renamed"})
    assert page.status == 200, page.text(".error")
    page.press("Save the changes")
    assert RandomTable.objects.get().table == replace(table, name="Renamed")


def test_an_edit_that_leaves_a_gap_is_shown_first(owner, tab):
    table = shelve(owner, WEATHER)
    page = tab.get(at("edit-table", table)).press("Save the changes", {"source": "1-3 Fog\n6 Hail"})
    assert "no row covers 4–5" in page.text(".warnings")
    assert texts(table) == ["Low cloud", "Rain", "A storm"]
    page.press("Save the changes")
    assert texts(table) == ["Fog", "Hail"]


def test_an_edit_from_an_older_tab_is_held_back_once(owner, tab):
    table = shelve(owner, WEATHER)
    one, other = (tab.get(at("edit-table", table)) for _ in range(2))
    one.press("Save the changes", {"source": "1-3 Fog\n4-6 Hail"})
    page = other.press("Save the changes", {"source": "1-3 Sun\n4-6 Wind"})
    assert (page.status, "another tab" in page.text(".error"), texts(table)) == (422, True, ["Fog", "Hail"])
    assert page.one(".conflict pre").get_text() == "1–3: Fog\n4–6: Hail\n"
    assert page.form(FORM).values()["source"] == ["1-3 Sun\n4-6 Wind"]
    page.press("Save the changes")
    assert texts(table) == ["Sun", "Wind"]


def test_an_edit_that_is_sent_twice_is_no_conflict(owner, tab):
    table = shelve(owner, WEATHER)
    form = tab.get(at("edit-table", table)).form(FORM)
    pages = [form.press("Save the changes", {"source": "1-3 Fog\n4-6 Hail"}) for _ in range(2)]
    assert ([page.redirected for page in pages], texts(table)) == ([True, True], ["Fog", "Hail"])


@pytest.mark.parametrize("button", ["Save the changes", "Preview"])
def test_an_edit_of_a_deleted_table_can_be_saved_as_a_new_one(owner, tab, button):
    table = shelve(owner, WEATHER)
    form = tab.get(at("edit-table", table)).form(FORM)
    tab.get(at("delete-table", table)).press("Delete the table")
    page = form.press(button, {"source": "1-3 Fog\n4-6 Hail", "credit": "Mine"})
    assert (page.status, "deleted in another tab" in page.text(".error"), names()) == (404, True, [])
    page.press("Save as a new table")
    assert RandomTable.objects.get().table == Table("Weather", "1d6", (Row(1, 3, "Fog"), Row(4, 6, "Hail")), "Mine")


def test_a_table_that_is_deleted_during_a_save_does_not_come_back(owner):
    table = shelve(owner, WEATHER)
    RandomTable.objects.all().delete()
    with pytest.raises(catalogue.DeletedElsewhere):
        catalogue.change(table, table.table, table.revision)
    assert names() == []


def test_an_edit_sent_to_anothers_table_neither_shows_nor_changes_it(tab):
    theirs = shelve(UserFactory(), "Secret\n\n1 Hidden\n2 Buried")
    page = tab.post(at("edit-table", theirs), blank(tab).filled({"source": WEATHER, "revision": "0"}) | {"save": "1"})
    assert ("deleted in another tab" in page.text(".error"), texts(theirs)) == (True, ["Hidden", "Buried"])
    assert page.status == 404
    assert not any(word in page.html for word in ("Secret", "Hidden", "Buried"))


def test_an_edit_takes_only_one_table(owner, tab):
    table = shelve(owner, WEATHER)
    page = tab.get(at("edit-table", table)).press("Save the changes", {"source": SEVERAL.decode()})
    assert ("holds 3 tables" in page.error_beside("source"), texts(table)[0]) == (True, "Low cloud")


@pytest.mark.parametrize(
    ("typed", "found"),
    [("eclair", ["Cafés"]), ("CAFES", ["Cafés"]), ("storm weather", ["Weather"]), ("%", []), ("\x00", [])],
)
def test_search_reads_names_and_rows_of_ones_own_tables(owner, tab, typed, found):
    shelve(owner, WEATHER)
    shelve(owner, "Cafés\n\n1 An Éclair\n2 Tea")
    shelve(UserFactory(), "Their weather\n\n1 An éclair\n2 A storm")
    assert tab.get(reverse("tables", query={"q": typed})).text(".toc bdi").split() == found


def test_a_long_library_is_paged_and_keeps_its_search(owner, tab, monkeypatch):
    monkeypatch.setattr(views, "PER_PAGE", 2)
    for name in ("Axx", "Bxx", "Cow", "Dxx"):
        shelve(owner, f"{name}\n\n1 One\n2 Two")
    page = tab.get(reverse("tables", query={"q": "xx"}))
    assert (page.text(".toc bdi"), page.follow("Next").text(".toc bdi")) == ("Axx Bxx", "Dxx")


def test_a_table_is_pinned_to_the_ticked_campaigns_until_it_is_deleted(owner, tab):
    table, one, other = shelve(owner, WEATHER), campaign_at(owner, "empty"), campaign_at(owner, "empty")

    def pinned():
        return [tab.play(each).text("#pins button") for each in (one, other)]

    page = tab.get(at("table", table)).press("Save the pins", {"campaign": one.code})
    assert (pinned(), page.one(".chip [checked]")["value"]) == (["Weather", ""], str(one.code))
    page = page.press("Save the pins", {"campaign": other.code})
    assert pinned() == ["", "Weather"]
    page = page.follow("Delete", "main")
    assert names() == ["Weather"]
    page.press("Delete the table")
    assert (pinned(), names()) == (["", ""], [])


@pytest.mark.parametrize(("extension", "kind"), [("csv", "text/csv"), ("md", "text/markdown")])
def test_a_download_reads_back_the_same(owner, tab, extension, kind):
    table = Table("Rain: or/not?", "1d3", (Row(1, 1, "=1+1"), Row(2, 3, "Grêle | *hail*")), "Ada, CC BY 4.0")
    (stored,) = catalogue.add(owner.pk, [table])
    response = tab.get(at("download-table", stored, extension)).response
    assert response["Content-Type"] == f"{kind}; charset=utf-8"
    assert response["Content-Disposition"] == f'attachment; filename="Rain or not.{extension}"'
    assert [each.table for each in read_file(response.content, f"any.{extension}")] == [table]
    assert tab.get(at("download-table", stored, "exe")).status == 404


def test_a_downloaded_csv_holds_no_formula(owner, tab):
    formulas = ("=1+1", "+SUM(A1)", "-A1", "@SUM(A1)")
    table = Table("=A1", "1d4", tuple(Row(n, n, text) for n, text in enumerate(formulas, 1)), "=A2")
    content = tab.get(at("download-table", catalogue.add(owner.pk, [table])[0], "csv")).response.content
    cells = [cell for line in csv.reader(io.StringIO(content.decode("utf-8-sig"))) for cell in line]
    assert all(any(formula in cell for cell in cells) for formula in formulas)
    assert [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))] == []


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ('a<b>c:d"e/f\\g|h?i*j', "a b c d e f g h i j.csv"),
        ("CON", "CON_.csv"),
        ("lpt1.old", "lpt1_.old.csv"),
        ("Conquest", "Conquest.csv"),
        (".. and so on... ", "and so on.csv"),
        ("???", "Untitled.csv"),
        ("a\r\nb\u202ec", "a b c.csv"),
        ("森" * 120, "森" * 50 + ".csv"),
    ],
    ids=range(8),
)
def test_a_file_name_is_legal_on_windows(title, name):
    assert file_name(title, "csv") == name


@pytest.mark.parametrize(
    ("typed", "field", "message"),
    [
        ({"source": " \n"}, "source", "no rows"),
        ({"source": "Rain\n" * (MAX_ROWS + 1)}, "source", "at most 10,000 rows"),
        ({"dice": "1001d6"}, "dice", "1,000 dice"),
        ({"dice": "7"}, "dice", "needs dice"),
        ({"name": "x" * 121}, "name", "at most 120"),
    ],
    ids=["empty", "rows", "dice", "no dice", "name"],
)
def test_a_refusal_is_explained_and_keeps_the_text(tab, typed, field, message):
    page = blank(tab).press("Preview", {"source": WEATHER}).press("Save this table", typed)
    assert (page.status, names()) == (422, [])
    assert message in page.error_beside(field)
    assert page.form(FORM).values()["source"] == [typed.get("source", WEATHER)]


@pytest.mark.parametrize("junk", ["\x00", "a\x00b\nc", "{", "[[", "9" * 5000, "<'\"%s{{😀"], ids=range(6))
def test_junk_in_any_field_is_never_a_crash(tab, junk):
    form = blank(tab).press("Preview", {"source": WEATHER}).form(FORM)
    for name in ("source", "file_name", "name", "dice", "credit", "seen", "revision"):
        page = form.press("Save this table", {name: junk})
        if page.status == 200 and not page.redirected:
            page = page.press("Save")
        assert page.redirected or (page.status == 422 and page.text(".error")), name


def test_a_file_past_the_limit_is_refused_and_the_box_is_kept(tab):
    page = blank(tab).upload("Preview", "big.txt", b"a" * (MAX_FILE + 1), {"source": WEATHER})
    assert (page.status, "10 MB" in page.error_beside("file")) == (422, True)
    assert page.form(FORM).values()["source"] == [WEATHER]


def test_a_file_larger_than_other_pages_take_is_read(tab):
    page = blank(tab).upload("Preview", "wide.txt", WEATHER.encode() + b"\n" + b" " * USUAL_BODY)
    assert len(rows(page)) == 3


@pytest.mark.parametrize(
    ("name", "most", "stated"), [("new-table", views.MAX_BODY, "10.0 MB"), ("new-campaign", USUAL_BODY, "2.5 MB")]
)
def test_a_body_past_its_pages_limit_is_refused_unread(tab, name, most, stated):
    # The body is shorter than it claims, so reading it would raise.
    response = tab.client.generic("POST", reverse(name), "a=b", CONTENT_LENGTH=str(most + 1))
    assert response.status_code == 413
    assert f"at most {stated}" in response.text.replace("\xa0", " ")


def test_a_file_that_was_read_as_windows_1252_says_so_before_it_is_saved(owner, tab):
    text, table = "1. Колокол\n2. Лисица", shelve(owner, WEATHER)
    assert blank(tab).upload("Preview", "a.txt", text.encode()).text(".notice") == ""
    assert "read as Windows-1252" in blank(tab).upload("Preview", "a.txt", text.encode("cp1251")).text(
        ".previews .notice"
    )
    page = tab.get(at("edit-table", table)).form(FORM).upload("Save the changes", "a.txt", text.encode("cp1251"))
    assert ("read as Windows-1252" in page.text(".previews"), texts(table)[0]) == (True, "Low cloud")


def test_saving_pins_takes_as_many_queries_with_300_campaigns_as_with_3(owner, tab):
    table, counts = shelve(owner, WEATHER), []
    for more in (3, 297):
        Campaign.objects.bulk_create(Campaign(owner=owner, game="fate", title="A") for _ in range(more))
        codes = list(Campaign.objects.order_by("pk").values_list("code", flat=True))
        for ticked in (codes[1:], codes[:2]):
            with CaptureQueriesContext(connection) as queries:
                tab.client.post(at("pin-table", table), {"campaign": ticked, "csrfmiddlewaretoken": token(tab)})
            assert sorted(table.pins.values_list("campaign__code", flat=True)) == sorted(ticked)
            counts.append(len(queries))
    assert max(counts) <= min(counts) + 1


def token(tab):
    return blank(tab).values()["csrfmiddlewaretoken"][0]


def test_anothers_campaign_cannot_be_pinned_and_one_in_the_bin_keeps_its_pin(owner):
    theirs, binned = campaign_at(UserFactory(), "empty"), campaign_at(owner, "empty")
    catalogue.set_pins(owner.pk, "theme", [binned.code])
    Campaign.objects.filter(pk=binned.pk).update(binned_at=binned.created_at)
    catalogue.set_pins(owner.pk, "theme", [theirs.code])
    assert (theirs.pins.count(), binned.pins.count()) == (0, 1)


def test_a_table_of_long_rows_is_paged_by_size(owner, tab, monkeypatch):
    monkeypatch.setattr(previews, "MAX_CHARACTERS", 250)
    long = Table("Long", "1d4", tuple(Row(n, n, "x" * (1000 if n == 3 else 100)) for n in (1, 2, 3, 4)))
    page, seen = tab.get(at("table", catalogue.add(owner.pk, [long])[0])), []
    for _ in range(3):
        page = page.follow("Next rows") if seen else page
        seen.append([(number, len(text)) for number, text, _ in rows(page)])
    assert seen == [[("1", 100), ("2", 100)], [("3", 250)], [("4", 100)]]


def test_a_preview_of_many_tables_shares_out_its_warnings(tab, monkeypatch):
    monkeypatch.setattr(previews, "MAX_WARNINGS", 6)
    page = blank(tab).press("Preview", {"source": ("# Omens\n" + "1-2. Bell\n" * 30) * 3})
    assert len(page.soup.select(".warnings li")) == 9


def test_many_tables_of_one_name_each_get_a_number_that_rows_can_call(owner):
    same = [Table("Ömen " * 24, "1d2", (Row(1, 2, str(n)),)) for n in range(4)]
    added = catalogue.add(owner.pk, same[:2]) + catalogue.add(owner.pk, same[2:])
    assert [catalogue.by_name(owner.pk)(each.name).rows for each in added] == [each.rows for each in same]


def test_a_roll_loads_a_table_once_however_it_is_spelt(owner, django_assert_num_queries):
    shelve(owner, WEATHER)
    lookup = catalogue.by_name(owner.pk)
    with django_assert_num_queries(1):
        assert {lookup(name).name for name in ("weather", "WEATHER", "Wëather")} == {"Weather"}


def test_a_full_account_keeps_what_was_pasted_and_can_still_shrink_and_delete(owner, tab, settings):
    table = shelve(owner, WEATHER)
    settings.QUOTA = used = quota.use(owner.pk).used
    added = blank(tab).press("Preview", {"source": WEATHER}).press("Save this table")
    grown = tab.get(at("edit-table", table)).press("Save the changes", {"source": WEATHER + " and a flood"})
    for page, typed in ((added, WEATHER), (grown, WEATHER + " and a flood")):
        assert (page.status, page.text(".error")) == (422, f"Nothing was saved. {quota.Full()}")
        assert page.form(FORM).values()["source"] == [typed]
    assert (names(), texts(table)[-1]) == (["Weather"], "A storm")
    settings.QUOTA = 1
    tab.get(at("edit-table", table)).press("Save the changes", {"source": "1-3 A\n4-6 B"})
    assert (texts(table), quota.use(owner.pk).used < used) == (["A", "B"], True)
    tab.get(at("delete-table", table)).press("Delete the table")
    assert quota.use(owner.pk).used == 0


def test_a_library_holds_only_so_many_tables(owner, tab, monkeypatch):
    monkeypatch.setattr(catalogue, "MAX_LIBRARY", 1)
    shelve(owner, WEATHER)
    page = blank(tab).press("Preview", {"source": WEATHER}).press("Save this table")
    assert (page.status, "A library holds at most" in page.text(".error"), names()) == (422, True, ["Weather"])


def test_another_reading_of_one_table_leaves_the_other_ticks_alone(tab):
    tables = (
        "# Omens\n\n1 Crow\n2 Owl",
        "# Days\n\n| d2 | Sky | Mood |\n|-|-|-|\n| 1 | Rain | Sad |\n| 2 | Fog | Glad |",
    )
    page = blank(tab).press("Preview", {"source": "\n\n".join(tables[::-1])})
    page = page.press("Preview", {"keep": ["0"], "other": [page.soup.select_one("[name=other]")["value"]]})
    assert [each.has_attr("checked") for each in page.soup.select("[name=keep]")] == [True, True, False]
