"""The maps of an encounter that has several, and the stairs between them."""

from typing import NamedTuple

from bot.rules.frozen import Frozen, derived
from bot.rules.model.area import Area
from bot.rules.model.board import Board
from bot.rules.model.fog import Fog
from bot.rules.model.grid import Square
from bot.rules.model.names import Name
from bot.rules.model.sight import Memory, Seen

GROUND, GROUND_NAME = 0, "Ground"
MOST_STOREYS = 10
MOST_STAIRS = 50


class Layers(Frozen):
    """What each storey has of its own. A scene holds those of one storey under the same names."""

    board: Board
    fog: Fog = Fog()
    memory: Memory = Memory()
    areas: tuple[Area, ...] = ()
    seen: Seen = Seen()

    @derived
    def out_of_sight(self) -> Fog:
        return out_of_sight(self.board, self.seen, self.memory)


def out_of_sight(board: Board, seen: Seen, memory: Memory) -> Fog:
    """With sight on, where players see no creature. That includes floor that they take for rock."""
    return seen.squares.complement(board).with_squares(square for square, _ in memory.cells)


class Storey(Frozen):
    id: int = GROUND
    name: Name = GROUND_NAME
    layers: Layers | None = None
    """None for the one in focus."""
    fog_when_found: Fog | None = None
    """Until one of the party has been there, it is a secret and is all under fog."""

    @property
    def is_secret(self) -> bool:
        return self.fog_when_found is not None


class Landing(NamedTuple):
    """One end of a flight of stairs."""

    storey: int
    at: Square


class Stairs(NamedTuple):
    near: Landing
    far: Landing

    def reversed(self) -> "Stairs":
        return Stairs(self.far, self.near)
