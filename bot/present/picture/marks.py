"""Badges and tags, drawn as shapes because the font has no arrows or swords."""

from enum import StrEnum

from PIL import Image

from bot.present.picture import colours as c
from bot.present.picture.cache import SPRITES, kept_in, last_kept
from bot.present.picture.colours import Colour
from bot.present.picture.fonts import NARROW, Text
from bot.present.picture.pen import Pen, ring

SMALLEST_TEXT = 10


class Mark(StrEnum):
    """The values are the words in the key."""

    PROVOKED = "provokes"
    REFUSED = "refused"
    HEIGHT = "feet up"
    UNDERGROUND = "underground"
    HELPLESS = "helpless"
    DEAD = "dead"
    PRONE = "prone"
    SECRET = "unseen"
    HELD = "held fast"
    ENTANGLED = "entangled"
    STUNNED = "cannot act"
    ONE_ACTION = "one action"
    BLINDED = "blinded"
    TIRED = "tired"
    LIGHT = "light"
    MORE = "more conditions"
    NOTE = "note"
    STAIRS = "stairs"


@kept_in(SPRITES)
def badge(mark: Mark, side: int) -> Image.Image:
    pen = Pen(side)

    def disc(fill: Colour, rim: Colour) -> None:
        pen.dot(0.5, 0.5, 0.5, rim)
        pen.dot(0.5, 0.5, 0.43, fill)

    def cross(reach: float, ink: Colour, width: float) -> None:
        for slope in (reach, -reach):
            pen.line([(0.5 - reach, 0.5 - slope), (0.5 + reach, 0.5 + slope)], ink, width)

    match mark:
        case Mark.PROVOKED:
            pen.shape(ring(8, 0.52, 0.39), c.WHITE)
            pen.shape(ring(8, 0.45, 0.32), c.ALARM)
            pen.line([(0.5, 0.3), (0.5, 0.51)], c.WHITE, 0.12)
            pen.dot(0.5, 0.69, 0.07, c.WHITE)
        case Mark.REFUSED:
            cross(0.33, c.WHITE, 0.3)
            cross(0.33, c.ALARM, 0.19)
        case Mark.HEIGHT:
            disc(c.GLASS, c.INK)
            pen.shape([(0.5, 0.2), (0.77, 0.68), (0.23, 0.68)], c.INK)
        case Mark.UNDERGROUND:
            disc(c.SOIL, c.WHITE)
            pen.line([(0.27, 0.31), (0.73, 0.31)], c.WHITE, 0.09)
            pen.shape([(0.5, 0.8), (0.73, 0.44), (0.27, 0.44)], c.WHITE)
        case Mark.HELPLESS:
            disc(c.INK, c.WHITE)
            cross(0.17, c.WHITE, 0.13)
        case Mark.DEAD:
            disc(c.CHALK, c.INK)
            cross(0.24, c.SLATE, 0.11)
        case Mark.PRONE:
            disc(c.WHITE, c.INK)
            pen.dot(0.27, 0.47, 0.11, c.INK)
            pen.line([(0.48, 0.5), (0.76, 0.5)], c.INK, 0.16)
            pen.line([(0.24, 0.68), (0.76, 0.68)], c.INK, 0.06)
        case Mark.SECRET:
            disc(c.SECRET, c.WHITE)
            lid = [(0.17, 0.5), (0.32, 0.35), (0.5, 0.29), (0.68, 0.35), (0.83, 0.5)]
            pen.shape(lid + [(x, 1 - y) for x, y in reversed(lid)], c.WHITE)
            pen.dot(0.5, 0.5, 0.12, c.SECRET)
            pen.line([(0.27, 0.75), (0.73, 0.25)], c.INK, 0.08)
        case Mark.HELD:
            disc(c.AMBER, c.INK)
            pen.outline(
                [(0.38, 0.5), (0.38, 0.3), (0.5, 0.23), (0.62, 0.3), (0.62, 0.5)], c.INK, 0.09
            )
            pen.box(0.27, 0.45, 0.73, 0.77, c.INK, 0.05)
        case Mark.ENTANGLED:
            disc(c.GREEN, c.WHITE)
            for at in (0.39, 0.61):
                pen.line([(at, 0.22), (at, 0.78)], c.WHITE, 0.09)
                pen.line([(0.22, at), (0.78, at)], c.WHITE, 0.09)
        case Mark.STUNNED:
            disc(c.INK, c.WHITE)
            pen.shape(ring(5, 0.38, 0.16), c.GOLD)
        case Mark.ONE_ACTION:
            disc(c.GOLD, c.INK)
            pen.line([(0.38, 0.37), (0.53, 0.26), (0.53, 0.74)], c.INK, 0.13)
        case Mark.BLINDED:
            disc(c.WHITE, c.INK)
            pen.line([(0.14, 0.42), (0.86, 0.42)], c.INK, 0.08)
            for x in (0.33, 0.67):
                pen.dot(x, 0.52, 0.15, c.INK)
        case Mark.TIRED:
            disc(c.SLATE, c.WHITE)
            pen.line([(0.33, 0.32), (0.67, 0.32), (0.33, 0.68), (0.67, 0.68)], c.WHITE, 0.11)
        case Mark.LIGHT:
            disc(c.INK, c.GOLD)
            pen.shape([(0.52, 0.12), (0.72, 0.55), (0.28, 0.55), (0.38, 0.32), (0.45, 0.4)], c.GOLD)
            pen.dot(0.5, 0.6, 0.225, c.GOLD)
            pen.dot(0.5, 0.66, 0.1, c.ALARM)
        case Mark.NOTE:
            pen.box(0.1, 0, 0.9, 1, c.WHITE, 0.12)
            pen.box(0.17, 0.07, 0.83, 0.93, c.SECRET, 0.08)
            for y in (0.3, 0.5, 0.7):
                pen.line([(0.32, y), (0.68, y)], c.WHITE, 0.08)
        case Mark.STAIRS:
            pen.box(0.04, 0.04, 0.96, 0.96, c.INK, 0.08)
            pen.box(0.1, 0.1, 0.9, 0.9, c.WHITE, 0.04)
            for left in (0.18, 0.39, 0.6):
                pen.box(left, 0.78 - left, 0.82, 0.82, c.INK)
        case Mark.MORE:
            disc(c.WHITE, c.INK)
            pen.line([(0.28, 0.5), (0.72, 0.5)], c.INK, 0.13)
            pen.line([(0.5, 0.28), (0.5, 0.72)], c.INK, 0.13)
    return pen.sprite()


