"""Reach, threatened squares, and who can make an attack of opportunity."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import chain, product

from bot.rules.model.creature import Creature
from bot.rules.model.grid import FEET, Measure, Space, Square
from bot.rules.model.scene import Scene
from bot.rules.model.sheet import NEUTRAL
from bot.rules.model.traits import Condition, Feat
from bot.rules.position.heights import floor_covers, floor_cuts, on_floor
from bot.rules.position.lines import has_cover, has_line, lines_walled_off
from bot.rules.position.occupancy import Fit, fit_of
from bot.rules.position.stairwells import face_to_face, stairs_under

_NOTHING = Space(0, 0, 0, 0)


@lru_cache(maxsize=4096)
def _within(measure: Measure, feet: int, gaps: tuple[int, int, int]) -> bool:
    """A reach of exactly 10 ft includes the second diagonal."""
    longest = max(gaps) * FEET
    return longest <= feet and (feet == 10 or measure.distance(*gaps) * FEET <= feet)


def longest_reach(creature: Creature) -> int:
    return creature.reach * (2 if creature.reach_weapon else 1)


def can_threaten(scene: Scene, creature: Creature) -> bool:
    """Whether it threatens any square at all."""
    attacking = scene.rules.game.attacking
    return (
        creature.side != NEUTRAL
        and not creature.underground
        and creature.turn.stance not in attacking.unwatchful
        and (attacking.always_threatens or not (creature.swarm or creature.only_shoots))
        and all(effect.threatens for effect in creature.effects.values())
        and fit_of(scene, creature) is not Fit.WRIGGLING
    )


def unable(creature: Creature) -> list[Condition]:
    """Those of its conditions that rule out attacks of opportunity."""
    return [
        name
        for name, effect in creature.effects.items()
        if not (effect.attacks and effect.threatens)
        if not (name is Condition.FLAT_FOOTED and Feat.COMBAT_REFLEXES in creature.feats)
    ]


def is_unwatchful(scene: Scene, creature: Creature) -> bool:
    """Whether what it is busy with leaves it no attacks of opportunity."""
    turn, attacking = creature.turn, scene.rules.game.attacking
    moving = turn.movement.stance if turn.movement and Feat.RUN not in creature.feats else None
    ridden = (c.riding.mount for c in scene.creatures if c.riding and not attacking.mounts_attack)
    return (
        turn.stance in attacking.unwatchful
        or moving in attacking.unwatchful
        or creature.id in ridden
    )


def can_attack(scene: Scene, creature: Creature) -> bool:
    able = not (unable(creature) or is_unwatchful(scene, creature))
    return able and can_threaten(scene, creature)


def is_too_long(creature: Creature) -> bool:
    """Whether the weapon in its hand cannot strike close by."""
    close = creature.close_weapon or creature.turn.game.attacking.always_threatens
    return creature.reach_weapon and not close


def reach_area(scene: Scene, creature: Creature) -> Space:
    """The part of the map outside which it reaches nothing."""
    if creature.away:
        ends = (stairs.far for stairs in stairs_under(scene, creature.footprint))
        return next((Space(*end.at) for end in ends if end.storey == scene.storey), _NOTHING)
    x, y, w, h, _ = creature.footprint
    far = longest_reach(creature) // FEET
    left, top = max(0, x - far), max(0, y - far)
    right, bottom = min(scene.board.width, x + w + far), min(scene.board.height, y + h + far)
    return Space(left, top, right - left, bottom - top)


def _reaching(scene: Scene, creature: Creature, square: Square, level: Space) -> Iterator[Square]:
    """Its squares that are within reach of one square, taken at the height of `level`."""
    if level.buried or creature.underground:
        return
    own, reach, measure = creature.footprint, longest_reach(creature), scene.rules.game.measure
    dx, dy, _ = own.gaps(Space(*square))
    dz = own.rise(level)
    if not _within(measure, reach, (dx, dy, dz)):
        return
    if is_too_long(creature) and creature.reach and _within(measure, creature.reach, (dx, dy, dz)):
        return
    x, y = square
    for j in range(own.y, own.y + own.h):
        for i in range(own.x, own.x + own.w):
            if _within(measure, reach, (abs(i - x), abs(j - y), dz)):
                yield Square(i, j)


def _reaches_over_stairs(scene: Scene, creature: Creature, space: Space) -> bool:
    strikes_a_neighbour = creature.reach and not is_too_long(creature)
    return bool(strikes_a_neighbour) and face_to_face(scene, creature.footprint, space)


def reaches(scene: Scene, creature: Creature, square: Square, level: Space) -> bool:
    """Whether a square is within its reach and not walled off, whatever its conditions."""
    if creature.away or level.away:
        return _reaches_over_stairs(scene, creature, Space(*square, level=level.level))
    sources = _reaching(scene, creature, square, level)
    if (board := scene.board).floors:
        head, top = creature.footprint.z + creature.footprint.tall, level.z + level.tall
        sources = (source for source in sources if not floor_cuts(board, source, head, square, top))
    return any(has_line(board, source, square) for source in sources)


def reaches_space(scene: Scene, creature: Creature, space: Space) -> bool:
    """Whether it `reaches` any square of a space."""
    if scene.storeys and (creature.away or space.away):
        return _reaches_over_stairs(scene, creature, space)
    if not _within(
        scene.rules.game.measure, longest_reach(creature), creature.footprint.gaps(space)
    ):
        return False
    return any(reaches(scene, creature, square, space) for square in space.squares)


def threatens(scene: Scene, creature: Creature, space: Space) -> bool:
    """Whether it reaches a space, and is in a state to strike there."""
    return reaches_space(scene, creature, space) and can_threaten(scene, creature)


def threatened_squares(scene: Scene, creature: Creature, level: Space) -> set[Square]:
    """The squares outside its own space that it threatens, at the height of `level`.

    If that is on a floor, each square is taken on its own floor.
    """
    if not can_threaten(scene, creature):
        return set()
    own = () if creature.away else creature.footprint.squares
    squares = set(reach_area(scene, creature).squares).difference(own)

    def taken_at(square: Square) -> Space:
        if not scene.board.floors or level.above:
            return level
        return level._replace(level=on_floor(scene.board, Space(*square, level=level.level)).level)

    return {square for square in squares if reaches(scene, creature, square, taken_at(square))}


def _bodies(
    scene: Scene, attacker: Creature, target: int, square: Square, level: Space
) -> list[Space]:
    """The spaces of the creatures that can block the lines of an attack."""
    if scene.rules.soft_cover == "no":
        return []
    own, aim = attacker.footprint, Space(*square, 1, 1, level.level)
    left, right = min(own.x, aim.x), max(own.x + own.w, aim.x + 1)
    top, bottom = min(own.y, aim.y), max(own.y + own.h, aim.y + 1)
    return [
        body
        for other in scene.creatures
        if left - (body := other.footprint).w < body.x < right and top - body.h < body.y < bottom
        if other.id not in (attacker.id, target) and not other.helpless
        if not body.rise(own) and not body.rise(level)
        if not body.overlaps(own) and not body.overlaps(aim)
    ]


def strikes(scene: Scene, attacker: Creature, target: int, square: Square, level: Space) -> bool:
    """Whether the creature with the id `target` would be in reach in a square, with no cover."""
    if attacker.away:
        return reaches(scene, attacker, square, level)
    low, bodies = not (attacker.height or level.above), None
    for source in _reaching(scene, attacker, square, level):
        if scene.board.floors and floor_covers(
            scene.board, source, attacker.footprint, square, level
        ):
            continue
        if bodies is None and max(abs(source.x - square.x), abs(source.y - square.y)) > 1:
            bodies = _bodies(scene, attacker, target, square, level)
        if not has_cover(scene.board, source, square, bodies or (), low):
            return True
    return False


def covered(scene: Scene, attacker: Creature, target: Creature) -> bool:
    """Whether a target has cover from an attacker, by the best pair of squares at any range."""
    space = target.footprint
    if attacker.away or target.away:
        return not face_to_face(scene, attacker.footprint, space)
    if reaches_space(scene, attacker, space):
        return not any(strikes(scene, attacker, target.id, sq, space) for sq in space.squares)
    low = not (attacker.height or target.height)
    return all(
        has_cover(
            scene.board,
            source,
            square,
            _bodies(scene, attacker, target.id, square, space),
            low,
            ranged=True,
        )
        or (
            bool(scene.board.floors)
            and floor_covers(scene.board, source, attacker.footprint, square, space)
        )
        for square in _outer_squares(space)
        for source in _outer_squares(attacker.footprint)
    )


def mostly_covered(scene: Scene, attacker: Creature, target: Creature) -> bool:
    """Whether walls cut three of the four lines from each corner, whichever squares are taken."""
    pairs = product(_outer_squares(attacker.footprint), _outer_squares(target.footprint))
    apart = attacker.away or target.away
    return not apart and all(lines_walled_off(scene.board, *pair) >= 3 for pair in pairs)


def leaves_a_reach(scene: Scene, creature: Creature, here: Space, there: Space) -> bool:
    """Whether a step from within its reach takes a mover out of that of any of its attacks."""
    if not reaches_space(scene, creature, there):
        return True
    shorter = (creature.but(reach=feet) for feet in creature.inner_reaches)
    return any(
        reaches_space(scene, arm, here) and not reaches_space(scene, arm, there) for arm in shorter
    )


def _outer_squares(space: Space) -> Collection[Square]:
    """Its rim, with the corners first: they are the likeliest to be in the clear."""
    x, y, w, h, _ = space
    columns, rows = (x, x + w - 1), (y, y + h - 1)
    corners = (Square(i, j) for i in columns for j in rows)
    rim = (at for at in space.squares if at.x in columns or at.y in rows)
    return dict.fromkeys(chain(corners, rim))


def threateners(scene: Scene, creature: Creature) -> list[Creature]:
    """The enemies that threaten a creature."""
    enemies = (other for other in scene.creatures if other.side != creature.side)
    return [enemy for enemy in enemies if threatens(scene, enemy, creature.footprint)]
