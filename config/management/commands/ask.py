from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from oracle.dice import DiceNeeded, HandDice, SystemDice, write_faces
from oracle.rules.answers import SPLIT, Odds, consult, fate_dice


class Command(BaseCommand):
    help = "Asks the Fate Solo oracle a yes/no question. The answer is alone on the first line."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("odds", help=f"how likely a yes is: {', '.join(Odds)}")
        parser.add_argument("--faces", help="four real dice in order, as +0-0")

    def handle(self, *args: Any, odds: str, faces: str | None, **options: Any) -> None:
        try:
            column = Odds(odds.strip().lower())
        except ValueError:
            raise CommandError(f"The odds are one of {', '.join(Odds)}; not {odds!r}.") from None
        try:
            roll = (SystemDice() if faces is None else HandDice([faces])).roll(fate_dice("the oracle"))
        except DiceNeeded as error:
            raise CommandError(error.problem) from error
        answer = consult(column, roll.faces).answer
        self.stdout.write(str(answer or "/".join(map(str, SPLIT))))
        self.stdout.write(f"{answer.words if answer else 'Four blanks: you choose'}.")
        self.stdout.write(f"4dF at {column} odds: {write_faces(roll)} = {roll.total:+d}")
