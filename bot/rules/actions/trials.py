"""What areas ask of an action, and what the answers do to its creature."""

from bot.rules.actions.concentration import without_concentration
from bot.rules.areas.resisting import asks_each_turn, is_immune
from bot.rules.combat.enchanting import with_enchantment
from bot.rules.combat.saves import can_roll, harm_from, with_damage_rolled, with_save_rolled
from bot.rules.combat.wounds import hurt
from bot.rules.engine.inputs import Inputs
from bot.rules.model.area import Area, AreaEffect, Demand, Trial, When
from bot.rules.model.arms import Save
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import S, Situation, last_round_of
from bot.rules.model.grid import Space
from bot.rules.model.prompt import FAILING, Option, Question
from bot.rules.model.record import ActionRecord
from bot.rules.model.sheet import PARTY
from bot.rules.model.stops import Cause, Stop
from bot.rules.model.traits import Ability, Condition, Mode, Trait
from bot.rules.position.view import sees
from bot.rules.turns.timers import for_whole_rounds, with_new_effects

SAVES = (*Save, *Ability)
_SPRUNG_BY_A_STEP = {AreaEffect.TRAP, AreaEffect.HAZARD, AreaEffect.CHECK}
_HINDERING = {
    *(AreaEffect.DIFFICULT, AreaEffect.HEAVY, AreaEffect.THICK),
    *(AreaEffect.HAZARD, AreaEffect.CHECK),
}


def _first_step_in(area: Area, record: ActionRecord) -> int | None:
    """How many steps have been taken when a move first ends one in an area."""
    if area.follows == record.who:
        return None
    jumped = record.leap if area.grounded or not area.shape else None  # It lies underfoot.
    slippery = area.check and area.check.slippery
    steps = (
        pair for pair in enumerate(record.steps, 1) if not slippery or pair[1].mode is Mode.WALK
    )
    inside = (n for n, step in steps if area.catches(step.space))
    return next((n for n in inside if not (jumped and jumped.over(n))), None)


def is_proof_against(creature: Creature, area: Area) -> bool:
    """Whether it is immune to all that an area's save is against."""
    if not area.save or area.save.damage:
        return False
    spell = creature.turn.game.magic.behind(area.name)
    return is_immune(creature, (area.save.gives, *(spell.immunities if spell else ())))


def trial_of(area: Area, demand: Demand) -> Trial:
    source = area.follows or area.maker if demand.gives == Condition.FRIGHTENED else None
    return Trial(area=area.id, name=area.name, demand=demand, source=source)


def with_trials(known: Situation, record: ActionRecord) -> ActionRecord:
    """A planned move with the check, the save or the warning of each known area that it enters."""
    trials = []
    for area in known.areas:
        saves = area.save if When.ENTERS in area.when else None
        if area.hidden or not (area.check or saves or AreaEffect.HAZARD in area.effects):
            continue
        mover = known.by_id[record.who]
        if mover.id in area.tested or known.spares(area, mover) or is_proof_against(mover, area):
            continue
        # A check is asked for each move within an area, unless it is the save for coming in.
        each_move = area.check and not saves
        if (step := _first_step_in(area, record)) and (each_move or not area.catches(record.start)):
            demand, stops = area.check or saves or Demand(), bool(area.check)
            demand = saves if saves and asks_each_turn(area) else demand
            halts = not demand.second_chance and _halts(mover, demand.gives)
            trials.append(trial_of(area, demand).but(step=step, stops=stops, halts=halts))
    return record.but(trials=sorted(trials, key=lambda each: each.step)) if trials else record


def _halts(mover: Creature, condition: str | None) -> bool:
    """Whether a creature that came by a condition could not go on as it was going."""
    effects = mover.turn.game.conditions
    if not isinstance(condition, Condition) or condition not in effects:
        return False
    if condition in mover.conditions or is_immune(mover, [condition]):
        return False
    return condition is Condition.PRONE or Trait.MOVES in effects[condition].forbids


