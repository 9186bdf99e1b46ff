"""A stat block whose name is in the party already: a new sheet for that creature, or another."""

from bot.formats.values import some_of
from bot.rules.actions.updating import has_same_figures, with_sheet
from bot.rules.model.creature import Creature
from bot.rules.model.sheet import PARTY
from bot.rules.refusal import Refusal
from bot.rules.words import fold
from bot.table.command import ButtonSpec, Outcome, Ruled, Say, Style
from bot.table.commands.creature.add import Admit, Import
from bot.table.context import TableContext, about

_MOST_BUTTONS = 15


class ImportOrUpdate(Import):
    async def _admit(self, table: TableContext, admit: Admit) -> Outcome:
        if _namesakes(table, admit):
            return Outcome(answer=_offer(table, admit))
        return await admit.run(table)


def _namesakes(table: TableContext, admit: Admit) -> list[Creature]:
    """Those of the party who have a block's name, unless the options ask for new creatures."""
    arrival = admit.arrival
    if arrival.count > 1 or fold(arrival.side or PARTY) != PARTY:
        return []
    names = {fold(each.name) for each in admit.creatures}
    party = (each for each in table.view.creatures if each.side == PARTY and not each.summons)
    return [each for each in party if fold(each.name) in names]


def _offer(table: TableContext, admit: Admit) -> Say:
    """What can be done with the blocks that are left."""
    there = _namesakes(table, admit)
    own = [each for each in there if table.controls(each)]
    lines = [admit.report]
    if there:
        lines.append(f"The party has {some_of(each.name for each in there)} already.")
    if own:
        lines.append("Update replaces the sheet. Its place, player, wounds and effects stay.")
    if others := [each.name for each in there if not table.controls(each)]:
        lines.append(f"Only its player or a GM can update {some_of(others)}.")
    choices = [(f"Update {each.name}", (each,)) for each in own[:_MOST_BUTTONS]]
    every = [(f"Update all {len(own)}", tuple(own))] if len(own) > 1 else []
    buttons = [
        ButtonSpec(label, Update(admit=admit, olds=olds), Style.MAIN)
        for label, olds in (*every, *choices)
    ]
    return Say("\n".join(lines), [*buttons, ButtonSpec(_adding(admit, bool(there)), admit)])


def _adding(admit: Admit, namesakes: bool) -> str:
    first, *others = admit.creatures
    if others:
        return f"Add all {len(admit.creatures)} as new creatures"
    return "Add as another creature" if namesakes else f"Add {first.name}"


class Update(Ruled):
    admit: Admit
    """All the blocks that have not been used yet."""
    olds: tuple[Creature, ...]
    """As they were when this was offered."""

    def focus(self, table: TableContext) -> int:
        return table.storey_of(self.olds[0].id)

    def rule(self, table: TableContext) -> Outcome:
        self.admit.check_game(table)
        after, left, events = table.encounter, list(self.admit.creatures), []
        for old in [_as_it_is_now(table, each) for each in self.olds]:
            sheet = next(each for each in left if fold(each.name) == fold(old.name))
            left.remove(sheet)
            after = after.with_creatures(new := with_sheet(after, old, sheet))
            events.append(about(after, new, f"{new.name} has a new sheet."))
        answer = Say(self.admit.report)
        if left:
            answer = _offer(table, self.admit.but(creatures=left))
        return Outcome(after, events, picture=True, answer=answer)


def _as_it_is_now(table: TableContext, offered: Creature) -> Creature:
    """A late press must not reach another creature, or wipe out a newer sheet."""
    now = table.controlled(offered.id)
    if (now.name, now.side) != (offered.name, offered.side) or not has_same_figures(now, offered):
        raise Refusal(f"{offered.name} has changed since that import. Import the block again.")
    return now
