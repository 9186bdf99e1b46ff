"""Ending a turn, passing it on, and setting the order."""

from collections.abc import Container, Sequence
from functools import partial
from itertools import chain

from bot.rules.actions.intents import EndTurn, NextTurn, OpenDraft, SetOrder
from bot.rules.actions.looking import shown_to_players
from bot.rules.declined import Declined, Why
from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Result, RoundBegan
from bot.rules.happenings import CheckedAtTurnEnd, Finished, FinishedUnseen, TurnCame
from bot.rules.model.actions import Action
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter, Order
from bot.rules.movement.legality import begin
from bot.rules.position.view import sees
from bot.rules.refusal import Refusal
from bot.rules.turns.extra import back_to_own_turn, without_debts
from bot.rules.turns.order import check_its_turn, with_count
from bot.rules.turns.passing import (
    announced,
    begin_free_round,
    end,
    finish,
    next_turn,
    open_the_order,
)


def end_turn(encounter: Encounter, intent: EndTurn, inputs: Inputs) -> Result:
    if encounter.exploring:
        raise Refusal("There are no turns while exploring. Just move when you like.")
    creatures = [creature for creature in encounter.creatures if creature.id in intent.who]
    if inputs.again:  # Some may have lost this turn after all.
        creatures = [creature for creature in creatures if not creature.turn.done] or creatures
    for creature in creatures:
        check_its_turn(encounter, creature)
        if creature.turn.done:
            raise Declined(Why.DONE_ALREADY, creature.name)
    seen = [creature for creature in creatures if sees(encounter, creature)]
    result = _finished(without_debts(encounter, (c.id for c in creatures)), creatures, inputs)
    if not (first := min(seen or creatures, key=lambda c: not c.owner, default=None)):
        return result
    # The record lets a Done that was tapped by mistake be taken back.
    rolled = (told for told in result.happenings if isinstance(told, CheckedAtTurnEnd))
    record = begin(encounter, first, Action.END_TURN).but(
        id=inputs.new_id("done"),
        secret=first not in seen,
        checks=[told.check for told in rolled if told.creature.id == first.id],
    )
    return result.leaving(result.encounter.with_record(record))


def _finished(encounter: Encounter, creatures: Sequence[Creature], inputs: Inputs) -> Result:
    """One whose own turn is put aside is done only with what came before that."""
    result, aside = Result(encounter), dict(encounter.put_aside)
    for creature in (creature for creature in creatures if creature.id in aside):
        result = result.then(back_to_own_turn(result.encounter, creature.id))
    going_on = [c for c in creatures if c.id in aside and not aside[c.id].done]
    over = [creature for creature in creatures if creature not in going_on]
    seen = [creature for creature in over if sees(encounter, creature)]
    named = [creature for creature in seen if not creature.helpless] or seen
    result = result.then_tell(*([Finished(named)] if named else []))
    result = result.then_tell(*(FinishedUnseen(c) for c in over if c not in seen))
    result = result.then(finish(result.encounter, [creature.id for creature in over], inputs))
    return announced(result) if any(c.id in encounter.acting for c in going_on) else result


def pass_turn(encounter: Encounter, intent: NextTurn, inputs: Inputs) -> Result:
    """It is for those who were acting when it was declared, and never ends another's turn."""
    if not inputs.again or not intent.who or set(intent.who) >= set(encounter.acting):
        return next_turn(encounter, inputs)
    present = (encounter.by_id[who] for who in intent.who if who in encounter.by_id)
    return finish(encounter, [c.id for c in present if not c.turn.done], inputs)


def set_order(encounter: Encounter, intent: SetOrder, inputs: Inputs) -> Result:
    """Leaving or entering free order starts a round, unless nobody has been seen to act in this."""
    order, counts = intent.order, intent.counts
    counted = (c.but(initiative=counts[c.id]) for c in encounter.creatures if c.id in counts)
    encounter = encounter.with_creatures(*counted).but(exploring=False)
    if order is not Order.FREE and encounter.order is Order.FREE:
        in_sight_first = sorted(encounter.creatures, key=lambda c: not sees(encounter, c))
        encounter = encounter.with_creatures(
            *(with_count(c, partial(inputs.d20, f"initiative {c.id}")) for c in in_sight_first)
        )
    if (order is Order.FREE) == (encounter.order is Order.FREE):
        return Result(encounter.but(order=order))
    if order is Order.FREE:
        ended = end(encounter, chain(encounter.acting, *encounter.paused), inputs)
        return ended.then(begin_free_round(ended.encounter.but(order=order, acting=(), paused=())))
    result = Result(encounter)
    if any(creature.turn.begun and sees(encounter, creature) for creature in encounter.creatures):
        result = end(encounter, encounter.by_id, inputs).then_tell(RoundBegan(encounter.round + 1))
        encounter = result.encounter.but(round=encounter.round + 1)
    fresh = {c.id for c in encounter.creatures if not (c.turn.number or c.turn.begun)}
    return result.then(_begin_order(encounter.but(order=order), fresh, inputs))


def open_draft(encounter: Encounter, intent: OpenDraft, inputs: Inputs) -> Result:
    """If nobody has acted in the draft, the order starts from the top."""
    encounter = shown_to_players(encounter)
    if encounter.order is Order.FREE:
        return Result(encounter)
    if encounter.round > 1 or encounter.records:
        return Result(encounter, [TurnCame()])
    return _begin_order(encounter, encounter.by_id, inputs)


def _begin_order(encounter: Encounter, flat_footed: Container[int], inputs: Inputs) -> Result:
    last_round = encounter.round - 1
    waiting = (
        c.but(turn=c.turn.but(round=last_round, done=True, flat_footed=c.id in flat_footed))
        for c in encounter.creatures
    )
    return open_the_order(encounter.with_creatures(*waiting), inputs)
