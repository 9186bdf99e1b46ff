"""The squares that players have not explored, and the boards that follow from them."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise, starmap, zip_longest
from operator import or_
from threading import Lock
from typing import Annotated

from cachetools import LRUCache, cached
from pydantic import AfterValidator

from bot.rules.frozen import Frozen
from bot.rules.model.board import (
    DOORS,
    EDGE_CODES,
    LEVEL,
    ROCK,
    WALLS,
    Board,
    EdgeKind,
    Terrain,
    edge_before,
)
from bot.rules.model.grid import Edge, Space, Square, is_square, read_square

_FOG = int(Terrain.FOG)
_SECRET = EDGE_CODES[EdgeKind.SECRET_DOOR]
_LOCKED = EDGE_CODES[EdgeKind.LOCKED_DOOR]
_CACHED_SQUARES = 1_000_000


def _trimmed(rows: tuple[int, ...]) -> tuple[int, ...]:
    """Without clear rows at the end, so that equal fogs are equal values."""
    return rows[: max((y + 1 for y, row in enumerate(rows) if row), default=0)]


def _runs(row: int) -> Iterator[tuple[int, int]]:
    """Where each run of set bits starts and stops."""
    return (run.span() for run in re.finditer("1+", f"{row:b}"[::-1]))


class Fog(Frozen):
    """It lies over a board, and is no part of it. It is false when it covers nothing."""

    rows: Annotated[tuple[int, ...], AfterValidator(_trimmed)] = ()
    """For each row of the map, bit `x` is set if column `x` is covered."""

    def __bool__(self) -> bool:
        return bool(self.rows)

    def row(self, y: int) -> int:
        return self.rows[y] if 0 <= y < len(self.rows) else 0

    def squares(self) -> Iterator[Square]:
        for y, row in enumerate(self.rows):
            for left, right in _runs(row):
                yield from (Square(x, y) for x in range(left, right))

    def covers(self, area: Space) -> bool:
        """Whether all of an area is under fog."""
        (x, y, w, h, _), rows = area, self.rows
        if x < 0 or not 0 <= y < len(rows) or not rows[y] >> x & 1:  # Most are in the open.
            return False
        columns = (1 << w) - 1 << x
        return all(self.row(j) & columns == columns for j in range(y, y + h))

    def touches(self, area: Space) -> bool:
        return any(self.covers(Space(*square)) for square in area.squares)

    def with_squares(self, squares: Iterable[Square], covered: bool = True) -> "Fog":
        rows = list(self.rows)
        for x, y in squares:
            rows += [0] * (y + 1 - len(rows))
            rows[y] = rows[y] | 1 << x if covered else rows[y] & ~(1 << x)
        return Fog(rows=tuple(rows))

    def complement(self, board: Board) -> "Fog":
        """The squares of a board that it does not cover."""
        return Fog(rows=tuple(~self.row(y) % (1 << board.width) for y in range(board.height)))

    def without(self, other: "Fog") -> "Fog":
        return Fog(rows=tuple(row & ~other.row(y) for y, row in enumerate(self.rows)))

    def plus(self, other: "Fog") -> "Fog":
        return Fog(rows=tuple(starmap(or_, zip_longest(self.rows, other.rows, fillvalue=0))))

    def cut_to(self, board: Board) -> "Fog":
        return Fog(rows=tuple(row % (1 << board.width) for row in self.rows[: board.height]))


def lift_fog(board: Board) -> tuple[Board, Fog]:
    """The ground and the fog of a board on which `lay_fog` has marked it, as files do."""
    marked = (divmod(i, board.width) for i, cell in enumerate(board.cells) if ord(cell) & _FOG)
    fog = Fog().with_squares(Square(x, y) for y, x in marked)
    bare = {ord(cell): ord(cell) & ~_FOG for cell in set(board.cells)}
    return board.but(cells=board.cells.translate(bare)), fog


def _board_cache() -> LRUCache[object, Board]:
    return LRUCache(_CACHED_SQUARES, lambda board: len(board.cells) + 500)


def lay_fog(board: Board, fog: Fog) -> Board:
    """The board as a GM sees it: everything, with `Terrain.FOG` added where the fog lies."""
    return _laid(board, fog) if fog else board


def as_explored(board: Board, fog: Fog, by_sight: bool = False) -> Board:
    """The board as players know it: only `Terrain.FOG` under the fog, and no secrets.

    Rock that is known `by_sight` has shown only its face, and none of the edges behind that.
    """
    disguised = (
        code in each for code in (_SECRET, _LOCKED) for each in (board.uprights, board.flats)
    )
    secrets = board.notes, board.separate_doors, board.latches, board.finds, board.entrance
    if fog or any(secrets) or any(disguised):
        return _explored(board, fog, by_sight)
    return board


@cached(_board_cache(), lambda board, fog: (board.digest, fog.rows), Lock())
def _laid(board: Board, fog: Fog) -> Board:
    cells, marks = list(board.cells), {ord(cell): ord(cell) | _FOG for cell in set(board.cells)}
    for y, row in enumerate(fog.rows):
        for left, right in _runs(row):
            start, stop = y * board.width + left, y * board.width + right
            cells[start:stop] = board.cells[start:stop].translate(marks)
    return board.but(cells="".join(cells))


@cached(_board_cache(), lambda board, fog, by_sight: (board.digest, fog.rows, by_sight), Lock())
def _explored(board: Board, fog: Fog, by_sight: bool) -> Board:
    width, whole_row = board.width, (1 << board.width) - 1
    # An edge is unknown when neither side of it is explored. Off the map counts as unexplored.
    rows = [whole_row, *map(fog.row, range(board.height)), whole_row]
    blind = [whole_row, *map(or_, rows[1:-1], _rock(board)), whole_row] if by_sight else rows
    between_columns = [(row << 1 | 1) & (row | 1 << width) for row in blind[1:-1]]
    between_rows = [above & below for above, below in pairwise(blind)]
    floors = board.floors and _blanked(board.floors, width, rows[1:-1], LEVEL)
    known = board.but(
        floors=floors if floors.strip(LEVEL) else "",
        cells=_blanked(board.cells, width, rows[1:-1], chr(_FOG)),
        uprights=_blanked(board.uprights, width + 1, between_columns, "."),
        flats=_blanked(board.flats, width, between_rows, "."),
    )
    doors = [edge for edge, _ in known.edges(_SECRET)]
    walls = board if by_sight else known
    known = known.with_edges({door: _disguise(known, walls, door) for door in doors})
    edges = {str(edge) for edge, _ in known.edges()} if board.dcs else set()
    locks = {edge: EdgeKind.DOOR for edge, _ in known.edges(_LOCKED)}
    edges -= {str(edge) for edge in locks}
    lamps = (lamp for lamp in board.lamps if not fog.covers(Space(*lamp.at)))
    return known.with_edges(locks).but(
        notes=(),
        latches=(),
        finds={},
        entrance=None,
        separate_doors=tuple(
            edge
            for edge in board.separate_doors
            if {known.edge_code(*edge), known.edge_code(*edge_before(edge))} <= DOORS
        ),
        lamps=tuple(sorted(lamps, key=lambda each: each.at)),
        dcs={
            place: dc
            for place, dc in board.dcs.items()
            if place in edges or (is_square(place) and not fog.covers(Space(*read_square(place))))
        },
    )


def _rock(board: Board) -> Iterator[int]:
    """For each row, a bit for each square of rock."""
    bits = board.cells.translate({ord(c): "1" if ord(c) & ROCK else "0" for c in set(board.cells)})
    return (int(bits[at : at + board.width][::-1], 2) for at in range(0, len(bits), board.width))


def _blanked(layer: str, width: int, rows: Iterable[int], blank: str) -> str:
    codes = list(layer)
    for y, row in enumerate(rows):
        for left, right in _runs(row):
            codes[y * width + left : y * width + right] = blank * (right - left)
    return "".join(codes)


def _disguise(known: Board, walls: Board, door: Edge) -> EdgeKind:
    """A secret door looks like what is round it: a wall in a wall, or else bare rock or fog."""
    if not any(known.terrain(side) & (ROCK | _FOG) for side in door.squares):
        return EdgeKind.WALL
    return EdgeKind.WALL if walls_along(walls, door) else EdgeKind.NONE


def walls_along(board: Board, door: Edge) -> bool:
    """Whether a wall goes on in line from either end of a secret door."""
    x, y, upright = door
    for way in (-1, 1):
        along = way
        while (
            code := board.edge_code(x + along * (not upright), y + along * upright, upright)
        ) == _SECRET:
            along += way
        if code in WALLS:
            return True
    return False
