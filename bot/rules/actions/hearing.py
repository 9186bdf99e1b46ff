"""The part of an answer that belongs to the moment when it is given, and not to the past."""

from bot.rules.actions.fall import decide_fall
from bot.rules.actions.performing import carry_out
from bot.rules.actions.waiting import grant_readied_action, take_delayed_turn
from bot.rules.declined import Declined, Why
from bot.rules.engine.inputs import Inputs, Intent
from bot.rules.engine.results import Result
from bot.rules.happenings import Acted
from bot.rules.model.actions import Action
from bot.rules.model.encounter import Encounter
from bot.rules.model.prompt import Option, Question


class Hear(Intent):
    prompt: str
    option: Option
    reveals: bool = False
    """It is an attack that the table did not foresee, and has now seen made."""
    before: tuple[tuple[int, int], ...] = ()
    """For a delayed turn: each creature that it came before, with the round of that one's turn."""


def hear(encounter: Encounter, intent: Hear, inputs: Inputs) -> Result:
    if not (found := encounter.prompt(intent.prompt)):
        raise Declined(Why.PROMPT_GONE)
    record, prompt = found
    answer, secret = prompt.answer or intent.option, prompt.secret and not intent.reveals
    record = record.with_prompt(prompt.but(answer=answer, foreknown=False, secret=secret))
    encounter = encounter.with_record(record)
    if prompt.question is Question.FALL and not prompt.answer:
        return decide_fall(encounter, record, answer)  # It was asked too long ago to go back to.
    if prompt.question is not Question.ACT_NOW:
        return Result(encounter)
    if not encounter.by_id[record.who].actions:
        raise Declined(Why.CANNOT_ACT_NOW, record.name)
    if record.row.ends_turn:
        if not inputs.again:
            inputs.intent = intent.but(before=[(who, encounter.round) for who in encounter.acting])
        return take_delayed_turn(encounter, record, intent.before, inputs)
    creature = encounter.by_id[record.who]
    if creature.row_of(Action.READIED).reacts and not encounter.attacks_left(creature):
        raise Declined(Why.REACTION_SPENT, record.name)
    encounter, grants = grant_readied_action(encounter, record, prompt, inputs)
    result = Result(encounter, [Acted(grants[0])])
    for grant in grants:
        result = result.then(carry_out(result.encounter, grant))
    return result
