"""The end of a delay or a readied action."""

from bot.rules.actions.waiting import enemy_actions_since
from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Performed, Result, TurnBegan, TurnEnded
from bot.rules.happenings import WaitedInVain
from bot.rules.model.encounter import Encounter, Order
from bot.rules.model.prompt import Question
from bot.rules.movement.permits import actions_left
from bot.rules.turns.order import turn_taker, with_mounts


def stop_waiting(
    encounter: Encounter, event: TurnBegan | TurnEnded | Performed, inputs: Inputs
) -> Result:
    """Either is lost with the creature's next turn.

    If an enemy has done something that its player could still answer, a readied action lasts until
    that turn is used or over. In free order it always lasts until the turn is used.
    """
    acted = isinstance(event, Performed)
    if isinstance(event, Performed) and not event.record.row.chosen:
        return Result(encounter)
    creature = encounter.by_id[event.record.who if isinstance(event, Performed) else event.who]
    result = Result(encounter)
    for record in encounter.records:
        prompt = record.who == creature.id and record.open_prompt(Question.ACT_NOW)
        if not prompt or record.before.number == creature.turn.number:
            continue
        if not (acted or record.row.ends_turn):
            answerable = any(not r.secret for r in enemy_actions_since(encounter, record))
            in_next_turn = creature.turn.number == record.before.number + 1
            lasts = answerable and in_next_turn and not creature.turn.done
            if encounter.order is Order.FREE or lasts:
                continue
        lost = result.encounter.with_record(record.without_prompt(prompt))
        result = Result(lost, [WaitedInVain(creature)])
    return result


def restore_turn(encounter: Encounter, event: Performed | TurnEnded, inputs: Inputs) -> Result:
    """A turn that was put aside for a readied action goes on as soon as that action is taken."""
    if not (aside := dict(encounter.put_aside)):
        return Result(encounter)
    who = event.record.who if isinstance(event, Performed) else event.who
    creature = encounter.by_id[who]
    if who not in aside or (actions_left(creature) and not creature.turn.done):
        return Result(encounter)
    pair = with_mounts(encounter, [turn_taker(encounter, creature).id])
    turns = {encounter.by_id[one].id: aside.pop(one) for one in pair if one in aside}
    going_on = (
        one.but(turn=turns[one.id])
        for one in encounter.creatures
        if one.id in turns and isinstance(event, Performed)
    )
    return Result(encounter.with_creatures(*going_on).but(put_aside=tuple(aside.items())))
