"""Which squares an area covers, and at which heights.

A shape leaves out solid squares and what is off the map, and takes no notice of fog: for a
player's preview, give it the board that players know. One that starts in rock covers nothing.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product

from bot.rules.areas.origins import CORNERS, Origin, first_squares, in_line, is_open, passes, walks
from bot.rules.model.board import Board, Terrain
from bot.rules.model.grid import COMPASS, FEET, Level, Space, Square, distance, sign
from bot.rules.position.heights import floor_cuts
from bot.rules.refusal import Refusal

MAX_FEET = 150
"""The largest radius, length or side."""

_SHORT_CONE = 15
ANY_HEIGHT = range(-10_000, 10_000)


@dataclass(frozen=True)
class Volume:
    """What an area fills."""

    levels: Mapping[Square, range]
    """For each square, the values of `Space.z` that are covered: always at least one."""

    @property
    def squares(self) -> list[Square]:
        """The squares that it is on or over, row by row."""
        return sorted(self.levels, key=lambda square: (square.y, square.x))

    def catches(self, space: Space) -> bool:
        """Whether any square of a space is covered at its height. A burrower is never caught."""
        if space.buried:
            return False
        over = (self.levels[square] for square in space.squares if square in self.levels)
        return any(levels.start < space.z + space.tall and space.z < levels.stop for levels in over)

    def on_the_ground(self, board: Board) -> "Volume":
        """The part that lies on the floor, and so touches no flier."""
        floors = ((square, board.floor(square) // FEET) for square in self.levels)
        return Volume({sq: range(z, z + 1) for sq, z in floors if z in self.levels[sq]})

    def as_cylinder(self, board: Board, high: int, z: int = 0) -> "Volume":
        """The same squares, all covered for `high` feet up from level `z`."""
        return open_air(board, dict.fromkeys(self.levels, range(z, z + in_squares(high))))


def in_squares(feet: int) -> int:
    if not FEET <= feet <= MAX_FEET or feet % FEET:
        raise Refusal(f"An area can be {FEET} to {MAX_FEET} ft, in fives, not {feet} ft.")
    return feet // FEET


@cache
def _rise(radius: int, dx: int, dy: int) -> int:
    """How far up or down a radius still reaches, this far out."""
    return max(dz for dz in range(radius + 1) if distance(dx, dy, dz) <= radius)


def _around(z: int, rise: int, tall: int = 0) -> range:
    return range(z - rise, z + tall + rise)


def open_air(board: Board, levels: Mapping[Square, range], source: Space | None = None) -> Volume:
    """What is above the floors. With a `source`, also what no higher ground shields from that."""
    found = {}
    for square, (low, high) in ((sq, (span.start, span.stop)) for sq, span in levels.items()):
        low = max(low, board.floor(square) // FEET)
        if source and board.floors:
            head = source.z + source.tall
            while low < high and floor_cuts(board, source.square, head, square, low + 1):
                low += 1
        if low < high:
            found[square] = range(low, high)
    return Volume(found)


def burst(board: Board, origin: Origin, feet: int) -> Volume:
    """The squares whose far corners are within the radius, unless every line to them is cut."""
    board.require(Space(*origin.square))
    radius, levels = in_squares(feet), {}
    for square in in_line(board, origin, radius):
        dx, dy = origin.offset(square)
        levels[square] = _around(origin.z, _rise(radius, abs(dx), abs(dy)))
    return open_air(board, levels, Space(*origin.square, level=Level(origin.z)))


def cylinder(board: Board, origin: Origin, feet: int, high: int) -> Volume:
    """The circle of a burst, from its origin's height up. It ignores the walls within it."""
    board.require(Space(*origin.square))
    radius, (x, y) = in_squares(feet), origin.point
    if not is_open(board, *origin.square):
        return Volume({})
    around = Space(x - radius, y - radius, 2 * radius, 2 * radius).squares
    circle = (at for at in around if distance(*map(abs, origin.offset(at))) <= radius)
    return any_squares(board, circle).as_cylinder(board, high, origin.z)


def _with_cliffs(board: Board, origin: Origin, radius: int) -> Board:
    """The board with rock for each floor that is too high for a spread to get over."""
    if not board.floors:
        return board
    (x, y), top = origin.square, (origin.z + radius) * FEET
    near = Space(x - radius - 1, y - radius - 1, 2 * radius + 3, 2 * radius + 3).squares
    cliffs = (square for square in near if is_open(board, *square) and board.floor(square) >= top)
    return board.with_terrain(dict.fromkeys(cliffs, Terrain.SOLID))


