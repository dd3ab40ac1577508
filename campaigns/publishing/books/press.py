"""Runs typst on a job from standard input. Prints a remark on one line, and then the PDF."""

import json
import sys
import tempfile
import unicodedata

import typst

MOST_NAMED = 12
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
    named = ", ".join(f"U+{ord(each):04X}" for each in missing[:MOST_NAMED])
    first = unicodedata.name(missing[0], "").lower()
    return (
        f"No font here has a glyph for {named}{' and more' * (len(missing) > MOST_NAMED)}"
        f"{f' (the first is {first})' if first else ''}, so the PDF shows a box for each. The other formats keep them. "
        "Whoever runs this Afterword can add a font to the folder “fonts” in its data folder."
    )


def main() -> None:
    job = json.load(sys.stdin.buffer)
    text = json.dumps(job["book"], ensure_ascii=False)
    letters = sorted(each for each in set(text) if each > "ÿ" and unicodedata.category(each)[0] in "LNPS")
    # An empty root leaves typst no file to read.
    with tempfile.TemporaryDirectory() as root:
        compiler = typst.Compiler(root=root, font_paths=typst.Fonts(font_paths=job["fonts"]))
        remark = _remark(_missing(compiler, letters, MOST_NAMED + 1))
        pdf = compiler.compile(job["source"].encode(), format="pdf", sys_inputs={"book": text, "remark": remark})
    if not isinstance(pdf, bytes):
        sys.exit("typst gave no PDF")
    sys.stdout.buffer.write(remark.encode() + b"\n" + pdf)


if __name__ == "__main__":
    main()
