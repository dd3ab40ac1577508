from io import StringIO

import pytest
from django.core.management import call_command


def test_the_total_is_alone_on_the_first_line_and_a_minus_can_lead(unused):
    printed = unused.output("roll", "-d4", "+", "4d6kh3", "--faces", "2,1,5,3,6")
    assert printed.splitlines() == ["12", "-1d4: 2", "4d6kh3: (1) 5 3 6"]


def test_without_faces_it_shows_the_dice_that_gave_the_total():
    out = StringIO()
    call_command("roll", "3d6+2", stdout=out)
    total, dice = out.getvalue().splitlines()
    assert int(total) == sum(map(int, dice.removeprefix("3d6:").split())) + 2


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["1001d6"], "1,000 dice"), (["2d6", "--faces", "3,4,5"], "Too many faces")]
)
@pytest.mark.slow
def test_a_refusal_is_one_line(unused, arguments, cause):
    assert cause in unused.refusal("roll", *arguments)
