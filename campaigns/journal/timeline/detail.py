"""How much of the game shows among the prose, on a page or in a book."""

from django.db import models


class Detail(models.TextChoices):
    """From the least to the most. The values are those of `dice` in an address."""

    STORY = "off", "The story alone"
    OUTCOMES = "outcomes", "Questions and outcomes"
    DICE = "on", "All the dice"

    @classmethod
    def read(cls, asked: object) -> "Detail":
        """`dice` is a tick in bookmarked addresses, so any other value means all of them."""
        return cls(str(asked)) if asked in cls.values else cls.DICE

    @property
    def has_dice(self) -> bool:
        return self is Detail.DICE

    @property
    def and_less(self) -> list["Detail"]:
        every = list(Detail)
        return every[: every.index(self) + 1]
