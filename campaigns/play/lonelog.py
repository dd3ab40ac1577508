"""Facts in Lonelog's notation. Each game registers its own kinds with notate()."""

from functools import singledispatch

from campaigns.journal.facts import Fact, Gist
from campaigns.play.rules.asking import Answered, Inspired
from campaigns.play.rules.random_pick import Drawn
from campaigns.play.rules.scenes import ChapterHeading, SceneHeading
from campaigns.play.rules.tray import Rolled, TableRolled
from oracle.dice import FATE, Roll, write_faces
from oracle.dice.results import Result

# The notation has no escapes, so its marks become look-alikes.
_LOOK_ALIKES = str.maketrans("[]|", "［］｜")


def _words(text: object) -> str:
    return " ".join(str(text).translate(_LOOK_ALIKES).replace("->", "→").replace("=>", "⇒").split())


def tag(kind: str, name: str, *tags: str) -> str:
    return f"[{kind}:{'|'.join(map(_words, (name, *tags)))}]"


def faces(roll: Roll) -> str:
    if roll.sides == FATE:
        return f"{roll}={roll.total:+d} ({write_faces(roll)})"
    return f"d{roll.sides}={roll.total}" if len(roll.faces) == 1 else f"{roll}={roll.total} ({write_faces(roll)})"


class Pen:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._credited = {""}

    def action(self, text: str, who: str = "") -> None:
        actor = _words(who).replace("(", "（").replace(")", "）")
        self.lines.append(f"@({actor}) {_words(text)}" if who else f"@ {_words(text)}")

    def question(self, text: str) -> None:
        self.lines.append(f"? {_words(text)}")

    def roll(self, dice: str, result: object) -> None:
        self.lines.append(f"d: {_words(dice)} -> {_words(result)}")

    def table(self, name: str, dice: str, text: str) -> None:
        self.lines.append(f"tbl: {_words(f'{name} {dice}')} -> {_words(text)}")

    def consequence(self, text: str, *tags: str) -> None:
        self.lines.append(" ".join(["=>", _words(text), *tags]))

    def gist(self, gist: Gist) -> None:
        if gist.question.endswith("?"):
            self.question(gist.question)
            self.lines.append(f"-> {_words(gist.outcome)}")
        else:
            self.consequence(f"{gist.question} {gist.outcome}")
        self.credit(gist.credit)

    def credit(self, credit: str) -> None:
        """Each only once."""
        if credit not in self._credited:
            self._credited.add(credit)
            self.lines.append(f"(note: {_words(credit)})")


@singledispatch
def notate(fact: Fact, pen: Pen) -> str | None:
    """Write the fact with the pen. If the fact begins a scene, return the scene's context."""
    pen.consequence(fact.caption)
    return None


@notate.register
def _answered(fact: Answered, pen: Pen) -> None:
    pen.question(f"{fact.text or 'The oracle is asked'} ({fact.odds})")
    pen.roll(faces(fact.roll), f"{fact.answer} ({fact.answer.words})" if fact.answer.modifier else fact.answer)
    for each in fact.surprise_rolls:
        outcome = "A surprise" if each.surprise else "No surprise"
        pen.roll(f"Surprise {faces(each.roll)}, factor {each.factor}", outcome)
        if surprise := each.surprise:
            pen.consequence(f"A {'good' if surprise.good else 'bad'} {surprise.level} surprise: {surprise.way}")


@notate.register
def _chapter_began(fact: ChapterHeading, pen: Pen) -> None:
    """Write nothing: a chapter starts a new session of the log, which carries its title."""


@notate.register
def _scene_began(fact: SceneHeading, pen: Pen) -> str:
    return fact.title or fact.caption


@notate.register
def _inspired(fact: Inspired, pen: Pen) -> None:
    for word in fact.words:
        pen.table(word.table.capitalize(), faces(word.roll), word.text)


@notate.register
def _drawn(fact: Drawn, pen: Pen) -> None:
    pen.table(f"{fact.what.capitalize()}s", faces(fact.roll), fact.name)


def thrown(result: Result) -> str:
    rolls = [part.roll for part in result.parts if part.roll]
    if result.one_die or (len(result.parts) == 1 and result.notation == str(rolls[0]) if rolls else False):
        return faces(rolls[0])
    return f"{result.notation}={result.total}" + "".join(f" ({write_faces(roll)})" for roll in rolls)


@notate.register
def _rolled(fact: Rolled, pen: Pen) -> None:
    for result in fact.results:
        pen.roll(f"{fact.label} {thrown(result)}", result.total)


@notate.register
def _table_rolled(fact: TableRolled, pen: Pen) -> None:
    hit = next((cast.result for cast in fact.reading.casts if not cast.missed), None)
    pen.table(fact.reading.table, thrown(hit) if hit else "", "; ".join(fact.reading.texts))
