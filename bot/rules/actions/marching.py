"""One stretch of a walk: the leader's route, with the rest of the party in file behind it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple

from bot.rules.actions.fall import check_not_hanging
from bot.rules.actions.intents import Move
from bot.rules.actions.mount import with_partners
from bot.rules.actions.planning import preview
from bot.rules.actions.secrets import bumps, stopped_by_secrets
from bot.rules.actions.wayfinding import apart
from bot.rules.engine.results import Happening
from bot.rules.happenings import Stayed
from bot.rules.happenings.sight import HeldUp
from bot.rules.model.actions import Action
from bot.rules.model.board import Terrain
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter, Situation
from bot.rules.model.grid import Space, Square
from bot.rules.model.record import ActionRecord, Track
from bot.rules.model.sheet import PARTY
from bot.rules.model.stops import Cause, Stop
from bot.rules.movement.legality import begin
from bot.rules.movement.permits import check_conditions
from bot.rules.movement.router import Request
from bot.rules.movement.work import Work
from bot.rules.position.occupancy import free_spaces, in_the_way
from bot.rules.position.view import View, known_to
from bot.rules.position.watching import first_sighting
from bot.rules.refusal import Refusal
from bot.rules.turns.exploring import with_endless_turn

_PLACES_TRIED = 6
UNSAFE = int(Terrain.FOG | Terrain.HAZARD | Terrain.PIT)


class Stretch(NamedTuple):
    record: ActionRecord
    """The leader's, with the others as its companions. It has no step that was not tried."""
    halted: bool
    happenings: Sequence[Happening]


@dataclass
class _Walker:
    creature: Creature
    record: ActionRecord
    """Its whole way, to the end of the leader's."""
    lag: int
    """Its steps along that way are the leader's, less this."""
    limit: int = field(init=False)
    """The most steps that it may take."""

    def __post_init__(self) -> None:
        record = self.record
        risks = [*(check.step for check in record.checks), *(t.step - 1 for t in record.trials)]
        self.limit = min([record.stop.step if record.stop else len(record.steps), *risks])

    def steps_at(self, tick: int) -> int:
        return max(0, min(tick - self.lag, self.limit)) if tick else 0

    @property
    def stop(self) -> Stop | None:
        """The secret that stops it, unless it halts before that of its own accord."""
        stop = self.record.stop
        return stop if stop and stop.step == self.limit and not self._risk_next(stop) else None

    def _risk_next(self, stop: Stop) -> bool:
        checks = any(check.step == self.limit for check in self.record.checks)
        trials = any(trial.step == self.limit + 1 for trial in self.record.trials)
        return (checks or trials) and not stop.cause.on_arrival

    def halts_at(self, ticks: int) -> int | None:
        """The step of a leader's route, of so many, after which it can go no farther."""
        wanted, sprung = ticks - self.lag, self.stop and self.stop.cause.on_arrival
        if wanted < self.limit or (wanted == self.limit and not sprung):
            return None
        return max(self.limit + self.lag, min(self.limit, 1))


def alone(encounter: Encounter, creature: Creature) -> View:
    """What a walker's way is worked out on. Its friends make room for it."""
    known = known_to(encounter, creature)
    others = (other for other in known.creatures if other.side not in (creature.side, PARTY))
    return known.but(creatures=(*others, with_endless_turn(creature)))


def route_for(known: View, who: int, request: Request, work: Work) -> ActionRecord:
    return preview(
        known, Move(who=who, request=request.but(action=Action.DOUBLE), named=True), work
    ).record


