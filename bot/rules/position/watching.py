"""What the table sees of a move as it is made."""

from collections.abc import Sequence

from bot.rules.model.board import Board
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter, Situation
from bot.rules.model.grid import FEET, Space
from bot.rules.model.record import ActionRecord
from bot.rules.model.sheet import NEUTRAL, PARTY
from bot.rules.model.stops import Cause, Stop
from bot.rules.model.traits import HELPLESS, Condition
from bot.rules.pauses import with_pauses
from bot.rules.position.lines import joined
from bot.rules.position.lookout import Lookout, Moment, is_lookout, moments_of
from bot.rules.position.senses import has_far_senses
from bot.rules.position.stealth import is_lurking, notices
from bot.rules.position.view import is_found, is_in_the_open, sees
from bot.rules.position.vision import carried_by

_BEATEN = HELPLESS - {Condition.ASLEEP, Condition.PARALYZED}
SIGHTING_FEET = 300
"""A longer line is dear to follow, and one who is so far off has time to come up."""


def in_sighting_line(board: Board, one: Space, other: Space) -> bool:
    return max(one.gaps(other)) * FEET <= SIGHTING_FEET and joined(board, one, other)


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
    if not truth.sight:
        return _first_spotting(truth, moments)
    lookout, foes = Lookout(truth), 0
    marked = {(mark.who, mark.space) for mark in truth.seen.marks}
    walkers = [truth.by_id[who] for who in moments[0]] if moments and truth.luck else []
    for each in truth.here:
        spotted = is_lurking(each) and any(notices(truth, one, each) for one in walkers)
        if spotted or (is_foe(each) and not (each.unseen or sees(truth, each))):
            foes |= (
                0 if (each.id, each.footprint) in marked else lookout.frame.block(each.footprint)
            )
    return lookout.first_sight(moments, foes & ~lookout.opaque.solid)


def _first_spotting(truth: Encounter, moments: Sequence[Moment]) -> int | None:
    """With sight off, only a foe who hides can be news: a line to it is what gives it away."""
    if not (truth.luck and moments):
        return None
    walkers = [truth.by_id[who] for who in moments[0]]
    lurking = (c for c in truth.here if is_lurking(c) and not truth.fog.covers(c.footprint))
    foes = [foe.footprint for foe in lurking if any(notices(truth, one, foe) for one in walkers)]
    for step, moment in enumerate(with_pauses(moments) if foes else ()):
        if any(in_sighting_line(truth.board, at, foe) for at in moment.values() for foe in foes):
            return step
    return None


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
