from campaigns.games.anygame.rules import marking
from campaigns.games.anygame.rules.parts import CounterPart, Shape, TrackPart
from campaigns.games.anygame.rules.recorded import Mechanic, Recorded
from campaigns.journal.facts import Gist
from tests.games.anygame.rules.sheets import number, with_sheet
from tests.helpers.moving import make


def test_a_filled_clock_is_an_outcome_and_its_marks_and_a_counter_are_not():
    state = with_sheet(TrackPart(name="Doom", shape=Shape.CLOCK, high=2), CounterPart(name="Luck", high=2))
    doom, luck = (make(marking.adjust, state, part=number(state, name), by=2).facts for name in ("Doom", "Luck"))
    assert [fact.gist for fact in (*doom, *luck)] == [None, Gist("", "“Doom” has run its course"), None]


def test_of_an_imported_journals_mechanics_only_outcomes_in_words_are_left():
    hit, damage = Mechanic("Strike", "4 + 2 against 3", "Strong hit"), Mechanic("Damage", "2d6", "7")
    assert Recorded((hit, damage, Mechanic("Health", "5 to 4"))).gist == Gist("Strike", "Strong hit")
    assert Recorded((hit, Mechanic("Is it dead?", "", "No"))).gist == Gist("", "Strike: Strong hit; Is it dead? No")
    assert Recorded((damage,)).gist is None
