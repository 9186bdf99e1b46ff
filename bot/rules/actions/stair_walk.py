"""A walking party takes the stairs: its leader looks first, and the rest come out round it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from bot.rules.actions.looking import found, look
from bot.rules.actions.marching import UNSAFE, alone, route_for
from bot.rules.actions.mount import with_partners
from bot.rules.actions.performing import perform
from bot.rules.actions.stairs import dangers_at, spaces_over, stopped_at_the_far_end, way_out
from bot.rules.actions.wayfinding import Ways
from bot.rules.model.actions import Action
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import Space, Square
from bot.rules.model.record import ActionRecord, Track
from bot.rules.model.stops import Cause, Stop
from bot.rules.model.storey import Landing
from bot.rules.movement.request import Request
from bot.rules.movement.router import rule_on
from bot.rules.movement.work import Work
from bot.rules.position.lookout import is_lookout
from bot.rules.position.occupancy import free_spaces, in_the_way
from bot.rules.position.view import View, known_to, sees, view
from bot.rules.position.watching import is_still_a_foe
from bot.rules.refusal import Refusal


def up_the_stairs(
    fight: Encounter, leader: Creature, followers: Sequence[Creature], near: Square
) -> ActionRecord:
    """The walk's record. If the leader meets a trap or sees a foe, the others stay below."""
    there = way_out(fight, leader, near)
    for danger in dangers_at(fight, leader, there)[:1]:
        raise Refusal(
            f"{leader.name} would enter {danger.name} at the other end of the stairs. "
            "Each who dares must take them by itself, with a new move."
        )
    request = Request(action=Action.DOUBLE, stairs=near, route=(there,), passes=True)
    record = rule_on(known_to(fight, leader), leader, request).record
    record = stopped_at_the_far_end(fight, record)
    there, known = record.spaces[-1], view(_on_arrival(fight, with_partners(fight, record)))
    way = record.steps[0]
    if in_the_way(known, leader, there.on_storey(0)) and not record.stop:
        free = next(places_near(known, leader, there.square), there)
        way = way._replace(space=free.on_storey(there.away), can_stop=True)
        known = known.with_creatures(leader.moved_to(free.on_storey(0)))
    record = record.but(steps=(way,), passes=False, companions=())
    if not record.stop:  # It may have come out somewhere else.
        record = stopped_at_the_far_end(fight, record)
    record = stopped_by_new_foes(fight, with_partners(fight, record))
    tracks = []
    for follower in () if record.stop else followers:
        if not _can_follow(fight, follower, near):
            continue
        if space := next(places_near(known, follower, there.square), None):
            known = known.with_creatures(follower.moved_to(space))
            tracks.append(Track(follower.id, (follower.footprint, space.on_storey(there.away))))
    return with_partners(fight, record.but(companions=tracks))


def stopped_by_new_foes(fight: Encounter, record: ActionRecord) -> ActionRecord:
    """A leg of a move over stairs is its last, if it ends in sight of a foe that was unseen."""
    if record.stop or record.overruled or not is_lookout(fight.by_id[record.who]):
        return record
    after = _on_arrival(fight, record)
    foes = (c for c in after.creatures if is_still_a_foe(c) and sees(after, c))
    if any(not sees(fight, fight.by_id[foe.id]) for foe in foes):
        return record.but(blocked=Stop(len(record.steps), Cause.SIGHTED))
    return record


def _on_arrival(fight: Encounter, record: ActionRecord) -> Encounter:
    """With the storey on which a record ends in focus, and all that is seen from there."""
    before = fight.on(fight.storey + record.spaces[-1].away)
    return look(before, found(perform(fight, record).on(before.storey))).encounter


def _can_follow(fight: Encounter, follower: Creature, near: Square) -> bool:
    """Whether it can get to the stairs with no check or hazard on the way."""
    spaces = spaces_over(fight, follower, Landing(fight.storey, near))
    for at in [space.square for space in spaces] or [near]:
        with suppress(Refusal):
            way_out(fight, follower, near)
            if at == follower.at:
                return True
            way = route_for(alone(fight, follower), follower.id, Request(squares=(at,)), Work())
            if not (way.checks or way.trials):
                return True
    return False


def places_near(known: View, creature: Creature, landing: Square) -> Iterator[Space]:
    """Safe floor that can be walked to from a landing, nearest first."""
    walker = creature.but(at=landing, away=0, height=0, squeezed=None)
    ways = Ways(known.board, walker)

    def is_safe(space: Space) -> bool:
        return ways.lead_to(space.square) and not known.board.terrain_under(space) & UNSAFE

    return free_spaces(known, walker, landing, is_safe)
