"""Breaking free of an area, a grapple or a bond. Its player rolls, and answers the prompt."""

from bot.rules.actions.intents import Act
from bot.rules.model.actions import Action
from bot.rules.model.area import Area, Demand, Trial
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Situation
from bot.rules.model.record import ActionRecord
from bot.rules.model.traits import BONDS
from bot.rules.refusal import Refusal


def escape_action(fight: Situation, creature: Creature) -> Action:
    """The action that it takes, which depends on what holds the creature."""
    area = _holding_area(fight, creature)
    return Action.PULL_FREE if area and area.quick_escape else Action.BREAK_FREE


def _holding_area(fight: Situation, creature: Creature) -> Area | None:
    return next(filter(None, map(fight.area, creature.held_by)), None)


def can_break_free(creature: Creature) -> bool:
    """Whether anything holds a creature of which it could try to break free."""
    return bool(creature.actions) and any(bond in creature.conditions for bond in BONDS)


def plan_escape(known: Situation, record: ActionRecord, intent: Act) -> ActionRecord:
    creature = known.by_id[record.who]
    if area := _holding_area(known, creature):
        demand = (area.escape or Demand(roll="a check")).but(gives=area.held_as)
        return record.but(trials=[Trial(area=area.id, name=area.name, demand=demand, frees=True)])
    for bond in (bond for bond in BONDS if bond in creature.conditions):
        demand = Demand(roll="combat maneuver or Escape Artist", gives=bond)
        return record.but(trials=[Trial(area="", name="", demand=demand, frees=True)])
    raise Refusal(f"Nothing holds {creature.name}: it is not grappled, pinned or entangled.")