def _following(
    known: View, creature: Creature, trail: Sequence[Square], work: Work
) -> ActionRecord:
    """Its way onto the leader's trail and along it, or failing that any way to near its end."""
    if creature.at == trail[-1]:
        return begin(known, creature, Action.DOUBLE)
    places, behind = {square: index for index, square in enumerate(trail)}, None
    with suppress(Refusal):
        way = [creature.at]
        if creature.at not in places:
            nearest = min(reversed(trail), key=lambda at: max(creature.footprint.gaps(Space(*at))))
            lead_in = route_for(known, creature.id, Request(squares=(nearest,)), work)
            way = [space.square for space in lead_in.spaces]
        joins = next(index for index, square in enumerate(way) if square in places)
        squares = (*way[1 : joins + 1], *trail[places[way[joins]] + 1 :])
        behind = route_for(known, creature.id, Request(squares=squares, literal=True), work)
    if behind and behind.trials:  # Its leader may have set out from a trap, which it can go round.
        with suppress(Refusal):
            round_it = route_for(known, creature.id, Request(squares=(trail[-1],)), work)
            behind = behind if round_it.trials or round_it.checks else round_it
    if behind:
        return behind
    refusals = []
    for square in _places_near(known, creature, trail):
        if square == creature.at:
            break
        try:
            return route_for(known, creature.id, Request(squares=(square,)), work)
        except Refusal as refusal:
            refusals.append(refusal)
    if refusals:
        raise refusals[0]
    return begin(known, creature, Action.DOUBLE)


