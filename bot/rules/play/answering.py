"""Answering a prompt. However late the answer comes, it is put in the past, where it was asked."""

from collections.abc import Callable

from bot.rules.actions.by_hand import Stay
from bot.rules.actions.hearing import Hear
from bot.rules.actions.intents import Answer
from bot.rules.actions.mount import on_foot
from bot.rules.declined import Declined, Why
from bot.rules.engine.inputs import Dice
from bot.rules.engine.results import Happening, Result
from bot.rules.engine.revising import index_of, moved_by, rewind
from bot.rules.happenings import Answered, AnsweredInSecret, Lapsed, Revised
from bot.rules.happenings.areas import SaveAnswered
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter, Situation
from bot.rules.model.prompt import ROLLS, STOPPING, Option, Prompt, Question
from bot.rules.model.record import ActionRecord
from bot.rules.play.features import ENGINE
from bot.rules.play.readied import act_now
from bot.rules.play.revision import newly_cut, revise, revise_roll, staying, without_choices
from bot.rules.position.occupancy import in_the_way
from bot.rules.position.placement import nearest_free
from bot.rules.position.view import View, known_to, sees
from bot.rules.refusal import Code, Forbidden

_CAN_BE_CHANGED = (
    *(Question.ATTACK, Question.HIT, Question.CHECK, Question.SAVE),
    *(Question.PUSH, Question.STEP_UP, Question.FALL),
)


def takes_an_answer(prompt: Prompt) -> bool:
    """One that waits for ever may have been answered when it was too old to go back to."""
    return not prompt.answer or (prompt.question in _CAN_BE_CHANGED and bool(prompt.last_round))


def options_now(fight: View, record: ActionRecord, prompt: Prompt) -> tuple[Option, ...]:
    """The options to show. A creature is put back if its square is free, and else near it."""
    answerer = fight.by_id.get(prompt.answerer or 0)
    if not (answerer and fight.knows(answerer)) and prompt.answer is not Option.STAND_STILL:
        prompt = prompt.but(options=[o for o in prompt.options if o is not Option.STAND_STILL])
    if prompt.question is not Question.CUT or record.arrival[0] not in fight.by_id:
        return prompt.options
    if not (other := usurper(fight, record)):
        return Option.PUT_BACK, Option.LEAVE
    # One who has walked there can be sent back, since that move would never have been made.
    return *[Option.PUT_BACK] * (other.id in prompt.about), Option.NEAREST, Option.LEAVE


def usurper(fight: Situation, record: ActionRecord) -> Creature | None:
    """Whoever has since come to where a record ends. Those whom it moves go back with it."""
    (who, end), along = record.arrival, {track.who for track in record.companions}
    others = fight.but(creatures=[c for c in fight.creatures if c.id not in along])
    return in_the_way(
        others, fight.by_id[who], end.on_storey(end.away + record.storey - fight.storey)
    )


def answer(encounter: Encounter, intent: Answer, dice: Dice) -> Result:
    if not (found := encounter.prompt(intent.prompt)) or intent.option not in found[1].options:
        raise Declined(Why.PROMPT_GONE)
    record, prompt = found
    if prompt.answer is intent.option or not takes_an_answer(prompt):
        raise Declined(Why.ANSWERED_ALREADY)
    return _ANSWERS.get(prompt.question, _plain)(encounter, record, prompt, intent, dice)


def _answered_then(
    encounter: Encounter,
    record: ActionRecord,
    intent: Answer,
    dice: Dice,
    keeps_choices: bool = False,
) -> Result:
    encounter, index = _noted(encounter, intent), index_of(encounter, intent.prompt) or 0
    asker, *later = encounter.ledger[index:]
    later = later if keeps_choices else without_choices(later, asker.id)
    return revise(encounter, index, [asker, *later], dice, record).result


def _noted(encounter: Encounter, intent: Answer) -> Encounter:
    """With an answer put in the ledger, for whenever its declaration is next resolved."""
    if (index := index_of(encounter, intent.prompt)) is None:
        raise Declined(Why.PROMPT_GONE)
    ledger = list(encounter.ledger)
    ledger[index] = ledger[index].answering(intent.prompt, intent.option)
    return encounter.but(ledger=ledger)


