"""Converts an uploaded picture to the sizes that are stored, turned upright and stripped of metadata."""

import io
from contextlib import suppress
from dataclasses import dataclass
from math import sqrt
from typing import IO

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

MAX_BYTES = 25 * 2**20
# What cameras call 50 megapixels.
MAX_PIXELS = 8192 * 6144
# The greatest width of each size. The height may be 1.5 times that.
SMALL, MEDIUM, LARGE, FULL = SIZES = (320, 800, 1400, 6000)
MAX_STORED_PIXELS, MAX_STORED_BYTES = 25_000_000, 8 * 2**20
STORED_FORMATS = ("JPEG", "PNG")
FORMATS = (*STORED_FORMATS, "WEBP", "GIF", "AVIF")
DAMAGED = "This picture is damaged or cut off. Save it again, and try that file."

# Pillow's own limit only warns. Ours is lower, and is checked before a pixel is read.
Image.MAX_IMAGE_PIXELS = None


class BadPicture(Exception):
    """Its message is for the player."""


@dataclass(frozen=True)
class Prepared:
    extension: str
    width: int
    height: int
    # The files by size. A size is left out if it would be no smaller than the next one up.
    files: dict[int, bytes]


def fitted(width: int, height: int, size: int) -> tuple[int, int]:
    scale = min(1, size / width, 1.5 * size / height, sqrt(MAX_STORED_PIXELS / (width * height)))
    return max(1, int(width * scale + 1e-6)), max(1, int(height * scale + 1e-6))


def prepare(file: IO[bytes], formats: tuple[str, ...] = FORMATS, *, from_archive: bool = False) -> Prepared:
    """Validate a picture and make its stored sizes. For an upload, call this through `uploads.py`.

    A file from an archive is kept unchanged if it looks like one of ours, so that copying loses no quality.
    """
    if file.seek(0, io.SEEK_END) > MAX_BYTES:
        raise BadPicture(f"It is larger than {MAX_BYTES // 2**20} MB.")
    length = file.tell()
    file.seek(0)
    try:
        image = Image.open(file, formats=STORED_FORMATS if from_archive else formats)
        if image.width * image.height > MAX_PIXELS:
            raise BadPicture(f"It has {image.width:,} × {image.height:,} pixels, and the limit is 50 megapixels.")
        image.load()
        is_kept = from_archive and length <= MAX_STORED_BYTES and _is_as_stored(image)
        bare = image if is_kept else _bare(image)
    except UnidentifiedImageError as error:
        choices = "JPEG or PNG" if from_archive else "JPEG, PNG, WebP, GIF, AVIF or HEIC"
        cause = f"Its format is not one that is taken, or its start is damaged. Choose a {choices} file."
        raise BadPicture(cause if length else "The file is empty.") from error
    # Each decoder has errors of its own.
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise BadPicture(DAMAGED) from error
    file.seek(0)
    bare, content = (bare, file.read()) if is_kept else _largest(bare)
    prepared = Prepared("png" if bare.mode == "RGBA" else "jpg", *bare.size, {FULL: content})
    for size in (LARGE, MEDIUM, SMALL):
        if (smaller := fitted(prepared.width, prepared.height, size)) != bare.size:
            bare = _resized(bare, smaller)
            prepared.files[size] = _encoded(bare, quality=80)
    return prepared


def shrunk(content: bytes, pixels: int) -> bytes:
    """Scale a stored file down to at most this many pixels."""
    image = Image.open(io.BytesIO(content), formats=STORED_FORMATS)
    if (scale := sqrt(pixels / (image.width * image.height))) >= 1:
        return content
    image.thumbnail((max(1, image.width * scale), max(1, image.height * scale)), Image.Resampling.LANCZOS, 1.5)
    return _encoded(image, quality=82)


def _is_as_stored(image: Image.Image) -> bool:
    return (
        (image.format, image.mode) in (("JPEG", "RGB"), ("PNG", "RGBA"))
        and fitted(*image.size, FULL) == image.size
        and all(str(name).startswith("jfif") for name in image.info)
    )


def _bare(image: Image.Image) -> Image.Image:
    """Return the image upright, within the full size and without metadata. Convert to sRGB, as its profile goes too."""
    ImageOps.exif_transpose(image, in_place=True)
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):
        # Scale 16-bit values down first, since converting would clip them to white.
        image = image.convert("I").point(lambda value: value / 257)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if profile and image.mode in ("RGB", "RGBA", "CMYK"):
        with suppress(ImageCms.PyCMSError):
            in_place = image.mode == mode
            srgb = ImageCms.createProfile("sRGB")
            image = (
                ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode=mode, inPlace=in_place) or image
            )
    image = image if image.mode == mode else image.convert(mode)
    image = _resized(image, fitted(*image.size, FULL))
    if mode == "RGBA" and image.getchannel("A").getextrema()[0] == 255:
        image = image.convert("RGB")
    image.info = {}
    return image


def _largest(image: Image.Image) -> tuple[Image.Image, bytes]:
    """Encode the full size. To fit the byte limit, give up transparency first, then some quality, then pixels."""
    content = _encoded(image, quality=88)
    if len(content) > MAX_STORED_BYTES and image.mode == "RGBA":
        paper = Image.new("RGB", image.size, "white")
        paper.paste(image, mask=image)
        return _largest(paper)
    if len(content) > MAX_STORED_BYTES:
        content = _encoded(image, quality=65)
    while len(content) > MAX_STORED_BYTES:
        scale = 0.95 * sqrt(MAX_STORED_BYTES / len(content))
        image = _resized(image, (int(image.width * scale), int(image.height * scale)))
        content = _encoded(image, quality=65)
    return image, content


def _resized(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    return image if size == image.size else image.resize(size, Image.Resampling.LANCZOS, reducing_gap=3)


def _encoded(image: Image.Image, quality: int) -> bytes:
    """Encode the image as JPEG or PNG, which every browser, e-reader and typst can read."""
    file = io.BytesIO()
    if image.mode == "RGBA":
        image.save(file, "PNG", compress_level=4)
    else:
        # Colour at half the resolution would smear a map's red lettering.
        image.save(file, "JPEG", quality=quality, subsampling="4:4:4")
    return file.getvalue()
