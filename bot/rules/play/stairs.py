"""A move to another storey, as legs: to the stairs, across them, and on from there."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count

from bot.rules.actions.intents import Move, Walk
from bot.rules.actions.stairs import spaces_over, way_out
from bot.rules.actions.wayfinding import Ways, apart
from bot.rules.declined import Declined, Why
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import Space, Square
from bot.rules.model.ledger import Declaration
from bot.rules.model.storey import Landing, Stairs
from bot.rules.movement.request import Request
from bot.rules.position.lookout import is_lookout
from bot.rules.position.occupancy import in_the_way
from bot.rules.position.placement import nearest_free
from bot.rules.position.stairwells import stands_on
from bot.rules.position.threats import reaches_space
from bot.rules.position.view import known_ground, view

_SHUT_OFF = 1000
"""The squares that are added to a way that no known open ground makes, so that it comes last."""


def stairs_known_to(fight: Encounter, creature: Creature) -> list[Stairs]:
    """The GM's own creatures know them all."""
    known = view(fight) if is_lookout(creature) else fight
    ends = {way.near for way in known.stairs_both_ways}
    return [
        way
        for way in fight.stairs_both_ways
        if way.near in ends and not (is_lookout(creature) and _is_unexplored(fight, way.near))
    ]


def _is_unexplored(fight: Encounter, end: Landing) -> bool:
    return (fight.storeys_by_id[end.storey].layers or fight).fog.covers(Space(*end.at))


def _walks(fight: Encounter, creature: Creature, start: Landing, ends: list[Square]) -> list[int]:
    """About how many squares it is to each of some others on a storey."""
    there = fight.on(start.storey)
    board = known_ground(there) if is_lookout(creature) else there.board
    ways = Ways(board, creature.but(at=start.at))
    steps = ((ways.steps_to(end), end) for end in ends)
    return [_SHUT_OFF + apart(start.at, end) if n is None else n for n, end in steps]


def flights(
    fight: Encounter, creature: Creature, storey: int | None, aim: Square | None = None
) -> list[Stairs]:
    """The stairs to take, in order, to a square or a storey. For none, it is the nearest."""
    known, home = stairs_known_to(fight, creature), fight.storey_of(creature)
    order, passed = count(), set[Landing]()
    waiting: list[tuple[int, int, Landing | None, list[Stairs]]]
    waiting = [(0, next(order), Landing(home, creature.at), [])]
    while waiting:
        squares, _, here, taken = heappop(waiting)
        if not here or (taken and not aim and storey in (None, here.storey)):
            return taken
        if here not in passed:
            passed.add(here)
            onward = [way for way in known if way.near.storey == here.storey]
            goal = [aim] if aim and here.storey == storey else []
            walks = _walks(fight, creature, here, [way.near.at for way in onward] + goal)
            for walk, way in zip(walks, onward, strict=False):
                heappush(waiting, (squares + walk + 2, next(order), way.far, [*taken, way]))
            for walk in walks[len(onward) :]:
                heappush(waiting, (squares + walk, next(order), None, taken))
    raise Declined(Why.NO_STAIRS, creature.name)


def changes_storey(fight: Encounter, creature: Creature, request: Request) -> bool:
    """Whether a move has yet to be made into legs."""
    target = fight.by_id.get(request.target or 0)
    storey = fight.storey_of(target) if target else request.storey
    return not request.goes_on and storey not in (None, fight.storey_of(creature))


def legs_of(fight: Encounter, move: Move) -> list[Move]:
    """The moves that make one up, of which there is one unless it goes to another storey."""
    creature, request = fight.by_id[move.who], move.request
    if not changes_storey(fight, creature, request):
        return [move]
    target = fight.by_id.get(request.target or 0)
    storey = fight.storey_of(target) if target else request.storey
    fight, aim = fight.with_focus_on(creature), target.at if target else None
    creature, target = fight.by_id[move.who], fight.by_id.get(request.target or 0)
    aim = aim or next(iter(request.squares), None)
    if request.stairs:
        ways = [
            way
            for way in stairs_known_to(fight, creature)
            if way.near == (fight.storey, request.stairs)
        ]
    else:
        ways = flights(fight, creature, storey, aim)
    requests = list(_requests(fight, creature, request.but(storey=None, stairs=None), ways))
    if not requests:
        return [move.asking(storey=None)]
    last = len(requests) - 1
    return [
        move.but(
            request=leg.but(goes_on=bool(n), passes=n < last),
            named=move.named or last > 0,
            rolls=() if n else move.rolls,
        )
        for n, leg in enumerate(requests)
    ]


def _requests(
    fight: Encounter, creature: Creature, whole: Request, ways: list[Stairs]
) -> Iterator[Request]:
    leg = whole.but(squares=(), target=None, height=None, literal=False)
    for near, far in ways:
        target = fight.by_id.get(whole.target or 0)
        if not stands_on(fight, creature.footprint, near):
            spaces = spaces_over(fight, creature, near)
            nearest = min(spaces, key=lambda s: apart(s.square, creature.at), default=None)
            creature = creature.moved_to(nearest or Space(*near.at))
            yield leg.but(squares=(creature.at,), height=0 if creature.fly else None)
        if target and reaches_space(fight, creature, target.footprint):
            return
        creature = creature.moved_to(way_out(fight, creature, near.at).on_storey(0))
        yield leg.but(stairs=near.at)
        fight = fight.on(far.storey)
    target, known = fight.by_id.get(whole.target or 0), view(fight)
    taken = in_the_way(known, creature, creature.footprint)
    if (target and (taken or not reaches_space(fight, creature, target.footprint))) or (
        whole.squares and whole.squares != (creature.at,)
    ):
        yield whole
    elif taken and taken.side == creature.side and not whole.squares:
        yield leg.but(squares=(nearest_free(known, creature).at,))


def resting_on_its_last_leg(before: Encounter, after: Encounter, who: int) -> Encounter:
    """The leg that has just been declared is void if a late answer cuts the one before it."""
    (*earlier, entry), own = after.ledger, (r for r in reversed(before.records) if r.who == who)
    last_leg = next((record.id for record in own if record.steps), "")
    return after.but(ledger=(*earlier, entry.but(rests_on=last_leg)))


def is_a_later_leg(fight: Encounter, entry: Declaration) -> bool:
    first = fight.record(entry.rests_on) if entry.rests_on else None
    return bool(first and first.steps and entry.kind in (Move.__name__, Walk.__name__))
