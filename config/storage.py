import re
from collections.abc import Iterable
from typing import Any

from django.core.files.base import ContentFile, File
from whitenoise.storage import CompressedManifestStaticFilesStorage

# By the folder of the project's own scripts and styles. No string in them runs over a line's end.
_UNREAD = {
    "js": re.compile(r"^ *(?://.*)?", re.MULTILINE),
    "css": re.compile(r"/\*.*?\*/|^ +", re.MULTILINE | re.DOTALL),
}


def without_comments(name: str, text: str) -> str:
    """Nor indentation. A script's lines keep their numbers."""
    return _UNREAD[name.partition("/")[0]].sub("", text)


class StaticFiles(CompressedManifestStaticFilesStorage):
    """Compresses only what players' pages link to. The rest would take most of a first start."""

    # Unless an import names the hashed file too, the browser fetches and runs that module twice.
    support_js_module_import_aggregation = True
    # Each pass settles the names of one more level of imports.
    max_post_process_passes = 15

    def compress_files(self, paths: Iterable[str]) -> Any:
        linked = set(self.hashed_files.values())
        wanted = [path for path in paths if path in linked and not path.startswith(("admin/", "account/"))]
        return super().compress_files(wanted)  # type: ignore[no-untyped-call]

    def _save(self, name: str, content: "File[bytes]") -> Any:
        if name.partition("/")[0] in _UNREAD:
            content = ContentFile(without_comments(name, b"".join(content.chunks()).decode()).encode())
        return super()._save(name, content)  # type: ignore[misc]
