from io import StringIO

import pytest
from django.core.management import call_command

from oracle.rules.answers import TABLE, Odds


def ask(*arguments):
    """In this process, which is much faster than a new one."""
    out = StringIO()
    call_command("ask", *arguments, stdout=out)
    return out.getvalue().splitlines()


def test_the_answer_is_alone_on_the_first_line_and_a_minus_can_lead(unused):
    printed = unused.output("ask", "even", "--faces=-0++")
    assert printed.splitlines() == ["Yes-", "Yes, but something goes against you.", "4dF at even odds: -0++ = +1"]


@pytest.mark.parametrize(
    ("odds", "faces", "answer"),
    [
        ("even", "0000", "No++/Yes--"),
        ("even", "0+-0", "Yes--"),
        ("even", "0-+0", "No++"),
        ("good", "0000", "Yes-"),
        ("Great", "++++", "Yes++"),
        ("terrible", "----", "No--"),
    ],
)
def test_real_dice_are_read_in_order(odds, faces, answer):
    assert ask(odds, f"--faces={faces}")[0] == answer


def test_without_faces_it_rolls_and_shows_the_dice_that_gave_the_answer():
    seen = set()
    for _ in range(20):
        answer, _, dice = ask("poor")
        *_, faces, _, total = dice.split()
        assert answer in map(str, TABLE[int(total)][Odds.POOR])
        assert ask("poor", f"--faces={faces}")[0] == answer
        seen.add(faces)
    assert len(seen) > 1


def test_three_faces_are_refused(unused):
    assert "4dF" in unused.refusal("ask", "even", "--faces", "+0-")


def test_unknown_odds_are_refused(unused):
    assert "terrible, poor, even, good, great" in unused.refusal("ask", "likely")
