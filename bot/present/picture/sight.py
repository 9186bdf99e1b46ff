"""What sight adds to the map: dimmed memories, and the marks of foes that were last seen."""

import re
from collections.abc import Iterator
from enum import StrEnum

from PIL import Image, ImageOps

from bot.present.picture import colours as c
from bot.present.picture.bodies import ghost, livery
from bot.present.picture.cache import SPRITES, kept_in
from bot.present.picture.canvas import Canvas
from bot.present.picture.fonts import Text, fitted
from bot.present.picture.layout import Layout, shared
from bot.present.picture.marks import SMALLEST_TEXT
from bot.present.picture.names import drawable
from bot.present.picture.pen import stamp
from bot.present.picture.pinboard import Pinboard
from bot.present.picture.terrain import tile
from bot.present.sketch import Sketch
from bot.rules.model.board import Terrain
from bot.rules.model.sheet import FOES
from bot.rules.model.sight import LastSeen


class Known(StrEnum):
    """The values are the words in the key."""

    UNEXPLORED = "unexplored"
    REMEMBERED = "out of sight"
    LAST_SEEN = "last seen"


def _remembered(sketch: Sketch, layout: Layout) -> Iterator[tuple[int, int, int]]:
    """The column, row and length of each run of remembered squares in the crop."""
    crop, remembered = layout.crop, sketch.remembered
    for y in range(crop.y, crop.y + crop.h) if remembered else ():
        bits = (remembered.row(y) >> crop.x) % (1 << crop.w)
        for run in re.finditer("1+", f"{bits:b}"[::-1]):
            yield crop.x + run.start(), y, len(run[0])


def last_seen(sketch: Sketch, layout: Layout) -> list[LastSeen]:
    return [mark for mark in sketch.last_seen if shared(mark.space, layout.crop)]


def known_shown(sketch: Sketch, layout: Layout) -> list[Known]:
    shown = {
        Known.REMEMBERED: any(_remembered(sketch, layout)),
        Known.LAST_SEEN: last_seen(sketch, layout),
    }
    return [each for each, there in shown.items() if there]


@kept_in(SPRITES)
def _dimming(cell: int, squares: int) -> Image.Image:
    return Image.new("L", (cell * squares, cell), round(255 * c.DIMMING))


def draw_memories(canvas: Canvas, sketch: Sketch, layout: Layout) -> None:
    """The part that lies under the tokens."""
    for x, y, length in _remembered(sketch, layout):
        canvas.paste(c.DUSK, layout.run(x, y, length), _dimming(layout.cell, layout.crop.w))
    for mark in sketch.last_seen:
        if space := shared(mark.space, layout.crop):
            box = layout.box(space)
            stamp(canvas, _ghost(mark.side, int(box.width), int(box.height)), *box.centre)


@kept_in(SPRITES)
def _ghost(side: str, width: int, height: int) -> Image.Image:
    look = livery(side)
    sprite = ghost(look, (width, height)).copy()
    Text("?", max(SMALLEST_TEXT, height // 2)).write(sprite, width / 2, height * 0.45, look.colour)
    return sprite


def name_last_seen(board: Pinboard, sketch: Sketch) -> None:
    layout = board.layout
    size = min(round(layout.lettering * 0.84), round(layout.cell * 0.5))
    for mark in last_seen(sketch, layout):
        box = layout.box(mark.space)
        text = fitted(drawable(mark.name) or "?", size, box.width + layout.cell, SMALLEST_TEXT)
        spots = [(box.centre[0], box.bottom), (box.centre[0], box.top - size * 0.3)]
        board.tag(text, spots, c.CHALK, livery(mark.side).colour, needed=False)


def known_sample(known: Known, side: int, for_gm: bool) -> Image.Image:
    """A square of it, for the key."""
    if known is Known.UNEXPLORED:
        return ImageOps.expand(tile(Terrain.FOG.value, side - 2, for_gm, sight=True), 1, c.MORTAR)
    image = Image.new("RGB", (side, side), c.FLOOR)
    image.paste(c.DUSK, (0, 0), _dimming(side, 1))
    if known is Known.LAST_SEEN:
        stamp(image, _ghost(FOES, side, side), side / 2, side / 2)
    return image
