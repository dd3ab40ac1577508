"""Whatever is typed, its rendering takes work and room in step with it, and drops no word."""

import importlib
import re
import sys
import unicodedata

import pytest
from django.apps import apps
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.common.folding import fold
from campaigns.journal.markdown import prose
from campaigns.journal.models import Note
from campaigns.library import catalogue
from oracle.unicode import normalized
from tests.helpers.stages import enrol, jot
from tests.oracle.tables.reader import table

PADDED = ("|a" * 250 + "|\n" + "|-" * 250 + "|\n" + "x\n" * 250 + "\n") * 20
LINKED = "[a]: http://example.org/" + "x" * 10000 + "\n\n" + "[a] " * 5000
DEEP = "- " * 51 + "deep\n\nTail"
PILED = "a" + "\u0301\u0323" * 40000
MARKS = [*"[]()*_`<>!\\&#|-~: \n\t=", "\n\n", "[[", "]]", "1. ", "- ", "> ", "|-|\n", "```", "[a]: ", "漢", "\ufdfa"]
MARKS += ["[^", "^[", "[^1]: ", "> [!a] ", "- [x] "]
RUNS = st.lists(st.sampled_from(MARKS), min_size=1, max_size=4).map("".join)


def calls(work, *args):
    """A measure of time that no other process disturbs."""
    made = 0

    def count(*_):
        nonlocal made
        made += 1

    sys.setprofile(count)
    try:
        work(*args)
    finally:
        sys.setprofile(None)
    return made


@pytest.mark.parametrize(
    ("typed", "cause"),
    [(PADDED, "table cells"), (LINKED, "address"), (DEEP, "too deeply")],
    ids=["table", "link", "list"],
)
def test_a_text_past_a_limit_is_shown_as_typed_and_says_why(typed, cause):
    rendered = prose.render(f"{typed}\n\n[[Vashti|A stranger]] & <b>")
    assert cause in rendered.remark
    assert prose.plain_text(rendered.html).split() == [*typed.split(), "A", "stranger", "&", "<b>"]
    assert len(rendered.html) < 2 * len(typed) + 100
    assert rendered.mentions == {"vashti": "Vashti"}


@pytest.mark.parametrize(
    ("line", "tag"),
    [
        ("The *hatch* opened, and [[Kira]] went down.\n\n", "<em>"),
        ("- a rope\n", "<li>"),
        ("|Sword of dawn|12|heavy|\n", "<td>"),
    ],
)
def test_the_longest_note_of_what_players_write_keeps_its_formatting(line, tag):
    rendered = prose.render("|a|b|c|\n|-|-|-|\n" + line * (99_000 // len(line)))
    assert (rendered.remark, tag in rendered.html) == ("", True)


@settings(max_examples=20)
@given(RUNS, RUNS)
def test_work_and_output_are_bound_by_the_input(first, second):
    typed = first * (1000 // len(first)) + second * (1000 // len(second))
    assert calls(prose.render, typed) < 700 * len(typed)
    assert len(prose.to_html(typed)) < 14 * len(typed) + 10_000


@settings(max_examples=400)
@given(st.lists(st.one_of(st.sampled_from(MARKS), st.just("Word")), max_size=25))
def test_no_word_vanishes(pieces):
    """But a link's address and the name behind other words, which stay in its attributes."""
    typed = "".join(f"Word{at}x" if piece == "Word" else piece for at, piece in enumerate(pieces))
    html = prose.to_html(typed)
    assert [word for word in re.findall(r"Word\d+x", typed) if word not in html] == []


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("[Kira]: Run!", "[Kira]: Run!"),
        ("[map]: https://example.org\n\nSee the [map].", "See the map."),
        ("|a|\n|-|\n|one|two|", "a one | two"),
        ("~~~ Chapter two ~~~\nDawn.", "Chapter two ~~~ Dawn."),
        ("```text\nDawn.\n```", "Dawn."),
    ],
)
def test_what_markdown_would_swallow_is_shown(typed, shown):
    assert prose.plain_text(prose.to_html(typed)).split() == shown.split()


@pytest.mark.parametrize("typed", [PILED, "ｶ" + "ﾞ\u0301" * 40000, "\u0f40" + "\u0f73" * 40000], ids=range(3))
def test_a_pile_of_accents_is_sorted_a_few_at_a_time(typed, monkeypatch):
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or normalize(form, text))
    fold(typed)
    assert 0 < max(lengths) < 100


@given(st.text("aeक한ᄒ\u1161\u11ab\u0301\u0323\u093cｶﾞ ", max_size=25), st.sampled_from(["NFC", "NFKD"]))
def test_any_real_text_is_normalised_as_unicode_says(text, form):
    assert normalized(form, text) == unicodedata.normalize(form, text)


def test_what_an_older_release_stored_is_rendered_again(campaign):
    note, subject = jot(campaign, "    [[Vashti|A stranger]]\n\n" + LINKED), enrol(campaign, "Abbot", markdown=DEEP)
    html, folded = note.html, note.entry.folded
    Note.objects.update(html="<pre>[[Vashti|A stranger]]</pre>" + "x" * 3_000_000)
    campaign.entries.filter(kind="note").update(folded="vashti")
    campaign.mentions.all().delete()
    campaign.subjects.update(html="<p>deep</p>", folded="")
    importlib.import_module("campaigns.journal.migrations.0010_render_again").render_again(apps, None)
    assert list(Note.objects.values_list("html", "entry__folded")) == [(html, folded)]
    assert list(campaign.mentions.values_list("key", flat=True)) == ["vashti"]
    assert list(campaign.subjects.values_list("html", "folded")) == [(subject.html, subject.folded)]


def test_names_that_an_older_release_told_apart_stay_apart(campaign):
    for key, name in enumerate(["O'Neil", "Second"]):
        enrol(campaign, name)
        catalogue.add(campaign.owner_id, [table(name, "1d2", (1, 2, "أسد"))])
        for rows in (campaign.subjects, campaign.owner.tables) * key:
            rows.filter(name=name).update(name="OʼNeil", key="oʼneil", folded="أسد")
    importlib.import_module("campaigns.journal.migrations.0010_render_again").render_again(apps, None)
    for rows in (campaign.subjects, campaign.owner.tables):
        assert sorted(rows.values_list("name", "key")) == [("O'Neil", "o'neil"), ("OʼNeil (2)", "o'neil (2)")]
    assert campaign.owner.tables.filter(folded__contains="اسد").count() == 2
