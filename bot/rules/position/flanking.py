"""Flanking, its feats, and the stances that come from how a creature stands or has moved."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from bot.rules.model.creature import Creature
from bot.rules.model.grid import Space
from bot.rules.model.scene import Scene
from bot.rules.model.traits import Feat
from bot.rules.model.workings import (
    FlankNote,
    HighGroundNote,
    Note,
    Stance,
    StanceNote,
)
from bot.rules.position.heights import on_higher_ground
from bot.rules.position.occupancy import Fit, fit_of
from bot.rules.position.threats import threateners, threatens


class Flank(NamedTuple):
    attacker: Creature
    target: Creature
    partners: tuple[Creature, ...]
    bonus: int
    sneak_attack: bool
    precise_strike: bool

    def note(self, ended: bool = False) -> FlankNote:
        return FlankNote(
            attacker=self.attacker.name,
            target=self.target.name,
            partners=tuple(partner.name for partner in self.partners),
            bonus=self.bonus,
            sneak_attack=self.sneak_attack,
            precise_strike=self.precise_strike,
            ended=ended,
        )


def _spans(space: Space) -> list[range]:
    """The cubes that a space fills, along each axis."""
    x, y, w, h, (z, _, _) = space
    return [range(x, x + w), range(y, y + h), range(z, z + max(w, h))]


def _opposite(one: Space, other: Space, target: Space) -> bool:
    """Whether a line between the centres of a cube of each crosses opposite faces of a target.

    Once the two cubes are chosen along the axis that joins those faces, each other axis can be
    settled by itself.
    """
    axes = list(zip(_spans(one), _spans(other), _spans(target), strict=True))
    for through, (ones, others, body) in enumerate(axes):
        for a, b in product(ones, others):
            if min(a, b) >= body.start or max(a, b) < body.stop:
                continue
            faces = abs(2 * (body.start - a) - 1), abs(2 * (body.stop - a) - 1)
            whole = 2 * abs(b - a)
            if _inside(faces, whole, *axes[through - 1]) and _inside(
                faces, whole, *axes[through - 2]
            ):
                return True
    return False


def _inside(faces: tuple[int, int], whole: int, ones: range, others: range, body: range) -> bool:
    """Whether some line is within the body on one axis, at both of these shares of its length."""
    low, high = (2 * body.start - 1) * whole, (2 * body.stop - 1) * whole
    near, far = faces
    for a, b in product(ones, others):
        start, slope = 2 * a * whole, 2 * (b - a)
        if low <= start + near * slope <= high and low <= start + far * slope <= high:
            return True
    return False


def can_be_flanked(creature: Creature) -> bool:
    immune = creature.unflankable or creature.swarm
    return not immune and Feat.IMPROVED_UNCANNY_DODGE not in creature.feats


def _may_flank(scene: Scene, attacker: Creature, target: Creature) -> bool:
    enemy = scene.rules.flanking == "yes" and attacker.side != target.side and not target.dead
    return bool(attacker.reach) and enemy and can_be_flanked(target)


def _allies_at(scene: Scene, attacker: Creature, target: Creature) -> list[Creature]:
    """The attacker's allies who threaten a target."""
    allies = (c for c in scene.creatures if c.side == attacker.side and c.id != attacker.id)
    return [ally for ally in allies if threatens(scene, ally, target.footprint)]


def _partners(
    attacker: Creature, space: Space, target: Creature, allies: list[Creature]
) -> list[Creature]:
    if Feat.GANG_UP in attacker.feats and len(allies) >= 2:
        return allies
    return [c for c in allies if c.reach and _opposite(space, c.footprint, target.footprint)]


def flanking_spaces(
    scene: Scene, attacker: Creature, target: Creature, spaces: Iterable[Space]
) -> Iterator[Space]:
    """Those of the spaces from which an attacker would `flank` a target."""
    allies = _allies_at(scene, attacker, target) if _may_flank(scene, attacker, target) else []
    for space in spaces if allies else ():
        partnered = _partners(attacker, space, target, allies)
        if partnered and threatens(scene, attacker.moved_to(space), target.footprint):
            yield space


def flank(scene: Scene, attacker: Creature, target: Creature) -> Flank | None:
    """How an attacker flanks an enemy, if it does. It need not be where the scene has it."""
    if not _may_flank(scene, attacker, target) or not threatens(scene, attacker, target.footprint):
        return None
    allies = _allies_at(scene, attacker, target)
    if not (partners := _partners(attacker, attacker.footprint, target, allies)):
        return None
    shared = set(attacker.feats) & {feat for partner in partners for feat in partner.feats}
    bonus = 4 if Feat.OUTFLANK in shared else 2
    sneak_attack = bool(attacker.sneak_attack) or Feat.SNEAK_ATTACK in attacker.feats
    precise = Feat.PRECISE_STRIKE in shared
    return Flank(attacker, target, tuple(partners), bonus, sneak_attack, precise)


def flanks_by(scene: Scene, attacker: Creature) -> list[Flank]:
    return [found for target in scene.creatures if (found := flank(scene, attacker, target))]


def flanks_on(scene: Scene, target: Creature) -> list[Flank]:
    enemies = threateners(scene, target)
    return [found for attacker in enemies if (found := flank(scene, attacker, target))]


def stances(scene: Scene, creature: Creature) -> list[Stance]:
    """The ways in which it stands, or has moved, that change its attacks or AC."""
    found = [Stance.PRONE] if creature.prone else []
    if (fit := fit_of(scene, creature)) is not Fit.FREE:
        found.append(Stance.SQUEEZING if fit is Fit.SQUEEZED else Stance.WRIGGLING)
    moving = creature.turn.movement.stance if creature.turn.movement else None
    if moving and not (moving is Stance.RUNNING and Feat.RUN in creature.feats):
        found.append(moving)
    if creature.turn.stance:
        found.append(creature.turn.stance)
    if creature.turn.charged:
        found.append(Stance.CHARGING)
    return found


def high_ground(scene: Scene, creature: Creature | None) -> list[HighGroundNote]:
    """Each case of higher ground in melee between a creature and an enemy, whichever has it."""
    if not (creature and scene.board.floors and scene.rules.game.attacking.height_helps):
        return []
    enemies = (other for other in scene.creatures if other.side != creature.side)
    pairs = (pair for other in enemies for pair in ((creature, other), (other, creature)))
    return [
        HighGroundNote(higher=one.name, lower=other.name)
        for one, other in pairs
        if on_higher_ground(one, other) and threatens(scene, one, other.footprint)
    ]


def position_changes(
    before: Scene, after: Scene, old: Creature | None, new: Creature | None
) -> tuple[Note, ...]:
    """The flanks and stances that a creature has started or ended. None is out of sight."""

    def involving(scene: Scene, creature: Creature | None) -> dict[tuple[int, int], Flank]:
        flanks = (*flanks_by(scene, creature), *flanks_on(scene, creature)) if creature else ()
        return {(flank.attacker.id, flank.target.id): flank for flank in flanks}

    had, has = involving(before, old), involving(after, new)
    stood_higher = high_ground(before, old)
    now = stances(after, new) if new else []
    was = stances(before, old) if old and new else []
    return (
        *(flank.note() for pair, flank in has.items() if pair not in had),
        *(flank.note(ended=True) for pair, flank in had.items() if pair not in has),
        *(note for note in high_ground(after, new) if note not in stood_higher),
        *(StanceNote(stance=stance) for stance in now if stance not in was),
        *(StanceNote(stance=stance, ended=True) for stance in was if stance not in now),
    )
