"""A night's rest."""

from bot.rules.actions.intents import Rest
from bot.rules.combat.wounds import state_of
from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Result
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.model.traits import Condition
from bot.rules.position.lookout import is_lookout
from bot.rules.position.view import view
from bot.rules.refusal import Refusal
from bot.rules.words import listed


def _a_night_later(creature: Creature) -> Creature:
    """Nothing that is counted in rounds lasts so long."""
    for condition in creature.timers:
        creature = creature.with_condition(condition, False)
    return creature.but(
        bonuses=[bonus for bonus in creature.bonuses if not bonus.rounds],
        enchantments=[each for each in creature.enchantments if not each.ends],
    )


def check_nobody_is_dying(fight: Encounter) -> None:
    party = (c for c in view(fight).creatures if is_lookout(c) and not c.dead)
    if dying := [c.name for c in party if state_of(c) is Condition.DYING]:
        raise Refusal(f"First stop {listed(dying)} from dying: 1 point of healing does it.")


def rest(encounter: Encounter, intent: Rest, inputs: Inputs) -> Result:
    """The party has rested, and time has passed for everyone."""

    def without_timed_areas(fight: Encounter) -> Encounter:
        memory = fight.memory.but(areas=[area for area in fight.memory.areas if not area.ends])
        return fight.but(areas=[area for area in fight.areas if not area.ends], memory=memory)

    check_nobody_is_dying(encounter)
    living = (_a_night_later(creature) for creature in encounter.creatures if not creature.dead)
    woken = (
        encounter.rules.game.wounding.rested(creature) if is_lookout(creature) else creature
        for creature in living
    )
    after = encounter.with_creatures(*woken).changing_each_storey(without_timed_areas)
    return Result(after.but(stamp=after.stamp + after.exploring, rested=after.turns_had))
