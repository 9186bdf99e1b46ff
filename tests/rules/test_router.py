"""Properties of routes, on seeded random boards."""

import math
from contextlib import suppress
from itertools import pairwise
from random import Random

import pytest

from bot.rules.model.actions import Action
from bot.rules.model.board import EDGE_CODES, ROCK, WALLS, Terrain
from bot.rules.model.grid import Edge, Square
from bot.rules.model.traits import Mode
from bot.rules.model.turn import pack
from bot.rules.movement.crowd import CHECK
from bot.rules.movement.packing import space_of
from bot.rules.movement.range import within_range
from bot.rules.movement.router import Request, rule_on
from bot.rules.movement.step import Mover
from bot.rules.refusal import Refusal
from tests.rules.scenes import random_fight, with_random_floors, with_riders

MOVERS = {
    "walking": ({}, {}),
    "large": ({"size": "large", "speed": 60}, {}),
    "huge": ({"size": "huge", "speed": 60}, {}),
    "flying": ({"fly": 40}, {"mode": "fly"}),
    "rising": ({"fly": 60, "maneuver": "good"}, {"mode": "fly", "height": 5}),
    "climbing": ({"climb": 30}, {"mode": "climb"}),
    "burrowing": ({"burrow": 30}, {"mode": "burrow"}),
    "tumbling": ({"speed": 40}, {"action": "tumble"}),
    "running": ({}, {"action": "run"}),
    "overrunning": ({"speed": 60}, {"action": "overrun"}),
}


def every_outcome(encounter, action):
    """For each square, the rank of every route that ends there. Nothing is pruned but repeats."""
    creature = encounter.creatures[0]
    mover = Mover(encounter, creature, action, Mode.WALK)
    waiting = [(mover.start, pack(creature.turn.gait), 0, 0, 0)]
    seen, ranks = set(), {}
    while waiting:
        node, gait, ticks, feet, mask = waiting.pop()
        for target, costs, provokes, _ in mover.exits(node, first=not feet):
            if step_cost := costs[gait]:
                state = (
                    target,
                    step_cost[2],
                    ticks + step_cost[0],
                    feet + step_cost[1],
                    mask | provokes,
                )
                if state[2] <= 2 * mover.unit and state not in seen:
                    seen.add(state)
                    waiting.append(state)
    for node, _, ticks, feet, mask in seen:
        if mover.can_stop(node) and not space_of(node).above:
            actions = 2 if action is Action.WITHDRAW else math.ceil(ticks / mover.unit)
            rank = actions, bool(mask & CHECK), (mask >> 1).bit_count(), feet
            ranks.setdefault(space_of(node).square, set()).add(rank)
    return ranks


def rulings(encounter, **options):
    """The first creature's move to each square that the router finds a way to."""
    creature, found = encounter.creatures[0], {}
    for square in encounter.board.area.squares:
        with suppress(Refusal):
            found[square] = rule_on(
                encounter, creature, Request(squares=(square,), **options)
            ).record
    return found


def rank_of(record):
    return record.turn_after().used, bool(record.checks), len(record.attacks), record.feet


@pytest.mark.parametrize("action", [Action.MOVE, Action.WITHDRAW, Action.TUMBLE])
@pytest.mark.parametrize("seed", range(12))
def test_the_router_agrees_with_an_exhaustive_search(seed, action):
    encounter = random_fight(Random(seed), 7, 6, others=4)
    if seed >= 8:
        encounter = with_random_floors(Random(seed), encounter)
    best = {square: min(ranks) for square, ranks in every_outcome(encounter, action).items()}
    best.pop(encounter.creatures[0].at, None)
    found = {
        square: rank_of(record) for square, record in rulings(encounter, action=action).items()
    }
    assert found == best


@pytest.mark.parametrize("seed", range(20))
def test_the_range_overlay_agrees_with_the_router(seed):
    encounter = random_fight(Random(seed), 7, 6, others=3)
    if seed >= 14:
        encounter = with_random_floors(Random(seed), encounter)
    creature = encounter.creatures[0]
    overlay = within_range(encounter, creature)
    overlay.pop(creature.at, None)
    ranks = {square: rank_of(record) for square, record in rulings(encounter).items()}
    assert overlay.keys() == ranks.keys()
    for square, (actions, check, provoked, feet) in ranks.items():
        reach = overlay[square]
        assert (reach.double, reach.safe) == (actions == 2, not check and not provoked)
        assert not reach.safe or creature.swim or reach.feet == feet


@pytest.mark.parametrize("kind", ["walking", "flying", "rising", "tumbling"])
def test_naming_the_last_step_of_a_route_adds_no_step(kind):
    keys, options = MOVERS[kind]
    named = 0
    for seed in range(6):
        encounter = with_random_floors(Random(seed), random_fight(Random(seed), 7, 6, 2, **keys))
        for record in rulings(encounter, **options).values():
            squares = [space.square for space in record.spaces]
            routed = max(record.start.gaps(record.spaces[-2])[:2]) > 1
            if routed and len(set(squares)) == len(squares):
                request = Request(squares=tuple(squares[-2:]), **options)
                again = rule_on(encounter, encounter.creatures[0], request).record
                assert (rank_of(again), again.spaces[-1]) == (rank_of(record), record.spaces[-1])
                named += 1
    assert named >= 10


def walls_between(board, squares):
    sides = (
        Edge.between(a, b)
        for a in squares
        for b in (Square(a.x + 1, a.y), Square(a.x, a.y + 1))
        if b in squares
    )
    return [edge for edge in sides if EDGE_CODES[board.edge(edge)] in WALLS]


def assert_crosses_no_wall(board, record):
    for here, there in pairwise(record.spaces):
        rock = Terrain.SOLID if there.buried else ROCK
        assert board.holds(there)
        assert not any(board.terrain(square) & rock for square in there.squares)
        assert not walls_between(board, set(there.squares))
        if not set(here.squares) & set(there.squares):
            assert max(here.gaps(there)[: 2 if there.buried else 3]) == 1
            box = {Square(x, y) for x in (here.x, there.x) for y in (here.y, there.y)}
            assert not walls_between(board, box)
            assert not any(board.terrain(square) & rock for square in box)


def assert_keeps_to_the_floors(board, record):
    for here, there in pairwise(record.spaces):
        assert there.level.floor == board.floor_under(there) <= there.z
        assert there.buried or here.buried or abs(there.z - here.z) <= 1
    assert all(step.mode in (Mode.FLY, Mode.CLIMB) for step in record.steps if step.space.above)


@pytest.mark.parametrize("floors", [False, True])
@pytest.mark.parametrize("kind", MOVERS)
def test_a_route_found_is_legal_and_crosses_no_wall(kind, floors):
    keys, options = MOVERS[kind]
    routes = squeezes = 0
    for seed in range(6):
        encounter = random_fight(Random(seed), 7, 6, others=2, **keys)
        if floors:
            encounter = with_random_floors(Random(seed), encounter)
        if seed == 5:
            encounter = with_riders(encounter)
        for square, record in rulings(encounter, **options).items():
            again = Request(route=tuple(record.spaces[1:]), **options)
            assert rule_on(encounter, encounter.creatures[0], again).record == record
            assert record.spaces[-1].square == square
            assert_crosses_no_wall(encounter.board, record)
            assert_keeps_to_the_floors(encounter.board, record)
            routes += 1
            squeezes += any(space.w != space.h for space in record.spaces)
    assert routes >= 5
    assert squeezes or floors or kind not in ("large", "huge")
