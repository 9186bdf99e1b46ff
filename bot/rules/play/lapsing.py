"""A save that nobody has answered in time is not forgiven: the bot answers it."""

from contextlib import suppress

from bot.rules.actions.intents import Answer
from bot.rules.engine.inputs import Dice
from bot.rules.engine.results import Result
from bot.rules.happenings.spells import SaveOverdue
from bot.rules.model.encounter import Encounter
from bot.rules.model.prompt import Option
from bot.rules.play.answering import answer
from bot.rules.play.settling import most_declarations
from bot.rules.refusal import Refusal


def answer_overdue_saves(encounter: Encounter, dice: Dice) -> Result:
    """It is rolled if it can be. If not, and it is against damage, it counts as made."""
    result = Result(encounter)
    too_old = encounter.ledger[: -most_declarations(encounter)]  # They are about to be settled.
    going = {made for entry in too_old for made in entry.ids.values()}
    for record in encounter.records:
        overdue = (p for p in record.open_prompts if p.has_lapsed(encounter.round) or p.id in going)
        for prompt in (prompt for prompt in overdue if not prompt.secret):
            trial = next((each for each in record.trials if each.prompt == prompt.id), None)
            option = Option.ROLL if Option.ROLL in prompt.options else Option.SAVED
            if trial and (option is Option.ROLL or trial.damage):
                with suppress(Refusal):  # An earlier one may have left no room for it.
                    answered = answer(
                        result.encounter, Answer(prompt=prompt.id, option=option), dice
                    )
                    told = SaveOverdue(
                        encounter.by_id[record.who], trial.name, option is Option.ROLL
                    )
                    result = result.then_tell(told).then(answered)
    return result
