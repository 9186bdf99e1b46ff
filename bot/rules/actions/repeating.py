"""Doing again what has a record and no plan to make again: a walk, or what an upgrade has found."""

from bot.rules.actions.performing import perform
from bot.rules.actions.prompts import with_interruptions
from bot.rules.declined import Declined, Why
from bot.rules.engine.inputs import Inputs, Intent
from bot.rules.engine.results import Performed, Result
from bot.rules.model.encounter import Encounter
from bot.rules.model.prompt import Option, Question
from bot.rules.model.record import ActionRecord
from bot.rules.movement.permits import check_conditions


class Repeat(Intent):
    record: ActionRecord
    conditions: tuple[str, ...] = ()
    """Those that its creature had, and so that did not keep it from acting."""


def check_repeatable(encounter: Encounter, record: ActionRecord) -> None:
    """Raise unless all whom a record moves are at their starts, and are no more prone than then."""
    for who, (start, *_), _ in record.tracks:
        creature = encounter.by_id[who]
        if (encounter.storey_of(creature), creature.at) != (record.storey, start.square):
            raise Declined(Why.ROUTE_IS_STALE, creature.name)
    if record.row.chosen and record.was_prone != encounter.by_id[record.who].prone:
        raise Declined(Why.ROUTE_IS_STALE, record.name)


def repeat(encounter: Encounter, intent: Repeat, inputs: Inputs) -> Result:
    record, creature = intent.record, encounter.by_id[intent.record.who]
    if inputs.again and not inputs.forced:
        check_repeatable(encounter, record)
        if record.row.chosen and not set(creature.conditions) <= set(intent.conditions):
            check_conditions(encounter, creature, record.action)
    inputs.ids[record.id] = record.id
    is_current = record.before.number == creature.turn.number
    # A fall is left to be answered as one is whose declaration has been settled.
    prompts = [p if p.question is Question.FALL else inputs.ask_again(p) for p in record.prompts]
    if any(prompt.answer is Option.CANCEL for prompt in prompts):
        raise Declined(Why.ROUTE_IS_STALE, record.name)
    record = record.but(prompts=prompts, before=creature.turn if is_current else record.before)
    record = with_interruptions(encounter, record, inputs)
    after = perform(encounter, record)
    if not is_current:  # It was paid for in a turn that is over.
        after = after.with_creatures(after.by_id[creature.id].but(turn=creature.turn))
    return Result(after, [Performed(record)])  # What its squares set off has its own records.
