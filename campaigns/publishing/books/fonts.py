"""The book's typefaces, unpacked for typst, which cannot read WOFF2."""

import hashlib
from pathlib import Path

from django.conf import settings
from filelock import FileLock
from fontTools.ttLib import TTFont

SCRIPTS = ("latin", "latin-ext", "vietnamese", "greek", "cyrillic")
_FACES = {"serif": "literata", "sans": "source-sans-3"}
_FAMILY_NAMES = (1, 16)
# Besides the screen's, a bold italic: a browser thickens an italic by itself, and typst does not.
_FOLDERS = (settings.ASSETS / "static" / "fonts", Path(__file__).with_name("faces"))


def families() -> dict[str, list[str]]:
    """Each script's file is a family of its own, since typst takes only one file from a family."""
    return {face: [f"afterword {face} {script.replace('-', '')}" for script in SCRIPTS] for face in _FACES}


def unpacked() -> Path:
    sources = [path for each in _FOLDERS for path in sorted(each.glob("*.woff2"))]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]
    folder: Path = settings.DATA_FOLDER / "cache" / f"fonts-{digest}"
    if not folder.is_dir():
        folder.parent.mkdir(exist_ok=True)
        # Always under one name, so that the next try writes over what a kill or a full disk has left.
        with FileLock(folder.with_name("fonts.lock")):
            draft = folder.with_suffix(".part")
            if not folder.is_dir():
                draft.mkdir(exist_ok=True)
                _unpack_all(sources, draft)
                draft.rename(folder)
    return folder


def _unpack_all(sources: list[Path], folder: Path) -> None:
    for face, stem in _FACES.items():
        for script, family in zip(SCRIPTS, families()[face], strict=True):
            for source in sources:
                if source.stem.rsplit("-", 2)[0] == f"{stem}-{script}":
                    _unpack(source, family, folder)


def _unpack(source: Path, family: str, folder: Path) -> None:
    font = TTFont(source)
    font.flavor = None
    for record in font["name"].names:
        if record.nameID in _FAMILY_NAMES:
            record.string = family
    font.save(folder / f"{source.stem}.ttf")
