"""The search for the best route, over the step function."""

from collections.abc import Callable, Sequence
from heapq import heappop, heappush
from itertools import pairwise
from sys import maxsize
from typing import NamedTuple

from bot.rules.model.grid import FEET, Level, Space, sign
from bot.rules.model.traits import Mode
from bot.rules.model.turn import CROSSED, pack
from bot.rules.movement.connection import may_connect
from bot.rules.movement.crowd import CHECK
from bot.rules.movement.packing import LEVEL, PLANE, ROW, cell_of, space_of, square_of
from bot.rules.movement.site_cache import Site
from bot.rules.movement.step import Lift, Mover
from bot.rules.movement.step_cost import HEADING, turning_feet
from bot.rules.movement.terrain import Footing
from bot.rules.movement.work import OutOfWork, Work, new_space_work

_DOUBT = 1000
"""After so much work for a command, a search makes sure that there is a way at all."""


class Goal(NamedTuple):
    """Where a leg of a route may end: the top-left cells, and the box around them."""

    cells: frozenset[int]
    box: Space
    level: Level | None = None
    literal: bool = False
    """It must be reached in one step."""
    nodes: frozenset[int] | None = None
    """The very spaces, where they lie at several levels."""

    @classmethod
    def among(
        cls, squares: Sequence[tuple[int, int]], level: Level | None, literal: bool = False
    ) -> "Goal":
        xs, ys = zip(*squares, strict=True)
        box = Space(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)
        return cls(frozenset(cell_of(*square) for square in squares), box, level, literal)

    def holds(self, node: int) -> bool:
        if self.nodes is not None:
            return node in self.nodes
        return node % PLANE in self.cells and self.level in (None, space_of(node).level)


class RouteLimits(NamedTuple):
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
    towards: int | None = None
    """The only height, in squares, for which it may leave the one that it is at."""
    top: int = maxsize
    """The height above which it may not rise."""
    worst: tuple[int, int] = (maxsize, 0)
    """The worst `Found.rank` that is of any use."""
    haste: int = 1
    """How many times the feet to go count. Above 1, a way is found early, and may be longer."""

    def careless(self) -> "RouteLimits":
        """The terms for the shortest route, whatever its risk."""
        return self._replace(careful=False, count_actions=False, worst=(maxsize, 0))

    def hasty(self) -> "RouteLimits":
        return self._replace(haste=2)

    def lift(self, z: int) -> Lift:
        if self.towards is None:
            return (1, -1) if z < self.top else (-1,)
        return () if z == self.towards else (sign(self.towards - z),)


class Found(NamedTuple):
    nodes: list[int]
    rank: tuple[int, int]
    """Actions, and then the risk of checks and attacks."""
    feet: int


Trail = tuple[int, "Trail"] | None
Label = tuple[int, int, int, int, int]
"""The gait, ticks, feet, straying and mask of a way to a node. An odd count of diagonals adds 1 to
its ticks and feet, which ranks it after an equal way with an even count, and before a longer."""
NodeState = tuple[int, int, int, list[Label], bool]
"""A node on one leg: the fewest feet to go after an even and after an odd count of diagonals, how
far it strays from the straight line, the labels that reach it, and whether it ends the leg."""
Entry = tuple[int, int, int, int, int, int, int, int, int, int, int, Label, list[Label], Trail]
"""A partial route in the queue: five numbers that rank it, and then all that it goes on from."""


