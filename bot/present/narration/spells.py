"""Spells on creatures, and summons."""

from collections.abc import Iterator

from bot.present.narration.telling import Told, tell
from bot.present.trials import concentration_dc
from bot.rules.happenings import spells as h
from bot.rules.model.creature import Creature
from bot.rules.model.dice import dice_text
from bot.rules.position.view import figures_open, sees
from bot.rules.words import listed
from bot.table.events import Event, Kind, square_of


@tell.register
def _(enchanted: h.Enchanted, told: Told) -> Iterator[Event]:
    """A spell that is put into the past may have run out since."""
    name, fight = enchanted.name, told.after
    known = (c for c in fight.creatures if c.name in enchanted.targets and figures_open(fight, c))
    over = [c.name for c in known if all(each.name != name for each in c.enchantments)]
    if still := [target for target in enchanted.targets if target not in over]:
        yield Event(text=f"{name} is on {listed(still)}.")
    if over:
        yield Event(text=f"{name} was on {listed(over)}, and has ended since.")


@tell.register
def _(ended: h.EnchantmentEnded, told: Told) -> Iterator[Event]:
    """Once for all whom it leaves in one post, and not if a revision has only passed that way."""

    def loses_it(who: int) -> bool:
        old, new = (fight.by_id.get(who) for fight in (told.before, told.after))
        had, has = (c and any(e.name == ended.name for e in c.enchantments) for c in (old, new))
        if who == ended.creature.id and any(n.startswith(f"{who} was ") for n in told.noted):
            had = True  # This post has told of a turn that it lost.
        return bool(had and new and not has)

    def is_public(creature: Creature) -> bool:
        return sees(told.after, creature) and figures_open(told.after, creature)

    left = [c for c in told.after.creatures if loses_it(c.id)]
    unsaid = [c for c in left if f"{ended.name} on {c.id}" not in told.noted]
    alike = [c for c in unsaid if is_public(c) == is_public(ended.creature)]
    if alike:
        told.noted.update(f"{ended.name} on {c.id}" for c in alike)
        yield Event(text=f"{ended.name} ends on {listed(c.name for c in alike)}.")


@tell.register
def _(resized: h.Resized, told: Told) -> Iterator[Event]:
    old, new = (fight.by_id.get(resized.creature.id) for fight in (told.before, told.after))
    if old and new and old.size is not new.size and f"size {new.id}" not in told.noted:
        told.noted.add(f"size {new.id}")
        yield Event(
            text=f"{new.name} is {new.size.title()}, at {new.footprint}, with reach {new.reach} ft."
        )


@tell.register
def _(cramped: h.TooCramped, told: Told) -> Iterator[Event]:
    yield Event(text=f"{cramped.creature.name} has no room to grow, and stays its size.")


@tell.register
def _(unaffected: h.Unaffected, told: Told) -> Iterator[Event]:
    spell = unaffected.by or "It"
    yield Event(text=f"{spell} does nothing to {unaffected.creature.name}.")


@tell.register
def _(rolls: h.SpellRolls, told: Told) -> Iterator[Event]:
    yield Event(text=f"Roll {dice_text(rolls.dice)} for {rolls.creature.name}, and use /hp.")


@tell.register
def _(summoned: h.Summoned, told: Told) -> Iterator[Event]:
    creature = summoned.creature
    if creature.id in told.after.by_id:
        yield Event(
            text=f"{creature.name} appears at {square_of(told.after, creature)}, and acts at once."
        )


@tell.register
def _(vanished: h.Vanished, told: Told) -> Iterator[Event]:
    yield Event(text=f"{vanished.name} vanishes.")


@tell.register
def _(left: h.LeftToTheTable, told: Told) -> Iterator[Event]:
    yield Event(text=left.note)


@tell.register
def _(floated: h.FloatedDown, told: Told) -> Iterator[Event]:
    yield Event(
        text=f"{floated.creature.name} floats down to {square_of(told.after, floated.creature)}."
    )


@tell.register
def _(jumped: h.JumpedClear, told: Told) -> Iterator[Event]:
    creature, unless = jumped.creature, "" if jumped.saved else ", unless its save fails"
    yield Event(text=f"{creature.name} is clear at {square_of(told.after, creature)}{unless}.")


@tell.register
def _(due: h.MustConcentrate, told: Told) -> Iterator[Event]:
    record, bond = due.record, due.despite
    text = (
        f"{record.name} was {bond or 'hit'} as it cast, so it rolls concentration: "
        f"{concentration_dc(bond)}. The spell stands, unless that fails."
    )
    yield Event(
        text=text, kind=Kind.ASK, record=record.id, pings=told.after.controllers(record.who)
    )


@tell.register
def _(overdue: h.SaveOverdue, told: Told) -> Iterator[Event]:
    so = "I roll it" if overdue.rolled else "it counts as made"
    name, pings = overdue.creature.name, told.after.controllers(overdue.creature.id)
    yield Event(text=f"{name}'s save against {overdue.against} is overdue, so {so}.", pings=pings)
