"""Whatever play or an importer can store, however large or odd, exports, imports and restores."""

import io
import json
import random
from functools import partial
from uuid import uuid4

import pytest
from django.test import Client

from campaigns.archive import account
from campaigns.archive.backup import saving
from campaigns.games.anygame.rules import decks
from campaigns.games.anygame.rules.parts import MAX_CARD, MAX_CARDS, MAX_MEANINGS, DeckPart, Meaning, Pack
from campaigns.games.anygame.rules.recorded import Mechanic, Recorded
from campaigns.jobs.work import Work
from campaigns.journal import quota
from campaigns.journal.cast import subjects
from campaigns.journal.writing import notes
from campaigns.play.engine import steps
from campaigns.play.rules import limits, tray
from campaigns.play.rules.moves import IllegalMove, Outcome
from oracle.dice import SystemDice
from oracle.dice.notation import read_several
from oracle.storable import storable, storable_json
from tests.archives.campaigns import GAMES, copied, load
from tests.archives.largest import Largest
from tests.commands.installation import Installation, new_database
from tests.helpers.anygame_stages import blank, part, with_parts
from tests.helpers.archiving import export, exported
from tests.helpers.factories import UserFactory
from tests.helpers.playing import play, present, redo, undo
from tests.helpers.stages import enrol
from tests.helpers.tab import url
from tests.importer.journals import brought

D6 = partial(tray.roll_dice, rolls=read_several("1d6"), label="")


def assert_goes_round(campaign):
    archive = export(campaign)
    copy = load(UserFactory(), archive)
    assert export(copy) == archive
    return copy


@pytest.mark.slow
def test_a_large_deck_is_in_its_archive_and_its_steps_once(owner):
    chance = random.Random(0)
    rows = tuple(chance.randbytes(350).hex() for _ in range(MAX_CARDS))
    campaign = with_parts(owner, DeckPart(name="Omens", pack=Pack.TABLE, rows=rows))
    deck = part(campaign, "Omens").number
    with steps.lock_game(campaign) as locked:
        for turn in range(150):
            move = D6 if turn % 3 else partial(decks.draw, deck=deck)
            steps.play(locked, campaign.revision, move, SystemDice(chance))
        last = locked.state
        for _ in range(30):
            steps.undo(locked, campaign.revision)
    for stored in (campaign.steps, campaign.undone_steps):
        *others, with_deck = sorted(quota.weight([each]) for each in stored.all())
        assert max(others) < 2000 < 100_000 < with_deck
    # Once for the present, and once where it was added.
    assert len(export(campaign)) < 1.3 * len("".join(rows))
    copy = assert_goes_round(campaign)
    for _ in range(30):
        redo(copy)
    assert present(copy) == last
    # As release 1.1 wrote it, which is read from a temporary file.
    assert export(load(owner, exported(campaign))) == export(campaign)


def test_a_draw_of_the_most_and_longest_meanings_imports_also_in_an_accounts_zip(owner):
    meanings = tuple(Meaning("Hearts", "é" * MAX_CARD) for _ in range(MAX_MEANINGS - 5))
    campaign = with_parts(owner, DeckPart(name="Omens", pack=Pack.STANDARD, meanings=meanings))
    (drawn,) = play(campaign, decks.draw, *[1] * 13, deck=part(campaign, "Omens").number, count=13)
    assert len(str(drawn.data)) > 2 * 2**20
    assert_goes_round(campaign)
    account.pack(owner, packed := io.BytesIO(), Work())
    packed.seek(0)
    assert account.import_account(UserFactory(), packed, Work()) == (1, 0)


def test_play_refuses_a_step_that_no_import_would_take(owner):
    campaign = blank(owner)
    facts = (Recorded((Mechanic("A roll"),)),) * (limits.MAX_ENTRIES + 1)
    with pytest.raises(IllegalMove, match=r"more than one step can keep\. It has more than 1,000 entries"):
        play(campaign, lambda state, kit: Outcome(state, "it", facts))
    assert not campaign.steps.exists()


def test_a_heading_that_followed_an_undone_step_imports(owner):
    campaign = blank(owner)
    play(campaign, D6, 3)
    notes.write(campaign, uuid4(), "An interlude", heading="chapter")
    notes.mark_following(undo(campaign), None)
    assert assert_goes_round(campaign).notes.get().undone


def test_a_page_keeps_only_as_many_former_names_as_an_archive_takes(owner, monkeypatch):
    monkeypatch.setattr(subjects, "MAX_FORMER_NAMES", 1)
    subject = enrol(campaign := blank(owner), "One")
    subject.name = "Two"
    subjects.save(campaign, subject, 1)
    subject.name = "Three"
    with pytest.raises(subjects.NotSaved, match="other names"):
        subjects.save(campaign, subject, 2)