def _rising_squares(mover: Mover) -> tuple[int, int] | None:
    """The least that a rise costs, straight up and slanting, where that is more than its length."""
    if mover.mode is not Mode.FLY:
        return None
    air = Site(mover.sites, Footing(None, Mode.FLY, Mode.FLY), 0, 0)
    prices = (mover.cost_tables[air.kind_towards((dx, 0, 1))][0] for dx in (0, 1))
    up, slanting = (price[1] // FEET for price in prices if price)
    # The estimate takes every rise that can slant to do so, which saves one square or more.
    return (up, min(slanting, up + 1)) if up > 1 else None


def _make_estimator(
    mover: Mover, origin: int, goals: Sequence[Goal], plunges: bool
) -> Callable[[int, int], NodeState]:
    """A function that makes the `NodeState` of a node and a leg."""
    ends = [space_of(origin)._replace(w=1, h=1, level=Level()), *(goal.box for goal in goals)]
    extra_squares = mover.measure.extra_squares
    spans = [mover.measure.distance(*a.gaps(b)) for a, b in pairwise(ends[1:])]
    # Narrowing and widening shift a big creature's top-left square for nothing.
    slack = 2 * (mover.creature.across - 1)
    lines, rising = [], _rising_squares(mover)
    for leg, goal in enumerate(goals):
        corner, box = cell_of(*goal.box.square), goal.box
        start = cell_of(*ends[leg].square)
        left, top, x0, y0 = corner % ROW, corner // ROW, start % ROW, start // ROW
        aim = (2 * (left - x0) + box.w - 1, 2 * (top - y0) + box.h - 1)
        rest = sum(spans[leg:]) - slack
        z = goal.level.z if goal.level and not mover.on_foot else None
        lines.append((left, left + box.w - 1, top, top + box.h - 1, x0, y0, *aim, rest, z))

    def estimate(node: int, leg: int) -> NodeState:
        if leg == len(lines):
            return 0, 0, 0, [], False
        left, right, top, bottom, x0, y0, aim_x, aim_y, rest, z = lines[leg]
        x, y = node % ROW, node // ROW % ROW
        long = left - x if x < left else x - right if x > right else 0
        short = top - y if y < top else y - bottom if y > bottom else 0
        ends_leg = not (long or short) and goals[leg].holds(node)
        stray = abs((x - x0) * aim_y - (y - y0) * aim_x)
        if short > long:
            long, short = short, long
        if plunges:
            stray += (long + rest) * PLANE
        rise = 0 if z is None else z - node // LEVEL
        # Whatever the slack, a step changes the height by one, and a Large creature's square too.
        steps = max(abs(rise), long if slack == 2 else 0) if slack else 0
        if rise > 0 and rising:
            slants = min(rise, long)
            rest += (rise - slants) * rising[0] + slants * rising[1]
            long, short = long - slants, max(short - slants, 0)
        elif rise:
            _, short, long = sorted((long, short, abs(rise)))
        even = long + extra_squares(short) + rest
        odd = long + extra_squares(short + 1) + rest
        if even < steps:
            even = odd = steps
        return even * FEET, odd * FEET, stray, [], ends_leg

    return estimate


def _is_beaten(rivals: list[Label], label: Label) -> bool:
    """Whether another way to the same node is no worse, whatever follows."""
    gait, ticks, feet, stray, mask = label
    for its_gait, its_ticks, its_feet, its_stray, its_mask in rivals:
        if (
            its_ticks <= ticks
            and (its_feet < feet or (its_feet == feet and its_stray <= stray))
            and its_gait == gait
            and not its_mask & ~mask
        ):
            return True
    return False


def _make_flight_test(mover: Mover, careful: bool) -> Callable[[list[Label], Label], bool]:
    """Once a check is no longer to be avoided, a heading is worth only the feet of one turn."""
    turn = turning_feet(mover.encounter.rules)

    def beaten(rivals: list[Label], label: Label) -> bool:
        gait, _, feet, stray, mask = label
        cares = -1 if careful and not mask & CHECK else ~HEADING
        for its_gait, _, its_feet, its_stray, its_mask in rivals:
            if not ((its_gait ^ gait) & cares or its_mask & ~mask):
                its_feet += turn if its_gait != gait else 0
                if its_feet < feet or (its_feet == feet and its_stray <= stray):
                    return True
        return False

    return beaten


def best_route(
    mover: Mover, goals: Sequence[Goal], terms: RouteLimits, work: Work, origin: int | None = None
) -> Found | None:
    """The best route through each goal in turn, or None if there is none on these terms.

    It raises `OutOfWork` if it cannot tell. The same search is never made twice for one mover.
    """
    origin = mover.start if origin is None else origin
    key = (mover.row.plain or mover.action, origin, terms, *goals)
    if work.gives_up and work.ran_out:
        raise OutOfWork
    if key not in mover.answers:
        try:
            mover.answers[key] = _search(mover, goals, terms, work, origin)
        except OutOfWork:
            mover.answers[key], work.ran_out = OutOfWork, True
    if mover.answers[key] is OutOfWork:
        raise OutOfWork
    found: Found | None = mover.answers[key]
    return found


def _search(
    mover: Mover, goals: Sequence[Goal], terms: RouteLimits, work: Work, origin: int
) -> Found | None:
    """This is A* over labels that hold the gait and the set of enemies provoked. Every part of the
    ranking only grows along a route, so the first to arrive is the best. A label is dropped only
    when another at its node is no worse whatever follows.
    """
    turn, unit, last = mover.creature.turn, mover.unit, len(goals)
    limit, careful, count_actions, smooth, must_stop, must_cross, allows, _, _, worst, haste = terms
    most = maxsize if limit is None else limit
    exits, careless_exits = mover.known_exits, mover.known_careless_exits
    choosy = smooth or allows is not None
    beaten = _make_flight_test(mover, careful) if mover.mode is Mode.FLY else _is_beaten
    floor = work.left - work.allowance(careful)
    doubt = max(floor, min(work.budget - _DOUBT, work.left - _DOUBT // 10))
    if limit is None:  # Nothing else would stop it short of the whole map.
        doubt = max(doubt, work.left - _DOUBT // 10)
    new_space = new_space_work(mover)
    capped = limit is not None and mover.has_slower_speeds
    quickest = min(mover.paces, default=1)
    # Where either count of diagonals can be the better by any amount, the two are never compared.
    kept = ~1 if mover.even_paced else ~0
    # In a simple search, a way with no risk and no feat used beats every longer one. Keeping its
    # feet by node turns away half of all steps before they are priced.
    simple = last == 1 and mover.even_paced and not must_cross and mover.mode is not Mode.FLY
    clean: dict[int, int] = {}
    # In the air, thousands of ways are equally short. Only a careful search weighs them all for the
    # straightest. A careless one goes on with whichever has got the farthest.
    plunges = mover.mode is Mode.FLY and not careful
    estimate = _make_estimator(mover, origin, goals, plunges)
    places: list[dict[int, NodeState]] = [{} for _ in range(last + 1)]

    heap: list[Entry]
    spent = int(turn.share * unit)
    heap = [(0, 0, 0, 0, 0, origin, 0, pack(turn.gait), spent, 0, 0, (0, 0, 0, 0, 0), [], None)]
    pushed = 0
    while heap:
        entry = heappop(heap)
        moves, risk, _, strayed, _, node, leg, gait, ticks, feet, mask, label, rivals, trail = entry
        if moves >= worst[0] and (moves, risk) > worst:
            return None
        if leg == last:
            nodes = []
            while trail:
                node, trail = trail
                nodes.append(node)
            return Found(nodes[::-1], (moves, risk), feet)
        # A better way to this node may have been found since this one was queued.
        overtaken = rivals and rivals[-1] is not label
        if overtaken and beaten(rivals[rivals.index(label) + 1 :], label):
            continue
        lift = () if mover.on_foot else terms.lift(node // LEVEL)
        way = node, not trail and origin == mover.start, lift
        if (steps := exits.get(way)) is None:
            if (node, lift) not in careless_exits:
                work.left -= new_space * (1 + len(lift))
            steps = mover.exits(*way) if careful else mover.careless_exits(*way)
        work.left -= 1 + len(steps) // 12
        if work.left < doubt:
            doubt = -maxsize
            if not may_connect(mover, space_of(origin), map(square_of, goals[-1].cells)):
                return None
        if work.left < floor:
            raise OutOfWork
        met, literal, no_gain = places[leg], goals[leg].literal, feet + FEET
        for target, costs, provokes, _ in steps:
            if (target in clean and clean[target] < no_gain) or (step_cost := costs[gait]) is None:
                continue
            cost, length, after, fly_check, price = step_cost
            if choosy and ((smooth and price.hampered) or (allows and not allows(node, target))):
                continue
            if target in met:
                place = met[target]
            else:
                place = met[target] = estimate(target, leg)
            if literal and not place[4]:
                continue
            ahead = leg
            while place[4]:  # One step can end two legs: onto a square, and to its height.
                if ahead == last - 1 and (
                    (must_stop and not mover.can_stop(target))
                    or (must_cross and not after & CROSSED)
                ):
                    break
                ahead += 1
                place = places[ahead].setdefault(target, estimate(target, ahead))
            odd = after & 1
            to_go = place[1] if odd else place[0]
            cost += ticks
            at_best = cost + to_go * quickest
            if at_best > most:  # Not even open ground from here on would get it there in time.
                continue
            if capped and cost * mover.fastest > most * costs.speed:
                continue
            length += feet
            exposed = mask | provokes | fly_check if careful else 0
            rivals, stray = place[3], place[2] if plunges else strayed + place[2]
            label = after & kept, cost + odd, length + odd, stray, exposed
            if rivals and beaten(rivals, label):
                continue
            rivals.append(label)
            if simple and not exposed and after <= 1:
                clean[target] = length + odd
            pushed += 1
            heappush(
                heap,
                (
                    -(-at_best // unit) if count_actions else 0,
                    # Any check outranks any number of attacks.
                    risk if exposed == mask else (exposed & CHECK) * 1000 + exposed.bit_count(),
                    length + to_go * haste,
                    stray,
                    pushed,
                    target,
                    ahead,
                    after,
                    cost,
                    length,
                    exposed,
                    label,
                    rivals,
                    (target, trail),
                ),
            )
    return None
