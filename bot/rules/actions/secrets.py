"""An action is planned on what is known, and carried out on the truth."""

from itertools import pairwise

from bot.rules.actions.door import door_ahead
from bot.rules.actions.stairs import spaces_over, stopped_at_the_far_end
from bot.rules.actions.trials import stopped_by_traps, stopped_by_unknown_areas, with_trials
from bot.rules.engine.results import Happening
from bot.rules.happenings import Bumped
from bot.rules.happenings.sight import AtDoor
from bot.rules.model.board import DERIVED, Board
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import Edge, Space
from bot.rules.model.record import ActionRecord
from bot.rules.model.stops import Cause, Stop
from bot.rules.movement.crowd import Crowd
from bot.rules.movement.legality import illegal_steps
from bot.rules.movement.provoking import Exposure
from bot.rules.movement.step import Mover
from bot.rules.position.lookout import is_lookout
from bot.rules.position.occupancy import in_the_way, walled
from bot.rules.position.stairwells import stairs_under
from bot.rules.position.view import View, enforced, sees, with_the_unready, would_be_seen
from bot.rules.position.watching import stopped_by_sight, veiled_steps


def meet_secrets(truth: Encounter, known: View, record: ActionRecord) -> ActionRecord:
    """The record with what its plan could not foresee.

    The truth adds to a plan: something in the way, or an attack, which comes after those foreseen.
    It takes no attack away, so one stands even where a hidden ally would spare it.
    """
    creature = truth.by_id[record.who]
    if record.takes_stairs:
        record = stopped_at_the_far_end(truth, record)
    truth = with_the_unready(enforced(truth), creature)
    if truth.sight and record.steps and known.areas and not record.takes_stairs:
        # An area asks what it asks where it is, and not where it is remembered.
        areas = tuple(area for area in truth.areas if known.area(area.id))
        record = with_trials(truth.but(areas=areas), record.but(trials=()))
    if not record.takes_stairs:
        record = stopped_by_sight(truth, stopped_by_secrets(truth, known, record))
    # An enemy in sight can have an attack that its secret figures give it. A tumbler has rolled
    # against every enemy that it knew to roll against.
    dealt_with = {attack.by for attack in record.attacks}
    dealt_with.update(check.against or 0 for check in record.checks if record.row.tumbles)
    everyone = () if record.row.only_its_target else truth.creatures
    others = (creature for creature in everyone if creature.id not in dealt_with)
    unforeseen = Exposure(truth, creature, record.action, record.waivers).attacks(
        record.spaces, others, record.shifts
    )

    return record.but(attacks=(*record.attacks, *unforeseen))


def with_secrecy(truth: Encounter, record: ActionRecord) -> ActionRecord:
    """The record with what of it the table does not see, once its dice have been rolled."""
    fogged, creature = veiled_steps(truth, record), truth.by_id[record.who]
    in_the_open = any(step not in fogged for step in range(record.end + 1))
    there = (creature.moved_to(space) for space in record.spaces[: record.end + 1])
    seen = any(would_be_seen(truth, each) for each in (there if creature.invisible else [creature]))
    return record.but(secret=not (in_the_open and seen), fogged=fogged)


def stopped_by_secrets(truth: Encounter, known: View, record: ActionRecord) -> ActionRecord:
    """The record cut short by a trap, an unseen creature, or ground that is not as remembered."""
    truth, creature = enforced(truth), truth.by_id[record.who]
    if record.steps and not record.overruled:
        if truth.sight and (truth.memory.is_outdated or known.areas != truth.areas):
            record = _stopped_by_the_ground(truth, known, record)
            if is_lookout(creature):
                record = stopped_by_unknown_areas(truth, known, record)
        if any(creature.id not in known.by_id for creature in truth.creatures):
            crowd = Crowd(truth, creature, record.action, along=record.spaces)
            record = _stopped_by_the_unseen(crowd, known, record)
    return stopped_by_traps(truth, record)


