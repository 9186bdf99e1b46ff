"""The typeface, and lines of text set in it."""

import math
from typing import NamedTuple

import fontpkg  # type: ignore[import-untyped]
from PIL import Image, ImageDraw, ImageFont

from bot.present.picture.cache import FONTS, SPRITES, kept_in, last_kept
from bot.present.picture.canvas import Surface

WIDE, NARROW, NARROWEST = 88, 75, 63
"""The widths of the map's lettering, in per cent."""

_CAP_HEIGHT = 0.714
"""The height of a capital or a digit, as a share of the size."""
_MASTER_SIZE = 96
_NEVER_A_CHARACTER = "\uffff"


@kept_in(FONTS)
def font(size: int, bold: bool = False, width: int = 100) -> ImageFont.FreeTypeFont:
    """Noto Sans, `size` pixels to the em. `width` condenses it, down to 63 per cent."""
    # The basic layout is the same on every machine, with or without libraqm.
    face = ImageFont.truetype(fontpkg.path("Noto Sans"), size, layout_engine=ImageFont.Layout.BASIC)
    face.set_variation_by_axes([700 if bold else 400, width])
    return face


class _Glyph(NamedTuple):
    mask: Image.Image
    left: int
    top: int
    advance: float


@kept_in(SPRITES)
def _master(character: str, width: int) -> _Glyph:
    face = font(_MASTER_SIZE, True, width)
    left, top, right, bottom = map(int, face.getbbox(character, anchor="ls"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), character, 255, face, anchor="ls")
    return _Glyph(mask, left, top, face.getlength(character))


@kept_in(SPRITES)
def _glyph(character: str, size: int, width: int) -> _Glyph:
    """Scaled from one large drawing: FreeType takes 10 ms to prepare each new size."""
    mask, x, y, advance = _master(character, width)
    scale = size / _MASTER_SIZE
    left, top = math.floor(x * scale), math.floor(y * scale)
    right, bottom = math.ceil((x + mask.width) * scale), math.ceil((y + mask.height) * scale)
    if not mask.width or not mask.height:
        return _Glyph(mask, left, top, advance * scale)
    padded = mask.crop((left / scale - x, top / scale - y, right / scale - x, bottom / scale - y))
    scaled = padded.resize((right - left, bottom - top), Image.Resampling.LANCZOS)
    return _Glyph(scaled, left, top, advance * scale)


@kept_in(SPRITES)
def has_glyph(character: str) -> bool:
    """Whether the font draws this as anything but its empty box."""
    return _master(character, WIDE) != _master(_NEVER_A_CHARACTER, WIDE)


@last_kept(4096)
def _length(text: str, size: int, width: int) -> int:
    return round(sum(_glyph(character, size, width).advance for character in text))


@kept_in(SPRITES)
def _line(text: str, size: int, width: int) -> tuple[Image.Image, int, int]:
    """Built from kept glyphs, since every fight has new names.

    It is set in a frame, `size` longer than it and twice as high. Only the ink is kept, with the
    place of its corner.
    """
    mask = Image.new("L", (_length(text, size, width) + size, 2 * size))
    x, baseline = float(size // 2), size + round(size * _CAP_HEIGHT) // 2
    for character in text:
        glyph = _glyph(character, size, width)
        mask.paste(255, (round(x) + glyph.left, baseline + glyph.top), glyph.mask)
        x += glyph.advance
    ink = mask.getbbox() or (0, 0, 1, 1)
    return mask.crop(ink), ink[0], ink[1]


class Text(NamedTuple):
    """One line in bold."""

    words: str
    size: int
    width: int = WIDE

    @property
    def length(self) -> int:
        return _length(*self)

    def write(self, image: Surface, x: float, y: float, colour: tuple[int, ...]) -> None:
        """Centres its capitals on a point."""
        mask, left, top = _line(*self)
        left += round(x - (self.length + self.size) / 2)
        image.paste(colour, (left, round(y) - self.size + top), mask)


def fitted(words: str, size: int, room: float, smallest: int) -> Text:
    """The words condensed, and then made smaller, until they fit or can shrink no more."""
    size = max(size, smallest)
    for width in (WIDE, NARROW, NARROWEST):
        if (text := Text(words, size, width)).length <= room:
            return text
    while text.length > room and text.size > smallest:
        smaller = min(text.size - 1, int(text.size * room / text.length))
        text = Text(words, max(smaller, smallest), NARROWEST)
    return text
