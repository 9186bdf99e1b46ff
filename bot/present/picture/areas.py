"""Areas over the ground: a tint, an outline, and for each its own colour and hatching."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.present.picture import colours as c
from bot.present.picture.cache import SPRITES, kept_in
from bot.present.picture.canvas import Canvas
from bot.present.picture.layout import Layout
from bot.present.picture.pen import Pen, Point
from bot.present.sketch import Sketch
from bot.rules.model.area import Area, AreaEffect
from bot.rules.model.grid import Square

_VEIL = 0.4
_LANES = 3
"""Outlines lie at different depths inside their areas, so that those which share a side show."""
_HATCHING: tuple[list[list[Point]], ...] = (
    [[(0.3, 0.7), (0.7, 0.3)]],
    [[(0.3, 0.3), (0.7, 0.7)]],
    [[(0.28, 0.5), (0.72, 0.5)]],
    [[(0.5, 0.28), (0.5, 0.72)]],
    [[(0.32, 0.6), (0.5, 0.38), (0.68, 0.6)]],
)


class Tint(NamedTuple):
    """An area's entry in the key."""

    name: str
    look: int
    solid: bool = False


def areas_shown(sketch: Sketch, layout: Layout) -> list[tuple[Tint, Area]]:
    laid = [sketch.laid] if sketch.laid else []
    areas = {each.id: each for each in (*sketch.scene.areas, *laid)}.values()
    crop = layout.crop
    return [
        (Tint(_label(area), look, AreaEffect.WALL in area.effects), area)
        for look, area in enumerate(areas)
        if any(0 <= y - crop.y < crop.h and -w < x - crop.x < crop.w for y, x, w, _, _ in area.runs)
    ]


def _label(area: Area) -> str:
    return f"{area.name} (hidden)" if area.hidden else area.name


def _colour(look: int) -> c.Colour:
    return c.AREAS[look % len(c.AREAS)]


@kept_in(SPRITES)
def _wash(look: int, solid: bool, cell: int) -> Image.Image:
    pen = Pen(cell)
    pen.box(0, 0, 1, 1, c.SLATE if solid else c.faded(_colour(look), c.AREA_TINT))
    for stroke in _HATCHING[look % len(_HATCHING)]:
        pen.line(stroke, c.CHALK if solid else c.faded(_colour(look), 0.75), 0.055)
    return pen.sprite()


def swatch(tint: Tint, side: int) -> Image.Image:
    image = Image.alpha_composite(
        Image.new("RGBA", (side, side), c.FLOOR), _wash(tint.look, tint.solid, side)
    )
    ImageDraw.Draw(image).rectangle((0, 0, side - 1, side - 1), None, _colour(tint.look), side // 7)
    return image


def _outline(
    squares: frozenset[Square], layout: Layout, near: int, far: int
) -> Iterator[tuple[int, int, int, int]]:
    """Boxes that make a band, from `near` to `far` pixels inside an area's rim."""
    cell = layout.cell
    for x, y in squares:
        if not layout.shows(x, y):
            continue
        left, top = layout.corner(x, y)
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            if (x + dx, y + dy) in squares:
                continue
            ends = []
            for way in (-1, 1):
                i, j = x + way * abs(dy), y + way * abs(dx)
                if (i, j) not in squares:
                    ends.append(near)  # The rim turns inward here.
                else:
                    ends.append(-far if (i + dx, j + dy) in squares and layout.shows(i, j) else 0)
            along = ends[0], cell - ends[1]
            deep = (near, far) if dx + dy < 0 else (cell - far, cell - near)
            (x0, x1), (y0, y1) = (deep, along) if dx else (along, deep)
            yield left + x0, top + y0, left + x1, top + y1


def _in_lanes(shown: Sequence[tuple[Tint, Area]]) -> list[tuple[Area, int, int]]:
    """Each area with its lane and its look. The smallest keep the outermost lane."""
    placed: list[tuple[Area, int, int]] = []
    for tint, area in sorted(shown, key=lambda each: len(each[1].squares)):
        taken = {lane for other, lane, _ in placed if not area.squares.isdisjoint(other.squares)}
        lane = min(set(range(_LANES)) - taken, default=len(placed) % _LANES)
        placed.append((area, lane, tint.look))
    return placed


def draw_areas(
    canvas: Canvas, shown: Sequence[tuple[Tint, Area]], layout: Layout, photo: bool
) -> None:
    """Outlines stay inside their squares, so that walls and doors show between them."""
    if photo:  # A tint would be lost on a dark or busy picture, so that is made paler first.
        veil = Image.new("RGBA", (layout.cell, layout.cell), c.faded(c.WHITE, _VEIL))
        for square in frozenset[Square]().union(*(area.squares for _, area in shown)):
            if layout.shows(*square):
                canvas.paste(veil, layout.corner(*square), veil)
    for tint, area in shown:
        wash = _wash(tint.look, tint.solid, layout.cell)
        for square in area.squares:
            if layout.shows(*square):
                canvas.paste(wash, layout.corner(*square), wash)
    thick = max(1, round(layout.cell * 0.085))
    for area, lane, look in _in_lanes(shown):
        near = 1 + thick // 2 + lane * (thick + 1)
        # A pale edge keeps the line clear of a photograph.
        for colour, more in ((c.WHITE, 1), (_colour(look), 0)):
            for box in _outline(area.squares, layout, near - more, near + thick + more):
                canvas.paste(colour, box)
