"""Where a walk heads when a closed door or unexplored ground lies between it and its aim."""

from typing import NamedTuple

from bot.rules.model.board import EDGE_CODES, ROCK, WALLS, Board, EdgeKind, Terrain
from bot.rules.model.creature import Creature
from bot.rules.model.grid import Edge, Space, Square
from bot.rules.position.field_of_view import edge_masks, mask_of, west_rim
from bot.rules.position.masks import Frame, Mask

_UNLOCKED = {EDGE_CODES[kind] for kind in (EdgeKind.DOOR, EdgeKind.PORTCULLIS)}
_DOORS = _UNLOCKED | {EDGE_CODES[kind] for kind in (EdgeKind.LOCKED_DOOR, EdgeKind.TRIED_DOOR)}


class Heading(NamedTuple):
    square: Square
    door: Edge | None = None
    """The closed door by which the way goes on from there."""


class _Spread:
    """Steps across a board, a whole set of squares at a time, where some edges bar the way."""

    def __init__(self, board: Board, barred: frozenset[str]) -> None:
        west, self._north = edge_masks(board, barred)
        self._west, self._width = west | west_rim(Frame(board.width, board.height)), board.width

    def __call__(self, squares: Mask) -> Mask:
        across = squares << 1 & ~self._west | (squares & ~self._west) >> 1
        down = squares << self._width & ~self._north | (squares & ~self._north) >> self._width
        return across | down


class Ways:
    """The ground that can be walked to from where a creature is, by what is known."""

    def __init__(self, known: Board, walker: Creature) -> None:
        start, barred = walker.at, int(ROCK | Terrain.FOG | (0 if walker.fly else Terrain.PIT))
        self._board, self._start = known, start
        self._frame = Frame(known.width, known.height)
        self._floor = mask_of(known.cells, lambda cell: not ord(cell) & barred)
        spread = _Spread(known, WALLS)
        self._reached = front = self._frame.mask([start])
        self._fronts = [front]
        while front := spread(front) & self._floor & ~self._reached:
            self._reached |= front
            self._fronts.append(front)

    def steps_to(self, square: Square) -> int | None:
        """With no diagonals."""
        wanted = self._frame.mask([square])
        return next((n for n, front in enumerate(self._fronts) if front & wanted), None)

    def lead_to(self, square: Square) -> bool:
        return self._frame.has(self._reached, square)

    def heading(self, aim: Square) -> Heading | None:
        """The square from which the way on to an aim is shortest, if fog hides only open ground.

        A way that is known comes first, and one through a locked door last.
        """
        if self.lead_to(aim):
            return Heading(aim)
        unknown = mask_of(self._board.cells, lambda cell: ord(cell) & Terrain.FOG)
        for doors, ground in (
            (_UNLOCKED, self._floor),
            (_DOORS, self._floor),
            (_UNLOCKED, self._floor | unknown),
            (_DOORS, self._floor | unknown),
        ):
            spread = _Spread(self._board, WALLS - doors)
            passed = front = self._frame.mask([aim]) & ground
            while front:
                if met := spread(front) & self._reached:
                    return self._best(aim, met, front, spread)
                front = spread(front) & ground & ~passed
                passed |= front
        return None

    def _best(self, aim: Square, met: Mask, beyond: Mask, spread: _Spread) -> Heading:
        frame = self._frame
        square = min(frame.squares(met), key=lambda at: (apart(at, aim), apart(at, self._start)))
        edges = [
            Edge.between(square, at) for at in frame.squares(spread(frame.mask([square])) & beyond)
        ]
        doors = [edge for edge in edges if self._board.edge_code(*edge) in _DOORS]
        return Heading(square, doors[0] if len(doors) == len(edges) else None)


def apart(a: Square, b: Square) -> int:
    """The square of the straight distance."""
    return (a.x - b.x) ** 2 + (a.y - b.y) ** 2


def is_a_detour(steps: int, start: Space, aim: Space) -> bool:
    """Whether a way is more than twice as long as its aim is far."""
    return steps > 2 * max(1, abs(aim.x - start.x), abs(aim.y - start.y), start.rise(aim))
