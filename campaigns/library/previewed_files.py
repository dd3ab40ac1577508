"""A long file's text waits here between its preview and its saving, so that the page need not carry it."""

import hashlib
import zlib
from datetime import timedelta

from django.utils import timezone

from campaigns.library.models import PreviewedFile

KEPT_FOR = timedelta(days=1)
# For each account, so that a few tabs can each have one.
MAX_KEPT = 3


def keep(owner: int, text: str) -> str:
    """Returns its key."""
    data, own = text.encode(), PreviewedFile.objects.filter(owner=owner)
    digest = hashlib.sha256(data).hexdigest()
    if not own.filter(digest=digest).update(made_at=timezone.now()):
        PreviewedFile.objects.create(owner_id=owner, digest=digest, content=zlib.compress(data))
        own.filter(pk__in=list(own.order_by("-made_at").values_list("pk", flat=True)[MAX_KEPT:])).delete()
    return digest


def text(owner: int, key: str) -> str | None:
    content = PreviewedFile.objects.filter(owner=owner, digest=key).values_list("content", flat=True).first()
    return None if content is None else zlib.decompress(content).decode()


def sweep() -> None:
    if (old := PreviewedFile.objects.filter(made_at__lt=timezone.now() - KEPT_FOR)).exists():
        old.delete()
