"""A button that walks a creature to a door or a trap, and then offers to work on that."""

from collections.abc import Iterable

from bot.rules.model.grid import Square
from bot.rules.refusal import Refusal
from bot.table.command import ButtonSpec, Outcome, Ruled
from bot.table.commands.move.typed import Move
from bot.table.context import TableContext


class GoFirst(Ruled):
    who: int
    to: Square

    def next_button(self) -> ButtonSpec:
        raise NotImplementedError

    def actors(self) -> Iterable[int]:
        return [self.who]

    def rule(self, table: TableContext) -> Outcome:
        if self.posted_on != table.encounter.storey:
            raise Refusal("That is on another storey.")
        outcome = Move(to=str(self.to), who=self.who).rule(table)
        return outcome.but(buttons=[*outcome.buttons, self.next_button()])
