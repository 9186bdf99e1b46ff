"""`/map`, bare or with an overlay."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from bot.rules.model.creature import Creature
from bot.rules.model.grid import Space, Square, plain, read_areas
from bot.rules.movement.range import Reach
from bot.rules.movement.work import Work
from bot.rules.play.planning import reachable
from bot.rules.position.view import View
from bot.rules.refusal import Forbidden, Refusal
from bot.table.command import ButtonSpec, Outcome, Ruled
from bot.table.commands.looking import Look
from bot.table.context import TableContext


class Show(StrEnum):
    RANGE = "range"
    THREATS = "threats"
    FLANKS = "flanks"


class MapView(NamedTuple):
    view: View
    show: Show | None
    creature: Creature | None
    reached: Mapping[Square, Reach]
    """Where the creature can get, for `range` and `flanks`."""
    area: Space | None
    buttons: Sequence[ButtonSpec]
    cut_short: bool = False
    """It can get farther than `reached` shows."""


class ShowMap(Look):
    show: Show | None = None
    who: str | int | None = None
    area: str | None = None
    storey: str | None = None

    def focus(self, table: TableContext) -> int:
        if self.storey and not self.who:
            return table.storey_called(self.storey).id
        about_nobody = not (self.who or self.show in (Show.RANGE, Show.FLANKS) or self.public)
        return table.own_storey() if about_nobody else super().focus(table)

    def rule(self, table: TableContext) -> Outcome:
        view, creature, reached = self._view(table), self._subject(table), {}
        work = Work()
        if self.storey and table.storey_called(self.storey).id != view.storey:
            raise Refusal("That creature is on another storey. Leave out who, or storey.")
        if creature and creature.away and (self.who or self.show is not Show.THREATS):
            raise Refusal(f"{creature.name} is on another storey. Leave out storey.")
        creature = None if creature and creature.away else creature
        if creature and self.show in (Show.RANGE, Show.FLANKS):
            reached = self._range(table, creature, work)
        buttons = self._buttons(table, who=creature and creature.id)
        return self._outcome(
            MapView(view, self.show, creature, reached, self._area(table), buttons, work.ran_out)
        )

    def _subject(self, table: TableContext) -> Creature | None:
        if self.who or self.show in (Show.RANGE, Show.FLANKS):
            creature = self._seen(table, self.who)
            return self._seen(table, creature.riding.mount) if creature.riding else creature
        own = table.own_creatures() if self.show and not (table.is_gm or self.public) else []
        return self._seen(table, own[0].id) if own else None

    def _range(self, table: TableContext, seen: Creature, work: Work) -> dict[Square, Reach]:
        creature = table.plannable(seen.id)
        if not self._view(table).knows(creature):
            raise Refusal(f"{creature.name}'s speed is the GM's secret, so this stays private.")
        try:
            onlooker = table.onlooker([creature.id])
            return reachable(table.encounter, creature, onlooker, self.public, work)
        except Forbidden:
            if self.show is Show.RANGE:
                raise
            return {}

    def _area(self, table: TableContext) -> Space | None:
        board = table.encounter.board
        if not self.area or plain(self.area) == "all":
            return board.area if self.area else None
        areas = [board.require(area) for area in read_areas(self.area)]
        left, top = min(area.x for area in areas), min(area.y for area in areas)
        right, bottom = max(a.x + a.w for a in areas), max(a.y + a.h for a in areas)
        return Space(left, top, right - left, bottom - top)


class ShowRange(Ruled):
    """The Range button."""

    tag = "Range"
    changes = False

    def rule(self, table: TableContext) -> Outcome:
        table.focus((command := ShowMap(show=Show.RANGE)).focus(table))
        return command.rule(table)
