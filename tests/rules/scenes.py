"""Scenes for tests of the rules: written out as a scene file's keys, or made at random."""

from itertools import count
from random import Random

from bot.formats.scene_file import scene_from_table
from bot.rules.model.board import Board, EdgeKind, Terrain
from bot.rules.model.creature import Creature, Riding
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import Edge, Space, read_square
from bot.rules.model.ruleset import NICHE, PATHFINDER
from bot.rules.movement.router import Request, rule_on
from bot.rules.position.occupancy import walled

GM = 1
GROUND = {
    Terrain.OPEN: 60,
    Terrain.SOLID: 9,
    Terrain.DIFFICULT: 10,
    Terrain.WATER: 5,
    **dict.fromkeys((Terrain.HEAVY, Terrain.OBSTACLE, Terrain.RAISED, Terrain.PIT), 2),
    **dict.fromkeys((Terrain.EARTH, Terrain.CLIMB, Terrain.NARROW, Terrain.TIGHT), 1),
}
EDGES = (EdgeKind.WALL, EdgeKind.WALL, EdgeKind.WINDOW, EdgeKind.LOW_WALL, EdgeKind.BARRIER)


def fight(*creatures, **keys):
    """An encounter from the keys of a scene file."""
    return Encounter.of(scene_from_table({**keys, "creatures": list(creatures)}), (GM,))


def hero(at, **keys):
    return {"name": "Hero", "at": at, **keys}


def foe(name, at, **keys):
    return {"name": name, "at": at, "side": "foes", **keys}


def ruling(encounter, path="", **options):
    """The record of the first creature's move along these squares."""
    squares = tuple(map(read_square, path.split()))
    return rule_on(encounter, encounter.creatures[0], Request(squares=squares, **options)).record


def random_board(dice, width, height):
    board = Board.blank(width, height)
    squares = board.area.squares
    kinds = dice.choices(list(GROUND), list(GROUND.values()), k=len(squares))
    edges = {
        Edge(*dice.choice(squares), dice.random() < 0.5): dice.choice(EDGES)
        for _ in range(dice.randrange(len(squares) // 5))
    }
    return board.with_terrain(dict(zip(squares, kinds, strict=True))).with_edges(edges)


def with_random_floors(dice, encounter):
    """The fight with some ledges, roofs and trenches. Everyone stays on the floor."""
    board = encounter.board
    for _ in range(5):
        block = Space(*dice.choice(board.area.squares), dice.randint(1, 4), dice.randint(1, 4))
        squares = (square for square in block.squares if board.holds(Space(*square)))
        board = board.with_floors(dict.fromkeys(squares, dice.choice([-10, -5, 5, 5, 10, 15])))
    return encounter.but(board=board)


def random_mover(dice):
    return {
        "name": "Hero",
        "size": dice.choice(["tiny", "small", "medium", "medium", "medium", "large", "large"]),
        "speed": dice.choice([15, 20, 30]),
        "swim": dice.choice([0, 0, 10, 60]),
        "feats": dice.choice([[], [], ["Nimble Moves"]]),
    }


def _random_other(dice, number):
    return {
        "name": f"Other {number}",
        "side": dice.choice(["foes", "foes", "foes", "foes", "party", "neutral"]),
        "size": dice.choice(["small", "medium", "medium", "medium", "large"]),
        "reach_weapon": dice.random() < 0.15,
        "conditions": dice.choice([[]] * 8 + [["helpless"], ["flat-footed"]]),
        "cmb": 3,
        "cmd": 14,
    }


def random_fight(dice, width, height, others, **mover):
    """A cluttered board. Its first creature is the mover, and `mover` sets some of its keys."""
    entries = [random_mover(dice) | mover, *(_random_other(dice, n) for n in range(others))]
    placed = []
    while not placed:
        board = random_board(dice, width, height)
        for entry in entries:
            creature = Creature(**entry)
            n = creature.across
            spaces = (
                Space(*square, n, n, creature.footprint.level) for square in board.area.squares
            )
            free = [
                space
                for space in spaces
                if not walled(board, creature, space)
                and not board.terrain_under(space) & (Terrain.PIT | Terrain.TIGHT)
                and not any(space.overlaps(other.footprint) for other in placed)
            ]
            if free:
                placed.append(creature.moved_to(dice.choice(free)))
            elif not placed:
                break
    rules = dice.choice([NICHE, PATHFINDER])
    return Encounter(board=board, rules=rules, gms=(GM,)).joined_by(*placed)


def with_riders(encounter):
    """Each creature that could carry one has a Small rider of its own side."""
    riders = (
        Creature(name=f"Rider {n}", side=steed.side, size="small")
        .but(riding=Riding(steed.id, steed.across))
        .moved_to(steed.footprint)
        for n, steed in enumerate(encounter.creatures)
    )
    fit = (each for each in riders if encounter.by_id[each.riding.mount].rank > each.rank)
    return encounter.joined_by(*fit)


class SeededDice:
    def __init__(self, seed):
        self._random, self._ids = Random(seed), count(1)

    def roll(self, sides):
        return self._random.randint(1, sides)

    def new_id(self):
        return f"id{next(self._ids)}"
