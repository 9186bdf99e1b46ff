"""Keeping areas true as creatures move and time passes."""

from bot.rules.actions.trials import held_as
from bot.rules.areas.aiming import covering
from bot.rules.areas.floors import follow_floors
from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Result
from bot.rules.happenings import ConditionEnded
from bot.rules.happenings.areas import AreaEnded
from bot.rules.model.area import Area, levels_of, runs_of
from bot.rules.model.encounter import Encounter, Situation
from bot.rules.model.grid import Space
from bot.rules.model.record import ActionRecord
from bot.rules.position.view import area_seen
from bot.rules.turns.timers import has_expired


def _is_over(fight: Situation, area: Area) -> bool:
    bearer = fight.by_id.get(area.follows or 0)
    if area.follows and (not bearer or (bearer.dead and area.is_aura)):
        return True
    return has_expired(fight, area)


def _refitted(before: Encounter, after: Encounter, area: Area) -> Area:
    """An area round its creature's new space, or on a changed floor, or cut to a smaller map."""
    if carrier := after.by_id.get(area.follows or 0):
        walls_changed = before.board is not after.board or before.fog != after.fog
        if walls_changed or carrier.footprint != area.aim.source:
            return covering(after, area.but(aim=area.aim.but(source=carrier.footprint)))
        return area
    area = follow_floors(area, before.board, after.board)
    if not after.board.holds(before.board.area):
        levels = levels_of(area.runs).items()
        return area.but(runs=runs_of({s: z for s, z in levels if after.board.holds(Space(*s))}))
    return area


def _forget_the_expired(fight: Encounter) -> Result:
    """Players know when an area is due to end, even one that has ended early out of their sight."""
    if not (over := [area for area in fight.memory.areas if _is_over(fight, area)]):
        return Result(fight)
    memory = fight.memory.but(areas=[area for area in fight.memory.areas if area not in over])
    return Result(fight.but(memory=memory), [AreaEnded(False, each.name) for each in over])


def update_areas(before: Encounter, after: Encounter, inputs: Inputs) -> Result:
    """After any change: end areas that are over, move those that follow, and free who is out."""
    held = after.storeys and any(creature.held_by for creature in after.here)
    if not (before.areas or after.areas or after.memory.areas or held):
        return Result(after)
    result = _forget_the_expired(after)
    for area in after.areas:
        fitted, expired = _refitted(before, after, area), _is_over(after, area)
        if expired or not (fitted.runs or fitted.follows):
            result = result.then(Result(result.encounter.with_area(area.id, None)))
            if not (expired and after.memory.area(area.id)):
                secret = (after.sight and not expired) or not area_seen(before, area)
                result = result.then_tell(AreaEnded(secret, area.name))
        elif fitted is not area:
            result = result.then(Result(result.encounter.with_area(area.id, fitted)))
    for creature in after.here:
        for area_id in creature.held_by:
            result = result.then(_let_go(before, result.encounter, creature.id, area_id))
    for record in after.records:
        if record.storey == after.storey and _is_moot(result.encounter, record):
            result = result.then(Result(result.encounter.without_record(record)))
    return result


def _is_moot(fight: Situation, record: ActionRecord) -> bool:
    """Whether it is an open save against being held by an area that has gone."""
    if not record.is_save or not record.open_prompts:
        return False
    return record.trials[0].demand.holds and not fight.area(record.trials[0].area)


def _let_go(before: Encounter, after: Encounter, who: int, area_id: str) -> Result:
    creature, area = after.by_id[who], after.area(area_id)
    was_on = before.with_focus_on(before.by_id[who]) if who in before.by_id else before
    known = area or was_on.area(area_id)
    bond = known.held_as if known else None
    bound = bond in creature.conditions
    if bound and area and area.catches(creature.footprint):
        return Result(after)
    free = creature.but(held_by=[each for each in creature.held_by if each != area_id])
    if not (bond and bound) or bond in held_as(after, free):
        return Result(after.with_creatures(free))
    free = free.with_condition(bond, False)
    return Result(after.with_creatures(free), [ConditionEnded(free, bond)])
