"""Mixing Shifts into a Move, in a game whose turn is points.

A Shift takes one point for one square and provokes nothing, before, during or after a Move. So any
step of a route can be one: to spare an attack, or to save beginning another Move.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from bot.rules.model.actions import Action
from bot.rules.model.grid import FEET, Space
from bot.rules.model.record import ActionRecord
from bot.rules.model.turn import pack, unpack
from bot.rules.movement.crowd import CHECK
from bot.rules.movement.legality import (
    PricedStep,
    price_step,
    price_steps,
    validate,
    why_action_refuses,
)
from bot.rules.movement.packing import LEVEL, space_of
from bot.rules.movement.permits import actions_left
from bot.rules.movement.request import Request
from bot.rules.movement.routing import Router
from bot.rules.movement.step import Mover, Step
from bot.rules.movement.work import Work, new_space_work

_Rank = tuple[int, ...]


class _Mix(NamedTuple):
    """A route so far, with some of its steps as Shifts."""

    node: int
    gait: int
    ticks: int
    """Of all the Moves under way."""
    shifts: int = 0
    risks: int = 0
    """The mask of enemies provoked, with the bits for a check and a hazard."""
    feet: int = 0
    made: int = 0
    """How many steps it has."""
    before: "_Mix | None" = None

    def steps(self) -> list[tuple[Space, bool]]:
        """Where each one ends, and whether it is a Shift."""
        steps, mix = [], self
        while before := mix.before:
            steps.append((space_of(mix.node), mix.shifts > before.shifts))
            mix = before
        return steps[::-1]


def with_shifts(router: Router, route: Sequence[Space]) -> ActionRecord:
    """The record of a route, or of a better way to its end, with the Shifts that serve best."""
    mover, asked = router.mover, router.request
    shifts: Collection[int] = range(len(route)) if mover.row.only_shifts else asked.shifts or ()
    if asked.shifts is None:
        mixer, steps = _Mixer(router), price_steps(mover, route, router.overruled)
        best, end = mixer.along(steps), steps[-1].target
        if not (asked.route or asked.literal or asked.squares[1:]) and mover.can_stop(end):
            best = mixer.better_way(end, best) or best
        if best:
            route = [space for space, _ in best.steps()]
        elif not (router.overruled or mover.row.only_shifts):  # The refusal says how far it gets.
            ends = (n for n in range(len(steps) - 1, 0, -1) if mover.can_stop(steps[n - 1].target))
            best = next(filter(None, (mixer.along(steps[:n]) for n in ends)), None)
        if best:
            shifts = [index for index, (_, shift) in enumerate(best.steps()) if shift]
    record = validate(mover, route, router.overruled, passes=asked.passes, shifts=shifts)
    return record.but(action=Action.STEP) if len(shifts) == len(route) else record


def safe_with_shifts(mover: Mover, most: int, work: Work) -> dict[int, tuple[int, int]]:
    """The points and feet of the best way that risks nothing, to each of the nearest nodes."""
    return _Mixer(Router(mover, Request(), False, work)).safely(most)


class _Mixer:
    """Finds the best mix that the turn can pay for, by A* over places, Shifts and risks."""

    def __init__(self, router: Router) -> None:
        self.router, self.mover = router, router.mover
        mover, turn = router.mover, router.creature.turn
        self.left, self.promised = actions_left(router.creature), turn.open_points
        self.start = _Mix(mover.start, pack(turn.gait), int(turn.share * mover.unit))
        self.square = FEET * min(mover.paces, default=1)
        """The fewest ticks that a step of a Move can take."""

    def _points(self, ticks: int, shifts: int) -> int:
        """Beyond those of any Move that is under way."""
        return shifts - (-ticks // self.mover.unit) * self.mover.game.purse.leg - self.promised

    def _least_points(self, mix: _Mix, steps: int, diagonals: int) -> int:
        """With so much open ground still to go. Diagonals save the most feet as Shifts."""
        if self.mover.row.only_shifts:
            return mix.shifts + steps
        if not steps:
            return self._points(mix.ticks, mix.shifts)
        extra = self.mover.measure.extra_squares
        return min(
            self._points(
                mix.ticks + (steps - more + extra(max(0, diagonals - more))) * self.square,
                mix.shifts + more,
            )
            for more in range(max(0, min(steps, self.left - mix.shifts)) + 1)
        )

    def _rank(self, points: int, risks: int) -> _Rank:
        """No part of it gets better as a route goes on."""
        asked, attacks, check = self.router.request, (risks >> 1).bit_count(), risks & CHECK
        if asked.insists and not self.mover.row.second_action_agreed:
            return points, attacks, check
        cost = self.mover.game.purse.standard_cost.points
        loses_its_attack = asked.keeps_the_attack and self.left >= cost > self.left - points
        return loses_its_attack, attacks, points, check

    def _onward(self, mix: _Mix, way: Step, may_shift: bool = True) -> Iterator[_Mix]:
        """One more step, as part of a Move and as a Shift."""
        target, costs, risks, _ = way
        if not (cost := costs[mix.gait]):
            return
        risks |= cost[3]
        node, gait, ticks, shifts, before, feet, made, _ = mix
        if not self.mover.row.only_shifts:
            spent, further = ticks + cost[0], feet + cost[1]
            yield _Mix(target, cost[2], spent, shifts, before | risks, further, made + 1, mix)
        if may_shift and shifts < self.left and not cost[4].hampered:
            step = price_step(node, way, gait, shift=True)
            if not why_action_refuses(self.mover, step):
                risks = before | risks & (CHECK | self.mover.crowd.hazard)
                yield _Mix(target, step.gait, ticks, shifts + 1, risks, feet + FEET, made + 1, mix)

    def _best_first(
        self,
        place: Callable[[_Mix], int],
        onward: Callable[[_Mix], Iterable[_Mix]],
        to_go: Callable[[int], tuple[int, int] | None],
        to_beat: _Mix | None = None,
    ) -> Iterator[_Mix]:
        """The mixes that get to an end, where `to_go` is None. They may go on from there.

        Elsewhere it is the fewest steps from a place, and their diagonals.
        """
        worst = to_beat and self._rank(self._points(to_beat.ticks, to_beat.shifts), to_beat.risks)
        rivals: dict[tuple[int, int, int], list[_Mix]] = defaultdict(list)
        heap: list[tuple[_Rank, int, int, int, _Mix]] = []
        order, ranked = count(), cache(self._rank)
        mixes: Iterable[_Mix] = [self.start]
        while True:
            for mix in mixes:
                others = rivals[(here := place(mix)), mix.gait, mix.shifts]
                if any(o.ticks <= mix.ticks and not o.risks & ~mix.risks for o in others):
                    continue
                others.append(mix)
                steps, diagonals = to_go(here) or (0, 0)
                rank = ranked(points := self._least_points(mix, steps, diagonals), mix.risks)
                if points <= self.left and not (worst and rank >= worst):
                    # Of equals, the shortest goes first, and then the one that is nearest its end.
                    squares = steps + self.mover.measure.extra_squares(diagonals)
                    length = mix.ticks + (mix.shifts + squares) * self.square
                    heappush(heap, ((*rank, mix.shifts), length, steps, next(order), mix))
            if not heap:
                return
            if not to_go(place(mix := heappop(heap)[-1])):
                yield mix
            mixes = onward(mix)

    def safely(self, most: int) -> dict[int, tuple[int, int]]:
        """Everywhere is an end. To be quick, it shifts only to spare an attack or a new Move."""
        reached: dict[int, tuple[int, int]] = {}
        settled: set[tuple[int, int, int]] = set()
        mover, unavoidable = self.mover, CHECK | self.mover.crowd.hazard

        def onward(mix: _Mix) -> Iterator[_Mix]:
            if (state := (mix.node, mix.gait, mix.shifts)) in settled:
                return
            settled.add(state)
            spare = -mix.ticks % mover.unit
            for way in mover.exits(mix.node, not mix.made, ()):
                target, costs, risks, _ = way
                if not (cost := costs[mix.gait]) or cost[3] or risks & unavoidable:
                    continue
                worth_it = bool(risks) or (cost[0] > spare and target not in reached)
                if worth_it or (target, cost[2], mix.shifts) not in settled:
                    yield from (m for m in self._onward(mix, way, worth_it) if not m.risks)

        for mix in self._best_first(lambda mix: mix.node, onward, lambda _: None):
            reached.setdefault(mix.node, (self._points(mix.ticks, mix.shifts), mix.feet))
            if len(reached) >= most:
                break
        return reached

    def along(self, steps: Sequence[PricedStep]) -> _Mix | None:
        """The best mix of one route."""

        def onward(mix: _Mix) -> Iterator[_Mix]:
            step = steps[mix.made]
            if self.router.overruled:
                mix = mix._replace(gait=pack(unpack(mix.gait)._replace(halted=False)))
            return self._onward(mix, step.way)

        def to_go(made: int) -> tuple[int, int] | None:
            return (len(steps) - made, 0) if made < len(steps) else None

        return next(self._best_first(lambda mix: mix.made, onward, to_go), None)

    def better_way(self, end: int, to_beat: _Mix | None) -> _Mix | None:
        """The best mix of any route to a node, if there is the work left to find it."""
        mover, work, goal = self.mover, self.router.work, space_of(end)
        terms = self.router.terms._replace(towards=goal.z)
        floor = work.left - work.allowance(careful=True) // 2
        # Narrowing and widening shift a big creature's top-left square for nothing.
        slack = 0 if mover.creature.across == 1 else mover.creature.across

        def onward(mix: _Mix) -> Iterator[_Mix]:
            if work.left < floor:
                self.router.capped = work.ran_out = True
                return
            way = mix.node, not mix.made, () if mover.on_foot else terms.lift(mix.node // LEVEL)
            work.left -= 4 + (0 if way in mover.known_exits else new_space_work(mover))
            for step in mover.exits(*way):
                yield from self._onward(mix, step)

        @cache
        def to_go(node: int) -> tuple[int, int] | None:
            here = space_of(node)
            short, long = sorted((abs(here.x - goal.x), abs(here.y - goal.y)))
            return None if node == end else (max(1, long - slack), max(0, short - slack))

        return next(self._best_first(lambda mix: mix.node, onward, to_go, to_beat), None)
