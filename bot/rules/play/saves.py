"""Saves against areas. Each is a record of the creature that makes it, and as secret as that is."""

from collections.abc import Iterable, Iterator
from itertools import product

from bot.rules.model.actions import Action
from bot.rules.model.area import Area, Demand, Trial, When
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter, Situation
from bot.rules.model.prompt import Option, Prompt
from bot.rules.model.record import ActionRecord
from bot.rules.model.traits import Condition
from bot.rules.movement.legality import begin
from bot.rules.play.area_happenings import SaveAnswered, SaveAsked
from bot.rules.play.cutting import revert, revise
from bot.rules.play.declined import Declined, Why
from bot.rules.play.happenings import Dice, Result, Revised
from bot.rules.play.intents import Answer
from bot.rules.play.outcomes import perform
from bot.rules.play.trials import with_trials_asked
from bot.rules.position.view import sees


def caught_by(fight: Situation, area: Area) -> list[Creature]:
    """Those in an area, but for the dead."""
    living = (each for each in fight.creatures if Condition.DEAD not in each.conditions)
    return [each for each in living if area.catches(each.footprint)]


def ask_save(
    encounter: Encounter, who: int, trial: Trial, dice: Dice, set_off_by: str = ""
) -> Result:
    creature = encounter.by_id[who]
    record = begin(encounter, creature, Action.SAVE).but(
        id=dice.new_id(),
        trials=(trial,),
        secret=not sees(encounter, creature),
        set_off_by=set_off_by,
    )
    record = with_trials_asked(encounter, record, dice)
    return Result(perform(encounter, record), [SaveAsked(record)])


def ask_saves(
    encounter: Encounter,
    area: Area,
    caught: Iterable[Creature],
    dice: Dice,
    set_off_by: str = "",
    again: bool = False,
) -> Result:
    """Of each creature caught, unless the area holds it already or is waiting for its answer."""
    result = Result(encounter)
    if not area.save or area.hidden:
        return result
    waiting = {
        record.who
        for record in encounter.records
        for trial in record.trials_met
        if trial.area == area.id and not (trial.frees or record.answer_to(trial))
        if any(p.id == trial.prompt and not p.has_lapsed(encounter.round) for p in record.prompts)
    }
    trial = Trial(area=area.id, name=area.name, demand=area.save, again=again)
    for each in caught:
        if each.id not in (*waiting, area.follows) and area.id not in each.held_by:
            result = result.then(ask_save(result.encounter, each.id, trial, dice, set_off_by))
    return result


def ask_saves_of_the_carried(before: Encounter, after: Encounter, dice: Dice) -> Result:
    """Whoever rides, is pushed or teleports into an area saves as one who walks in does."""
    result = Result(after)
    for record in (each for each in after.records if each.companions and after.areas):
        old = before.record(record.id)
        was, now = _carried_into(after, old) if old else {}, _carried_into(after, record)
        for save in (each for each in after.records if each.set_off_by == record.id):
            if save.trials and (save.who, save.trials[0].area) not in now:
                result = result.then(Result(revert(result.encounter, save)[0]))
        for (who, area), trial in now.items():
            if (who, area) not in was and who in after.by_id:
                result = result.then(ask_save(result.encounter, who, trial, dice, record.id))
    return result


def _carried_into(fight: Situation, record: ActionRecord) -> dict[tuple[int, str], Trial]:
    return {
        (track.who, area.id): Trial(area=area.id, name=area.name, demand=area.save)
        for track, area in product(record.companions, fight.areas)
        if area.save and When.ENTERS in area.when and not area.hidden
        if not area.catches(track.spaces[0])
        if any(map(area.catches, track.spaces[: record.end_of(track) + 1]))
    }


def ask_saves_again(before: Encounter, after: Encounter, dice: Dice) -> Result:
    """The saves that fall due because a maker's turn has started or ended."""
    result = Result(after)
    for area in after.areas:
        if before.area(area.id) and set(area.when).intersection(_moments(before, after, area)):
            caught = caught_by(result.encounter, area)
            result = result.then(ask_saves(result.encounter, area, caught, dice, again=True))
    return result


def _moments(before: Encounter, after: Encounter, area: Area) -> Iterator[When]:
    """An area whose maker is not in sight goes by the round, which gives nothing away."""
    old, new = (each.by_id.get(area.maker or 0) for each in (before, after))
    if not (old and new and sees(after, new)):
        if after.round > before.round:
            yield from (When.CASTER_STARTS, When.CASTER_ENDS)
        return
    begun = new.turn.number > old.turn.number
    if begun:
        yield When.CASTER_STARTS
    if not old.turn.done and (begun or (new.turn.done and new.turn.round == old.turn.round)):
        yield When.CASTER_ENDS


def answer_save(
    encounter: Encounter, old: ActionRecord, prompt: Prompt, intent: Answer, dice: Dice
) -> Result:
    if not (trial := next((each for each in old.trials_met if each.prompt == prompt.id), None)):
        raise Declined(Why.PROMPT_GONE)
    # A second chance goes with the failure that gave it.
    for later in encounter.records:
        if later.set_off_by == old.id and any(each.area == trial.area for each in later.trials):
            encounter, _ = revert(encounter, later)
    record = (encounter.record(old.id) or old).with_prompt(prompt.but(answer=intent.option))
    secret = prompt.secret or not sees(encounter, encounter.by_id[old.who])
    result = Result(encounter, [SaveAnswered(secret, record, trial, intent.option)])
    if (record.end, record.standing_attacks) != (old.end, old.standing_attacks):
        result = result.then_tell(Revised(record, None))
    result = result.then(revise(encounter, record, dice))
    if intent.option is Option.FAILED and (roll := trial.demand.second_chance):
        area = encounter.area(trial.area)
        dc = area.save.dc if area and area.save else None
        demand = Demand(roll=roll, dc=dc, gives=trial.demand.gives)
        save = Trial(area=trial.area, name=trial.name, demand=demand)
        result = result.then(ask_save(result.encounter, old.who, save, dice, old.id))
    return result
