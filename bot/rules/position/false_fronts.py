"""The walls and secret doors that pass for a face of rock, until the other side is seen.

Sight stops at a wall, and shows the first square of rock. So a wall that is set in rock would
leave a gap in its face, just where there is a room to be found.
"""

from collections.abc import Iterator
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from bot.rules.model.board import EDGE_CODES, ROCK, Board, EdgeKind
from bot.rules.model.fog import walls_along
from bot.rules.model.grid import Edge, Space, Square

_BLANK = (EdgeKind.WALL, EdgeKind.SECRET_DOOR)


class FalseFront(NamedTuple):
    edge: Edge
    front: Square
    """The square from which it is seen."""
    behind: Square
    model: Square | None
    """The rock that it looks like."""


@cached(LRUCache(64), lambda board: board.digest, Lock())
def false_fronts(board: Board) -> tuple[FalseFront, ...]:
    found = {}
    for door, _ in board.edges(EDGE_CODES[EdgeKind.SECRET_DOOR]):
        for side in (0, 1) if not walls_along(board, door) else ():
            beside = (_along(door, way).squares[1 - side] for way in (1, -1))
            model = next((at for at in beside if _is_rock(board, at)), None)
            found[door, side] = model
    if any(ord(cell) & ROCK for cell in set(board.cells)):
        for side in (0, 1):
            for run in _runs(board, side):
                if model := _set_in(board, run, side):
                    found |= {(edge, side): model for edge in run if (edge, side) not in found}
    fronts = (
        FalseFront(edge, edge.squares[side], edge.squares[1 - side], model)
        for (edge, side), model in found.items()
    )
    return tuple(f for f in fronts if _is_floor(board, f.front) and board.holds(Space(*f.behind)))


def _along(edge: Edge, way: int) -> Edge:
    return Edge(edge.x + way * (not edge.upright), edge.y + way * edge.upright, edge.upright)


def _is_rock(board: Board, square: Square) -> bool:
    return board.holds(Space(*square)) and bool(board.terrain(square) & ROCK)


def _is_floor(board: Board, square: Square) -> bool:
    return board.holds(Space(*square)) and not board.terrain(square) & ROCK


def _runs(board: Board, side: int) -> Iterator[list[Edge]]:
    """Each straight stretch of blank wall that has floor on one `side`."""
    edges = (edge for kind in _BLANK for edge, _ in board.edges(EDGE_CODES[kind]))
    walls = {edge for edge in edges if _is_floor(board, edge.squares[side])}
    for first in sorted(walls):
        if _along(first, -1) not in walls:
            run = [first]
            while (following := _along(run[-1], 1)) in walls:
                run.append(following)
            yield run


def _set_in(board: Board, run: list[Edge], side: int) -> Square | None:
    """Some bare rock that a stretch of wall meets, if it ends only at that or at the map's edge."""
    model = None
    for last, way in ((run[0], -1), (run[-1], 1)):
        beyond = _along(last, way)
        front, behind = beyond.squares[side], beyond.squares[1 - side]
        if not board.holds(Space(*front)):
            continue
        if _is_rock(board, front):  # The corner of a room.
            rock, face = front, Edge.between(last.squares[side], front)
        else:
            rock, face = behind, beyond
        if not _is_rock(board, rock) or board.edge(face) is not EdgeKind.NONE:
            return None
        model = model or rock
    return model
