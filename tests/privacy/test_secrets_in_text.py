"""Comments, spoilers and secret callouts, as they are typed."""

from itertools import product
from uuid import uuid4

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.journal.markdown import prose, secret_html, secrets
from campaigns.journal.privacy.veil import CLOSES, OPENS, OpenVeil, Veil
from campaigns.publishing.extent import Extent
from tests.helpers.anygame_stages import blank
from tests.helpers.growth import calls
from tests.helpers.playing import undo
from tests.helpers.stages import enrol, jot
from tests.helpers.tab import url
from tests.importer.journals import brought
from tests.pictures.making import add, shown
from tests.privacy.reading import download, files_in, sent
from tests.publishing.stories import text_of
from tests.publishing.test_markdown import PIECES

GOES_ON = "[name=secret]"


def public(typed):
    return " ".join(prose.plain_text(secret_html.removed(prose.to_html(typed))).split())


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        ("She smiles %%Hush%%, and goes.", "She smiles, and goes."),
        ("Armour 15%%Hush%% holds.", "Armour 15 holds."),
        ("One %%Hush\n\n# Hush\n\nHush%% two", "One two"),
        ("One %%Hush, never closed\n\nHush", "One"),
        ("One ||Hush|| two || Hush || three", "One two three"),
        ("One ||Hush\n\nHush", "One"),
        ("One <!-- Hush --> two >!Hush!< three", "One two three"),
        ("One >! Hush! Hush !< two", "One two"),
        ("One <!-- Hush <!-- Hush --> Hush --> two >!Hush >!Hush!< Hush!< three", "One two three"),
        ("One %% Hush %%Hush%% Hush %% two ||Hush (||Hush||) Hush|| three", "One two three"),
        ('One %%Hush "%%Hush%%" Hush—%%Hush%% _%%Hush%%_ %%*Hush*%%%% two', "One two"),
        ("One ||Hush ||Hush ||Hush||\n\nHush|| Hush|| two", "One two"),
        ("他说%%Hush「%%Hush%%」Hush%%然后走了", "他说然后走了"),
        ("One %%Hush `%%` Hush%% two <!-- Hush `-->` Hush --> three ||Hush \\|| Hush||", "One two three"),
        ("One >!Hush “>!Hush!<” Hush—>!Hush!< Hush!< two", "One two"),
        ("他说%%Hush。%%然后走了%%「Hush」%%，公开", "他说然后走了，公开"),
        ("One %%*Hush*%%, %%“Hush”%% two %%Hush.%%three %%Hush%%", "One, two three"),
        ("One %% Hush %%two %%Hush%% three %%\nHush\n%%four", "One two three four"),
        ("One %%Hush %%Hush, never closed.\n\nHush", "One"),
        ("One %%Hush %%...Hush%% %%$5 Hush%% %%🐉 Hush%% Hush%% two", "One two"),
        ("One %%Hush%%two%%Hush%% >!Hush!<!< three", "One two!< three"),
        ("<details><summary>Spoiler</summary>Hush<details>Hush</details>Hush</details>\n\nOne", "One"),
        *((f"One\n\n> [!{kind}]- Hush\n> Hush\nHush\n\ntwo", "One two") for kind in ("secret", "GM", "spoilers", "dm")),
        ("1. One\n   > [!secret]\n   > Hush\n2. two", "One two"),
        ("> [!tip] One\n> > [!hidden]\n> > Hush\n>\n> two", "One two"),
        ("> [!secret] Hush %%Hush\n\nHush%% One", "One"),
        ("```ad-secret\nHush\n```\nOne", "One"),
        ("One%%[^1] [x][y]%%\n\n[^1]: Hush\n\n[y]: https://example.org/Hush", "One"),
        ("One[^1] %%Hush[^1]%%\n\n[^1]: two", "One1 two"),
        ("[[Nino|One %%Hush%%]] [two](https://example.org '%%Hush%%')", "One two"),
        ("|One|two|\n|-|-|\n|a||\n| ||Hush|| |b|", "One two a b"),
        ("|One|two|\n|-|-|\n|a (||Hush||).|*|| [[Hush|Hush]] ||*|\nThen ||Hush||, b", "One two a (). Then, b"),
        ("|a|b|c|d|e|\n|-|-|-|-|-|\n|1||2||3|", "a b c d e 1 2 3"),
        ("It`s late %%Hush%% and she`s gone.", "Its late and shes gone."),
        ("> [!secret]\n> ```\n\n%%Hush%% One\n\n```", "One"),
        ("One%%[^1]%%\n\n[^1]: Hush[^2]\n\n[^2]: Hush", "One"),
        ("```\nnever closed %%Hush%%", "never closed"),
        ("Type `%%` or `||`, or \\%% too.\n\n```\n%% One\n```", "Type %% or ||, or %% too. %% One"),
        ("a || b\n\n> [!gmail] One", "a || b One"),
    ],
)
def test_a_secret_is_taken_out_and_the_owner_keeps_every_word(typed, left):
    assert public(typed) == left
    assert prose.to_html(typed).count("Hush") == typed.count("Hush")


