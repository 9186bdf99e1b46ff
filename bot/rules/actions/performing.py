"""What a record does to the table, with the answers that it has."""

from collections.abc import Iterator

from bot.rules.actions.holding import haul
from bot.rules.actions.kinds import kind_of
from bot.rules.actions.trials import with_area_effects
from bot.rules.combat.wounds import hurt
from bot.rules.engine.results import Entered, Performed, Result
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter, S, Situation
from bot.rules.model.record import ActionRecord
from bot.rules.model.traits import Condition, Mode
from bot.rules.model.workings import Challenge
from bot.rules.movement.checks import knocks_down
from bot.rules.movement.leaps import came_down_short, falls_in
from bot.rules.position.heights import fall_dice


def perform(fight: S, record: ActionRecord) -> S:
    """The fight after an action, which is kept as its newest record. No trigger runs."""
    actor = fight.by_id[record.who].but(turn=record.turn_after())
    fight = fight.with_creatures(actor)
    for strike in record.strikes:
        if strike.harm and (victim := fight.by_id.get(strike.target)):
            fight = fight.with_creatures(hurt(victim, strike.harm, strike.is_critical))
    if record.foiled:
        return fight.with_record(record)
    fight = fight.with_creatures(*_moved(fight, record))
    for who, prone in _postures(fight, record):
        if (creature := fight.by_id.get(who)) and creature.prone != prone:
            fight = fight.with_creatures(creature.with_condition(Condition.PRONE, prone))
    drags = record.steps and record.load
    after: S = (haul if drags else kind_of(record.row).effects)(fight, record)
    return with_area_effects(after, record).with_record(record)


def carry_out(encounter: Encounter, record: ActionRecord) -> Result:
    """Perform a record that has its prompts, with the events that the triggers listen for."""
    tracks = ((track.who, track.spaces[: record.end_of(track) + 1]) for track in record.tracks)
    moved = () if record.foiled else tracks
    entered = (Entered(who, spaces, record) for who, spaces in moved if len(set(spaces)) > 1)
    return Result(perform(encounter, record), [Performed(record), *entered])


def _moved(fight: Situation, record: ActionRecord) -> Iterator[Creature]:
    for track in record.tracks:
        if (creature := fight.by_id.get(track.who)) and (end := record.end_of(track)):
            climbs = track.who == record.who and any(
                step.mode is Mode.CLIMB for step in record.taken[-1:]
            )
            seated = creature.but(riding=track.seat) if record.row.changes_seat else creature
            yield seated.moved_to(track.spaces[end], climbs)


def _postures(fight: Situation, record: ActionRecord) -> Iterator[tuple[int, bool]]:
    """Whom it leaves prone, or no longer so."""
    row = record.row
    if row.leaves_prone is not None:
        yield record.who, row.leaves_prone
    for who, feet in falls_in(fight.board, record).items():
        flies = row.pushes and who in fight.by_id and fight.by_id[who].fly
        if (fall_dice(feet) and not flies) or came_down_short(record):
            yield who, True
    for check in record.results:
        if knocks_down(check) and check.step < record.end and check.against:
            yield check.against, True
        if check.formula is Challenge.ROUGH_LANDING and check.passed is False:
            yield record.who, True
    if record.tripped:
        yield record.who, True
