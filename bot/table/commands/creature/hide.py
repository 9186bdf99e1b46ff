"""Placing, hiding and revealing creatures."""

from collections.abc import Sequence

from bot.formats.creature_keys import edit_creature
from bot.rules.actions.looking import found
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.model.traits import Condition
from bot.rules.position.placement import nearest_free, put
from bot.rules.position.view import known_to, sees, view
from bot.rules.refusal import Refusal
from bot.table.command import Outcome, Ruled
from bot.table.context import TableContext, about
from bot.table.events import place_of


def altered(
    before: Encounter, after: Encounter, changes: Sequence[tuple[int, str]], figure: bool = False
) -> Outcome:
    """The outcome of changes to creatures. Each is public only if it was seen from start to end."""
    events = []
    for who, text in changes:
        event = about(after, after.by_id[who], text, figure)
        events.append(event if event.secret else about(before, before.by_id[who], text))
    gone = any(
        sees(before, before.by_id[w]) and not sees(after, after.by_id[w]) for w, _ in changes
    )
    secret = gone or (figure and any(event.secret for event in events))
    return Outcome(after, events, picture=not figure).privately(secret)


class Place(Ruled):
    """Obeys no rule, costs nothing and provokes nothing."""

    who: str | None
    at: str
    height: int | None = None
    storey: str | None = None

    def focus(self, table: TableContext) -> int:
        return table.storey_called(self.storey).id if self.storey else super().focus(table)

    def rule(self, table: TableContext) -> Outcome:
        before = after = table.as_gm("place a creature")
        creatures = table.group(self.who)
        board, several = before.board, len(creatures) > 1
        squares = board.read_squares(self.at) if several else [board.read_square(self.at)]
        if 1 < len(squares) < len(creatures):
            raise Refusal(
                f"Give one square for them to stand round, or {len(creatures)}: one each."
            )
        placed = list[Creature]()
        # Those in sight go first, so that no secret one takes a square that they would have had.
        for creature in sorted(creatures, key=lambda each: not sees(before, each)):
            if self.height is not None:
                creature = edit_creature(creature, "height", str(self.height))
                creature = creature.but(underground=False)
            creature = put(after, creature.but(away=0), squares[len(placed) % len(squares)])
            if several:
                known = known_to(after, creature)
                waiting = {creature.id for creature in creatures} - {each.id for each in placed}
                others = [creature for creature in known.creatures if creature.id not in waiting]
                creature = nearest_free(known.but(creatures=others), creature)
            after = after.with_creatures(creature)
            placed.append(creature)
        changes = [(c.id, f"The GM places {c.name} at {_where(after, c)}.") for c in placed]
        secret = not all(sees(before, each) for each in placed)
        return altered(before, after, changes).privately(secret)


def _where(fight: Encounter, creature: Creature) -> str:
    """Its storey is named only to those who know of several."""
    return place_of(view(found(fight)) if sees(fight, creature) else fight, creature)


class Hide(Ruled):
    who: str | None

    def rule(self, table: TableContext) -> Outcome:
        encounter = table.as_gm("hide a creature")
        if not (
            shown := [
                creature for creature in table.group(self.who, dead_too=True) if not creature.hidden
            ]
        ):
            raise Refusal("That is hidden already. Use /creature reveal to show it.")
        if holder := next((each for each in shown if each.id in encounter.felt), None):
            raise Refusal(f"{holder.name} is holding a player's creature, which knows where it is.")
        after = encounter.with_creatures(*(each.but(hidden=True) for each in shown))
        return altered(encounter, after, [(each.id, f"{each.name} is hidden.") for each in shown])


class Reveal(Ruled):
    """Ends hiding, or else invisibility."""

    who: str | int | None

    def rule(self, table: TableContext) -> Outcome:
        before = after = table.as_gm("reveal a creature")
        if not (
            unseen := [
                creature for creature in table.group(self.who, dead_too=True) if creature.unseen
            ]
        ):
            raise Refusal("That is not hidden. If it is under fog, lift that with /terrain fog.")
        notes = []
        for creature in unseen:
            there = after.with_focus_on(creature)
            shown = _shown(there.by_id[creature.id])
            after = there.with_creatures(nearest_free(known_to(there, shown), shown)).on(
                after.storey
            )
            shown = after.by_id[creature.id]
            if not sees(after, shown):
                why = (
                    "invisible" if shown.unseen else "out of sight" if after.sight else "under fog"
                )
                notes.append(about(after, shown, f"{shown.name} is revealed, but is still {why}."))
            elif sees(before, creature):
                notes.append(about(after, shown, f"{shown.name} is no longer invisible."))
        return Outcome(after, notes, picture=True).privately(any(note.secret for note in notes))


def _shown(creature: Creature) -> Creature:
    if creature.hidden:
        return creature.but(hidden=False)
    return creature.with_condition(Condition.INVISIBLE, False)
