"""`/summon`."""

from functools import partial

from bot.rules.actions import intents
from bot.rules.actions.summoning import check_summons
from bot.rules.model.actions import Action
from bot.rules.position.view import figures_open
from bot.table.command import Outcome, Say
from bot.table.commands.cast import Casting
from bot.table.commands.creature.add import Add, Admit, Import, paste_form, with_portrait
from bot.table.commands.creature.names import giving_way
from bot.table.context import TableContext


class Summon(Casting):
    """It takes a creature as `/creature add` does, or else a pasted stat block."""

    add: Add = Add()
    text: str | None = None
    level: int | None = None
    rounds: int | None = None
    admit: Admit | None = None
    """The creatures, once they have been read."""

    async def run(self, table: TableContext) -> Outcome:
        table.caster(self.who)
        self.add.arrival.check(table)
        if admit := self.admit:
            return await with_portrait(table, await super().run(table), admit.saved)
        if self.add.name or self.add.saved:
            admit = await self.add.admission(table)
        elif self.text is None:
            return Outcome(answer=paste_form(self))
        else:
            admit = await Import(arrival=self.add.arrival, text=self.text).admission()
        return await self.but(admit=admit.but(numbers_namesakes=True), text=None).run(table)

    def rule(self, table: TableContext) -> Outcome:
        admit = self.admit
        assert admit
        encounter, caster = table.encounter, table.caster(self.who)
        batch = [c.sheet_only().but(side=caster.side, owner=caster.owner) for c in admit.creatures]
        if isinstance(placed := admit.lined_up(table, batch), Say):
            buttons = [b._replace(command=self.but(admit=b.command)) for b in placed.buttons]
            return Outcome(answer=placed._replace(buttons=buttons))
        creatures = tuple(c.but(id=number) for number, c in enumerate(placed, encounter.next_id))
        act = self.act(table, caster, Action.LONG_CAST)
        rounds = self.rounds or encounter.rules.game.magic.summoning.rounds or self.level
        intent = intents.Summon(act=act, creatures=creatures, level=self.level, rounds=rounds)
        outcome = self.cast(table, intent, partial(check_summons, encounter, intent))
        if not (after := outcome.encounter):
            return outcome
        come = [after.by_id[c.id] for c in creatures if c.id in after.by_id]
        after, renamed = giving_way(after, come)
        endless = "" if rounds else "With no level or rounds, it stays until /effect remove."
        report = "\n".join(filter(None, (admit.report, endless)))
        outcome = outcome.but(encounter=after, answer=Say(report) if report else None)
        return outcome.adding(*renamed).privately(admit.private and not figures_open(after, caster))
