"""Opening the prompts of an action, and answering any prompt."""

from collections.abc import Callable

from bot.rules.model.encounter import Encounter
from bot.rules.model.prompt import OPEN_FOR_ROUNDS, Option, Prompt, Question
from bot.rules.model.record import TO_BE_ALLOWED, ActionRecord, Cause
from bot.rules.model.traits import Feat
from bot.rules.movement.permits import can_be_tripped
from bot.rules.play.changes import changes_between, joined, still_holds
from bot.rules.play.cutting import lapse, revise
from bot.rules.play.declined import Declined, Why
from bot.rules.play.falling import decide_fall
from bot.rules.play.forced import short_of_the_unseen
from bot.rules.play.happenings import (
    Ambushed,
    Answered,
    AnsweredInSecret,
    Dice,
    Result,
    Revised,
)
from bot.rules.play.hidden_contacts import bumps
from bot.rules.play.intents import Answer
from bot.rules.play.reactions import act_now, step_up
from bot.rules.play.saves import answer_save
from bot.rules.play.trials import with_trials_asked
from bot.rules.position.occupancy import in_the_way
from bot.rules.position.view import View, enforced, known_to, sees
from bot.rules.refusal import Code, Forbidden

CAN_BE_CHANGED = (Question.ATTACK, Question.CHECK, Question.SAVE, Question.PUSH, Question.STEP_UP)


def with_prompts(
    encounter: Encounter, record: ActionRecord, foreseen: int, dice: Dice
) -> ActionRecord:
    """A prompt for each attack, and for each roll with no DC. The first so many were `foreseen`."""
    last_round, mover = encounter.round + OPEN_FOR_ROUNDS, encounter.by_id[record.who]
    prompts, attacks, checks = [], [], []
    for index, attack in enumerate(record.attacks):
        options = [Option.NO_ATTACK, Option.ATTACK_MADE]
        if record.steps:
            mode = record.steps[attack.steps[0]].mode
            options.append(Option.STOPPED)
            if can_be_tripped(encounter, mover, mode):
                options.append(Option.TRIPPED)
            attacker, left = encounter.by_id[attack.by], record.spaces[attack.steps[0]]
            if Feat.STAND_STILL in attacker.feats and attacker.footprint.is_adjacent(left):
                options.append(Option.STAND_STILL)
        unseen = attack.steps[0] in record.fogged or not sees(encounter, encounter.by_id[attack.by])
        prompt = Prompt(
            id=dice.new_id(),
            question=Question.ATTACK,
            options=tuple(options),
            answerer=attack.by,
            last_round=last_round,
            secret=record.secret or unseen or index >= foreseen,
        )
        prompts.append(prompt)
        attacks.append(attack.but(prompt=prompt.id))
    for check in record.checks:
        if check.undecided:
            check = check.but(prompt=dice.new_id())
            verdicts = (Option.PASSES, Option.FAILS)
            prompts.append(
                Prompt(
                    id=check.prompt,
                    question=Question.CHECK,
                    options=verdicts,
                    last_round=last_round,
                )
            )
        checks.append(check)
    if record.blocked and record.blocked.cause in (Cause.EDGE, *TO_BE_ALLOWED):
        choices = (Option.STOP_AT_EDGE, Option.PUSH_IN)
        prompt = Prompt(
            id=dice.new_id(), question=Question.PUSH, options=choices, last_round=last_round
        )
        if record.blocked.cause in TO_BE_ALLOWED:
            prompt = prompt.but(options=(Option.REFUSE, Option.ALLOW), answerer=record.arrival[0])
        prompts.append(prompt)
    record = record.but(prompts=prompts, attacks=attacks, checks=checks)
    return with_trials_asked(encounter, record, dice)


def ambushes(encounter: Encounter, record: ActionRecord) -> list[Ambushed]:
    """Word of a record's open secret attacks, for the GMs and for each attacker's own player."""
    if record.secret and encounter.by_id[record.who].owner is None:
        return []  # The GM who made the move has been shown them.
    by_confidant: dict[int | None, list[str]] = {}
    for attack in record.standing_attacks:
        if record.is_secret(attack) and not record.answer_to(attack):
            attacker = encounter.by_id[attack.by]
            saw_it = attacker.owner and not record.secret and attack.steps[0] not in record.fogged
            by_confidant.setdefault(attacker.id if saw_it else None, []).append(attack.name)
    return [Ambushed(who, record, names) for who, names in by_confidant.items()]


def options_now(fight: View, record: ActionRecord, prompt: Prompt) -> tuple[Option, ...]:
    """The options to show. A creature is put back if its square is free, and else near it."""
    who, end = record.arrival
    mover, answerer = fight.by_id.get(who), fight.by_id.get(prompt.answerer or 0)
    if not (answerer and fight.knows(answerer)) and prompt.answer is not Option.STAND_STILL:
        prompt = prompt.but(options=[o for o in prompt.options if o is not Option.STAND_STILL])
    if prompt.question is not Question.CUT or not mover:
        return prompt.options
    taken = in_the_way(fight, mover, end)
    return Option.NEAREST if taken else Option.PUT_BACK, Option.LEAVE


