"""The demonstration campaign: one expedition told in full, and a second left at a decision."""

from functools import partial

from campaigns.games.postfactum.demo import art, story
from campaigns.games.postfactum.demo.improvising import improvise
from campaigns.games.postfactum.demo.moves import count, danger_called, depart, learn, member_called
from campaigns.games.postfactum.rules import dangers, encounters, homecoming, party, setting_out
from campaigns.games.postfactum.rules.state import Expertise, HouseRules, State
from campaigns.play.rules.demo import Beat, Demo
from campaigns.play.rules.moves import Kit, Move, Outcome


def _spend(**spending: int) -> Move[State]:
    def move(state: State, kit: Kit) -> Outcome[State]:
        by_number = {member_called(state, name.replace("_", " ")): count for name, count in spending.items()}
        return encounters.settle(state, kit, spending=by_number)

    return move


def _recruit_bertil(state: State, kit: Kit) -> Outcome[State]:
    expertise = [
        Expertise((danger_called(state, "Physical attacks"),), 2),
        Expertise((danger_called(state, "Frost"),), 4),
    ]
    return party.enlist(state, kit, name="Bertil", expertise=expertise)


INN = "The ferry inn at Marrow Ford"


BEATS: list[Beat[State]] = [
    Beat(partial(party.take_ready_made, key="lantern")),
    Beat(partial(party.form_party, name="The Lantern Company", safe_place=INN), (4, 3, 2, 3)),
    Beat(setting_out.roll_reason, (1,), (story.CALL,), title="The river goes down"),
    Beat(count("Physical attacks", "Getting lost", "Starving", "Mundane traps", "Frost", "Curse"), (5,)),
    Beat(depart, (2, 4, 1, 6, 5, 2, 2, 2, 1, 5)),
    Beat(encounters.face, (4, 3), (story.LOST,), shown=True),
    Beat(encounters.face, (2, 3), (story.TRAPS,)),
    Beat(encounters.face, (6, 4), (story.FIGHT,)),
    Beat(encounters.face, (6,)),
    Beat(_spend(Corvane=1), told=(story.CURSE,)),
    Beat(encounters.face, (6, 5, 4, 3, 3)),
    Beat(_spend(Tamsin=5, Pell=4, Sister_Aud=2), told=(story.FROST, "He said that he would call when he was tired.")),
    Beat(homecoming.arrive, told=(story.ARRIVAL,)),
    Beat(partial(homecoming.come_home, safe_place=INN), (3, 5, 2), (story.HOME,)),
    Beat(learn("Tamsin", "Frost"), told=(story.TAMSIN_GROWS,)),
    Beat(learn("Pell"), told=(story.PELL_GROWS,)),
    Beat(learn("Sister Aud", "Frost"), told=(story.AUD_GROWS,)),
    Beat(
        _recruit_bertil,
        (4,),
        note="The boy from the mine turned up at midsummer with the sword. They let him keep it.",
    ),
    Beat(setting_out.roll_reason, (6,), (story.SECOND_CALL,), title="Eleven letters"),
    Beat(count("Physical attacks", "Getting lost", "Starving", "Ranged attacks", "Disease", "Poison"), (4,)),
    Beat(depart, (3, 5, 4, 6, 2, 2, 4, 2)),
    Beat(encounters.face, (5, 1), (story.HUNGER,)),
    Beat(encounters.face, (2, 2), (story.FEVER,)),
    Beat(encounters.face, (6, 4, 5, 3)),
]


DEMO = Demo(
    "The Year the River Stopped",
    partial(dangers.first_state, "fantasy", HouseRules()),
    BEATS,
    improvise,
    story.CAST,
    story.REMINDER,
    art.PICTURES,
)
