import codecs
import json
import random
import re

import msgspec
import pytest
from django.test import Client
from django.urls import reverse

from campaigns.archive.refusals import BadArchive
from tests.archives.campaigns import FROZEN, GAMES, frozen, load
from tests.archives.mutations import as_before_step, by_shape, changed, others, path_of, value_at
from tests.helpers.archiving import check, checked
from tests.helpers.tab import tried, url

DATA = (FROZEN / "postfactum-1.json").read_bytes()
DOCUMENTS = {key: frozen(key) for key in GAMES}


def refusal(data):
    with pytest.raises(BadArchive) as refused:
        check(data if isinstance(data, bytes) else json.dumps(data).encode())
    return str(refused.value)


def first_of(key, kind):
    steps = enumerate(DOCUMENTS[key]["steps"])
    places = ((at, index, each) for at, step in steps for index, each in enumerate(step["entries"]))
    return next(f"steps[{at}].entries[{index}]" for at, index, each in places if each["kind"] == kind)


@pytest.mark.parametrize(
    "resave",
    [
        pytest.param(lambda text: codecs.BOM_UTF8 + text.encode(), id="BOM"),
        pytest.param(lambda text: text.replace("\n", "\r\n").encode(), id="CRLF"),
        pytest.param(lambda text: text.replace("\n", "\r").encode(), id="CR"),
        pytest.param(lambda text: text.encode("utf-16"), id="UTF-16"),
        pytest.param(lambda text: text.encode("utf-32"), id="UTF-32"),
        pytest.param(lambda text: text.encode("utf-16-be"), id="UTF-16 without a mark"),
        pytest.param(lambda text: json.dumps(json.loads(text), indent=2, sort_keys=True).encode(), id="reformatted"),
    ],
)
def test_the_way_it_is_saved_changes_nothing(resave):
    def held(data):
        return [msgspec.json.decode(msgspec.json.encode(each)) for each in checked(data)]

    assert held(resave(DATA.decode())) == held(DATA)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "The file is empty"),
        (b"Dear diary", "not an archive"),
        (b"\x89PNG\r\n", "not an archive"),
        (b'{"party": []}', "At format: This is not an archive"),
        (b'{"format": "afterword-account"}', "Choose the whole zip"),
        (b'{"format": "afterword-campaign", "version": 999, "new": 1}', "At version: This is version 999.* Update it"),
        (b'{"format": "afterword-campaign", "version": "1"}', "At version: Expected int, got str"),
        (b'{\n"title": "caf\xe9"}', "At line 2: .* not UTF-8"),
        (b'{\n"a": 1\n"b": 2}', "At line 3, column 1: This is not valid JSON"),
        (b'{\n"a":' + b"[" * 100_000, "It is nested more than 32 deep"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_archive_is_refused(data, message):
    assert re.search(message, refusal(data))


def test_a_file_cut_off_anywhere_names_its_last_line():
    dragon = DATA.index("🐉".encode())
    for end in (dragon + 2, len(DATA) - 2, *random.Random(0).sample(range(1, len(DATA) - 2), 25)):
        line = DATA.count(b"\n", 0, end) + 1
        assert re.match(rf"At line {line}, column [\d,]+: The file is cut off", refusal(DATA[:end]))


def test_the_operator_sets_the_limits(settings):
    settings.IMPORT_DEPTH = 5
    assert refusal(DATA).startswith("At state.oracle.house_rules: It is nested more than 5 deep")
    settings.IMPORT_SIZE = 2**20
    assert "larger than 1 MB" in refusal(DATA + b" " * 2**20)


PARTY, NOTES = DOCUMENTS["postfactum"]["state"]["party"], DOCUMENTS["postfactum"]["notes"]
MET, LEFT = first_of("postfactum", "postfactum.encountered"), first_of("postfactum", "postfactum.departed")
CALL = first_of("postfactum", "postfactum.called")
SCENARIO = first_of("fate", "fate.scenario")


@pytest.mark.parametrize(
    ("key", "path", "value", "place"),
    [
        ("postfactum", "game", "chess", "game"),
        ("postfactum", "title", " ", "title"),
        ("postfactum", "title", "x" * 121, "title"),
        ("postfactum", "html", "<script>", "the top"),
        ("postfactum", "played_at", "0001-01-01T00:00:00+05:00", "played_at"),
        ("postfactum", "notes[1].edited_at", "2026-01-01T00:00:00", "notes[1].edited_at"),
        ("postfactum", "notes[1].markdown", "x" * 100_001, "notes[1].markdown"),
        ("postfactum", "notes[1].code", NOTES[0]["code"], "notes[1].code"),
        ("postfactum", "notes[1].number", NOTES[0]["number"], "notes[1].number"),
        ("postfactum", "notes[1].place", 10**9, "notes[1].place"),
        ("postfactum", "notes[1].continues", -1, "notes[1].continues"),
        ("postfactum", "notes[2].rank", 0, "notes[2].rank"),
        ("postfactum", "notes[2].tells", 1, "notes[2].tells"),
        ("postfactum", "notes[2].made_at", None, "notes[2]"),
        ("postfactum", "cast[1].name", "VÖSS", "cast[1].name"),
        ("postfactum", "cast[1].name", "a|b", "cast[1].name"),
        ("postfactum", "drafts[0].box.code", "x", "drafts[0].box.code"),
        ("postfactum", "steps[3].typed", "a=1&" * 6000, "steps[3].typed"),
        ("postfactum", "steps[3].before.party.gold", 5, "steps[3].before.party"),
        ("postfactum", "steps[3].before.party.xp", -1, "steps[3].before.party.xp"),
        ("postfactum", "steps[3].before.party.number", 10**6, "steps[3].before"),
        ("postfactum", "state.party.members[0].sp", 1000, "state.party.members[0].sp"),
        ("postfactum", "state.party.members[0].number", PARTY["number"], "state"),
        ("postfactum", "state.party.members[0].expertise[0].dangers", [10**6], "state.party.members[0].expertise"),
        ("postfactum", "state.expedition.faced", 61, "state.expedition.faced"),
        ("postfactum", "state.expedition.route[0].danger", 10**6, "state.expedition.route[0].danger"),
        ("postfactum", "state.expedition.roll.faces[0]", 7, "state.expedition.roll.faces"),
        ("postfactum", "state.oracle.recent", [], "state.oracle.recent"),
        ("postfactum", "state.oracle.recent[0].roll.faces", [1], "state.oracle.recent[0].roll"),
        ("postfactum", f"{MET}.kind", "fate.rolled", f"{MET}.kind"),
        ("postfactum", f"{MET}.number", 1, f"{MET}.number"),
        ("postfactum", f"{MET}.fact.loss", 10**40, f"{MET}.fact.loss"),
        ("postfactum", f"{MET}.fact.blow.tolls[0].after", 10**9, f"{MET}.fact.blow.tolls[0].after"),
        ("postfactum", f"{LEFT}.fact.order", [], f"{LEFT}.fact"),
        ("postfactum", f"{LEFT}.fact.journey.legs[0].row", 99, f"{LEFT}.fact.journey.legs[0]"),
        ("postfactum", CALL.rpartition("[")[0], [], CALL.partition(".")[0]),
        ("fate", "state.aspects[1].slot", DOCUMENTS["fate"]["state"]["aspects"][0]["slot"], "state.aspects"),
        ("fate", "state.aspects[0].foe", 10**6, "state.aspects[0].foe"),
        ("fate", "state.roll.attempt.aspect", 10**6, "state.roll.attempt.aspect"),
        ("fate", "state.roll.hero.roll", None, "state.roll.hero.roll"),
        ("fate", "state.scene", None, "state.roll"),
        ("fate", SCENARIO.rpartition("[")[0], [], SCENARIO.partition(".")[0]),
    ],
    ids=lambda value: str(value)[:40],
)
def test_an_edit_is_refused_with_its_place(key, path, value, place):
    assert refusal(changed(DOCUMENTS[key], path_of(path), value)).startswith(f"At {place}: ")


def test_a_message_quotes_little_of_the_file():
    message = refusal(DOCUMENTS["fate"] | {"game": "line\n" * 10_000})
    assert len(message) < 400
    assert "\n" not in message


MUTANTS = 25


def mutant(document, shapes, chance):
    path = chance.choice(chance.choice(shapes))
    edited = changed(document, path, chance.choice(others(value_at(document, path))))
    if len(path) < 3 or path[0] != "steps":
        return path, edited
    return path, as_before_step(edited, path[1] + (path[2] != "before"))


def opens(owner, client, path, document):
    try:
        campaign = load(owner, document)
    except BadArchive as error:
        campaign, refused = None, str(error)
    if campaign is None:
        assert (refused[:3], owner.campaigns.count()) == ("At ", 0), path
        return False
    pages = [client.get(url(name, campaign)) for name in ("play", "chronicle", "recover", "download-archive")]
    token = campaign.share_links.create().token
    pages += [client.get(reverse(name, args=[token])) for name in ("read", "read-portrait", "read-chronicle")]
    pages.append(client.post(url("undo", campaign), {"revision": campaign.revision}))
    assert [page.status_code for page in pages] == [200] * 7 + [302 if document["steps"] else 422], path
    return True


@pytest.mark.slow
@pytest.mark.parametrize("key", GAMES)
def test_a_mutated_archive_is_refused_or_its_pages_work(owner, key):
    chance, shapes, client = random.Random(0), by_shape(DOCUMENTS[key]), Client()
    client.force_login(owner)
    opened = [tried(opens, owner, client, *mutant(DOCUMENTS[key], shapes, chance)) for _ in range(MUTANTS)]
    assert set(opened) == {True, False}
