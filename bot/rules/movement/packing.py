"""Squares and spaces packed into numbers, so that a step is an addition.

A cell is a square. A node is a space: its top-left cell, its shape, its floor, whether it is
buried, and its true height, each in bits of its own.
"""

from functools import lru_cache

from bot.rules.model.grid import Level, Space, Square

ROW = 256
PLANE = ROW * ROW
_SIDES = 32
"""A space can be up to 31 squares on a side."""
BODY = PLANE * _SIDES * _SIDES
"""A node's remainder by this is its squares, without its level."""
_FLOORS = 128
BURIED = BODY * _FLOORS
LEVEL = BURIED * 2
_MARGIN = 32
"""Room for the squares just off the map."""


def cell_of(x: int, y: int) -> int:
    return (y + _MARGIN) * ROW + x + _MARGIN


def square_of(cell: int) -> Square:
    return Square(cell % ROW - _MARGIN, cell // ROW % ROW - _MARGIN)


def cells_of(space: Space) -> list[int]:
    x, y, w, h, _ = space
    first = cell_of(x, y)
    return [first] if w == h == 1 else [first + offset for offset in _offsets(w, h)]


@lru_cache(maxsize=256)
def _offsets(w: int, h: int) -> tuple[int, ...]:
    return tuple(cell for row in range(0, h * ROW, ROW) for cell in range(row, row + w))


def base_of(level: Level) -> int:
    """The nodes of a level are the `BODY` numbers from this one on."""
    z, buried, floor = level
    return floor % _FLOORS * BODY + buried * BURIED + z * LEVEL


def node_of(space: Space) -> int:
    x, y, w, h, level = space
    return cell_of(x, y) + (w * _SIDES + h) * PLANE + base_of(level)


def floor_of(node: int) -> int:
    return (node // BODY + _FLOORS // 2) % _FLOORS - _FLOORS // 2


@lru_cache(maxsize=4096)
def space_of(node: int) -> Space:
    w, h = divmod(node % BODY // PLANE, _SIDES)
    level = Level(node // LEVEL, bool(node & BURIED), floor_of(node))
    return Space(node % ROW - _MARGIN, node // ROW % ROW - _MARGIN, w, h, level)
