import re
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from oracle.dice import BadFaces, ListedDice, SystemDice
from oracle.dice.notation import read_several
from oracle.dice.results import CountedDice, roll_notation
from oracle.dice.terms import BadNotation


class Command(BaseCommand):
    help = "Rolls dice. The total is alone on the first line; the faces follow, dropped ones in brackets."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("notation", nargs="+", help="such as d20, 3d6+2, 4d6kh3, 3d6!, 4dF+1, d66 or d%%")
        parser.add_argument(
            "--faces", help='real dice in order, as "3,4"; those of an explosion or a reroll after their throw'
        )

    def run_from_argv(self, argv: list[str]) -> None:
        # With a space before it, notation that begins with a minus is not taken for an option.
        super().run_from_argv([f" {each}" if re.match(r"-[0-9dD]", each) else each for each in argv])

    def handle(self, *args: Any, notation: list[str], faces: str | None, **options: Any) -> None:
        try:
            listed = ListedDice(faces or "")
            rolls, dice = read_several(" ".join(notation)), CountedDice(SystemDice() if faces is None else listed)
            results = [roll_notation(each, dice) for each in rolls]
            listed.check_used()
        except (BadNotation, BadFaces) as error:
            raise CommandError(error) from error
        for roll, result in zip(rolls, results, strict=True):
            fallen = (("-" if part.sign < 0 else "") + str(part) for part in result.parts if part.roll)
            for line in filter(None, (str(result.total), *fallen, result.read_as, roll.label and f"For: {roll.label}")):
                self.stdout.write(line)
