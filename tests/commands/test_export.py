import io
import re

import pytest
from django.core.management import CommandError, call_command

from campaigns.play.rules import asking
from oracle.rules.answers import Odds
from tests.helpers.archiving import export
from tests.helpers.stages import campaign_at, jot
from tests.helpers.tab import url
from tests.publishing.stories import make


@pytest.fixture
def run(monkeypatch):
    monkeypatch.setattr("config.management.commands.export.prepare_database", lambda: None)

    def run(code, format, path, *flags):
        call_command("export", str(code), "--format", format, "--output", path, *flags, stdout=(said := io.StringIO()))
        return said.getvalue()

    return run


@pytest.mark.parametrize("flags", [[], ["--dice"], ["--outcomes"], ["--private"], ["--dice", "--private"]])
def test_a_book_is_the_one_that_the_page_gives_and_has_the_story_alone_unless_asked(
    run, tab, campaign, tmp_path, flags
):
    jot(campaign, "The tide came in. %%So did the traitor.%%")
    make(campaign, asking.ask, text="Is it dawn?", odds=Odds.GREAT)
    assert run(campaign.code, "markdown", path := tmp_path / "book.md", *flags) == f"Wrote {path}\n"
    ticks = {"dice": "outcomes"} if "--outcomes" in flags else {flag[2:]: "on" for flag in flags}
    assert path.read_bytes() == tab.client.get(url("download", campaign, format="markdown", **ticks)).getvalue()
    assert ("traitor" in path.read_text()) == ("--private" in flags)
    assert ("Is it dawn?" in path.read_text()) == ("--dice" in flags or "--outcomes" in flags)
    assert ("great odds" in path.read_text()) == ("--dice" in flags)


def test_a_book_cannot_have_both_the_dice_and_only_their_outcomes(run, campaign, tmp_path):
    with pytest.raises(CommandError, match="--outcomes: not allowed with argument --dice"):
        run(campaign.code, "markdown", tmp_path / "book.md", "--dice", "--outcomes")


def test_an_archive_is_always_whole(run, campaign, tmp_path):
    jot(campaign, "%%A secret.%%")
    run(campaign.code, "archive", tmp_path / "whole.zip")
    assert (tmp_path / "whole.zip").read_bytes() == export(campaign)


def test_volumes_go_to_numbered_files(run, owner, tmp_path, settings, monkeypatch):
    settings.PDF_ENTRIES, campaign = 1.5, campaign_at(owner, "empty")
    monkeypatch.setattr("campaigns.publishing.forms.MAX_VOLUMES_IN_ONE", 2)
    for number in range(3):
        jot(campaign, f"Mark{number}")
    run(campaign.code, "markdown", tmp_path / "book.md")
    found = {path.name: re.findall(r"Mark(\d)", path.read_text()) for path in tmp_path.iterdir()}
    assert found == {"book-1.md": ["0"], "book-2.md": ["1"], "book-3.md": ["2"]}


def test_a_wrong_code_or_folder_is_named(run, campaign, tmp_path):
    with pytest.raises(CommandError, match="No campaign has the code 'nine'"):
        run("nine", "epub", tmp_path / "book")
    with pytest.raises(CommandError, match="No such file or directory"):
        run(campaign.code, "epub", tmp_path / "nowhere" / "book")


@pytest.mark.slow
def test_it_needs_no_server(fresh, tmp_path):
    code = fresh.demo()[2][0][0].split("/")[-2]
    for format, start in {"pdf": b"%PDF-", "epub": b"PK", "archive": b"PK"}.items():
        fresh.output("export", code, "--format", format, "--output", tmp_path / format)
        assert (tmp_path / format).read_bytes().startswith(start)