@pytest.mark.parametrize("mark", ["%%", "||"])
def test_two_secrets_in_a_line_are_never_taken_for_nested_ones(mark):
    words = ["Hush", " Hush ", "[[Hush]]", "*Hush*", '"Hush"', "Hush…", "Hush—", "「Hush」", "Hush。"]
    between = [" and ", '" and "', "* and *", "** and **", "—and—", "'s dog (", "，她笑了，", ", ", ") (", "/"]
    for first, public_words, second in product(words, between, words):
        found = secrets.find(f"One {mark}{first}{mark}{public_words}{mark}{second}{mark} two")
        assert [(each.markdown, each.left_open) for each in found] == [(first, ""), (second, "")]


@settings(max_examples=600)
@given(st.sampled_from(["%%", "||"]), st.lists(st.text(' "(—*_。「a…', min_size=1, max_size=3), min_size=2, max_size=9))
def test_nesting_never_shows_what_alternating_marks_hide(mark, pieces):
    text = "One" + mark.join(pieces)
    found, at = secrets.find(text), len("One")
    for turn, piece in enumerate(pieces):
        assert turn % 2 == 0 or any(each.start <= at < each.end for each in found)
        at += len(piece + mark)
    assert secrets.left_open(text).count(mark) % 2 == text.count(mark) % 2


@settings(max_examples=400)
@given(*[st.lists(st.sampled_from([each for each in PIECES if not {*each} & {*"%`\\|"}]), max_size=6).map("".join)] * 2)
def test_no_markdown_around_a_comment_lets_it_out(before, after):
    html = prose.to_html(f"{before}%%Hush{after}Hush%%{after}")
    assert "Hush" in html
    assert "Hush" not in secret_html.removed(html)


@pytest.mark.parametrize(
    "piece",
    [
        "%%a%% ",
        "|| ",
        "> [!secret]\n",
        "[!gm] ",
        ">!a ",
        "```a\n",
        "|a||\n|-|-|\n",
        "`",
        "%% %%a%% ",
        "<!-- `-->` ",
        "%%a %%b\n",
    ],
)
def test_work_grows_in_step_with_the_text(piece):
    small, large = (calls(secret_html.hold, piece * times)[0] for times in (200, 2000))
    assert large < 11 * small


def test_a_note_that_is_all_secret_leaves_no_trace(owner):
    campaign = blank(owner)
    jot(campaign, "%%Hush%%\n\n> [!secret] Hush")
    assert not Extent(campaign).entries.exists()


def test_a_page_of_the_cast_keeps_its_secrets_and_their_pictures(owner, visitor):
    campaign = blank(owner)
    seen, unseen = add(campaign, 1), add(campaign, 2)
    enrol(campaign, "Abbot", markdown=f"Kind {shown(seen)} ||Hush {shown(unseen)}||")
    jot(campaign, f"Rain. %%{shown(unseen)}%%")
    text, root = sent(campaign), campaign.share_links.first().get_absolute_url()
    assert ("Kind" in text, "Hush" in text, unseen.key in text) == (True, False, False)
    assert [visitor.get(f"{root}pictures/{each.key}/320/").status for each in (seen, unseen)] == [200, 404]


