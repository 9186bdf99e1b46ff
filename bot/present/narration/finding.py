"""Searches, traps and ambushes."""

from collections.abc import Iterator

from bot.present.narration.telling import Told, tell
from bot.rules.happenings import finding as h
from bot.rules.model.area import Area
from bot.rules.model.grid import BEYOND
from bot.rules.words import listed
from bot.table.command import ButtonSpec, Style
from bot.table.commands.deciding import choices
from bot.table.commands.found_doors import OpenFound
from bot.table.commands.traps import disable_button
from bot.table.events import Event, square_of
from bot.table.waits import Matter, Wait


def _seen_squares(trap: Area, told: Told) -> list[str]:
    return [str(at) for at in sorted((told.after.area(trap.id) or trap).squares)]


def _offer_to_disable(trap: Area, told: Told) -> None:
    if (known := told.after.area(trap.id)) and known.found:
        told.buttons.append(disable_button(known))


@tell.register
def _(searched: h.Searched, told: Told) -> Iterator[Event]:
    things = [f"{trap.name} at {_seen_squares(trap, told)[0]}" for trap in searched.traps]
    things += (f"a secret door at {edge}" for edge in searched.doors)
    things += (f"{name} at {BEYOND}" for name in searched.beyond)
    for trap in searched.traps[:2]:
        _offer_to_disable(trap, told)
    told.buttons += map(disable_button, searched.across[:1])
    for edge in searched.doors[:1]:
        told.buttons.append(ButtonSpec("Open it", OpenFound(edge=edge), Style.MAIN))
    found = listed([*things, *searched.creatures]) or "nothing new"
    yield Event(text=f"{searched.record.name} finds {found}.")


@tell.register
def _(near: h.SearchedNear, told: Told) -> Iterator[Event]:
    yield Event(
        text=f"{near.searcher} has searched, with Perception {near.total}, near what has no DC: "
        f"{listed(near.things)}. If that finds it, reveal it."
    )


@tell.register
def _(sprung: h.TrapSprung, told: Told) -> Iterator[Event]:
    _offer_to_disable(sprung.trap, told)
    where = sprung.square if told.after.area(sprung.trap.id) or not told.after.stairs else BEYOND
    yield Event(text=f"{sprung.name} sets off {sprung.trap.name} at {where}.")


@tell.register
def _(disarmed: h.Disarmed, told: Told) -> Iterator[Event]:
    yield Event(text=f"{disarmed.record.target} is disabled.")


@tell.register
def _(asked: h.DisarmingAsked, told: Told) -> Iterator[Event]:
    record = asked.record
    wait = Wait(
        matter=Matter.MISHAP, who=(record.who,), names=(record.name,), spaces=(record.start,)
    )
    wait = wait.but(storey=record.storey, detail=f"{record.target}, which /area remove takes away")
    told.buttons += choices(wait)
    what = "goes off, and what that does" if asked.sprung else "has no DC, so whether that works"
    yield Event(text=f"{record.target} {what} is for", pings=told.after.gms, wait=wait)


@tell.register
def _(spotted: h.Spotted, told: Told) -> Iterator[Event]:
    yield Event(text=f"Noticed by {listed(spotted.spotters)}: {listed(spotted.foes)}.")


@tell.register
def _(made: h.MadeRoom, told: Told) -> Iterator[Event]:
    where = square_of(told.after, made.creature)
    yield Event(text=f"{made.creature.name} makes room for {made.other}, and is at {where}.")


@tell.register
def _(unnoticed: h.Unnoticed, told: Told) -> Iterator[Event]:
    ids, names = zip(*unnoticed.foes, strict=True)
    wait = Wait(matter=Matter.FOES_SIGHTED, who=ids, names=names, storey=told.after.storey)
    text = f"The party is in sight of {listed(names)}, and nobody has noticed that."
    yield Event(text=f"{text} In a fight, whoever has seen no foe is surprised.", wait=wait)
