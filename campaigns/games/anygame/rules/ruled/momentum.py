"""What impacts do to momentum and to recovery."""

from collections.abc import Sequence

from msgspec.structs import replace as changed

from campaigns.games.anygame.rules.parts import AssetPart, CounterPart, Item, ListPart, SheetPart
from campaigns.games.anygame.rules.ruled import keys

LOWEST, HIGHEST, RESET = -6, 10, 2


def _marked(parts: Sequence[SheetPart]) -> list[Item]:
    lists = (part for part in parts if isinstance(part, ListPart) and part.key == keys.IMPACTS)
    return [item for each in lists for item in each.items if item.ticked and not item.struck]


def on_assets(parts: Sequence[SheetPart]) -> int:
    return sum(part.impacts for part in parts if isinstance(part, AssetPart))


def bounded(parts: Sequence[SheetPart], shared: int) -> tuple[SheetPart, ...]:
    """The parts, with the highest and the reset of momentum as their impacts make them, with `shared` more."""
    impacts = len(_marked(parts)) + on_assets(parts) + shared
    high, reset = max(HIGHEST - impacts, 0), max(RESET - impacts, 0)
    return tuple(
        changed(part, low=LOWEST, high=high, reset=reset, value=max(min(part.value, high), LOWEST))
        if isinstance(part, CounterPart) and part.key == keys.MOMENTUM
        else part
        for part in parts
    )


def bar_to_recovery(parts: Sequence[SheetPart], meter: SheetPart) -> str:
    """The name of the impact that keeps this meter from rising, or ""."""
    return next((item.text for item in _marked(parts) if meter.key and meter.key in item.bars), "")
