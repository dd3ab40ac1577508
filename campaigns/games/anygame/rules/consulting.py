"""What answers a campaign's questions, and what inspires it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Consulting:
    """With every field at its default, that is Fate Solo's oracle and the built-in tables."""
