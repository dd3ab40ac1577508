"""Prepares an uploaded picture in a process of its own.

A damaged HEIC file can crash its decoder, and a large picture takes memory that a server would not give back.
"""

import io
import logging
import subprocess
import sys
from pathlib import Path

import msgspec

from campaigns.journal.pictures import resizing
from campaigns.journal.pictures.resizing import BadPicture, Prepared

MAX_SECONDS = 60

logger = logging.getLogger(__name__)


def prepare(content: bytes) -> Prepared:
    command, beside_us = [sys.executable, "-m", __name__], Path(__file__).parents[3]
    try:
        done = subprocess.run(
            command, input=content, capture_output=True, cwd=beside_us, timeout=MAX_SECONDS, check=False
        )
    except subprocess.TimeoutExpired as error:
        raise BadPicture("It took too long to read. Save it smaller, or as JPEG, and try that file.") from error
    if done.returncode:
        logger.warning(
            "Reading a picture ended with %s: %s", done.returncode, done.stderr[-500:].decode(errors="replace")
        )
        raise BadPicture(resizing.DAMAGED)
    outcome: Prepared | str = msgspec.msgpack.decode(done.stdout, type=Prepared | str)
    if isinstance(outcome, str):
        raise BadPicture(outcome)
    return outcome


def main() -> None:
    from pi_heif.as_plugin import register_heif_opener

    register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    try:
        outcome: Prepared | str = resizing.prepare(io.BytesIO(sys.stdin.buffer.read()), (*resizing.FORMATS, "HEIF"))
    except BadPicture as error:
        outcome = str(error)
    sys.stdout.buffer.write(msgspec.msgpack.encode(outcome))


if __name__ == "__main__":
    main()
