"""Attacking in mid-move: Spring Attack, Shot on the Run, Flyby Attack and Ride-By Attack."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate

from bot.rules.model.actions import Action
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Situation
from bot.rules.model.grid import FEET, Space, Square
from bot.rules.model.record import ActionRecord
from bot.rules.model.sheet import NEUTRAL
from bot.rules.model.traits import Feat, Mode
from bot.rules.movement.legality import validate
from bot.rules.movement.permits import check_conditions, check_turn
from bot.rules.movement.provoking import Exposure
from bot.rules.movement.request import Request
from bot.rules.movement.routing import Router
from bot.rules.movement.run_and_charge import check_charge_is_clear, straight_line
from bot.rules.movement.search import Goal
from bot.rules.movement.terrain import natural_mode
from bot.rules.position.heights import at_height
from bot.rules.position.threats import reaches_space
from bot.rules.refusal import Code, Forbidden, Refusal
from bot.rules.words import listed

_RUN_IN = 10
"""The feet that must come before the attack of a Spring Attack or a charge."""
_MOST_LANES = 24


def feats_of(fight: Situation, creature: Creature) -> set[Feat]:
    """Those that bear on its move. Ride-By Attack is its rider's."""
    rider, feats = fight.rider_of(creature), set(creature.feats) - {Feat.RIDE_BY_ATTACK}
    rides_by = rider and (
        Feat.RIDE_BY_ATTACK in rider.feats or fight.rules.game.moving.anyone_rides_by
    )
    return feats | {Feat.RIDE_BY_ATTACK} if rides_by else feats


def apply_feats(fight: Situation, creature: Creature, request: Request) -> Request:
    """The request with the very action that the creature's feats make of it."""
    row, feats = creature.turn.row_of(request.action), feats_of(fight, creature)
    if row.needs_target and request.target and request.squares:
        return request.but(action=Action.RIDE_BY)
    if row.feat is not Feat.SHOT_ON_THE_RUN:
        return request
    shoots = Feat.SHOT_ON_THE_RUN in feats
    mode = request.mode or (natural_mode(fight, creature, request.height) if shoots else Mode.FLY)
    if Feat.FLYBY_ATTACK in feats and mode is Mode.FLY:
        return request.but(action=Action.FLYBY, mode=mode)
    return request.but(action=Action.RIDE_BY) if Feat.RIDE_BY_ATTACK in feats else request


def attack_in_passing(router: Router, target: Creature | None) -> ActionRecord:
    """The move that a request asks for, with the place in it from which the attack is made."""
    mover, row, name = router.mover, router.mover.row, router.creature.name
    if not router.overruled and row.feat not in feats_of(mover.encounter, router.creature):
        raise Forbidden(Code.LACKS_FEAT, name, action=mover.action)
    rider = row.feat is Feat.RIDE_BY_ATTACK and mover.encounter.rider_of(router.creature)
    if rider and not (router.overruled or rider.turn.done):  # If it is done, this is a plan ahead.
        check_conditions(mover.encounter, rider, Action.ATTACK)
        check_turn(rider, Action.ATTACK)
    if target and target.side == router.creature.side:
        raise Refusal(f"{target.name} is not an enemy of {name}. Name one that is, or a waypoint.")
    if row.spares_foe:
        target = target or _only_foe(router)
        router = router.sparing(target)
        if not (router.overruled or row.straight) and router.start.is_adjacent(target.footprint):
            raise Forbidden(Code.SPRING_ADJACENT, name, other=target.name)
    refusals = []
    for route, places in (
        _lanes(router, target) if row.straight and target else _ways(router, target)
    ):
        try:
            record = validate(router.mover, route, router.overruled)
            return _attacking(router, record, places, target)
        except Forbidden as refusal:
            refusals.append(refusal)
    raise refusals[0] if refusals else Forbidden(Code.NO_PASS, name, action=mover.action)


def _reaches(router: Router, space: Space, target: Creature) -> bool:
    return reaches_space(router.mover.encounter, router.creature.moved_to(space), target.footprint)


def _only_foe(router: Router) -> Creature:
    """The enemy that is meant when only squares are named."""
    sides, row = (router.creature.side, NEUTRAL), router.mover.row
    route, places = next(_ways(router, None))
    foes = [
        other
        for other in router.mover.encounter.creatures
        if other.side not in sides and any(_reaches(router, route[n - 1], other) for n in places)
    ]
    foes = [foe for foe in foes if not foe.helpless] or foes
    foes = [
        foe for foe in foes if row.straight or not router.start.is_adjacent(foe.footprint)
    ] or foes[:1]
    if not foes:
        raise Forbidden(Code.NO_PASS, router.creature.name, action=router.mover.action)
    if len(foes) > 1:
        squares = " ".join(map(str, router.request.squares))
        raise Refusal(
            f"Is the attack on {listed((foe.name for foe in foes), 'or')}? "
            f"Put its name first, like to:{foes[0].name} {squares}."
        )
    return foes[0]


