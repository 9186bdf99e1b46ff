"""Breaking free of an area, a grapple or a bond."""

from bot.rules.actions.intents import Act
from bot.rules.actions.reprisals import battlefield
from bot.rules.combat.maneuvers import maneuver_bonus
from bot.rules.combat.striking import Exchange
from bot.rules.declined import Declined, Why
from bot.rules.engine.inputs import Inputs
from bot.rules.model.actions import Action
from bot.rules.model.area import Area, Demand, Trial
from bot.rules.model.arms import Weapon
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter, Situation
from bot.rules.model.record import ActionRecord
from bot.rules.model.strike import Blow, Maneuver, Manner
from bot.rules.model.traits import BONDS, Condition
from bot.rules.position.view import sees
from bot.rules.refusal import Refusal


def escape_action(fight: Situation, creature: Creature) -> Action:
    """The action that it takes, which depends on what holds the creature."""
    area = _holding_area(fight, creature)
    return (
        Action.PULL_FREE
        if area and area.quick_escape and not creature.holder
        else Action.BREAK_FREE
    )


def _holding_area(fight: Situation, creature: Creature) -> Area | None:
    return next(filter(None, map(fight.area, creature.held_by)), None)


def can_break_free(creature: Creature) -> bool:
    """Whether anything holds a creature of which it could try to break free."""
    return bool(creature.actions) and any(bond in creature.conditions for bond in BONDS)


def plan_escape(known: Situation, record: ActionRecord, intent: Act) -> ActionRecord:
    creature = known.by_id[record.who]
    if creature.holder:
        if Condition.CARRIED in creature.conditions:
            raise Declined(Why.ONLY_CARRIED, creature.name)
        bond = Condition.SWALLOWED if creature.swallowed else Condition.GRAPPLED
        demand = Demand(roll=known.rules.game.words.escape, gives=bond)
        return record.but(trials=[Trial(area="", name="", demand=demand, frees=True)])
    if area := _holding_area(known, creature):
        demand = (area.escape or Demand(roll="a check")).but(gives=area.held_as)
        return record.but(trials=[Trial(area=area.id, name=area.name, demand=demand, frees=True)])
    for bond in (bond for bond in BONDS if bond in creature.conditions):
        demand = Demand(roll=known.rules.game.words.escape, gives=bond)
        return record.but(trials=[Trial(area="", name="", demand=demand, frees=True)])
    raise Refusal(f"Nothing holds {creature.name}: it is not grappled, pinned or entangled.")


def try_escape(truth: Encounter, record: ActionRecord, intent: Act, inputs: Inputs) -> ActionRecord:
    """Against a holder, the bot rolls it if it has the figures. Otherwise its player answers."""
    creature = truth.by_id[record.who]
    holder, bonus = truth.holder_of(creature), maneuver_bonus(creature, Maneuver.ESCAPE)
    if not holder or truth.table_dice:
        return record
    contest = truth.rules.game.attacking.contest(creature, holder, Maneuver.ESCAPE)
    if None in ((contest.attacker.bonus, contest.target.bonus) if contest else (bonus, holder.cmd)):
        return record
    if not sees(truth, holder):  # The roll would name it.
        return record
    exchange = Exchange(battlefield(truth, creature, holder), creature, holder, inputs)
    blow = Blow(Weapon(name=Maneuver.ESCAPE), bonus)
    how = Manner(maneuver=Maneuver.ESCAPE, skill=bonus != creature.cmb)
    return record.but(trials=()).with_strike(*exchange.strike(blow, how, not sees(truth, creature)))
