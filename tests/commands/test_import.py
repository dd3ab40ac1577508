import pytest

from tests.archives.campaigns import FROZEN
from tests.importer.journals import VAULT


def test_it_takes_a_folder_an_archive_or_an_account_and_names_what_it_skips(fresh, tmp_path):
    fresh.shell("User.objects.create_user('ann')")
    for name, data in VAULT.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
    printed = fresh.output("import", tmp_path / "Fen", "--user", "ann")
    assert printed.startswith("“Fen” is imported.")
    assert ("Fen/rules.pdf: It is neither" in printed, printed.count("\nPlay: http")) == (True, 1)
    assert fresh.output("import", FROZEN / "account-1.zip", "--user", "ann").count("Play: http") == 2
    assert "No such file" in fresh.refusal("import", tmp_path / "none.md", "--user", "ann")
    assert "No account" in fresh.refusal("import", FROZEN / "fate-1.json", "--user", "bo")


@pytest.mark.slow
def test_a_terminal_that_lacks_a_letter_still_hears_that_the_work_is_done(fresh, tmp_path):
    name, _, _ = fresh.demo()
    (journal := tmp_path / "log.md").write_text("# 潮\n\nThe tide came in.", "utf-8")
    said = fresh.output("import", journal, "--user", name, PYTHONIOENCODING="ascii")
    assert said.startswith(r"\u201c\u6f6e\u201d is imported.")
