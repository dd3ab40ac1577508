import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from campaigns.games.postfactum.rules.forecast import odds, party_file
from config.management.files import reporting
from oracle.decoding import GUESSED


class Command(BaseCommand):
    help = "Prints the odds of a Post Factum party against a danger table, for each choice of Xd6, as JSON."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the party and the table, as JSON")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with reporting(file, party_file.BadPartyFile), file.open("rb") as opened:
            text, is_guessed = party_file.decode(opened.read(party_file.MAX_BYTES + 1))
            plan = odds.plan(*party_file.read(text))
        if is_guessed:
            self.stderr.write(GUESSED)
        risks = [
            {
                "dice": risk.dice,
                "everyone_home": risk.odds.everyone_home,
                "wiped_out": risk.odds.wiped_out,
                "expected_xp": risk.expected_xp,
                "survival": dict(risk.odds.survival),
            }
            for risk in plan.risks
        ]
        self.stdout.write(json.dumps({"exact": not plan.margin, "margin": plan.margin, "risk": risks}, indent=1))
