"""The lie of the land: the faces of rock, and floors with their ledges and heights."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from PIL import Image

from bot.present.picture import colours as c
from bot.present.picture.cache import SPRITES, kept_in
from bot.present.picture.fonts import NARROW, Text
from bot.present.picture.layout import Layout
from bot.present.picture.marks import SMALLEST_TEXT
from bot.present.picture.pen import Pen
from bot.present.picture.pinboard import Pinboard
from bot.rules.model.board import ROCK, Board, Terrain
from bot.rules.model.grid import FEET, Edge, Space, Square
from bot.rules.pauses import giving_way

_FOG = Terrain.FOG.value
_TURNS = {(0, -1): 0, (-1, 0): 90, (0, 1): 180, (1, 0): 270}
"""How far the sprite of a ledge to the north is turned, for one in each direction."""
_SPOTS = 12
_ROOMY = 5


class Relief(StrEnum):
    """The values are the words in the key."""

    LEDGE = "ledge"


class Plateau(NamedTuple):
    """Adjoining squares whose floor is at one height."""

    feet: int
    squares: tuple[Square, ...]
    """A few of them, nearest its middle first."""


def rock_faces(board: Board, crop: Space, for_gm: bool) -> Iterator[Edge]:
    """The edges at which solid squares meet ground that the viewer knows."""
    if not board.kinds & Terrain.SOLID:
        return
    unknown = 0 if for_gm else _FOG
    codes = {
        ord(cell): "?" if ord(cell) & unknown else "#" if ord(cell) & Terrain.SOLID else "."
        for cell in set(board.cells)
    }
    above = ""
    for y in giving_way(range(crop.y, crop.y + crop.h)):
        start = y * board.width + crop.x
        row = board.cells[start : start + crop.w].translate(codes)
        for upright, before, after in ((False, above, row), (True, "?" + row, row)):
            for x, pair in enumerate(zip(before, after, strict=False), crop.x):
                if pair in (("#", "."), (".", "#")):
                    yield Edge(x, y, upright)
        above = row


@kept_in(SPRITES)
def _ledge(cell: int, turn: int, sheer: bool) -> Image.Image:
    """Lies on the lower square. Its teeth point down the drop, and are longer for a climb."""
    pen, depth = Pen(cell), 0.34 if sheer else 0.2
    pen.box(0, 0, 1, depth, c.faded(c.UMBER, 0.3))
    for i in range(4):
        pen.shape([(i / 4 + 0.04, 0), (i / 4 + 0.21, 0), (i / 4 + 0.125, depth)], c.SOIL)
    pen.box(0, 0, 1, 0.07, c.SOIL)
    return pen.sprite().rotate(turn)


def draw_floors(image: Image.Image, board: Board, layout: Layout, for_gm: bool) -> list[Plateau]:
    """Gives the floors in the crop that are not at the map's own height."""
    if not board.floors:
        return []
    bare = ROCK if for_gm else ROCK | _FOG
    floors = {at: board.floor(at) for at in layout.crop.squares if not board.terrain(at) & bare}
    tint = Image.new("L", (layout.cell, layout.cell), round(255 * c.FLOOR_TINT))
    for (x, y), feet in giving_way(floors.items()):
        if feet:
            image.paste(c.AMBER if feet > 0 else c.SOIL, layout.corner(x, y), tint)
        for (dx, dy), turn in _TURNS.items():
            if (rise := floors.get(Square(x + dx, y + dy), feet) - feet) > 0:
                sprite = _ledge(layout.cell, turn, rise > FEET)
                image.paste(sprite, layout.corner(x, y), sprite)
    return list(_plateaus({at: feet for at, feet in floors.items() if feet}))


def _plateaus(floors: dict[Square, int]) -> Iterator[Plateau]:
    while floors:
        first, feet = floors.popitem()
        squares = [first]
        for x, y in squares:
            for dx, dy in _TURNS:
                if floors.get(beside := Square(x + dx, y + dy)) == feet:
                    del floors[beside]
                    squares.append(beside)
        mx, my = (sum(axis) / len(squares) for axis in zip(*squares, strict=True))
        away = sorted(((x - mx) ** 2 + (y - my) ** 2, Square(x, y)) for x, y in squares)
        yield Plateau(feet, tuple(square for _, square in away[:_SPOTS]))


def label_floors(board: Pinboard, plateaus: list[Plateau], occupied: set[Square]) -> None:
    """Each height is written once, on a square where nobody stands if there is one."""
    layout = board.layout
    size = max(SMALLEST_TEXT, min(round(layout.lettering * 0.9), round(layout.cell * 0.5)))
    for feet, squares in plateaus:
        boxes = [layout.box(Space(*at)) for at in squares]
        spots = [box.centre for at, box in zip(squares, boxes, strict=True) if at not in occupied]
        spots += [(box.right, box.centre[1]) for box in boxes]
        words = f"{feet:+} ft" if len(squares) > _ROOMY else f"{feet:+}"
        board.tag(Text(words, size, NARROW), spots, c.SOIL, c.WHITE, needed=False)


def ledge_sample(side: int) -> Image.Image:
    """A ledge, for the key."""
    image = Image.new("RGBA", (side, side), c.FLOOR)
    image.paste(c.blend(c.FLOOR, c.AMBER, c.FLOOR_TINT), (0, 0, side, side // 2))
    image.alpha_composite(_ledge(side, 0, True), (0, side // 2))
    return image
