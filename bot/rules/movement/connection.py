"""Learning cheaply that there is no way at all, before a search looks for the best.

Sets of squares are whole numbers, with a bit for each, so one shift steps a whole map at once.
The test is generous: it knows nothing of cost or height, and lets a big creature through wherever
its narrowest shape fits. So only a "no" is certain.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product

from bot.rules.model.board import EDGE_KINDS, WALLS, Terrain
from bot.rules.model.grid import Space, Square
from bot.rules.model.traits import Mode
from bot.rules.movement.step import Mover
from bot.rules.movement.terrain import footing, why_barred
from bot.rules.position.occupancy import Fit, fit_in, rock_for

_OPEN_EDGES = frozenset(EDGE_KINDS) - WALLS
_MOST_ROUNDS = 600
"""A maze that takes more steps than this is left to the search."""


@lru_cache(maxsize=16)
def _bits(layer: str, ones: frozenset[str], width: int, stride: int) -> int:
    """A bit for each character of a layer that is among the `ones`. Rows are padded to `stride`."""
    digits = layer.translate({ord(code): "01"[code in ones] for code in _codes(layer)})
    rows = (digits[i : i + width].ljust(stride, "0") for i in range(0, len(layer), width))
    return int("".join(rows)[::-1], 2)


@lru_cache(maxsize=16)
def _codes(layer: str) -> frozenset[str]:
    return frozenset(layer)


def _walks_level(mover: Mover) -> bool:
    return mover.on_foot and not mover.ledges


def _floors(mover: Mover) -> tuple[frozenset[str], frozenset[str]]:
    """The terrain of the squares that a diagonal may pass, and of those that may be entered."""
    scene, creature, board = mover.encounter, mover.creature, mover.encounter.board
    hard = int(rock_for(creature, buried=mover.mode is Mode.BURROW) | Terrain.FOG)
    passable = frozenset(cell for cell in _codes(board.cells) if not ord(cell) & hard)

    def can_enter(cell: str) -> bool:
        y, x = divmod(board.cells.index(cell), board.width)
        ground = footing(scene, creature, mover.mode, Space(x, y))
        return not (ground.block or why_barred(mover.row, ground))

    choosy = _walks_level(mover) and creature.across == 1
    return passable, frozenset(filter(can_enter, passable)) if choosy else passable


def _narrowest(mover: Mover, start: Space) -> int:
    """The side of a block that any two spaces in a row of a route have in common."""
    creature, rules = mover.creature, mover.encounter.rules
    widths = range(1, min(start.w + 1, start.h + 1, creature.across))
    fitting = (k for k in widths if fit_in(creature, rules, 0, k) is not Fit.WRIGGLING)
    any_gap = mover.row.wriggles or mover.mode is Mode.BURROW
    return 1 if any_gap else next(fitting, max(widths, default=1))


def may_connect(mover: Mover, start: Space, ends: Iterable[Square]) -> bool:
    """False if no route of any length leads from a space to one with its corner among the ends."""
    board, crowd = mover.encounter.board, mover.crowd
    if mover.creature.incorporeal:
        return True
    row = board.width + 1  # The spare column keeps a shift from wrapping round.

    def mask(squares: Iterable[Square]) -> int:
        return sum(1 << y * row + x for x, y in set(squares) if board.holds(Space(x, y)))

    passable, enterable = (_bits(board.cells, kinds, board.width, row) for kinds in _floors(mover))
    if _walks_level(mover) and not (mover.row.tumbles or mover.row.meets_enemy):
        closed = (enemy.footprint for _, enemy in crowd.members(crowd.closed))
        floor = Space(0, 0, mover.creature.across)
        bodies = (body for body in closed if not (body.rise(floor) or body.overlaps(start)))
        enterable &= ~mask(square for body in bodies for square in body.squares)
    west = _bits(board.uprights, _OPEN_EDGES, row, row)
    north = _bits(board.flats, _OPEN_EDGES, board.width, row)

    # From here on, a bit stands for the block that has its top-left square there.
    side = _narrowest(mover, start)

    def blocks(squares: int) -> int:
        whole = squares
        for i, j in product(range(side), repeat=2):
            whole &= (squares & (west if i else -1) & (north if j else -1)) >> j * row + i
        return whole

    home = mask(Space(start.x, start.y, start.w - side + 1, start.h - side + 1).squares)
    passable, enterable = blocks(passable), blocks(enterable) | home
    if side > 1:  # Two blocks overlap, so a wall between them is inside one.
        west = north = -1

    def across(squares: int) -> tuple[int, int]:
        return squares << 1 & west, (squares & west) >> 1

    def down(squares: int) -> tuple[int, int]:
        return squares << row & north, (squares & north) >> row

    # It spreads from the ends, since a shut room is soon filled.
    reached = front = mask(ends) & enterable
    for _ in range(_MOST_ROUNDS):
        if not front or front & home:
            return bool(front)
        sideways, upright = across(front), down(front)
        front = sideways[0] | sideways[1] | upright[0] | upright[1]
        for i, j in product((0, 1), repeat=2):  # A diagonal needs both ways round its corner.
            front |= down(sideways[i] & passable)[j] & across(upright[j] & passable)[i]
        front &= enterable & ~reached
        reached |= front
    return True
