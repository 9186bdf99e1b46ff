"""Ways between walls that snapping to the grid closes, found by looking closer than a square."""

from collections import deque
from collections.abc import Callable, Container, Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from bot.formats.wall_lines import CENTRE, Point, Segment, crossings
from bot.rules.model.board import Board
from bot.rules.model.grid import Square

Spot = tuple[int, int]
"""A square, or a point of the fine lattice."""
Link = tuple[Spot, Spot]
"""Two neighbouring spots, the lesser first."""

_FINE = 4
"""Points to the side of a square."""
_MIDDLE = _FINE // 2


def neighbours(spot: Spot) -> tuple[Spot, ...]:
    x, y = spot
    return (x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)


def link(a: Spot, b: Spot) -> Link:
    return (a, b) if a < b else (b, a)


def path_between(start: Spot, end: Spot, passes: Callable[[Spot, Spot], bool]) -> list[Spot]:
    """A shortest way by the steps that `passes` allows. It is empty if there is none."""
    came_from, todo = {start: start}, deque([start])
    while todo and end not in came_from:
        here = todo.popleft()
        for there in neighbours(here):
            if there not in came_from and passes(here, there):
                came_from[there] = here
                todo.append(there)
    path = [end] if end in came_from else []
    while path and path[-1] != start:
        path.append(came_from[path[-1]])
    return path[::-1]


def around(board: Board, ends: Sequence[Spot], margin: int) -> set[Spot]:
    """The squares of the map within a margin of the rectangle that holds some squares."""
    xs, ys = zip(*ends, strict=True)
    return set(
        product(
            range(max(min(xs) - margin, 0), min(max(xs) + margin + 1, board.width)),
            range(max(min(ys) - margin, 0), min(max(ys) + margin + 1, board.height)),
        )
    )


def _square_of(point: Spot) -> Square:
    return Square(point[0] // _FINE, point[1] // _FINE)


def _centre_of(square: Spot) -> Spot:
    return square[0] * _FINE + _MIDDLE, square[1] * _FINE + _MIDDLE


def _magnified(point: Point) -> Point:
    """Each square's nudged centre lands on its middle point, so both agree on a wall's sides."""
    x, y = (_FINE * (at - mid) + _MIDDLE + mid for at, mid in zip(point, CENTRE, strict=True))
    return x, y


class Way(NamedTuple):
    """Room enough to walk from one square's centre to another's."""

    through: list[Square]
    """The squares that it passes, once for each of its points."""
    portals: set[int]
    """The numbers of those that stand across it."""


class Lattice:
    """A map's walls and portals, snapped to a grid four times as fine as its own."""

    def __init__(self, board: Board, walls: Sequence[Segment], portals: Sequence[Segment]) -> None:
        self._board = board
        self._walls = {each for wall in walls for each in self._links_cut(wall)}
        self._portals = {
            each: number for number, ends in enumerate(portals) for each in self._links_cut(ends)
        }

    def _links_cut(self, segment: Segment) -> Iterator[Link]:
        a, b = map(_magnified, segment)
        wide, high = self._board.width * _FINE, self._board.height * _FINE
        yield from (((x - 1, y), (x, y)) for y, x in crossings(a, b, 1, high) if 0 < x < wide)
        yield from (((x, y - 1), (x, y)) for x, y in crossings(a, b, 0, wide) if 0 < y < high)

    def linked_squares(self) -> list[tuple[Square, Square]]:
        """Pairs of squares, near walls, whose centres have some way between them, however thin."""
        pairs = self._meetings(self._walls)
        if self._portals:
            # A flood that comes in by a side door can part two that would have met.
            pairs |= self._meetings(self._walls | self._portals.keys())
        return sorted(pairs)

    def _meetings(self, shut: set[Link]) -> set[tuple[Square, Square]]:
        """Every centre floods the points near it. Where two floods meet, there is a way."""
        walled = {_square_of(point) for wall in self._walls for point in wall}
        flooded = {_centre_of(square): square for square in sorted(walled)}
        todo, pairs = deque(flooded), set()
        while todo:
            source = flooded[here := todo.popleft()]
            for there in neighbours(here):
                if link(here, there) in shut:
                    continue
                if (other := flooded.get(there)) is None:
                    other = _square_of(there)
                    if other in walled:
                        flooded[there] = source
                        todo.append(there)
                        continue
                if other != source and self._holds(other):
                    pairs.add((min(source, other), max(source, other)))
        return pairs

    def _holds(self, square: Square) -> bool:
        return 0 <= square.x < self._board.width and 0 <= square.y < self._board.height

    def way(self, start: Square, end: Square) -> Way | None:
        """The way between two squares that touch, unless it is only a crack."""
        near = around(self._board, (start, end), 1)
        ends = _centre_of(start), _centre_of(end)
        path = self._wide_path(ends, near, self._portals) or self._wide_path(ends, near, ())
        steps = (link(*step) for step in pairwise(path))
        portals = {self._portals[step] for step in steps if step in self._portals}
        return Way([_square_of(point) for point in path], portals) if path else None

    def _wide_path(self, ends: Link, near: set[Spot], shut: Container[Link]) -> list[Spot]:
        def find(avoided: Spot | None) -> list[Spot]:
            def passes(here: Spot, there: Spot) -> bool:
                step = link(here, there)
                blocked = step in self._walls or step in shut or there == avoided
                return not blocked and _square_of(there) in near

            return path_between(*ends, passes)

        # A way that one point can plug is a crack. A centre may lie right against a wall, so the
        # points next to it are not tried.
        path = find(None)
        return path if all(find(point) for point in path[2:-2]) else []
