"""Dropping what can no longer be answered or taken back, so that a long fight stays small."""

from bot.rules.actions.blows import is_of_a_series
from bot.rules.actions.prompts import unanswered_attacks
from bot.rules.actions.waiting import enemy_actions_since
from bot.rules.engine.results import Happening, Result
from bot.rules.model.actions import Action
from bot.rules.model.encounter import Encounter
from bot.rules.model.prompt import OPEN_FOR_ROUNDS, Prompt
from bot.rules.model.record import ActionRecord

MOST_DECLARATIONS = 500
MOST_WHILE_EXPLORING = 30
"""No round passes then, so a prompt lapses once so much more has been declared."""


def most_declarations(fight: Encounter) -> int:
    return MOST_WHILE_EXPLORING if fight.exploring else MOST_DECLARATIONS


def settle(before: Encounter, after: Encounter) -> Result:
    """To be called once all that happened between two states has been told.

    Records grow old as the turn passes, or with each action while exploring. Those made since
    `before` are kept, since their posts have yet to be sent.
    """
    most = most_declarations(after)
    if after.stamp == before.stamp and not after.exploring and len(after.ledger) <= most:
        return Result(after)
    ledger = after.ledger[-most:]
    revisable = {made for entry in ledger for made in entry.ids.values()}
    kept, lapsed, cuttable = list[ActionRecord](), list[Happening](), set[int]()
    old = {record.id for record in before.records}
    for record in after.records:
        turn = after.by_id[record.who].turn
        live = _live_prompts(after, record, revisable)
        if any(prompt.last_round for prompt in live):
            cuttable.add(record.who)  # What it did afterwards may have to go with a cut.
        current = record.before.number == turn.number or (record.row.waits and turn.extended)
        # If the Done that began this turn is taken back, the one before it is current again.
        current |= record.who in after.acting and record.before.number == turn.number - 1
        # A readied action that has been claimed can still be said to have cut a move.
        current |= record.row.grants_action and record.before.number == turn.number - 1
        # A late answer can bring back a delay that was lost, and with it the turn that was taken.
        current |= bool(record.lost_prompt) and after.round - record.round <= OPEN_FOR_ROUNDS + 1
        if live or current or record.who in cuttable or record.id not in old:
            kept.append(record)
        else:
            lapsed += unanswered_attacks(record)
            kept += [_closed(record)] if _still_spends_a_reaction(after, record) else []
    kept = _with_what_set_them_off(after, kept)
    needed = {record.id for record in kept if _can_be_revised(after, record, revisable)}
    first = (n for n, entry in enumerate(ledger) if not needed.isdisjoint(entry.ids.values()))
    ledger = ledger[next(first, len(ledger)) :]
    if not lapsed and (len(kept), len(ledger)) == (len(after.records), len(after.ledger)):
        return Result(after)
    gone = {made for entry in after.ledger[:-most] for made in entry.ids.values()}
    kept = [_without_questions(record, gone) for record in kept] if gone else kept
    return Result(after.but(records=kept, ledger=ledger), lapsed)


def _still_spends_a_reaction(fight: Encounter, record: ActionRecord) -> bool:
    """An action of the round after it can be resolved again, and must find that spent."""
    if fight.exploring or not 0 <= fight.round - record.round <= OPEN_FOR_ROUNDS + 1:
        return False
    return record.row.reacts or any(map(record.has_spent, record.standing_attacks))


def _closed(record: ActionRecord) -> ActionRecord:
    attacks = [a if record.answer_to(a) else a.but(void=True) for a in record.attacks]
    return record.but(attacks=attacks, prompts=[p for p in record.prompts if p.answer])


def _without_questions(record: ActionRecord, gone: set[str]) -> ActionRecord:
    """One that is too old to be answered is no longer asked."""
    dead = [p for p in record.open_prompts if p.id in gone and p.last_round]
    return record.but(prompts=[p for p in record.prompts if p not in dead]) if dead else record


def _live_prompts(fight: Encounter, record: ActionRecord, revisable: set[str]) -> list[Prompt]:
    """One that never lapses can be answered even when its declaration has been settled."""
    unlapsed = (prompt for prompt in record.prompts if not prompt.has_lapsed(fight.round))
    return [prompt for prompt in unlapsed if prompt.id in revisable or not prompt.last_round]


def _can_be_revised(fight: Encounter, record: ActionRecord, revisable: set[str]) -> bool:
    timed = any(prompt.last_round for prompt in _live_prompts(fight, record, revisable))
    return timed or 0 <= fight.round - record.round <= OPEN_FOR_ROUNDS


def _with_what_set_them_off(fight: Encounter, kept: list[ActionRecord]) -> list[ActionRecord]:
    """With what a readied action may yet answer, what its mount had spent by then, and the charge
    or the first blow that has paid for an attack."""
    claimed = (fight.prompt(record.set_off_by) for record in kept if record.row.grants_action)
    kept = [*kept, *(found[0] for found in claimed if found)]
    readied = (
        r for r in kept if r.row.waits and not r.row.ends_turn and r.round + 1 >= fight.round
    )
    ids = {record.id for record in kept}
    latest = dict[int, str]()
    for record in (record for record in fight.records if record.row.chosen):
        if record.id in ids and record.action is Action.PAID_ATTACK:
            ids.add(latest.get(record.who, ""))
        latest[record.who] = record.id
    blows = {(r.who, r.before.number) for r in kept if is_of_a_series(r)}
    ids.update(r.id for r in fight.records if r.blows_left and (r.who, r.before.number) in blows)
    for record in readied:
        ids.update(cause.id for cause in enemy_actions_since(fight, record))
        mount = fight.partner_of(fight.by_id[record.who])
        ids.update(
            r.id for r in fight.records if mount and (r.who, r.round) == (mount.id, record.round)
        )
    return [record for record in fight.records if record.id in ids]
