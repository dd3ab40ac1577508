"""The ladder, and what the shifts of a roll mean for each action."""

from dataclasses import dataclass
from enum import StrEnum

from campaigns.common.wording import signed

LADDER = {
    -2: "Terrible",
    -1: "Poor",
    0: "Mediocre",
    1: "Average",
    2: "Fair",
    3: "Good",
    4: "Great",
    5: "Superb",
    6: "Fantastic",
    7: "Epic",
    8: "Legendary",
}
STYLE = 3


def rung(value: int) -> str:
    """“Good (+3)”. A total can fall outside the ladder."""
    name = LADDER.get(value) or ("Beyond Legendary" if value > 0 else "Below Terrible")
    return f"{name} ({signed(value)})"


class Action(StrEnum):
    OVERCOME = "overcome"
    ADVANTAGE = "advantage"
    ATTACK = "attack"
    DEFEND = "defend"

    @property
    def words(self) -> str:
        return "Create an advantage" if self is Action.ADVANTAGE else self.capitalize()


class Result(StrEnum):
    FAIL = "fail"
    TIE = "tie"
    SUCCESS = "success"
    STYLE = "style"

    @property
    def words(self) -> str:
        return {"fail": "Failure", "tie": "A tie", "success": "Success", "style": "Success with style"}[self]


def result(shifts: int) -> Result:
    if shifts < 0:
        return Result.FAIL
    return Result.TIE if shifts == 0 else Result.SUCCESS if shifts < STYLE else Result.STYLE


@dataclass(frozen=True)
class Effect:
    """One cell of the table of actions and outcomes."""

    words: str
    succeeds: bool = False
    # Free invokes on the advantage, which is made if it is new.
    invokes: int = 0
    foe_invokes: int = 0
    boost: bool = False
    foe_boost: bool = False
    # Shifts that whoever was attacked has to absorb.
    hit: int = 0


def effects(action: Action, shifts: int, *, existing: bool = False) -> tuple[Effect, ...]:
    """What the roll does. Where there are two, the player chooses."""
    cells = {
        Action.OVERCOME: _OVERCOME,
        Action.ADVANTAGE: _EXISTING_ADVANTAGE if existing else _NEW_ADVANTAGE,
        Action.ATTACK: _attack(shifts),
        Action.DEFEND: _defend(shifts),
    }
    return cells[action][result(shifts)]


Cells = dict[Result, tuple[Effect, ...]]

# A stored roll has only their words to say that it had a cost or a twist.
SERIOUS_COST = Effect("You succeed, at a serious cost", succeeds=True)
MINOR_COST = Effect("You succeed, at a minor cost", succeeds=True)
TWIST = Effect("Nobody scores, and there is a twist")
# The table that has ideas for each.
IDEAS = {SERIOUS_COST.words: "serious-cost", MINOR_COST.words: "minor-cost", TWIST.words: "twist"}

_OVERCOME: Cells = {
    Result.FAIL: (Effect("You fail"), SERIOUS_COST),
    Result.TIE: (MINOR_COST,),
    Result.SUCCESS: (Effect("You succeed", succeeds=True),),
    Result.STYLE: (Effect("You succeed, and gain a boost", succeeds=True, boost=True),),
}
_NEW_ADVANTAGE: Cells = {
    Result.FAIL: (
        Effect("Nothing comes of it"),
        Effect("The aspect is made, but the opposition gets its free invoke", foe_invokes=1),
    ),
    Result.TIE: (Effect("No aspect, but a boost", boost=True),),
    Result.SUCCESS: (Effect("An aspect with one free invoke", invokes=1),),
    Result.STYLE: (Effect("An aspect with two free invokes", invokes=2),),
}
_EXISTING_ADVANTAGE: Cells = {
    Result.FAIL: (Effect("The opposition gets a free invoke on it", foe_invokes=1),),
    Result.TIE: (Effect("One free invoke on it", invokes=1),),
    Result.SUCCESS: (Effect("One free invoke on it", invokes=1),),
    Result.STYLE: (Effect("Two free invokes on it", invokes=2),),
}


def _attack(shifts: int) -> Cells:
    hit = Effect(f"A hit of {shifts}", hit=shifts)
    # The other side's view of the same roll is a defence with style.
    parried = Effect("No harm, and the defender gains a boost", foe_boost=True)
    return {
        Result.FAIL: (parried if -shifts >= STYLE else Effect("No harm"),),
        Result.TIE: (Effect("No harm, but you gain a boost", boost=True),),
        Result.SUCCESS: (hit,),
        Result.STYLE: (hit, Effect(f"A hit of {shifts - 1}, and a boost", hit=shifts - 1, boost=True)),
    }


def _defend(shifts: int) -> Cells:
    hit = Effect(f"You take a hit of {-shifts}", hit=-shifts)
    traded = Effect(f"You take a hit of {-shifts - 1}, and the attacker gains a boost", hit=-shifts - 1, foe_boost=True)
    return {
        Result.FAIL: (hit, traded) if -shifts >= STYLE else (hit,),
        Result.TIE: (Effect("No harm, but the attacker gains a boost", foe_boost=True),),
        Result.SUCCESS: (Effect("You avoid it"),),
        Result.STYLE: (Effect("You avoid it, and gain a boost", boost=True),),
    }
