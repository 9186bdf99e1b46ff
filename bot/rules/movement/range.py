"""Where a creature can get with what is left of its turn."""

from contextlib import suppress
from typing import NamedTuple

from bot.rules.games.purse import Legs
from bot.rules.model.actions import Action
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Situation
from bot.rules.model.grid import Space, Square
from bot.rules.model.traits import Mode
from bot.rules.movement.flood import flood
from bot.rules.movement.packing import space_of
from bot.rules.movement.permits import allowance, check_conditions, check_mode, check_turn
from bot.rules.movement.shifting import safe_with_shifts
from bot.rules.movement.terrain import natural_mode
from bot.rules.movement.work import Work, new_space_work
from bot.rules.refusal import Refusal

_USUAL_MAP = 1200
"""So many spaces are always worked out in full."""


class Reach(NamedTuple):
    """The way that the router would take to a space."""

    space: Space
    feet: int
    double: bool
    """It takes a second move action, or a Dash."""
    safe: bool
    """It provokes nobody, needs no check and enters no hazard."""
    step: bool = False
    """It is a 5-foot step."""


def within_range(
    encounter: Situation, creature: Creature, work: Work | None = None, risks: bool = True
) -> dict[Square, Reach]:
    """Where a creature could stop with what is left of its turn. Raises if it cannot move.

    Without `risks` it takes half the time, and calls no way safe.
    """
    mode = natural_mode(encounter, creature)
    check_conditions(encounter, creature, Action.MOVE)
    check_mode(creature, Action.MOVE, mode)
    is_open, dashes = creature.turn.game.purse.legs is Legs.OPEN, _can_dash(encounter, creature)
    if not dashes:
        check_turn(creature, Action.MOVE)
    work = work or Work()
    mover = work.mover(encounter, creature, Action.MOVE, mode)
    legs = allowance(creature, Action.MOVE) or 0
    limit, nearer = mover.limit(legs + dashes), mover.limit(legs) if is_open else mover.unit
    most = max(_USUAL_MAP, work.allowance(careful=True) // (2 * new_space_work(mover)))
    anyhow = flood(mover, limit, most=most)
    work.left -= len(anyhow) * new_space_work(mover)
    if len(anyhow) >= most:
        limit, work.ran_out = max(ticks for ticks, _ in anyhow.values()), True
    shifts = risks and mover.row.shifts
    safely = flood(mover, limit, safely=True) if risks and not shifts else {}
    reached: dict[Square, Reach] = {}
    for node, (ticks, feet) in anyhow.items():
        if node == mover.start or not mover.can_stop(node):
            continue
        double, space = ticks > nearer, space_of(node)
        if mover.ledges and not _ends_there(mode, creature, space):
            continue
        safe = node in safely and (safely[node][0] > nearer) == double
        reached.setdefault(
            space.square, Reach(space, safely[node][1] if safe else feet, double, safe)
        )
    for node, (points, feet) in (safe_with_shifts(mover, most, work) if shifts else {}).items():
        space = space_of(node)
        ends = node != mover.start and mover.can_stop(node)
        if ends and (not mover.ledges or _ends_there(mode, creature, space)):
            reached[space.square] = Reach(space, feet, points > mover.game.purse.leg, True)
    return reached


def _can_dash(encounter: Situation, creature: Creature) -> bool:
    with suppress(Refusal):
        check_conditions(encounter, creature, Action.DASH)
        check_turn(creature, Action.DASH)
        return True
    return False


def _ends_there(mode: Mode, creature: Creature, space: Space) -> bool:
    """Whether a move to its square, with no height named, would end in a space among floors."""
    if mode is Mode.BURROW:
        return space.buried
    return not space.above or (mode is not Mode.WALK and space.z == creature.level.z)
