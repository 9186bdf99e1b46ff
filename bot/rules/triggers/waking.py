"""Anyone may stand over the helpless, so one who comes to may have to make room."""

from bot.rules.actions.stair_walk import places_near
from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Entered, Result
from bot.rules.happenings.finding import MadeRoom
from bot.rules.model.encounter import Encounter
from bot.rules.position.occupancy import in_the_way
from bot.rules.position.view import known_to


def make_room(before: Encounter, after: Encounter, inputs: Inputs) -> Result:
    """After any change: it is put on the nearest safe floor, which is no move of its own."""
    result = Result(after)
    for creature in after.here:
        old = before.by_id.get(creature.id)
        if not old or old is creature or not old.helpless or creature.helpless:
            continue
        if creature.riding or creature.holder or creature.held_by or creature.height:
            continue
        known = known_to(result.encounter, creature)
        other = in_the_way(known, creature, creature.footprint)
        if other and (space := next(places_near(known, creature, creature.at), None)):
            moved = creature.moved_to(space)
            told = MadeRoom(moved, other.name), Entered(creature.id, (creature.footprint, space))
            result = result.then(Result(result.encounter.with_creatures(moved), told))
    return result
