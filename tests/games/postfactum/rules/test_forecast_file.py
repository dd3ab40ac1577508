import json
import re

import pytest

from campaigns.games.postfactum.rules.forecast import odds, party_file
from campaigns.games.postfactum.rules.forecast.party_file import BadPartyFile
from tests.games.postfactum.rules.fresh_party import FIGURES, FILE

AID = {"name": "First aid", "level": 3, "dangers": ["Flame", "Frost", "Poison", "Disease"]}


def read(data):
    return party_file.read(party_file.decode(data).text)


def file(member=(), **fields):
    whole = {"party": [{"name": "Zoë", "sp": 6, **dict(member)}], "dangers": ["Flame", "Curse"], **fields}
    return json.dumps(whole, ensure_ascii=False).encode()


def test_a_fresh_party_has_its_known_figures():
    plan = odds.plan(*read(json.dumps(FILE).encode()))
    assert plan.margin == 0
    for risk, figures in zip(plan.risks, FIGURES, strict=True):
        found = [risk.odds.everyone_home, risk.odds.wiped_out, risk.expected_xp, *dict(risk.odds.survival).values()]
        assert found == pytest.approx(figures, abs=1e-9)


def test_the_optional_fields_are_read_and_dangers_match_in_any_case():
    member = {"resources": 2.0, "expertise": {"CURSE": 4, "Frost": 9}, "broad": [AID]}
    found, up_to = read(file(member, house_rules={"resources": "own", "broad_rounding": "up"}, up_to=10))
    (zoe,) = found.party
    assert (zoe.resources, zoe.narrow, zoe.broad) == (2, (0, 4), (3, 0))
    assert (found.own_resources, found.round_up, up_to) == (True, True, 10)
    plain, up_to = read(file())
    assert (plain.own_resources, plain.round_up, up_to) == (False, False, 4)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_the_encoding_changes_nothing(encoding):
    assert read(file().decode().encode(encoding)) == read(file())


REFUSALS = [
    (file({"sp": 0}), "party[0].sp"),
    (file({"sp": 1000}), "party[0].sp"),
    (file({"sp": True}), "party[0].sp"),
    (file({"sp": 1.5}), "party[0].sp"),
    (file({"sp": float("nan")}), "party[0].sp"),
    (file({"resources": -1}), "party[0].resources"),
    (file({"name": " "}), "party[].name"),
    (file({"resou\nrces": 1}), "resou rces"),
    (file({"expertise": {"Flame": 1000}}), "party[0].expertise['Flame']"),
    (file({"expertise": {"Flame": "3"}}), "party[0].expertise['Flame']"),
    (file({"expertise": {"Flame": 1, "flame": 2}}), "party[0].expertise: 'flame' is there twice"),
    (file({"broad": [AID | {"level": -1}]}), "party[0].broad[0].level"),
    (file({"broad": [AID | {"dangers": ["Flame"]}]}), "party[0].broad[0].dangers"),
    (file(party=[]), "party:"),
    (file(party=[{"name": str(at), "sp": 1} for at in range(13)]), "party:"),
    (file(party=[{"name": "Ann", "sp": 1}] * 2), "party[].name"),
    (file(party=[{"name": "Ann"}]), "`sp`"),
    (file(dangers=[]), "dangers:"),
    (file(dangers=[str(at) for at in range(101)]), "dangers:"),
    (file(dangers=["Flame", "FLAME"]), "dangers:"),
    (file(up_to=0), "up_to"),
    (file(up_to=11), "up_to"),
    (file(house_rules={"resources": "mine"}), "house_rules.resources: Expected `shared` or `own`"),
    (file(house_rules={"broad_rounding": "half"}), "house_rules.broad_rounding: Expected `down` or `up`"),
    (b'{"up_to": 1, "up_to": 2}', "'up_to' stands twice"),
    (b"[]", "the file"),
    (file().decode().encode("utf-16")[:-1], "damaged"),
    (b"", "line 1, column 1"),
    (b'{"party": "\\ud800"}', "not text"),
    (b"[" * 100_000, "nested too deeply"),
    (file() + b" " * party_file.MAX_BYTES, "at most 1,000,000 bytes"),
]


@pytest.mark.parametrize(("data", "named"), REFUSALS, ids=[named for _, named in REFUSALS])
def test_a_refusal_is_one_line_that_names_the_field(data, named):
    with pytest.raises(BadPartyFile, match=re.escape(named)) as refusal:
        read(data)
    assert len(str(refusal.value).splitlines()) == 1
