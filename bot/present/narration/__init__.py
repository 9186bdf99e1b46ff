"""The engine's happenings in plain sentences, each worded from the view of those who hear it."""

from collections.abc import Sequence

from bot.present.narration import (
    actions,
    answers,
    finding,
    holds,
    spells,
    surroundings,
    turns,
    wounds,
)
from bot.present.narration.mishaps import mishap_calls
from bot.present.narration.telling import Told, tell
from bot.rules import happenings as h
from bot.rules.actions.traps import where_it_lies
from bot.rules.engine.results import Happening
from bot.rules.happenings.areas import AreaEnded
from bot.rules.happenings.finding import Disarmed, TrapSprung
from bot.rules.happenings.holds import Released, TakenAlong
from bot.rules.happenings.sight import DoorMoved
from bot.rules.happenings.spells import JumpedClear, Resized, Summoned, Vanished
from bot.rules.happenings.wounds import HealthChanged, HitByTheUnseen
from bot.rules.model.encounter import Encounter
from bot.rules.position.view import gm_view, view
from bot.table.command import ButtonSpec
from bot.table.events import Event
from bot.table.referee import Narration

# Importing these registers their words.
__all__ = [
    "actions",
    "answers",
    "finding",
    "holds",
    "narrate",
    "spells",
    "surroundings",
    "turns",
    "wounds",
]
_WORTH_A_PICTURE = (
    *(h.TurnCame, h.CameIntoSight, AreaEnded, DoorMoved),
    *(Disarmed, TrapSprung),
    *(JumpedClear, Resized, Summoned, Vanished, Released, TakenAlong),
)


def narrate(
    items: Sequence[Event | Happening], before: Encounter, after: Encounter, caller: int
) -> Narration:
    events, buttons, noted = list[Event](), list[ButtonSpec](), set[str]()
    # If the turn passes or hit points change more than once, only the last is news.
    passed: list[Happening] = [item for item in items if isinstance(item, h.TurnCame)]
    del passed[-1:]
    passed += _superseded_health(items)
    for item in (item for item in items if not any(item is came for came in passed)):
        if isinstance(item, Event):
            events.append(item)
            continue
        secret, owner = h.secrecy_of(after, item)
        states = (_where_it_happened(fight, after, item) for fight in (before, after))
        views = (gm_view(e) if secret and not owner else view(e, owner) for e in states)
        told = Told(next(views), next(views), caller, buttons, noted)
        events += (each.but(secret=secret, owner=owner) for each in tell(item, told))
    # A GM who changes an answer has not chosen to walk anybody into a trap.
    if after.gms and (caller not in after.gms or any(isinstance(i, h.Revised) for i in items)):
        events += mishap_calls(items, before, after, buttons)
    picture = any(isinstance(item, _WORTH_A_PICTURE) for item in items)
    return Narration(events, [b for n, b in enumerate(buttons) if b not in buttons[:n]], picture)


def _where_it_happened(fight: Encounter, after: Encounter, happening: Happening) -> Encounter:
    """With the storey in focus on which an action has ended, or its creature or its trap is."""
    storey = after.storey
    if isinstance(happening, h.OfAction | h.OfCreature) and after.storeys:
        if isinstance(happening, h.OfAction):
            record = happening.record
            storey = record.storey + record.spaces[record.end].away
        elif creature := after.by_id.get(happening.creature.id):
            storey = after.storey_of(creature)
    elif isinstance(happening, TrapSprung):
        there = where_it_lies(after, happening.trap.id).storey
        storey = storey if after.storeys_by_id[there].is_secret else there
    return fight.on(storey) if storey in fight.storeys_by_id else fight


def _superseded_health(items: Sequence[Event | Happening]) -> list[HealthChanged]:
    changes = [item for item in items if isinstance(item, HealthChanged | HitByTheUnseen)]
    last = {change.creature.id: change for change in changes}
    return [c for c in changes if isinstance(c, HealthChanged) and last[c.creature.id] is not c]
