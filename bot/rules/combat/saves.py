"""Rolling a save, and what an area's damage comes to."""

from collections import Counter

from bot.rules.combat.d20 import roll_for
from bot.rules.combat.wounds import harm_to, roll_damage
from bot.rules.engine.inputs import Inputs
from bot.rules.model.area import Share, Trial
from bot.rules.model.creature import Creature
from bot.rules.model.dice import Term
from bot.rules.model.encounter import Situation
from bot.rules.model.prompt import FAILING, Option
from bot.rules.model.strike import Harm
from bot.rules.model.traits import Feat


def can_roll(fight: Situation, creature: Creature, trial: Trial) -> bool:
    demand = trial.demand
    rules = fight.rules.game.attacking
    figures = demand.dc is not None and rules.save(creature, demand.roll).bonus is not None
    figures = figures or rules.fails_outright(creature, demand.roll)
    return figures and not (fight.table_dice or trial.frees)


def with_save_rolled(creature: Creature, trial: Trial, inputs: Inputs) -> Trial:
    rules, name = creature.turn.game.attacking, trial.demand.roll
    key = f"{creature.id} saves against {trial.area}"
    side = rules.save(creature, name)
    if trial.cover:
        side = side._replace(bonus=(side.bonus or 0) + trial.cover.points)
    roll = roll_for(creature, side, inputs, key)
    saved = roll.total >= (trial.demand.dc or 0) and not rules.fails_outright(creature, name)
    if rules.saves_go_by_the_die and roll.die in (1, 20):
        saved = roll.die == 20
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
    rules = creature.turn.game.attacking
    if trial.demand.roll == rules.dodged_by and not creature.helpless:
        improved = any(map(creature.has, rules.improved_evasion))
        halves -= bool(halves and improved) or (halves == 1 and Feat.EVASION in creature.feats)
    return harm_to(creature, Counter({t.kind: t.times * halves // 2 for t in trial.damage}))
