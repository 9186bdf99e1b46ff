"""The spaces from which a creature could attack a target."""

from collections.abc import Iterable, Iterator

from bot.rules.model.board import Board
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Situation
from bot.rules.model.grid import FEET, Level, Space, distance
from bot.rules.movement.work import Work
from bot.rules.position.heights import at_height, on_floor
from bot.rules.position.lines import not_walled_off
from bot.rules.position.occupancy import must_squeeze, walled
from bot.rules.position.threats import longest_reach, reaches_space

_LONG_REACH = 6
"""Beyond so many squares, it pays to learn first which squares walls cut off."""
_HIT = 10
"""The work in learning that a long reach gets to a target from a space."""
_MOST_SQUEEZES = 30_000
"""The rows of squares that may be looked at for walls to squeeze between."""


def _at(board: Board, space: Space, z: int | None) -> Space:
    if not board.floors:
        return space
    return on_floor(board, space) if z is None else at_height(board, space, z)


def has_long_reach(creature: Creature) -> bool:
    """Whether it could attack a target from thousands of spaces."""
    return longest_reach(creature) // FEET > _LONG_REACH


def spaces_around(
    encounter: Situation, creature: Creature, target: Creature, z: int | None
) -> Iterator[Space]:
    """The spaces that it fits in, and that are near enough to reach a target from.

    They are at the true height `z`, or each on its floor for None or where that is higher.
    """
    board, aim, n = encounter.board, target.footprint, creature.across
    far, level = longest_reach(creature) // FEET, Level(z or 0)
    if not board.floors and aim.rise(Space(0, 0, n, n, level)) > far:
        return
    lit = not_walled_off(board, aim, far) if has_long_reach(creature) else None
    rows = range(max(0, aim.y - far - n + 1), min(aim.y + aim.h + far, board.height))
    for y in rows:
        for x in range(max(0, aim.x - far - n + 1), min(aim.x + aim.w + far, board.width)):
            space = _at(board, Space(x, y, n, n, level), z)
            if lit and lit.isdisjoint(space.squares):
                continue
            if bool(far) != space.overlaps(aim) and not walled(board, creature, space):
                yield space


def attack_spaces(
    encounter: Situation, creature: Creature, target: Creature, z: int | None, work: Work
) -> list[Space]:
    """Those of the `spaces_around` from which a creature would reach a target, taken or not.

    Of the thousands that a very long reach gives, it tries the nearest that `work` can pay for.
    """
    around = spaces_around(encounter, creature, target, z)
    return _reaching(encounter, creature, target, around, work)


def nearest_first(spaces: Iterable[Space], to: Space) -> list[Space]:
    return sorted(spaces, key=lambda space: distance(space.x - to.x, space.y - to.y))


def _reaching(
    encounter: Situation, creature: Creature, target: Creature, spaces: Iterable[Space], work: Work
) -> list[Space]:
    """If none of those nearest to the creature will do, it tries those nearest to the target."""
    aim, found, far = target.footprint, set[Space](), longest_reach(creature) // FEET
    spaces = list(spaces)
    # A space that fails has followed long lines from a side of it to each square of the target.
    miss = creature.across * aim.w * aim.h * far // 2 if has_long_reach(creature) else 0
    for origin in (creature.footprint, aim):
        floor = work.left - work.allowance(careful=False) // 4
        for space in nearest_first(spaces, origin):
            if reaches_space(encounter, creature.moved_to(space), aim):
                found.add(space)
                work.left -= _HIT if miss else 0
            else:
                work.left -= miss
            if work.left < floor:
                break
        if found or work.left >= floor:
            break
    return sorted(found, key=lambda space: (space.y, space.x, space.w, space.h))


def squeezes_around(board: Board, creature: Creature, target: Creature) -> list[Space]:
    """Where a big creature would have to squeeze near a target, as in a corridor, at any height."""
    aim, n = target.footprint, creature.across
    far = longest_reach(creature) // FEET + n
    shapes = [shape for k in range((n + 1) // 2, n) for shape in ((n, k), (k, n))]
    if not shapes:
        return []
    lit = not_walled_off(board, aim, far) if far - n > _LONG_REACH else None
    corners = Space(aim.x - far, aim.y - far, aim.w + 2 * far, aim.h + 2 * far).squares
    nearest = nearest_first((Space(*corner) for corner in corners), aim)
    return [
        space
        for x, y, *_ in nearest[: _MOST_SQUEEZES // (len(shapes) * n)]
        for w, h in shapes
        if must_squeeze(board, creature, space := Space(x, y, w, h))
        if not (lit and lit.isdisjoint(space.squares))
    ]


def squeezed_attack_spaces(
    encounter: Situation,
    creature: Creature,
    target: Creature,
    z: int | None,
    squeezes: Iterable[Space],
    work: Work,
) -> list[Space]:
    """The `attack_spaces` among the `squeezes_around`."""
    squeezed = (_at(encounter.board, it._replace(level=Level(z or 0)), z) for it in squeezes)
    apart = (space for space in squeezed if not space.overlaps(target.footprint))
    return _reaching(encounter, creature, target, apart, work)
