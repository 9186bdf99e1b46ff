"""Searches over the step function: the best route, and everywhere within range."""

from collections.abc import Callable, Sequence
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from bot.rules.crowd import CHECK, ROW, cell_of
from bot.rules.grid import FEET, UNDERGROUND, Space, distance
from bot.rules.prices import CROSSED, GAIT_BITS, pack
from bot.rules.step import LEVEL, PLANE, Mover, Step, space_of

WORK_CAP = 20_000
"""How many partial routes a search may extend."""


class Goal(NamedTuple):
    """Where a leg of a route may end: the top-left cells, and the box around them."""

    cells: frozenset[int]
    box: Space
    z: int | None = None
    literal: bool = False
    """It must be reached in one step."""

    @classmethod
    def among(
        cls, squares: Sequence[tuple[int, int]], z: int | None, literal: bool = False
    ) -> "Goal":
        xs, ys = zip(*squares, strict=True)
        box = Space(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)
        return cls(frozenset(cell_of(*square) for square in squares), box, z, literal)

    def holds(self, node: int) -> bool:
        return node % PLANE in self.cells and self.z in (None, node // LEVEL + UNDERGROUND)


class Terms(NamedTuple):
    """What a route may do, and what makes one better than another."""

    limit: int | None = None
    """The most ticks that the turn's pooled movement may come to."""
    careful: bool = True
    """Prefer fewer actions, then no checks, then fewer enemies provoked, before fewer feet."""
    count_actions: bool = True
    smooth: bool = False
    """No hampered step."""
    must_stop: bool = False
    must_cross: bool = False
    allows: Callable[[int, int], bool] | None = None
    """Whether a step from one node to another may be tried."""


class Found(NamedTuple):
    nodes: list[int]
    rank: tuple[int, bool, int]
    """Actions, whether it needs a check, and enemies provoked."""
    feet: int


class OutOfWork(Exception):
    """A search has hit `WORK_CAP`."""


Trail = tuple[int, "Trail"] | None


def _estimator(
    mover: Mover, origin: int, goals: Sequence[Goal]
) -> Callable[[int, int], tuple[int, int, int]]:
    """For a node and its leg: the fewest feet to go after an even and after an odd number of
    diagonals, and how far the node strays from the straight line."""
    ends = [space_of(origin)._replace(w=1, h=1, z=0), *(goal.box for goal in goals)]
    spans = [distance(*a.gaps(b)) for a, b in pairwise(ends[1:])]
    # Narrowing and widening shift a big creature's top-left square for nothing.
    slack = 2 * (mover.creature.across - 1)
    lines = []
    for leg, goal in enumerate(goals):
        corner, box = cell_of(*goal.box.square), goal.box
        start = cell_of(*ends[leg].square)
        left, top, x0, y0 = corner % ROW, corner // ROW, start % ROW, start // ROW
        aim = (2 * (left - x0) + box.w - 1, 2 * (top - y0) + box.h - 1)
        rest = sum(spans[leg:]) - slack
        lines.append((left, left + box.w - 1, top, top + box.h - 1, x0, y0, *aim, rest, goal.z))

    def estimate(node: int, leg: int) -> tuple[int, int, int]:
        if leg == len(lines):
            return 0, 0, 0
        left, right, top, bottom, x0, y0, aim_x, aim_y, rest, z = lines[leg]
        x, y = node % ROW, node // ROW % ROW
        long = left - x if x < left else x - right if x > right else 0
        short = top - y if y < top else y - bottom if y > bottom else 0
        if z is not None and z != UNDERGROUND and (rise := abs(max(node // LEVEL - 1, 0) - z)):
            _, short, long = sorted((long, short, rise))
        elif short > long:
            long, short = short, long
        even = long + short // 2 + rest
        odd = even + short % 2
        stray = abs((x - x0) * aim_y - (y - y0) * aim_x)
        return (even * FEET, odd * FEET, stray) if even >= 0 else (0, 0, stray)

    return estimate


def best_route(
    mover: Mover, goals: Sequence[Goal], terms: Terms, origin: int | None = None
) -> Found | None:
    """The best route through each goal in turn, or None if there is none on these terms.

    This is A* over labels that hold the gait and the set of enemies provoked. Every part of the
    ranking only grows along a route, so the first to arrive is the best. A label is dropped only
    when another at its node is no worse whatever follows.
    """
    origin = mover.start if origin is None else origin
    turn, unit, last = mover.creature.turn, mover.unit, len(goals)
    limit, careful, count_actions, smooth, must_stop, must_cross, allows = terms
    count_actions = count_actions and careful
    quickest = unit // max(mover.speeds.values(), default=unit)
    diagonal_ticks = FEET * unit // min(mover.speeds.values(), default=unit)
    estimate = _estimator(mover, origin, goals)
    estimates: dict[int, tuple[int, int, int]] = {}
    exits: dict[int, list[Step]] = {}
    settled: dict[int, list[tuple[int, int, int, int]]] = {}

    def beaten(
        rivals: list[tuple[int, int, int, int]], ticks: int, feet: int, odd: int, mask: int
    ) -> bool:
        for their_ticks, their_feet, their_odd, their_mask in rivals:
            if their_mask & ~mask:
                continue
            if their_odd > odd:
                if their_feet + FEET <= feet and their_ticks + diagonal_ticks <= ticks:
                    return True
            elif their_feet <= feet and their_ticks <= ticks:
                return True
        return False

    heap: list[tuple[int, int, int, int, int, int, int, int, int, int, int, Trail]]
    heap = [(0, 0, 0, 0, 0, origin, 0, pack(turn.gait), int(turn.share * unit), 0, 0, None)]
    work = pushed = 0
    while heap:
        actions, risk, _, strayed, _, node, leg, gait, ticks, feet, mask, trail = heappop(heap)
        if leg == last:
            nodes = []
            while trail:
                node, trail = trail
                nodes.append(node)
            return Found(nodes[::-1], (actions, bool(mask & CHECK), (mask >> 1).bit_count()), feet)
        if trail:
            rivals = settled.setdefault((node << 8 | leg) << GAIT_BITS | gait & ~1, [])
            if beaten(rivals, ticks, feet, gait & 1, mask):
                continue
            rivals.append((ticks, feet, gait & 1, mask))
            if (steps := exits.get(node)) is None:
                steps = exits[node] = mover.steps(node)
        else:
            steps = mover.steps(node, first=origin == mover.start)
        if (work := work + 1) > WORK_CAP:
            raise OutOfWork
        goal, final = goals[leg], leg == last - 1
        for target, tariff, provokes, _ in steps:
            if (fare := tariff[gait]) is None or (allows and not allows(node, target)):
                continue
            cost, length, after, fly_check, price = fare
            if smooth and price.hampered:
                continue
            ahead = leg
            if target % PLANE in goal.cells and goal.holds(target):
                unfinished = (must_stop and not mover.can_stop(target)) or (
                    must_cross and not after & CROSSED
                )
                ahead += not (final and unfinished)
            elif goal.literal:
                continue
            place = target << 8 | ahead
            if (left := estimates.get(place)) is None:
                left = estimates[place] = estimate(target, ahead)
            to_go, cost, length = left[after & 1], ticks + cost, feet + length
            at_best = cost + to_go * quickest
            if limit is not None and at_best > limit:
                continue
            exposed = mask | provokes | fly_check if careful else 0
            others = settled.get(place << GAIT_BITS | after & ~1)
            if others and beaten(others, cost, length, after & 1, exposed):
                continue
            pushed += 1
            heappush(
                heap,
                (
                    -(-at_best // unit) if count_actions else 0,
                    risk if exposed == mask else (exposed & CHECK) * 1000 + exposed.bit_count(),
                    length + to_go,
                    strayed + left[2],
                    pushed,
                    target,
                    ahead,
                    after,
                    cost,
                    length,
                    exposed,
                    (target, trail),
                ),
            )
    return None


def flood(mover: Mover, limit: int, safely: bool = False) -> dict[int, tuple[int, int]]:
    """The ticks and feet of the cheapest way to each node at the mover's level within a limit.

    With `safely`, only by ways that provoke nobody and need no check.
    """
    turn, start = mover.creature.turn, mover.start
    diagonal_ticks = FEET * mover.unit // min(mover.speeds.values(), default=mover.unit)
    level = mover.level_after(start // LEVEL + UNDERGROUND) - UNDERGROUND
    low, high = level * LEVEL, (level + 1) * LEVEL
    reached: dict[int, tuple[int, int]] = {}
    exits: dict[int, list[Step]] = {}
    first = start << GAIT_BITS | pack(turn.gait)
    best = {first: int(turn.share * mover.unit)}
    heap = [(best[first], first & 1, first, 0)]
    over = limit + 1
    while heap:
        ticks, odd, state, feet = heappop(heap)
        if (
            ticks > best[state]
            or best.get(state ^ 1, over) + (0 if odd else diagonal_ticks) <= ticks
        ):
            continue
        node, gait = divmod(state, 1 << GAIT_BITS)
        if node not in reached:
            reached[node] = ticks, feet
            exits[node] = mover.steps(node, first=node == start)
        for target, tariff, provokes, _ in exits[node]:
            if (fare := tariff[gait]) is None or (safely and (provokes or fare[3])):
                continue
            cost, after = ticks + fare[0], target << GAIT_BITS | fare[2]
            if cost < best.get(after, over) and low <= target < high:
                best[after] = cost
                heappush(heap, (cost, after & 1, after, feet + fare[1]))
    return reached
