"""Casting defensively, in a game in which a failed check keeps the spell and provokes."""

from bot.rules.actions.trials import with_trials_asked
from bot.rules.engine.inputs import Inputs
from bot.rules.model.actions import Action
from bot.rules.model.area import Demand, Trial
from bot.rules.model.encounter import Encounter
from bot.rules.model.prompt import FAILING
from bot.rules.model.record import ActionRecord
from bot.rules.movement.provoking import Exposure
from bot.rules.position.view import View

_UNDEFENDED = {
    Action.CAST_DEFENSIVELY: Action.CAST,
    Action.LONG_CAST_DEFENSIVELY: Action.LONG_CAST,
    Action.DEFENSIVE_TELEPORT: Action.TELEPORT,
}
_DEMAND = Demand(roll="DC 15 + its BCB, or the casting provokes")
_CHECK = Trial(area="defense", name="Concentration", demand=_DEMAND, exposes=True)


def with_defense_checked(
    truth: Encounter, known: View, record: ActionRecord, inputs: Inputs
) -> ActionRecord:
    """The defense holds until its player says that it has failed. Then it is a plain casting."""
    if not record.row.defensive or truth.rules.game.magic.defense_risks_the_spell:
        return record
    record = with_trials_asked(truth, record.but(trials=(*record.trials, _CHECK)), inputs)
    if record.answer_to(record.trials[-1]) not in FAILING:
        return record
    action = _UNDEFENDED[record.action]
    attacks = Exposure(known, known.by_id[record.who], action).attacks(record.spaces)
    return record.but(action=action, attacks=attacks)
