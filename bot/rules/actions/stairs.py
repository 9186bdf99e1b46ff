"""Taking the stairs: where a creature comes out, and what it meets there unforeseen."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from bot.rules.actions.door import hands_of
from bot.rules.actions.mount import with_partners
from bot.rules.actions.trials import cause_of, traps_in, warnings_at
from bot.rules.declined import Declined, Why
from bot.rules.model.area import Area, Trial, runs_of
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import Space, Square
from bot.rules.model.record import ActionRecord
from bot.rules.model.stops import Cause, Stop
from bot.rules.model.storey import Landing, Stairs
from bot.rules.movement.stairs import barring
from bot.rules.position.lookout import is_lookout
from bot.rules.position.occupancy import free_spaces, in_the_way, settle
from bot.rules.position.stairwells import space_of, stairs_under
from bot.rules.position.view import View, enforced, sees, view

_PLACES_BESIDE = 8


def spaces_over(fight: Encounter, creature: Creature, landing: Landing) -> Iterator[Space]:
    """Those on the floor in which a creature would be on a landing, the roomiest first."""
    there, n, (x, y) = enforced(fight.on(landing.storey)), creature.across, landing.at
    walker = creature.but(away=0, height=0, underground=False)
    corners = (Square(x - i, y - j) for j in range(min(n, y + 1)) for i in range(min(n, x + 1)))
    spaces = filter(None, (settle(there.board, walker, corner) for corner in corners))
    fits = (space for space in spaces if landing.at in space.squares)
    for space in sorted(fits, key=lambda space: space.w != space.h):
        yield space.on_storey(landing.storey - fight.storey)


def far_end(fight: Encounter, near: Square) -> Landing:
    ways = (way for way in fight.stairs_both_ways if way.near == (fight.storey, near))
    if not (way := next(ways, None)):
        raise Declined(Why.NO_STAIRS, place=near)
    return way.far


def way_out(fight: Encounter, creature: Creature, near: Square) -> Space:
    """The space in which a creature comes out. No secret decides which."""
    if not (spaces := list(spaces_over(fight, creature, far_end(fight, near)))):
        raise Declined(Why.NO_ROOM_ON_STAIRS, creature.name, place=near)

    def crowding(space: Space) -> int:
        other = barring(view(fight), creature, space)
        return 1 + (other.side != creature.side) if other else 0

    return min(spaces, key=crowding)


def check_on_stairs(fight: Encounter, creature: Creature, near: Square) -> None:
    if all(way.near.at != near for way in stairs_under(fight, creature.footprint)):
        raise Declined(Why.ROUTE_IS_STALE, creature.name)


def with_warnings(fight: Encounter, record: ActionRecord) -> ActionRecord:
    """With the known areas at the far end. Each asks its save once the creature is there."""
    return record.but(trials=dangers_at(fight, fight.by_id[record.who], record.spaces[-1]))


def _known_on(fight: Encounter, space: Space) -> View:
    """The storey of a stair's other end, with any trap there that was found from this end."""
    far, space = fight.on(fight.storey + space.away), space.on_storey(0)
    known = view(far)
    felt = (a for a in far.areas if a.found and a.catches(space) and not known.area(a.id))
    return known.but(areas=(*known.areas, *(a.but(find=None, disarm=None) for a in felt)))


def dangers_at(fight: Encounter, creature: Creature, there: Space) -> list[Trial]:
    return warnings_at(_known_on(fight, there), creature, there.on_storey(0))


def stairs_at_hand(fight: Encounter, creature: Creature) -> list[Stairs]:
    """Those that it stands on, or whose place on them a friend could give it."""
    ways = (stairs_under(fight, each.footprint) for each in hands_of(fight, creature))
    return list(dict.fromkeys(chain.from_iterable(ways))) if fight.stairs else []


def traps_across(fight: Encounter, ways: Iterable[Stairs] | None = None) -> list[Area]:
    """The found traps on the far ends of some stairs, as if each lay on the near end.

    Without `ways`, it is all the explored stairs of the storey in focus.
    """
    if ways is None:
        here = (way for way in fight.stairs_both_ways if way.near.storey == fight.storey)
        ways = (way for way in here if not fight.fog.covers(Space(*way.near.at)))
    return [
        area.but(runs=runs_of({near.at: range(1)}))
        for near, far in ways
        if (layers := fight.storeys_by_id[far.storey].layers) and layers.areas
        for area in _known_on(fight, space_of(fight, far)).areas
        if area.found and far.at in area.squares
    ]


def with_traps_across(fight: Encounter, known: View, creature: Creature) -> View:
    """A view in which a found trap on the other end of a creature's stairs is on this end."""
    return known.but(areas=(*known.areas, *traps_across(fight, stairs_at_hand(fight, creature))))


def stopped_at_the_far_end(truth: Encounter, record: ActionRecord) -> ActionRecord:
    creature, there = truth.by_id[record.who], record.spaces[-1]
    other, far = barring(truth, creature, there), truth.on(truth.storey + there.away)
    if other and not (sees(truth, other) or record.overruled):
        # One who is big comes out on whichever side of the landing has room.
        ways = stairs_under(truth, record.start)
        spaces = (s for way in ways for s in spaces_over(truth, creature, way.far))
        beside = (s for s in spaces if s.away == there.away and s.overlaps(there))
        strangers = truth.but(
            creatures=[
                c for c in truth.creatures if not (record.passes and c.side == creature.side)
            ]
        )
        if not (free := next((s for s in beside if not in_the_way(strangers, creature, s)), None)):
            return record.but(blocked=Stop(0, Cause.UNSEEN))
        step = record.steps[0]._replace(space=free, can_stop=not in_the_way(truth, creature, free))
        record, there = with_partners(truth, record.but(steps=(step,), companions=())), free
    if not is_lookout(creature):
        return record
    trap = next((trap for trap in traps_in(far) if trap.catches(there.on_storey(0))), None)
    if trap and not (record.steps[0].can_stop or record.overruled):
        # It cannot be stopped where it passes an ally, so it is stopped on the trap beside that.
        walker = creature.but(away=0, height=0)
        near = islice(free_spaces(enforced(far), walker, there.square), _PLACES_BESIDE)
        if free := next(filter(trap.catches, near), None):
            step = record.steps[0]._replace(space=free.on_storey(there.away), can_stop=True)
            record = with_partners(truth, record.but(steps=(step,), companions=()))
        else:
            trap = None
    return record.but(
        blocked=Stop(1, cause_of(truth, creature, trap)) if trap and not record.overruled else None,
        revealed=far.storeys_by_id[far.storey].is_secret,
    )


def stopped_behind_an_ally(truth: Encounter, record: ActionRecord) -> ActionRecord:
    """One who would pass an ally on the stairs stays short of it, if the far end is held."""
    if record.stop or not record.steps or record.steps[-1].can_stop or record.takes_stairs:
        return record
    creature = truth.by_id[record.who]
    ends = (way.far for way in stairs_under(truth, record.spaces[-1]))
    there = [barring(truth, creature, s) for end in ends for s in spaces_over(truth, creature, end)]
    if there and all(other and (other.side != creature.side or other.unseen) for other in there):
        return record.but(blocked=Stop(len(record.steps) - 1, Cause.UNSEEN))
    return record
