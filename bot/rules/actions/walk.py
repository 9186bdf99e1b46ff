"""A walk while exploring: stretch after stretch, looking again at the edge of what is known."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, islice, pairwise, product
from typing import NamedTuple

from bot.rules.actions.door import SHUT
from bot.rules.actions.fall import check_not_hanging
from bot.rules.actions.intents import Walk
from bot.rules.actions.looking import look
from bot.rules.actions.marching import alone, march, route_for
from bot.rules.actions.performing import carry_out, perform
from bot.rules.actions.repeating import check_repeatable
from bot.rules.actions.stair_walk import up_the_stairs
from bot.rules.actions.wayfinding import Heading, Ways, apart, is_a_detour
from bot.rules.declined import Declined, Why
from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Happening, Result
from bot.rules.happenings import Acted, ConditionEnded
from bot.rules.happenings.sight import AtDoor, FellShort, LeftBehind
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import Edge, Space, Square
from bot.rules.model.record import ActionRecord, Track
from bot.rules.model.stops import Stop
from bot.rules.model.traits import Condition
from bot.rules.movement.permits import check_conditions
from bot.rules.movement.router import Request
from bot.rules.movement.work import Work
from bot.rules.position.occupancy import free_spaces
from bot.rules.position.view import View, known_to, sees
from bot.rules.refusal import Forbidden, Refusal
from bot.rules.turns.exploring import with_endless_turn

_MOST_STRETCHES = 12
_PLACES_TRIED = 3


def is_cut_off(encounter: Encounter, creature: Creature, request: Request) -> bool:
    """Whether a closed door or unexplored ground lies between a creature and a square."""
    if not request.squares:
        return False
    board, aim = known_to(encounter, creature).board, request.squares[-1]
    ways = Ways(board, creature)
    return not ways.lead_to(aim) and ways.heading(aim) is not None


class Course(NamedTuple):
    """The next stretch, by what is known."""

    record: ActionRecord | None
    """None if the leader is at its end already."""
    heading: Heading | None = None
    """None if it goes all the way."""


def course_for(encounter: Encounter, leader: Creature, request: Request, work: Work) -> Course:
    known = alone(encounter, leader)
    ways, squares = Ways(known.board, leader), request.squares
    if not squares or ways.lead_to(squares[-1]):
        return Course(_route_onto(known, leader, request, work))
    if not (heading := ways.heading(squares[-1])):
        if known.fog.covers(Space(*squares[-1])):
            raise Refusal(f"{squares[-1]} is unexplored, and no known way leads on towards it.")
        return Course(route_for(known, leader.id, request, work))
    via = [] if request.literal else [square for square in squares[:-1] if ways.lead_to(square)]
    # A big leader, or one who finds a foe there, stands as near to the heading as it can.
    near = free_spaces(known, leader, heading.square, lambda space: not known.fog.touches(space))
    refusals = []
    for square in chain([heading.square], (each.square for each in islice(near, _PLACES_TRIED))):
        if square == leader.at:
            return Course(None, heading)
        try:
            there = request.but(squares=(*via, square), literal=False)
            return Course(route_for(known, leader.id, there, work), heading)
        except Forbidden as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _route_onto(known: View, leader: Creature, request: Request, work: Work) -> ActionRecord:
    """A big leader with no room for its corner on the last square covers that another way."""
    try:
        return route_for(known, leader.id, request, work)
    except Forbidden:
        for x, y in () if request.literal else request.squares[-1:]:
            for i, j in sorted(product(range(leader.across), repeat=2), key=sum)[1:]:
                squares = (*request.squares[:-1], Square(max(0, x - i), max(0, y - j)))
                with suppress(Forbidden):
                    return route_for(known, leader.id, request.but(squares=squares), work)
        raise


def is_roundabout(course: Course, start: Space, request: Request, walked: int = 0) -> bool:
    """Whether a stretch would make a walk more than twice as long as the way that was asked."""
    if not course.record or len(request.squares) != 1 or request.literal:
        return False
    return is_a_detour(walked + len(course.record.steps), start, Space(*request.squares[0]))


def is_left_beyond(
    encounter: Encounter, one: Creature, others: Sequence[Creature], request: Request, work: Work
) -> bool:
    """Whether a known check or hazard lies between one walker and an aim, and all the others are
    past it. It is tried from their squares, since a flier is not past what it could fly over."""

    def is_risky(start: Creature) -> bool:
        there = one.but(at=start.at)
        record = course_for(encounter.with_creatures(there), there, request, work).record
        return bool(record and (record.checks or record.trials))

    try:
        return bool(others) and is_risky(one) and not any(map(is_risky, others))
    except Refusal:
        return False


def getting_up(encounter: Encounter, walkers: Sequence[int]) -> list[Creature]:
    """The prone among some walkers, on their feet. A party would else wait for their players."""
    party = (encounter.by_id[who] for who in walkers)
    return [member.with_condition(Condition.PRONE, False) for member in party if member.prone]


def walk(encounter: Encounter, intent: Walk, inputs: Inputs) -> Result:
    """It goes on from the edge of the known for as long as that brings it nearer to its aim."""
    if not encounter.exploring:
        raise Refusal("A fight is on, so each creature moves in its own turn.")
    risen = getting_up(encounter, intent.who)
    encounter = encounter.with_creatures(*risen)
    start = encounter.with_creatures(
        *(with_endless_turn(encounter.by_id[who], intent.request.goes_on) for who in intent.who)
    )
    if intent.walked:
        return _walked_again(start, intent.who, intent.walked, inputs)
    now, request, work = encounter, intent.request, Work()
    leader, *followers = intent.who
    followers, apart_from_it = _within_call(encounter, encounter.by_id[leader], followers)
    if request.stairs:
        walkers = [start.by_id[who] for who in followers]
        flight = up_the_stairs(start, start.by_id[leader], walkers, request.stairs)
        inputs.intent = intent.but(walked=(flight := flight.but(party=len(intent.who) > 1)))
        went = {track.who for track in flight.tracks}
        staying = [c for c in walkers if c.id not in went and not flight.stop]
        left = [c.name for one in staying for c in (start.rider_of(one), one) if c]
        return _carried_out(start, flight, inputs).then_tell(*[LeftBehind(left)] * bool(left))
    records, happenings, heading, halted = list[ActionRecord](), list[Happening](), None, False
    course: Course | None = course_for(now, now.by_id[leader], request, work)
    while course:
        record, heading = course
        if not record:
            break
        record, halted, told = march(now, record, [now.by_id[who] for who in followers], work)
        happenings += told if halted or not records else ()
        if record.steps:
            records.append(record)
        if halted or not heading or heading.door or not record.steps:
            break
        now = look(now, perform(now, record.but(id=str(len(records))))).encounter
        request = request.but(squares=request.squares[-1:], literal=False)
        course = _onward(now, now.by_id[leader], request, work, len(records))
        walked = sum(each.end for each in records)
        if (
            course
            and not intent.detours
            and is_roundabout(course, records[0].start, request, walked)
        ):
            break

    if apart_from_it:
        happenings.append(LeftBehind(apart_from_it))
    if heading and not halted:
        happenings.append(_short(now, intent, heading))
    happenings += (ConditionEnded(each, Condition.PRONE) for each in risen)
    if not records:
        return Result(encounter, happenings)
    record = _joined(records).but(party=len(intent.who) > 1)
    inputs.intent = intent.but(walked=record)
    return _carried_out(start, record, inputs).then_tell(*happenings)


def _carried_out(encounter: Encounter, record: ActionRecord, inputs: Inputs) -> Result:
    record = record.but(id=inputs.new_id("walk"), before=encounter.by_id[record.who].turn)
    record = record.but(secret=not sees(encounter, encounter.by_id[record.who]))
    return Result(encounter, [Acted(record)]).then(carry_out(encounter, record))


def _walked_again(
    encounter: Encounter, party: Sequence[int], record: ActionRecord, inputs: Inputs
) -> Result:
    """It is not routed again: all go just where they went, if they still can."""
    if inputs.forced:
        return _carried_out(encounter, record, inputs)
    check_repeatable(encounter, record)
    walkers = [encounter.by_id[track.who] for track in record.tracks]
    if stayed := [who for who in party if all(who != walker.id for walker in walkers)]:
        within_call, _ = _within_call(encounter, walkers[0], stayed)
        walkers += (encounter.by_id[who] for who in within_call)
    for walker in (walker for walker in walkers if not walker.riding):
        check_conditions(encounter, walker, record.action)
        check_not_hanging(encounter, walker)
    crossed = (
        Edge.between(a, b) for a, b in pairwise(s.square for s in record.spaces[: record.end + 1])
    )
    walls = (encounter.board.edge(edge) in SHUT and record.crosses(edge) for edge in crossed)
    if not (record.takes_stairs or walkers[0].incorporeal) and any(walls):
        raise Declined(Why.ROUTE_IS_STALE, record.name)
    if not encounter.rules.game.attacking.holds_take_effort:
        victim = encounter.victim_of(walkers[0])
        record = record.but(load=victim.id if victim else None)
    return _carried_out(encounter, record, inputs)


def _within_call(
    encounter: Encounter, leader: Creature, others: Sequence[int]
) -> tuple[list[int], list[str]]:
    """Those who follow a leader, and the names of those who are shut away from it."""
    ways, following, left = Ways(known_to(encounter, leader).board, leader), [], []
    for each in (encounter.by_id[who] for who in others):
        if not each.away and (each.fly or ways.lead_to(each.at)):
            following.append(each.id)
        else:
            left.append(each.name)
    return following, left


def _onward(
    encounter: Encounter, leader: Creature, request: Request, work: Work, stretches: int
) -> Course | None:
    try:
        course = course_for(encounter, leader, request, work)
    except Refusal:
        return None
    aim = request.squares[-1]
    farther = (
        course.heading
        and course.record
        and apart(course.heading.square, aim) >= apart(leader.at, aim)
    )
    return None if farther or stretches == _MOST_STRETCHES else course


def _short(encounter: Encounter, intent: Walk, heading: Heading) -> Happening:
    leader, aim = encounter.by_id[intent.who[0]], intent.request.squares[-1]
    if heading.door:
        return AtDoor(leader, heading.door)
    onward = Ways(known_to(encounter, leader).board, leader).heading(aim)
    more = onward is not None and onward.square != leader.at
    return FellShort(leader, aim, None if intent.who[1:] else leader.id, more)


def _joined(records: Sequence[ActionRecord]) -> ActionRecord:
    """Stretches as one walk. Only the last can have been stopped."""
    *earlier, last = records
    before = sum(each.end for each in earlier)
    ways: dict[int, list[Space]] = {}
    for index, record in enumerate(records):
        for who, spaces, _ in record.companions:
            done = sum(record.end for record in records[:index])
            way = ways.setdefault(who, [spaces[0]])
            way += [way[-1]] * (done + 1 - len(way)) + list(spaces[1:])
    total = before + last.end + 1
    return records[0].but(
        steps=tuple(step for each in earlier for step in each.taken) + last.steps,
        blocked=last.blocked and Stop(last.blocked.step + before, last.blocked.cause),
        companions=tuple(
            Track(who, (*way, *[way[-1]] * (total - len(way)))) for who, way in ways.items()
        ),
        revealed=last.revealed,
        held_up=last.held_up,
    )
