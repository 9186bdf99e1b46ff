"""Where a creature goes when it is put somewhere, changes size, or has its walls changed."""

from collections.abc import Callable, Iterator

from bot.rules.model.board import Terrain
from bot.rules.model.creature import Creature
from bot.rules.model.grid import FEET, Space, Square
from bot.rules.model.scene import Scene
from bot.rules.position.occupancy import free_spaces, in_the_way, must_squeeze, settle, walled
from bot.rules.refusal import Code, Forbidden, Refusal


def put(scene: Scene, creature: Creature, square: Square) -> Creature:
    """The creature at a square, by no rule but that it is on the map. It squeezes if it must."""
    full = Space(*square, creature.across, creature.across, creature.footprint.level)
    space = settle(scene.board, creature, square) or scene.board.require(full)
    return creature.moved_to(space, creature.clinging)


def why_not(scene: Scene, creature: Creature, square: Square) -> Forbidden | None:
    """Why a newcomer cannot start at a square."""
    if not (space := settle(scene.board, creature, square)):
        return Forbidden(Code.START_SOLID, creature.name, there=square, across=creature.across)
    if other := in_the_way(scene, creature, space):
        return Forbidden(Code.START_TAKEN, creature.name, other=other.name, space=other.footprint)
    if scene.board.terrain_under(space) & Terrain.FOG:
        return Forbidden(Code.START_FOGGED, creature.name, there=square)
    return None


def nearest_free(scene: Scene, creature: Creature) -> Creature:
    """The creature where it is, or in the nearest free space if another is in the way there."""
    if not in_the_way(scene, creature, creature.footprint):
        return creature
    spaces = free_spaces(scene, creature, creature.at, lambda space: _in_the_clear(scene, space))
    return creature.moved_to(next(spaces, creature.footprint))


def standing_room(
    scene: Scene, creature: Creature, near: Square, allowed: Callable[[Space], bool]
) -> Iterator[Space]:
    """The free spaces at full size, nearest first, and then those into which it would squeeze."""
    yield from free_spaces(scene, creature, near, allowed)
    for corner in free_spaces(scene, creature.but(space=FEET), near) if creature.across > 1 else ():
        space = settle(scene.board, creature, corner.square)
        if space and space.w != space.h and allowed(space):
            over_a_pit = scene.board.terrain_under(space) & Terrain.PIT
            if not (over_a_pit or in_the_way(scene, creature, space)):
                yield space


def _in_the_clear(scene: Scene, space: Space) -> bool:
    return not scene.board.terrain_under(space) & Terrain.FOG


def _around(scene: Scene, creature: Creature, old: Space) -> Iterator[Space]:
    """The spaces that keep a creature on some of its old squares: least shifted, widest first."""
    n = creature.across
    xs, ys = range(old.x - n + 1, old.x + old.w), range(old.y - n + 1, old.y + old.h)
    squares = (Square(x, y) for y in ys for x in xs if min(x, y) >= 0)
    spaces = filter(None, (settle(scene.board, creature, square) for square in squares))
    yield from sorted(
        (space for space in spaces if space.overlaps(old)),
        key=lambda space: (space.w != space.h, abs(space.x - old.x) + abs(space.y - old.y)),
    )


def refitted(scene: Scene, creature: Creature, old: Space) -> Creature | None:
    """A creature that filled `old`, in the space that it now needs there; None if there is none."""
    for space in _around(scene, creature, old):
        others = in_the_way(scene, creature, space)
        shared_already = others and others.footprint.overlaps(old)
        gained = (Space(*square) for square in set(space.squares) - set(old.squares))
        clear = all(_in_the_clear(scene, each) for each in gained)  # Fog may hide rock.
        if clear and (not others or shared_already):
            return creature.moved_to(space, creature.clinging)
    return None


def resized(scene: Scene, creature: Creature, old: Space) -> Creature:
    """The same, for a change of size that is refused if there is no room."""
    if not (fitted := refitted(scene, creature, old)):
        raise Refusal(
            f"{creature.name} would be {creature.across} squares wide, and there is no room at "
            f"{old.square}. Move it, or whoever is in the way, first."
        )
    return fitted


def unsettled(scene: Scene, creature: Creature) -> bool:
    """Whether it is in a wall, or squeezed where nothing squeezes it."""
    if creature.squeezed:
        return not must_squeeze(scene.board, creature, creature.footprint)
    return walled(scene.board, creature, creature.footprint)
