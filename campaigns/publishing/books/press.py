"""Runs typst, in a child process."""

import json
import unicodedata

import typst

MAX_NAMED = 12
_PROBE = b"#set page(width: 20cm, height: auto)\n#sys.inputs.letters"


def _missing(compiler: typst.Compiler, letters: list[str], most: int) -> list[str]:
    """Typst prints a missing letter as a box without a word, but refuses it in PDF/A."""
    if not letters or most <= 0:
        return []
    try:
        compiler.compile(_PROBE, format="pdf", sys_inputs={"letters": " ".join(letters)}, pdf_standards=["a-2b"])
    except typst.TypstError:
        if len(letters) == 1:
            return letters
        first = _missing(compiler, letters[: len(letters) // 2], most)
        return first + _missing(compiler, letters[len(letters) // 2 :], most - len(first))
    return []


def _remark(missing: list[str]) -> str:
    if not missing:
        return ""
    named = ", ".join(f"U+{ord(each):04X}" for each in missing[:MAX_NAMED])
    first = unicodedata.name(missing[0], "").lower()
    return (
        f"No font here has a glyph for {named}{' and more' if len(missing) > MAX_NAMED else ''}"
        f"{f' (the first is {first})' if first else ''}, so the PDF shows a box for each. The other formats keep them. "
        "Whoever runs this Afterword can add a font to the folder “fonts” in its data folder."
    )


def typeset(described: bytes) -> tuple[bytes, str]:
    """Return the PDF of what `pdf.for_press` has described, and a remark on any letters that it lacks."""
    given = json.loads(described)
    text = json.dumps(given["book"], ensure_ascii=False)
    letters = sorted(each for each in set(text) if each > "ÿ" and unicodedata.category(each)[0] in "LNPS")
    # Its root holds only the book's pictures or typefaces, so typst has no other file to read.
    compiler = typst.Compiler(root=given["root"], font_paths=typst.Fonts(font_paths=given["fonts"]))
    remark = _remark(_missing(compiler, letters, MAX_NAMED + 1))
    pdf = compiler.compile(given["source"].encode(), format="pdf", sys_inputs={"book": text, "remark": remark})
    assert isinstance(pdf, bytes)
    return pdf, remark
