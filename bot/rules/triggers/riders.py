"""Keeping a rider and its mount together, and what a ride costs the rider."""

from bot.rules.actions.mount import can_stay_seated, on_foot
from bot.rules.actions.performing import carry_out
from bot.rules.actions.unseating import hold_on, land
from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Entered, Performed, Result
from bot.rules.happenings import Unhorsed
from bot.rules.model.actions import Action, Takes
from bot.rules.model.creature import Creature, Riding
from bot.rules.model.encounter import Encounter
from bot.rules.model.traits import Feat
from bot.rules.model.workings import Stance
from bot.rules.movement.legality import begin
from bot.rules.movement.permits import actions_left
from bot.rules.position.view import enforced, sees
from bot.rules.turns.extra import back_to_own_turn


def update_riders(before: Encounter, after: Encounter, inputs: Inputs) -> Result:
    """After any change: a pair stays together, unless the mount can no longer carry its rider."""
    result = Result(after)
    for who in (creature.id for creature in after.here if creature.riding):
        result = result.then(hold_on(before, result.encounter, who, inputs))
        now = result.encounter
        steed = now.partner_of(rider := now.by_id[who])
        if not (steed and can_stay_seated(rider, steed)):
            seen = [other for other in now.creatures if other is steed or sees(now, other)]
            walker = on_foot(enforced(now.but(creatures=seen)), rider)
            entered = Entered(rider.id, (rider.footprint, walker.footprint))
            now = _without_its_riders_action(now, steed) if steed else now
            result = result.then(Result(now.with_creatures(walker), [Unhorsed(walker), entered]))
            if steed and (steed.prone or steed.helpless):
                result = result.then(land(result.encounter, who, inputs))
        elif rider.footprint != steed.footprint or rider.hidden != steed.hidden:
            # Whichever of the two has been moved or hidden, the other follows.
            old = before.by_id.get(steed.id, steed)
            stayed = (old.footprint, old.hidden) == (steed.footprint, steed.hidden)
            lead, seated = (
                rider if stayed else steed,
                rider.but(riding=Riding(steed.id, steed.across)),
            )
            pair = (one.moved_to(lead.footprint).but(hidden=lead.hidden) for one in (seated, steed))
            result = result.leaving(now.with_creatures(*pair))
    return result


def _without_its_riders_action(fight: Encounter, mount: Creature) -> Encounter:
    """A mount's share in a readied action ends as its rider comes off."""
    latest = next((record for record in reversed(fight.records) if record.who == mount.id), None)
    if not (latest and latest.row.grants_action and latest.before.number == mount.turn.number):
        return fight
    if mount.id in dict(fight.put_aside):
        on_its_own = fight.with_creatures(
            *(c.but(riding=None) for c in [fight.rider_of(mount)] if c)
        )
        return back_to_own_turn(on_its_own, mount.id).encounter
    return fight.with_creatures(mount.but(turn=mount.turn.but(done=True, owed=False)))


def spend_riders_attack(encounter: Encounter, event: Performed, inputs: Inputs) -> Result:
    """A Ride-By Attack is the rider's standard action, if its mount gets as far as the attack."""
    ride = event.record
    attacked = ride.row.feat is Feat.RIDE_BY_ATTACK and ride.pause and ride.pause <= ride.end
    if not (attacked and ride.companions):
        return Result(encounter)
    record = begin(encounter, encounter.by_id[ride.companions[0].who], Action.RIDERS_ATTACK).but(
        id=inputs.new_id("rider's attack"),
        set_off_by=ride.id,
        secret=ride.secret or ride.partly_seen,
    )
    return carry_out(encounter, record)


def share_charge(encounter: Encounter, event: Performed, inputs: Inputs) -> Result:
    """They charge as one. If that takes a whole turn, the rider has only its attack left."""
    rider = encounter.rider_of(encounter.by_id[event.record.who])
    if not rider or event.record.row.stance is not Stance.CHARGING or rider.turn.done:
        return Result(encounter)
    turn = rider.turn
    spare = max(0, actions_left(rider) - turn.game.purse.standard_cost.points)
    spare *= event.record.row.takes is Takes.BOTH
    return Result(
        encounter.with_creatures(rider.but(turn=turn.but(charged=True, others=turn.others + spare)))
    )
