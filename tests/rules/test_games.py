"""Other ways of measuring, provoking and paying, each as a change to the usual game."""

import pickle
from dataclasses import replace
from heapq import heappop, heappush
from random import Random

import pytest

from bot.rules.actions.intents import Act, Move
from bot.rules.games.game import Once, Provoking
from bot.rules.games.purse import Legs, Purse
from bot.rules.games.two_actions import TWO_ACTIONS
from bot.rules.model.actions import ACTIONS, Action, Cost, Takes
from bot.rules.model.board import Terrain
from bot.rules.model.grid import COMPASS, FIVE_TEN_FIVE, Measure, Square, read_square
from bot.rules.model.turn import Turn
from bot.rules.movement.range import within_range
from bot.rules.movement.router import Request
from bot.rules.play import apply
from bot.rules.position.threats import threatens
from bot.rules.refusal import Forbidden
from tests.rules.scenes import SeededDice, fight, foe, hero, random_fight, ruling
from tests.rules.test_router import every_outcome, rank_of, rulings

FIVE_FIVE_FIVE = Measure(second_diagonal=0, costs_add=True)
LEAVING_REACH = Provoking(within_reach=False, once=Once.A_TURN)


def under(encounter, **changes):
    """The encounter in the usual game with some changes."""

    game = replace(TWO_ACTIONS, **changes)
    fresh = (creature.but(turn=Turn.fresh(game)) for creature in encounter.creatures)
    return encounter.with_creatures(*fresh).but(rules=encounter.rules.but(plays=game))


def cheapest_feet(start, prices, most):
    """By Dijkstra's search at 5-5-5, where `prices` has the feet to enter each open square."""
    feet_to, waiting = {}, [(0, start)]
    while waiting:
        feet, (x, y) = heappop(waiting)
        if feet <= most and (x, y) not in feet_to:
            feet_to[x, y] = feet
            for dx, dy in COMPASS.values():
                if {(x + dx, y + dy), (x + dx, y), (x, y + dy)} <= prices.keys():
                    heappush(waiting, (feet + prices[x + dx, y + dy], (x + dx, y + dy)))
    del feet_to[start]
    return feet_to


@pytest.mark.parametrize("seed", range(6))
def test_routes_and_ranges_at_five_a_diagonal_are_those_of_a_plain_search(seed):
    encounter, start = fight(hero("A1", speed=40), size="14x14"), Square(0, 0)
    squares = encounter.board.area.squares[1:]
    kinds = Random(seed).choices([Terrain.OPEN, Terrain.DIFFICULT, Terrain.SOLID], [9, 3, 1], k=195)
    ground = dict(zip(squares, kinds, strict=True))
    encounter = encounter.but(board=encounter.board.with_terrain(ground))
    encounter = under(encounter, measure=FIVE_FIVE_FIVE)
    feet = {Terrain.OPEN: 5, Terrain.DIFFICULT: 10}
    prices = {square: feet[kind] for square, kind in ground.items() if kind in feet} | {start: 5}
    best = cheapest_feet(start, prices, most=80)
    assert len(best) > 50
    assert {square: record.feet for square, record in rulings(encounter).items()} == best
    overlay = within_range(encounter, encounter.creatures[0])
    assert {square: reach.feet for square, reach in overlay.items()} == best


@pytest.mark.parametrize("changes", [{"measure": FIVE_FIVE_FIVE}, {"provoking": LEAVING_REACH}])
@pytest.mark.parametrize("seed", range(6))
def test_the_router_the_overlay_and_an_exhaustive_search_agree_in_other_games(seed, changes):
    encounter = under(random_fight(Random(seed), 7, 6, others=4), **changes)
    mover = encounter.creatures[0]
    best = {square: min(ranks) for square, ranks in every_outcome(encounter, Action.MOVE).items()}
    overlay = within_range(encounter, mover)
    best.pop(mover.at, None)
    overlay.pop(mover.at, None)
    assert {square: rank_of(record) for square, record in rulings(encounter).items()} == best
    safe = {square: not (check or provoked) for square, (_, check, provoked, _) in best.items()}
    assert {square: reach.safe for square, reach in overlay.items()} == safe


@pytest.mark.parametrize(("measure", "reached"), [(FIVE_TEN_FIVE, False), (FIVE_FIVE_FIVE, True)])
def test_reach_is_counted_by_the_measure(measure, reached):
    encounter = under(fight(hero("A1"), foe("Orc", "D4", reach=15), size="5x5"), measure=measure)
    mover, orc = encounter.creatures
    assert threatens(encounter, orc, mover.footprint) is reached


@pytest.mark.parametrize(("measure", "feet"), [(FIVE_TEN_FIVE, 20), (FIVE_FIVE_FIVE, 15)])
def test_extra_costs_multiply_or_add(measure, feet):
    encounter = fight(hero("A1", conditions=["blinded"]), size="3x1")
    board = encounter.board.with_terrain({Square(1, 0): Terrain.DIFFICULT})
    assert ruling(under(encounter.but(board=board), measure=measure), "B1").feet == feet


@pytest.mark.parametrize(
    ("once", "path", "steps"),
    [
        (Once.A_TURN, "B2 C2 D2 D3 D4 C4 B4", []),
        (Once.A_TURN, "B2 C2 C1", [(2,)]),
        (Once.A_TURN, "A3 B2 A1", [(0, 2)]),
        (Once.A_STEP, "A3 B2 A1", [(0,), (2,)]),
    ],
)
def test_where_leaving_reach_provokes_circling_is_free(once, path, steps):
    encounter = fight(hero("B3"), foe("Orc", "C3"), size="5x5")
    record = ruling(under(encounter, provoking=LEAVING_REACH._replace(once=once)), path)
    assert [attack.steps for attack in record.attacks] == steps


def test_a_turn_can_have_free_movement_that_stays_open_and_named_points_for_the_rest():
    dash, disengage = Action.FULL_ROUND, Action.CAST_DEFENSIVELY
    row, bonus = ACTIONS[Action.STANDARD], Cost(named="bonus")
    costs = {Takes.FEET: Cost(per_leg=1), Takes.STANDARD: Cost(named="action")}
    now = under(
        fight(hero("A1"), foe("Orc", "D2"), size="20x2"),
        purse=Purse(1, 1, {"action": 1, "bonus": 1}, costs, Legs.OPEN),
        actions=ACTIONS
        | {
            dash: row._replace(cost=Cost(-1, "action")),
            disengage: row._replace(cost=bonus, disengages=True),
        },
    )
    dice = SeededDice(1)

    def play(what):
        if isinstance(what, Action):
            return apply(now, Act(who=1, action=what), dice).encounter
        return apply(now, Move(who=1, request=Request(squares=[read_square(what)])), dice).encounter

    now = play("C1")
    assert play("G1").records[-1].attacks
    now = play(disengage)
    now = play("G1")
    assert not now.records[-1].attacks
    for spent in ("H1", disengage):
        with pytest.raises(Forbidden):
            play(spent)
    now = play(dash)
    now = play("M1")
    for spent in ("N1", Action.ATTACK):
        with pytest.raises(Forbidden):
            play(spent)


def test_a_turn_keeps_its_game_through_storage_and_a_child_process():
    turn = Turn.model_validate({"others": 1, "standard": True})
    assert turn.standard
    assert Turn.model_validate_json(turn.model_dump_json()) == turn
    assert pickle.loads(pickle.dumps(turn)) == turn
    with pytest.raises(ValueError, match="name of a game"):
        Turn.model_validate({"game": "chess"})
