"""Acting out of turn: Step Up, and delayed and readied actions. Each is a prompt, so none waits."""

from collections.abc import Iterator
from contextlib import suppress

from bot.rules.model.actions import Action
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter, Order, Situation
from bot.rules.model.grid import COMPASS, Space
from bot.rules.model.prompt import OPEN_FOR_ROUNDS, Option, Prompt, Question
from bot.rules.model.record import ActionRecord, AttackOfOpportunity, Track
from bot.rules.model.traits import Condition, Feat
from bot.rules.model.turn import Turn
from bot.rules.movement.legality import begin
from bot.rules.movement.provoking import Exposure
from bot.rules.movement.router import Request, rule_on
from bot.rules.play import initiative
from bot.rules.play.changes import changes_between
from bot.rules.play.cutting import lapse, reconsider, revise
from bot.rules.play.declined import Declined, Why
from bot.rules.play.happenings import (
    Acted,
    Answered,
    AnsweredInSecret,
    Dice,
    MayReact,
    Provoked,
    Result,
    Resumed,
    Revised,
)
from bot.rules.play.intents import Answer, Delay, Interrupt
from bot.rules.play.mounts import with_partners
from bot.rules.play.outcomes import perform
from bot.rules.position.view import figures_open, known_to, sees
from bot.rules.refusal import Refusal

_READIED = -1
"""In place of the turn against whose attacks of opportunity an attack counts."""


def with_reactions(encounter: Encounter, record: ActionRecord, dice: Dice) -> ActionRecord:
    """The record with a prompt for whoever may act on it later."""
    if record.row.waits:
        prompt = Prompt(
            id=dice.new_id(),
            question=Question.ACT_NOW,
            options=(Option.ACT_NOW,),
            answerer=record.who,
        )
        return record.with_prompt(prompt)
    if not record.row.sole_move or record.secret or not record.end:
        return record
    after = perform(encounter, record)
    for holder in (each for each in encounter.creatures if Feat.STEP_UP in each.feats):
        if _step_after(after, holder, record):
            prompt = Prompt(
                id=dice.new_id(),
                question=Question.STEP_UP,
                options=(Option.NO_REACTION, Option.STEP_UP),
                answerer=holder.id,
                last_round=encounter.round + 1,
                secret=not (sees(encounter, holder) and figures_open(encounter, holder)),
            )
            record = record.with_prompt(prompt)
    return record


def secret_reactions(encounter: Encounter, record: ActionRecord) -> Iterator[MayReact]:
    for prompt in record.prompts:
        if prompt.question is Question.STEP_UP and prompt.secret and prompt.answerer:
            yield MayReact(prompt.answerer, record, encounter.by_id[prompt.answerer])


def _step_after(encounter: Encounter, holder: Creature, step: ActionRecord) -> Space | None:
    """Where a holder of Step Up would follow a foe's step to, if it can."""
    foe, own, end = encounter.by_id[step.who], holder.footprint, step.spaces[step.end]
    unready = holder.turn.stepped_up or Condition.FLAT_FOOTED in holder.effects or holder.riding
    if (
        unready
        or foe.side == holder.side
        or not own.is_adjacent(step.start)
        or own.is_adjacent(end)
    ):
        return None
    fresh = holder.but(turn=Turn.fresh(encounter.rules.game))
    known = known_to(encounter, holder).with_creatures(fresh)
    spaces = (own._replace(x=own.x + dx, y=own.y + dy) for dx, dy in COMPASS.values())
    near = (each for each in spaces if known.board.holds(each) and each.is_adjacent(end))
    for space in sorted(near, key=lambda each: (each.x - end.x) ** 2 + (each.y - end.y) ** 2):
        with suppress(Refusal):
            ruling = rule_on(known, fresh, Request(action=Action.STEP, route=(space,)))
            return ruling.record.spaces[-1]
    return None


def step_up(
    encounter: Encounter, step: ActionRecord, prompt: Prompt, intent: Answer, dice: Dice
) -> Result:
    holder, follows = encounter.by_id[prompt.answerer or 0], intent.option is Option.STEP_UP
    prompt = prompt.but(answer=intent.option)
    step = step.with_prompt(prompt)
    result = Result(encounter.with_record(step))
    if not follows:
        told = (
            AnsweredInSecret(holder.id, step, prompt) if prompt.secret else Answered(step, prompt)
        )
        for made in [each for each in encounter.records if each.set_off_by == prompt.id]:
            result = result.then(lapse(result.encounter, made))
            later = result.encounter.records_after(step)
            result = result.then(reconsider(result.encounter, later, holder.id, dice))
        return result.then_tell(told)
    if not (space := _step_after(encounter, holder, step)):
        raise Declined(Why.CANNOT_STEP_UP, holder.name, step.name)
    record = begin(encounter, holder, Action.STEP_UP).but(
        id=dice.new_id(),
        set_off_by=prompt.id,
        target=step.name,
        companions=[Track(holder.id, (holder.footprint, space))],
        secret=not sees(encounter, holder),
    )
    result = Result(perform(result.encounter, with_partners(encounter, record)), [Acted(record)])
    if not prompt.secret:
        result = result.then_tell(Answered(step, prompt))
    for since in encounter.records_after(step):
        if since.who == step.who and not since.steps:
            result = result.then(_open_attack(result.encounter, since, holder.id, dice))
    return result


