"""Rolling a save, and what an area's damage comes to."""

from collections import Counter

from bot.rules.combat.modifiers import save_bonus
from bot.rules.combat.wounds import harm_to, roll_damage
from bot.rules.engine.inputs import Inputs
from bot.rules.model.area import Share, Trial
from bot.rules.model.arms import Save
from bot.rules.model.creature import Creature
from bot.rules.model.dice import Term
from bot.rules.model.encounter import Situation
from bot.rules.model.prompt import FAILING, Option
from bot.rules.model.strike import Harm, Roll
from bot.rules.model.traits import Feat


def can_roll(fight: Situation, creature: Creature, trial: Trial) -> bool:
    demand = trial.demand
    figures = demand.dc is not None and save_bonus(creature, demand.roll) is not None
    return figures and not (fight.table_dice or trial.frees)


def with_save_rolled(creature: Creature, trial: Trial, inputs: Inputs) -> Trial:
    """A 20 saves and a 1 fails."""
    die = inputs.d20(f"{creature.id} saves against {trial.area}")
    roll = Roll(die + (save_bonus(creature, trial.demand.roll) or 0), die)
    saved = die == 20 or (die > 1 and roll.total >= (trial.demand.dc or 0))
    return trial.but(roll=roll, by_the_dice=Option.SAVED if saved else Option.FAILED)


def with_damage_rolled(fight: Situation, trial: Trial, inputs: Inputs) -> Trial:
    if trial.damage or not trial.demand.damage or fight.table_dice:
        return trial
    points = roll_damage(trial.demand.damage, inputs, f"damage of {trial.area}")
    return trial.but(damage=[Term(max(0, n), kind=kind) for kind, n in points.items()])


def harm_from(creature: Creature, trial: Trial, answer: Option | None) -> Harm:
    """Nothing, until its save has been answered."""
    if trial.demand.roll and not answer:
        return Harm()
    failed = answer in FAILING or not trial.demand.roll
    halves = 2 if failed else list(Share).index(trial.demand.if_saved)
    if trial.demand.roll == Save.REFLEX and not creature.helpless:
        improved = Feat.IMPROVED_EVASION in creature.feats
        halves -= bool(halves and improved) or (halves == 1 and Feat.EVASION in creature.feats)
    return harm_to(creature, Counter({t.kind: t.times * halves // 2 for t in trial.damage}))
