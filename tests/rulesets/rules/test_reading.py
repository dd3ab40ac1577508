"""Reading and merging packages."""

import json
import re
from contextlib import suppress

import pytest

from campaigns.rulesets.rules import limits
from campaigns.rulesets.rules.contents import (
    Asset,
    Collection,
    FieldKind,
    Kind,
    Method,
    Move,
    RollType,
    Site,
    Table,
    Truth,
    Using,
)
from campaigns.rulesets.rules.ids import normalised
from campaigns.rulesets.rules.merging import matches, merged
from campaigns.rulesets.rules.reading import BadPackage, is_package, read_package
from campaigns.rulesets.rules.text import links, plain
from tests.rulesets.packages import BARROWS, BRAVE, BRAVE_AT, SALTMARSH, TRADE, TRADE_AT, changed, ruleset_of


def test_the_samples_are_understood_whole_and_have_every_kind_of_thing():
    ruleset = ruleset_of(SALTMARSH, BARROWS)
    assert [each.unread for each in ruleset.packages] == [(), ()]
    moves, assets = ruleset.every(Move), ruleset.every(Asset)
    assert {each.roll_type for each in moves} == set(RollType)
    assert {way.method for each in moves for way in each.conditions} == set(Method)
    holders = [*assets, *(ability for each in assets for ability in each.abilities)]
    assert {field.kind for each in holders for field in each.fields} == set(FieldKind)
    assert [each.label for each in ruleset.stats] == ["Grit", "Guile", "Lore", "Grace"]
    assert ruleset.impacts[0].prevents_recovery == ("vigour",)
    assert [each.name for each in ruleset.yes_or_no] == ["Low Water", "Even", "High Water"]
    assert [each.name for each in ruleset.inspiration] == ["Action", "Theme"]
    named = re.findall(r"(?:datasworn:|>)([a-z_.]+:[\w./]+)", (SALTMARSH + BARROWS).decode())
    assert named
    assert set(named) <= set(ruleset.entries)


def test_a_move_and_an_asset():
    ruleset = ruleset_of()
    oath = ruleset.get("move:saltmarsh/oath/keep_your_oath", Move)
    assert (oath.track_kind, oath.allows_burn, oath.conditions[0].method) == ("Oath", False, Method.CHOICE)
    assert oath.outcomes[0].startswith("On a __miss__")
    assert oath.credit.startswith("Saltmarsh by The Afterword project")
    otter = ruleset.get("asset:saltmarsh/companion/otter", Asset)
    assert [(each.key, each.high) for each in otter.fields] == [("name", None), ("health", 3), ("fled", 1)]
    assert otter.abilities[0].enhancements[0].conditions[0].options[0].using is Using.CONTROL
    assert otter.abilities[2].raises == (("health", 4),)
    (ability, *_) = ruleset.get("asset:saltmarsh/calling/tide_reader", Asset).abilities
    assert ruleset.get(ability.moves[0], Move).ability == ability.id


def test_version_0_0_10_is_read_with_the_later_ids():
    table = {"_id": "old/oracles/cost/small", "name": "Small", "rows": [{"min": 1, "max": 100, "text": "Rain"}]}
    move = {
        "_id": "old/moves/fate/pay",
        "name": "Pay",
        "roll_type": "no_roll",
        "text": "See [this](id:old/collections/oracles/cost).\n\n{{table:old/oracles/cost/small}}",
        "oracles": ["old/oracles/cost/small"],
    }
    option = {"min": 1, "max": 100, "description": "It fell.", "table": table["rows"]}
    document = {
        "_id": "old",
        "type": "ruleset",
        "datasworn_version": "0.0.10",
        "moves": {"fate": {"name": "Fate", "contents": {"pay": move}}},
        "oracles": {"cost": {"name": "Cost", "contents": {"small": table}}},
        "truths": {"sky": {"name": "Sky", "options": [option]}},
    }
    ruleset = ruleset_of(json.dumps(document).encode())
    pay = ruleset.get("move:old/fate/pay", Move)
    assert links(pay.text) == ["oracle_collection:old/cost"]
    assert plain(pay.text) == "See this."
    assert ruleset.get(pay.tables[0], Table).rows[0].high == 100
    assert ruleset.get(ruleset.get("truth:old/sky", Truth).options[0].tables[0], Table).rows[0].text == "Rain"
    assert normalised("*/assets/rite/*/abilities/*/moves/*") == "asset.ability.move:*/rite/*.*.*"


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("move:*/venture/*", True),
        ("move:**", True),
        ("move:**/venture/**/brave_the_marsh", True),
        ("move:*/*", False),
        ("move:*/oath/*", False),
        ("asset:**", False),
        ("move:" + "**/" * 60 + "nothing", False),
    ],
)
def test_patterns(pattern, expected):
    assert matches(pattern, BRAVE) is expected


