"""The search for everywhere within range, over the step function."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from heapq import heappop, heappush
from itertools import islice
from sys import maxsize

from bot.rules.model.grid import FEET
from bot.rules.model.traits import Mode
from bot.rules.model.turn import pack
from bot.rules.movement.packing import BODY, base_of
from bot.rules.movement.step import Mover
from bot.rules.movement.step_cost import HEADING, turning_feet


def flood(
    mover: Mover,
    limit: int,
    safely: bool = False,
    most: int = maxsize,
    enough: Callable[[Iterable[int]], bool] | None = None,
) -> dict[int, tuple[int, int]]:
    """The ticks and feet of the best way to each node at the mover's level within a limit.

    Among floors, that is each node that it gets to without choosing to change its height.

    The best has the fewest actions, and then the fewest feet. With `safely`, only ways count that
    provoke nobody and need no check. It stops early, with the nearest, once it has `most` nodes,
    or once they are `enough`, which is told of each node once.

    This is Dijkstra's search, ranked by ticks and then by whether the next diagonal is a dear one.
    At one pace on the ground, the first way to a node with so many squares eased is the best for
    whatever follows. At several paces each gait is followed by itself, and a slower way may be the
    shorter. A flier's heading matters only to its checks, or by the feet of one turn.
    """
    turn, unit, mixed = mover.creature.turn, mover.unit, not mover.even_paced
    low = base_of(mover.level_after(mover.creature.level))
    low, high = (-maxsize, maxsize) if mover.ledges else (low, low + BODY)
    turning = turning_feet(mover.encounter.rules) if mover.mode is Mode.FLY else 0
    headed = mover.mode is Mode.FLY and bool(safely or turning)
    steady = not (mixed or headed)
    kept = (-1 if headed else ~HEADING) & (-1 if mixed else ~1)
    # A node that is met in several gaits has its steps worked out once.
    steps, remembered = mover.steps, cache(mover.steps)
    leaving = mover.leaving if steady else cache(mover.leaving)
    shortest = FEET * min(mover.paces, default=1)
    reached: dict[int, tuple[int, int]] = {}
    settled: dict[int, dict[int, int]] = defaultdict(dict)  # By gait and node, the fewest feet.
    firsts: dict[tuple[int, int], int] = {}
    ranks = [2 * int(turn.share * unit)]
    waiting = {ranks[0]: [(mover.start, pack(turn.gait), 0)]}
    while ranks and len(reached) < most:
        # No step is short enough to join this band, so all of it is settled before any goes on.
        band, end, known = [], ranks[0] + 2 * shortest, len(reached)
        while ranks and ranks[0] < end:
            ticks = ranks[0] // 2
            for node, gait, feet in waiting.pop(heappop(ranks)):
                done = settled[gait & kept]
                if node in done and done[node] <= feet:
                    continue
                done[node] = feet
                if node not in reached or (
                    feet < reached[node][1] and -ticks // unit == -reached[node][0] // unit
                ):
                    reached[node] = ticks, feet
                if turning and not safely:
                    behind = feet - firsts.setdefault((node, gait & ~HEADING), feet)
                    if behind >= turning:
                        continue
                if ticks + shortest <= limit:
                    band.append((node, gait, ticks, feet, done))
        if enough and enough(islice(reached, known, None)):
            break
        for node, gait, ticks, feet, skip in band:
            threats = leaving(node, not feet) if safely else 0
            if threats and mover.game.provoking.within_reach:  # No step from here is safe.
                continue
            exits = steps(node, threats, skip) if steady else remembered(node, threats)
            for target, costs, provokes, _ in exits:
                step_cost = costs[gait]
                # The places of `StepCost`: 0 ticks, 1 feet, 2 the gait, 3 a Fly check.
                if not step_cost or (safely and (provokes or step_cost[3])):
                    continue
                cost = ticks + step_cost[0]
                if mover.has_slower_speeds and cost * mover.fastest > limit * costs.speed:
                    continue
                if cost <= limit and low <= target < high:
                    length, after = feet + step_cost[1], step_cost[2]
                    if not steady and settled[after & kept].get(target, maxsize) <= length:
                        continue
                    if (rank := 2 * cost + after % 2) in waiting:
                        waiting[rank].append((target, after, length))
                    else:
                        waiting[rank] = [(target, after, length)]
                        heappush(ranks, rank)
    return reached
