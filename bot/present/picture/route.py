"""A move on the map: its line, its running cost, and the squares where something happened."""

import math
from collections.abc import Sequence
from itertools import pairwise

from PIL import Image

from bot.present.picture import colours as c
from bot.present.picture.bodies import ghost, livery
from bot.present.picture.cache import SPRITES, kept_in
from bot.present.picture.canvas import Canvas
from bot.present.picture.colours import Colour
from bot.present.picture.fonts import NARROW, Text, fitted
from bot.present.picture.layout import Box, Layout, shared
from bot.present.picture.marks import SMALLEST_TEXT, Mark, badge, tag_size
from bot.present.picture.names import drawable
from bot.present.picture.pen import Pen, Point, stamp
from bot.present.picture.pinboard import Pinboard
from bot.present.picture.tokens import Token
from bot.present.sketch import Sketch
from bot.rules.model.grid import Level, Space, Square
from bot.rules.model.sheet import FOES

_RIMS = 4
"""The pixels by which a plate and a token may overlap, on both sides together."""


@kept_in(SPRITES)
def _stroke(dx: int, dy: int, width: float, colour: Colour) -> Image.Image:
    pad = math.ceil(width / 2) + 1
    across, down = abs(dx) + 2 * pad, abs(dy) + 2 * pad
    pen = Pen(across, down, unit=1)
    ends = [((across + way * dx) / 2, (down + way * dy) / 2) for way in (-1, 1)]
    pen.line(ends, colour, width)
    return pen.sprite()


@kept_in(SPRITES)
def _arrowhead(angle: float, cell: int) -> Image.Image:
    pen, cos, sin = Pen(cell), math.cos(angle), math.sin(angle)
    corners = ((0.15, 0), (-0.13, 0.18), (-0.13, -0.18))
    points = [(0.5 + x * cos - y * sin, 0.5 + x * sin + y * cos) for x, y in corners]
    pen.outline(points, c.INK, 0.08)
    pen.shape(points, c.GOLD)
    return pen.sprite()


@kept_in(SPRITES)
def _border(cell: int) -> Image.Image:
    pen = Pen(cell)
    pen.box(0.02, 0.02, 1, 1, c.WHITE, 0.1)
    pen.box(0.045, 0.045, 0.975, 0.975, c.ALARM, 0.08)
    pen.box(0.115, 0.115, 0.905, 0.905, c.faded(c.ALARM, 0.3), 0.03)
    return pen.sprite()


def flagged(sketch: Sketch, layout: Layout) -> list[tuple[Square, Mark]]:
    """The squares in the crop that provoked or were refused."""
    flags = [(square, Mark.PROVOKED) for square in dict.fromkeys(sketch.provoked)]
    flags += [(sketch.refused, Mark.REFUSED)] if sketch.refused else []
    return [(square, mark) for square, mark in flags if layout.shows(*square)]


def draw_trail(canvas: Canvas, sketch: Sketch, layout: Layout) -> None:
    """The part that lies under the tokens."""
    for square, _ in flagged(sketch, layout):
        stamp(canvas, _border(layout.cell), *layout.box(Space(*square)).centre)
    for trail in sketch.trails:
        _draw_line(canvas, trail, layout, planned=False)
    if len(sketch.route) < 2:
        return
    if space := shared(sketch.route[-1 if sketch.planned else 0].space, layout.crop):
        side = next((it.side for it in sketch.scene.creatures if it.id == sketch.focus), FOES)
        size = space.w * layout.cell, space.h * layout.cell
        stamp(canvas, ghost(livery(side), size), *layout.box(space).centre)
    _draw_line(canvas, [leg.space for leg in sketch.route], layout, sketch.planned)


def _draw_line(canvas: Canvas, spaces: Sequence[Space], layout: Layout, planned: bool) -> None:
    cell = layout.cell
    steps = [
        (layout.box(a).centre, layout.box(b).centre)
        for a, b in pairwise(spaces)
        if layout.box(a).centre != layout.box(b).centre
        and shared(a, layout.crop)
        and shared(b, layout.crop)
    ]
    for colour, width in ((c.INK, max(4.0, cell * 0.19)), (c.GOLD, max(2.0, cell * 0.115))):
        for (x0, y0), (x1, y1) in steps:
            # A long step goes down in pieces, so that no sprite is bigger than a square.
            pieces = math.ceil(max(abs(x1 - x0), abs(y1 - y0)) / cell)
            dx, dy = (x1 - x0) / pieces, (y1 - y0) / pieces
            sprite = _stroke(round(dx), round(dy), width, colour)
            for piece in range(pieces):
                stamp(canvas, sprite, x0 + dx * (piece + 0.5), y0 + dy * (piece + 0.5))
    if steps and shared(spaces[-1], layout.crop):
        (x0, y0), (x1, y1) = steps[-1]
        angle = math.atan2(y1 - y0, x1 - x0)
        # It points at the rim of the token, which is farther off along a diagonal.
        slant = max(abs(math.cos(angle)), abs(math.sin(angle)))
        back = cell * (spaces[-1].tall * 0.5 / slant + (-0.04 if planned else 0.14))
        x, y = x1 - back * math.cos(angle), y1 - back * math.sin(angle)
        stamp(canvas, _arrowhead(angle, cell), x, y)


