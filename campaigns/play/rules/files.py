"""Small JSON files that players send each other, and may change by hand."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import msgspec

from campaigns.play.rules.soundness import Unsound, misshapen, require
from oracle.decoding import NotText, decoded
from oracle.dice.faces import quoted
from oracle.storable import UNSTORABLE
from oracle.unicode import normalized

T = TypeVar("T")

# Room for the largest of them with its lines indented, in UTF-16.
MAX_FILE = 2 * 2**20
_PLAIN = {
    "int": "a whole number",
    "float": "a fraction",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "enum value": "value",
}
_JARGON = re.compile(rf"(?:(?<=Expected )|(?<=got )|(?<=Invalid ))(?:{'|'.join(_PLAIN)})\b")


class BadFile(ValueError):
    """Its message is one line for the player, which names the place."""


@dataclass(frozen=True)
class FileKind(Generic[T]):
    format: str
    version: int
    shape: type[T]
    # As in “This is not a sheet’s layout”.
    called: str
    # Makes what was typed by hand as a form would have it.
    tidy: Callable[[T], T]
    # Raises Unsound.
    check: Callable[[T], None]
    # What to add to the message about a field of the wrong shape, by the field's name.
    hints: Mapping[str, str] = field(default_factory=dict)

    def write(self, thing: T) -> bytes:
        document = {"format": self.format, "version": self.version} | msgspec.to_builtins(thing)
        return msgspec.json.format(msgspec.json.encode(document)) + b"\n"

    def read(self, data: bytes) -> T:
        if len(data) > MAX_FILE:
            raise BadFile(f"Such a file has at most {MAX_FILE // 2**20} MB. {self._not_ours}")
        try:
            text = normalized("NFC", decoded(data).text).encode()
        except NotText as error:
            raise BadFile(str(error)) from error
        if not text.lstrip().startswith(b"{"):
            raise BadFile(self._not_ours if text.strip() else "The file is empty.")
        try:
            return self._checked(text)
        except Unsound as fault:
            # Both may quote the file.
            place, problem = (quoted(each, 300)[1:-1] for each in (fault.place.lstrip(".") or "the top", str(fault)))
            raise BadFile(f"At {place}: {problem}") from fault
        except RecursionError as error:
            raise BadFile(f"It is nested too deeply. {self._not_ours}") from error
        except msgspec.DecodeError as error:
            if found := re.search(r": (.*) \(byte (\d+)\)", str(error)):
                line = 1 + text.count(b"\n", 0, int(found[2]))
                raise BadFile(f"At line {line:,}: This is not valid JSON ({found[1]}).") from error
            raise BadFile("The file is cut off. Download it again.") from error

    @property
    def _not_ours(self) -> str:
        return f"This is not {self.called} from Afterword. Choose a .json file that was downloaded from this page."

    def _checked(self, text: bytes) -> T:
        try:
            document = msgspec.json.decode(text)
            require(document.pop("format", None) == self.format, ".format", self._not_ours)
            require(
                document.pop("version", None) == self.version,
                ".version",
                f"This Afterword reads version {self.version}. It must be that number, or Afterword needs an update.",
            )
            thing = self.tidy(msgspec.convert(document, self.shape))
        except msgspec.ValidationError as error:
            fault = misshapen(error)
            plain = _JARGON.sub(lambda found: _PLAIN[found[0]], str(fault))
            hint = self.hints.get(fault.place.rpartition(".")[2], "")
            raise Unsound(fault.place, f"{plain} {hint}".strip()) from error
        self.check(thing)
        return thing


def tidy_line(text: str) -> str:
    return re.sub(r"[ \t\r\n]+", " ", text).strip()


def check_storable(thing: object) -> None:
    for place, text in _texts(msgspec.to_builtins(thing), ""):
        require(not UNSTORABLE.search(text), place, "It has an invisible control code, which cannot be kept.")


def _texts(given: Any, place: str) -> Iterator[tuple[str, str]]:
    if isinstance(given, str):
        yield place, given
    elif isinstance(given, dict):
        for name, value in given.items():
            yield from _texts(value, f"{place}.{name}")
    elif isinstance(given, list | tuple):
        for at, value in enumerate(given):
            yield from _texts(value, f"{place}[{at}]")
