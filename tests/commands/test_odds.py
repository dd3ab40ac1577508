import json

import pytest

from tests.games.postfactum.rules.fresh_party import FIGURES, FILE


@pytest.mark.slow
def test_it_prints_the_odds_as_json_and_refuses_a_bad_file_in_one_line(unused, tmp_path):
    path = tmp_path / "party.json"
    path.write_text(json.dumps(FILE))
    printed = unused.output("odds", path)
    names = [member["name"] for member in FILE["party"]]
    risks = [
        {
            "dice": dice,
            "everyone_home": pytest.approx(home, abs=1e-9),
            "wiped_out": pytest.approx(wiped, abs=1e-9),
            "expected_xp": pytest.approx(xp, abs=1e-9),
            "survival": pytest.approx(dict(zip(names, own, strict=True)), abs=1e-9),
        }
        for dice, (home, wiped, xp, *own) in enumerate(FIGURES, 1)
    ]
    assert json.loads(printed) == {"exact": True, "margin": 0, "risk": risks}
    path.write_text(json.dumps(FILE | {"dangers": ["Böen"], "up_to": 1}, ensure_ascii=False), "cp1252")
    assert "read as Windows-1252" in unused.run("odds", path).stderr
    path.write_text(json.dumps(FILE | {"up_to": 11}))
    assert "party.json: up_to: " in unused.refusal("odds", path)
