"""A night's rest."""

from bot.rules.actions.intents import Rest
from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Result
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.position.lookout import is_lookout


def _a_night_later(creature: Creature) -> Creature:
    """Nothing that is counted in rounds lasts so long."""
    for condition in creature.timers:
        creature = creature.with_condition(condition, False)
    return creature.but(
        bonuses=[bonus for bonus in creature.bonuses if not bonus.rounds],
        enchantments=[each for each in creature.enchantments if not each.ends],
    )


def rest(encounter: Encounter, intent: Rest, inputs: Inputs) -> Result:
    """The party has rested, and time has passed for everyone."""

    def without_timed_areas(fight: Encounter) -> Encounter:
        memory = fight.memory.but(areas=[area for area in fight.memory.areas if not area.ends])
        return fight.but(areas=[area for area in fight.areas if not area.ends], memory=memory)

    living = (_a_night_later(creature) for creature in encounter.creatures if not creature.dead)
    woken = (
        encounter.rules.game.wounding.rested(creature) if is_lookout(creature) else creature
        for creature in living
    )
    after = encounter.with_creatures(*woken).changing_each_storey(without_timed_areas)
    return Result(after.but(stamp=after.stamp + after.exploring, rested=after.turns_had))
