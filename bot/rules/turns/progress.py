"""How far a fight has got, which an export keeps beside its scene."""

from enum import StrEnum
from itertools import chain
from typing import NamedTuple

from bot.rules.model.creature import Creature
from bot.rules.model.encounter import SURPRISE_ROUND, Encounter, Order, Place
from bot.rules.model.turn import Turn
from bot.rules.turns.order import in_order


class Stage(StrEnum):
    """Where a creature's turn is in the round."""

    TO_COME = "to come"
    ACTING = "acting"
    OPEN = "open"
    """It has begun, and the order does not stop for it."""
    DONE = "done"


class Entry(NamedTuple):
    name: str
    stage: Stage
    flat_footed: bool = False
    apart: bool = False


class Progress(NamedTuple):
    order: Order
    round: int
    lineup: tuple[Entry, ...]


def progress_of(fight: Encounter) -> Progress | None:
    """None if it is as a scene starts, or no fight is on."""
    if fight.exploring or (fight.order is Order.FREE and fight.round == 1):
        return None
    apart = {(place.who, place.initiative) for place in fight.lineup if place.apart}
    lineup = (
        Entry(c.name, _stage(fight, c), c.turn.flat_footed, (c.id, c.initiative) in apart)
        for c in in_order(fight)
        if not c.has_vanished
    )
    return Progress(fight.order, fight.round, tuple(lineup))


def _stage(fight: Encounter, creature: Creature) -> Stage:
    if creature.id in fight.acting and not creature.turn.done:
        return Stage.ACTING
    delaying = (r.who for r in fight.records if r.row.waits and r.row.ends_turn and r.open_prompts)
    if creature.turn.round < fight.round or creature.id in chain(delaying, *fight.paused):
        return Stage.TO_COME
    return Stage.DONE if creature.turn.done else Stage.OPEN


def taken_up(fight: Encounter, progress: Progress) -> Encounter:
    """A new encounter at that point. Nothing is set off, since those turns have begun before."""
    order, round_, lineup = progress
    entries = {entry.name: entry for entry in lineup}

    def with_its_turn(creature: Creature) -> Creature:
        entry = entries.get(creature.name, Entry(creature.name, Stage.TO_COME))
        waits = entry.stage is Stage.TO_COME and order is not Order.FREE
        turn = Turn.fresh(
            fight.rules.game,
            surprise=round_ == SURPRISE_ROUND,
            number=int(not entry.flat_footed),
            round=round_ - waits,
            done=waits or entry.stage is Stage.DONE,
            flat_footed=entry.flat_footed,
        )
        return creature.but(turn=turn)

    named = {creature.name: creature for creature in fight.creatures}
    places = (Place(named[e.name].id, named[e.name].initiative, e.apart) for e in lineup)
    acting = (named[entry.name].id for entry in lineup if entry.stage is Stage.ACTING)
    fight = fight.but(creatures=[with_its_turn(creature) for creature in fight.creatures])
    if order is Order.FREE:
        return fight.but(round=round_)
    return fight.but(
        order=order, round=round_, exploring=False, lineup=tuple(places), acting=tuple(acting)
    )
