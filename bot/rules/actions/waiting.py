"""Delaying, readying, and making up for an action that has lapsed. The table waits for none."""

from collections.abc import Collection, Iterable

from bot.rules.actions.intents import Delay
from bot.rules.declined import Declined, Why
from bot.rules.engine.inputs import Inputs, Intent
from bot.rules.engine.results import Performed, Result
from bot.rules.happenings import Acted, Resumed, TurnOwed
from bot.rules.model.actions import Action
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter, Order, Situation
from bot.rules.model.prompt import Option, Prompt, Question
from bot.rules.model.record import ActionRecord
from bot.rules.model.turn import Turn
from bot.rules.movement.legality import begin
from bot.rules.position.view import sees
from bot.rules.turns.extra import put_turn_aside
from bot.rules.turns.order import check_its_turn, put_before, turn_taker, with_mounts
from bot.rules.turns.passing import advance_turn, put_back, reach_turn


class StepIn(Intent):
    """A creature that has readied an action takes a place just before those who are acting."""

    who: int
    prompt: str


class MakeUp(Intent):
    """A creature is given back what is left of a turn, now that an action in it has lapsed."""

    lapsed: str
    """The id of that action's declaration, or of the record of a cut move or a lost delay."""
    turns: dict[int, Turn]
    """As they ended: its own, and that of any rider or mount."""


def offer_to_act_later(
    truth: Encounter, record: ActionRecord, intent: Intent, inputs: Inputs
) -> ActionRecord:
    return record.with_prompt(
        inputs.ask("", Question.ACT_NOW, [Option.ACT_NOW], answerer=record.who)
    )


def waiting_again(lost: ActionRecord) -> ActionRecord:
    """With the prompt that it had, so that the buttons which were posted work again."""
    options = (Option.ACT_NOW,)
    prompt = Prompt(
        id=lost.lost_prompt, question=Question.ACT_NOW, options=options, answerer=lost.who
    )
    return lost.with_prompt(prompt).but(lost_prompt="")


def claimable(encounter: Encounter, prompt: str) -> Encounter:
    """A claim can be put before the very action that gave a lost readied action back."""
    lost = (record for record in encounter.records if record.lost_prompt == prompt)
    return next((encounter.with_record(waiting_again(record)) for record in lost), encounter)


def delay(encounter: Encounter, intent: Delay, inputs: Inputs) -> Result:
    """Put off the whole turn. The table goes on, and its timers wait until it is taken or lost."""
    creature = turn_taker(encounter, encounter.by_id[intent.who])
    creature.row_of(Action.DELAY)  # Not every game has it.
    if encounter.order is Order.FREE:
        raise Declined(Why.NO_DELAY_IN_FREE_ORDER, creature.name)
    check_its_turn(encounter, creature)
    pair = [encounter.by_id[who] for who in with_mounts(encounter, [creature.id])]
    if creature.turn.done or any(one.turn.begun for one in pair):
        raise Declined(Why.TOO_LATE_TO_DELAY, creature.name)
    record = begin(encounter, creature, Action.DELAY)
    record = record.but(id=inputs.new_id("delay"), secret=not sees(encounter, creature))
    record = offer_to_act_later(encounter, record, intent, inputs)
    waiting = encounter.with_creatures(*(one.but(turn=one.turn.but(done=True)) for one in pair))
    waiting = waiting.but(acting=[who for who in encounter.acting if who != creature.id])
    after, happenings = advance_turn(encounter, waiting.with_record(record), inputs)
    if after.by_id[creature.id].turn.number != creature.turn.number:
        raise Declined(Why.NOBODY_TO_WAIT_FOR, creature.name)
    return Result(after, [Acted(record), Performed(record), *happenings])


def step_in(encounter: Encounter, intent: StepIn, inputs: Inputs) -> Result:
    if not (encounter := claimable(encounter, intent.prompt)).prompt(intent.prompt):
        raise Declined(Why.PROMPT_GONE)
    if inputs.again and not (creature := encounter.by_id[intent.who]).actions:
        raise Declined(Why.CANNOT_ACT_NOW, creature.name)
    if not encounter.rules.game.readying_moves_the_turn:
        return Result(encounter)
    side = encounter.by_id[intent.who].side
    latest = next((record for record in reversed(encounter.records) if record.row.chosen), None)
    foes_acting = any(encounter.by_id[who].side != side for who in encounter.acting)
    # Its cause has dropped in the act, which has passed the turn on already.
    if (
        latest
        and not foes_acting
        and (cause := encounter.by_id[latest.who]).side != side
        and not cause.actions
    ):
        return Result(_placed(encounter, intent.who, [cause.id], latest.round))
    return Result(_placed_now(encounter, intent.who))


def _placed_now(encounter: Encounter, who: int) -> Encounter:
    return _placed(encounter, who, encounter.acting, encounter.round)


def _placed(encounter: Encounter, who: int, before: Collection[int], round_: int) -> Encounter:
    """Acting at a new place in the order is the creature's turn for that round."""
    if encounter.order is Order.FREE or who in encounter.acting:
        return encounter
    pair = (encounter.by_id[one] for one in with_mounts(encounter, [who]))
    counted = (one.but(turn=one.turn.but(round=round_)) for one in pair)
    return put_before(encounter.with_creatures(*counted), who, before)


