"""The saves that fall due: on coming into an area, with its maker's turn, or after another."""

from bot.rules.actions.save import ask_save, ask_saves, caught_by
from bot.rules.actions.trials import is_proof_against, trial_of
from bot.rules.areas.resisting import asks_each_turn
from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Entered, Performed, Result, RoundBegan, TurnBegan, TurnEnded
from bot.rules.model.area import Demand, Trial, When
from bot.rules.model.encounter import Encounter
from bot.rules.model.prompt import Option
from bot.rules.position.view import sees


def save_on_entering(encounter: Encounter, event: Entered, inputs: Inputs) -> Result:
    """Whoever rides, falls, is pushed or teleports into an area saves as one who walks in does."""
    result, (start, *way) = Result(encounter), event.spaces
    for area in () if event.on_foot else encounter.areas:
        asks = area.save if When.ENTERS in area.when and not area.hidden else None
        comer = encounter.by_id[event.who]
        if (
            comer.id in area.tested
            or encounter.spares(area, comer)
            or is_proof_against(comer, area)
        ):
            continue
        cause = event.record.id if event.record else ""
        if area.found and _was_asked(encounter, event.who, area.id, cause):
            continue  # The trap went off on all who were in it, as the first of them entered.
        if asks and not area.catches(start) and any(map(area.catches, way)):
            # A rider takes the damage that was rolled for its mount.
            rolled = (
                t.damage for t in (event.record.trials if event.record else ()) if t.area == area.id
            )
            trial = trial_of(area, asks).but(damage=next(rolled, ()))
            result = result.then(ask_save(result.encounter, event.who, trial, inputs, cause))
    return result


def _was_asked(fight: Encounter, who: int, area: str, cause: str) -> bool:
    saves = (r for r in fight.records if r.is_save and (r.who, r.set_off_by) == (who, cause))
    return bool(cause) and any(record.trials[0].area == area for record in saves)


def save_again(
    encounter: Encounter, event: TurnBegan | TurnEnded | RoundBegan, inputs: Inputs
) -> Result:
    """An area whose maker is not in sight goes by the round, which gives nothing away."""
    result = Result(encounter)
    for area in encounter.areas:
        maker = encounter.by_id.get(area.maker or 0)
        in_sight = maker and sees(encounter, maker)
        if isinstance(event, RoundBegan):
            due = not in_sight and not {When.CASTER_STARTS, When.CASTER_ENDS}.isdisjoint(area.when)
        else:
            when = When.CASTER_STARTS if isinstance(event, TurnBegan) else When.CASTER_ENDS
            due = bool(in_sight) and event.who == area.maker and when in area.when
        if due:
            caught = caught_by(result.encounter, area)
            result = result.then(ask_saves(result.encounter, area, caught, inputs, again=True))
    return result


def save_for_being_there(
    encounter: Encounter, event: TurnBegan | TurnEnded, inputs: Inputs
) -> Result:
    begins = isinstance(event, TurnBegan)
    result = Result(_forgetting(encounter, event.who) if begins else encounter)
    when = When.TURN_STARTS if begins else When.TURN_ENDS
    for area in (area for area in result.encounter.areas if when in area.when):
        caught = [c for c in caught_by(result.encounter, area) if c.id == event.who]
        result = result.then(ask_saves(result.encounter, area, caught, inputs, again=True))
    return result if begins else result.leaving(_forgetting(result.encounter, event.who))


def _forgetting(fight: Encounter, who: int) -> Encounter:
    """Areas that ask once a turn forget whom they have asked, but for others still in a turn."""
    for area in filter(asks_each_turn, fight.areas):
        others = filter(None, (fight.by_id.get(each) for each in area.tested if each != who))
        busy = tuple(c.id for c in others if c.turn.begun and not c.turn.done)
        if busy != area.tested:
            fight = fight.with_area(area.id, area.but(tested=busy))
    return fight


def give_second_chance(encounter: Encounter, event: Performed, inputs: Inputs) -> Result:
    """A plain failure against some areas is followed by a save, which can still spare it."""
    result, record = Result(encounter), event.record
    for trial in record.trials_met:
        if record.answer_to(trial) is Option.FAILED and (roll := trial.demand.second_chance):
            area = encounter.area(trial.area)
            dc = area.save.dc if area and area.save else None
            demand = Demand(roll=roll, dc=dc, gives=trial.demand.gives)
            save = Trial(area=trial.area, name=trial.name, demand=demand)
            result = result.then(ask_save(result.encounter, record.who, save, inputs, record.id))
    return result