def _places_near(known: View, creature: Creature, trail: Sequence[Square]) -> Iterator[Square]:
    """The trail's end. One who is big may fit only beside that, or some way back along it."""
    if creature.across == 1:
        yield trail[-1]
        return
    for square in trail[:: -max(1, len(trail) // _PLACES_TRIED)]:
        fits = free_spaces(known, creature, square, lambda space: not known.fog.touches(space))
        yield from (space.square for space in islice(fits, 1))


def march(
    encounter: Encounter, lead: ActionRecord, followers: Sequence[Creature], work: Work
) -> Stretch:
    """Carry out a leader's route, as far as all can go and see no new foe."""
    ticks, trail = len(lead.steps), [space.square for space in lead.spaces]
    leader, happenings, gap = encounter.by_id[lead.who], list[Happening](), 0
    friends = {follower.id for follower in followers} | {leader.id}
    walkers = [
        _Walker(leader, _on_the_truth(encounter, alone(encounter, leader), lead, friends), 0)
    ]
    for creature in followers:
        known = alone(encounter, creature)
        check_conditions(known, creature, Action.DOUBLE)  # Nobody is left lying there unasked.
        check_not_hanging(known, creature)
        try:
            way = _following(known, creature, trail, work)
        except Refusal as refusal:
            happenings.append(Stayed(creature, refusal))
            continue
        gap += max(creature.across, walkers[-1].creature.across)
        way = _on_the_truth(encounter, known, way, friends)
        walkers.append(_Walker(creature, way, ticks + gap - len(way.steps)))

    halts = [(tick, walker) for walker in walkers if (tick := walker.halts_at(ticks)) is not None]
    end, culprit = min(halts, key=lambda pair: pair[0], default=(ticks, None))
    moments = [
        {walker.creature.id: walker.record.spaces[walker.steps_at(tick)] for walker in walkers}
        for tick in range(end + 1)
    ]
    for rider in (creature for creature in encounter.creatures if creature.riding):
        for moment in moments:
            if rider.riding and rider.riding.mount in moment:
                moment[rider.id] = moment[rider.riding.mount]
    stop = None
    sighting = first_sighting(encounter, moments[1:])
    if sighting is not None and (sighting + 1 < end or not culprit):
        end, culprit, stop = sighting + 1, None, Stop(sighting + 1, Cause.SIGHTED)
    elif culprit:
        stop = culprit.stop and Stop(end, culprit.stop.cause)
        happenings += _why(encounter, culprit, culprit is walkers[0])
    # A step that is only tried is kept, so that even a walk stopped at its start is a public one.
    tried = end + bool(stop and not stop.cause.on_arrival)
    ground = known_to(encounter, leader)
    standing = _standing(ground.with_creatures(*encounter.creatures), walkers, end)
    steps = [*lead.steps[:tried]]
    for index in range(standing.leader_steps, len(steps)):
        steps[index] = steps[index]._replace(can_stop=False)
    if not stop:
        del steps[standing.leader_steps :]
    tracks = (
        Track(who, (*(each[who] for each in moments[: standing.leader_steps]), space))
        for who, space in standing.spaces.items()
    )
    record = lead.but(
        steps=tuple(steps),
        checks=(),
        trials=(),
        blocked=stop,
        companions=tuple(tracks) if standing.leader_steps else (),
        revealed=bool(culprit and culprit.stop),
        held_up=bool(stop and culprit and culprit is not walkers[0]),
    )
    return Stretch(with_partners(encounter, record), bool(stop or culprit), happenings)


def _on_the_truth(
    encounter: Encounter, known: View, record: ActionRecord, party: set[int]
) -> ActionRecord:
    """With whatever secret stops it. The friends that were left out of its view are no secret."""
    seen = known_to(encounter, encounter.by_id[record.who]).by_id
    secrets = (c for c in encounter.creatures if c.id in known.by_id or c.id not in {*seen, *party})
    return stopped_by_secrets(encounter.but(creatures=tuple(secrets)), known, record)


def _why(encounter: Encounter, walker: _Walker, leads: bool) -> list[Happening]:
    creature, record, stop = walker.creature, walker.record, walker.stop
    name, here = creature.name, record.spaces[walker.limit].square
    if stop:
        text = f"something is in {name}'s way after {here}."
        if stop.cause is Cause.TRAP:
            text = f"something happens to {name} at {here}, and the GM will say what."
        return (
            []
            if leads or stop.cause is Cause.SPRUNG
            else [HeldUp(creature, Refusal(text)), *bumps(encounter, record)]
        )
    there = record.spaces[walker.limit + 1]
    risks = [f"needs {each.skill.title()}" for each in record.checks if each.step == walker.limit]
    risks += (f"would enter {each.name}" for each in record.trials)
    text = f"{name} {risks[0]} at {there}. Each must go on from there by itself."
    return [HeldUp(creature, Refusal(text))]


class _Standing(NamedTuple):
    leader_steps: int
    spaces: dict[int, Space]
    """The followers'."""


def _standing(known: Situation, walkers: Sequence[_Walker], tick: int) -> _Standing:
    """Each in the last square of its way where it may stand, or else behind the leader."""
    walking = {walker.creature.id for walker in walkers}
    walking |= {rider.id for walker in walkers if (rider := known.rider_of(walker.creature))}
    placed = known.but(creatures=tuple(c for c in known.creatures if c.id not in walking))
    leader_steps, spaces = 0, dict[int, Space]()
    # Whoever has sprung a trap is on it, whatever the order.
    sprung = [w for w in walkers[1:] if w.stop and w.steps_at(tick) == w.limit]
    for walker in [
        walkers[0],
        *sprung,
        *(walker for walker in walkers[1:] if walker not in sprung),
    ]:
        creature, way = walker.creature, walker.record.spaces
        back = range(walker.steps_at(tick), -1, -1)
        free = next((n for n in back if not in_the_way(placed, creature, way[n])), None)
        if walker is walkers[0]:
            space = way[leader_steps := free or 0]
        else:
            safe = free_spaces(
                placed,
                creature,
                creature.at,
                lambda at: not known.board.terrain_under(at) & UNSAFE,
            )
            trail = walkers[0].record.spaces[leader_steps::-1]
            trail += (at for w in walkers[1:] for at in w.record.spaces[w.steps_at(tick) :: -1])
            behind = (at for at in trail if at.w == at.h == creature.across and not at.above)
            vacant = (at for at in chain(behind, safe) if not in_the_way(placed, creature, at))
            # One who stops short of a danger on its way is not put down beyond that.
            if walker.limit < len(walker.record.steps):
                risk, here = way[walker.limit + 1], way[walker.limit]
                vacant = (
                    at
                    for at in vacant
                    if apart(at.square, here.square) < apart(at.square, risk.square)
                )
            space = spaces[creature.id] = next(vacant, way[0]) if free is None else way[free]
        placed = placed.with_creatures(creature.moved_to(space))
    return _Standing(leader_steps, spaces)
