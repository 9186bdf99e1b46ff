"""Auras: they go with their bearers, and ask one save of each creature that they come onto."""

from itertools import islice

from bot.rules.actions.save import ask_saves, caught_by
from bot.rules.areas.aiming import covering
from bot.rules.areas.resisting import asks_each_turn
from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Entered, Result
from bot.rules.model.area import MAX_AREAS, Aim, Area, AreaEffect, Demand, Shape, When
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter, Situation
from bot.rules.model.grid import FEET
from bot.rules.model.sheet import Affects, Aura
from bot.rules.position.view import sees


def _area_of(bearer: Creature, aura: Aura) -> Area:
    asks = aura.save or aura.dc is not None
    roll = aura.save or ("a save" if asks else "")
    save = Demand(roll=roll, dc=aura.dc, gives=aura.gives, rounds=aura.rounds)
    return Area(
        name=aura.name[0].upper() + aura.name[1:],
        follows=bearer.id,
        innate=True,
        affects=aura.affects,
        shape=Shape.EMANATION,
        feet=aura.feet,
        aim=Aim(source=bearer.footprint),
        effects=(AreaEffect.HAZARD,) if asks and aura.affects is not Affects.ALLIES else (),
        save=save if asks or aura.gives else None,
        when=(When.LANDS, When.ENTERS),
    )


def _with_auras(fight: Encounter, inputs: Inputs) -> Encounter:
    """The fight with an area for each aura on a living creature's sheet, and for no other."""

    def gist(area: Area) -> object:
        return area.follows, area.name, area.feet, area.save, area.affects

    bearers = (creature for creature in fight.here if creature.auras and not creature.dead)
    areas = (_area_of(bearer, aura) for bearer in bearers for aura in bearer.auras)
    wanted = {gist(area): area for area in islice(areas, MAX_AREAS)}
    for area in fight.areas:
        if area.innate and not wanted.pop(gist(area), None):
            fight = fight.with_area(area.id, None)
    for area in wanted.values():
        area = area.but(id=inputs.new_id(f"aura of {area.follows}"))
        fight = fight.with_area(area.id, covering(fight, area))
    return fight


def _is_active(fight: Situation, area: Area) -> bool:
    """An unseen creature's would give it away, so it waits until that is seen."""
    bearer = fight.by_id.get(area.follows or 0)
    return bool(area.save and bearer and sees(fight, bearer) and not fight.draft)


def update_auras(before: Encounter, after: Encounter, inputs: Inputs) -> Result:
    """After any change: whoever is in an aura, and has yet to save against it, does so."""
    result = Result(_with_auras(after, inputs))
    for area in result.encounter.areas:
        if _is_active(now := result.encounter, area) and not asks_each_turn(area):
            result = result.then(ask_saves(now, area, caught_by(now, area), inputs))
    return result


def sweep_with_auras(encounter: Encounter, event: Entered, inputs: Inputs) -> Result:
    """So does anyone whom it only passes over as its bearer moves."""
    result = Result(encounter)
    for area in (each for each in encounter.areas if each.follows == event.who):
        if asks_each_turn(area):
            result = result.then(_come_onto(result.encounter, area, event, inputs))
            continue
        for space in event.spaces[1:-1] if _is_active(encounter, area) else ():
            now = result.encounter
            area = now.area(area.id) or area
            others = (
                c for c in now.creatures if c.id not in area.tested and not now.spares(area, c)
            )
            if any(max(c.footprint.gaps(space)) * FEET <= area.feet for c in others):
                passing = covering(now, area.but(aim=Aim(source=space)))
                result = result.then(ask_saves(now, area, caught_by(now, passing), inputs))
    return result


def _come_onto(fight: Encounter, area: Area, event: Entered, inputs: Inputs) -> Result:
    """One that asks as it lands also asks those whom its bearer brings it to."""
    if When.LANDS not in area.when or not _is_active(fight, area):
        return Result(fight)
    inside, reached = set[int](), dict[int, Creature]()
    for step, space in enumerate(event.spaces):
        there = fight.board.holds(space) and covering(fight, area.but(aim=Aim(source=space)))
        caught = caught_by(fight, there) if there else []
        reached |= {c.id: c for c in caught if step and c.id not in inside}
        inside = {creature.id for creature in caught}
    return ask_saves(fight, area, reached.values(), inputs)
