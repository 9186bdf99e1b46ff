"""From a request to a ruling: the router picks a route, and the validator judges it."""

from fractions import Fraction
from typing import NamedTuple

from bot.rules.model.actions import Takes
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Situation
from bot.rules.model.grid import FEET
from bot.rules.model.record import ActionRecord
from bot.rules.model.speed import speed_of
from bot.rules.model.traits import Mode
from bot.rules.movement.jump_routes import jump
from bot.rules.movement.legality import validate
from bot.rules.movement.passing_attacks import apply_feats, attack_in_passing
from bot.rules.movement.permits import (
    check_conditions,
    check_mode,
    check_turn,
)
from bot.rules.movement.request import Request
from bot.rules.movement.routing import Router
from bot.rules.movement.shifting import with_shifts
from bot.rules.movement.stairs import cross
from bot.rules.movement.terrain import natural_mode
from bot.rules.movement.work import Work

__all__ = ["MAX_SQUARES", "Request", "Ruling", "rule_on"]

MAX_SQUARES = 250
"""How many squares one request may name."""


class Ruling(NamedTuple):
    record: ActionRecord
    mode: Mode = Mode.WALK
    capped: bool = False
    """The search ran out of work, so the route may not be the safest."""


def rule_on(
    encounter: Situation,
    creature: Creature,
    request: Request,
    overruled: bool = False,
    work: Work | None = None,
) -> Ruling:
    """Rule on a move. It changes nothing, and raises `Forbidden` unless it is `overruled`."""
    request = apply_feats(encounter, creature, request)
    mode = request.mode or natural_mode(encounter, creature, request.height)
    if in_mid_action := request.goes_on and creature.row_of(request.action).takes is Takes.BOTH:
        creature = _with_the_rest_to_go(creature, mode)
    if not overruled:
        check_conditions(encounter, creature, request.action)
        check_mode(creature, request.action, mode)
        if not in_mid_action:
            check_turn(creature, request.action, encounter.records_this_turn(creature))
    work = work or Work()
    row = creature.row_of(request.action)
    along = () if row.jumps or row.attacks_in_passing or row.needs_target else request.route
    mover = work.mover(encounter, creature, request.action, mode, request.waivers, along)
    router = Router(mover, request, overruled, work)
    target = None if request.target is None else encounter.by_id[request.target]
    if request.stairs:
        record = cross(mover, request.route[0], request.passes, overruled)
    elif mover.row.jumps:
        record = jump(router, target)
    elif mover.row.attacks_in_passing:
        record = attack_in_passing(router, target)
    elif mover.row.needs_target and not overruled:
        record = router.charge(target)
    else:
        route = router.fit_to_floors(request.route) or (
            router.to_creature(target) if target else router.to_squares()
        )
        if mover.row.shifts and not encounter.exploring:
            record = with_shifts(router, route)
        else:
            record = validate(mover, route, overruled, passes=request.passes)
    if mover.row.needs_target and target:
        record = record.but(target=target.name)
    return Ruling(record.but(passes=True) if request.passes else record, mode, router.capped)


def _with_the_rest_to_go(creature: Creature, mode: Mode) -> Creature:
    """The first leg of a withdraw has paid for the whole turn. A later one has the feet left."""
    turn, speed = creature.turn, speed_of(creature, mode) or FEET
    return creature.but(turn=turn.but(moves=0, spent=(), share=Fraction(turn.feet, speed)))
