"""Which sides of each square have something on them, so that a step elsewhere need not look."""

from functools import lru_cache
from itertools import product

from bot.rules.model.board import EDGE_KINDS
from bot.rules.movement.step_cost import Direction

NORTH, EAST, SOUTH, WEST, _ANY = 1, 2, 4, 8, 16
EVERY_WAY = 31

_TAKEN = {ord(code): code != "." for code in EDGE_KINDS}


def _facing(dx: int, dy: int) -> int:
    return _ANY | (0, EAST, WEST)[dx] | (0, SOUTH, NORTH)[dy]


SIDES_CROSSED: dict[Direction, tuple[int, int]] = {
    (dx, dy, dz): (_facing(dx, dy), _facing(-dx, -dy))
    for dx, dy, dz in product((-1, 0, 1), repeat=3)
}
"""The sides that a step may cross: of the square that it leaves, and of the one that it enters."""


@lru_cache(maxsize=16)
def edged_sides(uprights: str, flats: str, width: int) -> bytes:
    """A byte for each square of a board, row after row, with a bit for each side that is not bare.

    The layers are added up as whole numbers, which does all the squares at once.
    """
    across, down = (codes.translate(_TAKEN).encode() for codes in (flats, uprights))
    rows = [down[start : start + width + 1] for start in range(0, len(down), width + 1)]
    layers = {
        NORTH: across[:-width],
        EAST: b"".join(row[1:] for row in rows),
        SOUTH: across[width:],
        WEST: b"".join(row[:-1] for row in rows),
    }
    total = sum(side * int.from_bytes(layer) for side, layer in layers.items())
    return total.to_bytes(len(across) - width)
