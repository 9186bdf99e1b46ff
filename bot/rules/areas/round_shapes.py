"""Areas as true shapes: a square is covered if the centre of its cube is inside one."""

import math
from itertools import chain

from bot.rules.areas.origins import CORNERS, Origin, in_line, walks
from bot.rules.areas.shapes import Volume, cone_origin, in_squares, open_air
from bot.rules.areas.shapes import square as filled
from bot.rules.model.board import Board
from bot.rules.model.grid import Level, Space, Square
from bot.rules.position.lines import joined

_EDGE = 1e-9
"""A centre on the very edge is inside."""


def _generous(radius: int) -> int:
    """A radius counted 5-10-5 to far corners, which takes in all of a true circle."""
    return radius + radius // 8 + 2


def sphere(board: Board, origin: Origin, feet: int, spreads: bool) -> Volume:
    """Round a corner of the grid. One that `spreads` goes round walls, as far as its radius."""
    board.require(Space(*origin.square))
    radius, levels = in_squares(feet), {}
    if spreads:  # Laid out straight, a way is as long as its steps and as wide as its diagonals.
        ways = walks(board, origin, _generous(radius))
    else:
        ways = {at: origin.offset(at) for at in in_line(board, origin, _generous(radius))}
    for square, way in ways.items():
        spare = radius**2 - sum((abs(far) - 0.5) ** 2 for far in way)
        if spare > 0:
            rise = max(1, math.floor(math.sqrt(spare) + 0.5))
            levels[square] = range(origin.z - rise, origin.z + rise)
    return open_air(
        board, levels, None if spreads else Space(*origin.square, 1, 1, Level(origin.z))
    )


def _seen_from(board: Board, space: Space, radius: int) -> set[Square]:
    """The squares to which a line goes from any of a space's four corners."""
    corners = (cone_origin(space, corner) for corner in CORNERS)
    return {square for corner in corners for square in in_line(board, corner, _generous(radius))}


def emanation(board: Board, space: Space, feet: int) -> Volume:
    """A space, and all within the radius of its sides."""
    board.require(space)
    radius, levels = in_squares(feet), {}
    for square in () if space.buried else _seen_from(board, space, radius + space.tall):
        gaps = (max(0, gap - 0.5) for gap in space.gaps(Space(*square))[:2])
        if (spare := radius**2 - sum(gap**2 for gap in gaps)) > 0:
            rise = math.floor(math.sqrt(spare) + 0.5)
            levels[square] = range(space.z - rise, space.z + space.tall + rise)
    return open_air(board, levels, space)


def cube(board: Board, maker: Space, towards: tuple[int, int, int], feet: int) -> Volume:
    """Against a side or a corner of its maker's space."""
    board.require(maker)
    side = in_squares(feet)

    def span(start: int, size: int, way: int) -> range:
        first = {-1: start - side, 0: start + (size - side) // 2, 1: start + size}[way]
        return range(first, first + side)

    xs, ys = span(maker.x, maker.w, towards[0]), span(maker.y, maker.h, towards[1])
    zs = span(maker.z, maker.tall, towards[2]) if towards[2] else range(maker.z, maker.z + side)
    seen = () if maker.buried else _seen_from(board, maker, 2 * side + maker.tall)
    return open_air(board, {at: zs for at in seen if at.x in xs and at.y in ys}, maker)


def placed_cube(board: Board, top_left: Square, z: int, feet: int, maker: Space | None) -> Volume:
    """It starts from its nearest square in line with its maker, or else from its first."""
    whole = filled(board, top_left, feet, z).levels
    near = maker or Space(*top_left)
    starts = sorted((Space(*at) for at in whole), key=lambda at: math.hypot(*near.gaps(at)[:2]))
    in_view = (start for start in starts if maker and joined(board, maker, start))
    if not (start := next(chain(in_view, starts), None)):
        return Volume({})
    seen = _seen_from(board, start, 3 * in_squares(feet) // 2)
    return Volume({at: levels for at, levels in whole.items() if at in seen})


def cone(board: Board, maker: Space, towards: tuple[float, float, float], feet: int) -> Volume:
    """As wide as it is far, from where the line that it points along leaves its maker's space."""
    board.require(maker)
    length, levels = in_squares(feet), dict[Square, range]()
    sides = maker.w, maker.h, maker.tall
    out = min(side / 2 / abs(way) for side, way in zip(sides, towards, strict=True) if way)
    starts = maker.x, maker.y, maker.z
    apex = [at + side / 2 + way * out for at, side, way in zip(starts, sides, towards, strict=True)]
    if not towards[2]:  # A level one is breathed along the floor, however tall its maker is.
        apex[2] = maker.z + 0.5
    dx, dy, dz = (way / math.hypot(*towards) for way in towards)

    def covers(x: float, y: float, z: float) -> bool:
        along = x * dx + y * dy + z * dz
        return 0 < along <= length + _EDGE and x * x + y * y + z * z <= 1.25 * along**2 + _EDGE

    heights = range(maker.z - length - 1, maker.z + maker.tall + length + 1)
    for square in (
        () if maker.buried else _seen_from(board, maker, length + length // 8 + maker.tall)
    ):
        x, y = square.x + 0.5 - apex[0], square.y + 0.5 - apex[1]
        if dz or covers(x, y, 0):
            inside = [z for z in heights if covers(x, y, z + 0.5 - apex[2])]
            levels |= {square: range(inside[0], inside[-1] + 1)} if inside else {}
    return open_air(board, levels, maker)
