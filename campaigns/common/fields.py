"""Form fields for what players type. Their messages say what would be right."""

import re
import unicodedata
from typing import Any

from django import forms

from oracle.storable import UNSTORABLE, storable
from oracle.unicode import normalized

MAX_PROSE = 100_000


class _Text(forms.Field):
    """A text field without `maxlength`, which would make the browser truncate pasted text silently."""

    def __init__(self, limit: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.limit = limit

    def validate(self, value: str) -> None:
        super().validate(value.strip())
        if found := UNSTORABLE.search(value):
            raise forms.ValidationError(
                f"Character {found.start() + 1:,} is an invisible control code (U+{ord(found[0]):04X}), "
                "which cannot be kept. It shows as \ufffd now: take it out and try again."
            )
        if len(value) > self.limit:
            raise forms.ValidationError(f"Use at most {self.limit:,} characters; that is {len(value):,}.")

    def prepare_value(self, value: Any) -> Any:
        return storable(value) if isinstance(value, str) else value


class LineField(_Text):
    default_error_messages = {"required": "This needs a few letters."}

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"dir": "auto", "autocomplete": "off"}

    def to_python(self, value: Any) -> str:
        line = re.sub(r"[ \t\n\v\f\r]+", " ", value or "")
        # NFC merges at most four characters into one, so a longer line is too long anyway: skip normalising it.
        if len(line) > 4 * self.limit + 2:
            return line
        line = normalized("NFC", line)
        # Treat a line of only invisible characters as empty.
        visible = any(unicodedata.category(letter) not in ("Cf", "Zs", "Zl", "Zp") for letter in line)
        return line.strip() if visible else ""


class ProseField(_Text):
    """Keeps leading spaces, which mean something in Markdown."""

    widget = forms.Textarea
    default_error_messages = {"required": "There is nothing to save yet."}

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(MAX_PROSE, **kwargs)

    def to_python(self, value: Any) -> str:
        return re.sub(r"\r\n?", "\n", value or "")


class CountField(forms.IntegerField):
    """A whole number between two bounds. Left empty it is 0, unless it is required."""

    def __init__(self, low: int, high: int, *, required: bool = False, **kwargs: Any) -> None:
        message = f"Use a whole number from {low:,} to {high:,}."
        messages = dict.fromkeys(("required", "invalid", "min_value", "max_value"), message)
        super().__init__(min_value=low, max_value=high, required=required, error_messages=messages, **kwargs)
        self.widget.attrs.update(placeholder="0", inputmode="numeric")

    def clean(self, value: Any) -> int:
        return super().clean(value) or 0
