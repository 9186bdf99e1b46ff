"""Where a creature fits: between walls, and among other creatures."""

from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto
from itertools import product

from bot.rules.model.board import ROCK, WALLS, Board, Terrain
from bot.rules.model.creature import Creature
from bot.rules.model.grid import FEET, Edge, Space, Square, distance
from bot.rules.model.ruleset import Ruleset
from bot.rules.model.scene import Scene
from bot.rules.model.traits import SIZES, Feat
from bot.rules.position.heights import at_height, on_floor

_GAPS = ((int(Terrain.TIGHT), 1.25), (int(Terrain.NARROW), 2.5))
"""How many feet wide a square is."""


class Fit(Enum):
    FREE = auto()
    SQUEEZED = auto()
    WRIGGLING = auto()


def fit_in(creature: Creature, rules: Ruleset, terrain: int, across: int) -> Fit:
    """How a creature fits in so many squares across, with this terrain under it."""
    if creature.incorporeal or creature.swarm:
        return Fit.FREE
    gap = next((feet for kind, feet in _GAPS if terrain & kind), across * FEET)
    if gap >= creature.space:
        return Fit.FREE
    narrowest = creature.space / 2
    if rules.narrowest_squeeze == "next-size":
        narrower = (row.space for row in SIZES.values() if row.space < creature.space)
        narrowest = max(narrower, default=narrowest)
    return Fit.SQUEEZED if gap >= narrowest else Fit.WRIGGLING


def fit_of(scene: Scene, creature: Creature) -> Fit:
    """How a creature fits where it is."""
    if creature.underground:
        return Fit.FREE
    if creature.away:
        return Fit.SQUEEZED if creature.squeezed else Fit.FREE
    space = creature.footprint
    return fit_in(creature, scene.rules, scene.board.terrain_under(space), min(space.w, space.h))


def rock_for(creature: Creature, buried: bool) -> int:
    """The terrain that a creature with a body cannot be in."""
    if not buried:
        return ROCK
    return 0 if Feat.EARTH_GLIDE in creature.feats else int(Terrain.SOLID)


def walled(board: Board, creature: Creature, space: Space) -> bool:
    """Whether a wall, rock or the edge of the map keeps a creature from filling a space."""
    if not board.holds(space):
        return True
    if creature.incorporeal:
        return not all(_near_the_open(board, square) for square in space.squares)
    if board.terrain_under(space) & rock_for(creature, space.buried):
        return True
    return space.tall > 1 and not WALLS.isdisjoint(board.edges_within(space))


def _near_the_open(board: Board, square: Square) -> bool:
    around = (Space(square.x + i, square.y + j) for i, j in product((0, -1, 1), repeat=2))
    return any(board.holds(near) and not board.terrain(near.square) & ROCK for near in around)


def must_squeeze(board: Board, creature: Creature, space: Space) -> bool:
    """Whether a space narrower than the creature is clear, and has walls on both sides."""
    x, y, w, h, _ = space
    i, j = w < h, h < w
    wider = (Space(*corner, w + i, h + j, space.level) for corner in ((x - i, y - j), (x, y)))
    return not walled(board, creature, space) and all(walled(board, creature, s) for s in wider)


def may_share(rules: Ruleset, mover: Creature, other: Creature) -> bool:
    """Whether a move may end in another creature's space."""
    if (mover.riding and mover.riding.mount == other.id) or (
        other.riding and other.riding.mount == mover.id
    ):
        return True
    if other.swarm or other.is_borne or mover.swarm or mover.is_borne or other.holder == mover.id:
        return True
    return rules.game.moving.may_stop_in(rules, mover, other)


def in_the_way(scene: Scene, creature: Creature, space: Space) -> Creature | None:
    """A creature whose space this one may not stop in."""
    for other in scene.creatures:
        shared = other.id != creature.id and other.footprint.overlaps(space)
        if shared and not may_share(scene.rules, creature, other):
            return other
    return None


def _as_high(board: Board, creature: Creature, space: Space) -> Space:
    """A space as far above its own floor as a creature is above the one that it is over."""
    if not (board.floors or creature.floor):
        return space
    low = on_floor(board, space)
    return at_height(board, low, low.z + creature.height // FEET) if creature.height else low


def settle(board: Board, creature: Creature, square: Square) -> Space | None:
    """The space that a creature would fill at a square, squeezing if it must; None if none."""
    n, level = creature.across, creature.footprint.level
    if not walled(board, creature, full := Space(*square, n, n, level)):
        return _as_high(board, creature, full)
    shapes = (shape for k in range(n - 1, (n - 1) // 2, -1) for shape in ((n, k), (k, n)))
    spaces = (_as_high(board, creature, Space(*square, w, h, level)) for w, h in shapes)
    return next((space for space in spaces if must_squeeze(board, creature, space)), None)


def free_spaces(
    scene: Scene, creature: Creature, near: Square, allowed: Callable[[Space], bool] | None = None
) -> Iterator[Space]:
    """Empty spaces in which a creature could stand at full size, nearest first.

    Those that are not behind a wall from `near` come before those that are.
    """
    board, n, level = scene.board, creature.across, creature.footprint.level
    taken = [other.footprint for other in scene.creatures if other.id != creature.id]
    unsafe = 0 if creature.height or level.buried or creature.incorporeal else int(Terrain.PIT)
    for square in _outwards(board, near):
        space = _as_high(board, creature, Space(*square, n, n, level))
        if walled(board, creature, space) or board.terrain_under(space) & unsafe:
            continue
        if not any(space.overlaps(other) for other in taken) and (not allowed or allowed(space)):
            yield space


def _outwards(board: Board, start: Square) -> Iterator[Square]:
    def nearness(square: Square) -> tuple[int, int, bool, bool]:
        dx, dy = square.x - start.x, square.y - start.y
        return distance(dx, dy), abs(dy), dx < 0, dy < 0

    seen, ring, beyond = {start}, [start], list[Square]()
    while ring:
        yield from (ring := sorted(ring, key=nearness))
        reached = []
        for (x, y), (i, j) in product(ring, ((1, 0), (0, 1), (-1, 0), (0, -1))):
            square = Square(x + i, y + j)
            if square not in seen and board.holds(Space(*square)):
                wall = board.edge_code(max(x, x + i), max(y, y + j), bool(i)) in WALLS
                if wall or board.terrain(square) & ROCK:
                    beyond.append(square)
                else:
                    seen.add(square)
                    reached.append(square)
        if not (ring := reached):
            ring, beyond = list(set(beyond) - seen), []
            seen.update(ring)


def straddling(scene: Scene, edges: Iterable[Edge]) -> Creature | None:
    """A creature that fills the squares on both sides of one of these edges."""
    for edge in edges:
        for creature in scene.here:
            if set(edge.squares) <= set(creature.footprint.squares):
                return creature
    return None