def spread(board: Board, origin: Origin, feet: int) -> Volume:
    """What a walker could reach within the radius, ignoring ground and creatures."""
    board.require(Space(*origin.square))
    radius = in_squares(feet)
    # Laid out straight, a way is as long as its steps and as wide as its diagonals.
    ways = walks(_with_cliffs(board, origin, radius), origin, radius).items()
    return open_air(board, {sq: _around(origin.z, _rise(radius, *way)) for sq, way in ways})


def cone_origin(maker: Space, direction: str) -> Origin:
    """The corner of a space that faces a `COMPASS` direction: of two, the northern or western."""
    dx, dy = COMPASS[direction]
    square = Square(maker.x + (maker.w - 1) * (dx > 0), maker.y + (maker.h - 1) * (dy > 0))
    return Origin(square, ("s" if dy > 0 else "n") + ("e" if dx > 0 else "w"), maker.z)


def cone(
    board: Board,
    maker: Space,
    direction: str,
    feet: int,
    origin: Origin | None = None,
    tilt: int = 0,
) -> Volume:
    """A cone in a `COMPASS` direction, which never covers its maker's squares.

    `origin` may name any corner of a square that the maker fills. The cone lies level at the
    maker's height, and reaches no farther up or down than ahead. With a `tilt` of 1 or -1 it is a
    quarter of a burst as seen from the side: all of it above that height, or below.
    """
    board.require(maker)
    radius, (dx, dy), own = in_squares(feet), COMPASS[direction], set(maker.squares)
    origin = origin or cone_origin(maker, direction)
    if origin.square not in own:
        raise Refusal(f"A cone starts at a corner of its maker's space, which is {maker}.")
    if maker.buried:
        return Volume({})
    if feet == _SHORT_CONE and not (dx and dy):
        return _short_cone(board, maker, direction, origin.square)
    levels = {}
    for square in set(in_line(board, origin, radius)) - own:
        i, j = origin.offset(square)
        ahead = max(abs(i), abs(j))
        if (i * dx > 0 and j * dy > 0) if dx and dy else i * dx + j * dy == ahead:
            rise = _rise(radius, abs(i), abs(j))
            if tilt:
                levels[square] = range(maker.z - rise * (tilt < 0), maker.z + rise * (tilt > 0))
            else:
                levels[square] = _around(maker.z, min(ahead, rise))
    return open_air(board, levels, maker._replace(x=origin.square.x, y=origin.square.y))


def upright_cone(board: Board, maker: Space, way: int, feet: int) -> Volume:
    """A cone that points straight up for a `way` of 1, or down for -1, as a level one lies."""
    board.require(maker)
    radius, origin = in_squares(feet), cone_origin(maker, "nw")
    if maker.buried:
        return Volume({})
    if feet == _SHORT_CONE:  # Layers of 1, 9 and 9.
        corners = (origin._replace(corner=corner) for corner in CORNERS)
        near = {square for corner in corners for square in in_line(board, corner, 1)}
        spans = {square: (1 + (square != origin.square), radius) for square in near}
    else:
        offsets = {at: [*map(abs, origin.offset(at))] for at in in_line(board, origin, radius)}
        spans = {at: (max(offset), _rise(radius, *offset)) for at, offset in offsets.items()}
    top = maker.z + maker.tall
    levels = {
        square: range(top + near - 1, top + far)
        if way > 0
        else range(maker.z - far, maker.z - near + 1)
        for square, (near, far) in spans.items()
    }
    return open_air(board, levels)


