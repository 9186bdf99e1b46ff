"""`/status`."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.actions.concentration import sustained
from bot.rules.actions.stairs import traps_across
from bot.rules.model.area import Area
from bot.rules.model.creature import Creature
from bot.rules.model.sheet import PARTY
from bot.rules.position.lookout import party_storey
from bot.rules.position.view import View, view_on
from bot.table.command import ButtonSpec, Outcome
from bot.table.commands.creature.join import Join
from bot.table.commands.looking import Look
from bot.table.commands.move.typed import Pad
from bot.table.context import TableContext
from bot.table.waits import Wait


class Floor(NamedTuple):
    """A storey that the reader knows of."""

    view: View
    across: Sequence[Area]
    """The traps found at the other end of its stairs, which its reader sees on no storey."""


class StatusView(NamedTuple):
    view: View
    floors: Sequence[Floor]
    creature: Creature | None
    buttons: Sequence[ButtonSpec]
    waits: Sequence[Wait]
    sustains: str | None
    """The spell on which the `creature` concentrates. A view does not hold one that is on a foe."""


class Status(Look):
    who: str | int | None = None

    def focus(self, table: TableContext) -> int:
        return table.storey_of(self.who) if self.who else party_storey(table.encounter)

    async def run(self, table: TableContext) -> Outcome:
        return self.rule(table, await table.waits(self.public))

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
        known = creature if creature and view.knows(creature) else None
        sustains = sustained(table.encounter).get(known.id) if known else None
        floors = _floors(table, view)
        return self._outcome(StatusView(view, floors, creature, buttons, waits, sustains))


def _floors(table: TableContext, known: View) -> list[Floor]:
    fight = table.encounter
    views = [view_on(fight, storey, known.user) for storey in known.storeys_by_id]
    seen = {area.id for each in views for area in each.areas}
    return [
        Floor(each, [trap for trap in traps_across(fight.on(each.storey)) if trap.id not in seen])
        for each in views
    ]
