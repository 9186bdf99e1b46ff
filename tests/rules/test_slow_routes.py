"""Turns of movement on random boards come out as a referee with the book rules them.

`FIVEFOOT_SEEDS=200` hunts on 10,000 boards for each ruleset.
"""

import os
from collections import Counter
from itertools import product
from random import Random

import pytest

from bot.rules.actions.intents import Act, Move
from bot.rules.model.actions import Action
from bot.rules.model.board import Board, EdgeKind, Terrain
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import Edge, Square
from bot.rules.model.ruleset import RULESETS
from bot.rules.model.traits import Mode, Skill
from bot.rules.movement.router import Request
from bot.rules.play import apply
from bot.rules.refusal import Refusal
from tests.rules import slow_routes as book
from tests.rules.random_fights import SteadyDice

SEEDS = range(50 * int(os.environ.get("FIVEFOOT_SEEDS", "4")))
GROUND = {"difficult": 0.2, "water": 0.12, "climb": 0.06, "narrow": 0.06}
ACTIONS = {"shift": Action.STEP, "fly": Action.MOVE}
ON_THE_SPOT = {
    "stand": Action.STAND,
    "dash": Action.DASH_FIRST,
    "disengage": Action.DISENGAGE_FIRST,
}


def some(rng, choices, chance):
    """Half of all boards have none."""
    chance *= rng.random() < 0.5
    return {choice for choice in choices if rng.random() < chance}


def random_other(rng, at, fifth, walled):
    size = rng.choice(["tiny", "small", "medium", "medium", "medium", "large", "large", "huge"])
    side = rng.choice(["foes"] * 5 + ["party", "party", "neutral"])
    states = ["unconscious", "dead", "stunned", "blinded", "incapacitated" if fifth else "sickened"]
    other = book.Body(side, at, size, state=rng.choice([""] * 15 + states))
    if fifth:
        other.reaches = rng.choice([(5,), (5,), (5,), (10,), (5, 10), (5, 15), (10, 15)])
    elif not walled:  # The referee traces cover from afar only past rock.
        other.reaches = ({"tiny": 0, "large": 10, "huge": 15}.get(size, 5),)
        other.pike = size == "medium" and rng.random() < 0.25
    return other


def random_field(rng, fifth):
    """A big mover has no walls to squeeze between, and no board has both walls and rock."""
    width, height = rng.choice([(6, 5), (8, 4), (7, 6), (10, 3)])
    squares = list(product(range(width), range(height)))
    size = rng.choice(["tiny", "small", "medium", "medium", "medium", "medium", "large"])
    sides = [((x, y), (x + i, y + j)) for x, y in squares for i, j in ((1, 0), (0, 1))]
    rock = some(rng, squares, 0.15 * (size != "large"))
    inner = [side for side in sides if side[1] in squares]
    walls = some(rng, inner, 0.12 * (size != "large" and not rock))
    free = set(squares) - rock
    ground = {kind: some(rng, sorted(free), chance) for kind, chance in GROUND.items()}
    ground["narrow"] = set() if size == "large" else ground["narrow"]
    ground["water"] -= ground["climb"]
    speeds = {
        "walk": rng.choice([15, 20, 25, 30, 30, 40] if fifth else [5, 10, 15, 15, 20, 30, 40]),
        "swim": rng.choice([0, 0, 20, 40]),
        "climb": rng.choice([0, 0, 15, 30]),
        "fly": rng.choice([0, 0, 20, 60]) * fifth,
    }
    field = book.Field(set(free), rock, walls, ground, book.Body("party", None, size), speeds)
    while not field.mover.at or not field.mover.squares() <= free:
        field.mover.at = rng.choice(squares)
    free -= field.mover.squares() | ground["narrow"]
    for _ in range(rng.randint(1, 8)):
        other = random_other(rng, rng.choice(squares), fifth, bool(walls))
        if other.squares() <= free and not any(other.squares() >= set(wall) for wall in walls):
            field.others.append(other)
            free -= other.squares()
    return field


def as_an_encounter(field, rules, **mover):
    width, height = (max(axis) + 1 for axis in zip(*field.floor, *field.rock, strict=True))
    terrain = dict.fromkeys(field.rock, Terrain.SOLID)
    for kind, squares in field.ground.items():
        terrain |= {at: terrain.get(at, Terrain.OPEN) | Terrain[kind.upper()] for at in squares}
    board = Board.blank(width, height).with_terrain({Square(*at): t for at, t in terrain.items()})
    walls = (Edge.between(Square(*one), Square(*other)) for one, other in field.walls)
    speeds = {"speed" if mode == "walk" else mode: feet for mode, feet in field.speeds.items()}
    own = {"at": field.mover.at, "size": field.mover.size, "skills": dict.fromkeys(Skill, 30)}
    others = (
        Creature(
            name=f"Other {number}",
            **{name: getattr(other, name) for name in ("at", "side", "size")},
            reach=other.reaches[-1],
            inner_reaches=other.reaches[:-1],
            reach_weapon=other.pike,
            conditions=[other.state] if other.state else [],
            auto=False,
        )
        for number, other in enumerate(field.others)
    )
    board = board.with_edges(dict.fromkeys(walls, EdgeKind.WALL))
    empty = Encounter(board=board, rules=rules, gms=(1,))
    return empty.joined_by(Creature(name="Hero", **own, **speeds, **mover), *others)


