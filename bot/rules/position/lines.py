"""Straight lines across the board: whether they are cut, and whether they give cover."""

import math
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations, product
from threading import Lock

from cachetools import LRUCache, cached

from bot.rules.model.board import (
    EDGE_CODES,
    LOW_WALLS,
    ROCK,
    SEE_THROUGH,
    WALLS,
    Board,
    EdgeKind,
    Terrain,
)
from bot.rules.model.grid import Edge, Level, Space, Square, distance, sign

Point = tuple[int, int]

_LOW_COVER = 6
"""For how many squares behind it a low wall or an obstacle gives cover."""
_THICKET = int(Terrain.THICKET)
_TOTAL_THICKET = 4
"""How many squares of thicket give total cover."""
_SHORT_LINE = 6
_CORNERS = [(x, y) for x in (0, 1) for y in (0, 1)]


def _grid_lines_touched(a: Point, b: Point) -> Iterator[Point]:
    """The upright edges that a segment touches, even with only one point."""
    (x0, y0), (x1, y1) = sorted((a, b))
    for x in range(x0, x1 + 1):
        low, high = y0, y1
        if x0 != x1:
            high, between = divmod(y0 * (x1 - x0) + (y1 - y0) * (x - x0), x1 - x0)
            low = high + bool(between)
        for y in range(low - 1, high + 1):
            yield x, y


@lru_cache(maxsize=2048)
def _passages(a: Point, b: Point) -> dict[Point, list[Point]]:
    """For each square that a segment touches, the neighbours whose shared side it touches."""
    pairs = [((x - 1, y), (x, y)) for x, y in _grid_lines_touched(a, b)]
    pairs += [((x, y - 1), (x, y)) for y, x in _grid_lines_touched(a[::-1], b[::-1])]
    passages = defaultdict(list)
    for one, other in pairs:
        passages[one].append(other)
        passages[other].append(one)
    return dict(passages)


def _passable(board: Board, a: Point, b: Point) -> bool:
    (i, j), (x, y), wide = a, b, board.width
    if not (0 <= x < wide and 0 <= y < board.height) or ord(board.cells[y * wide + x]) & ROCK:
        return False
    if y == j:
        return board.uprights[y * (wide + 1) + max(x, i)] not in WALLS
    return board.flats[max(y, j) * wide + x] not in WALLS


def _clear(
    board: Board,
    source: Square,
    target: Square,
    start: Point,
    end: Point,
    barred: Container[Edge] = (),
) -> bool:
    """Whether a line from a point of one square to a point of another is clear.

    It is if one can walk beside it all the way without crossing a wall. So a line along a wall's
    face or past its end is clear, and one through the joint of two walls is not.
    The `barred` edges count as walls.
    """
    dx, dy = target.x - source.x, target.y - source.y
    passages = _passages(start, (dx + end[0], dy + end[1]))
    seen, waiting = {(0, 0)}, [(0, 0)]
    while waiting:
        x, y = waiting.pop()
        for i, j in passages.get((x, y), ()):
            here, there = (source.x + x, source.y + y), (source.x + i, source.y + j)
            if (i, j) in seen or (barred and Edge.between(here, there) in barred):
                continue
            if _passable(board, here, there):
                seen.add((i, j))
                waiting.append((i, j))
    return (dx, dy) in seen


def _box(a: Square, b: Square) -> Space:
    return Space(min(a.x, b.x), min(a.y, b.y), abs(a.x - b.x) + 1, abs(a.y - b.y) + 1)


def _walls_in(board: Board, box: Space) -> bool:
    if board.terrain_under(box) & ROCK:
        return True
    return board.has_edges and not WALLS.isdisjoint(board.edges_within(box))


Lines = tuple[tuple[int, int, int], ...]
"""A convex set of lines, by its corners. A line is `(s, t, per)`: it crosses the first square's
far diagonal `s / per` of the way along, and the last square's `t / per` of the way."""


