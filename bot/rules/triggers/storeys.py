"""Running each trigger and watcher on the storeys that it is about, and finding a new storey.

So a feature need only rule on one board, among the creatures that are `here`.
"""

from collections.abc import Iterator
from dataclasses import replace

from bot.rules.actions.looking import found
from bot.rules.areas.aiming import covering
from bot.rules.engine.inputs import Inputs
from bot.rules.engine.resolving import Trigger, Watcher
from bot.rules.engine.results import Entered, Happening, Performed, Result
from bot.rules.happenings import Fell
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import NOWHERE


def _back_from(encounter: Encounter, focused: Encounter, result: Result) -> Result:
    """The result in an encounter's own focus, with that very encounter if nothing has changed."""
    same = result.encounter is focused
    return result.leaving(encounter if same else result.encounter.on(encounter.storey))


def on_its_storey(trigger: Trigger) -> Trigger:
    """The trigger, run where its event's action was taken, or where its creature is."""

    def run(encounter: Encounter, event: Happening, inputs: Inputs) -> Result:
        if not encounter.storeys:
            return trigger(encounter, event, inputs)
        focused = encounter.on(_storey_of(encounter, event))
        event = _on_the_last_storey(event) if isinstance(event, Entered) else event
        return _back_from(encounter, focused, trigger(focused, event, inputs))

    return run


def _storey_of(encounter: Encounter, event: Happening) -> int:
    if isinstance(event, Performed):
        return event.record.storey
    who = event.creature.id if isinstance(event, Fell) else getattr(event, "who", 0)
    return encounter.storey_of(encounter.by_id[who]) if who in encounter.by_id else encounter.storey


def _on_the_last_storey(event: Entered) -> Entered:
    """One who comes from another storey arrives as if from nowhere."""
    away = event.spaces[-1].away
    spaces = [space.on_storey(0) if space.away == away else NOWHERE for space in event.spaces]
    return replace(event, spaces=spaces)


def for_all_areas(trigger: Trigger) -> Trigger:
    """The trigger, run on each storey that has an area."""

    def run(encounter: Encounter, event: Happening, inputs: Inputs) -> Result:
        result = trigger(encounter, event, inputs)
        for storey in encounter.storeys:
            if storey.layers and storey.layers.areas:
                focused = (now := result.encounter).on(storey.id)
                result = result.then(_back_from(now, focused, trigger(focused, event, inputs)))
        return result

    return run


def on_each_storey(watcher: Watcher) -> Watcher:
    """The watcher, run on the storey in focus, and on each other for which there may be news."""

    def run(before: Encounter, after: Encounter, inputs: Inputs) -> Result:
        result = watcher(before, after, inputs)
        for storey in changed_storeys(before, after):
            focused = (now := result.encounter).on(storey)
            # A storey that has just been added has nothing to be compared with.
            earlier = before.on(storey) if storey in before.storeys_by_id else focused
            result = result.then(_back_from(now, focused, watcher(earlier, focused, inputs)))
        return result

    return run


def changed_storeys(before: Encounter, after: Encounter) -> Iterator[int]:
    """Those out of focus whose layers or creatures have changed, or where time may be up."""
    if not after.storeys:
        return
    time_passed = (before.round, before.acting) != (after.round, after.acting)
    stirred = {c.away for c in before.creatures if c.away and c is not after.by_id.get(c.id)}
    stirred |= {
        creature.away
        for creature in after.creatures
        if creature is not before.by_id.get(creature.id) or (time_passed and creature.enchantments)
    }
    for storey in after.storeys:
        if layers := storey.layers:
            old = before.storeys_by_id.get(storey.id)
            timed = time_passed and (layers.areas or layers.memory.areas)
            if timed or storey is not old or storey.id - after.storey in stirred:
                yield storey.id


def carry_areas(before: Encounter, after: Encounter, inputs: Inputs) -> Result:
    """After any change: an area that goes with a creature is on that creature's storey."""
    fight = after
    for area in after.areas if after.storeys else ():
        if (bearer := fight.by_id.get(area.follows or 0)) and bearer.away:
            there = fight.with_area(area.id, None).with_focus_on(bearer)
            area = area.but(aim=area.aim.but(source=there.by_id[bearer.id].footprint))
            fight = there.with_area(area.id, covering(there, area)).on(after.storey)
    return Result(fight)


def find_storey(before: Encounter, after: Encounter, inputs: Inputs) -> Result:
    return Result(found(after))