def _told(old: ActionRecord, result: Result, intent: Answer) -> Result:
    """A result with word of the answer that made it, before all else."""
    if not (found := result.encounter.prompt(intent.prompt)):
        raise Declined(Why.PROMPT_GONE)
    (record, prompt), told = found, list[Happening]()
    if prompt.secret:
        told.append(AnsweredInSecret(prompt.answerer, record, prompt))
    checked = prompt.question is Question.CHECK and record.outcome != old.outcome
    if record.outcome[:3] != old.outcome[:3] or checked or newly_cut(old, record):
        told.append(Revised(record, prompt, intent.overruled))
    elif not prompt.secret:
        told.append(Answered(record, prompt, intent.overruled))
    return Result(result.encounter, told).then(result)


def _plain(
    encounter: Encounter, record: ActionRecord, prompt: Prompt, intent: Answer, dice: Dice
) -> Result:
    return _told(record, _answered_then(encounter, record, intent, dice), intent)


def _attack(
    encounter: Encounter, old: ActionRecord, prompt: Prompt, intent: Answer, dice: Dice
) -> Result:
    [attack] = (attack for attack in old.attacks if attack.prompt == prompt.id)
    if not old.stands(attack):
        raise Declined(Why.ATTACK_GONE, attack.name)
    attacker, made = encounter.by_id.get(attack.by), intent.option is not Option.NO_ATTACK
    newly_made = made and prompt.answer in (None, Option.NO_ATTACK) and not intent.overruled
    if attacker and newly_made and not encounter.attacks_left(attacker, attack.renewal):
        raise Forbidden(Code.NO_ATTACK_LEFT, attack.name, round=old.round)
    # An attack that the table did not foresee is no secret once it is made in plain sight.
    in_the_open = not old.secret and attack.steps[0] not in old.fogged
    reveals = bool(attacker and made and in_the_open and sees(encounter, attacker))
    harmless = {prompt.answer, intent.option}.isdisjoint((*STOPPING, *ROLLS))
    if harmless and not prompt.answer:
        result = Result(_noted(encounter, intent))  # Nothing in the past depends on it.
    else:
        result = _answered_then(encounter, old, intent, dice, keeps_choices=harmless)
    heard = Hear(prompt=prompt.id, option=intent.option, reveals=reveals)
    return _told(old, result.then(ENGINE.declare(result.encounter, heard, dice)), intent)


def _hit(
    encounter: Encounter, old: ActionRecord, prompt: Prompt, intent: Answer, dice: Dice
) -> Result:
    encounter, index = _noted(encounter, intent), index_of(encounter, intent.prompt) or 0
    return revise_roll(encounter, index, encounter.ledger[index], old, dice)


def _save(
    encounter: Encounter, old: ActionRecord, prompt: Prompt, intent: Answer, dice: Dice
) -> Result:
    if not (trial := next((trial for trial in old.trials_met if trial.prompt == prompt.id), None)):
        raise Declined(Why.PROMPT_GONE)
    result = _answered_then(encounter, old, intent, dice)
    record = result.encounter.record(old.id) or old
    secret = prompt.secret or not sees(encounter, encounter.by_id[old.who])
    trial = next((new for new in record.trials if new.prompt == prompt.id), trial)
    verdict = record.answer_to(trial) or intent.option
    told: list[Happening] = [SaveAnswered(secret, record, trial, verdict)]
    if (record.end, record.outcome[3]) != (old.end, old.outcome[3]) or newly_cut(old, record):
        told.append(Revised(record, None))
    return Result(result.encounter, told).then(result)


def _fall(
    encounter: Encounter, old: ActionRecord, prompt: Prompt, intent: Answer, dice: Dice
) -> Result:
    if index_of(encounter, prompt.id) is None and not prompt.answer:
        return ENGINE.declare(encounter, Hear(prompt=prompt.id, option=intent.option), dice)
    result = _answered_then(encounter, old, intent, dice)
    record = result.encounter.record(old.id) or old
    return result.then_tell(Revised(record, None)) if newly_cut(old, record) else result