def _narrowed(lines: Lines, of_s: int, of_t: int, plus: int) -> Lines:
    """Those of the lines for which `of_s * s + of_t * t + plus` is not negative."""
    sides = [of_s * s + of_t * t + plus * per for s, t, per in lines]
    if min(sides) >= 0:
        return lines
    kept = []
    for n, (line, side) in enumerate(zip(lines, sides, strict=True)):
        if side * sides[n - 1] < 0:
            s, t, per = (
                abs(side) * p + abs(sides[n - 1]) * q
                for p, q in zip(lines[n - 1], line, strict=True)
            )
            common = math.gcd(s, t, per)
            kept.append((s // common, t // common, per // common))
        if side >= 0:
            kept.append(line)
    return tuple(dict.fromkeys(kept))


@cached(LRUCache(20_000), key=lambda board, a, b: (board.digest, a, b), lock=Lock())
def _threads(board: Board, a: Square, b: Square) -> bool:
    """Whether some line gets from the inside of one square to the inside of another.

    A line goes through a staircase of squares. This follows each staircase that no wall cuts, for
    as long as some line keeps to it. Mirrored to lead down and right, a line crosses the diagonal
    of its `n`th square at `x = s + (wide + t - s) * n / steps`, so each square bounds `s` and `t`.
    """
    dx, dy, wide, high = sign(b.x - a.x), sign(b.y - a.y), abs(b.x - a.x), abs(b.y - a.y)
    steps = wide + high
    every_line: Lines = ((0, 0, 1), (1, 0, 1), (1, 1, 1), (0, 1, 1))
    waiting, seen = [(0, 0, every_line)], set()
    while waiting:
        i, j, lines = waiting.pop()
        if (n := i + j + 1) > steps:
            s, t, per = map(sum, zip(*lines, strict=True))
            if 0 < s < per and 0 < t < per:  # Not all of them only touch a corner.
                return True
            continue
        x, y, past = a.x + i * dx, a.y + j * dy, wide * n - (i + 1) * steps
        ways = []
        if i < wide and _passable(board, (x, y), (x + dx, y)):
            ways.append((i + 1, j, _narrowed(lines, steps - n, n, past)))
        if j < high and _passable(board, (x, y), (x, y + dy)):
            ways.append((i, j + 1, _narrowed(lines, n - steps, -n, -past)))
        for way in ways:
            if way[2] and (key := (way[0], way[1], frozenset(way[2]))) not in seen:
                seen.add(key)
                waiting.append(way)
    return False


def thicket_between(board: Board, a: Square, b: Square) -> int:
    """The squares of thicket between two squares: one at most for each step along the line.

    Where the line runs between two squares, both must be thicket.
    """
    if not board.kinds & _THICKET:
        return 0
    steps = max(abs(b.x - a.x), abs(b.y - a.y))

    def nearest(start: int, end: int, step: int) -> set[int]:
        twice = 2 * (start * steps + (end - start) * step) + steps
        return {twice // (2 * steps), (twice - 1) // (2 * steps)}

    crossed = (product(nearest(a.x, b.x, n), nearest(a.y, b.y, n)) for n in range(1, steps))
    return sum(all(board.terrain(square) & _THICKET for square in squares) for squares in crossed)


def _from_the_walled_end(board: Board, a: Square, b: Square) -> tuple[Square, Square]:
    """Lines are the same both ways, and those that a wall cuts early are cheap to follow."""
    steps = max(abs(b.x - a.x), abs(b.y - a.y))
    for part in (8, 4, 2) if steps > _SHORT_LINE else ():
        for start, end in ((a, b), (b, a)):
            x, y = (
                p + math.trunc((q - p) / part) + sign(q - p)
                for p, q in zip(start, end, strict=True)
            )
            if _walls_in(board, _box(start, Square(x, y))):
                return start, end
    return a, b


def has_line(board: Board, a: Square, b: Square) -> bool:
    """Whether some line between the insides of two squares is cut by no wall or deep thicket."""
    if thicket_between(board, a, b) >= _TOTAL_THICKET:
        return False
    if not _walls_in(board, _box(a, b)):
        return True
    if (board.terrain(a) | board.terrain(b)) & ROCK:
        return False
    return _threads(board, *_from_the_walled_end(board, a, b))


def not_walled_off(board: Board, space: Space, far: int) -> set[Point]:
    """The squares within some of a space to which one can get from it without turning back.

    Every line does that, so no other square so near has a line to the space.
    """
    x, y, w, h, _ = space
    found: set[Point] = set()
    for dx, dy in product((1, -1), repeat=2):
        front: set[Point] = set(space.squares)
        while front:
            found |= front
            front = {
                ahead
                for i, j in front
                for ahead in ((i + dx, j), (i, j + dy))
                if x - far <= ahead[0] < x + w + far and y - far <= ahead[1] < y + h + far
                if _passable(board, (i, j), ahead)
            }
    return found


def _facing(space: Space, other: Space) -> list[Square]:
    """The squares of a space through which a line may leave it for another."""
    x, y, w, h, _ = space
    west, east = other.x < x, other.x + other.w > x + w
    north, south = other.y < y, other.y + other.h > y + h
    return [
        Square(i, j)
        for i, j in space.squares
        if (west and i == x)
        or (east and i == x + w - 1)
        or (north and j == y)
        or (south and j == y + h - 1)
    ]


def joined(board: Board, a: Space, b: Space) -> bool:
    """Whether some square of one space `has_line` to some square of another."""
    if a.away or b.away:
        return False
    apart = any(a.gaps(b)[:2])
    pairs = product(_facing(a, b), _facing(b, a)) if apart else product(a.squares, b.squares)
    return any(has_line(board, *pair) for pair in pairs)


def in_sight(board: Board, a: Space, b: Space) -> bool:
    """Whether some line joins two spaces. Unlike an attack, it may pass through windows."""
    if joined(board, a, b):
        return True
    windows = {
        edge: EdgeKind.NONE for edge, kind in board.edges() if EDGE_CODES[kind] in SEE_THROUGH
    }
    return bool(windows) and in_sight(board.with_edges(windows), a, b)


def cuts_through(corners: Sequence[Point], space: Space) -> bool:
    """Whether the convex hull of some corners of squares has a point inside a space."""
    left, top, w, h, _ = space
    sides = ((ay - by, bx - ax) for (ax, ay), (bx, by) in combinations(corners, 2))
    for i, j in chain(((1, 0), (0, 1)), filter(any, sides)):
        hull = [(x - left) * i + (y - top) * j for x, y in corners]
        if max(hull) <= min(0, w * i) + min(0, h * j) or max(0, w * i) + max(0, h * j) <= min(hull):
            return False
    return True


def corners_of(space: Space) -> list[Point]:
    return list(product((space.x, space.x + space.w), (space.y, space.y + space.h)))


def _low_wall_between(board: Board, a: Square, b: Square) -> bool:
    def low(one: Point, other: Point) -> bool:
        return one != other and board.edge_code(*Edge.between(one, other)) in LOW_WALLS

    return all(low(a, via) or low(via, b) for via in ((a.x, b.y), (b.x, a.y)))


def _shields(attacker: Square, target: Square, *beside: Square) -> bool:
    """Whether a low thing on or between these squares is placed so as to give the target cover."""
    theirs, its = (min(distance(x - i, y - j) for i, j in beside) for x, y in (attacker, target))
    return its <= theirs and its + len(beside) - 1 <= _LOW_COVER


def _low_walls(board: Board, attacker: Square, target: Square) -> set[Edge]:
    box = _box(attacker, target)
    if not board.has_edges or LOW_WALLS.isdisjoint(board.edges_within(box)):
        return set()
    edges = (Edge(x, y, upright) for x, y in box.squares for upright in (True, False))
    return {
        edge
        for edge in edges
        if board.edge_code(*edge) in LOW_WALLS and _shields(attacker, target, *edge.squares)
    }


def _obstacles(board: Board, attacker: Square, target: Square) -> list[Space]:
    across = 2 * _LOW_COVER + 1
    near = Space(target.x - _LOW_COVER, target.y - _LOW_COVER, across, across)
    return [
        Space(*square)
        for square in near.squares
        if board.terrain(square) & Terrain.OBSTACLE.value and square not in (attacker, target)
        if _shields(attacker, target, square)
    ]


def has_cover(
    board: Board,
    attacker: Square,
    target: Square,
    bodies: Sequence[Space] = (),
    low: bool = True,
    ranged: bool = False,
) -> bool:
    """Whether a target has cover from an attacker's square.

    `bodies` are creatures that block lines. Low walls count only while both are `low` down, and
    obstacles only if the attack is also `ranged`, from beyond the attacker's reach.
    """
    box = _box(attacker, target)
    walls = _walls_in(board, box)
    if box.tall <= 2:
        return walls or (low and board.has_edges and _low_wall_between(board, attacker, target))
    if thicket_between(board, attacker, target):
        return True
    if low and ranged:
        bodies = [*bodies, *_obstacles(board, attacker, target)]
    bodies = [body for body in bodies if body._replace(level=Level()).overlaps(box)]
    low_walls = _low_walls(board, attacker, target) if low else set()
    if not (walls or bodies or low_walls):
        return False

    def clear(start: Point, end: Point) -> bool:
        line = [(at.x + x, at.y + y) for at, (x, y) in ((attacker, start), (target, end))]
        if any(cuts_through(line, body) for body in bodies):
            return False
        return not (walls or low_walls) or _clear(board, attacker, target, start, end, low_walls)

    if board.terrain(attacker) & ROCK:
        return True
    return not any(all(clear(start, end) for end in _CORNERS) for start in _CORNERS)


def lines_walled_off(board: Board, attacker: Square, target: Square) -> int:
    """Of the four lines to a square's corners, from the attacker's best corner."""
    box = _box(attacker, target)
    if box.tall <= 2 or not _walls_in(board, box):
        return 0
    return min(
        sum(not _clear(board, attacker, target, start, end, set()) for end in _CORNERS)
        for start in _CORNERS
    )
