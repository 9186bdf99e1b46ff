"""The shape and colour of each side, and the sprites of tokens made from them."""

import zlib
from typing import NamedTuple

from PIL import Image, ImageOps

from bot.present.picture import colours as c
from bot.present.picture.cache import SPRITES, kept_in, last_kept
from bot.present.picture.colours import Colour, faded
from bot.present.picture.pen import Pen, Point, ring
from bot.present.picture.photos import decoded
from bot.rules.model.sheet import FOES, NEUTRAL, PARTY

Size = tuple[int, int]

_OUTLINES: dict[str, list[Point]] = {
    "circle": ring(48),
    "square": [
        *((0.09, 0.02), (0.91, 0.02), (0.98, 0.09), (0.98, 0.91)),
        *((0.91, 0.98), (0.09, 0.98), (0.02, 0.91), (0.02, 0.09)),
    ],
    "diamond": [
        *((0.46, -0.03), (0.54, -0.03), (1.03, 0.46), (1.03, 0.54)),
        *((0.54, 1.03), (0.46, 1.03), (-0.03, 0.54), (-0.03, 0.46)),
    ],
    "hexagon": [(0.24, 0.03), (0.76, 0.03), (1.02, 0.5), (0.76, 0.97), (0.24, 0.97), (-0.02, 0.5)],
    "shield": [(0.02, 0.0), (0.5, 0.1), (0.98, 0.0), (0.95, 0.62), (0.5, 1.02), (0.05, 0.62)],
    "house": [(0.5, -0.03), (1.02, 0.34), (0.84, 0.98), (0.16, 0.98), (-0.02, 0.34)],
    "star": ring(10, 0.54, 0.43),
}
_OTHER_OUTLINES = ("hexagon", "shield", "house", "star")


class Livery(NamedTuple):
    outline: str
    colour: Colour


_LIVERIES = {
    PARTY: Livery("circle", c.BLUE),
    FOES: Livery("square", c.RED),
    NEUTRAL: Livery("diamond", c.GREY),
}


@last_kept(256)
def livery(side: str) -> Livery:
    """It depends on the name alone: were it dealt out, a hidden side would shift the others."""
    number = zlib.crc32(side.encode())
    outline = _OTHER_OUTLINES[number % len(_OTHER_OUTLINES)]
    return _LIVERIES.get(side, Livery(outline, c.OTHER_SIDES[number % len(c.OTHER_SIDES)]))


def _traced(outline: str, size: Size, inset: float, margin: int = 0) -> list[Point]:
    """The outline in pixels, `inset` from the sides of a box that has a `margin` round it."""
    width, height, start = size[0] - 2 * inset, size[1] - 2 * inset, inset + margin
    return [(start + x * width, start + y * height) for x, y in _OUTLINES[outline]]


def _rim(size: Size) -> float:
    return max(0.8, min(2.6, min(size) / 28))


@kept_in(SPRITES)
def body(look: Livery, size: Size, faint: bool = False, secret: bool = False) -> Image.Image:
    """A dark rim round a light one, so that it stands out from any ground."""
    pen, rim = Pen(*size, unit=1), _rim(size)
    if secret:
        pen.shape(_traced(look.outline, size, 1.5 * rim), c.WHITE)
        pen.dashes(_traced(look.outline, size, 2 * rim), c.SECRET, 2 * rim, 3.5 * rim)
    else:
        pen.shape(_traced(look.outline, size, rim), c.INK)
        pen.shape(_traced(look.outline, size, 1.7 * rim), c.WHITE)
    fill = c.blend(look.colour, c.WHITE, 0.75) if faint else look.colour
    pen.shape(_traced(look.outline, size, (3.4 if secret else 2.7) * rim), fill)
    return pen.sprite()


@kept_in(SPRITES)
def ghost(look: Livery, size: Size) -> Image.Image:
    """Where a creature was, or would be."""
    pen, rim = Pen(*size, unit=1), _rim(size)
    points = _traced(look.outline, size, 3 * rim)
    pen.shape(points, faded(c.blend(look.colour, c.WHITE, 0.5), 0.5))
    pen.outline(points, c.WHITE, 2.6 * rim)
    pen.dashes(points, look.colour, 1.6 * rim, 3.2 * rim)
    return pen.sprite()


@kept_in(SPRITES)
def halo(outline: str, size: Size) -> Image.Image:
    """Goes under the token that the picture is about."""
    rim = max(1.2, _rim(size))
    margin = round(3.5 * rim)
    pen = Pen(size[0] + 2 * margin, size[1] + 2 * margin, unit=1)
    pen.shape(_traced(outline, size, -2.2 * rim, margin), c.INK)
    pen.shape(_traced(outline, size, -1.6 * rim, margin), c.GOLD)
    return pen.sprite()


@kept_in(SPRITES, key=lambda digest, data, *shape: (digest, *shape))
def face(digest: str, data: bytes, outline: str, size: Size, faint: bool) -> Image.Image | None:
    """A portrait cut to lie on a body, leaving a band of the side's colour."""
    if (source := decoded(data, size)) is None:
        return None
    image = ImageOps.fit(source, size)
    if faint:
        image = Image.blend(
            image.convert("L").convert("RGB"), Image.new("RGB", size, c.WHITE), 0.35
        )
    pen = Pen(*size, unit=1)
    pen.shape(_traced(outline, size, 4.6 * _rim(size)), c.WHITE)
    image.putalpha(pen.sprite().getchannel("A"))
    return image
