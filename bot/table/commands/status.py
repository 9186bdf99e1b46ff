"""`/status`."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.model.creature import Creature
from bot.rules.model.sheet import PARTY
from bot.rules.position.lookout import party_storey
from bot.rules.position.view import View
from bot.table.command import ButtonSpec, Outcome
from bot.table.commands.creature.join import Join
from bot.table.commands.looking import Look
from bot.table.commands.move.typed import Pad
from bot.table.context import TableContext
from bot.table.waits import Wait


class StatusView(NamedTuple):
    view: View
    creature: Creature | None
    buttons: Sequence[ButtonSpec]
    waits: Sequence[Wait]


class Status(Look):
    who: str | int | None = None

    def focus(self, table: TableContext) -> int:
        return table.storey_of(self.who) if self.who else party_storey(table.encounter)

    async def run(self, table: TableContext) -> Outcome:
        return await asyncio.to_thread(self.rule, table, await table.waits(self.public))

    def rule(self, table: TableContext, waits: Sequence[Wait] = ()) -> Outcome:
        view = self._view(table)
        creature = self._seen(table, self.who) if self.who else None
        buttons = self._buttons(table, who=creature and creature.id)
        own = table.own_creatures()
        if own or self.public:
            buttons.append(ButtonSpec("Move", Pad()))
        free = any(c.side == PARTY and c.owner is None and not c.dead for c in view.creatures)
        if not table.is_gm and (free or not own):
            buttons.append(ButtonSpec("Join", Join()))
        waits = [wait for wait in waits if not creature or creature.id in wait.who]
        return self._outcome(StatusView(view, creature, buttons, waits))
