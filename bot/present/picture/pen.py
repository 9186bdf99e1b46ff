"""Smooth shapes. Pillow's have jagged outlines, so a sprite is drawn large and then reduced."""

import math
from collections.abc import Iterable

from PIL import Image, ImageDraw

from bot.present.picture.canvas import Surface
from bot.present.picture.colours import Colour

Point = tuple[float, float]


def ring(corners: int, radius: float = 0.5, inner: float | None = None) -> list[Point]:
    """A regular polygon in the unit square, with a corner at the top; with `inner`, a star."""
    radii = [radius] * corners if inner is None else [radius, inner] * corners
    turn = math.tau / len(radii)
    return [
        (0.5 + r * math.sin(i * turn), 0.5 - r * math.cos(i * turn)) for i, r in enumerate(radii)
    ]


class Pen:
    """Draws a transparent sprite, in units of `unit` pixels: by default, the sprite's height.

    A translucent colour replaces what is under it; it does not mix with it.
    """

    def __init__(self, width: int, height: int | None = None, unit: float | None = None) -> None:
        height = height or width
        self._zoom = 3 if max(width, height) <= 128 else 2
        self._scale = self._zoom * (unit or height)
        self._image = Image.new("RGBA", (width * self._zoom, height * self._zoom))
        self._draw = ImageDraw.Draw(self._image)

    def _pixels(self, points: Iterable[Point]) -> list[Point]:
        return [(round(x * self._scale), round(y * self._scale)) for x, y in points]

    def box(self, x0: float, y0: float, x1: float, y1: float, fill: Colour, r: float = 0) -> None:
        (left, top), (right, bottom) = self._pixels([(x0, y0), (x1, y1)])
        corners = (left, top, max(left, right - 1), max(top, bottom - 1))
        self._draw.rounded_rectangle(corners, int(r * self._scale), fill)

    def dot(self, x: float, y: float, radius: float, fill: Colour) -> None:
        corner = (x - radius) * self._scale, (y - radius) * self._scale
        across = max(0, 2 * radius * self._scale - 1)
        self._draw.ellipse((*corner, corner[0] + across, corner[1] + across), fill)

    def shape(self, points: Iterable[Point], fill: Colour) -> None:
        self._draw.polygon(self._pixels(points), fill)

    def line(self, points: Iterable[Point], fill: Colour, width: float) -> None:
        """With round ends and corners."""
        points = list(points)
        self._draw.line(self._pixels(points), fill, max(1, round(width * self._scale)))
        for x, y in points:
            self.dot(x, y, width / 2, fill)

    def outline(self, points: list[Point], fill: Colour, width: float) -> None:
        self.line([*points, points[0]], fill, width)

    def dashes(self, points: list[Point], fill: Colour, width: float, dash: float) -> None:
        """A closed outline, broken into dashes and gaps of about `dash` each."""
        sides = list(zip(points, [*points[1:], points[0]], strict=True))
        around = sum(math.dist(a, b) for a, b in sides)
        period, gone = around / max(4, round(around / dash / 2)), 0.0
        for a, b in sides:
            length = math.dist(a, b)
            steps = max(1, math.ceil(3 * length / width))
            for share in (step / steps for step in range(steps)):
                if (gone + share * length) % period < period * 0.45:
                    x, y = a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share
                    self.dot(x, y, width / 2, fill)
            gone += length

    def sprite(self) -> Image.Image:
        return self._image.reduce(self._zoom)


def stamp(image: Surface, sprite: Image.Image, x: float, y: float) -> None:
    """Lays a sprite over an opaque image, centred on a point."""
    image.paste(sprite, (round(x - sprite.width / 2), round(y - sprite.height / 2)), sprite)