@pytest.mark.parametrize(
    ("before", "question", "after", "left"),
    [
        ("She smiles %%Hush ", "Hush?", "Hush%% and goes.", "She smiles and goes."),
        ("She smiles. ", "||Hush?", "Hush|| She goes.", "She smiles. She goes."),
        ("She smiles. %%Hush. ", "Hush?", "%% She goes.", "She smiles. She goes."),
        ("She smiles. %%Hush. ", "Hush?%%", "She goes.", "She smiles. She goes."),
        ("She smiles.\n\n> [!secret]\n> Hush. ", "Hush?", "Hush.\n\nShe goes.", "She smiles. She goes."),
        ("She smiles. %%Hush. ", "Hush?", "%%Hush%% Hush.", "She smiles."),
        ("She smiles. %%Hush %%Hush.\n\n", "Hush?", "Hush%% Hush%% She goes.", "She smiles. She goes."),
        ("She smiles. %%Is it Hush?", "%%Is it Hush?", "Hush%% She goes.", "She smiles. She goes."),
        ("She smiles. %%Hush. %%Is it Hush?", "%%Is it Hush?", "Hush%% Hush%% She goes.", "She smiles. She goes."),
        ("She smiles. %%Hush. Is it Hush?%%", "Is it Hush?%%", "She goes.", "She smiles. She goes."),
        ("She smiles. %%Hush. ", "Hush?", "%% Hush %% Hush.", "She smiles."),
        ("She smiles. %%Hush. ", "Hush?", "Hush %%Hush%% Hush.", "She smiles."),
        ("She smiles %%Hush ", "Hush?", "%%. She goes %%Hush", "She smiles. She goes"),
        ("She smiles. ", "> [!secret] Hush?", "> Hush\n\nShe goes.", "She smiles. She goes."),
        ("She smiles. %%Hush. ", "Hush?", "She leaves. %%Hush. ", "She smiles."),
        ("She smiles. %%Hush. ", "%%Hush?", "Hush.", "She smiles."),
        ("She smiles %%Hush %%Hush ", "Hush?", "Hush%% Hush%% and goes.", "She smiles and goes."),
        ("She smiles ||Hush (||Hush\n", "Hush?", "||) Hush || and goes.", "She smiles and goes."),
        ("She smiles %%Hush %%Hush. ", "Hush?%%", "Hush%% and goes.", "She smiles and goes."),
        ("She smiles %%Hush. ", "%%Hush?", "Hush%% Hush%% and goes.", "She smiles and goes."),
        ("She smiles %%Hush %%Hush ", "Hush?", "Hush.", "She smiles"),
        ("She smiles %%Hush ", "Hush?", "Hush %%Hush%% Hush%% and goes.", "She smiles and goes."),
        ("She smiles %%Hush ", "Hush?", "%%Hush%% Hush%% and goes.", "She smiles and goes."),
        ("She smiles <!-- Hush <!-- Hush ", "Hush?", "Hush --> Hush --> and goes.", "She smiles and goes."),
        ("She smiles <!-- Hush ", "Hush?", "<!-- Hush --> Hush --> and goes.", "She smiles and goes."),
        ("She smiles >!Hush >!Hush ", "Hush?", " Hush!< Hush!< and goes.", "She smiles and goes."),
        ("She smiles >!Hush ", "Hush?", " Hush!< and goes.", "She smiles and goes."),
        ("She smiles.\n\n```ad-secret\nHush ", "Hush?", "Hush\n```\nShe goes.", "She smiles. She goes."),
    ],
)
def test_a_secret_stays_one_across_a_question(either_tab, owner, visitor, before, question, after, left):
    campaign = blank(owner)

    def write(markdown):
        form = either_tab.play(campaign).form("#composer form")
        for _ in range(2):
            form.press(typed={"markdown": markdown})

    write(before)
    either_tab.card(campaign, "ask").form().press("Great", {"question": question})
    write(after)
    assert campaign.notes.count() == 2
    assert "Hush" not in sent(campaign)
    assert visitor.get(campaign.share_links.first().get_absolute_url()).text(".prose") == left


