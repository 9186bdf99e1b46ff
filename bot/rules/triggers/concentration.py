"""What breaks a caster's concentration: damage, unless it saves, and being unable to act."""

from collections.abc import Iterator

from bot.rules.actions.concentration import sustained, without_concentration
from bot.rules.actions.save import ask_save
from bot.rules.combat.saves import harm_from
from bot.rules.combat.wounds import state_of
from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Performed, Result
from bot.rules.happenings.wounds import Damaged
from bot.rules.model.area import Trial
from bot.rules.model.encounter import Encounter


def _blows(encounter: Encounter, event: Performed | Damaged) -> Iterator[tuple[int, int]]:
    """Who has been hurt, and by how much, each time."""
    if isinstance(event, Damaged):
        yield event.creature.id, event.points
        return
    record = event.record
    yield from ((strike.target, sum(strike.harm)) for strike in record.strikes if strike.harm)
    for trial in (trial for trial in record.trials_met if trial.damage):
        harm = harm_from(encounter.by_id[record.who], trial, record.answer_to(trial))
        yield record.who, sum(harm)


def ask_to_concentrate(encounter: Encounter, event: Performed | Damaged, inputs: Inputs) -> Result:
    result, cause = Result(encounter), event.record.id if isinstance(event, Performed) else ""
    for who, points in _blows(encounter, event):
        demand = points and encounter.rules.game.wounding.concentration_save(points)
        # One whom the blow has dropped has no spell left to save.
        if demand and who in sustained(now := result.encounter) and not state_of(now.by_id[who]):
            trial = Trial(area="concentration", name="Concentration", demand=demand, sustains=True)
            there = now.with_focus_on(now.by_id[who])
            result = result.then(ask_save(there, who, trial, inputs, cause)).on(encounter.storey)
    return result


def drop_concentration(before: Encounter, after: Encounter, inputs: Inputs) -> Result:
    """After any change."""
    for who in sustained(after):
        if who not in after.by_id or after.by_id[who].incapacitated:
            after = without_concentration(after, who)
    return Result(after)
