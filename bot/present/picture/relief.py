"""The lie of the land: the faces of rock, and floors with their ledges and heights."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from enum import StrEnum
from heapq import nsmallest
from itertools import islice, pairwise
from typing import NamedTuple

from PIL import Image

from bot.present.picture import colours as c
from bot.present.picture.cache import SPRITES, kept_in
from bot.present.picture.fonts import NARROW, Text
from bot.present.picture.layout import Layout
from bot.present.picture.marks import SMALLEST_TEXT, tag_size
from bot.present.picture.pen import Pen
from bot.present.picture.pinboard import Pinboard
from bot.rules.model.board import ROCK, Board, Terrain
from bot.rules.model.grid import FEET, Edge, Space, Square

_FOG = Terrain.FOG.value
_TURNS = {(0, -1): 0, (-1, 0): 90, (0, 1): 180, (1, 0): 270}
"""How far the sprite of a ledge to the north is turned, for one in each direction."""
_ALIKE = re.compile(r"(.)\1*", re.DOTALL)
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
    for y in range(crop.y, crop.y + crop.h):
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


class _Run(NamedTuple):
    """Squares in a row whose floor is at one height."""

    y: int
    xs: range
    feet: int


def _runs(board: Board, crop: Space, for_gm: bool) -> Iterator[list[_Run]]:
    """Each row of the floors that the viewer knows."""
    bare = ROCK if for_gm else ROCK | _FOG
    codes = {ord(cell): ".#"[bool(ord(cell) & bare)] for cell in set(board.cells)}
    for y in range(crop.y, crop.y + crop.h):
        start = y * board.width + crop.x
        spans = (
            run.span()
            for known in re.finditer(r"\.+", board.cells[start : start + crop.w].translate(codes))
            for run in _ALIKE.finditer(board.floors, start + known.start(), start + known.end())
        )
        columns = (range(left - start + crop.x, right - start + crop.x) for left, right in spans)
        yield [_Run(y, xs, board.floor((xs.start, y))) for xs in columns]


def _neighbours(rows: list[list[_Run]]) -> Iterator[tuple[_Run, _Run]]:
    """The runs that touch, each with one to its east or south."""
    for row, below in pairwise([*rows, []]):
        yield from ((a, b) for a, b in pairwise(row) if a.xs.stop == b.xs.start)
        ends = [run.xs.stop for run in below]
        for run in row:
            later = islice(below, bisect_right(ends, run.xs.start), None)
            for other in later:
                if other.xs.start >= run.xs.stop:
                    break
                yield run, other


def draw_floors(image: Image.Image, board: Board, layout: Layout, for_gm: bool) -> list[Plateau]:
    """Gives the floors in the crop that are not at the map's own height."""
    if not board.floors:
        return []
    rows, cell = list(_runs(board, layout.crop, for_gm)), layout.cell
    joined: dict[_Run, list[_Run]] = {run: [] for row in rows for run in row if run.feet}
    for y, xs, feet in joined:
        tint = Image.new("L", (len(xs) * cell, cell), round(255 * c.FLOOR_TINT))
        image.paste(c.AMBER if feet > 0 else c.SOIL, layout.corner(xs.start, y), tint)
    for a, b in _neighbours(rows):
        if a.feet != b.feet:
            _draw_ledge(image, layout, *sorted((a, b), key=lambda run: run.feet))
        elif a.feet:
            joined[a].append(b)
            joined[b].append(a)
    return list(_plateaus(joined))


def _draw_ledge(image: Image.Image, layout: Layout, low: _Run, high: _Run) -> None:
    if high.y != low.y:
        way = 0, high.y - low.y
        xs = range(max(low.xs.start, high.xs.start), min(low.xs.stop, high.xs.stop))
    else:
        way, xs = ((1, 0), low.xs[-1:]) if high.xs.start > low.xs.start else ((-1, 0), low.xs[:1])
    sprite = _ledge(layout.cell, _TURNS[way], high.feet - low.feet > FEET)
    for x in xs:
        image.paste(sprite, layout.corner(x, low.y), sprite)


def _plateaus(joined: dict[_Run, list[_Run]]) -> Iterator[Plateau]:
    while joined:
        first, beside = joined.popitem()
        runs = [first]
        for run in beside:
            if run in joined:
                runs.append(run)
                beside += joined.pop(run)
        yield Plateau(first.feet, _middle_squares(runs))


def _middle_squares(runs: list[_Run]) -> tuple[Square, ...]:
    count = sum(len(xs) for _, xs, _ in runs)
    mx = sum(sum(xs) for _, xs, _ in runs) / count
    my = sum(y * len(xs) for y, xs, _ in runs) / count
    near = []
    for y, xs, _ in runs:
        nearest = min(max(round(mx) - xs.start, 0), len(xs))
        columns = xs[max(nearest - _SPOTS, 0) : nearest + _SPOTS]
        near += [((x - mx) ** 2 + (y - my) ** 2, x, y) for x in columns]
    return tuple(Square(x, y) for _, x, y in nsmallest(_SPOTS, near))


def label_floors(board: Pinboard, plateaus: list[Plateau], occupied: set[Square]) -> None:
    """Each height is written once, on a square where nobody stands if there is one."""
    layout = board.layout
    size = max(SMALLEST_TEXT, min(round(layout.lettering * 0.9), round(layout.cell * 0.5)))
    for feet, squares in plateaus:
        boxes = [layout.box(Space(*at)) for at in squares]
        spots = [box.centre for at, box in zip(squares, boxes, strict=True) if at not in occupied]
        text = Text(f"{feet:+} ft" if len(squares) > _ROOMY else f"{feet:+}", size, NARROW)
        # Hard against the token that stands there, on whichever side has room.
        across, down = ((layout.cell + length) / 2 for length in tag_size(text))
        ways = (across, 0), (-across, 0), (0, -down)
        spots += [(box.centre[0] + dx, box.centre[1] + dy) for box in boxes for dx, dy in ways]
        board.tag(text, spots, c.SOIL, c.WHITE, needed=False)


def ledge_sample(side: int) -> Image.Image:
    """A ledge, for the key."""
    image = Image.new("RGBA", (side, side), c.FLOOR)
    image.paste(c.blend(c.FLOOR, c.AMBER, c.FLOOR_TINT), (0, 0, side, side // 2))
    image.alpha_composite(_ledge(side, 0, True), (0, side // 2))
    return image
