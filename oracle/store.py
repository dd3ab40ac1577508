"""Carries an oracle's state between its dataclasses and its tables."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, fields
from typing import Any

from oracle.dice import FATE, Roll, read_faces, write_faces
from oracle.models import Oracle, OracleRoll
from oracle.rules.answers import Answer, Odds, fate_dice
from oracle.rules.state import REMEMBERED, OracleState, Question
from oracle.rules.surprises import SurpriseRules, Tension


def load(oracle: Oracle) -> OracleState:
    rules = SurpriseRules(**{each.name: getattr(oracle, each.name) for each in fields(SurpriseRules)})
    tension = Tension(oracle.factor, oracle.rolled, oracle.surprised, oracle.why)
    recent = [_question(row) for row in oracle.rolls.order_by("-number")[:REMEMBERED]]
    return OracleState(rules, tension, tuple(reversed(recent)), oracle.offering)


def _question(row: OracleRoll) -> Question:
    roll = Roll(FATE, read_faces(row.faces, fate_dice("")), row.by_hand)
    answer = Answer.read(row.answer) if row.answer else None
    return Question(row.number, row.question, Odds(row.odds), roll, answer, row.follows)


def columns(state: OracleState) -> dict[str, Any]:
    return asdict(state.house_rules) | asdict(state.tension) | {"offering": state.offering}


def save(oracle: Oracle, before: OracleState, after: OracleState) -> None:
    if columns(before) != columns(after):
        Oracle.objects.filter(pk=oracle.pk).update(**columns(after))
    for each in after.recent:
        if each not in before.recent:
            values = _roll_columns(each)
            row = OracleRoll(oracle=oracle, number=each.number, **values)
            OracleRoll.objects.bulk_create(
                [row], update_conflicts=True, unique_fields=["oracle", "number"], update_fields=list(values)
            )


def rolls(oracle: Oracle, questions: Iterable[Question]) -> Iterator[OracleRoll]:
    """Not saved yet."""
    return (OracleRoll(oracle=oracle, number=each.number, **_roll_columns(each)) for each in questions)


def _roll_columns(question: Question) -> dict[str, Any]:
    return {
        "question": question.text,
        "odds": question.odds,
        "faces": write_faces(question.roll),
        "by_hand": question.roll.by_hand,
        "answer": str(question.answer or ""),
        "follows": question.follows,
    }


def forget(oracle: Oracle, after_number: int) -> None:
    oracle.rolls.filter(number__gt=after_number).delete()