def set_up(rng, name):
    """The same board for the referee and for the bot, and the moves of their game."""
    fifth, rules, prone = name.startswith("5e"), RULESETS[name], rng.random() < 0.2
    field, conditions = random_field(rng, fifth), ["prone"] * prone
    if not fifth:
        staggered = rng.random() < 0.15
        encounter = as_an_encounter(field, rules, conditions=conditions + ["staggered"] * staggered)
        return book.Niche(field, prone, staggered), encounter, ["move"] * 5 + ["shift"]
    alternates, cunning, level = rng.random() < 0.4, rng.random() < 0.3, rng.choice([0, 0, 0, 1, 2])
    encounter = as_an_encounter(
        field,
        rules.but(diagonals="5-10-5") if alternates else rules,
        conditions=conditions,
        feats=["Cunning Action"] * cunning,
        exhaustion=level,
    )
    moves = ["move"] * 4 + ["dash", "dash", "disengage"] + ["fly"] * 2 * bool(field.speeds["fly"])
    return book.Fifth(field, int(name[-4:]), alternates, prone, cunning, level), encounter, moves


def random_route(rng, referee, action):
    """Nearly all of its steps are legal."""
    way, route = referee.start(action), []
    for _ in range(rng.choice([1, 2, 3, 4, 6, 9])):
        around = [(way.at[0] + dx, way.at[1] + dy) for dx, dy in book.AROUND]
        legal = [after for there in around for after in referee.onward(way, there, action)]
        if not legal and route and rng.random() < 0.6:
            break
        if legal and rng.random() < 0.95:
            way = rng.choice(legal)
        else:
            on_the_map = referee.field.floor | referee.field.rock
            way = way._replace(at=rng.choice([at for at in around if at in on_the_map]))
        route.append(way.at)
    return route


def tried(encounter, intent):
    try:
        return apply(encounter, intent, SteadyDice(20, len(encounter.ledger))).encounter
    except Refusal:
        return None


def retraced(referee, record, action):
    """The way that the bot went, and the step at which each foe is first provoked."""
    way, attacks = referee.start(action), {}
    for number, step in enumerate(record.steps):
        ways = referee.onward(way, tuple(step.space.square), action)
        [way] = (after for after in ways if after.shifts - way.shifts == step.shift)
        for foe in way.provoked:
            attacks.setdefault(f"Other {referee.field.others.index(foe)}", number)
    return way, attacks


def compare_a_move(rng, referee, encounter, action, tally):
    insists, here = rng.random() < 0.4, referee.way.at
    mode = Mode.FLY if action == "fly" else Mode.WALK
    request = Request(action=ACTIONS.get(action, action), mode=mode, insists=insists)
    if action == "fly" or rng.random() < 0.45:  # The referee knows no way over anybody's head.
        route = random_route(rng, referee, action)
        request, ways = request.but(squares=route, literal=True), referee.follow(route, action)
    else:
        near = (at for at in sorted(referee.field.floor - {here}))
        far = 10 if action == "crawl" else rng.choice([15, 25, 50])
        goal = rng.choice([at for at in near if referee.within(far, here, at)] or [(0, 0)])
        route, request = [goal], request.but(squares=[goal])
        ways = referee.to(goal, action) if goal != here else []
    after = tried(encounter, Move(who=1, request=request, named=True))
    assert bool(after) == bool(ways), request
    if not after:
        tally["refused"] += 1
        return encounter
    [record] = (each for each in after.records if not encounter.record(each.id))
    way, attacks = retraced(referee, record, action)
    assert {attack.name: attack.steps[0] for attack in record.attacks} == attacks, request
    assert after.by_id[1].at == way.at == route[-1], request
    in_points = isinstance(referee, book.Niche)
    paid = after.by_id[1].turn.used - record.before.used if in_points else record.feet
    assert paid == referee.cost(way, action), request
    best = min(referee.rank(each, action, insists) for each in ways)
    assert referee.rank(way, action, insists) == best, request
    assert referee.take(action, way)
    tally.update([action, *["provoked"] * bool(attacks), *(step.mode for step in record.steps)])
    tally["mixed"] += 0 < way.shifts < len(record.steps)
    return after


def compare_a_turn(name, seed, tally):
    rng = Random(seed)
    referee, encounter, moves = set_up(rng, name)
    for _ in range(3):
        action = rng.choice(moves)
        if action in ON_THE_SPOT and (referee.prone or rng.random() < 0.3):
            on_the_spot = True
        else:
            action = rng.choice(["stand", "crawl"]) if referee.prone else action
            on_the_spot = action == "stand"
        if on_the_spot:
            after = tried(encounter, Act(who=1, action=ON_THE_SPOT[action]))
            assert bool(after) == referee.take(action), action
            encounter = after or encounter
            tally[action] += bool(after)
        else:
            encounter = compare_a_move(rng, referee, encounter, action, tally)


@pytest.mark.parametrize(
    ("name", "its_own"),
    [
        ("5e 2014", {"dash", "disengage", "fly"}),
        ("5e 2024", {"dash", "disengage", "fly"}),
        ("niche points", {"shift", "mixed"}),
    ],
)
def test_routes_come_out_as_the_book_has_them(name, its_own):
    tally = Counter()
    for seed in SEEDS:
        try:
            compare_a_turn(name, seed, tally)
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
    usual = {"move", "stand", "crawl", "swim", "climb", "provoked", "refused"}
    assert (+tally).keys() >= usual | its_own