def warnings_at(known: Situation, creature: Creature, space: Space) -> list[Trial]:
    """One for each known area that would ask something of a creature that came into a space."""
    over = (area for area in known.areas if area.catches(space) and not area.hidden)
    risky = (a for a in over if a.check or AreaEffect.HAZARD in a.effects or When.ENTERS in a.when)
    return [Trial(area=a.id, name=a.name, step=1) for a in risky if not known.spares(a, creature)]


def stopped_by_unknown_areas(
    truth: Situation, known: Situation, record: ActionRecord
) -> ActionRecord:
    """The mover stops before an area that would hinder or test it, if its plan did not know."""
    for area in truth.areas:
        asks = _HINDERING.intersection(area.effects) or (area.save and When.ENTERS in area.when)
        if not asks or area.hidden or area.follows or area.catches(record.start):
            continue
        step, seen = _first_step_in(area, record), known.area(area.id)
        if step and step <= record.end and not (seen and seen.catches(record.spaces[step])):
            record = record.but(blocked=Stop(step - 1, Cause.UNSEEN))
    return record


def traps_in(truth: Situation) -> list[Area]:
    return [a for a in truth.areas if a.hidden and _SPRUNG_BY_A_STEP.intersection(a.effects)]


def demand_of(trap: Area) -> Demand | None:
    """What the bot can roll or deal for a trap. With none, it is for the GM to say."""
    return trap.save or trap.check


def cause_of(truth: Situation, victim: Creature, trap: Area) -> Cause:
    return Cause.SPRUNG if demand_of(trap) and sees(truth, victim) else Cause.TRAP


def trap_met(truth: Situation, record: ActionRecord) -> tuple[int, Area] | None:
    """The first hidden danger that a move comes into, and after how many steps."""
    met = (
        (step, area)
        for area in traps_in(truth)
        if not area.catches(record.start) and (step := _first_step_in(area, record))
        if not record.stop or step <= record.stop.step
    )
    return min(met, key=lambda pair: pair[0], default=None)


def stopped_by_traps(truth: Situation, record: ActionRecord) -> ActionRecord:
    """The GM's own foes pass, since to stop one would show the table where the trap is."""
    met, mover = trap_met(truth, record), truth.by_id[record.who]
    if met and (mover.owner or mover.side == PARTY) and not record.overruled:
        return record.but(blocked=Stop(met[0], cause_of(truth, mover, met[1])))
    return record


def _options(trial: Trial) -> tuple[Option, ...]:
    if trial.frees:
        return Option.STILL_HELD, Option.FREED
    passed = (
        Option.SAVED
        if trial.demand.roll in SAVES or not (trial.stops or trial.spoils or trial.exposes)
        else Option.PASSED
    )
    if trial.demand.gives_by_5:
        return passed, Option.FAILED, Option.FAILED_BADLY
    return passed, Option.FAILED


def with_trials_asked(
    fight: Situation, record: ActionRecord, inputs: Inputs, why: str = ""
) -> ActionRecord:
    """A prompt for each trial that has a roll, and none yet. An unseen creature is always asked.

    An answer holds only for the same `why`, where there can be several reasons for one roll.
    """
    trials, creature = [], fight.by_id[record.who]
    for trial in (with_damage_rolled(fight, trial, inputs) for trial in record.trials):
        if trial.demand.roll and not trial.prompt:
            rollable, secret = (
                can_roll(fight, creature, trial),
                record.secret or trial.step in record.fogged,
            )
            prompt = inputs.ask(
                f"{record.who} against {trial.area}{why}",
                Question.SAVE,
                (*_options(trial), *([Option.ROLL] if rollable else ())),
                answerer=record.who,
                answer=Option.ROLL if rollable and creature.rolls_unasked and not secret else None,
                last_round=last_round_of(fight),
                secret=secret,
            )
            if prompt.answer is Option.ROLL:
                trial = with_save_rolled(creature, trial, inputs)
            record, trial = record.with_prompt(prompt), trial.but(prompt=prompt.id)
        trials.append(trial)
    return record.but(trials=trials) if trials else record


