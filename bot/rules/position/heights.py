"""Floors at different heights: what lies over them, what they hide, and how far a fall is."""

from collections.abc import Iterator
from itertools import product

from bot.rules.model.board import Board, Terrain
from bot.rules.model.creature import Creature
from bot.rules.model.grid import FEET, Level, Space, Square

PIT_DEPTH = 10
"""Feet, for a pit with no floor given."""
FEET_A_DIE = 10
_MOST_DICE = 20
_PIT = int(Terrain.PIT)


def on_floor(board: Board, space: Space) -> Space:
    """The same squares, resting on their floor, or lying under it if the space is buried."""
    floor = board.floor_under(space)
    return space._replace(level=Level(floor, space.buried, floor))


def at_height(board: Board, space: Space, z: int) -> Space:
    """The same squares at a true height, or on their floor if that is higher."""
    floor = board.floor_under(space)
    return space._replace(level=Level(max(z, floor), False, floor))


def is_pit(board: Board, space: Space) -> bool:
    """Whether a space is over a pit. One that has been given a floor is only low ground."""
    return bool(board.terrain_under(space) & _PIT) and board.floor_under(space) >= 0


def fall_feet(board: Board, creature: Creature) -> int:
    """How far a creature would fall if it lost its hold."""
    held_up = creature.height or creature.clinging
    return creature.height + (PIT_DEPTH if held_up and is_pit(board, creature.footprint) else 0)


def fall_dice(feet: int) -> int:
    """The d6s that a fall deals. A creature that takes any lands prone."""
    return min(max(feet, 0) // FEET_A_DIE, _MOST_DICE)


def on_higher_ground(attacker: Creature, target: Creature) -> bool:
    apart = attacker.underground or target.underground or attacker.away or target.away
    standing = not (attacker.height or apart)
    return standing and attacker.footprint.z > target.footprint.z


def _between(board: Board, a: Square, b: Square) -> Iterator[tuple[int, int, int]]:
    """For each step of a line but the last: its number, of how many, and the floor there.

    Where the line runs between two squares, the lower counts.
    """
    steps = max(abs(b.x - a.x), abs(b.y - a.y))

    def nearest(start: int, end: int, step: int) -> set[int]:
        twice = 2 * (start * steps + (end - start) * step) + steps
        return {twice // (2 * steps), (twice - 1) // (2 * steps)}

    for n in range(1, steps):
        squares = product(nearest(a.x, b.x, n), nearest(a.y, b.y, n))
        yield n, steps, min(map(board.floor, squares)) // FEET


def _corners(board: Board, a: Square, b: Square, top: int) -> list[bool]:
    """For diagonal neighbours, whether each of the two squares beside them is above a height."""
    if not abs(a.x - b.x) == abs(a.y - b.y) == 1:
        return []
    return [board.floor(side) > top * FEET for side in ((a.x, b.y), (b.x, a.y))]


def floor_cuts(board: Board, a: Square, a_top: int, b: Square, b_top: int) -> bool:
    """Whether higher ground stands across the line between two squares, at these true heights."""
    if corners := _corners(board, a, b, max(a_top, b_top)):
        return all(corners)
    return any(floor * of > a_top * (of - n) + b_top * n for n, of, floor in _between(board, a, b))


def floor_covers(board: Board, a: Square, attacker: Space, b: Square, target: Space) -> bool:
    """Whether higher ground hides some of a target, in square `b`, from an attacker in `a`.

    As with a low wall, an attacker ignores what it can see over and is the nearer to.
    """
    head, feet = attacker.z + attacker.tall, target.z
    if corners := _corners(board, a, b, max(head, feet + target.tall)):
        return any(corners)
    return any(
        floor * of > head * (of - n) + feet * n and (floor > head or 2 * n >= of)
        for n, of, floor in _between(board, a, b)
    )
