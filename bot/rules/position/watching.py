"""What the table sees of a move as it is made."""

from collections.abc import Iterator, Sequence

from bot.rules.model.board import Board
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter, Situation
from bot.rules.model.grid import FEET, Space
from bot.rules.model.record import ActionRecord
from bot.rules.model.sheet import NEUTRAL, PARTY
from bot.rules.model.stops import Cause, Stop
from bot.rules.model.traits import HELPLESS, Condition
from bot.rules.position.lines import joined
from bot.rules.position.lookout import Lookout, Moment, is_lookout, moments_of
from bot.rules.position.senses import has_far_senses
from bot.rules.position.stealth import is_lurking, notices
from bot.rules.position.view import is_found, is_in_the_open, sees
from bot.rules.position.vision import carried_by

_BEATEN = HELPLESS - {Condition.ASLEEP, Condition.PARALYZED}
SIGHTING_FEET = 300
"""A longer line is dear to follow, and one who is so far off has time to come up."""


def _in_range(one: Space, other: Space) -> bool:
    return max(one.gaps(other)) * FEET <= SIGHTING_FEET


def in_sighting_line(board: Board, one: Space, other: Space) -> bool:
    return _in_range(one, other) and joined(board, one, other)


def is_foe(creature: Creature) -> bool:
    hostile = creature.side not in (PARTY, NEUTRAL) and creature.owner is None
    return hostile and Condition.DEAD not in creature.conditions


def changes_sight(fight: Situation, who: int) -> bool:
    creature = fight.by_id[who]
    return is_lookout(creature) or any(carried_by(fight, creature, creature.footprint))


def veiled_steps(truth: Encounter, record: ActionRecord) -> list[int]:
    """Which of the spaces of a creature's action the table does not see."""
    creature = truth.by_id[record.who]
    if creature.owner or (truth.sight and is_lookout(creature)):
        return []
    if record.takes_stairs:
        ends = enumerate(creature.moved_to(space) for space in record.spaces)
        return [step for step, there in ends if not is_in_the_open(truth, there)]
    if creature.invisible and not creature.hidden:
        found = [is_found(truth, creature.moved_to(space)) for space in record.spaces]
        if any(found):
            lost = (step for step, is_known in enumerate(found) if not is_known)
            return sorted({*lost, *_under_the_veil(truth, creature, record)})
    return _under_the_veil(truth, creature, record)


def _under_the_veil(truth: Encounter, creature: Creature, record: ActionRecord) -> list[int]:
    veiled = [step for step, space in enumerate(record.spaces) if truth.veil.covers(space)]
    if truth.stairs:
        there = (creature.moved_to(record.spaces[step]) for step in veiled)
        veiled = [n for n, c in zip(veiled, there, strict=True) if not is_in_the_open(truth, c)]
    sensed = any(has_far_senses(other) for other in truth.here if is_lookout(other))
    if truth.sight and veiled and (sensed or changes_sight(truth, creature.id)):
        lookout, spaces = Lookout(truth), record.spaces
        blocks = {step: lookout.frame.block(spaces[step]) for step in veiled}
        return [n for n in veiled if not lookout.sees([{creature.id: spaces[n]}], blocks[n])]
    return veiled


def first_sighting(truth: Encounter, moments: Sequence[Moment]) -> int | None:
    """The first of some moments at which a foe is seen, unless it is where its mark has it."""
    steps = list(_spottings(truth, moments))
    if truth.sight:
        lookout, foes = Lookout(truth), 0
        marked = {(mark.who, mark.space) for mark in truth.seen.marks}
        for each in truth.here:
            new = is_foe(each) and not (each.unseen or sees(truth, each))
            if new and (each.id, each.footprint) not in marked:
                foes |= lookout.frame.block(each.footprint)
        steps.append(lookout.first_sight(moments, foes & ~lookout.opaque.solid))
    return min((step for step in steps if step is not None), default=None)


def _spottings(truth: Encounter, moments: Sequence[Moment]) -> Iterator[int | None]:
    """For each hiding foe that one of the walkers would notice, the moment at which it does."""
    walkers = [truth.by_id[who] for who in moments[0]] if moments and truth.luck else []
    for foe in filter(is_lurking, truth.here) if walkers else ():
        space, keen = foe.footprint, [one.id for one in walkers if notices(truth, one, foe)]
        near = [n for n, at in enumerate(moments) if any(_in_range(at[w], space) for w in keen)]
        if near and truth.sight:
            lookout = Lookout(truth)
            block = lookout.frame.block(space) & ~lookout.opaque.solid
            step = lookout.first_sight([moments[n] for n in near], block)
            yield None if step is None else near[step]
        elif not truth.fog.covers(space):  # With sight off, a line to it gives it away.
            lines = ((n, at) for n in near for at in moments[n].values())
            yield next((n for n, at in lines if joined(truth.board, at, space)), None)


def stopped_by_sight(truth: Encounter, record: ActionRecord) -> ActionRecord:
    """While exploring, a walk stops at the step from which a foe is first seen."""
    if not (
        (truth.sight or truth.luck) and truth.exploring and is_lookout(truth.by_id[record.who])
    ):
        return record
    step = first_sighting(truth, moments_of(record)[1:]) if record.end else None
    if step is None or step + 1 == record.end or record.overruled:
        return record
    # It falls back from an ally's square, so it goes on to where it can stand and still see.
    free = (n for n in range(step, record.end) if record.steps[n].can_stop)
    return record.but(blocked=Stop(next(free) + 1, Cause.SIGHTED))


def is_beaten(creature: Creature) -> bool:
    """One who is only asleep or held may be up again at any moment."""
    return creature.helpless and not _BEATEN.isdisjoint(creature.conditions)


def is_still_a_foe(creature: Creature) -> bool:
    return is_foe(creature) and not is_beaten(creature)
