"""What areas make of the board that rulings read."""

from collections.abc import Iterable
from threading import Lock

from cachetools import LRUCache, cached

from bot.rules.model.area import Area, AreaEffect, Run, levels_of
from bot.rules.model.board import ROCK, Board, Terrain
from bot.rules.model.grid import FEET, Space, Square

CONJURED_PIT_DC = 25
"""To climb out."""
_CACHED_SQUARES = 1_000_000
_LAYS = {
    AreaEffect.DIFFICULT: Terrain.DIFFICULT,
    AreaEffect.THICK: Terrain.DIFFICULT,
    AreaEffect.HEAVY: Terrain.HEAVY,
    AreaEffect.COVER: Terrain.THICKET,
    AreaEffect.HAZARD: Terrain.HAZARD,
    AreaEffect.CHECK: Terrain.HAZARD,  # Routes keep out of both alike.
    AreaEffect.WALL: Terrain.SOLID,
    AreaEffect.PIT: Terrain.PIT,
}

Layers = tuple[tuple[int, tuple[Run, ...]], ...]


def squares_with(areas: Iterable[Area], effect: AreaEffect) -> frozenset[Square]:
    """The squares under those of these areas that have an effect. Hidden ones have none."""
    having = (area.squares for area in areas if effect in area.effects and not area.hidden)
    return frozenset[Square]().union(*having)


def is_thick(areas: Iterable[Area], space: Space) -> bool:
    """Whether an area slows whatever is in a space, on the floor or above it."""
    return any(AreaEffect.THICK in a.effects and not a.hidden and a.catches(space) for a in areas)


def overlaid(board: Board, areas: Iterable[Area]) -> Board:
    """The board with the ground, cover, hazards and walls of the areas that are not hidden."""
    layers = tuple(
        (flags, area.runs)
        for area in areas
        if not area.hidden
        and (flags := sum({int(_LAYS.get(effect, 0)) for effect in area.effects}))
    )
    return _overlaid(board, layers) if layers else board


def _square_by_square(runs: Iterable[Run]) -> Iterable[Run]:
    return (run._replace(x=x, w=1) for run in runs for x in range(run.x, run.x + run.w))


def _under(old: int, flags: int) -> int:
    if old & ROCK:
        return old
    if flags & Terrain.SOLID:
        return int(Terrain.SOLID | old & Terrain.FOG)
    new = old | flags
    return new & ~int(Terrain.DIFFICULT) if new & Terrain.HEAVY else new


@cached(
    LRUCache(_CACHED_SQUARES, lambda board: len(board.cells) + 500),
    lambda board, layers: (board.digest, layers),
    Lock(),
)
def _overlaid(board: Board, layers: Layers) -> Board:
    width = board.width
    rows = [board.cells[start : start + width] for start in range(0, len(board.cells), width)]
    for flags, runs in layers:
        marks = {ord(cell): _under(ord(cell), flags) for cell in set("".join(rows))}
        for y, x, w, low, _ in _square_by_square(runs) if board.floors else runs:
            if low * FEET <= board.floor((x, y)) and y < board.height:
                row = rows[y]
                rows[y] = row[:x] + row[x : x + w].translate(marks) + row[x + w :]
    pits = (square for flags, runs in layers if flags & Terrain.PIT for square in levels_of(runs))
    board = board.but(cells="".join(rows))
    return board.with_dc(squares, CONJURED_PIT_DC) if (squares := list(pits)) else board