def _cancel(
    encounter: Encounter, record: ActionRecord, prompt: Prompt, intent: Answer, dice: Dice
) -> Result:
    result = _answered_then(encounter, record, intent, dice)
    lapsed = [] if result.encounter.record(record.id) else [Lapsed(record)]
    told = [Answered(record, prompt.but(answer=intent.option)), *lapsed]
    return Result(result.encounter, told).then(result)


def _cut(
    encounter: Encounter, record: ActionRecord, prompt: Prompt, intent: Answer, dice: Dice
) -> Result:
    if intent.option is Option.LEAVE and (barred := _step_up_with_no_room(encounter, record)):
        stays = intent.but(prompt=barred.id, option=Option.NO_REACTION)
        result = _answered_then(encounter, record, stays, dice)
    elif intent.option is Option.LEAVE:
        result = _answered_then(encounter, record, intent, dice, keeps_choices=True)
    else:
        result = _void_later_moves(encounter, record, prompt, intent.option, dice)
    if not (now := result.encounter.record(record.id)):
        return Result(result.encounter, [Lapsed(record)]).then(result)
    return Result(result.encounter, [Revised(now, prompt.but(answer=intent.option))]).then(result)


def _step_up_with_no_room(fight: Encounter, step: ActionRecord) -> Prompt | None:
    """One whose creature has been kept where it was, while the GM chooses."""
    taken = (p for p in reversed(step.prompts) if p.answer is Option.STEP_UP and not step.stop)
    for prompt in taken:
        index = index_of(fight, prompt.id) or 0
        stays = (e for e in fight.ledger[index + 1 : index + 2] if e.kind == Stay.__name__)
        if any(prompt.answerer in moved_by(entry) for entry in stays):
            return prompt
    return None


def _void_later_moves(
    encounter: Encounter, record: ActionRecord, prompt: Prompt, option: Option, dice: Dice
) -> Result:
    if (asker := index_of(encounter, prompt.id)) is None:
        raise Declined(Why.PROMPT_GONE)
    (who, _), ledger, cause = record.arrival, encounter.ledger, encounter.ledger[asker].kept_by
    index = next(n for n, entry in enumerate(ledger) if cause in (entry.id, entry.kept_by))
    entries, mover = without_choices(ledger[index:], cause), encounter.by_id[who]
    known = known_to(encounter, mover)
    if other := usurper(known, record):
        if option is Option.PUT_BACK and other.id not in prompt.about:
            raise Declined(Why.SQUARE_TAKEN, mover.name, other.name)
        if option is Option.NEAREST and ledger[index].id == cause:
            # Its square must have been free then, as well as now.
            then = rewind(encounter, index + 1)
            others = known.by_id.keys() - {track.who for track in record.tracks}
            ghosts = [c.but(id=-c.id) for c in then.creatures if c.id in others]
            fallen = _fallen_back(known.with_creatures(*ghosts), record, mover)
            entries.insert(1, staying(encounter, fallen, cause, dice))
    return revise(encounter, index, entries, dice, record, asks=False).result


def _fallen_back(known: Situation, record: ActionRecord, mover: Creature) -> list[Creature]:
    """On the last free space of its route before the cut, or else on the nearest free one.

    A rider whom it has thrown lands beside it there.
    """
    tracks = (track for track in record.tracks if track.who == mover.id)
    way = next((track.spaces[: record.end_of(track) + 1] for track in tracks), (record.start,))
    free = (s for s in reversed(way) if not (in_the_way(known, mover, s) or known.fog.covers(s)))
    space = next(free, None)
    mover = mover.moved_to(space) if space else nearest_free(known, mover.moved_to(way[-1]))
    riders = (known.by_id.get(track.who) for track in record.companions if record.tripped)
    known = known.with_creatures(mover)
    return [mover, *(on_foot(known, rider.but(at=mover.at)) for rider in riders if rider)]


_ANSWERS: dict[Question, Callable[[Encounter, ActionRecord, Prompt, Answer, Dice], Result]] = {
    Question.ATTACK: _attack,
    Question.HIT: _hit,
    Question.SAVE: _save,
    Question.FALL: _fall,
    Question.CANCEL: _cancel,
    Question.CUT: _cut,
    Question.ACT_NOW: act_now,
}
