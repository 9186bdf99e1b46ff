"""Pushing and dragging: in a straight line, for so many feet, or as far as there is room."""

from collections.abc import Sequence

from bot.rules.actions.fall import check_not_hanging
from bot.rules.actions.intents import Act
from bot.rules.actions.secrets import is_taken
from bot.rules.declined import Declined, Why
from bot.rules.engine.inputs import Inputs
from bot.rules.model.actions import Action
from bot.rules.model.board import LOW_WALLS, ROCK, WALLS, Terrain
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter, Situation, last_round_of
from bot.rules.model.grid import FEET, Space, Square
from bot.rules.model.prompt import Option, Question
from bot.rules.model.record import ActionRecord, Track
from bot.rules.model.stops import TO_BE_ALLOWED, Cause, Stop
from bot.rules.model.traits import Mode
from bot.rules.movement.permits import check_conditions
from bot.rules.movement.run_and_charge import straight_line
from bot.rules.movement.terrain import natural_mode
from bot.rules.position.heights import at_height, on_floor
from bot.rules.position.occupancy import in_the_way, walled
from bot.rules.position.threats import reaches_space
from bot.rules.position.view import enforced

MAX_PUSH = 200
"""Feet."""


def plan_push(known: Situation, record: ActionRecord, intent: Act) -> ActionRecord:
    """It ends in the first fall. A player's push waits for the GM at the edge of that or a hazard.

    If it could not be a maneuver, all of it waits for whoever runs the target.
    """
    assert intent.square
    if not (pushed := known.by_id.get(intent.target or 0)):
        raise Declined(Why.UNKNOWN_TARGET, record.name)
    if pushed.away:
        raise Declined(Why.ON_ANOTHER_STOREY, record.name, pushed.name)
    pusher, start = known.by_id[record.who], pushed.footprint
    line = straight_line(start.square, intent.square)
    dragger = _dragger(known, pushed, line, intent)
    if dragger and not intent.overruled:
        check_conditions(known, dragger, Action.MOVE)
        check_not_hanging(known, dragger)
    ground = _without(known, dragger) if dragger else known
    spaces, ahead = [start], [dragger.footprint] if dragger else []
    stop, asks = None, not intent.overruled and record.who != pushed.id
    for square in line:
        there = _shifted(known, start, square.x - start.x, square.y - start.y)
        if _feet_between(known, start, there) > (intent.feet or 0):
            break
        if len(spaces) == 1 and known.board.terrain_under(there) & Terrain.FOG:
            raise Declined(Why.PUSH_INTO_FOG, pushed.name)
        back = _shifted(known, ahead[0], there.x - start.x, there.y - start.y) if ahead else None
        stuck = (
            dragger
            and back
            and _cannot_back_into(_without(known, pushed), dragger, ahead[-1], back)
        )
        if stuck or _barred(ground, pushed, spaces[-1], there):
            stop = stop or Stop(len(spaces) - 1, Cause.NO_ROOM)
            break
        spaces.append(there)
        ahead += [back] if back else []
        falls = _falls(known, pushed, spaces[-2], there)
        if asks and not stop and (falls or known.board.terrain_under(there) & Terrain.HAZARD):
            stop = Stop(len(spaces) - 2, Cause.EDGE)
        if falls:
            break
    if len(spaces) == 1:
        raise Declined(Why.NO_ROOM_TO_PUSH, pushed.name, place=start.square)
    feet = _feet_between(known, start, spaces[-1])
    if asks and (cause := _why_no_maneuver(known, pusher, pushed, feet)):
        stop = Stop(0, Cause.AFAR_INTO_DANGER if stop and stop.cause is Cause.EDGE else cause)
    tracks = [Track(pushed.id, tuple(spaces))]
    tracks += [Track(dragger.id, tuple(ahead))] if dragger else []
    return record.but(companions=tracks, blocked=stop, target=pushed.name)


def is_free_to_push(fight: Situation, pusher: Creature, pushed: Creature) -> bool:
    """Whether a push of 5 ft would stand at once."""
    return not _why_no_maneuver(fight, pusher, pushed, FEET)


def _why_no_maneuver(
    fight: Situation, pusher: Creature, pushed: Creature, feet: int
) -> Cause | None:
    """None if a push could be a maneuver, or is between two creatures of one player.

    A maneuver is made once in a turn, within reach, against a creature at most one size larger. It
    goes as far as the best roll could take it: the target's figures are secret.
    """
    if pushed.owner is not None and pushed.owner == pusher.owner:
        return None
    hands = pusher.but(close_weapon=True, reach=max(pusher.reach, FEET))
    if pusher.turn.done or not reaches_space(fight, hands, pushed.footprint):
        return Cause.AFAR
    if pushed.rank > pusher.rank + 1:
        return Cause.TOO_BIG
    stops = (record.stop for record in fight.records_this_turn(pusher) if record.row.pushes)
    if any(not stop or stop.cause not in TO_BE_ALLOWED for stop in stops):
        return Cause.SECOND_PUSH
    return Cause.TOO_FAR if feet > fight.rules.game.attacking.farthest_push(pusher) else None