@pytest.mark.parametrize("inner", ["Hush %%Hush ", "%%Hush "])
def test_a_secret_that_opens_inside_one_from_an_earlier_note_is_closed_first_and_outlasts_edits(tab, owner, inner):
    campaign = blank(owner)
    for markdown in ("She smiles. %%Hush ", inner):
        tab.play(campaign).form("#composer form").press(typed={"markdown": markdown})
    assert tab.play(campaign).text("#way-out") == "until you close both secrets, each with %%"
    tab.play(campaign).form("#composer form").press(typed={"markdown": "Hush%% Hush%% She goes."})
    assert "…" not in tab.play(campaign).text(".prose")
    edit(tab, campaign.notes.latest("number"), "Hush%% Hush%% She leaves.")
    text = sent(campaign)
    assert ("Hush" in text, "She leaves." in text) == (False, True)


def edit(tab, note, markdown):
    note.refresh_from_db()
    tab.play(note.campaign)
    fields = {"markdown": markdown, "version": note.version, "slot": "edit", **token(tab)}
    tab.post(url("note", note.campaign, note.code), fields)


@pytest.mark.parametrize("ending", ["Hush.%%", '"Hush."%%', "Hush.\n%%", "Hush %%Hush%% Hush.%%"])
def test_a_passage_is_hidden_by_a_mark_in_its_first_note_and_one_in_its_last(tab, owner, ending):
    campaign, written = blank(owner), []
    for markdown in ("Rain. Hush ", "Hush %%again%% ", ending[:-2] + " Sun."):
        if written:
            tab.card(campaign, "dice").form().press("d6", {"label": "Hush"})
        written.append(jot(campaign, markdown))
    edit(tab, written[0], "Rain. %%Hush ")
    edit(tab, written[2], f"{ending} Sun.")
    edit(tab, written[2], f"Hush %%{ending} Sun.")
    text = sent(campaign)
    assert ("Hush" in text, "Rain." in text, "Sun." in text) == (False, True, True)


@pytest.mark.parametrize("retyped", ["Hush, better", "Hush %%Hush"])
def test_a_note_inside_a_secret_keeps_its_mark_until_the_secret_is_closed_before_it(tab, owner, retyped):
    campaign = blank(owner)
    first, second = jot(campaign, "Rain. %%Hush "), jot(campaign, "%%Hush")
    edit(tab, second, retyped)
    assert "Hush" not in sent(campaign)
    edit(tab, first, "Rain. %%Hush%%")
    edit(tab, second, "Sun.")
    assert "Sun." in sent(campaign)


def test_words_that_are_typed_in_front_of_a_notes_mark_are_in_its_secret(tab, owner):
    campaign = blank(owner)
    _, second, third = (jot(campaign, each) for each in ("Rain. %%Hush ", "%%Hush ", "%%Hush%% Sun."))
    edit(tab, second, "Hush %%Hush ")
    edit(tab, third, "Hush %%Hush%% Sun.")
    text = sent(campaign)
    assert ("Hush" in text, "Sun." in text) == (False, True)


@pytest.mark.parametrize("between", ["a save", "an undone roll", "a scene", "a heading"])
def test_a_secret_goes_on_until_it_is_closed_and_the_box_says_so(either_tab, owner, between):
    campaign, tab = blank(owner), either_tab

    def write(markdown):
        return tab.play(campaign).form("#composer form").press(typed={"markdown": markdown})

    page = write("She smiles. %%Hush")
    assert page.one(GOES_ON)
    if between == "an undone roll":
        tab.card(campaign, "dice").form().press("d6")
        undo(campaign)
    elif between == "a scene":
        tab.card(campaign, "scene").form().press(typed={"title": "Hush"})
    elif between == "a heading":
        tab.get(url("add-heading", campaign)).press("Add", {"heading": "Hush"})
    assert tab.play(campaign).text("#way-out") == "until you close it with %%"
    write("Hush again.")
    assert not write("Hush%% She goes.").soup.select(GOES_ON)
    text = sent(campaign)
    assert ("Hush" in text, "She goes." in text) == (False, True)