def test_json_is_made_storable_as_its_text_would_be():
    chance = random.Random(0)
    letters = [*map(chr, range(0x82)), "\\", "\\u0000", "\\b", "🐉", "\ud83dx", "x\udc09"]
    for text in ("".join(chance.choices(letters, k=6)) for _ in range(3000)):
        assert json.loads(storable_json(json.dumps(text).encode())) == storable(text)
    assert json.loads(storable_json(b'"\x7f\\u001F\\u000A"')) == "\ufffd\ufffd\n"


ESCAPED = {
    "iron-vault": '```iron-vault-mechanics\nmove "Wade\\u{0}\\b" {\n  - "Cold\\u{1}"\n}\n'
    'oracle name="A\\u{7f}" result="\\u{0}" roll=3\n```',
    "yaml": '---\ntitle: "A\\0\\a"\nmood: ["\\e", "\\ud83d"]\n---\nRain &#0; &#1;.',
    "json": '{"title": "A\\u0000", "aliases": ["\\u0001x"], "type": "character", "age": "\\b"}\nRain.',
    "toml": '+++\ntitle = "A\\u0001"\ntype = "npc"\n"\\b" = "\\u0002"\n+++\nRain.',
    "link": "Rain [[A%00b]] and [x](A%00b.md) and ![a%01](b%00.png).",
}


@pytest.mark.parametrize("text", ESCAPED.values(), ids=ESCAPED)
def test_no_escape_brings_a_control_code_into_a_journal(owner, text):
    campaign, _ = brought(owner, {"Session 1.md": f"{text}\n", "People/Ansa.md": f"{text}\n", "Session 2.md": "Sun."})
    stored = [campaign.title, *(list(rows.values()) for rows in (campaign.entries, campaign.steps.defer("packed")))]
    stored += [list(rows.values()) for rows in (campaign.notes, campaign.subjects, campaign.mentions)]
    text = json.dumps(stored, default=lambda _: "").encode()
    assert storable_json(text) == text
    assert_goes_round(campaign)


def test_a_control_code_that_release_1_1_stored_or_downloaded_opens_as_a_mark(owner):
    campaign = blank(owner)
    play(campaign, lambda state, kit: Outcome(state, "it\x01", (Recorded((Mechanic("Wade\x08"),)),)))
    old = json.loads(json.dumps(exported(campaign)).replace("\\ufffd", "\\u0000")) | {"version": 3}
    for copy in (copied(owner, campaign), load(owner, old)):
        assert (copy.steps.get().label, copy.entries.get().caption) == ("it\ufffd", "Wade\ufffd")


@pytest.mark.slow
def test_a_journal_with_the_longest_of_everything_imports(owner):
    long, client = "ﷺ🐉é" * 3000, Client()
    person = f"---\naliases: [{', '.join(f'{at}{long[:200]}' for at in range(60))}]\nrole: {long}\n---\n{long * 15}"
    block = f'```iron-vault-mechanics\nmove "{long}" {{\n' + f'- "{long[:500]}"\n' * 50 + "}\n```"
    log = f"---\ntitle: {long}\n---\n# {long}\n\n[N:{long[:200]}|{long[:900]}]\n? {long}\n"
    log += f"-> {long}\n\n{block}\n\n{long * 25}"
    campaign, _ = brought(owner, {f"People/{long[:150]}.md": person, "Session 1.md": log, "Session 2.md": log})
    assert campaign.notes.count() > 4
    copy = assert_goes_round(campaign)
    client.force_login(copy.owner)
    assert client.get(url("play", copy)).status_code == 200


@pytest.mark.slow
@pytest.mark.parametrize("key", GAMES)
def test_random_play_with_every_field_at_its_limit_imports_and_restores(owner, key, tmp_path):
    (game, player), chance = GAMES[key], random.Random(key)
    campaign = steps.begin(owner, game, "At random", player.first_state(chance))
    typist = Largest(campaign, chance)
    for turn in range(3):
        with steps.lock_game(campaign) as locked:
            for _ in range(10):
                steps.play(locked, campaign.revision, player.choose(locked.state, chance), SystemDice(chance))
        typist.explore(url("play", campaign), url("sheet", campaign), within=lambda address: "/moves/" in address)
        if not turn:
            typist.explore(url("journal", campaign), within=lambda address: "/moves/" not in address)
        undo(campaign)
    assert len(typist.taken) > 15
    assert "ﷺ" in str(exported(assert_goes_round(campaign))["state"])
    saving.save(tmp_path / "backup.gz")
    with new_database() as variables:
        far = Installation(tmp_path / "far", **variables)
        far.output("restore", tmp_path / "backup.gz")
        far.output("export", str(campaign.code), "--format", "archive", "--output", tmp_path / "again.zip")
    assert (tmp_path / "again.zip").read_bytes() == export(campaign)
