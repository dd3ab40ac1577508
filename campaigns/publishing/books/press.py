"""Runs typst on a job, one line of standard input. Prints a remark on one line, and then the PDF.

It ends at once when its input closes, or when it takes more megabytes than its argument allows.
"""

import json
import os
import sys
import threading
import time
import unicodedata

import psutil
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


def _end_with_server() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _end_past(megabytes: int) -> None:
    press = psutil.Process()
    while press.memory_info().rss < megabytes * 2**20:
        time.sleep(0.01)
    print(f"It took more than {megabytes} MB.", file=sys.stderr, flush=True)
    os._exit(1)


def main() -> None:
    job = json.loads(sys.stdin.buffer.readline())
    threading.Thread(target=_end_with_server, daemon=True).start()
    threading.Thread(target=_end_past, args=[int(sys.argv[1])], daemon=True).start()
    text = json.dumps(job["book"], ensure_ascii=False)
    letters = sorted(each for each in set(text) if each > "ÿ" and unicodedata.category(each)[0] in "LNPS")
    # Its root holds only the book's pictures or typefaces, so typst has no other file to read.
    compiler = typst.Compiler(root=job["root"], font_paths=typst.Fonts(font_paths=job["fonts"]))
    remark = _remark(_missing(compiler, letters, MAX_NAMED + 1))
    pdf = compiler.compile(job["source"].encode(), format="pdf", sys_inputs={"book": text, "remark": remark})
    if not isinstance(pdf, bytes):
        sys.exit("typst gave no PDF")
    sys.stdout.buffer.write(remark.encode() + b"\n" + pdf)


if __name__ == "__main__":
    main()
