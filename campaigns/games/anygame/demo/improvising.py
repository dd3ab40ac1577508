"""Legal moves without end, for a demonstration journal of any length."""

import random
from functools import partial

from campaigns.games.anygame.rules import cards, decks, marking, rolls, scenes
from campaigns.games.anygame.rules.parts import CounterPart, DeckPart, NumberPart, TrackPart, ValuePart
from campaigns.games.anygame.rules.state import State
from campaigns.play.rules import asking
from campaigns.play.rules.moves import Move
from oracle.rules.answers import Odds

SCENES_IN_A_CHAPTER = 6
_QUESTIONS = ("Is anyone there?", "Does it hold?", "Is there still time?", "Do they believe it?")


def improvise(state: State, chance: random.Random) -> Move[State]:
    if state.oracle.waiting:
        return partial(asking.choose, yes=chance.random() < 0.5)
    moves: list[Move[State]] = [partial(asking.ask, text=text, odds=chance.choice(list(Odds))) for text in _QUESTIONS]
    moves += [partial(scenes.begin_scene, chapter=None if state.scenes % SCENES_IN_A_CHAPTER else "")] * 2
    moves += [partial(rolls.throw, stat=part.number) for _, part in state.every(NumberPart)]
    for gauge in (part for _, part in state.every(ValuePart) if isinstance(part, CounterPart | TrackPart)):
        by = chance.choice(([1] if gauge.value < gauge.high else []) + ([-1] if gauge.value > gauge.low else []))
        moves.append(partial(marking.adjust, part=gauge.number, by=by))
    for _, deck in state.every(DeckPart):
        moves.append(
            partial(decks.draw, deck=deck.number)
            if cards.left(deck)
            else partial(decks.reshuffle, deck=deck.number, with_hand=True)
        )
    return chance.choice(moves)
