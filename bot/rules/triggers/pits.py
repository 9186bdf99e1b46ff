"""A conjured pit lowers the floor itself, so falls, climbs and reach need know nothing of it."""

from collections import Counter

from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Result
from bot.rules.model.board import MAX_FLOOR
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import Space, Square
from bot.rules.model.sheet import MAX_FEET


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
    for old in (creature for creature in after.creatures if creature.height):
        new = dug.by_id[old.id]
        height = min(max(old.height + old.floor - new.floor, 0), MAX_FEET)
        aloft.append(new.but(height=height, clinging=new.clinging and bool(height)))
    return Result(dug.with_creatures(*aloft))
