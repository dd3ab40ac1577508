"""Plays Any game at random: it builds and unbuilds sheets as well as using them."""

from functools import partial
from itertools import count

from msgspec.structs import replace as changed

from campaigns.games.anygame.demo.improvising import improvise
from campaigns.games.anygame.rules import answering, books, building, decks, marking, rolls, scenes
from campaigns.games.anygame.rules.parts import (
    Band,
    BasePart,
    BookPart,
    CounterPart,
    DeckPart,
    ListPart,
    NumberPart,
    Pack,
    Page,
    ReadBy,
    RollPart,
    Shape,
    TextPart,
    TrackPart,
    ValuePart,
)
from campaigns.games.anygame.rules.starters import STARTERS
from campaigns.games.anygame.rules.state import State
from campaigns.play.rules.moves import Kit, is_open
from oracle.dice import SystemDice
from tests.games.anygame.rules import oracles

NAMES = ("Wits", "Hand-to-hand", "Éclat", "竜", "Old <b>luck</b>", "Dex", "Danger")


def first_state(chance):
    return lambda take_number: State()


def _new_part(chance):
    name, other = chance.sample(NAMES, 2)
    part = chance.choice(
        [
            TextPart(name=name, text="Tall,\nand *late*"),
            ListPart(name=name),
            NumberPart(name=name, value=chance.randint(-1, 4)),
            CounterPart(name=name, low=-2, high=3),
            TrackPart(name=name, shape=Shape.CLOCK, high=2, thread="The debt"),
            RollPart(name=name, dice=f"2d6+{other}", bands=(Band(7, "Yes"),), doubles="Twice"),
            RollPart(name=name, dice="Stat d6", read_by=ReadBy.SUCCESSES, against="5"),
            RollPart(name=name, dice="3d6", read_by=ReadBy.HIGHEST),
            BookPart(name=name, dice="d10-d6", pages=(Page(("Who?", "Who again?")), Page(("Where?",)))),
            DeckPart(name=name, pack=Pack.TAROT, reversals=True),
            DeckPart(name=name, pack=Pack.TABLE, rows=("Rain for [[1d4]] days", "Sun")),
        ]
    )
    return changed(part, group=chance.choice(("", "Stats", "Kit")), private=chance.random() < 0.1)


def _building(state, chance):
    starter = chance.choice(list(STARTERS.values())).layout
    name = chance.choice(("Maren", "Osk", "The fen"))
    yield partial(building.add_sheet, name=name, is_world=name == "The fen", parts=starter.parts)
    for sheet in state.sheets:
        yield from [partial(building.put_part, sheet=sheet.number, part=_new_part(chance))] * 3
        labels = {part.number: (part.name, part.group) for part in sheet.parts}
        arrange = partial(building.arrange, sheet=sheet.number, name=sheet.name, private=sheet.private, labels=labels)
        yield partial(arrange, shift=(sheet.number, 1))
        yield partial(arrange, name=f"{sheet.name.split()[0][:20]} II")
        if chance.random() < 0.2:
            yield partial(building.remove_sheet, sheet=sheet.number)
        if sheet.parts:
            part = chance.choice(sheet.parts)
            yield partial(building.remove_part, part=part.number)
            yield partial(arrange, shift=(part.number, chance.choice((-1, 1))))
            yield partial(arrange, labels=labels | {part.number: (chance.choice(NAMES), "Kit")})
        for text in sheet.every(TextPart):
            yield partial(building.put_part, sheet=sheet.number, part=changed(text, text=chance.choice(NAMES)))
            yield partial(building.fill_in, sheet=sheet.number, parts=[changed(text, text="")])


def _using(state, chance):
    yield scenes.suggest_scene
    stat = chance.choice([0, *(part.number for _, part in state.every(ValuePart))])
    for _, part in state.every(BasePart):
        match part:
            case RollPart():
                yield partial(rolls.throw, roll=part.number, stat=stat, add=chance.randint(-1, 2))
            case CounterPart() | TrackPart():
                yield partial(marking.adjust, part=part.number, by=chance.choice((None, 9, -9)))
            case ListPart():
                yield partial(marking.add_item, part=part.number, text="A rope")
                yield partial(
                    marking.mark_item, part=part.number, at=0, how=chance.choice(("tick", "strike", "remove"))
                )
            case BookPart():
                yield partial(books.turn, part=part.number)
            case DeckPart():
                card, how = (
                    chance.choice((1, *part.hand, *part.discards)),
                    chance.choice(("discarded", "returned", "taken")),
                )
                yield partial(decks.draw, deck=part.number, count=2, to_hand=True)
                yield partial(decks.play_card, deck=part.number, card=card)
                yield partial(decks.move_card, deck=part.number, card=card, how=how)
                yield partial(decks.reshuffle, deck=part.number)


def _consulting(state, chance):
    yield partial(answering.choose, chosen=chance.choice(oracles.EVERY_SORT), adds_counter=chance.random() < 0.5)
    if state.consulting.odds:
        yield partial(answering.ask, text="Is it so?", odds=chance.choice(state.consulting.odds).name)
    if state.consulting.inspiration:
        yield answering.inspire
    if state.consulting.scene:
        yield scenes.begin_scene


def choose(state, chance):
    while True:
        moves = chance.choice((_building, _using, _consulting, lambda *given: [improvise(*given)]))(state, chance)
        move = chance.choice(list(moves))
        if is_open(move, state, Kit(SystemDice(chance), count(10**9).__next__)):
            return move
