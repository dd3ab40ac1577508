"""Drawing helpers for the demonstrations' covers and maps."""

import io
import random
from collections.abc import Sequence
from itertools import pairwise

from django.conf import settings
from PIL import Image, ImageColor, ImageDraw, ImageFont

Point = tuple[float, float]
# Pillow's edges are jagged, so it draws larger and shrinks.
SCALE = 2
INK, PAPER, RED = "#3a2f24", "#efe4c8", "#97321f"


class Sketch:
    def __init__(self, width: int, height: int, top: str = PAPER, bottom: str = PAPER) -> None:
        self.width, self.height, self.chance = width, height, random.Random(0)
        ends = Image.new("RGB", (1, 2), top)
        ends.putpixel((0, 1), ImageColor.getrgb(bottom))
        self._image = ends.resize((width * SCALE, height * SCALE), Image.Resampling.BICUBIC)
        self._draw = ImageDraw.Draw(self._image, "RGBA")

    def shape(self, points: Sequence[Point], fill: str, outline: str = "") -> None:
        self._draw.polygon(_scaled(points), fill)
        if outline:
            self.line([*points, points[0]], outline)

    def box(self, left: float, top: float, wide: float, high: float, fill: str, outline: str = "") -> None:
        self.shape([(left, top), (left + wide, top), (left + wide, top + high), (left, top + high)], fill, outline)

    def disc(self, x: float, y: float, radius: float, fill: str) -> None:
        self._draw.circle((x * SCALE, y * SCALE), radius * SCALE, fill)

    def glow(self, x: float, y: float, radius: int, colour: str) -> None:
        for each in range(radius, 0, -max(2, radius // 30)):
            self.disc(x, y, each, colour)

    def line(self, points: Sequence[Point], colour: str = INK, width: float = 2) -> None:
        self._draw.line(_scaled(points), colour, int(width * SCALE), joint="curve")

    def trail(self, points: Sequence[Point]) -> None:
        travelled = 0.0
        for (x, y), (next_x, next_y) in pairwise(curve(points, 6)):
            if (travelled := travelled + abs(complex(next_x - x, next_y - y))) > 14:
                self.disc(x, y, 3, RED)
                travelled = 0

    def ridge(self, points: Sequence[Point], fill: str, rough: float = 18) -> None:
        """Draw land: a roughened skyline through the points, filled to the bottom of the picture."""
        for _ in range(4):
            middles = [
                ((x + u) / 2, (y + v) / 2 + self.chance.uniform(-rough, rough)) for (x, y), (u, v) in pairwise(points)
            ]
            points, rough = (
                [*(each for pair in zip(points, middles, strict=False) for each in pair), points[-1]],
                rough / 2,
            )
        self.shape([*points, (points[-1][0], self.height), (points[0][0], self.height)], fill)

    def words(self, x: float, y: float, text: str, size: int = 24, colour: str = INK, *, italic: bool = False) -> None:
        face = settings.ASSETS / "static" / "fonts" / f"literata-latin-{'400-italic' if italic else '600-normal'}.woff2"
        font = ImageFont.truetype(face, size * SCALE)
        self._draw.text((x * SCALE, y * SCALE), text, colour, font, "mm", stroke_width=3 * SCALE, stroke_fill=PAPER)

    def frame_as_map(self, title: str, x: float, y: float) -> None:
        for inset, width in ((18, 4), (28, 1)):
            right, bottom = self.width - inset, self.height - inset
            self.line([(inset, inset), (right, inset), (right, bottom), (inset, bottom), (inset, inset)], INK, width)
        self.words(x, y, title, 44)
        east, south = self.width - 110, 140
        for across, down in ((0, -1), (1, 0), (0, 1), (-1, 0)):
            tip = (east + 46 * across, south + 46 * down)
            self.shape([(east, south), (east + 10 * (across - down), south + 10 * (across + down)), tip], INK)
            self.shape([(east, south), (east + 10 * (across + down), south + 10 * (down - across)), tip], PAPER, INK)
        self.words(east, south - 66, "N", 22)

    def file(self) -> bytes:
        file = io.BytesIO()
        self._image.reduce(SCALE).save(file, "PNG", compress_level=1)
        return file.getvalue()


def curve(points: Sequence[Point], rounds: int = 4) -> list[Point]:
    """Smooth a line by cutting its corners repeatedly."""
    for _ in range(rounds):
        cut = [(x + (u - x) * at, y + (v - y) * at) for (x, y), (u, v) in pairwise(points) for at in (0.25, 0.75)]
        points = [points[0], *cut, points[-1]]
    return list(points)


def _scaled(points: Sequence[Point]) -> list[Point]:
    return [(x * SCALE, y * SCALE) for x, y in points]
