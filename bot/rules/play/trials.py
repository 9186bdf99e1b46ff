"""What areas ask of an action, and what the answers do to its creature."""

from collections.abc import Iterator

from bot.rules.model.actions import Action
from bot.rules.model.area import Area, AreaEffect, Demand, Trial, When
from bot.rules.model.change import LASTING, AreaChanged, Change, ConditionChanged, HoldChanged
from bot.rules.model.creature import PARTY, Creature
from bot.rules.model.encounter import Situation
from bot.rules.model.prompt import OPEN_FOR_ROUNDS, Option, Prompt, Question
from bot.rules.model.record import ActionRecord, Cause, Stop
from bot.rules.model.traits import BONDS
from bot.rules.play.changes import rounds_of
from bot.rules.play.end_of_turn import with_new_effects
from bot.rules.play.happenings import Dice
from bot.rules.refusal import Refusal

SAVES = ("Fortitude", "Reflex", "Will")
_SPRUNG_BY_A_STEP = {AreaEffect.TRAP, AreaEffect.HAZARD, AreaEffect.CHECK}
_HINDERING = {AreaEffect.DIFFICULT, AreaEffect.HEAVY, AreaEffect.HAZARD, AreaEffect.CHECK}


def _first_step_in(area: Area, record: ActionRecord) -> int | None:
    """How many steps have been taken when a move first ends one in an area."""
    if area.follows == record.who:
        return None
    jumped = record.leap if area.grounded or not area.shape else None  # It lies underfoot.
    inside = (n for n, step in enumerate(record.steps, 1) if area.catches(step.space))
    return next((n for n in inside if not (jumped and jumped.over(n))), None)


def with_trials(known: Situation, record: ActionRecord) -> ActionRecord:
    """A planned move with the check, the save or the warning of each known area that it enters."""
    trials = []
    for area in known.areas:
        saves = area.save if When.ENTERS in area.when else None
        if area.hidden or not (area.check or saves or AreaEffect.HAZARD in area.effects):
            continue
        # A check is asked for each move within an area, unless it is the save for coming in.
        each_move = area.check and not saves
        if (step := _first_step_in(area, record)) and (each_move or not area.catches(record.start)):
            demand, stops = area.check or saves or Demand(), bool(area.check)
            trials.append(
                Trial(area=area.id, name=area.name, demand=demand, step=step, stops=stops)
            )
    return record.but(trials=sorted(trials, key=lambda each: each.step)) if trials else record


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
        return record.but(blocked=Stop(met[0], Cause.TRAP))
    return record


def way_out(fight: Situation, creature: Creature) -> tuple[Action, Trial]:
    """The action that breaking free takes, and its roll."""
    for area in filter(None, map(fight.area, creature.held_by)):
        demand = (area.escape or Demand(roll="a check")).but(gives=area.held_as)
        trial = Trial(area=area.id, name=area.name, demand=demand, frees=True)
        return Action.PULL_FREE if area.quick_escape else Action.BREAK_FREE, trial
    for bond in (each for each in BONDS if each in creature.conditions):
        demand = Demand(roll="combat maneuver or Escape Artist", gives=bond)
        return Action.BREAK_FREE, Trial(area="", name="", demand=demand, frees=True)
    raise Refusal(f"Nothing holds {creature.name}: it is not grappled, pinned or entangled.")


def _options(trial: Trial) -> tuple[Option, ...]:
    if trial.frees:
        return Option.STILL_HELD, Option.FREED
    passed = Option.SAVED if trial.demand.roll in SAVES or not trial.stops else Option.PASSED
    if trial.demand.gives_by_5:
        return passed, Option.FAILED, Option.FAILED_BADLY
    return passed, Option.FAILED


def with_trials_asked(fight: Situation, record: ActionRecord, dice: Dice) -> ActionRecord:
    """A prompt for each trial that has a roll."""
    trials = []
    for trial in record.trials:
        if trial.demand.roll:
            prompt = Prompt(
                id=dice.new_id(),
                question=Question.SAVE,
                options=_options(trial),
                answerer=record.who,
                last_round=fight.round + OPEN_FOR_ROUNDS,
                secret=record.secret or trial.step in record.fogged,
            )
            record, trial = record.with_prompt(prompt), trial.but(prompt=prompt.id)
        trials.append(trial)
    return record.but(trials=trials) if trials else record


def suffered(trial: Trial, answer: Option | None) -> str | None:
    """The condition that an answer gives."""
    demand = trial.demand
    if answer is Option.FAILED_BADLY:
        return demand.gives_by_5
    failed = not demand.roll or (answer is Option.FAILED and not demand.second_chance)
    return demand.gives if failed else None


def area_effects(fight: Situation, record: ActionRecord) -> Iterator[Change]:
    """The area that a record lays, and the conditions that its trials give or end."""
    if record.area and record.area.lasting:
        yield AreaChanged(area=record.area.id, before=None, after=record.area)
    for trial in record.trials_met:
        creature, answer = fight.by_id[record.who], record.answer_to(trial)
        if answer is Option.FREED:
            yield from _freed(fight, creature, trial)
        elif condition := suffered(trial, answer):
            yield from _afflicted(fight, creature, trial, condition)


def held_as(fight: Situation, creature: Creature, but_for: str = "") -> set[str | None]:
    """The conditions in which areas hold a creature."""
    areas = (fight.area(each) for each in creature.held_by if each != but_for)
    return {area.held_as for area in areas if area}


def _freed(fight: Situation, creature: Creature, trial: Trial) -> Iterator[Change]:
    who, bond = creature.id, trial.demand.gives
    if trial.area in creature.held_by:
        yield HoldChanged(who=who, area=trial.area, before=True, after=False)
    if bond and bond in creature.conditions and bond not in held_as(fight, creature, trial.area):
        yield ConditionChanged(
            who=who, condition=bond, before=rounds_of(creature, bond), after=None
        )


def _afflicted(fight: Situation, creature: Creature, trial: Trial, name: str) -> Iterator[Change]:
    who, demand, before = creature.id, trial.demand, rounds_of(creature, name)
    if demand.holds:
        # What something else has done to it does not end with the area.
        its_doing = before is None or name in held_as(fight, creature)
        if not (fight.area(trial.area) and its_doing):
            return
        if trial.area not in creature.held_by:
            yield HoldChanged(who=who, area=trial.area, before=False, after=True)
    if before is None or (before != LASTING and (not demand.rounds or before < demand.rounds)):
        new = creature.with_condition(name, True, demand.rounds)
        after = rounds_of(with_new_effects(fight, creature, new, own=False), name)
        yield ConditionChanged(
            who=who, condition=name, before=before, after=after, step=trial.step, cause=trial.prompt
        )
