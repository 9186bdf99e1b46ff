"""`/move action:teleport`, which has no route."""

from collections.abc import Iterable

from bot.rules.actions import intents
from bot.rules.model.actions import Action
from bot.rules.model.grid import Square
from bot.rules.play import apply
from bot.rules.play.planning import plan
from bot.rules.refusal import Forbidden
from bot.table.command import ButtonSpec, Outcome, Ruled, Style
from bot.table.commands.act import Preview, RuledOut, gist
from bot.table.commands.finishing import finish
from bot.table.context import TableContext

_WAYS = {"Defensively": Action.DEFENSIVE_TELEPORT, "Not a spell": Action.INNATE_TELEPORT}


class Teleport(Ruled):
    who: int
    to: Square
    action: Action
    height: int | None = None
    closing: intents.Closing = intents.Closing()
    preview: bool = False
    overruled: bool = False
    agreed: str | None = None
    """The `gist` of the preview that was confirmed."""

    def actors(self) -> Iterable[int]:
        return [self.who]

    def overrules(self) -> bool:
        return self.overruled

    def rule(self, table: TableContext) -> Outcome:
        encounter = table.as_gm("overrule") if self.overruled else table.encounter
        creature = table.plannable(self.who) if self.preview else table.controlled(self.who)
        intent = intents.Act(
            who=self.who,
            action=self.action,
            square=self.to,
            feet=self.height,
            overruled=self.overruled,
        )
        ways = [
            ButtonSpec(label, self.but(action=action, preview=False, agreed=None))
            for label, action in _WAYS.items()
            if table.controls(creature) and action is not self.action
            if action in encounter.rules.game.actions
        ]
        try:
            planned = plan(encounter, intent, self.preview, table.onlooker([self.who]))
        except Forbidden as refusal:
            overruling = self.but(overruled=True, preview=False) if ways else None
            return Outcome(answer=RuledOut(refusal, ways[-1:], table.view, intent, overruling))
        chosen = not planned.record.row.provokes or table.is_gm or self.agreed == gist(planned)
        if self.preview or not chosen:
            confirm = self.but(preview=False, agreed=gist(planned))
            buttons = [ButtonSpec("Confirm", confirm, Style.MAIN), *ways] if ways else []
            return Outcome(answer=Preview.of(table, [planned], (), buttons))
        outcome = table.acted(apply(encounter, intent, table), self.who).but(picture=True)
        outcome = finish(table, outcome, self.closing, [self.who])
        return outcome.privately(encounter.veil.touches(planned.record.companions[0].spaces[-1]))
