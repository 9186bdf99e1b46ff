"""A conjured pit lowers the floor itself, so falls, climbs and reach need know nothing of it."""

from collections import Counter

from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Entered, Performed, Result
from bot.rules.happenings.spells import JumpedClear
from bot.rules.model.board import MAX_FLOOR
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import Space, Square
from bot.rules.model.prompt import FAILING
from bot.rules.model.sheet import MAX_FEET
from bot.rules.position.occupancy import free_spaces
from bot.rules.position.view import enforced, sees


def _depths(fight: Encounter) -> Counter[Square]:
    depths = Counter[Square]()
    for area in (area for area in fight.areas if area.depth):
        depths.update(dict.fromkeys(area.squares, area.depth))
    return depths


def dig_pits(before: Encounter, after: Encounter, inputs: Inputs) -> Result:
    """After any change. Whoever is in the air or on a wall there stays as high as it was."""
    if before.areas is after.areas:
        return Result(after)
    (deeper := _depths(after)).subtract(_depths(before))
    floors = {
        square: min(max(after.board.floor(square) - feet, -MAX_FLOOR), MAX_FLOOR)
        for square, feet in deeper.items()
        if feet and after.board.holds(Space(*square))
    }
    if not floors:
        return Result(after)
    dug, aloft = after.but(board=after.board.with_floors(floors)), []
    for old in (creature for creature in after.here if creature.height):
        new = dug.by_id[old.id]
        height = min(max(old.height + old.floor - new.floor, 0), MAX_FEET)
        aloft.append(new.but(height=height, clinging=new.clinging and bool(height)))
    return Result(dug.with_creatures(*aloft))


def jump_clear(encounter: Encounter, event: Performed, inputs: Inputs) -> Result:
    """One who has not failed its save against a pit is at the rim, as far as it knows of one."""
    record, creature = event.record, encounter.by_id[event.record.who]
    trial = next(iter(record.trials), None) if record.is_save else None
    pit = trial and encounter.area(trial.area)
    if not (trial and pit and pit.depth) or record.answer_to(trial) in FAILING:
        return Result(encounter)
    known = enforced(
        encounter.but(creatures=[c for c in encounter.creatures if sees(encounter, c)])
    )
    spaces = free_spaces(known, creature, creature.at, lambda at: not encounter.fog.touches(at))
    clear = creature.moved_to(next(spaces, creature.footprint))
    told = (
        JumpedClear(clear, bool(record.answer_to(trial))),
        Entered(clear.id, (creature.footprint, clear.footprint)),
    )
    return Result(encounter.with_creatures(clear), told)
