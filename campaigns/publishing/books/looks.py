"""What a player chooses of a book's appearance. Each design has a file in designs/, and its part in the EPUB's CSS."""

from dataclasses import dataclass

from django.db.models import TextChoices


class Design(TextChoices):
    CLASSIC = "classic", "Classic"
    FIELD = "field", "Field notes"
    NOCTURNE = "nocturne", "Nocturne"


class PageSize(TextChoices):
    A5 = "a5", "A5"
    TRADE = "trade", "6 × 9 in"
    A4 = "a4", "A4"
    LETTER = "letter", "Letter"


@dataclass(frozen=True)
class Look:
    design: str = Design.CLASSIC
    page_size: str = PageSize.A5
