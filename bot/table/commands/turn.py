"""`/turn`: the order of turns, and passing the turn on."""

import re
from collections.abc import Iterator, Sequence

from bot.formats.creature_keys import edit_creature
from bot.formats.values import read_items, some_of
from bot.rules.actions import intents
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter, Order
from bot.rules.play import apply
from bot.rules.position.view import sees
from bot.rules.refusal import Refusal
from bot.rules.turns.order import in_order, is_due, is_ridden, yet_to_act
from bot.rules.words import listed, quoted
from bot.table.command import MOST_OPTIONS, ButtonSpec, Outcome, Ruled, Say, as_menu
from bot.table.context import TableContext
from bot.table.events import Event, place
from bot.table.moments import TURN_OVER

_ORDERS = {
    Order.FREE: "The order is free: everyone acts when they can.",
    Order.INITIATIVE: "Turns go by initiative.",
    Order.BLOCKS: "Turns go by initiative, and neighbours on one side act in any order.",
}


def _check_stamp(encounter: Encounter, stamp: int | None) -> None:
    if stamp not in (None, encounter.stamp):
        raise Refusal(TURN_OVER)


class Next(Ruled):
    tag = "Next"

    stamp: int | None = None

    def rule(self, table: TableContext) -> Outcome:
        encounter = table.as_gm("pass the turn on")
        _check_stamp(encounter, self.stamp)
        return Outcome.of(apply(encounter, intents.NextTurn(), table))


def with_counts(creatures: Sequence[Creature]) -> str:
    """`Rogue 18, Goblin 1 at 12`."""
    return ", ".join(
        f"{each.name}{' at' if each.name[-1].isdigit() else ''} {each.initiative}"
        for each in creatures
    )


class SetOrder(Ruled):
    order: Order | None = None
    counts: str | None = None
    """Initiative counts, such as `Rogue 18, Goblin* 12`."""

    def rule(self, table: TableContext) -> Outcome:
        before = table.as_gm("set the order of turns")
        order = self.order or (Order.INITIATIVE if before.order is Order.FREE else before.order)
        if order is before.order and not (self.counts or before.exploring):
            raise Refusal(f"{_ORDERS[order]} To change it, choose a kind or give counts.")
        counts = read_counts(table, self.counts)
        result = apply(before, intents.SetOrder(order=order, counts=counts), table)
        after, text = result.encounter, _ORDERS[order]
        fighters = [c for c in in_order(after) if c.initiative is not None and not c.dead]
        fighters = [fighter for fighter in fighters if not is_ridden(after, fighter)]
        seen = [fighter for fighter in fighters if sees(after, fighter)]
        unseen = [fighter for fighter in fighters if not sees(after, fighter)]
        if order is not Order.FREE:
            text += f" The order: {with_counts(seen) or 'empty'}."
        only_unseen = order is before.order and not any(each.id in counts for each in seen)
        only_unseen = only_unseen and not before.exploring
        events = [Event(text=text, secret=only_unseen)]
        if unseen and order is not Order.FREE:
            events.append(Event(text=f"Unseen: {with_counts(unseen)}.", secret=True))
        return Outcome.of(result).but(events=[*events, *result.happenings])


def _count_items(text: str | None) -> Iterator[tuple[str, str]]:
    for item in map(str, read_items(text or "", "counts")):
        if not (parts := re.fullmatch(r"(.+?)[\s:=]+([+-]?[0-9]+)", item)):
            raise Refusal(f"I can't read {quoted(item)}. Write counts like Rogue 18, Ogre 12.")
        yield parts[1], parts[2]


def read_counts(table: TableContext, text: str | None) -> dict[int, int]:
    return {
        creature.id: edit_creature(creature, "initiative", count).initiative or 0
        for who, count in _count_items(text)
        for creature in table.group(who)
    }


class Done(Ruled):
    """Ends a creature's turn. From a GM who names nobody, it ends that of all their own."""

    tag = "Done"

    who: str | None = None
    stamp: int | None = None
    """It is the button under the announcement of that turn."""
    acting: int | None = None
    """For how many that was announced. Any more are back from a delay, on posts of their own."""

    def rule(self, table: TableContext) -> Outcome:
        if self.stamp is not None:
            return self._pressed(table, self.stamp)
        due = [c for c in table.likely(table.own_creatures()) if is_due(table.encounter, c)]
        has_none = table.is_gm and not (self.who or due or table.encounter.exploring)
        if has_none and (others := yet_to_act(table.view)):
            raise Refusal(_not_the_gms(others))
        if self.who or not (table.is_gm and due):
            return _end_turns(table, table.group(self.who))
        due = [
            creature for creature in due if creature.owner == due[0].owner
        ]  # A GM's character goes apart.
        table.mind_secrets(due)
        return _end_turns(table, due)

    def _pressed(self, table: TableContext, stamp: int) -> Outcome:
        _check_stamp(table.encounter, stamp)
        meant = self._meant(table)
        if not (due := [each for each in meant if not each.turn.done]):
            return _end_turns(table, meant[:1])  # That says why not.
        owner = due[0].owner
        if not owner or len(due if owner == table.caller.user else meant) == 1:
            return _end_turns(table, due)
        options = (
            ButtonSpec(
                creature.name, Finish(who=creature.id, stamp=stamp), note=place(creature.footprint)
            )
            for creature in due[:MOST_OPTIONS]
        )
        menu = as_menu("Choose a creature", options)
        return Outcome(answer=Say("Whose turn do you want to end?", menu))

    def _meant(self, table: TableContext) -> list[Creature]:
        """The caller's among those of the post. Done or not, so that two taps mean the same."""
        seen = table.view
        ids = seen.by_id if seen.order is Order.FREE else seen.acting[: self.acting]
        posted = [each for each in map(table.creature, ids) if not is_ridden(seen, each)]
        if own := [each for each in posted if each.owner == table.caller.user]:
            return own
        if table.is_gm and (unowned := [each for each in posted if not each.owner]):
            return unowned
        if seen.order is Order.FREE or not posted:
            way = "Go on with /turn next" if table.is_gm else "See /status"
            raise Refusal(f"You have no creature whose turn it is. {way}.")
        if not table.is_gm:
            names = listed(each.name for each in posted[:5])
            raise Refusal(f"That button ends the turn of {names}. Wait for yours, or see /status.")
        return posted


def _not_the_gms(due: Sequence[Creature]) -> str:
    names = some_of((creature.name for creature in due), 6)
    return (
        f"The table is waiting for {names}, and for no creature of yours. "
        f"To end a player's turn, use /turn done who:{due[0].name}. "
        "To move the table on, use /turn next."
    )


class Finish(Ruled):
    """The same for one creature: out of several, or back from a delay."""

    who: int
    stamp: int

    def rule(self, table: TableContext) -> Outcome:
        _check_stamp(table.encounter, self.stamp)
        return _end_turns(table, [table.creature(self.who)])


def _end_turns(table: TableContext, creatures: Sequence[Creature]) -> Outcome:
    who = tuple(table.controlled(creature.id).id for creature in creatures)
    return Outcome.of(apply(table.encounter, intents.EndTurn(who=who), table))


class Delay(Ruled):
    who: str | None = None

    def rule(self, table: TableContext) -> Outcome:
        intent = intents.Delay(who=table.controlled(self.who).id)
        return Outcome.of(apply(table.encounter, intent, table))
