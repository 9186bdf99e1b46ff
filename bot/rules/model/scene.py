"""A scene: a board, a ruleset and the creatures on it."""

from typing import Any, Self

from pydantic import ValidationInfo, field_validator

from bot.rules.frozen import Frozen
from bot.rules.model.area import Area
from bot.rules.model.board import Board, Terrain
from bot.rules.model.creature import Creature
from bot.rules.model.fog import Fog
from bot.rules.model.grid import FEET
from bot.rules.model.names import Name
from bot.rules.model.ruleset import NICHE, Ruleset
from bot.rules.model.sight import Memory

MAX_CREATURES = 200


def grounded(board: Board, creature: Creature) -> Creature:
    """The creature with the floor that a board has under it. Fog leaves it the one that it had."""
    if not (board.floors or creature.floor):
        return creature
    feet = board.floor_under(creature.footprint) * FEET
    if feet == creature.floor or (not feet and board.terrain(creature.at) == Terrain.FOG):
        return creature
    return creature.but(floor=feet)


class Scene(Frozen):
    """What a scene file holds, and all that a question of position needs."""

    name: Name = "Encounter"
    rules: Ruleset = NICHE
    board: Board
    fog: Fog = Fog()
    sight: bool = False
    """The fog lifts by what the players' creatures see."""
    explored: bool = False
    """With sight and no fog, it starts with all of the map explored, rather than none."""
    memory: Memory = Memory()
    exploring: bool = False
    """No fight is on: the order is free, and moves take no actions and provoke nothing."""
    open_figures: bool = False
    """Players may know the foes' figures."""
    table_dice: bool = False
    """The table rolls its own attacks, damage and saves, so the bot rolls none."""
    creatures: tuple[Creature, ...] = ()
    areas: tuple[Area, ...] = ()
    """Outside an encounter, they know creatures by their places in the list, counted from 1."""
    march: tuple[int, ...] = ()
    """The party's marching order, leader first. It knows creatures as the areas do."""

    @field_validator("creatures")
    @classmethod
    def _on_their_floors(
        cls, creatures: tuple[Creature, ...], info: ValidationInfo
    ) -> tuple[Creature, ...]:
        board = info.data.get("board")
        return tuple(grounded(board, creature) for creature in creatures) if board else creatures

    def but(self, **changes: Any) -> Self:
        """Whatever moves a creature or a floor, each creature then knows the floor under it."""
        if "board" in changes or "creatures" in changes:
            board = changes.get("board", self.board)
            creatures = changes["creatures"] = tuple(changes.get("creatures", self.creatures))
            if board.floors or any(creature.floor for creature in creatures):
                changes["creatures"] = tuple(grounded(board, creature) for creature in creatures)
        return super().but(**changes)

    def area(self, area_id: str) -> Area | None:
        return next((area for area in self.areas if area.id == area_id), None)

    def with_area(self, area_id: str, area: Area | None) -> Self:
        """A copy with an area in place of the one that has this id, or without that for None."""
        areas = {area.id: area for area in self.areas} | {area_id: area}
        return self.but(areas=tuple(filter(None, areas.values())))

    @property
    def pictures(self) -> set[str]:
        """The digests of the background and the portraits."""
        used = (self.board.background, *(creature.portrait for creature in self.creatures))
        return {digest for digest in used if digest}
