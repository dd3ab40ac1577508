"""Prepares an uploaded picture in a process of its own.

A damaged HEIC file can crash its decoder, and a large picture takes memory that a server would not give back.
"""

import io
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from campaigns.journal.pictures import resizing
from campaigns.journal.pictures.resizing import BadPicture, Prepared
from oracle.child_process import Crashed, TooSlow, run_in_child

MAX_SECONDS = 60

logger = logging.getLogger(__name__)
# The largest picture takes 850 MB to read. Those that wait hold threads of the server, which play needs too.
_reading, _admitted = threading.BoundedSemaphore(2), threading.BoundedSemaphore(4)


class Busy(Exception):
    pass


@contextmanager
def turn() -> Iterator[None]:
    """Wait for a slot to process a picture in, or raise Busy. Only other pictures take slots, never jobs."""
    if not _admitted.acquire(timeout=1):
        raise Busy("The server is busy with other pictures. Try again in a moment.")
    try:
        with _reading:
            yield
    finally:
        _admitted.release()


def prepare(content: bytes) -> Prepared:
    try:
        outcome = run_in_child(partial(_read, content), seconds=MAX_SECONDS)
    except TooSlow as error:
        raise BadPicture("It took too long to read. Save it smaller, or as JPEG, and try that file.") from error
    except Crashed as error:
        logger.warning("Reading a picture ended with %s", error)
        raise BadPicture(resizing.DAMAGED) from error
    if isinstance(outcome, BadPicture):
        raise outcome
    return outcome


def _read(content: bytes) -> Prepared | BadPicture:
    from pi_heif.as_plugin import register_heif_opener

    register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    try:
        return resizing.prepare(io.BytesIO(content), (*resizing.FORMATS, "HEIF"))
    except BadPicture as error:
        return error
