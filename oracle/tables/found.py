"""A table as it was read, with what the reader had to decide."""

from dataclasses import dataclass

from oracle.tables.coverage import faults
from oracle.tables.table import Table


@dataclass(frozen=True)
class Doubt:
    """A shape that can be read in two ways."""

    # Given to the reader, it chooses the other way.
    key: str
    place: str
    likelier: str
    other: str
    is_other: bool
    # Neither way is much the likelier.
    is_close: bool

    def __str__(self) -> str:
        taken, left = (self.other, self.likelier) if self.is_other else (self.likelier, self.other)
        return f"{self.place} was read as {taken}. It could be read as {left}."


@dataclass(frozen=True)
class Found:
    table: Table
    remarks: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] = ()

    @property
    def warnings(self) -> list[str]:
        close = (str(doubt) for doubt in self.doubts if doubt.is_close and not doubt.is_other)
        return [*close, *self.remarks, *faults(self.table)]