def test_an_expansion_replaces_and_adds():
    ruleset = ruleset_of(SALTMARSH, BARROWS)
    landmark = "oracle_rollable:saltmarsh_barrows/barrows/landmark"
    assert ruleset.entries["oracle_rollable:saltmarsh/marsh/landmark"].id == landmark
    assert ruleset.get("oracle_collection:saltmarsh/marsh", Collection).contents[0] == landmark
    assert [each.name for each in ruleset.every(Table)].count("Landmark") == 1
    person = ruleset.entries["oracle_collection:saltmarsh_barrows/person"]
    assert [ruleset.entries[id].name for id in person.contents] == ["Name", "Trade", "Wish", "Keepsake"]
    assert [each.name for each in ruleset.shelved(Kind.TABLES)].count("Person") == 1
    assert [row.text for row in ruleset.every(Site)[0].denizens[:3]] == ["Brine Wight", "Grave robber", ""]
    assert {"Person: Name", "Village: Name", "Trade", "Size: Seaward"} <= {e.full_name for e in ruleset.every(Table)}


def test_a_replacing_move_answers_to_the_old_id_but_within_one_package_both_stay():
    over = changed("moves/barrow/contents/go_deeper/replaces", ["move:*/venture/brave_the_marsh"], BARROWS)
    assert ruleset_of(SALTMARSH, over).entries[BRAVE].replaced == (BRAVE,)
    assert ruleset_of(changed("moves/venture/contents/barter/replaces", [BRAVE])).entries[BRAVE].id == BRAVE


@pytest.mark.parametrize(
    ("path", "value", "said", "gone"),
    [
        (f"{BRAVE_AT}/roll_type", "card_draw", "“Brave the Marsh” is left out. At moves/venture", BRAVE),
        (f"{TRADE_AT}/dice", "1000d1000", "is not dice", TRADE),
        (f"{TRADE_AT}/rows/0/roll/min", 9, "rows/0/roll/min: a range cannot run from 9 down to 1", TRADE),
        (f"{TRADE_AT}/rows/0/text", "x" * (limits.MAX_TEXT + 1), "at most 20,000 characters", TRADE),
        (f"{BRAVE_AT}/trigger/conditions/0/roll_options/0/using", "luck", "“luck” is not understood", None),
        ("spells", {"light": {}}, "“spells” is not understood, in the package", None),
    ],
    ids=range(6),
)
def test_what_is_not_understood_is_named_and_costs_nothing_else(path, value, said, gone):
    package = read_package(changed(path, value))
    (line,) = package.unread
    assert said in line
    assert {each.id for each in read_package(SALTMARSH).entries} - {each.id for each in package.entries} == {gone} - {
        None
    }


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (SALTMARSH[:900], "cut short"),
        (b"[]", "not a Datasworn package"),
        (b"[" * 100_000, "nested too deeply"),
        (b" " * (limits.MAX_FILE + 1), "at most 10 MB"),
        (changed("datasworn_version", "1.0.0"), "reads 0.0.10 to 0.2.0"),
        (changed("type", "expansion"), "At ruleset: it is missing"),
        (changed("_id", "../up"), "At _id"),
        (changed("rules/condition_meters/nerve/max", "four"), "At rules/condition_meters/nerve/max"),
        (changed("rules/stats", {f"s{each}": {} for each in range(41)}), "at most 40"),
        (changed(f"{TRADE_AT}/rows", [{"text": "*" * 20_000}] * 11), "other marks"),
        (changed(f"{TRADE_AT}/replaces", ["move:*"] * 51), "at most 50 patterns"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(BadPackage, match=cause):
        read_package(data)


def test_any_encoding_reads_alike_and_is_known_for_a_package():
    data = SALTMARSH.decode().encode("utf-16")
    assert read_package(data) == read_package(SALTMARSH)
    assert is_package(data)
    assert not is_package(json.dumps({"markdown": SALTMARSH.decode()}).encode())


def paths(node, way=""):
    for key, each in node.items() if isinstance(node, dict) else list(enumerate(node))[:1]:
        yield f"{way}{key}"
        if isinstance(each, dict | list):
            yield from paths(each, f"{way}{key}/")


def test_no_misshapen_value_does_more_than_refuse():
    base, read = read_package(SALTMARSH), 0
    for turn, path in enumerate(paths(json.loads(BARROWS))):
        with suppress(BadPackage):
            merged([base, read_package(changed(path, [None, 7, "x", [[]], {"a": 1}, True][turn % 6], BARROWS))])
            read += 1
    assert read > 100
