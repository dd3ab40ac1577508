import pytest
from bs4 import BeautifulSoup

from campaigns.common.folding import fold
from campaigns.journal.markdown.prose import breaks_off, count_words, joined, last_sentence, plain_text, spells, to_html


def parsed(markdown):
    return BeautifulSoup(to_html(markdown), "html.parser")


@pytest.mark.parametrize(
    "typed",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        '<a hx-post="/undo" href="/">go</a>',
        "<!DOCTYPE html>",
        "[go](javascript:alert(1))",
        "{{ user }} {% csrf_token %}",
    ],
)
def test_markup_stays_text(typed):
    page = parsed(typed)
    assert ([tag.name for tag in page.find_all()], page.text.strip()) == (["p"], typed)


@pytest.mark.parametrize("address", ["JaVa&#83;cript:alert(1)", "data:image/png;base64,AA", "file:///a", "ftp://a"])
def test_links_lead_only_to_the_web_or_to_mail(address):
    assert not parsed(f"[go]({address})").select("[href]")


@pytest.mark.parametrize("address", ["http://example.com/", "https://example.com/", "mailto:ann@example.com"])
def test_a_link_to_the_web_or_to_mail_is_kept(address):
    assert parsed(f"[go]({address})").a["href"] == address


def test_a_link_gives_nothing_away_and_an_image_is_only_a_link():
    page = parsed("![map](https://example.com/map.png)")
    assert page.img is None
    assert page.a.attrs == {"href": "https://example.com/map.png", "rel": ["nofollow", "noopener", "noreferrer"]}


@pytest.mark.parametrize(
    ("typed", "tags"),
    [
        ("# One\n## Two\n###### Six", ["h3", "h4", "h6"]),
        ("*a* **b** ~~c~~\nd", ["p", "em", "strong", "s", "br"]),
        ('```x" onclick="y\ncode\n```', ["pre", "code"]),
        ("| a |\n|--:|\n| b |", ["table", "thead", "tr", "th", "tbody", "tr", "td"]),
    ],
)
def test_markdown_gives_plain_tags_without_attributes(typed, tags):
    assert [(tag.name, tag.attrs) for tag in parsed(typed).find_all()] == [(name, {}) for name in tags]


@pytest.mark.parametrize(
    ("typed", "last"),
    [
        ("One. *Two* & <three>!", "Two & <three>!"),
        ("“Go.” She went.", "She went."),
        ("雨。風。", "風。"),
        ("---", ""),
        ("All is still.\n\nThen [[Voss|he]] knocks. It is", "It is"),
    ],
)
def test_the_last_sentence_is_plain_text(typed, last):
    assert last_sentence(to_html(typed)) == last


@pytest.mark.parametrize(
    "typed", ["It is", "Done. And then,", "She says:", "It is *not*", "“Who is", "黒い森の", "Well…", "It is Dr."]
)
def test_a_paragraph_without_its_stop_breaks_off(typed):
    assert breaks_off(to_html(typed))


@pytest.mark.parametrize(
    "typed",
    ["It is.", "*Is it?*", "“Go!”", "(So it went.)", "Well… so.", "「雨。」", "# It is", "- it is", "> it is", ""],
)
def test_a_finished_sentence_or_another_kind_of_block_does_not_break_off(typed):
    assert not breaks_off(to_html(typed))


@pytest.mark.parametrize(
    ("first", "second", "whole"),
    [
        ("Dusk.\n\nIt *is*", "[[Voss]].\n\n- wet", "Dusk.\n\nIt *is* [[Voss]].\n\n- wet"),
        ("It opens", ", slowly.", "It opens, slowly."),
        ("黒い森の", "中へ。", "黒い森の中へ。"),
    ],
)
def test_two_halves_are_joined_as_if_typed_in_one_go(first, second, whole):
    assert joined(to_html(first), to_html(second)) == to_html(whole)


@pytest.mark.parametrize(("first", "second"), [("It is.", "Voss."), ("It is", "# Voss"), ("It is", "> Voss.")])
def test_halves_that_make_no_paragraph_are_not_joined(first, second):
    assert joined(to_html(first), to_html(second)) is None


@pytest.mark.parametrize(
    ("markdown", "count"),
    [
        ("Pell’s well-worn *boots* — gone.", 4),
        ("# One\n\n- two\n- [[Three|three four]]\n\n---", 4),
        ("[one](https://example.com/not/these)", 1),
        ("黒い森。Pellは", 5),
    ],
)
def test_words_are_counted_as_a_reader_sees_them(markdown, count):
    assert count_words(plain_text(to_html(markdown))) == count


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("\tThe bell *rang*.\n\n    And again.", "<p>The bell <em>rang</em>.</p><p>And again.</p>"),
        ("2d6*10 and 3d6*5, or d6*Wits and (d4)*2", "<p>2d6*10 and 3d6*5, or d6*Wits and (d4)*2</p>"),
        ("*2d6* and **3d6*5** in *room 4*.", "<p><em>2d6</em> and <strong>3d6*5</strong> in <em>room 4</em>.</p>"),
        (
            "彼は**「待て」**と言った。**雨。**風",
            "<p>彼は<strong>「待て」</strong>と言った。<strong>雨。</strong>風</p>",
        ),
        ("Paid.[^a]\n\n[^a]: Late", '<p>Paid.<sup>a</sup></p><div data-footnote="a"><p>Late</p></div>'),
        ("A[^my note]\n\n[^my note]: So", '<p>A<sup>my-note</sup></p><div data-footnote="my-note"><p>So</p></div>'),
        (
            "She left.\n---\nDawn\n~~~\n*Noon*.\n\nDusk\n---",
            "<p>She left.</p><hr><p>Dawn</p><hr><p><em>Noon</em>.</p><h4>Dusk</h4>",
        ),
        ("**Note:**this", "<p><strong>Note:</strong>this</p>"),
        ("[^1]: Unused", '<div data-footnote="1"><p>Unused</p></div>'),
        ("Paid^[*too* late].", "<p>Paid<small> (<em>too</em> late)</small>.</p>"),
        ("- [ ] Rope\n- [X] Oil", '<ul><li data-task="">☐ Rope</li><li data-task="">☑ Oil</li></ul>'),
        (
            "> [!tip]- A *hint*\n> Duck.",
            '<blockquote data-callout="tip"><p>A <em>hint</em></p><p>Duck.</p></blockquote>',
        ),
        ("> [!Warning]", '<blockquote data-callout="warning"><p>Warning</p></blockquote>'),
    ],
)
def test_prose_reads_as_writers_type_it(typed, html):
    assert to_html(typed).replace("\n", "") == html


@pytest.mark.parametrize(
    "spellings", [("أسد", "إسد", "آسد", "اسد"), ("a'b", "a’b", "aʼb", "a´b", "a`b", "a＇b", "aʻb")]
)
def test_letters_that_people_type_in_several_ways_fold_alike(spellings):
    assert len(set(map(fold, spellings))) == 1


@pytest.mark.parametrize(
    ("text", "name", "is_there"),
    [
        ("Tamsin came", "Tam", False),
        ("Tam’s boat", "Tam", True),
        ("민수가 왔다", "민수", True),
        ("สมชายมา", "สมชาย", True),
    ],
)
def test_a_name_is_found_as_a_word_also_where_no_space_ends_it(text, name, is_there):
    assert spells(fold(text), fold(name)) == is_there
