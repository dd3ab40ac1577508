"""Small pictures, made on the spot."""

import io
import random

from PIL import Image

from campaigns.journal.models import Picture
from campaigns.journal.pictures import gallery, resizing


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def plain(seed=0, size=(60, 40), kind="PNG"):
    """Each seed gives another."""
    return saved(Image.new("RGB", size, (seed % 256, seed // 256, 90)), kind)


def noise(seed, size):
    return Image.frombytes("RGB", size, random.Random(seed).randbytes(3 * size[0] * size[1]))


def add(campaign, seed=0, size=(60, 40), content=None, **words):
    """Without the process that an upload starts, which takes longer than most tests."""
    picture = Picture(campaign=campaign, key=f"{0xABCDEF000000 + seed:x}", name=f"file {seed}", **words)
    picture = gallery.store(picture, resizing.prepare(io.BytesIO(content or plain(seed, size))))
    vars(campaign).pop("picture_by_key", None)
    return picture


def shown(picture, alt="", caption=""):
    return f'![{alt}](picture:{picture.key} "{caption}")'
