"""Riders and mounts. A rider fills its mount's space, and goes wherever that goes."""

from itertools import islice

from bot.rules.actions.fall import check_not_hanging
from bot.rules.actions.holding import is_beside
from bot.rules.actions.intents import Act
from bot.rules.declined import Declined, Why
from bot.rules.model.actions import Action, Takes
from bot.rules.model.creature import Creature, Riding
from bot.rules.model.encounter import S, Situation
from bot.rules.model.record import ActionRecord, Track
from bot.rules.model.sheet import NEUTRAL
from bot.rules.model.traits import Trait
from bot.rules.model.workings import Stance
from bot.rules.movement.permits import actions_left, check_turn
from bot.rules.position.occupancy import free_spaces
from bot.rules.refusal import Code, Forbidden
from bot.rules.turns.order import as_on_its_turn, is_ridden

_PLACES_TRIED = 12


def plan_mount(known: Situation, record: ActionRecord, intent: Act) -> ActionRecord:
    """Onto the creature named, or else the only one beside it that could carry it."""
    rider = known.by_id[record.who]
    if not intent.overruled:
        check_not_hanging(known, rider)
    if rider.riding or known.rider_of(rider):
        raise Declined(Why.MOUNTED_ALREADY, rider.name)
    if rider.prone:
        raise Declined(Why.MOUNTING_PRONE, rider.name)
    if intent.target is None:
        near = [
            creature for creature in known.creatures if not _cannot_carry(known, creature, rider)
        ]
        if len(near) != 1:
            raise Declined(Why.WHICH_MOUNT, rider.name)
        [steed] = near
    elif intent.target not in known.by_id:
        raise Declined(Why.UNKNOWN_TARGET, rider.name)
    elif why := _cannot_carry(known, steed := known.by_id[intent.target], rider):
        raise Declined(why, rider.name, steed.name)
    if rider.hidden != steed.hidden:
        raise Declined(Why.ONE_OF_A_PAIR_HIDDEN, rider.name, steed.name)
    _check_quick(record, rider, steed)
    track = Track(rider.id, (rider.footprint, steed.footprint), Riding(steed.id, steed.across))
    return record.but(companions=[track], target=steed.name)


def _cannot_carry(fight: Situation, steed: Creature, rider: Creature) -> Why | None:
    if steed.rank <= rider.rank or steed.swarm:
        return Why.MOUNT_TOO_SMALL
    unwilling = steed.side not in (rider.side, NEUTRAL) or steed.owner not in (None, rider.owner)
    if unwilling or steed.riding or fight.rider_of(steed) or not _upright(steed):
        return Why.MOUNT_UNFIT
    return None if is_beside(fight, rider.footprint, steed.footprint) else Why.MOUNT_TOO_FAR


def _upright(steed: Creature) -> bool:
    return not (steed.prone or steed.helpless or steed.is_borne)


def on_foot(known: Situation, rider: Creature) -> Creature:
    """The rider on the nearest free square, at the height that it was."""
    walker = rider.but(riding=None, squeezed=None)
    spaces = free_spaces(known, walker, rider.at, lambda space: not known.fog.touches(space))
    # Beside a mount in a pit, or at the foot of a cliff, is not the top of that.
    near = [s for s in islice(spaces, _PLACES_TRIED) if s.z <= rider.footprint.z + 1]
    near = near or [walker.footprint]
    return walker.moved_to(min(near, key=lambda space: abs(space.z - rider.footprint.z) > 1))


def plan_dismount(known: Situation, record: ActionRecord, intent: Act) -> ActionRecord:
    """Onto the square named beside its mount, or else the nearest."""
    rider = known.by_id[record.who]
    if not intent.overruled:
        check_not_hanging(known, rider)
    if not rider.riding:
        raise Declined(Why.NOT_MOUNTED, rider.name)
    walker = on_foot(known, rider)
    if intent.square:
        wanted = walker.but(at=intent.square)
        nearest = next(free_spaces(known, wanted, intent.square), None)
        walker = wanted if nearest == wanted.footprint else rider
    space = walker.footprint
    apart = not space.overlaps(rider.footprint) and not known.fog.touches(space)
    if not (apart and is_beside(known, rider.footprint, space)):
        raise Declined(Why.NO_ROOM_TO_DISMOUNT, rider.name, place=intent.square or rider.at)
    steed = known.by_id.get(rider.riding.mount)
    if steed:
        _check_quick(record, rider, steed)
    track = Track(rider.id, (rider.footprint, space))
    return record.but(companions=[track], target=steed.name if steed else None)


def with_partners(fight: Situation, record: ActionRecord) -> ActionRecord:
    """The record with the rider of any mount that it moves, and the mount of any rider."""
    if record.row.changes_seat:
        return record
    tracks, moved = list(record.companions), {track.who for track in record.tracks}
    for track in record.tracks:
        partner = fight.partner_of(fight.by_id[track.who])
        if partner and partner.id not in moved:
            tracks.append(Track(partner.id, track.spaces))
    return record.but(companions=tracks) if len(tracks) > len(record.companions) else record


def can_stay_seated(rider: Creature, steed: Creature) -> bool:
    return steed.rank > rider.rank and _upright(steed) and not rider.prone


def _check_quick(record: ActionRecord, rider: Creature, steed: Creature) -> None:
    """Doing it for free needs a move action to fall back on, and a mount of the next size up."""
    if record.row.takes is not Takes.NOTHING or record.overruled:
        return
    if not actions_left(rider):
        raise Declined(Why.QUICK_WITH_NO_ACTION, rider.name)
    if steed.rank > rider.rank + 1:
        raise Declined(Why.QUICK_ONTO_A_GIANT, rider.name, steed.name)


def join_turns(fight: S, record: ActionRecord) -> S:
    """A mount whose turn was over has what it left of it, for as long as its rider's lasts."""
    rider = fight.by_id[record.who]
    steed = fight.partner_of(rider)
    if not (steed and steed.turn.done and is_ridden(fight, steed)) or rider.turn.done:
        return fight
    if steed.turn.round < rider.turn.round:
        return fight  # Its turn is still to come, and now comes with its rider's.
    return fight.with_creatures(steed.but(turn=steed.turn.but(done=False, extended=True)))


def check_rider(known: Situation, steed: Creature, action: Action) -> None:
    """Raise if a mount's rider keeps it from a move: it is held, or cannot join in a charge."""
    if not (rider := known.rider_of(steed)):
        return
    for condition, effect in rider.effects.items() if rider.actions else ():
        if Trait.MOVES in effect.forbids:
            raise Forbidden(Code.CANNOT_MOVE, rider.name, here=rider.at, condition=condition)
    if rider.actions and steed.row_of(action).stance is Stance.CHARGING:
        check_turn(as_on_its_turn(known, rider), Action.ATTACK)  # They charge as one.


def as_ridden(known: Situation, steed: Creature) -> Creature:
    """A mount as its move is planned: it closes in until its rider, not itself, can attack."""
    if not (rider := known.rider_of(steed)):
        return steed
    weapons = ("reach", "reach_weapon", "close_weapon")
    return steed.but(**{name: getattr(rider, name) for name in weapons})