def draw_notes(board: Pinboard, sketch: Sketch, tokens: list[Token]) -> None:
    """What is written among the tokens, the most important first. Later pins keep off them."""
    layout, cell = board.layout, board.layout.cell
    occupied = {square for token in tokens for square in token.creature.footprint.squares}
    bodies = [token.box for token in tokens]
    size = max(SMALLEST_TEXT, 2 * round(cell * (0.18 if cell > 44 else 0.23)))

    def spots(space: Space) -> list[Point]:
        """The middle of a space, unless that would hide a token's monogram."""
        box = layout.box(space)
        x, y = box.centre
        rim = _rim_spots(box, cell)
        if Square(space.x + space.w // 2, space.y + space.h // 2) in occupied:
            return rim
        return [(x, y), (x, y + cell * 0.2), *rim]

    def write_clear(text: Text, choices: list[Point], fill: Colour = c.WHITE) -> None:
        """A cost is in the post too, so it is left out rather than laid on a token."""
        width, height = tag_size(text)
        clear = (
            spot
            for spot in choices
            if not board.within(*spot, width - _RIMS, height - _RIMS).met_among(bodies)
        )
        if spot := board.claim((width, height), clear):
            board.plate(text, spot, fill)

    for square, mark in flagged(sketch, layout):
        box = layout.box(Space(*square))
        if mark is Mark.REFUSED and square not in occupied:
            board.pin(badge(mark, round(cell * 0.66)), [box.centre])
        else:
            near = cell * 0.06
            sides = box.right - near, box.left + near
            corners = [(x, y) for y in (box.top + near, box.bottom - near) for x in sides]
            board.pin(badge(mark, max(12, round(cell * 0.54))), corners)

    # A square that is entered twice, or climbed through, shows its latest cost.
    costs = {leg.space._replace(level=Level()): leg.feet for leg in sketch.route[1:] if leg.feet}
    if costs and shared(end := sketch.route[-1].space._replace(level=Level()), layout.crop):
        total = Text(f"{costs.pop(end)} ft", size, NARROW)
        write_clear(total, _total_spots(sketch, layout, total), c.GOLD)
    for space, feet in costs.items():
        if shared(space, layout.crop):
            write_clear(Text(str(feet), size, NARROW), spots(space)[: 2 if cell > 28 else 1])

    for square, label in sorted(sketch.labels.items()):
        if layout.shows(*square) and (words := drawable(label)):
            text = fitted(words, size, cell * 0.86, max(SMALLEST_TEXT, size * 2 // 3))
            board.tag(text, spots(Space(*square)))
    for box in bodies:
        board.take(box)


def _rim_spots(box: Box, cell: int) -> list[Point]:
    x, y = box.centre
    return [(x, box.top - cell * 0.06), (x, box.top - cell * 0.4), (box.right + cell * 0.2, y)]


def _total_spots(sketch: Sketch, layout: Layout, total: Text) -> list[Point]:
    """In a ghost; or beside a token, where it does not hide the arrow."""
    end, cell = sketch.route[-1].space, layout.cell
    box, (width, height) = layout.box(end), tag_size(total)
    x, y = box.centre
    beside = [
        (x, box.top - height * 0.5),
        (box.right + width * 0.5, y - cell * 0.1),
        (box.left - width * 0.5, y - cell * 0.1),
        (x, box.bottom + height * 0.7),
    ]
    arrow = [layout.box(leg.space) for leg in sketch.route[-3:-1] if not shared(leg.space, end)]

    def hides(spot: Point) -> bool:
        inside = layout.field.meets(Box.around(*spot, 0, 0))
        return not inside or bool(Box.around(*spot, width * 0.7, height * 0.7).met_among(arrow))

    in_ghost = [(x, y)] if sketch.planned else []
    return in_ghost + [spot for spot in beside if not hides(spot)]
