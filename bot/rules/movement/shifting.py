"""Mixing Shifts into a Move, in a game whose turn is points.

A Shift takes one point for one square and provokes nothing, before, during or after a Move. So any
step of a route can be one: to spare an attack, or to save beginning another Move.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from functools import cache, partial
from heapq import heappop, heappush
from itertools import combinations, count
from typing import NamedTuple

from bot.rules.model.actions import Action
from bot.rules.model.grid import FEET, Space
from bot.rules.model.record import ActionRecord
from bot.rules.model.turn import pack
from bot.rules.movement.crowd import CHECK
from bot.rules.movement.legality import (
    PricedStep,
    price_step,
    price_steps,
    validate,
    why_action_refuses,
)
from bot.rules.movement.packing import node_of, space_of
from bot.rules.movement.permits import actions_left
from bot.rules.movement.routing import Router
from bot.rules.movement.step import Mover
from bot.rules.pauses import give_way

_MOST_ENEMIES = 4
"""For each choice among so many, the Shifts that would spare them are tried."""


class _Mix(NamedTuple):
    route: Sequence[Space]
    shifts: frozenset[int]
    points: int
    attacks: int


def with_shifts(router: Router, route: Sequence[Space]) -> ActionRecord:
    """The record of a route, or of a safer way to its end, with the Shifts that serve best."""
    mover, asked = router.mover, router.request
    shifts: Collection[int] = asked.shifts or ()
    if mover.row.only_shifts:
        shifts = range(len(route))
    elif asked.shifts is None:
        mixes = list(_mixes(router, route))
        routed = not (asked.route or asked.literal or asked.squares[1:] or asked.insists)
        if routed and all(mix.attacks for mix in mixes):
            mixes += _safe_way(router, route[-1])
        if mixes:
            route, shifts, *_ = min(mixes, key=partial(_rank, router))
    record = validate(mover, route, router.overruled, passes=asked.passes, shifts=shifts)
    return record.but(action=Action.STEP) if len(shifts) == len(route) else record


def _rank(router: Router, mix: _Mix) -> tuple[int, ...]:
    asked, left = router.request, actions_left(router.creature)
    if asked.insists and not router.mover.row.second_action_agreed:
        return mix.points, mix.attacks, len(mix.shifts)
    cost = router.mover.game.purse.standard_cost.points
    loses_its_attack = asked.keeps_the_attack and left >= cost > left - mix.points
    return loses_its_attack, mix.attacks, mix.points, len(mix.shifts)


def _points(mover: Mover, ticks: int, shifts: int) -> int:
    """Beyond those of any Move that is under way."""
    turn = mover.creature.turn
    legs = math.ceil(turn.share + Fraction(ticks, mover.unit))
    return shifts + legs * mover.game.purse.leg - turn.open_points


def _can_shift(mover: Mover, step: PricedStep) -> bool:
    return not why_action_refuses(mover, step._replace(shift=True))


def _mixes(router: Router, route: Sequence[Space]) -> Iterator[_Mix]:
    """The ways to make a route that the turn can pay for."""
    mover, left = router.mover, actions_left(router.creature)
    steps = price_steps(mover, route, router.overruled)
    spaces = [router.start, *(space_of(step.target) for step in steps)]
    attacks = [frozenset(attack.steps) for attack in mover.crowd.exposure.attacks(spaces)]
    able = [index for index, step in enumerate(steps) if _can_shift(mover, step)]
    # Diagonals save the most feet.
    able.sort(key=lambda n: (not all(spaces[n].gaps(spaces[n + 1])[:2]), -n))
    avoidable = [needs for needs in attacks if needs.issubset(able)][:_MOST_ENEMIES]
    choices = (some for n in range(len(avoidable) + 1) for some in combinations(avoidable, n))
    for needed in {frozenset[int]().union(*some) for some in choices}:
        others = [index for index in able if index not in needed]
        for more in range(min(len(others), left - len(needed)) + 1):
            shifts = needed.union(others[:more])
            ticks = sum(s.ticks for s in price_steps(mover, route, router.overruled, None, shifts))
            if (points := _points(mover, ticks, len(shifts))) <= left:
                yield _Mix(route, shifts, points, sum(not needs <= shifts for needs in attacks))


def _safe_way(router: Router, end: Space) -> Iterator[_Mix]:
    """The one with the fewest points that provokes nobody and needs no check, if there is any.

    This is A* over a node, its gait and the Shifts made so far.
    """
    mover, left, goal = router.mover, actions_left(router.creature), node_of(end)
    square = FEET * min(mover.paces, default=1)

    def least_points(ticks: int, shifts: int, to_go: int) -> int:
        more = range(min(to_go, left - shifts) + 1)
        return min(
            (_points(mover, ticks + (to_go - n) * square, shifts + n) for n in more),
            default=left + 1,
        )

    least, fewest_ticks = cache(least_points), dict[tuple[int, int, int], int]()
    heap: list[tuple[int, int, int, int, tuple[PricedStep, ...]]] = [(0, 0, 0, 0, ())]
    order, floor = count(1), router.work.left - router.work.allowance(careful=True)
    while heap and router.work.left > floor:
        give_way()
        router.work.left -= 2
        points, _, _, ticks, steps = heappop(heap)
        node, gait = (
            (steps[-1].target, steps[-1].gait)
            if steps
            else (mover.start, pack(router.creature.turn.gait))
        )
        made = frozenset(index for index, step in enumerate(steps) if step.shift)
        if node == goal:
            yield _Mix([space_of(step.target) for step in steps], made, points, 0)
            return
        for way in mover.exits(node, first=not steps):
            target, costs, provokes, _ = way
            if costs[gait] is None or provokes & (CHECK | mover.crowd.hazard):
                continue
            there = space_of(target)
            to_go = max(abs(there.x - end.x), abs(there.y - end.y))
            for shift in (True,) if provokes else (False, True):
                step = price_step(node, way, gait, shift)
                total, key = ticks + step.ticks, (target, step.gait, len(made) + shift)
                hopeless = (bound := least(total, key[2], to_go)) > left
                if hopeless or fewest_ticks.get(key, total + 1) <= total or step.price.fly_checks:
                    continue
                if not shift or _can_shift(mover, step):
                    fewest_ticks[key] = total
                    length = len(steps) + to_go
                    heappush(heap, (bound, length, -next(order), total, (*steps, step)))
