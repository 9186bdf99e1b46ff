"""Teleporting: to any free space that is known. Nothing on the way matters."""

from bot.rules.actions.fall import check_not_hanging
from bot.rules.actions.intents import Act
from bot.rules.actions.secrets import is_taken
from bot.rules.declined import Declined, Why
from bot.rules.engine.inputs import Inputs
from bot.rules.model.encounter import Encounter, Situation
from bot.rules.model.grid import Space
from bot.rules.model.record import ActionRecord, Track
from bot.rules.model.stops import Cause, Stop
from bot.rules.model.traits import Mode
from bot.rules.movement.fear import check_no_nearer, shunned_by
from bot.rules.movement.run_and_charge import straight_line
from bot.rules.movement.terrain import footing
from bot.rules.position.heights import at_height, on_floor
from bot.rules.position.occupancy import in_the_way, settle, walled
from bot.rules.position.placement import why_not
from bot.rules.position.view import enforced
from bot.rules.refusal import Code


def plan_teleport(known: Situation, record: ActionRecord, intent: Act) -> ActionRecord:
    creature, square = known.by_id[record.who], intent.square
    assert square
    if not intent.overruled:
        check_not_hanging(known, creature)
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
    if height and footing(known, carrier, Mode.FLY, space).block is Code.CEILING:
        raise Declined(Why.ABOVE_THE_CEILING, creature.name, place=square)
    if space == record.start:
        raise Declined(Why.THERE_ALREADY, creature.name, place=square)
    if not intent.overruled:
        check_no_nearer(shunned_by(known, creature), creature, record.start, space)
    return record.but(companions=[Track(creature.id, (record.start, space))])


def try_teleport(
    truth: Encounter, record: ActionRecord, intent: Act, inputs: Inputs
) -> ActionRecord:
    """If something unseen is there, it falls back along its line until it fits."""
    truth, creature = enforced(truth), truth.by_id[record.who]
    start, end = record.companions[0].spaces
    if not is_taken(truth, record, creature, end):
        return record
    board, squares = truth.board, reversed(straight_line(start.square, end.square))
    line = (end._replace(x=x, y=y) for x, y in squares)
    level = (at_height(board, s, end.z) if end.above else on_floor(board, s) for s in line)
    fits = (s for s in level if not walled(board, creature, s) and not truth.fog.touches(s))
    spaces = start, next((s for s in fits if not in_the_way(truth, creature, s)), start)
    return record.but(
        companions=[track._replace(spaces=spaces) for track in record.companions],
        blocked=Stop(len(spaces), Cause.UNSEEN),
        balked=end,
    )
