"""A package's Markdown as HTML."""

from bs4 import BeautifulSoup
from django.utils.html import format_html

from campaigns.rulesets import markup
from tests.rulesets.packages import BRAVE, TRADE, TRADE_AT, changed, ruleset_of

RULESET = ruleset_of()


def html(markdown, ruleset=RULESET):
    return markup.html(ruleset, markdown, lambda entry, words: format_html('<a id="{}">{}</a>', entry.id, words))


def soup(*args):
    return BeautifulSoup(html(*args), "html.parser")


def test_a_link_to_an_entry_is_the_callers_and_any_other_is_its_words():
    text = f"[*Go*](datasworn:{BRAVE}), [gone](datasworn:move:a/b) and [out](https://example.org/)"
    assert html(text) == f'<p><a id="{BRAVE}"><em>Go</em></a>, gone and out</p>'


def test_a_strangers_text_stays_text():
    kept = "<b onclick=x>hi</b> [[Name]] %%aside%% {{ user }} {% csrf_token %}"
    page = soup(f"{kept} ![a](https://example.org/a.png)\n\n<script>1</script>\n\n```<i>\n<i>\n```")
    assert {each.name for each in page.find_all()} == {"p", "pre"}
    assert kept in page.text
    assert "example.org" not in str(page)


def test_embeds():
    page = soup("Roll {{table>" + TRADE + "}} now.", ruleset_of(changed(f"{TRADE_AT}/name", "<i>Work")))
    assert [each.name for each in page.children] == ["p", "div"]
    assert (page.caption.a["id"], page.caption.text, len(page.select("tbody tr"))) == (TRADE, "<i>Work", 6)
    columns = soup("{{table_columns>move:saltmarsh/fate/ask_the_tide}}")
    assert [each.text for each in columns.select("thead a")] == ["Low Water", "Even", "High Water"]
    assert [each.text for each in columns.select("tbody tr")[0]] == ["1–20", "1–50", "1–80", "Yes"]
    assert "When you take a risk" in soup("{{text>" + BRAVE + "}}").text


def test_embedding_is_bounded():
    embed = "{{table>" + TRADE + "}}"
    looped = ruleset_of(changed(f"{TRADE_AT}/rows/0/text", embed + "x" * 15_000))
    page = soup(embed * 300, looped)
    assert (len(page.select("table")), len(page.select("table table"))) == (3, 0)
    assert len(html("|a" * 3000 + "\n" + "|-" * 3000 + "\nb" * 3000)) < 30_000
