from collections.abc import Iterable
from typing import Any

from whitenoise.storage import CompressedManifestStaticFilesStorage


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
