"""What an import of a journal made, and what it did not bring."""

from dataclasses import dataclass, field

from campaigns.common.wording import counted, listed


@dataclass
class Summary:
    chapters: int = 0
    scenes: int = 0
    words: int = 0
    private: int = 0
    events: int = 0
    cast: int = 0
    pictures: int = 0
    # As a plan's.
    remarks: list[tuple[str, str]] = field(default_factory=list)

    def __str__(self) -> str:
        counts = {"chapter": self.chapters, "scene": self.scenes, "event": self.events, "picture": self.pictures}
        made = [counted(self.words, "word"), *(counted(count, name) for name, count in counts.items() if count)]
        if self.cast:
            made.append(f"a cast of {self.cast:,}")
        private = f" Readers are not shown its {counted(self.private, 'private note')}." if self.private else ""
        return f"It has {listed(made)}.{private}"


def by_cause(remarks: list[tuple[str, str]]) -> dict[str, list[str]]:
    paths: dict[str, dict[str, None]] = {}
    for path, why in remarks:
        paths.setdefault(why, {})[path] = None
    return {why: list(each) for why, each in paths.items()}
