"""What gives a target its cover, for saying so. `threats.covered` rules on whether it has any."""

from enum import StrEnum, auto

from bot.rules.model.board import LOW_WALLS, ROCK, WALLS, Board, Terrain
from bot.rules.model.creature import Creature
from bot.rules.model.scene import Scene
from bot.rules.position.lines import corners_of, cuts_through
from bot.rules.position.threats import covered


class Screen(StrEnum):
    """A kind of thing on the map that gives cover."""

    WALL = auto()
    LOW_WALL = auto()
    OBSTACLE = auto()
    THICKET = auto()
    LEDGE = auto()


_MADE_OF: dict[Screen, tuple[int, frozenset[str]]] = {
    Screen.WALL: (ROCK, WALLS),
    Screen.LOW_WALL: (0, LOW_WALLS),
    Screen.OBSTACLE: (int(Terrain.OBSTACLE), frozenset()),
    Screen.THICKET: (int(Terrain.THICKET), frozenset()),
}


def _with_only(board: Board, terrain: int, edges: frozenset[str]) -> Board:
    gone = dict.fromkeys(map(ord, (WALLS | LOW_WALLS) - edges), ".")
    return board.but(
        floors="",
        cells=board.cells.translate({ord(cell): ord(cell) & terrain for cell in set(board.cells)}),
        uprights=board.uprights.translate(gone),
        flats=board.flats.translate(gone),
    )


def cover_from(scene: Scene, attacker: Creature, target: Creature) -> list[Screen | Creature]:
    """Each thing that would give a target cover by itself. Some cover takes several together."""
    found: list[Screen | Creature] = [
        screen
        for screen, parts in _MADE_OF.items()
        if covered(scene.but(board=_with_only(scene.board, *parts), creatures=()), attacker, target)
    ]
    bare = scene.but(board=Board.blank(scene.board.width, scene.board.height))
    if floors := scene.board.floors:
        bare = scene.but(board=bare.board.but(floors=floors))
        if covered(bare.but(creatures=()), attacker, target):
            return [*found, Screen.LEDGE]
    between = corners_of(attacker.footprint) + corners_of(target.footprint)
    bodies = (creature for creature in scene.here if cuts_through(between, creature.footprint))
    return found + [
        body for body in bodies if covered(bare.but(creatures=(body,)), attacker, target)
    ]
