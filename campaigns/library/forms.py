import hashlib
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from django import forms

from campaigns.common.fields import LineField
from campaigns.library import previewed_files
from campaigns.rulesets.rules.reading import is_package
from oracle.decoding import GUESSED
from oracle.dice.terms import BadNotation
from oracle.tables.files import decode
from oracle.tables.found import Found
from oracle.tables.reading import read_text
from oracle.tables.table import MAX_CREDIT, MAX_DICE_TEXT, MAX_FILE, MAX_TITLE, BadTable, check_size, table_dice
from oracle.text import one_line, plain_lines

# A browser takes seconds to lay out more than this in a text box.
MAX_IN_A_BOX = 500_000
MAX_FILE_NAME = 255
# More tables than this are previewed as a list, and are offered a collection.
MANY_TABLES = 20


class TableForm(forms.Form):
    """The form for pasting or uploading tables. An upload's text comes back in the text box, unless it is long."""

    source = forms.Field(
        required=False,
        label="Paste or type it",
        widget=forms.Textarea({"rows": 10, "spellcheck": "false", "dir": "auto"}),
    )
    file = forms.FileField(
        required=False, allow_empty_file=True, label="Or choose a file", widget=forms.FileInput({"data-most": MAX_FILE})
    )
    file_name = forms.Field(required=False, widget=forms.HiddenInput)
    # The key of a long file's text, which waits on the server.
    kept_file = LineField(64, required=False, widget=forms.HiddenInput)
    collection = LineField(
        MAX_TITLE,
        required=False,
        label="Collection (optional)",
        help_text="Each campaign chooses its collections. Tables without one are offered everywhere.",
    )
    name = LineField(MAX_TITLE, required=False, label="Name")
    dice = LineField(MAX_DICE_TEXT, required=False, label="Dice")
    credit = LineField(MAX_CREDIT, required=False, label="Credit and licence")
    # The keys of the ambiguities (`Doubt`) for which the player ticked the other reading.
    other = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    # A digest of the text that was previewed, so that different text is not saved without a preview.
    seen = forms.Field(required=False, widget=forms.HiddenInput)
    revision = forms.Field(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, owner: int, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.found: list[Found] = []
        self.previewed = False
        self.owner = owner
        # The file, if it is a whole Datasworn package. It is then not read as tables.
        self.package = b""
        # A warning for the player if the file's encoding had to be guessed.
        self.notice = ""
        self.fields["source"].widget.attrs["placeholder"] = "Weather\n\n1-3 Low cloud\n4-5 Rain\n6 A storm"
        self.fields["dice"].widget.attrs["placeholder"] = "From the rows"

    @property
    def too_long_to_show(self) -> bool:
        is_long = len(self.data.get("source", "")) > MAX_IN_A_BOX or self.has_many
        return bool(self.found and self.data.get("file_name")) and is_long

    @property
    def has_many(self) -> bool:
        return len(self.found) > MANY_TABLES

    def clean_dice(self) -> str:
        try:
            return table_dice(typed) if (typed := self.cleaned_data["dice"]) else ""
        except BadNotation as error:
            raise forms.ValidationError(str(error)) from error

    def clean(self) -> None:
        typed = self.cleaned_data
        self.show(source=plain_lines(typed.get("source") or ""))
        if upload := typed.get("file"):
            try:
                check_size(upload.size)
                if self._is_package(data := upload.read()):
                    return
                text, is_guessed = decode(data)
            except BadTable as error:
                self.add_error("file", str(error))
                return
            self.show(source=plain_lines(text), file_name=one_line(upload.name))
            self.notice = GUESSED if is_guessed else ""
        elif typed.get("kept_file") and not self.data["source"]:
            if (kept := previewed_files.text(self.owner, typed["kept_file"])) is None:
                self.add_error("file", "That file is no longer here. Choose it again.")
                return
            self.show(source=kept)
        elif self._is_package(self.data["source"].encode()):
            return
        source = self.data["source"]
        try:
            self.found = read_text(source, self.data.get("file_name", "")[-MAX_FILE_NAME:], {*typed["other"]})
        except BadTable as error:
            self.add_error("source", str(error))
            return
        if len(self.found) == 1:
            (only,) = self.found
            given = {name: one_line(typed[name]) for name in ("name", "dice", "credit") if typed.get(name)}
            self.found = [replace(only, table=replace(only.table, **given))]  # type: ignore[arg-type]
            for name in ("name", "dice", "credit"):
                self.fields[name].widget.attrs["placeholder"] = getattr(only.table, name)
        chosen = [doubt.key for each in self.found for doubt in each.doubts if doubt.is_other]
        digest = hashlib.sha256(f"{typed.get('dice')} {chosen} {source.strip()}".encode()).hexdigest()
        self.previewed = typed.get("seen") == digest
        self.show(seen=digest)
        self.show(kept_file=previewed_files.keep(self.owner, source) if self.too_long_to_show else "")
        if self.has_many and not self.previewed and not typed.get("collection"):
            self.show(collection=PurePosixPath(self.data.get("file_name", "")).stem[:MAX_TITLE])

    def _is_package(self, data: bytes) -> bool:
        if is_package(data):
            self.package = data
            self.add_error("file", "This is a whole Datasworn package. Add it under Rulesets.")
        return bool(self.package)

    def show(self, **values: str) -> None:
        """Replace the submitted values of these fields, so that the form is shown again with the new ones."""
        for name, value in values.items():
            self.data[name] = value  # type: ignore[index]