@pytest.mark.parametrize(
    ("typed", "covered"),
    [
        ("Luck %%Hush%%, again", "Luck, again"),
        ("[[Hush|The stranger]] and [[Pell]]", "The stranger and Pell"),
        ("Clipped [[Hush|the str…", "Clipped the str…"),
        ("Hush%% Hush", ""),
        ("One[[Hush|%%Hush%%]]", "One"),
        (("One %%Hush", "Hush", "Hush%%", "Two"), ("One", "", "Two")),
    ],
)
def test_a_line_is_covered_as_prose_is(owner, typed, covered):
    assert Veil(blank(owner)).over(typed) == covered


def test_the_owner_reads_links_as_words_and_sees_secrets_marked(tab, owner):
    campaign = blank(owner)
    page = tab.card(campaign, "dice").form().press("d6", {"label": "For [[Nino|him]] ||alone||"})
    assert (page.text("#journal summary b bdi"), page.text("#journal summary mark")) == ("For him alone", "alone")
    tab.post(url("note", campaign, uuid4()), {"markdown": "`%%a%%` \\%%b\\%%", **token(tab)})
    assert tab.play(campaign).text(".prose") == "%%a%% %%b%%"


def token(tab):
    return {"csrfmiddlewaretoken": tab.client.cookies["csrftoken"].value}


def test_a_box_that_shows_a_secret_keeps_it_though_another_tab_has_closed_it(tab, owner):
    campaign = blank(owner)
    jot(campaign, "%%Hush")
    stale = tab.play(campaign).form("#composer form")
    tab.play(campaign).form("#composer form").press(typed={"markdown": "%% Rain."})
    stale.press(typed={"markdown": "Hush again."})
    text = sent(campaign)
    assert ("Hush" in text, "Rain." in text) == (False, True)


def test_a_caption_gives_a_links_words(owner):
    campaign = blank(owner)
    jot(campaign, rf'![](picture:{add(campaign).key} "Here \[\[Hush\|the lad\]\] waits")')
    text = sent(campaign)
    assert ("Hush" in text, "Here the lad waits" in text) == (False, True)


@pytest.mark.parametrize("key", ["markdown", "lonelog"])
def test_secret_pictures_and_captions_come_back_hidden(owner, key):
    campaign = blank(owner)
    one, two, three = (f"![](picture:{add(campaign, at).key}" for at in range(3))
    jot(campaign, f'Rain %%Hush {one} "Hush")%%.\n\n> [!secret]\n> {two} "Hush")\n\n{three} "A map \\|\\|Hush\\|\\|")')
    files = files_in(download(campaign, key, private="on"))
    copy, _ = brought(owner, files)
    text = sent(copy)
    assert ("Hush" in text, "A map" in text, copy.pictures.count()) == (False, True, 3)
    assert len(files_in(download(copy, "markdown"))) == 2
    assert "".join(copy.notes.values_list("markdown", flat=True)).count("Hush") >= 4


@pytest.mark.parametrize("key", ["pdf", "epub"])
def test_a_private_book_has_a_secret_picture_and_its_caption(owner, key):
    campaign = blank(owner)
    jot(campaign, f'Rain %%![](picture:{add(campaign).key} "The fen ||at night||")%%')
    book = download(campaign, key, private="on")
    text = text_of(key, book.getvalue()) if key == "pdf" else str(files_in(book))
    assert "The fen [private: at night]" in text


@pytest.mark.parametrize("first", ["%%Hushold", "||Hushold", "[!secret] Hushold."])
@pytest.mark.parametrize("mark", ["%%", "||"])
def test_two_fields_that_an_event_has_joined_keep_their_secrets_also_through_a_private_file(campaign, first, mark):
    joined = f"“Brave {first}” becomes “Tired {mark}Hushnew{mark}”"
    assert "Hush" not in Veil(campaign).over(joined)
    written = OpenVeil(campaign).over(joined).replace(OPENS, "%%").replace(CLOSES, "%%")
    assert ("Hushnew" in written, "Hush" in secrets.removed(written)) == (True, False)
