"""Calling the GMs to say what a creature ran into. The call is public if the stop was."""

from collections.abc import Iterator, Sequence

from bot.rules import happenings as h
from bot.rules.engine.results import Happening
from bot.rules.happenings.areas import TrapMet
from bot.rules.happenings.sight import HeldUp
from bot.rules.model.encounter import Encounter
from bot.rules.position.view import view
from bot.rules.words import listed
from bot.table.command import ButtonSpec
from bot.table.commands.deciding import choices
from bot.table.events import Event, Kind
from bot.table.waits import Matter, Wait, is_mishap


def mishap_calls(
    items: Sequence[Event | Happening],
    before: Encounter,
    after: Encounter,
    buttons: list[ButtonSpec],
) -> Iterator[Event]:
    met = [pair for item in items if (pair := _met(item))]
    detail = ", ".join(dict.fromkeys(what for _, what in met))
    keys = dict.fromkeys(item.record.id for item in items if isinstance(item, h.Acted | h.Revised))
    seen = (view(after).record(key) for key in keys if is_mishap(after.record(key)))
    public = [r for r in seen if r and is_mishap(r) and not is_mishap(view(before).record(r.id))]
    for record in public:
        movers = [track.who for track in record.tracks if track.who in view(after).by_id]
        followers = (item.creature.name for item in items if isinstance(item, HeldUp))
        name = next(followers, record.name) if record.held_up else record.name
        wait = _wait(after, movers, detail).but(names=(name,), record=record.id)
        if record.party:  # What befalls the others explains nothing.
            wait = wait.but(who=[who for who in movers if after.by_id[who].name == name])
        buttons += choices(wait)
        text = f"What {name} ran into is for" if public[1:] else "Over to"
        yield Event(text=text, kind=Kind.CALL, pings=after.gms, wait=wait)
    if met and not public:
        names = tuple(dict.fromkeys(name for name, _ in met))
        movers = [creature.id for creature in after.creatures if creature.name in names]
        wait = _wait(after, movers, detail).but(names=names)
        yield Event(text="", kind=Kind.CALL, secret=True, wait=wait)


def _wait(fight: Encounter, movers: Sequence[int], detail: str) -> Wait:
    fight = fight.with_focus_on(fight.by_id[movers[0]]) if movers else fight
    spaces = tuple(fight.by_id[who].footprint for who in movers)
    return Wait(
        matter=Matter.MISHAP, who=tuple(movers), spaces=spaces, storey=fight.storey, detail=detail
    )


def _met(item: Event | Happening) -> tuple[str, str] | None:
    """Who has run into something, and what that is."""
    if isinstance(item, TrapMet) and item.sprung:
        return item.name, f"{item.area.name} at {item.square}"
    if isinstance(item, h.Bumped):
        unseen = listed(f"{other.name} at {other.at}" for other in item.unseen)
        return item.mover, unseen or f"changed ground by {item.square}"
    return None