def _short_cone(board: Board, maker: Space, direction: str, named: Square) -> Volume:
    """Rows of 1, 3 and 3, from the maker's front square in the row or column of `named`."""
    dx, dy = COMPASS[direction]
    front = cone_origin(maker, direction).square
    x, y = start = Square(front.x if dx else named.x, front.y if dy else named.y)
    corners = (Origin(start, corner) for corner in CORNERS if direction in corner)
    clear = {square for corner in corners for square in in_line(board, corner, _SHORT_CONE // FEET)}
    rows = {
        Square(x + ahead * dx + aside * dy, y + ahead * dy + aside * dx): _around(maker.z, half, 1)
        for ahead, half in ((1, 0), (2, 1), (3, 1))
        for aside in range(-half, half + 1)
    }
    return open_air(board, {square: rows[square] for square in rows if square in clear})


def _nearest(start: int, size: int, other: int) -> int:
    return min(max(other, start), start + size - 1)


def _crossings(aim: Sequence[int], offset: Sequence[int], most: int) -> Iterator[list[int]]:
    """The steps from cube to cube of a line toward the centre of the one that is `aim` away.

    It starts at an `offset` from the centre of its own, in half squares.
    """
    axes = [(2 * far - off, off) for far, off in zip(aim, offset, strict=True)]
    # Equal fractions divide to equal floats, so a line through a corner takes one diagonal step.
    times = [
        {(2 * n + 1 - off * sign(far)) / abs(far) for n in range(most + 1) if far}
        for far, off in axes
    ]
    for time in sorted(set().union(*times)):
        yield [sign(far) if time in own else 0 for (far, _), own in zip(axes, times, strict=True)]


def line(board: Board, maker: Space, target: Space, feet: int, must_reach: bool = False) -> Volume:
    """A line through the centre of a target, from that of the maker's nearest square.

    A big target is aimed at in its nearest square. The line climbs or dips to the target's height,
    and ends at a wall, the floor or the ceiling. If it `must_reach` the target and would not, it
    starts from a corner from which it does.
    """
    board.require(maker)
    length = in_squares(feet)
    axes = (
        (maker.x, maker.w, target.x, target.w),
        (maker.y, maker.h, target.y, target.h),
        (maker.z, maker.tall, target.z, target.tall),
    )
    start = [_nearest(own, size, other) for own, size, other, _ in axes]
    end = [_nearest(*axis[2:], at) for axis, at in zip(axes, start, strict=True)]
    if start == end:
        raise Refusal(f"Aim the line at a square outside its maker's space, which is {maker}.")
    if maker.buried:
        return Volume({})
    central = _ray(board, start, (0, 0, 0), end, length)
    if not must_reach or central.catches(target):
        return central
    corners = {corner: [*cone_origin(maker, corner).square, start[2]] for corner in CORNERS}
    others = (
        _ray(board, own, (*COMPASS[corner], 0), [*square, end[2]], length)
        for square in dict.fromkeys((Square(*end[:2]), *target.squares))
        for corner, own in corners.items()
    )
    ray = next((ray for ray in others if ray.catches(target)), central)
    return Volume({at: span for at, span in ray.levels.items() if at not in maker.squares})


def _ray(
    board: Board, start: Sequence[int], offset: Sequence[int], end: Sequence[int], length: int
) -> Volume:
    x, y, z = start
    levels: dict[Square, range] = {}
    aim = [there - here for here, there in zip(start, end, strict=True)]
    for dx, dy, dz in _crossings(aim, offset, length) if is_open(board, x, y) else ():
        if not passes(board, x, y, dx, dy):
            break
        x, y, z = x + dx, y + dy, z + dz
        too_high = board.ceiling is not None and z > 0 and z * FEET >= board.ceiling
        too_low = z * FEET < board.floor((x, y))
        if too_low or too_high or distance(x - start[0], y - start[1], z - start[2]) > length:
            break
        before = levels.get(Square(x, y), range(z, z + 1))
        levels[Square(x, y)] = range(min(z, before.start), max(z + 1, before.stop))
    return Volume(levels)


def square(board: Board, top_left: Square, feet: int, z: int = 0) -> Volume:
    """A square so many feet on a side and as many high, whatever walls are in it."""
    board.require(Space(*top_left))
    side = in_squares(feet)
    return any_squares(board, Space(*top_left, side, side).squares).as_cylinder(board, feet, z)


def any_squares(board: Board, squares: Iterable[Square]) -> Volume:
    """These squares, from the floor to the ceiling."""
    return open_air(board, {at: ANY_HEIGHT for at in squares if is_open(board, *at)})


def emanation(board: Board, space: Space, feet: int) -> Volume:
    """A space, and the squares within the radius of it that a line from a corner of it reaches."""
    board.require(space)
    radius = in_squares(feet)
    if space.buried:
        return Volume({})
    x, y, w, h, _ = space
    # Squares that share a corner need one sweep from it, unless a wall parts them there.
    origins = {
        (origin.point, frozenset(first_squares(board, origin))): origin
        for origin in (Origin(*pair) for pair in product(space.squares, CORNERS))
        if origin.point[0] in (x, x + w) or origin.point[1] in (y, y + h)
    }
    reached = set(any_squares(board, space.squares).levels)
    for origin in origins.values():
        reached.update(in_line(board, origin, radius))
    gaps = {at: space.gaps(Space(*at))[:2] for at in reached}
    rises = {at: _rise(radius, *gaps[at]) for at in reached}
    levels = {at: _around(space.z, rise, space.tall) for at, rise in rises.items()}
    return open_air(board, levels, space)
