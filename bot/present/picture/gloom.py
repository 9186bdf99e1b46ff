"""Dim light and darkness. Darkness is hatched, so that it is not taken for fog or a memory."""

import re
from collections.abc import Mapping

from PIL import Image, ImageDraw

from bot.present.picture import colours as c
from bot.present.picture.cache import SPRITES, kept_in
from bot.present.picture.canvas import Canvas
from bot.present.picture.layout import Layout
from bot.present.sketch import Sketch
from bot.rules.model.board import LightLevel
from bot.rules.model.encounter import Situation
from bot.rules.position.gloom import gloom_of
from bot.rules.position.masks import Frame, Mask

GLOOM_WORDS = {LightLevel.DIM: "dim light", LightLevel.DARK: "darkness"}
_SHARES = {LightLevel.DIM: c.DIM_LIGHT, LightLevel.DARK: c.DARKNESS}


def gloom_shown(sketch: Sketch, layout: Layout) -> dict[LightLevel, Mask]:
    scene = sketch.scene
    if not isinstance(scene, Situation):
        return {}
    return gloom_of(scene, Frame(scene.board.width, scene.board.height).block(layout.crop))


@kept_in(SPRITES)
def _strip(level: LightLevel, cell: int, squares: int) -> Image.Image:
    """How much of the night lies over each pixel of a row of squares."""
    tile = Image.new("L", (cell, cell), round(255 * _SHARES[level]))
    if level is LightLevel.DARK:
        for half in range(-1, 3):
            x = half * cell // 2
            line = (x - cell, 2 * cell, x + 2 * cell, -cell)
            ImageDraw.Draw(tile).line(line, round(255 * c.HATCHING), max(1, cell // 14))
    strip = Image.new("L", (cell * squares, cell))
    for square in range(squares):
        strip.paste(tile, (square * cell, 0))
    return strip


def draw_gloom(
    canvas: Canvas, gloom: Mapping[LightLevel, Mask], board_width: int, layout: Layout
) -> None:
    crop, cell = layout.crop, layout.cell
    for level, squares in gloom.items():
        strip = _strip(level, cell, crop.w)
        for y in range(crop.y, crop.y + crop.h):
            bits = (squares >> y * board_width + crop.x) % (1 << crop.w)
            for run in re.finditer("1+", f"{bits:b}"[::-1]):
                canvas.paste(c.NIGHT, layout.run(crop.x + run.start(), y, len(run[0])), strip)


def gloom_sample(level: LightLevel, side: int) -> Image.Image:
    """A square of it, for the key."""
    image = Image.new("RGB", (side, side), c.FLOOR)
    image.paste(c.NIGHT, (0, 0), _strip(level, side, 1))
    return image
