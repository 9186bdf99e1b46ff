"""Saves against areas. Each is a record of the creature that makes it, and as secret as that is."""

from collections.abc import Iterable

from bot.rules.actions.performing import carry_out
from bot.rules.actions.trials import is_proof_against, trial_of, with_trials_asked
from bot.rules.areas.resisting import asks_each_turn
from bot.rules.combat.saves import with_damage_rolled
from bot.rules.combat.shelter import cover_against
from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Result
from bot.rules.happenings.areas import SaveAsked
from bot.rules.happenings.spells import Unaffected
from bot.rules.model.actions import Action
from bot.rules.model.area import Area, Trial, When
from bot.rules.model.creature import Creature
from bot.rules.model.enchantment import Enchantment
from bot.rules.model.encounter import Encounter, Situation
from bot.rules.model.prompt import FAILING
from bot.rules.model.traits import Condition
from bot.rules.movement.legality import begin
from bot.rules.position.view import sees
from bot.rules.turns.timers import lasting


def caught_by(fight: Situation, area: Area) -> list[Creature]:
    """Those in an area, but for the dead and those whom it spares."""
    living = (c for c in fight.creatures if not (c.dead or fight.spares(area, c)))
    return [creature for creature in living if area.catches(creature.footprint)]


def ask_save(
    encounter: Encounter, who: int, trial: Trial, inputs: Inputs, set_off_by: str = ""
) -> Result:
    creature = encounter.by_id[who]
    record = begin(encounter, creature, Action.SAVE).but(
        id=inputs.new_id(f"{who} against {trial.area}"),
        trials=(trial,),
        secret=not sees(encounter, creature),
        set_off_by=set_off_by,
    )
    record = with_trials_asked(encounter, record, inputs)
    return Result(encounter, [SaveAsked(record)]).then(carry_out(encounter, record))


def _save_against(fight: Situation, area: Area, again: bool) -> Trial:
    """What a caster keeps up after its area has gone is an effect on each who fails."""
    save = area.save
    assert save
    trial = trial_of(area, save).but(again=again)
    if area.lasting or not (area.sustained and isinstance(save.gives, Condition)):
        return trial
    effect = Enchantment(
        name=area.name,
        maker=area.maker,
        gives=(save.gives,),
        sustained=True,
        ended_by=(save.roll, save.dc) if When.TURN_ENDS in area.when else None,
    )
    return trial.but(enchantment=lasting(fight, effect, save.rounds))


def _failed(result: Result, creature: Creature) -> bool:
    save = next(r for r in reversed(result.encounter.records) if r.who == creature.id and r.is_save)
    return save.answer_to(save.trials[0]) in FAILING


def ask_saves(
    encounter: Encounter,
    area: Area,
    caught: Iterable[Creature],
    inputs: Inputs,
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
    if asks_each_turn(area) and area.save.damage:
        waiting.clear()  # Leaving one turn's save unanswered must not spare it the next.
    trial = _save_against(encounter, area, again)
    for creature in caught:
        trial = with_damage_rolled(encounter, trial, inputs)  # Once for all.
        if is_proof_against(creature, area):
            result = result.then_tell(*[Unaffected(creature)] * bool(set_off_by))
        elif creature.id not in (*waiting, *area.tested) and area.id not in creature.held_by:
            own = trial if again else trial.but(cover=cover_against(encounter, area, creature))
            result = result.then(ask_save(result.encounter, creature.id, own, inputs, set_off_by))
            # A mount that jumps clear of a pit takes its rider along. If not, that can still jump.
            if area.depth and (rider := encounter.rider_of(creature)) and _failed(result, creature):
                result = result.then(ask_save(result.encounter, rider.id, own, inputs, set_off_by))
    return result