@kept_in(SPRITES)
def pill(width: int, height: int, fill: Colour, rim: Colour) -> Image.Image:
    """Stretched from one kept pair of ends, since names come in every length."""
    ends = _ends(height, fill, rim)
    plate = ends.crop((height, 0, height + 1, height)).resize(
        (width, height), Image.Resampling.NEAREST
    )
    cap = min(height, width // 2)
    plate.paste(ends.crop((0, 0, cap, height)), (0, 0))
    plate.paste(ends.crop((2 * height - cap, 0, 2 * height, height)), (width - cap, 0))
    return plate


@kept_in(SPRITES)
def _ends(height: int, fill: Colour, rim: Colour) -> Image.Image:
    pen, line = Pen(2 * height, height), max(1, height // 16) / height
    pen.box(0, 0, 2, 1, rim, 0.3)
    pen.box(line, line, 2 - line, 1 - line, fill, 0.3 - line)
    return pen.sprite()


@last_kept(4096)
def tag_size(text: Text) -> tuple[int, int]:
    return text.length + 2 * max(2, round(text.size * 0.16)), round(text.size * 1.1) + 1


@kept_in(SPRITES)
def height_tag(feet: int, size: int) -> Image.Image:
    """The triangle of `Mark.HEIGHT`, and a number."""
    text = Text(str(feet), size, NARROW)
    width, height = tag_size(text)
    arrow = round(size * 0.55)
    sprite = pill(width + arrow, height, c.GLASS, c.INK).copy()
    sprite.alpha_composite(_arrow(arrow), (max(2, size // 7), (height - arrow) // 2))
    text.write(sprite, arrow + width / 2, height / 2, c.INK)
    return sprite


@kept_in(SPRITES)
def _arrow(side: int) -> Image.Image:
    pen = Pen(side)
    pen.shape([(0.47, 0), (0.94, 1), (0, 1)], c.INK)
    return pen.sprite()
