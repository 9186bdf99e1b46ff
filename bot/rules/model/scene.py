"""A scene: a board, a ruleset and the creatures on it. Of several storeys, one is in focus."""

from collections.abc import Callable
from operator import attrgetter
from typing import Annotated, Any, Self

from pydantic import Field, ValidationInfo, field_validator

from bot.rules.frozen import Frozen, derived
from bot.rules.model.area import Area
from bot.rules.model.board import Board, Terrain
from bot.rules.model.creature import Creature
from bot.rules.model.fog import Fog
from bot.rules.model.grid import FEET
from bot.rules.model.names import Name
from bot.rules.model.ruleset import NICHE, Ruleset
from bot.rules.model.sight import Memory
from bot.rules.model.storey import GROUND, MOST_STAIRS, MOST_STOREYS, Layers, Stairs, Storey

MAX_CREATURES = 200


def grounded(board: Board, creature: Creature) -> Creature:
    """The creature with the floor that a board has under it. Fog leaves it the one that it had."""
    if creature.away or not (board.floors or creature.floor):
        return creature
    feet = board.floor_under(creature.footprint) * FEET
    if feet == creature.floor or (not feet and board.terrain(creature.at) == Terrain.FOG):
        return creature
    return creature.but(floor=feet)


def _all_grounded(board: Board, creatures: tuple[Creature, ...]) -> tuple[Creature, ...]:
    if board.floors or any(map(attrgetter("floor"), creatures)):
        return tuple(grounded(board, creature) for creature in creatures)
    return creatures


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
    storey: int = GROUND
    """The id of the one in focus, whose board, fog, memory and areas are those above."""
    storeys: Annotated[tuple[Storey, ...], Field(max_length=MOST_STOREYS)] = ()
    """All of them, or none if there is only the one."""
    stairs: Annotated[tuple[Stairs, ...], Field(max_length=MOST_STAIRS)] = ()

    @field_validator("creatures")
    @classmethod
    def _on_their_floors(
        cls, creatures: tuple[Creature, ...], info: ValidationInfo
    ) -> tuple[Creature, ...]:
        board = info.data.get("board")
        return _all_grounded(board, creatures) if board else creatures

    def but(self, **changes: Any) -> Self:
        """Whatever moves a creature or a floor, each creature then knows the floor under it."""
        if "board" in changes or "creatures" in changes:
            board = changes.get("board", self.board)
            creatures = tuple(changes.get("creatures", self.creatures))
            changes["creatures"] = _all_grounded(board, creatures)
        return super().but(**changes)

    @derived
    def here(self) -> tuple[Creature, ...]:
        """The creatures on the storey in focus."""
        return tuple(c for c in self.creatures if not c.away) if self.storeys else self.creatures

    @derived
    def storeys_by_id(self) -> dict[int, Storey]:
        return {storey.id: storey for storey in self.storeys or [Storey()]}

    @derived
    def stairs_both_ways(self) -> list[Stairs]:
        return [way for stairs in self.stairs for way in (stairs, stairs.reversed())]

    @derived
    def _in_other_focus(self) -> dict[int, Self]:
        return {}

    def on(self, storey: int) -> Self:
        """The same scene with a storey in focus."""
        if storey == self.storey:
            return self
        if storey not in self._in_other_focus:
            self._in_other_focus[storey] = self._refocused(self.storeys_by_id[storey])
        focused: Self = self._in_other_focus[storey]
        return focused

    def _refocused(self, new: Storey) -> Self:
        names = Layers.model_fields.keys() & type(self).model_fields.keys()
        layers = Layers(**{name: getattr(self, name) for name in names})
        changed = self.storeys_by_id[self.storey].but(layers=layers), new.but(layers=None)
        creatures = (c.but(away=self.storey_of(c) - new.id) for c in self.creatures)
        assert new.layers
        return Frozen.but(
            self,
            **{name: getattr(new.layers, name) for name in names},
            storey=new.id,
            storeys=tuple((self.storeys_by_id | {each.id: each for each in changed}).values()),
            creatures=[grounded(new.layers.board, creature) for creature in creatures],
        )

    def storey_of(self, creature: Creature) -> int:
        return self.storey + creature.away

    def with_focus_on(self, creature: Creature) -> Self:
        return self.on(self.storey_of(creature))

    def with_storey(self, changed: Storey) -> Self:
        """A copy with a storey in place of the one that has its id, or else as the last."""
        return self.but(storeys=tuple((self.storeys_by_id | {changed.id: changed}).values()))

    def changing_each_storey(self, change: Callable[[Self], Self]) -> Self:
        """A copy with a change made to each storey in turn, while that is in focus."""
        scene = self
        for storey in self.storeys_by_id:
            scene = change(scene.on(storey))
        return scene.on(self.storey)

    @property
    def boards(self) -> list[Board]:
        """Of all its storeys, with the one in focus first."""
        return [self.board, *(storey.layers.board for storey in self.storeys if storey.layers)]

    def area(self, area_id: str) -> Area | None:
        return next((area for area in self.areas if area.id == area_id), None)

    def with_area(self, area_id: str, area: Area | None) -> Self:
        """A copy with an area in place of the one that has this id, or without that for None."""
        areas = {area.id: area for area in self.areas} | {area_id: area}
        return self.but(areas=tuple(filter(None, areas.values())))

    @property
    def pictures(self) -> set[str]:
        """The digests of the backgrounds and the portraits."""
        used = [board.background for board in self.boards]
        used += (creature.portrait for creature in self.creatures)
        return {digest for digest in used if digest}