def suffered(trial: Trial, answer: Option | None) -> str | None:
    """The condition that an answer gives."""
    demand = trial.demand
    if answer is Option.FAILED_BADLY:
        return demand.gives_by_5
    if answer is Option.SAVED:
        return demand.lesser
    failed = not demand.roll or (answer is Option.FAILED and not demand.second_chance)
    return demand.gives if failed else None


def with_area_effects(fight: S, record: ActionRecord) -> S:
    """With the area that a record lays, and the damage and the conditions of its trials."""
    if record.area and record.area.lasting:
        fight = fight.with_area(record.area.id, record.area)
    for trial in record.trials_met:
        creature, answer = fight.by_id[record.who], record.answer_to(trial)
        area = fight.area(trial.area)
        if area and (area.is_aura or asks_each_turn(area)) and trial.demand == area.save:
            fight = fight.with_area(area.id, area.but(tested=(*area.tested, record.who)))
        if trial.damage:
            fight = fight.with_creatures(
                creature := hurt(creature, harm_from(creature, trial, answer))
            )
        if trial.enchantment and trial.again:
            fight = fight.with_creatures(creature := _after_a_new_save(creature, trial, answer))
        elif trial.enchantment and answer in FAILING:
            fight = fight.with_creatures(creature := with_enchantment(creature, trial.enchantment))
        if trial.sustains and answer in FAILING:
            fight = without_concentration(fight, record.who)
            creature = fight.by_id[record.who]
        if regardless := trial.demand.regardless:
            fight = fight.with_creatures(creature := _afflicted(fight, creature, trial, regardless))
        if answer is Option.FREED:
            fight = fight.with_creatures(_freed(fight, creature, trial))
        elif not trial.enchantment and (condition := suffered(trial, answer)):
            lesser = trial.but(demand=Demand(rounds=1)) if answer is Option.SAVED else trial
            creature = _afflicted(fight, creature, lesser, condition)
            fight = fight.with_creatures(
                creature.fearing(trial.source) if trial.source else creature
            )
    return fight


def _after_a_new_save(creature: Creature, trial: Trial, answer: Option | None) -> Creature:
    kept = [each for each in creature.enchantments if each.name != trial.name]
    if answer is Option.SAVED:
        return creature.but(enchantments=kept)
    if not (trial.enchantment and (worse := suffered(trial, answer))):
        return creature
    effect = trial.enchantment.but(gives=(*trial.enchantment.gives, worse), ended_by=None)
    return _lying_if_asleep(with_enchantment(creature, effect), worse)


def _lying_if_asleep(creature: Creature, given: str) -> Creature:
    drops = given is Condition.ASLEEP and not creature.height
    return creature.with_condition(Condition.PRONE) if drops else creature


def held_as(fight: Situation, creature: Creature) -> set[str | None]:
    """The conditions in which areas hold a creature."""
    areas = map(fight.area, creature.held_by)
    return {area.held_as for area in areas if area}


def _freed(fight: Situation, creature: Creature, trial: Trial) -> Creature:
    free = creature.but(held_by=[area for area in creature.held_by if area != trial.area])
    bond = trial.demand.gives
    return free.with_condition(bond, False) if bond and bond not in held_as(fight, free) else free


def _afflicted(fight: Situation, creature: Creature, trial: Trial, name: str) -> Creature:
    demand, has_it = trial.demand, name in creature.conditions
    if is_immune(creature, [name]):
        return creature
    if demand.holds:
        # What something else has done to it does not end with the area.
        if not fight.area(trial.area) or (has_it and name not in held_as(fight, creature)):
            return creature
        creature = creature.but(held_by=tuple(dict.fromkeys((*creature.held_by, trial.area))))
    left = creature.timers.get(name)
    if has_it and (left is None or (demand.rounds and left >= demand.rounds)):
        return creature
    afflicted = _lying_if_asleep(creature.with_condition(name, True, demand.rounds), name)
    return for_whole_rounds(fight, with_new_effects(fight, creature, afflicted, own=False), name)
