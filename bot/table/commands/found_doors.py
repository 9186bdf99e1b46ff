"""The button under a secret door that has been found, often from across the room."""

from collections.abc import Iterable

from bot.rules.actions.wayfinding import Ways, apart
from bot.rules.model.grid import Edge, Square
from bot.rules.refusal import Code, Forbidden, Refusal
from bot.table.command import ButtonSpec, Outcome, Ruled, Say
from bot.table.commands.act import RuledOut
from bot.table.commands.doors import Door
from bot.table.commands.move.typed import Move
from bot.table.context import TableContext


class OpenFound(Ruled):
    tag = "OpenFound"
    about_a_place = True

    edge: Edge

    def rule(self, table: TableContext) -> Outcome:
        outcome = Door(edge=self.edge).rule(table)
        refusal = outcome.answer.refusal if isinstance(outcome.answer, RuledOut) else None
        if not isinstance(refusal, Forbidden) or refusal.code is not Code.NO_CLOSED_DOOR:
            return outcome
        if not (who := table.named(refusal.who)):
            return outcome
        sides = filter(Ways(table.view.board, who).lead_to, self.edge.squares)
        if not (at := min(sides, key=lambda side: apart(side, who.at), default=None)):
            return outcome
        go = ButtonSpec(f"Go to {at}", GoToDoor(who=who.id, to=at, edge=self.edge))
        return Outcome(answer=Say(f"{who.name} must be next to that door first.", [go]))


class GoToDoor(Ruled):
    who: int
    to: Square
    edge: Edge

    def actors(self) -> Iterable[int]:
        return [self.who]

    def rule(self, table: TableContext) -> Outcome:
        if self.posted_on != table.encounter.storey:
            raise Refusal("That door is on another storey.")
        outcome = Move(to=str(self.to), who=self.who).rule(table)
        return outcome.but(buttons=[*outcome.buttons, ButtonSpec("Open it", Door(edge=self.edge))])
