"""A Ride-By Attack is the mount's move, and the rider's standard action."""

from bot.rules.model.actions import Action
from bot.rules.model.encounter import Encounter
from bot.rules.model.record import ActionRecord
from bot.rules.model.traits import Feat
from bot.rules.movement.legality import begin
from bot.rules.play.cutting import revert
from bot.rules.play.happenings import Dice
from bot.rules.play.outcomes import perform


def with_riders_attacks(before: Encounter, after: Encounter, dice: Dice) -> Encounter:
    """After any change: a rider has spent its action just if its mount got as far as the attack."""
    for ride in after.records:
        if ride.pause and ride.row.feat is Feat.RIDE_BY_ATTACK and ride != before.record(ride.id):
            after = _paid_for(after, ride, ride.pause <= ride.end, dice)
    return after


def _paid_for(encounter: Encounter, ride: ActionRecord, attacks: bool, dice: Dice) -> Encounter:
    for record in encounter.records:
        if record.set_off_by == ride.id and record.action is Action.RIDERS_ATTACK:
            return encounter if attacks else revert(encounter, record)[0]
    rider = next((encounter.by_id.get(each.who) for each in ride.companions), None)
    if not (attacks and rider and ride in encounter.records_this_turn(encounter.by_id[ride.who])):
        return encounter
    record = begin(encounter, rider, Action.RIDERS_ATTACK).but(
        id=dice.new_id(), set_off_by=ride.id, secret=ride.secret or ride.partly_seen
    )
    return perform(encounter, record)
