"""Where a creature can get with no risk, in a game that lets it mix Shifts into a Move."""

from heapq import heappop, heappush

from bot.rules.model.grid import FEET
from bot.rules.model.turn import pack
from bot.rules.movement.crowd import CHECK
from bot.rules.movement.legality import price_step, why_action_refuses
from bot.rules.movement.permits import actions_left
from bot.rules.movement.step import Mover
from bot.rules.pauses import give_way


def safe_with_shifts(mover: Mover, most: int) -> dict[int, tuple[int, int]]:
    """The points and feet of the cheapest way to each node that risks nothing.

    A Shift is tried only where a step of a Move would provoke, or would begin another Move.
    """
    turn, leg = mover.creature.turn, mover.game.purse.leg
    left, promised = actions_left(mover.creature), turn.open_points
    reached: dict[int, tuple[int, int]] = {}
    seen: set[tuple[int, int, int]] = set()
    heap = [(0, int(turn.share * mover.unit), 0, 0, mover.start, pack(turn.gait))]
    while heap and len(reached) < most:
        give_way()
        points, ticks, shifts, feet, node, gait = heappop(heap)
        if (node, gait, shifts) in seen:
            continue
        seen.add((node, gait, shifts))
        reached.setdefault(node, (points, feet))
        for way in mover.exits(node, not feet, ()):
            target, costs, risks, _ = way
            if not (cost := costs[gait]) or cost[3] or risks & (CHECK | mover.crowd.hazard):
                continue
            then = shifts - (-(ticks + cost[0]) // mover.unit) * leg - promised
            if not risks and then <= left and (target, cost[2], shifts) not in seen:
                heappush(heap, (then, ticks + cost[0], shifts, feet + cost[1], target, cost[2]))
            worth_it = risks or (then > points and target not in reached)
            if worth_it and points < left and not cost[4].hampered:
                step = price_step(node, way, gait, shift=True)
                if not why_action_refuses(mover, step):
                    heappush(heap, (points + 1, ticks, shifts + 1, feet + FEET, target, step.gait))
    return reached
