"""Being moved by something other than one's own feet: teleports, pushes and drags."""

from bot.rules.model.board import ROCK, WALLS, Terrain
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter, Situation
from bot.rules.model.grid import FEET, Space
from bot.rules.model.record import TO_BE_ALLOWED, ActionRecord, Cause, Stop, Track
from bot.rules.model.traits import Mode
from bot.rules.movement.run_and_charge import straight_line
from bot.rules.movement.terrain import natural_mode
from bot.rules.play.declined import Declined, Why
from bot.rules.play.intents import Act
from bot.rules.position.heights import at_height, on_floor
from bot.rules.position.occupancy import in_the_way, settle, walled
from bot.rules.position.placement import why_not
from bot.rules.position.threats import reaches_space

MAX_PUSH = 200
"""Feet."""


def teleport(known: Situation, record: ActionRecord, intent: Act) -> ActionRecord:
    """To any free space that is known. Nothing on the way matters."""
    creature, square = known.by_id[record.who], intent.square
    assert square
    carrier = (creature.riding and known.partner_of(creature)) or creature
    height = creature.height if intent.feet is None and carrier.fly else intent.feet or 0
    if height and creature.riding and not carrier.fly:
        raise Declined(Why.NO_ROOM_TO_APPEAR, creature.name, place=square)
    creature = creature.but(height=height, underground=False, clinging=False)
    known.board.require(Space(*square, creature.across, creature.across))
    if refusal := why_not(known, creature, square):
        raise Declined(Why.NO_ROOM_TO_APPEAR, creature.name, refusal.other, square)
    space = settle(known.board, creature, square)
    assert space
    if space == record.start:
        raise Declined(Why.THERE_ALREADY, creature.name, place=square)
    return record.but(companions=[Track(creature.id, (record.start, space))])


def push(known: Situation, record: ActionRecord, intent: Act) -> ActionRecord:
    """In a straight line towards a square, for so many feet, or as far as there is room.

    It ends in the first fall. A player's push waits for the GM at the edge of that or a hazard.
    From beyond its maker's reach, or out of turn, all of it waits for whoever runs the target.
    """
    assert intent.square
    if not (pushed := known.by_id.get(intent.target or 0)):
        raise Declined(Why.UNKNOWN_TARGET, record.name)
    start = pushed.footprint
    spaces, stop, asks = [start], None, not intent.overruled and record.who != pushed.id
    for square in straight_line(start.square, intent.square):
        there, aloft = start._replace(x=square.x, y=square.y), start.above > 0
        there = at_height(known.board, there, start.z) if aloft else on_floor(known.board, there)
        squares = known.rules.game.measure.distance(square.x - start.x, square.y - start.y)
        if squares * FEET > (intent.feet or 0):
            break
        if len(spaces) == 1 and known.board.terrain_under(there) & Terrain.FOG:
            raise Declined(Why.PUSH_INTO_FOG, pushed.name)
        if _barred(known, pushed, spaces[-1], there):
            stop = stop or Stop(len(spaces) - 1, Cause.NO_ROOM)
            break
        spaces.append(there)
        falls = _over_a_pit(known, pushed, there) or spaces[-2].z - there.z > 1
        if asks and not stop and (falls or known.board.terrain_under(there) & Terrain.HAZARD):
            stop = Stop(len(spaces) - 2, Cause.EDGE)
        if falls:
            break
    if len(spaces) == 1:
        raise Declined(Why.NO_ROOM_TO_PUSH, pushed.name, place=start.square)
    if asks and not is_free_to_push(known, known.by_id[record.who], pushed):
        stop = Stop(0, Cause.AFAR_INTO_DANGER if stop and stop.cause is Cause.EDGE else Cause.AFAR)
    return record.but(
        companions=[Track(pushed.id, tuple(spaces))], blocked=stop, target=pushed.name
    )


def is_free_to_push(fight: Situation, pusher: Creature, pushed: Creature) -> bool:
    """Whether it could be a maneuver, or else is between two creatures of one player."""
    hands = pusher.but(close_weapon=True, reach=max(pusher.reach, FEET))
    own = pushed.owner is not None and pushed.owner == pusher.owner
    return own or (not pusher.turn.done and reaches_space(fight, hands, pushed.footprint))


def _barred(fight: Situation, creature: Creature, here: Space, there: Space) -> bool:
    board = fight.board
    if there.z > here.z:  # A higher floor stops it as a wall does.
        return True
    if walled(board, creature, there) or board.terrain_under(there) & Terrain.FOG:
        return True
    w, h = there.w + abs(there.x - here.x), there.h + abs(there.y - here.y)
    swept = Space(min(here.x, there.x), min(here.y, there.y), w, h)
    masonry = board.terrain_under(swept) & ROCK or not WALLS.isdisjoint(board.edges_within(swept))
    return bool(masonry and not creature.incorporeal) or bool(in_the_way(fight, creature, there))


def _over_a_pit(fight: Situation, creature: Creature, space: Space) -> bool:
    walks = natural_mode(fight, creature) is not Mode.FLY and not creature.incorporeal
    return walks and bool(fight.board.terrain_under(space) & Terrain.PIT)


def short_of_the_unseen(truth: Encounter, record: ActionRecord) -> ActionRecord:
    """A push stops before anything hidden. A teleport falls back along its line until it fits."""
    who, spaces, _ = record.companions[0]
    creature = truth.by_id[who]

    def taken(space: Space) -> bool:
        """Remembered ground may have been walled up since it was seen."""
        stale = truth.sight and not record.overruled and walled(truth.board, creature, space)
        return stale or bool(in_the_way(truth, creature, space))

    met = next((i for i, space in enumerate(spaces) if i and taken(space)), None)
    if met is None:
        return record
    kept = spaces[:met]
    if record.row.teleports:
        start, end = spaces
        line = (
            at_height(truth.board, each, end.z) if end.above else on_floor(truth.board, each)
            for x, y in reversed(straight_line(start.square, end.square))
            for each in [end._replace(x=x, y=y)]
        )
        fits = (
            s for s in line if not walled(truth.board, creature, s) and not truth.fog.touches(s)
        )
        kept = start, next((s for s in fits if not in_the_way(truth, creature, s)), start)
    tracks = [track._replace(spaces=kept) for track in record.companions]
    stop = record.blocked
    if not (stop and stop.cause in TO_BE_ALLOWED) and not (stop and stop.step < len(kept) - 1):
        stop = Stop(len(kept), Cause.UNSEEN)  # Unless it waits for an answer before it gets there.
    return record.but(companions=tracks, blocked=stop, balked=spaces[met])