def take_delayed_turn(
    encounter: Encounter, delayed: ActionRecord, before: Iterable[tuple[int, int]], inputs: Inputs
) -> Result:
    """It comes before that of those who are acting, who are called again afterwards.

    If a revision has put other turns ahead of theirs, it keeps its place `before` them.
    """
    reached = Result(encounter.without_record(delayed))
    for who, round_ in before:
        reached = reached.then(reach_turn(reached.encounter, who, round_, inputs))
    owed = reached.encounter.paused[len(encounter.paused) :]
    after = _placed_now(reached.encounter.but(paused=encounter.paused), delayed.who)
    pair = (after.by_id[who] for who in with_mounts(after, [delayed.who]))
    after = after.with_creatures(*(one.but(turn=_taken_up(one.turn)) for one in pair))
    if sees(after, creature := after.by_id[delayed.who]):
        after = put_back(after).but(acting=[creature.id], stamp=after.stamp + 1)
    # The last to be paused is called first, and the turns that are owed come earlier in the order.
    return reached.then(Result(after.but(paused=(*after.paused, *owed)), [Resumed(creature)]))


def _taken_up(delayed: Turn) -> Turn:
    """It is the next turn of one who has stepped up meanwhile, and so pays for that."""
    gait = delayed.gait._replace(owes=delayed.gait.owes or delayed.stepped_up)
    return delayed.but(done=False, stepped_up=False, gait=gait)


def grant_readied_action(
    encounter: Encounter, readied: ActionRecord, prompt: Prompt, inputs: Inputs
) -> tuple[Encounter, list[ActionRecord]]:
    """The records that give one more action to a creature, and then to any mount that it rides.

    A newer turn that has begun is put aside meanwhile, so that the action costs it nothing.
    """
    is_late = encounter.by_id[readied.who].turn.number != readied.before.number
    records, waited_for = [], readied.who in encounter.acting
    pair = with_mounts(encounter, [readied.who])
    able = [
        who for who in pair if who == readied.who or _had_an_action_left(encounter, who, readied)
    ]
    for who in pair:
        creature, turn = encounter.by_id[who], encounter.by_id[who].turn
        if is_late and not turn.done:
            encounter = put_turn_aside(encounter, creature, Turn.fresh(turn.game))
            turn = encounter.by_id[who].turn
        creature = creature.but(turn=turn.but(done=False, owed=not waited_for))
        encounter = encounter.with_creatures(creature)
        record = begin(encounter, creature, Action.READIED).but(
            id=inputs.new_id("readied"),
            set_off_by=prompt.id,
            capacity=turn.used + turn.game.purse.standard_cost.points * (who in able),
            secret=readied.secret or not sees(encounter, creature),
        )
        records.append(record)
    return encounter, records


def _had_an_action_left(fight: Situation, mount: int, readied: ActionRecord) -> bool:
    """Whether a mount could ready with its rider: it had not spent all of that turn."""
    own = (r for r in fight.records if r.who == mount and r.round == readied.round and r.row.chosen)
    return all(record.turn_after().used < record.capacity for record in own)


def make_up(encounter: Encounter, intent: MakeUp, inputs: Inputs) -> Result:
    if any(entry.id == intent.lapsed and not entry.void for entry in encounter.ledger):
        raise Declined(Why.RECORD_GONE)  # The action stands again.
    if (record := encounter.record(intent.lapsed)) and record.barred:
        raise Declined(Why.RECORD_GONE)  # It could not have taken that turn after all.
    if record and record.steps and not record.stop:
        raise Declined(Why.RECORD_GONE)  # The move is whole again.
    pair = [encounter.by_id[who] for who in intent.turns if who in encounter.by_id]
    if pair and pair[0].dead:
        raise Declined(Why.CANNOT_ACT_NOW, pair[0].name)
    for creature in pair:
        turn = intent.turns[creature.id]
        if turn.number != creature.turn.number:
            encounter = put_turn_aside(encounter, creature, turn)
        creature = encounter.by_id[creature.id]
        reopened = creature.turn.but(done=False, extended=True, owed=True, renewals=turn.renewals)
        encounter = encounter.with_creatures(creature.but(turn=reopened))
    delayed = bool(record and record.row.ends_turn)
    return Result(encounter, [TurnOwed(encounter.by_id[c.id], delayed) for c in pair[:1]])


def enemy_actions_since(fight: Situation, readied: ActionRecord) -> list[ActionRecord]:
    """What could have set a readied action off, oldest first."""
    side = fight.by_id[readied.who].side
    enemies = {creature.id for creature in fight.creatures if creature.side != side}
    since = (record for record in fight.records_after(readied) if record.row.chosen)
    return [record for record in since if record.who in enemies]


def interruptible(fight: Situation, creature: Creature) -> list[ActionRecord]:
    """The moves that a readied action may come before: each enemy's latest before its claim."""
    recent = (r for r in reversed(fight.records) if r.before.number >= creature.turn.number - 1)
    granted = next((r for r in recent if r.who == creature.id and r.row.grants_action), None)
    if not granted or not (found := fight.prompt(granted.set_off_by)):
        return []
    since = enemy_actions_since(fight, found[0])
    if any(a.readied and a.by == creature.id for record in since for a in record.attacks):
        return []
    after_it = {record.id for record in fight.records_after(granted)}
    latest = {r.who: r for r in since if r.end and r.steps and r.id not in after_it}
    return [record for record in latest.values() if not record.fogged]
