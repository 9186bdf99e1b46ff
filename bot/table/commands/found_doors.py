"""The button under a secret door that has been found, often from across the room."""

from bot.rules.actions.wayfinding import Ways, apart
from bot.rules.model.grid import Edge
from bot.rules.refusal import Code, Forbidden
from bot.table.command import ButtonSpec, Outcome, Ruled, Say
from bot.table.commands.act import RuledOut
from bot.table.commands.doors import Door
from bot.table.commands.going import GoFirst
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


class GoToDoor(GoFirst):
    edge: Edge

    def next_button(self) -> ButtonSpec:
        return ButtonSpec("Open it", Door(edge=self.edge))
