"""Dropping what can no longer be cut or taken back, so that a long fight stays small."""

from collections import Counter
from collections.abc import Iterator

from bot.rules.model.encounter import Encounter
from bot.rules.model.prompt import Question
from bot.rules.model.record import ActionRecord
from bot.rules.play.happenings import AttacksLapsed, Happening, Result

_REACTIONS = (Question.ATTACK, Question.STEP_UP, Question.ACT_NOW)
_KEPT_WHILE_EXPLORING = 12
"""No round passes then, so an answer can be changed only until so many more actions are taken."""


def forget_old_records(before: Encounter, after: Encounter) -> Result:
    """To be called once all that happened between two states has been told.

    Records grow old as the turn passes, or with each action while exploring. Those made since
    `before` are kept, since their posts have yet to be sent.
    """
    if after.stamp == before.stamp and not after.exploring:
        return Result(after)
    kept, lapsed, cuttable = list[ActionRecord](), list[Happening](), set[int]()
    recent = {record.id for record in after.records[-_KEPT_WHILE_EXPLORING:]}
    for record in after.records:
        turn = after.by_id[record.who].turn
        live = [each for each in record.prompts if not each.has_lapsed(after.round)]
        if after.exploring and record.id not in recent:
            live = [prompt.but(last_round=None) for prompt in live if not prompt.answer]
        if any(prompt.last_round for prompt in live):
            cuttable.add(record.who)  # What it did afterwards may have to go with a cut.
        current = record.before.number == turn.number or (record.row.waits and turn.extended)
        if live or current or record.who in cuttable or not before.record(record.id):
            kept.append(record)
        else:
            lapsed += _unanswered(record)
    return Result(after if len(kept) == len(after.records) else after.but(records=kept), lapsed)


def close_reactions(encounter: Encounter) -> Result:
    """When a fight is over, nobody can still attack, step up or act on what was done in it."""
    lapsed = [each for record in encounter.records for each in _unanswered(record)]
    closed = (_closed(record, encounter.round) for record in encounter.records)
    return Result(encounter.but(records=tuple(closed)), lapsed)


def _closed(record: ActionRecord, round_: int) -> ActionRecord:
    """An answer that was given stays, since the outcome is worked out from it."""
    attacks = [each if record.answer_to(each) else each.but(void=True) for each in record.attacks]
    prompts = [
        each.but(last_round=round_ - 1) if each.question in _REACTIONS else each
        for each in record.prompts
        if each.answer or each.question not in _REACTIONS
    ]
    return record.but(attacks=attacks, prompts=prompts)


def _unanswered(record: ActionRecord) -> Iterator[AttacksLapsed]:
    counts = Counter(
        (attack.name, record.is_secret(attack))
        for attack in record.standing_attacks
        if not record.answer_to(attack)
    )
    return (AttacksLapsed(name, n, record, secret) for (name, secret), n in counts.items())
