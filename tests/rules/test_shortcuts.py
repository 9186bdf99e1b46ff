"""The quick tests that spare a search, against slow ones that are plainly right."""

from heapq import heappop, heappush
from itertools import product
from random import Random

import pytest

from bot.rules.model.actions import Action
from bot.rules.model.board import ROCK, WALLS
from bot.rules.model.grid import Edge, Level, Space, Square
from bot.rules.model.ruleset import RULESETS
from bot.rules.model.traits import Mode
from bot.rules.movement.connection import may_connect
from bot.rules.movement.packing import space_of
from bot.rules.movement.range import Sought, within_range
from bot.rules.movement.router import Request, rule_on
from bot.rules.movement.search import Goal, RouteLimits, best_route
from bot.rules.movement.step import Mover
from bot.rules.movement.work import Work
from bot.rules.position.lines import has_line, not_walled_off
from bot.rules.refusal import Forbidden
from tests.rules.scenes import fight, foe, hero, random_board, random_fight


@pytest.mark.parametrize("mode", [Mode.WALK, Mode.FLY, Mode.BURROW, Mode.CLIMB])
@pytest.mark.parametrize("size", ["medium", "large", "huge"])
def test_no_space_that_steps_lead_to_is_called_cut_off(size, mode):
    for seed in range(6):
        encounter = random_fight(Random(seed), 9, 8, others=5, size=size, fly=30, burrow=30)
        creature = encounter.creatures[0]
        mover = Mover(encounter, creature, Action.MOVE, mode)
        met, waiting = {mover.start}, [mover.start]
        while waiting:
            node = waiting.pop()
            lift = (1, -1) if space_of(node).z < 2 else (-1,)
            new = {step[0] for step in mover.exits(node, False, lift)} - met
            met, waiting = met | new, waiting + list(new)
        for square in {space_of(node).square for node in met}:
            assert may_connect(mover, creature.footprint, [square]), (seed, square)


def fewest_feet(mover, height):
    """To each square at a height, by every step in every gait, with no estimate."""
    waiting, met, found = [(0, mover.start, 0)], set(), {}
    while waiting:
        feet, node, gait = heappop(waiting)
        if (node, gait) in met:
            continue
        met.add((node, gait))
        if (space := space_of(node)).z == height:
            found.setdefault(space.square, feet)
        for target, costs, _, _ in mover.exits(
            node, False, RouteLimits(towards=height).lift(space.z)
        ):
            if cost := costs[gait]:
                heappush(waiting, (feet + cost[1], target, cost[2]))
    return found


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
@pytest.mark.parametrize("size", ["medium", "large", "huge"])
@pytest.mark.parametrize(("start", "end"), [(0, 3), (3, 0)])
def test_the_estimate_loses_no_shortest_flight(rules, size, start, end):
    dice = Random(f"{size} {start}")
    encounter = random_fight(dice, 8, 7, others=1, size=size, fly=60, maneuver="perfect")
    flier = encounter.creatures[0]
    flier = flier.but(height=5 * start, turn=flier.turn.in_game(rules.game))
    mover = Mover(encounter.but(rules=rules, creatures=[flier]), flier, Action.MOVE, Mode.FLY)
    terms = RouteLimits(towards=end).careless()
    for square, feet in fewest_feet(mover, end).items():
        assert best_route(mover, [Goal.among([square], Level(end))], terms, Work()).feet == feet


def test_a_long_climb_through_the_air_is_measured_with_little_work():
    encounter = fight(hero("B14", fly=120), map="\n".join(["." * 30] * 30))
    request, work = Request(squares=(Square(28, 27),), mode=Mode.FLY, height=60), Work()
    with pytest.raises(Forbidden) as refusal:
        rule_on(encounter, encounter.creatures[0], request, work=work)
    assert refusal.value.feet == 12 * 15 + 15 * 5 + 5
    assert work.budget - work.left < 1000


@pytest.mark.parametrize("seed", range(6))
def test_the_nearest_few_squares_are_those_of_the_whole_range(seed):
    encounter = random_fight(Random(seed), 12, 12, others=3, speed=60)
    creature = encounter.creatures[0]

    def nearest(reached):
        return sorted((reach.feet, at) for at, reach in reached.items() if at.x % 3 == 0)[:4]

    few = within_range(encounter, creature, sought=Sought(4, lambda square: square.x % 3 == 0))
    assert nearest(few) == nearest(within_range(encounter, creature, sought=Sought(999, bool)))


@pytest.mark.parametrize(("guard", "open_way"), [("C2", False), ("D1", True)])
def test_an_enemy_in_the_only_doorway_cuts_a_room_off(guard, open_way):
    encounter = fight(hero("A2"), foe("Orc", guard), map="..#..\n.....\n..#..")
    creature = encounter.creatures[0]
    mover = Mover(encounter, creature, Action.MOVE, Mode.WALK)
    ends = encounter.board.read_squares("E1:E3")
    assert may_connect(mover, creature.footprint, ends) is open_way


def walks_clear(board, a, b, start, end):
    """Whether one line, which meets no corner, crosses only open sides into open squares."""
    (x0, y0), (x1, y1) = (a.x + start[0], a.y + start[1]), (b.x + end[0], b.y + end[1])
    turns = [((x - x0) / (x1 - x0), 0) for x in range(min(a.x, b.x) + 1, max(a.x, b.x) + 1)]
    turns += [((y - y0) / (y1 - y0), 1) for y in range(min(a.y, b.y) + 1, max(a.y, b.y) + 1)]
    here = list(a)
    for _, axis in sorted(turns):
        there = here.copy()
        there[axis] += 1 if b[axis] > a[axis] else -1
        if board.terrain(there) & ROCK or board.edge_code(*Edge.between(here, there)) in WALLS:
            return False
        here = there
    return True


@pytest.mark.parametrize("seed", range(3))
def test_a_line_is_found_wherever_a_sampled_one_is_clear(seed):
    dice = Random(seed)
    board = random_board(dice, 12, 12)
    squares = [each for each in board.area.squares if not board.terrain(each) & ROCK]
    answers = set()
    for a, b in (dice.sample(squares, 2) for _ in range(100)):
        answers.add(found := has_line(board, a, b))
        assert found == has_line(board, b, a)
        if found:
            assert b in not_walled_off(board, Space(*a), 11)
        else:
            points = [(dice.random(), dice.random()) for _ in range(10)]
            assert not any(walks_clear(board, a, b, *ends) for ends in product(points, repeat=2))
    assert answers == {True, False}
