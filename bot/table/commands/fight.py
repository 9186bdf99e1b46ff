"""Going from exploring to a fight, and back."""

import re

from bot.rules.actions import intents
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Order
from bot.rules.model.sheet import FOES
from bot.rules.play import apply
from bot.rules.position.view import view
from bot.rules.position.watching import is_still_a_foe
from bot.rules.refusal import Refusal
from bot.rules.turns.engagement import caught_unawares
from bot.rules.words import fold
from bot.table.command import Outcome, Ruled
from bot.table.commands.turn import read_counts
from bot.table.context import TableContext
from bot.table.events import Event


class StartFight(Ruled):
    tag = "Fight"

    surprised: str | None = None
    counts: str | None = None
    order: Order = Order.INITIATIVE
    pressed: bool = False
    """A button must not start a second fight."""

    def rule(self, table: TableContext) -> Outcome:
        encounter = table.as_gm("start a fight")
        if self.pressed and not encounter.exploring:
            raise Refusal("A fight is on already. To start afresh, use /turn fight.")
        if self.pressed and not any(is_still_a_foe(c) for c in encounter.creatures):
            raise Refusal("No foe is left standing. To start a fight anyway, use /turn fight.")
        unaware = caught_unawares(encounter) if self.pressed else self._surprised(table)
        surprised = tuple(each.id for each in unaware)
        intent = intents.Fight(
            order=self.order, counts=read_counts(table, self.counts), surprised=surprised
        )
        return Outcome.of(apply(encounter, intent, table))

    def _items(self, table: TableContext) -> list[str]:
        text = self.surprised or ""
        items = [text] if table.named(text) else re.split("[,;]", text)
        return [item for item in items if item.strip()]

    def _surprised(self, table: TableContext) -> list[Creature]:
        items = (item for item in self._items(table) if table.on_side(item) or fold(item) != FOES)
        return [c for item in items for c in table.on_side(item) or table.group(item)]


class Explore(Ruled):
    tag = "Explore"

    counts: str | None = None
    pressed: bool = True
    """A button must not end a fight in which a foe is on its feet."""

    def rule(self, table: TableContext) -> Outcome:
        encounter = table.as_gm("set the order of turns")
        standing = (c for c in view(encounter).creatures if is_still_a_foe(c))
        if self.pressed and not encounter.exploring and (foe := next(standing, None)):
            raise Refusal(
                f"{foe.name} is on its feet. To end the fight, use /turn order kind:explore."
            )
        if self.counts:
            raise Refusal("Exploring has no initiative. Give counts to /turn fight.")
        if encounter.exploring:
            raise Refusal("The party is exploring already. /turn fight starts a fight.")
        outcome = Outcome.of(apply(encounter, intents.Explore(), table))
        text = "The party explores: there are no turns. Anyone can walk it with /move who:party."
        return outcome.adding(Event(text=text)).but(picture=True)
