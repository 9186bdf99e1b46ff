"""Washes over squares. Each stays inside its square, so that walls and doors show between them."""

from PIL import Image

from bot.present.picture import colours as c
from bot.present.picture.cache import SPRITES, kept_in
from bot.present.picture.canvas import Canvas
from bot.present.picture.colours import faded
from bot.present.picture.layout import Layout
from bot.present.picture.pen import Pen, ring
from bot.present.sketch import Shade, Sketch

_NEAR, _FAR = 0.08, 0.94


@kept_in(SPRITES)
def wash(shade: Shade, cell: int) -> Image.Image:
    pen = Pen(cell)
    match shade:
        case Shade.MOVE:
            pen.box(_NEAR, _NEAR, _FAR, _FAR, faded(c.GREEN, 0.8), 0.1)
            pen.box(0.12, 0.12, 0.9, 0.9, faded(c.WHITE, 0.7), 0.07)
            pen.box(0.145, 0.145, 0.875, 0.875, faded(c.GREEN, 0.3), 0.05)
        case Shade.DOUBLE:
            pen.box(_NEAR, _NEAR, _FAR, _FAR, c.AMBER, 0.1)
            pen.box(0.125, 0.125, 0.895, 0.895, faded(c.AMBER, 0.3), 0.07)
            pen.box(0.27, _NEAR, 0.75, _FAR, faded(c.AMBER, 0.3))
            pen.box(_NEAR, 0.27, _FAR, 0.75, faded(c.AMBER, 0.3))
        case Shade.PROVOKES:
            for reach in (0.3, 0.58, 0.86):
                near, far = _NEAR + reach, _FAR - reach
                pen.line([(_NEAR, near), (near, _NEAR)], faded(c.ALARM, 0.8), 0.05)
                pen.line([(_FAR, far), (far, _FAR)], faded(c.ALARM, 0.8), 0.05)
        case Shade.THREATENED:
            pen.box(_NEAR, _NEAR, _FAR, _FAR, faded(c.ALARM, 0.3), 0.04)
            pen.shape([(_FAR, 0.66), (_FAR, _FAR), (0.66, _FAR)], c.RED)
        case Shade.FLANK:
            pen.box(_NEAR, _NEAR, _FAR, _FAR, faded(c.SECRET, 0.3), 0.1)
            pen.outline(ring(4, 0.37), c.WHITE, 0.11)
            pen.outline(ring(4, 0.37), c.SECRET, 0.06)
    return pen.sprite()


def draw_shades(canvas: Canvas, sketch: Sketch, layout: Layout) -> None:
    for shade in Shade:
        if squares := sketch.shades.get(shade):
            sprite = wash(shade, layout.cell)
            for square in squares:
                if layout.shows(*square):
                    canvas.paste(sprite, layout.corner(*square), sprite)


def shades_shown(sketch: Sketch, layout: Layout) -> list[Shade]:
    return [
        shade
        for shade in Shade
        if any(layout.shows(*square) for square in sketch.shades.get(shade, ()))
    ]
