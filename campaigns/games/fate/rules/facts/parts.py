"""What facts of several kinds are made of."""

from dataclasses import dataclass

from campaigns.journal.facts import Fact, Gist


class Turn(Fact):
    """A turn of the story: a small heading, a line, and the bookkeeping that came with it."""

    template = "games/fate/facts/turn.html"
    bookkeeping = False

    @property
    def heading(self) -> str:
        raise NotImplementedError

    @property
    def line(self) -> str:
        raise NotImplementedError

    @property
    def detail(self) -> str:
        return ""

    @property
    def caption(self) -> str:
        return f"{self.heading}: {self.line}"

    @property
    def gist(self) -> Gist:
        return Gist(self.heading, self.line)


@dataclass(frozen=True)
class Points:
    before: int
    after: int

    def __str__(self) -> str:
        if self.before == self.after:
            return f"Fate points stay at {self.after}."
        return f"Fate points go from {self.before} to {self.after}."


@dataclass(frozen=True)
class Labelled:
    label: str
    text: str
