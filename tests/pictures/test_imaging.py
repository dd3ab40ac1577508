"""From a player's file to the stored ones."""

import io
import random
import struct
import zlib
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageCms, ImageDraw, ImageFile, ImageStat, PngImagePlugin

from campaigns.journal.pictures import resizing, uploads
from campaigns.journal.pictures.resizing import FULL, BadPicture
from tests.pictures.making import noise, plain, saved

pytestmark = pytest.mark.one_database
KINDS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF")


def prepared(content, **options):
    return resizing.prepare(io.BytesIO(content), **options)


def full(content):
    return Image.open(io.BytesIO(prepared(content).files[FULL]))


def from_a_camera(kind):
    """Red on the left, to be turned a quarter to the right, with where it was taken."""
    if kind == "HEIF":
        # The same picture. No encoder for it is installed.
        return Path(__file__).with_name("turned.heic").read_bytes()
    image, exif, text = Image.new("RGB", (128, 64), "blue"), Image.Exif(), PngImagePlugin.PngInfo()
    image.paste("red", (0, 0, 64, 64))
    exif[0x0112], exif[0x010F] = 6, "SecretCam"
    exif.get_ifd(0x8825).update({1: "N", 2: (51.0, 30.0, 0.0)})
    text.add_text("Author", "SecretCam")
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    more = {"comment": b"SecretCam", "xmp": b"<x>SecretCam</x>", "pnginfo": text, "icc_profile": profile}
    return saved(image, kind, exif=exif.tobytes(), **more)


@pytest.mark.parametrize("kind", KINDS)
def test_each_format_comes_in_upright_and_with_nothing_but_its_pixels(kind):
    content = from_a_camera(kind)
    assert b"SecretCam" in content
    (stored,) = uploads.prepare(content).files.values()
    image = Image.open(io.BytesIO(stored))
    assert b"SecretCam" not in stored
    assert [name for name in image.info if not name.startswith("jfif")] == []
    # A GIF cannot say that it is turned.
    assert image.size == ((128, 64) if kind == "GIF" else (64, 128))
    red, _, blue = image.getpixel((10, 10))
    assert (red > 200, blue < 60) == (True, True)


@pytest.mark.parametrize(
    ("image", "kind", "colour"),
    [
        (Image.new("L", (9, 9), 128), "JPEG", (128, 128, 128)),
        (Image.new("CMYK", (9, 9), (0, 255, 255, 0)), "JPEG", (255, 0, 0)),
        (Image.new("I;16", (9, 9), 128 * 257), "PNG", (128, 128, 128)),
        (Image.new("1", (9, 9), 1), "PNG", (255, 255, 255)),
        (Image.new("RGBA", (9, 9), (0, 0, 255, 255)), "PNG", (0, 0, 255)),
        (Image.new("RGBA", (9, 9), (0, 0, 255, 100)), "WEBP", (0, 0, 255, 100)),
        (Image.new("LA", (9, 9), (50, 0)), "PNG", (50, 50, 50, 0)),
    ],
    ids=lambda each: getattr(each, "mode", ""),
)
def test_colour_and_transparency_stay(image, kind, colour):
    assert full(saved(image, kind)).getpixel((4, 4)) == pytest.approx(colour, abs=4)


def test_a_maps_small_lettering_stays_legible_and_each_size_is_bounded():
    chart = Image.new("RGB", (5000, 600), "ivory")
    ImageDraw.Draw(chart).text((4000, 300), "Here be the smallest of dragons", "darkred")
    files = {size: Image.open(io.BytesIO(each)) for size, each in prepared(saved(chart)).files.items()}
    assert {size: image.width for size, image in files.items()} == {320: 320, 800: 800, 1400: 1400, FULL: 5000}
    words = (4000, 300, 4150, 312)
    assert max(ImageStat.Stat(ImageChops.difference(chart.crop(words), files[FULL].crop(words))).mean) < 8


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_one_that_will_not_compress_is_still_stored_within_bounds(monkeypatch, mode):
    monkeypatch.setattr(resizing, "MAX_STORED_BYTES", 20_000)
    image = noise(0, (300, 300)).convert(mode)
    image.putpixel((0, 0), (0, 0, 0, 0))
    assert 5_000 < len(prepared(saved(image)).files[FULL]) <= 20_000


def test_a_strip_keeps_a_pixel():
    assert full(plain(size=(20_000, 1))).size == (6000, 1)


def claiming(width, height):
    content = bytearray(plain())
    content[16:24] = struct.pack(">II", width, height)
    content[29:33] = struct.pack(">I", zlib.crc32(content[12:29]))
    return bytes(content)


@pytest.mark.parametrize("size", [(7200, 7000), (100_000, 100_000)])
def test_one_that_claims_a_huge_size_is_refused_before_it_is_decoded(monkeypatch, size):
    content = claiming(*size)
    monkeypatch.setattr(ImageFile.ImageFile, "load", None)
    with pytest.raises(BadPicture, match="the limit is 50 megapixels"):
        prepared(content)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "The file is empty"),
        (b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>', "Choose a JPEG, PNG"),
        (plain(kind="BMP"), "Choose a JPEG, PNG"),
        (plain(kind="TIFF"), "Choose a JPEG, PNG"),
        (saved(noise(0, (99, 99)), "JPEG")[:3000], "damaged or cut off"),
        (bytes(resizing.MAX_BYTES + 1), "larger than 25 MB"),
    ],
    ids=range(6),
)
@pytest.mark.slow
def test_anything_else_is_refused_with_its_cause(content, cause):
    with pytest.raises(BadPicture, match=cause):
        uploads.prepare(content)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("kind", KINDS[:-1])
@pytest.mark.slow
def test_a_damaged_file_is_read_or_refused_and_nothing_else(kind):
    sound, chance, outcomes = from_a_camera(kind), random.Random(0), set()
    for _ in range(150):
        content = bytearray(sound[: chance.choice([len(sound), len(sound), chance.randrange(1, len(sound))])])
        content[chance.randrange(len(content))] = chance.randrange(256)
        try:
            outcomes.add(bool(prepared(content).files))
        except BadPicture:
            outcomes.add(False)
    assert outcomes == {True, False}


def test_a_file_that_crashes_its_decoder_is_refused(monkeypatch, tmp_path):
    (tmp_path / "pi_heif.py").write_text("import os; os.abort()")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(BadPicture, match="damaged or cut off"):
        uploads.prepare(from_a_camera("HEIF"))


def test_an_archives_file_is_kept_as_it_is_unless_it_has_metadata():
    ours = prepared(saved(noise(0, (50, 50)))).files[FULL]
    assert prepared(ours, from_archive=True).files[FULL] == ours
    assert b"SecretCam" not in prepared(from_a_camera("JPEG"), from_archive=True).files[FULL]