def _ways(router: Router, target: Creature | None) -> Iterator[tuple[list[Space], Sequence[int]]]:
    """Routes to try, each with the places in it from which the attack may be made."""
    asked = router.request
    if asked.route:
        route = list(router.fit_to_floors(asked.route))
        anywhere = range(1, len(route) + 1)
        yield route, [asked.pause] if asked.pause and asked.pause in anywhere else anywhere
    elif target and len(asked.squares) == 1 and router.mover.row.shoots:
        route = router.to_squares()  # A shot needs no closing in.
        yield route, range(1, len(route))
    elif target and len(asked.squares) < 2:
        yield from _there_and_away(router, target)
    else:
        route = router.to_squares()
        waypoints, last = asked.squares[:-1], len(route)
        places = [n for n, space in enumerate(route, 1) if space.square in waypoints and n < last]
        yield route, places if waypoints or not router.mover.row.spares_foe else range(1, last + 1)


def _there_and_away(router: Router, target: Creature) -> Iterator[tuple[list[Space], list[int]]]:
    """To the target, and on to the square named, or else as far back as its speed allows."""
    start, squares = router.start, router.request.squares
    [end] = squares or [start.square]
    least = _RUN_IN if router.mover.row.spares_foe else FEET

    def feet(space: Space, x: int, y: int) -> int:
        return FEET * router.mover.measure.distance(space.x - x, space.y - y)

    spaces = [space for space in router.within_reach_of(target) if router.is_free(space)]
    spaces = [space for space in spaces if feet(space, *start.square) >= least] or spaces
    spaces.sort(key=lambda space: math.dist(space.square, start.square))  # This breaks ties.
    for space in sorted(spaces, key=lambda s: feet(s, *start.square) + feet(s, *end))[:3]:
        if not (there := router.route_onward(start, router.goal([space]))):
            continue
        levels = [router.level_at(end)]
        if router.mover.mode is Mode.FLY and router.request.height is None:
            # It regains its height if it can afford to, and else stays low.
            low = space._replace(x=end.x, y=end.y)
            levels.append(at_height(router.mover.encounter.board, low, space.z).level)
        for level in dict.fromkeys(levels):
            if (back := router.route_onward(space, Goal.among([end], level))) is not None:
                for kept in [len(back)] if squares else range(len(back), -1, -1):
                    yield [*there, *back[:kept]], [len(there)]


def _lanes(router: Router, target: Creature) -> Iterator[tuple[list[Space], Sequence[int]]]:
    """Straight and clear routes past a target: to the square named, or just out of its reach."""
    asked = router.request
    if asked.route:
        ends = [asked.route[-1].square]
    else:
        ends = list(asked.squares[-1:]) or _beyond(router, target)
    for square in (corner for corner in ends if corner != router.start.square):
        end = router.start._replace(x=square.x, y=square.y, level=router.level_at(square))
        try:
            if not router.overruled:
                check_charge_is_clear(router.mover, target, end)
            route = list(asked.route) or router.to_squares([square])
        except Forbidden:
            if len(ends) == 1:
                raise
        else:
            yield route, range(1, len(route) + 1)


def _beyond(router: Router, target: Creature) -> list[Square]:
    """On the line through each space that it could attack from, where it is clear of the target."""
    start, board, ends = router.start, router.mover.encounter.board, []
    spaces = router.within_reach_of(target)
    for space in sorted(spaces, key=lambda spot: math.dist(spot.square, start.square)):
        dx, dy = space.x - start.x, space.y - start.y
        line = straight_line(space.square, Square(space.x + 4 * dx, space.y + 4 * dy))
        past = [space._replace(x=x, y=y) for x, y in line if board.holds(space._replace(x=x, y=y))]
        threatened = [reaches_space(router.mover.encounter, target, spot) for spot in past]
        past = past[: threatened.index(False) + 1] if False in threatened else past
        if past and not any(spot.overlaps(target.footprint) for spot in past):
            ends.append(past[-1].square)
    return list(dict.fromkeys(ends))[:_MOST_LANES]


def _attacking(
    router: Router, record: ActionRecord, places: Sequence[int], target: Creature | None
) -> ActionRecord:
    row, spaces, name = record.row, record.spaces, record.name
    named = places
    if target and not row.shoots:
        places = [n for n in places if _reaches(router, spaces[n], target)]
    if not row.spares_foe:
        places = [n for n in places if n < len(record.steps)]
    if row.spares_foe and places:
        feet = [0, *accumulate(step.feet for step in record.steps)]
        # A charge has no choice: it attacks from the first space that it can.
        places = [n for n in places[: 1 if row.straight else None] if feet[n] >= _RUN_IN]
        if not (places or router.overruled):
            raise Forbidden(
                Code.NO_RUN_IN, name, other=target.name if target else "", action=record.action
            )
    if not places and not (router.overruled and named):
        raise Forbidden(Code.NO_PASS, name, action=record.action)
    pause = (places or named)[0]
    record = record.but(pause=pause, target=target.name if target else None)
    return _with_the_shot(router, record, pause) if row.shoots else record


def _with_the_shot(router: Router, record: ActionRecord, pause: int) -> ActionRecord:
    """Shooting is an opportunity of its own, apart from the movement."""
    space = record.spaces[pause]
    shooter = router.creature.moved_to(space)
    exposure = Exposure(router.mover.encounter, shooter, Action.SHOOT, record.waivers)
    shots = [attack.but(steps=(pause,), shot=True) for attack in exposure.attacks([space])]
    return record.but(attacks=sorted((*shots, *record.attacks), key=lambda attack: attack.steps[0]))
