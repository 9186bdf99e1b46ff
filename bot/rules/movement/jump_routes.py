"""Where in a route to jump, and the route to a place that has one jump in it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from heapq import nsmallest
from itertools import pairwise
from typing import NamedTuple

from bot.rules.model.board import Board, Terrain
from bot.rules.model.creature import Creature
from bot.rules.model.grid import COMPASS, FEET, Space, Square
from bot.rules.model.record import ActionRecord
from bot.rules.model.stunts import Leap
from bot.rules.model.traits import Mode
from bot.rules.movement.flood import flood
from bot.rules.movement.leaps import RUN_UP, leaves_the_ground
from bot.rules.movement.legality import validate
from bot.rules.movement.packing import node_of, space_of
from bot.rules.movement.routing import Router
from bot.rules.movement.run_and_charge import straight_line
from bot.rules.movement.search import Goal
from bot.rules.position.heights import is_pit, on_floor
from bot.rules.refusal import Code, Forbidden, Refusal

_BAD_GROUND = int(Terrain.WATER | Terrain.HAZARD | Terrain.DIFFICULT | Terrain.HEAVY)
_LONGEST_GAP = 8
"""In squares, of a jump that the router picks."""
_TAKEOFFS = 400
_TRIES = 5
_CLIMBING = 4
"""About how many squares of walking a square of climbing costs."""


def _worth_jumping(board: Board) -> bool:
    """Whether a map has anything on it to jump over."""
    return bool(board.floors or board.kinds & (_BAD_GROUND | Terrain.PIT))


def _is_deep(board: Board, space: Space, z: int) -> bool:
    return is_pit(board, space) or board.floor_under(space) < z - 1


def _is_gap(board: Board, space: Space, z: int) -> bool:
    if not board.holds(space):
        return False
    bad = board.terrain_under(space) & _BAD_GROUND or board.floor_under(space) < z
    return bool(bad) or is_pit(board, space)


def _choose_leap(board: Board, spaces: Sequence[Space]) -> Leap:
    """Over the first pit or drop of a line of spaces, or else its bad ground, or else all of it."""
    last = len(spaces) - 1
    for is_gap in (_is_deep, _is_gap):
        for takeoff, (here, there) in enumerate(pairwise(spaces)):
            if not is_gap(board, there, here.z):
                continue
            beyond = range(takeoff + 1, last + 1)
            if far_side := next((n for n in beyond if not is_gap(board, spaces[n], here.z)), 0):
                return Leap(takeoff, far_side)
            # With no far side it is a jump down. From 20 ft there is no walking on after it.
            firm = (n for n in beyond if not is_pit(board, spaces[n]))
            highest = max(firm, key=lambda n: spaces[n].z, default=last)
            return Leap(takeoff, highest if 0 < here.z - spaces[highest].z < 4 else last)
    return Leap(0, last)


def _along(board: Board, start: Space, squares: Sequence[Square]) -> list[Space]:
    return [on_floor(board, Space(*square, start.tall, start.tall)) for square in squares]


def jump(router: Router, target: Creature | None) -> ActionRecord:
    """The jump that a request asks for."""
    mover, asked, board = router.mover, router.request, router.mover.encounter.board
    if not router.overruled and (mover.mode is not Mode.WALK or Mode.WALK not in mover.speeds):
        raise Forbidden(Code.NO_JUMP, router.creature.name, here=router.start.square)
    if asked.route:
        route = list(asked.route)
        whole = asked.leap and asked.leap.landing <= len(route)
        leap = asked.leap if whole else _choose_leap(board, [router.start, *route])
        return validate(mover, route, router.overruled, leap)
    if target:
        ends = router.within_reach_of(target)
        free = [end for end in ends if router.is_free(end)]
        if not (found := free and _find_best_jump(router, router.goal(free))):
            raise router.no_route(target.at, target.name)
        return found
    stops = [b for a, b in pairwise((router.start.square, *asked.squares)) if a != b]
    if not stops:
        raise Refusal(f"{router.creature.name} is at {router.start.square} already.")
    [end] = _along(board, router.start, stops[-1:])
    routed = len(stops) == 1 and not asked.literal and _worth_jumping(board)
    best = (
        _find_best_jump(router, router.goal([end]))
        if routed and not _is_one_step(router, end)
        else None
    )
    return best or _by_waypoints(router, stops)


def _is_one_step(router: Router, end: Space) -> bool:
    """Whether a jump to a space would be no more than a step that the mover can take."""
    mover, board = router.mover, router.mover.encounter.board
    if leaves_the_ground(board, router.start, end, Leap(0, 1)):
        return False
    return any(target == node_of(end) for target, *_ in mover.exits(mover.start, first=True))


def _by_waypoints(router: Router, stops: Sequence[Square]) -> ActionRecord:
    """The leg that is jumped is the first with a pit or a drop on its line, or else the last."""
    board, start = router.mover.encounter.board, router.start
    legs = list(pairwise((start.square, *stops)))
    lines = [_along(board, start, [a, *straight_line(a, b)]) for a, b in legs]
    if all(len(line) == 2 for line in lines):
        route = _along(board, start, stops)
        return validate(router.mover, route, router.overruled, _choose_leap(board, [start, *route]))
    deep = (
        n
        for n, line in enumerate(lines)
        if any(_is_deep(board, space, line[0].z) for space in line)
    )
    leg = next(deep, len(lines) - 1)
    run_up = router.to_squares(stops[:leg]) if leg else []
    takeoff, landing, *_ = _choose_leap(board, lines[leg])
    route = [*run_up, *lines[leg][1:]]
    for square in stops[leg + 1 :]:
        onward = router.route_onward(route[-1], router.goal(_along(board, start, [square])))
        if onward is None:
            raise router.no_route(square)
        route += onward
    leap = Leap(len(run_up) + takeoff, len(run_up) + landing)
    return validate(router.mover, route, router.overruled, leap)


class _Candidate(NamedTuple):
    """A jump from a space that can be walked to, with a guess at how good its whole route is."""

    actions: int
    risk: int
    feet: int
    takeoff: Space
    line: tuple[Space, ...]


def _candidates(router: Router, goal: Goal) -> Iterator[_Candidate]:
    mover, board, turn = router.mover, router.mover.encounter.board, router.creature.turn
    if Mode.WALK not in mover.speeds:  # Only an overruled jump gets here without legs.
        return
    limit, pace = router.terms.limit or 0, mover.unit // mover.speeds[Mode.WALK]
    is_gap, n = cache(partial(_is_gap, board)), router.start.tall
    distance = mover.measure.distance
    lowest = min(space_of(node).z for node in goal.nodes) if goal.nodes else 0

    def to_go(space: Space) -> int:
        dx, dy, _ = Space(space.x, space.y).gaps(goal.box)
        return FEET * distance(dx, dy)

    reached = flood(mover, limit, most=_TAKEOFFS)
    router.work.left -= len(reached)
    for node, (ticks, feet) in reached.items():
        takeoff = space_of(node)
        x, y, z = takeoff.x, takeoff.y, takeoff.z
        if takeoff.above or ticks + to_go(takeoff) * pace > limit:
            continue
        running = feet + (turn.feet if turn.share else 0) >= RUN_UP
        for dx, dy in COMPASS.values():
            if not is_gap(Space(x + dx, y + dy, n, n), z):
                continue
            line: list[Space] = []
            for k in range(1, _LONGEST_GAP + 2):
                space = on_floor(board, flat := Space(x + k * dx, y + k * dy, n, n))
                if not board.holds(space) or space.z > z:
                    break
                rises = space.z > line[-1].z if line else space.z < z - 1
                line.append(space)
                lands = rises or not is_gap(flat, z) or not to_go(space)
                flies = leaves_the_ground(board, takeoff, space, Leap(0, k))
                if lands and flies and not is_pit(board, space):
                    more = FEET * distance(k * dx, k * dy) + to_go(space)
                    more += FEET * _CLIMBING * max(0, lowest - space.z - 1)
                    gap = FEET * distance((k - 1) * dx, (k - 1) * dy)
                    risk = gap * (1 if running else 2) + FEET * (z - space.z)
                    actions = -(-(ticks + more * pace) // mover.unit)
                    yield _Candidate(actions, risk, feet + more, takeoff, tuple(line))
                if not is_gap(flat, z):
                    break


def _find_best_jump(router: Router, goal: Goal) -> ActionRecord | None:
    """Of the likeliest few, the one with the fewest actions, the easiest checks, the least else."""
    found = []
    for *_, takeoff, line in nsmallest(_TRIES, _candidates(router, goal)):
        run_up = router.route_onward(router.start, router.goal([takeoff]))
        onward = router.route_onward(line[-1], goal)
        if run_up is not None and onward is not None:
            leap = Leap(len(run_up), len(run_up) + len(line))
            with suppress(Forbidden):
                found.append(validate(router.mover, [*run_up, *line, *onward], leap=leap))

    def rank(record: ActionRecord) -> tuple[int, ...]:
        dcs = sum(check.dc or 0 for check in record.checks)
        return record.turn_after().used, dcs, len(record.attacks), record.feet

    return min(found, key=rank, default=None)
