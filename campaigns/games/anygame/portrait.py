"""The sheets, for readers and books."""

from campaigns.common.wording import counted
from campaigns.games.anygame.rules import cards
from campaigns.games.anygame.rules.facts import figure
from campaigns.games.anygame.rules.parts import (
    AssetPart,
    CounterPart,
    DeckPart,
    ListPart,
    NumberPart,
    SheetPart,
    TextPart,
    TrackPart,
)
from campaigns.games.anygame.rules.ruled import keys
from campaigns.games.anygame.rules.state import State
from campaigns.journal.cast.portraits import Figure, Portrait


def _words(part: SheetPart) -> str:
    match part:
        case TextPart() if part.key.startswith(keys.QUOTED):
            return ""
        case ListPart(key=keys.IMPACTS):
            return "; ".join(item.text for item in part.items if item.ticked and not item.struck)
        case AssetPart():
            return ", ".join(filter(None, (counted(len(part.ticked), "ability", "abilities"), part.particulars)))
        case TextPart():
            return " ".join(part.text.split())
        case ListPart():
            return "; ".join(item.text + (" (ticked)" if item.ticked else "") for item in part.items if not item.struck)
        case NumberPart() | CounterPart():
            return figure(part.value)
        case TrackPart():
            return ", ".join(filter(None, (part.rank_name, part.standing)))
        case DeckPart():
            return "; ".join(str(cards.face(part, place)) for place in part.hand)
    return ""


def portrait(state: State) -> Portrait:
    figures = []
    for sheet in (each for each in (*state.characters, *state.worlds) if not each.private):
        traits = [(part.name, words) for part in sheet.parts if not part.private and (words := _words(part))]
        worded = {part.name for part in sheet.parts if isinstance(part, TextPart | ListPart)}
        figures.append(Figure(sheet.name, "", traits, [each for each in traits if each[0] in worded]))
    return Portrait("", "", figures)
