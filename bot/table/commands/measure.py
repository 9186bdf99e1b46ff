"""`/measure`."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.areas.ranges import check_same_storey
from bot.rules.model.creature import Creature
from bot.rules.model.grid import Space, is_square, read_square
from bot.rules.position.view import View
from bot.table.command import ButtonSpec, Outcome, Say
from bot.table.commands.looking import Look
from bot.table.context import TableContext


class Measurement(NamedTuple):
    view: View
    origin: Creature
    target: Creature
    """A square is a Medium creature with no id."""
    buttons: Sequence[ButtonSpec]


class Measure(Look):
    origin: str | int | None
    target: str

    def focus(self, table: TableContext) -> int:
        named = (e for e in (self.origin, self.target) if not (isinstance(e, str) and is_square(e)))
        return next(map(table.storey_of, named), super().focus(table))

    def rule(self, table: TableContext) -> Outcome:
        origin, target = self._end(table, self.origin), self._end(table, self.target)
        if origin.away or target.away:
            check_same_storey(table.view, origin, target)
            text = f"{origin.name} and {target.name} are neighbours, at the two ends of a stair."
            return Outcome(answer=Say(text))
        buttons = self._buttons(table, origin=origin.id or self.origin)
        return self._outcome(Measurement(self._view(table), origin, target, buttons))

    def _end(self, table: TableContext, text: str | int | None) -> Creature:
        board = table.encounter.board
        if isinstance(text, str) and is_square(text):
            square = read_square(text)
            if board.holds(Space(*square)) or not table.named(text):
                return Creature.model_validate({"name": str(square), "at": board.read_square(text)})
        return self._seen(table, text)