def _open_attack(encounter: Encounter, record: ActionRecord, who: int, dice: Dice) -> Result:
    """Having stepped up in time, a creature has its attack on a spell or a shot made since."""
    attacker, exposure = encounter.by_id[who], Exposure.during(encounter, record)
    if any(each.by == who and not each.void for each in record.attacks):
        return Result(encounter)
    for attack in exposure.attacks(record.spaces, [attacker]):
        options, secret = (Option.NO_ATTACK, Option.ATTACK_MADE), not sees(encounter, attacker)
        record = _with_attack(
            encounter, record, attack, dice, options=options, secret=secret or record.secret
        )
        return Result(encounter.with_record(record), [Provoked(record)])
    return Result(encounter)


def _with_attack(
    encounter: Encounter,
    record: ActionRecord,
    attack: AttackOfOpportunity,
    dice: Dice,
    **fields: object,
) -> ActionRecord:
    last_round = encounter.round + OPEN_FOR_ROUNDS
    asked = {"id": dice.new_id(), "question": Question.ATTACK, "answerer": attack.by}
    prompt = Prompt.model_validate(asked | fields | {"last_round": last_round})
    return record.with_prompt(prompt).but(attacks=(*record.attacks, attack.but(prompt=prompt.id)))


def delay(encounter: Encounter, intent: Delay, dice: Dice) -> Result:
    """Put off the whole turn. The table goes on, and its timers wait until it is taken or lost."""
    creature = encounter.by_id[intent.who]
    if encounter.order is Order.FREE:
        raise Declined(Why.NO_DELAY_IN_FREE_ORDER, creature.name)
    initiative.check_its_turn(encounter, creature)
    if creature.turn.done or creature.turn.begun:
        raise Declined(Why.TOO_LATE_TO_DELAY, creature.name)
    waiting = encounter.with_creatures(creature.but(turn=creature.turn.but(done=True)))
    waiting = waiting.but(acting=[each for each in encounter.acting if each != creature.id])
    record = begin(encounter, creature, Action.DELAY)
    record = record.but(id=dice.new_id(), secret=not sees(encounter, creature))
    record = with_reactions(encounter, record, dice)
    after, happenings = initiative.keep_going(encounter, waiting.with_record(record), dice)
    if not (kept := after.record(record.id)) or not kept.open_prompts:
        raise Declined(Why.NOBODY_TO_WAIT_FOR, creature.name)
    after = after.with_record(kept.but(changes=changes_between(encounter, after)))
    return Result(after, [Acted(record), *happenings])


def act_now(
    encounter: Encounter, waited: ActionRecord, prompt: Prompt, intent: Answer, dice: Dice
) -> Result:
    """Take a delayed turn, or the one action that was readied, from a new place in the order."""
    creature, turn = encounter.by_id[waited.who], encounter.by_id[waited.who].turn
    if not creature.actions:
        raise Declined(Why.CANNOT_ACT_NOW, creature.name)
    encounter = encounter.with_record(waited.with_prompt(prompt.but(answer=intent.option)))
    if encounter.order is not Order.FREE and creature.id not in encounter.acting:
        turn = turn.but(round=encounter.round)
        creature = creature.but(initiative=_count_now(encounter, creature))
    creature = creature.but(turn=turn.but(done=False))
    encounter = encounter.with_creatures(creature)
    if waited.row.ends_turn:
        waited_for = [creature.id] if sees(encounter, creature) else []
        resumed = encounter.but(acting=[*encounter.acting, *waited_for])
        return Result(resumed.without_record(waited), [Resumed(creature)])
    # The record's capacity becomes the turn's budget: what it had, if any is left, and one more.
    budget = turn.used if turn.done or waited.before.number == turn.number else turn.budget
    budget += turn.game.purse.standard_cost.points
    record = begin(encounter, creature, Action.READIED).but(
        id=dice.new_id(), set_off_by=prompt.id, capacity=budget, secret=waited.secret
    )
    return Result(perform(encounter, record), [Acted(record)])


def _count_now(fight: Situation, creature: Creature) -> int | None:
    """The count that puts a creature just before those who are acting."""
    if not (acting := [each for each in fight.creatures if each.id in fight.acting]):
        return creature.initiative
    first = max(acting, key=lambda each: each.initiative or 0)
    return (first.initiative or 0) + (creature.id > first.id)


def interruptible(fight: Situation, creature: Creature) -> list[ActionRecord]:
    """The moves that a readied action, just begun, may come before: each enemy's latest since."""
    own = fight.records_this_turn(creature)
    readied = next((each for each in reversed(own) if each.row.grants_action), None)
    if not readied or not (found := fight.prompt(readied.set_off_by)):
        return []
    since = fight.records_after(found[0])
    if any(a.readied and a.by == creature.id for record in since for a in record.attacks):
        return []
    enemies = {each.id for each in fight.creatures if each.side != creature.side}
    latest = {each.who: each for each in since if each.who in enemies and each.end}
    return [each for each in latest.values() if not each.fogged]


def interrupt(encounter: Encounter, intent: Interrupt, dice: Dice) -> Result:
    """Cut a move at a square, as an attack does. The answer can be changed as an attack's can."""
    creature = encounter.by_id[intent.who]
    seen = interruptible(known_to(encounter, creature), creature)
    record = encounter.record(intent.record)
    if not record or record.id not in (each.id for each in seen) or intent.step >= record.end:
        raise Declined(Why.PROMPT_GONE)
    attack = AttackOfOpportunity(
        by=creature.id, name=creature.name, steps=(intent.step,), renewal=_READIED, readied=True
    )
    record = _with_attack(
        encounter,
        record,
        attack,
        dice,
        options=(Option.ATTACK_MADE, Option.STOPPED, Option.TRIPPED),
        secret=record.secret or not sees(encounter, creature),
        answer=Option.STOPPED,
    )
    return Result(encounter, [Revised(record, record.prompts[-1])]).then(
        revise(encounter, record, dice)
    )
