"""The end of a delay or a readied action."""

from bot.rules.actions.waiting import enemy_actions_since, waiting_again
from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Performed, Result, TurnBegan, TurnEnded
from bot.rules.happenings import StillReady, WaitedInVain
from bot.rules.model.actions import Takes
from bot.rules.model.encounter import Encounter, Order
from bot.rules.model.prompt import Question
from bot.rules.movement.permits import has_an_action_left
from bot.rules.turns.extra import back_to_own_turn, without_debts
from bot.rules.turns.order import turn_taker
from bot.rules.turns.passing import under_way


def stop_waiting(
    encounter: Encounter, event: TurnBegan | TurnEnded | Performed, inputs: Inputs
) -> Result:
    """Either is lost with the creature's next turn.

    If an enemy has done something that its player could still answer, a readied action lasts until
    that turn is used or over. In free order it always lasts until the turn is used.
    """
    acted = isinstance(event, Performed)
    if isinstance(event, Performed) and not (event.record.row.chosen or event.record.row.waits):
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
            lasts = answerable and in_next_turn and not (creature.turn.done and creature.actions)
            if encounter.order is Order.FREE or lasts:
                continue
        lost = result.encounter.with_record(
            record.without_prompt(prompt).but(lost_prompt=prompt.id)
        )
        result = Result(lost, [WaitedInVain(creature, record.row.ends_turn)])
    return result


def wait_again(encounter: Encounter, event: Performed, inputs: Inputs) -> Result:
    """A readied action that was lost is back, if a foe is seen to act in a turn that came first.

    The order does not stop for an unseen foe, so its turn can be played late.
    """
    result, actor = Result(encounter), encounter.by_id[event.record.who]
    in_a_turn_gone_by = not (
        actor.turn.extended or turn_taker(encounter, actor).id in under_way(encounter)
    )
    if event.record.secret or not event.record.row.chosen or event.record.row.any_time:
        return result
    for record in (
        encounter.records if in_a_turn_gone_by and encounter.order is not Order.FREE else ()
    ):
        creature = encounter.by_id[record.who]
        unused = creature.turn.number == record.before.number + 1 and not creature.turn.begun
        lost = record.lost_prompt and not record.row.ends_turn
        if lost and unused and not creature.turn.done and creature.side != actor.side:
            again = waiting_again(record)
            result = result.then(Result(result.encounter.with_record(again), [StillReady(again)]))
    return result


def restore_turn(encounter: Encounter, event: Performed, inputs: Inputs) -> Result:
    """A turn that was put aside goes on as soon as the actions that came before it are spent."""
    if not event.record.row.chosen or event.record.row.takes is Takes.NOTHING:
        return Result(encounter)
    encounter = without_debts(encounter, [who := event.record.who])
    if who not in dict(encounter.put_aside) or has_an_action_left(encounter.by_id[who]):
        return Result(encounter)
    return back_to_own_turn(encounter, who)


def bar_delays(before: Encounter, after: Encounter, inputs: Inputs) -> Result:
    """After any change. If a revision takes the mark away, the turn was wrongly lost."""
    for record in () if before.creatures is after.creatures else after.records:
        waiting = record.prompts and record.row.ends_turn and record.open_prompt(Question.ACT_NOW)
        if waiting and not (record.barred or after.by_id[record.who].actions):
            after = after.with_record(record.but(barred=True))
    return Result(after)
