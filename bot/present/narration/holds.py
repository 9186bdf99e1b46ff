"""Maneuvers and holds."""

from collections.abc import Iterator

from bot.present.narration.telling import Told, tell
from bot.present.strikes import MANEUVER_VERBS
from bot.rules.happenings import holds as h
from bot.table.events import Event, square_of


@tell.register
def _(released: h.Released, told: Told) -> Iterator[Event]:
    new = told.after.by_id.get(released.creature.id)
    if new and not (new.holder or new.dead) and f"released {new.id}" not in told.noted:
        told.noted.add(f"released {new.id}")
        why = ": its holder made no check to keep it this turn" * released.neglected
        yield Event(text=f"{new.name} is no longer held, at {square_of(told.after, new)}{why}.")


@tell.register
def _(taken: h.TakenAlong, told: Told) -> Iterator[Event]:
    old, new = (fight.by_id.get(taken.creature.id) for fight in (told.before, told.after))
    if old and new and new.holder and old.footprint != new.footprint:
        if f"along {new.id}" not in told.noted:
            how = "is borne along to" if new.is_borne else "is now held at"
            yield Event(text=f"{new.name} {how} {square_of(told.after, new)}.")
        told.noted.add(f"along {new.id}")


@tell.register
def _(tripped: h.TrippedItself, told: Told) -> Iterator[Event]:
    yield Event(text=f"{tripped.creature.name} fails by 10 or more, and falls prone itself.")


@tell.register
def _(unmoved: h.Unmoved, told: Told) -> Iterator[Event]:
    yield Event(text=f"There is no room to move {unmoved.creature.name}.")


@tell.register
def _(seized: h.SeizedByTheUnseen, told: Told) -> Iterator[Event]:
    victim, (does, _) = seized.creature, MANEUVER_VERBS[seized.maneuver]
    pings = told.pings(*filter(None, [victim.owner]))
    yield Event(text=f"Something unseen {does} {victim.name}.", pings=pings)


@tell.register
def _(held: h.HeldAfterAll, told: Told) -> Iterator[Event]:
    holder = told.after.holder_of(held.creature)
    yield Event(text=f"{held.creature.name} is held by {holder.name if holder else 'something'}.")


@tell.register
def _(undone: h.SeizureUndone, told: Told) -> Iterator[Event]:
    victim, gone = undone.creature, f" {undone.gone} is out of sight again." * bool(undone.gone)
    text = f"What something unseen did to {victim.name} is undone.{gone}"
    yield Event(text=text, pings=told.pings(*filter(None, [victim.owner])))
