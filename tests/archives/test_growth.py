"""Whatever an archive repeats or draws out, reading it takes work and memory in step with its size."""

import json
import random
import tracemalloc

import pytest

from campaigns.archive.refusals import BadArchive
from tests.archives.campaigns import FROZEN
from tests.archives.mutations import as_before_step, by_shape, changed, path_of, value_at
from tests.archives.test_pages import upload, with_manifest
from tests.archives.test_refusals import DOCUMENTS, SCENARIO, refusal
from tests.helpers.archiving import check
from tests.helpers.growth import calls


def outcome(data):
    try:
        return check(data)
    except BadArchive as error:
        message = str(error)
    assert len(message) < 700
    return 0


def peak(function, *arguments):
    tracemalloc.start()
    try:
        return function(*arguments), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("name", ["postfactum-2", "fate-2", "anygame-3"])
def test_a_longer_list_or_text_costs_no_more_than_its_share(name):
    document, chance = as_before_step(json.loads((FROZEN / f"{name}.json").read_bytes()), 3), random.Random(0)
    shapes = [paths for paths in by_shape(document) if isinstance(value_at(document, paths[0]), list | str)]
    plain = json.dumps(document).encode()
    (usual, _), sizes = calls(outcome, plain), set()
    for paths in chance.sample(shapes, 50):
        path = chance.choice(paths)
        data = json.dumps(changed(document, path, value_at(document, path) * 100)).encode()
        work, records = calls(outcome, data)
        sizes.add(bool(records))
        assert work / len(data) < 5 * usual / len(plain), path
    assert sizes == {True, False}


def test_a_list_of_tiny_items_is_refused_before_it_is_unpacked():
    data = json.dumps(changed(DOCUMENTS["fate"], path_of("cast[0].former_names"), ["ab"] * 2_000_000)).encode()
    message, most = peak(refusal, data)
    assert message.startswith("At cast[0].former_names: This part is larger")
    assert most < 2 * len(data)


def test_a_tables_rows_are_measured_before_they_are_unpacked(owner, monkeypatch):
    monkeypatch.setattr("campaigns.archive.account.MAX_ROWS_SIZE", 2048)
    page = upload(owner, with_manifest("tables[0].rows", [[1, 1, ""]] * 1000))
    assert "At tables[0].rows: This part is larger than 2 kB" in page.error_beside("file")


STATE = DOCUMENTS["fate"]["state"]
LOOSE = [STATE["aspects"][0] | {"number": 10**6 + at, "slot": 0} for at in range(1000)]


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("steps[0].label", "x" * 5001, "At steps[0].label: Expected str of length <= 5000"),
        ("notes[0].caption", "x" * 5001, "At notes[0].caption: Expected str of length <= 5000"),
        ("steps[0].entries", [value_at(DOCUMENTS["fate"], path_of(SCENARIO))] * 1001, "length <= 1000"),
        (f"{SCENARIO}.fact.title", "x" * 5001, "longer than any that can be typed"),
        (f"{SCENARIO}.fact.title", "x" * 10 * 2**20, "larger than 10,240 kB"),
        ("state.roll.hero.name", "x" * 2**20, "At state: This part is larger than 1,024 kB"),
        ("state.aspects", STATE["aspects"] + LOOSE, "At state: It has more than 1,000"),
    ],
    ids=range(7),
)
def test_what_no_play_could_make_is_refused(path, value, message):
    assert message in refusal(changed(DOCUMENTS["fate"], path_of(path), value))
