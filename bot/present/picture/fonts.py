"""The typeface, and lines of text set in it."""

from typing import NamedTuple

import fontpkg
from PIL import Image, ImageDraw, ImageFont

from bot.present.picture.cache import FONTS, SPRITES

CAP_HEIGHT = 0.714
"""The height of a capital or a digit, as a share of the size."""

_NEVER_A_CHARACTER = "\uffff"


@FONTS.keeps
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


@SPRITES.keeps
def _glyph(character: str, size: int, width: int) -> _Glyph:
    face = font(size, True, width)
    left, top, right, bottom = map(int, face.getbbox(character, anchor="ls"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), character, 255, face, anchor="ls")
    return _Glyph(mask, left, top, face.getlength(character))


@SPRITES.keeps
def has_glyph(character: str) -> bool:
    """Whether the font draws this as anything but its empty box."""
    return _glyph(character, 16, 100) != _glyph(_NEVER_A_CHARACTER, 16, 100)


@SPRITES.keeps
def _length(text: str, size: int, width: int) -> int:
    return round(sum(_glyph(character, size, width).advance for character in text))


@SPRITES.keeps
def _line(text: str, size: int, width: int) -> Image.Image:
    """Built from kept glyphs, since FreeType is slow and every fight has new names."""
    mask = Image.new("L", (_length(text, size, width) + size, 2 * size))
    x, baseline = float(size // 2), size + round(size * CAP_HEIGHT) // 2
    for character in text:
        glyph = _glyph(character, size, width)
        mask.paste(255, (round(x) + glyph.left, baseline + glyph.top), glyph.mask)
        x += glyph.advance
    return mask


class Text(NamedTuple):
    """One line in bold."""

    words: str
    size: int
    width: int = 100

    @property
    def length(self) -> int:
        return _length(*self)

    def write(self, image: Image.Image, x: float, y: float, colour: tuple[int, ...]) -> None:
        """Centres its capitals on a point."""
        mask = _line(*self)
        image.paste(colour, (round(x - mask.width / 2), round(y) - self.size), mask)


def fitted(words: str, size: int, room: float, smallest: int) -> Text:
    """The words condensed, and then made smaller, until they fit or can shrink no more."""
    size = max(size, smallest)
    if (text := Text(words, size, 88)).length <= room:
        return text
    text = Text(words, size, 70)
    while text.length > room and text.size > smallest:
        # Even sizes only, so that few fonts are ever loaded.
        smaller = min(text.size - 1, int(text.size * room / text.length)) // 2 * 2
        text = Text(words, max(smaller, smallest), 70)
    return text
