"""The corner from which an area starts, and how far it gets from there among walls."""

import heapq
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from bot.rules.model.board import ROCK, WALLS, Board
from bot.rules.model.grid import COMPASS, Square, distance

Point = tuple[int, int]

CORNERS = ("nw", "ne", "se", "sw")


class Origin(NamedTuple):
    """One of the `CORNERS` of a square, on that square's side of any wall, `z` squares up."""

    square: Square
    corner: str = "nw"
    z: int = 0

    @property
    def point(self) -> Point:
        """Where it is on the grid, on which 0, 0 is the top-left corner of A1."""
        dx, dy = COMPASS[self.corner]
        return self.square.x + (dx > 0), self.square.y + (dy > 0)

    def offset(self, square: Point) -> Point:
        """From here to a square's far corner. Neither figure is ever 0."""
        x, y = self.point
        return square[0] - x + (square[0] >= x), square[1] - y + (square[1] >= y)


def is_open(board: Board, x: int, y: int) -> bool:
    """Whether a square is on the map and not solid."""
    inside = 0 <= x < board.width and 0 <= y < board.height
    return inside and not ord(board.cells[y * board.width + x]) & ROCK


def passes(board: Board, x: int, y: int, dx: int, dy: int) -> bool:
    """Whether an effect gets from a square to a neighbour. A diagonal needs one way round."""
    if dx and dy:
        return (passes(board, x, y, dx, 0) and passes(board, x + dx, y, 0, dy)) or (
            passes(board, x, y, 0, dy) and passes(board, x, y + dy, dx, 0)
        )
    if not is_open(board, x + dx, y + dy):
        return False
    if dx:
        return board.uprights[y * (board.width + 1) + x + (dx > 0)] not in WALLS
    return not dy or board.flats[(y + (dy > 0)) * board.width + x] not in WALLS


def first_squares(board: Board, origin: Origin) -> Iterator[Square]:
    """Those of the four squares round an origin that are on its side of the walls there."""
    (x, y), (dx, dy) = origin.square, COMPASS[origin.corner]
    if is_open(board, x, y):
        for i, j in product((0, dx), (0, dy)):
            if passes(board, x, y, i, j):
                yield Square(x + i, y + j)


@cache
def _rays(radius: int) -> list[list[int]]:
    """For each square of a quarter of a burst, row by row, the rays that cross it, as bits.

    All the rays between two neighbouring directions of grid corners cross the same squares. So
    one bit stands for them all, and nothing is sampled.
    """

    def direction(i: int, j: int) -> float:
        return j / (i + j)

    corners = (corner for corner in product(range(radius + 1), repeat=2) if any(corner))
    ordered = sorted({direction(*corner) for corner in corners})
    bit = {bearing: 1 << rank for rank, bearing in enumerate(ordered)}
    return [
        [
            bit[direction(i, j + 1)] - bit[direction(i + 1, j)]
            for i in range(radius)
            if distance(i + 1, j + 1) <= radius
        ]
        for j in range(radius)
    ]


def in_line(board: Board, origin: Origin, radius: int) -> Iterator[Square]:
    """The squares within a radius, in squares, to which some line from the origin is clear."""
    for first in first_squares(board, origin):
        dx, dy = origin.offset(first)
        last_row = [0] * radius
        for j, crossing in enumerate(_rays(radius)):
            y, row, rays = first.y + j * dy, [], 0
            for i, through in enumerate(crossing):
                x = first.x + i * dx
                if rays and not passes(board, x - dx, y, dx, 0):
                    rays = 0
                if last_row[i] & through and passes(board, x, y - dy, 0, dy):
                    rays |= last_row[i]
                rays = rays & through if i or j else through
                row.append(rays)
                if rays:
                    yield Square(x, y)
            last_row = row


def walks(board: Board, origin: Origin, radius: int) -> dict[Square, tuple[int, int]]:
    """The squares that a walker reaches within a radius, each with its steps and its diagonals.

    The step out of the origin is the first diagonal, and no later one cuts a corner.
    """
    sides = ((1, 0), (-1, 0), (0, 1), (0, -1))

    @cache
    def exits(x: int, y: int) -> list[Point]:
        return [side for side in sides if passes(board, x, y, *side)]

    # A way is priced in half squares, which rounds down to 5-10-5.
    most = 2 * radius + 1
    waiting = sorted((3, 1, x, y) for x, y in first_squares(board, origin))
    reached: dict[Point, tuple[int, int]] = {}
    while waiting:
        price, steps, x, y = heapq.heappop(waiting)
        if price > most or (x, y) in reached:
            continue
        reached[x, y] = steps, price - 2 * steps
        ways = exits(x, y)
        for dx, dy in ways:
            if (x + dx, y + dy) not in reached:
                heapq.heappush(waiting, (price + 2, steps + 1, x + dx, y + dy))
        for dx, dy in product((1, -1), repeat=2):
            if (
                (x + dx, y + dy) not in reached
                and (dx, 0) in ways
                and (0, dy) in ways
                and (0, dy) in exits(x + dx, y)
                and (dx, 0) in exits(x, y + dy)
            ):
                heapq.heappush(waiting, (price + 3, steps + 1, x + dx, y + dy))
    return {Square(*square): way for square, way in reached.items()}