def _stopped_by_the_ground(truth: Encounter, known: View, record: ActionRecord) -> ActionRecord:
    creature = known.by_id[record.who]
    bare = truth.but(creatures=(creature,))
    for index, (here, there) in enumerate(pairwise(record.spaces[: record.end + 1])):
        mode = record.steps[index].mode
        if _differs(truth.board, known.board, here, there):
            mover = Mover(bare, creature.moved_to(here), record.action, mode)
            if any(illegal_steps(mover, [there])):
                door = _door_between(truth.board, here, there)
                return record.but(blocked=Stop(index, Cause.DOOR if door else Cause.UNSEEN))
    return record


def _door_between(board: Board, here: Space, there: Space) -> Edge | None:
    """A closed door that a step would cross, or cut the corner of."""
    dx, dy = there.x - here.x, there.y - here.y
    sides = ((here, dx, 0), (here, 0, dy), (there, -dx, 0), (there, 0, -dy))
    return next(filter(None, (door_ahead(board, *side) for side in sides)), None)


def _differs(truth: Board, known: Board, here: Space, there: Space) -> bool:
    x, y = min(here.x, there.x), min(here.y, there.y)
    right, bottom = (
        max(here.x + here.w, there.x + there.w),
        max(here.y + here.h, there.y + there.h),
    )
    box = Space(x, y, right - x, bottom - y)
    ground = (truth.terrain_under(box) ^ known.terrain_under(box)) & ~int(DERIVED)
    floors = any(truth.floor(square) != known.floor(square) for square in there.squares)
    return bool(ground) or floors or truth.edges_within(box) != known.edges_within(box)


def bumps(truth: Encounter, record: ActionRecord) -> list[Happening]:
    """What has stopped a record's mover. The table is told of a door, and the GMs of the rest."""
    (who, end), stop = record.arrival, record.stop
    if stop and stop.cause is Cause.DOOR and not record.held_up and is_lookout(truth.by_id[who]):
        door = _door_between(truth.board, *record.spaces[stop.step : stop.step + 2])
        return [AtDoor(truth.by_id[who], door)] if door else []
    if record.held_up or (stop and stop.cause is not Cause.UNSEEN):
        return []
    if not (wanted := record.spaces[stop.step + 1] if stop and record.steps else record.balked):
        return []
    mover = truth.by_id[who]
    ends = (way.far for way in stairs_under(truth, wanted) if record.passes)
    spaces = [wanted, *(space for end in ends for space in spaces_over(truth, mover, end))]
    there = (other for other in truth.creatures if any(map(other.footprint.overlaps, spaces)))
    unseen = [other for other in there if other.id != who and not sees(truth, other)]
    return [Bumped(None, mover.name, end.square, unseen)]


def is_taken(truth: Encounter, record: ActionRecord, creature: Creature, space: Space) -> bool:
    """Whether somebody is in a space, or it has been walled up since it was last seen."""
    stale = truth.sight and not record.overruled and walled(truth.board, creature, space)
    return stale or bool(in_the_way(truth, creature, space))


def _stopped_by_the_unseen(crowd: Crowd, known: View, record: ActionRecord) -> ActionRecord:
    unknown = sum(bit for bit, c in crowd.members(crowd.everyone) if c.id not in known.by_id)
    met = [crowd.occupants(step.space) & unknown for step in record.steps]
    impassable = ~crowd.occupants(record.start) & (crowd.closed | crowd.halting)
    for index, others in enumerate(met[: record.stop.step if record.stop else None]):
        if others & (impassable | crowd.no_stop if index == len(met) - 1 else impassable):
            steps = (
                step._replace(can_stop=step.can_stop and not there & crowd.no_stop)
                for step, there in zip(record.steps, met, strict=True)
            )
            return record.but(steps=tuple(steps), blocked=Stop(index, Cause.UNSEEN))
    return record