def answer(encounter: Encounter, intent: Answer, dice: Dice) -> Result:
    if not (found := encounter.prompt(intent.prompt)) or intent.option not in found[1].options:
        raise Declined(Why.PROMPT_GONE)
    record, prompt = found
    if prompt.answer is intent.option or (prompt.answer and prompt.question not in CAN_BE_CHANGED):
        raise Declined(Why.ANSWERED_ALREADY)
    return _ANSWERS[prompt.question](encounter, record, prompt, intent, dice)


def _attack(
    encounter: Encounter, old: ActionRecord, prompt: Prompt, intent: Answer, dice: Dice
) -> Result:
    [attack] = (each for each in old.attacks if each.prompt == prompt.id)
    if not old.stands(attack):
        raise Declined(Why.ATTACK_GONE, attack.name)
    attacker, made = encounter.by_id.get(attack.by), intent.option is not Option.NO_ATTACK
    newly_made = made and prompt.answer in (None, Option.NO_ATTACK) and not intent.overruled
    if attacker and newly_made and not encounter.attacks_left(attacker, attack.renewal):
        raise Forbidden(Code.NO_ATTACK_LEFT, attack.name, round=old.round)
    # An attack that the table did not foresee is no secret once it is made in plain sight.
    in_the_open = not old.secret and attack.steps[0] not in old.fogged
    if attacker and made and in_the_open and sees(encounter, attacker):
        prompt = prompt.but(secret=False)
    return _with_new_outcome(encounter, old, prompt, intent, dice)


def _with_new_outcome(
    encounter: Encounter, old: ActionRecord, prompt: Prompt, intent: Answer, dice: Dice
) -> Result:
    prompt = prompt.but(answer=intent.option)
    record, told = old.with_prompt(prompt), Result(encounter)
    if prompt.secret:
        told = told.then_tell(AnsweredInSecret(prompt.answerer, record, prompt))
    if record.outcome[:3] != old.outcome[:3] or (
        prompt.question is Question.CHECK and record.outcome != old.outcome
    ):
        told = told.then_tell(Revised(record, prompt, intent.overruled))
    elif not prompt.secret:
        told = told.then_tell(Answered(record, prompt, intent.overruled))
    result = told.then(revise(encounter, record, dice))
    reopened = len(record.standing_attacks) > len(old.standing_attacks)
    return result.then_tell(*ambushes(encounter, record)) if reopened else result


def _push(
    encounter: Encounter, record: ActionRecord, prompt: Prompt, intent: Answer, dice: Dice
) -> Result:
    if record.arrival[0] not in encounter.by_id:
        raise Declined(Why.PROMPT_GONE)
    if intent.option is Option.ALLOW:  # Only now does it meet whatever is in the way.
        record = short_of_the_unseen(enforced(encounter), record)
    met = bumps(encounter, record.with_prompt(prompt.but(answer=intent.option)))
    return _with_new_outcome(encounter, record, prompt, intent, dice).then_tell(*met)


def _cut(
    encounter: Encounter, record: ActionRecord, prompt: Prompt, intent: Answer, dice: Dice
) -> Result:
    creature = encounter.by_id[record.who]
    other = in_the_way(known_to(encounter, creature), creature, record.spaces[record.end])
    if other and intent.option is Option.PUT_BACK:
        raise Declined(Why.SQUARE_TAKEN, record.name, other.name)
    prompt = prompt.but(answer=intent.option)
    record = record.with_prompt(prompt)
    told = Result(encounter, [Revised(record, prompt)])
    return told.then(revise(encounter, record, dice, intent.option))


def _fall(
    encounter: Encounter, record: ActionRecord, prompt: Prompt, intent: Answer, dice: Dice
) -> Result:
    record = record.with_prompt(prompt.but(answer=intent.option))
    after, happenings = decide_fall(encounter, encounter.by_id[record.who], intent.option)
    if record.row.chosen and all(still_holds(encounter, each) for each in record.changes):
        # The fall is part of what the action came to, so it is taken back with it.
        record = record.but(changes=joined(record.changes, changes_between(encounter, after)))
    return Result(after.with_record(record), happenings)


def _cancel(
    encounter: Encounter, record: ActionRecord, prompt: Prompt, intent: Answer, dice: Dice
) -> Result:
    record = record.with_prompt(prompt := prompt.but(answer=intent.option))
    told = Result(encounter.with_record(record), [Answered(record, prompt)])
    return told.then(lapse(encounter, record)) if intent.option is Option.CANCEL else told


_ANSWERS: dict[Question, Callable[[Encounter, ActionRecord, Prompt, Answer, Dice], Result]] = {
    Question.ATTACK: _attack,
    Question.CHECK: _with_new_outcome,
    Question.CUT: _cut,
    Question.FALL: _fall,
    Question.CANCEL: _cancel,
    Question.SAVE: answer_save,
    Question.PUSH: _push,
    Question.STEP_UP: step_up,
    Question.ACT_NOW: act_now,
}