def _dragger(
    known: Situation, pushed: Creature, line: Sequence[Square], intent: Act
) -> Creature | None:
    """The creature that a push goes straight into, if that is the one who drags. It backs away."""
    dragger = known.by_id.get(intent.dragger or 0)
    first = [pushed.footprint._replace(x=x, y=y) for x, y in line[:1]]
    if dragger and dragger.id != pushed.id and any(map(dragger.footprint.overlaps, first)):
        return None if known.partner_of(dragger) is pushed else dragger
    return None


def _without(fight: Situation, creature: Creature) -> Situation:
    gone = creature, fight.partner_of(creature)
    return fight.but(creatures=[other for other in fight.creatures if other not in gone])


def _shifted(fight: Situation, start: Space, dx: int, dy: int) -> Space:
    there = start._replace(x=start.x + dx, y=start.y + dy)
    return at_height(fight.board, there, start.z) if start.above else on_floor(fight.board, there)


def _feet_between(fight: Situation, start: Space, end: Space) -> int:
    return FEET * fight.rules.game.measure.distance(end.x - start.x, end.y - start.y)


def _barred(fight: Situation, creature: Creature, here: Space, there: Space) -> bool:
    board = fight.board
    if there.z > here.z:  # A higher floor stops it as a wall does.
        return True
    if walled(board, creature, there) or board.terrain_under(there) & Terrain.FOG:
        return True
    if in_the_way(fight, creature, there):
        return True
    w, h = there.w + abs(there.x - here.x), there.h + abs(there.y - here.y)
    swept = Space(min(here.x, there.x), min(here.y, there.y), w, h)
    edges = board.edges_within(swept)
    masonry = board.terrain_under(swept) & ROCK or not WALLS.isdisjoint(edges)
    entered = (board.terrain(square) for square in there.squares if square not in here.squares)
    obstacle = any(kind & Terrain.OBSTACLE for kind in entered) or not LOW_WALLS.isdisjoint(edges)
    return not creature.incorporeal and bool(masonry or (obstacle and not there.above))


def _cannot_back_into(fight: Situation, dragger: Creature, here: Space, there: Space) -> bool:
    """Nobody backs into a fall or a hazard."""
    if _barred(fight, dragger, here, there) or _falls(fight, dragger, here, there):
        return True
    return bool(fight.board.terrain_under(there) & Terrain.HAZARD)


def _falls(fight: Situation, creature: Creature, here: Space, there: Space) -> bool:
    walks = natural_mode(fight, creature) is not Mode.FLY and not creature.incorporeal
    return here.z - there.z > 1 or (walks and bool(fight.board.terrain_under(there) & Terrain.PIT))


def try_push(truth: Encounter, record: ActionRecord, intent: Act, inputs: Inputs) -> ActionRecord:
    """It asks what it must, and once it is under way it stops before anything unseen."""
    stop, last_round = record.blocked, last_round_of(truth)
    if stop and stop.cause in TO_BE_ALLOWED:
        options, answerer = (Option.REFUSE, Option.ALLOW), record.arrival[0]
        prompt = inputs.ask("", Question.PUSH, options, answerer=answerer, last_round=last_round)
        record = record.with_prompt(prompt)
        if prompt.answer is not Option.ALLOW:
            return record
        return _short_of_the_unseen(enforced(truth), record)
    record = _short_of_the_unseen(enforced(truth), record)
    if record.blocked and record.blocked.cause is Cause.EDGE:
        options = Option.STOP_AT_EDGE, Option.PUSH_IN
        record = record.with_prompt(inputs.ask("", Question.PUSH, options, last_round=last_round))
    return record


def _short_of_the_unseen(truth: Encounter, record: ActionRecord) -> ActionRecord:
    moving = {track.who for track in record.companions}
    others = truth.but(creatures=[c for c in truth.creatures if c.id not in moving])
    met = (
        (step, space)
        for who, spaces, _ in record.companions
        for step, space in enumerate(spaces)
        if step and is_taken(others, record, truth.by_id[who], space)
    )
    if not (first := min(met, default=None)):
        return record
    (step, space), stop = first, record.blocked
    if not (stop and (stop.cause in TO_BE_ALLOWED or stop.step < step - 1)):
        stop = Stop(step, Cause.UNSEEN)  # Unless it waits for an answer before it gets there.
    tracks = [track._replace(spaces=track.spaces[:step]) for track in record.companions]
    return record.but(companions=tracks, blocked=stop, balked=space)
