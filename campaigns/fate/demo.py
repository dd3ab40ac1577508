from functools import partial

from campaigns.fate.rules import heroes, skills
from campaigns.fate.rules.state import HouseRules
from campaigns.play.rules.demo import Beat, Demo
from oracle.rules.state import OracleState

DEMO = Demo(
    "Pier Nine",
    partial(skills.first_state, HouseRules(), OracleState()),
    [Beat(partial(heroes.take_ready_made, key="noir"))],
    lambda state, chance: heroes.take_ready_made,
)
