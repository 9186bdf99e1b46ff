"""One edit of the past, with what the GM must choose and the table must be told because of it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from bot.rules.actions.by_hand import AskToVoid, Edit, Stay
from bot.rules.actions.intents import Rest
from bot.rules.actions.looking import look, with_knowledge_of
from bot.rules.engine.inputs import Dice
from bot.rules.engine.resolving import declaration_of
from bot.rules.engine.results import Happening, Result
from bot.rules.engine.revising import Replayed, changed_by, index_of, moved_by, replay, rewind
from bot.rules.happenings import (
    Acted,
    CameIntoSight,
    Finished,
    FinishedUnseen,
    Lapsed,
    LeftSightOnItsTurn,
    Overlapped,
    Provoked,
    RestLapsed,
    Restored,
    Revised,
    TurnCame,
    TurnOwed,
    Voided,
    WouldVoid,
)
from bot.rules.happenings.sight import FoesBack
from bot.rules.happenings.spells import MustConcentrate
from bot.rules.happenings.wounds import HealthChanged, RollsChanged
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter, last_round_of
from bot.rules.model.ledger import Declaration
from bot.rules.model.prompt import Question
from bot.rules.model.record import ActionRecord
from bot.rules.play.claims import idle_claims
from bot.rules.play.features import ENGINE
from bot.rules.play.making_up import make_up_delays, make_up_for, replaced
from bot.rules.play.stairs import is_a_later_leg
from bot.rules.position.occupancy import in_the_way
from bot.rules.position.view import known_to, sees
from bot.rules.triggers.discoveries import traps_unsprung
from bot.rules.triggers.health import notice_wounds
from bot.rules.triggers.holds import notice_holds
from bot.rules.triggers.joining import notice_recoveries
from bot.rules.triggers.sight import notice_arrivals
from bot.rules.turns.extra import owed_for_later
from bot.rules.turns.passing import under_way

_CHOICES = (Stay.__name__, AskToVoid.__name__)
_WORKED_OUT_AFRESH = (
    TurnCame,
    CameIntoSight,
    LeftSightOnItsTurn,
    Overlapped,
    HealthChanged,
    FoesBack,
)
"""These are about the end of a revision, and are not taken from the declarations on its way."""


class Revision(NamedTuple):
    result: Result
    void: Sequence[Declaration]
    """The later declarations that it has left no room for."""


def revise(
    present: Encounter,
    index: int,
    entries: Sequence[Declaration],
    dice: Dice,
    subject: ActionRecord,
    asks: bool = True,
) -> Revision:
    """The encounter with these entries in place of its ledger from an index on.

    If that leaves no room for a later move and it `asks`, the move is kept, and whoever the
    `subject` moves stays where it was, until the GM has chosen. No secret ever causes that.
    """
    start, cause = rewind(present, index), present.ledger[index].id

    def keeps_secret_move(entry: Declaration) -> str:
        apart = _is_secret(present, entry) and not is_a_later_leg(present, entry)
        return cause if apart and not subject.secret and moved_by(entry) else ""

    def needs_asking(void: Declaration) -> bool:
        own = void.id == cause or is_a_later_leg(present, void)
        # A rider whom a blow has dropped from the saddle has made no move.
        thrown = changed_by(void, "riding") & changed_by(void, "wounds", "nonlethal")
        return asks and not own and bool(moved_by(void) - thrown)

    replayed = _replay(present, start, entries, dice, keeps_secret_move, needs_asking)
    void_moves = list(filter(needs_asking, replayed.void))
    if not (void_moves or (asks and _collides(start, present, replayed.result.encounter))):
        return _finished(present, index, replayed, subject, dice)
    stands = bool(entries) and entries[0] not in replayed.void
    stay_void = replaced(entries, replayed.void)
    entries = _as_rolled(entries, replayed)
    if stands and entries[0].id == cause:
        displaced = moved_by(entries[0]) | moved_by(replayed.result.encounter.ledger[index])
        entries = [
            entries[0],
            staying(present, _as_left_by(present, index, displaced), cause, dice),
            *entries[1:],
        ]
    entries = [entry.but(kept_by=cause) if entry.id in stay_void else entry for entry in entries]
    replayed = _replay(present, start, entries, dice, lambda e: cause * (e.id != cause))
    after = replayed.result.encounter
    standing = (entry for entry in after.ledger if not entry.void)
    kept = (e for e in standing if e.kept_by == cause and e.kind not in _CHOICES)
    void_moves += (entry for entry in kept if subject.secret or not _is_secret(present, entry))
    moves = (r for r in after.records if any(entry.made(r.id) for entry in void_moves))
    movers = sorted(set[int]().union(*map(moved_by, void_moves)))
    if question := _question_that_stands(present, after, cause, subject, movers):
        asked = ENGINE.repeat(after, question, dice)
        replayed = replayed._replace(result=replayed.result.then(asked))
    elif host := after.record(subject.id) or next(moves, None):
        asked = ENGINE.declare(after, AskToVoid(record=host.id, about=movers), dice, cause)
        told = [] if host.id == subject.id else [WouldVoid(host)]
        replayed = replayed._replace(result=replayed.result.then(asked).then_tell(*told))
    return _finished(present, index, replayed, subject, dice)


def _question_that_stands(
    present: Encounter, after: Encounter, cause: str, subject: ActionRecord, movers: Sequence[int]
) -> Declaration | None:
    """One area asks many saves. What the GM was asked about one is not asked again of the next."""
    for entry in (e for e in present.ledger if (e.kind, e.kept_by) == (AskToVoid.__name__, cause)):
        asked = AskToVoid.model_validate_json(entry.intent)
        others = subject.is_save and asked.record != subject.id and after.record(asked.record)
        if others and list(asked.about) == movers and not entry.void:
            return entry
    return None


def revise_roll(
    present: Encounter, index: int, entry: Declaration, old: ActionRecord, dice: Dice
) -> Result:
    """With an entry in which an attack has come out differently, and word of what that cuts."""
    later = without_choices(present.ledger[index + 1 :], entry.id)
    result = revise(present, index, [entry, *later], dice, old).result
    record = result.encounter.record(old.id) or old
    if record.outcome == old.outcome and not newly_cut(old, record):
        return result
    return result.then_tell(Revised(record, None))


def newly_cut(old: ActionRecord, new: ActionRecord) -> bool:
    return new.open_prompt(Question.CUT) not in (None, *old.prompts)


def _replay(
    present: Encounter,
    start: Encounter,
    entries: Sequence[Declaration],
    dice: Dice,
    keeper: Callable[[Declaration], str],
    gives_up: Callable[[Declaration], bool] = lambda entry: False,
) -> Replayed:
    """A claim comes before its readied action, so it takes a second pass for both to lapse."""
    attempt = partial(replay, ENGINE, present, start)
    revised = (first := attempt(entries, dice, keeper, gives_up)).result.encounter
    idle = {entry.id for entry in idle_claims(revised, revised.ledger[len(start.ledger) :])}
    return attempt(_as_rolled(entries, first), dice, keeper, gives_up, idle) if idle else first


def _as_rolled(entries: Sequence[Declaration], attempt: Replayed) -> list[Declaration]:
    """With the dice that an attempt has drawn, so that the next does not roll them again."""
    rolled = {entry.id: entry.dice for entry in attempt.result.encounter.ledger}
    return [entry.but(dice={**rolled.get(entry.id, {}), **entry.dice}) for entry in entries]


def staying(fight: Encounter, creatures: Iterable[Creature], cause: str, dice: Dice) -> Declaration:
    """An entry that puts creatures where these are, until the `cause` is next revised."""
    return declaration_of(Stay.of(creatures), dice).but(kept_by=cause, storey=fight.storey)


def without_choices(entries: Iterable[Declaration], cause: str) -> list[Declaration]:
    """Entries as they were before anything was kept on account of one of them."""
    own = (entry for entry in entries if entry.kept_by != cause or entry.kind not in _CHOICES)
    return [entry.but(kept_by="") if entry.kept_by == cause else entry for entry in own]


def _as_left_by(present: Encounter, index: int, ids: Iterable[int]) -> list[Creature]:
    """Some creatures as they were after a declaration, and after any choice about it."""
    cause, later = present.ledger[index].id, present.ledger[index + 1 :]
    chosen = any(entry.kept_by == cause and entry.kind in _CHOICES for entry in later[:1])
    then = rewind(present, index + 1 + chosen)
    return [then.by_id[who] for who in ids]


def _is_secret(present: Encounter, entry: Declaration) -> bool:
    if records := [record for record in present.records if entry.made(record.id)]:
        return records[0].secret
    return not any(sees(present, c) for c in present.creatures if c.id in moved_by(entry))


def _collides(start: Encounter, present: Encounter, revised: Encounter) -> bool:
    """Whether somebody now ends where another, whom it knows of, has been put by hand."""
    for creature in revised.creatures:
        old = present.by_id.get(creature.id)
        moved = old and old.footprint != creature.footprint
        there = revised.with_focus_on(creature) if moved else revised
        creature = there.by_id[creature.id]
        known = known_to(there, creature) if moved else there
        other = in_the_way(known, creature, creature.footprint) if moved else None
        then = start.by_id.get(creature.id)
        if other and then and (partner := start.partner_of(then)) and partner.id == other.id:
            continue  # A thrown rider lies beside its mount in a space that has no other room.
        # Anyone may stand over one who has fallen.
        if other and not (creature.helpless and not in_the_way(known, other, other.footprint)):
            return True
    return False


def _finished(
    present: Encounter, index: int, replayed: Replayed, subject: ActionRecord, dice: Dice
) -> Revision:
    revised, happenings = replayed.result
    stale = (*_WORKED_OUT_AFRESH, Finished, FinishedUnseen)  # Nobody is done again.
    revised = _with_todays_records(present, revised, present.ledger[index:])
    news = [
        told
        for told in happenings
        if not isinstance(told, stale)
        if not isinstance(told, Acted) or revised.record(told.record.id)  # A delay may be over.
    ]
    dormant = {entry.id for entry in present.ledger if entry.void}
    back = [entry for entry in revised.ledger if entry.id in dormant]
    restored = [r for r in revised.records if r.row.chosen and any(e.made(r.id) for e in back)]
    news = [*map(Restored, restored), *news]
    news = [*_changed_rolls(present, revised, subject), *news]
    result = Result(revised, news).then(_with_what_was_seen(present, revised, dice))
    after = result.encounter
    result = result.then_tell(*_changed_records(present, after, subject))
    result = result.then_tell(*traps_unsprung(present, after), *notice_holds(present, after))
    for record in (r for r in after.records if r.open_concentration):
        new = [check for check in record.open_concentration if not present.prompt(check.prompt)]
        if new and present.record(record.id):
            result = result.then_tell(MustConcentrate(record, new[0].despite))
    for entry in replayed.void:
        if not any(entry.made(record.id) for record in present.records) and entry.kind != "Hear":
            actors = (after.by_id.get(who) for who in moved_by(entry))
            result = result.then_tell(*(Voided(actor) for actor in actors if actor))
    if any(entry.kind == Rest.__name__ for entry in replayed.void):
        result = result.then_tell(RestLapsed())
    result = result.then(notice_arrivals(present, after)).then_tell(*notice_wounds(present, after))
    result = result.then(notice_recoveries(present, after)).then(_turn_news(present, after))
    result = result.then(make_up_delays(present, result.encounter, dice))
    result = result.then(make_up_for(present, result.encounter, replayed.void, dice))
    return Revision(result, replayed.void)


def _with_todays_records(
    present: Encounter, revised: Encounter, redone: Sequence[Declaration]
) -> Encounter:
    """What had been forgotten stays so, and a new prompt has its full time from now."""
    known = {made for entry in redone if not entry.void for made in entry.ids.values()}
    lapses = {p.id: p.last_round for record in present.records for p in record.prompts}
    kept, records = {record.id for record in present.records}, []
    for record in revised.records:
        if record.id in kept or not known.issuperset([record.id, *(p.id for p in record.prompts)]):
            for prompt in record.prompts:
                last_round = prompt.last_round and (lapses.get(prompt.id) or last_round_of(revised))
                if last_round != prompt.last_round:
                    record = record.with_prompt(prompt.but(last_round=last_round))
            records.append(record)
    return revised.but(records=records)


def _with_what_was_seen(present: Encounter, revised: Encounter, dice: Dice) -> Result:
    """The players keep all that they knew, and see the table change from what it was."""
    if not ((present.sight and revised.sight) or revised.storeys):
        return Result(revised)

    def knowing(fight: Encounter) -> Encounter:
        if fight.storey not in present.storeys_by_id:
            return fight
        then = present.on(fight.storey)
        if not (then.sight and fight.sight):
            return with_knowledge_of(then, fight)
        storey = then.storeys_by_id[then.storey]
        wiser = fight.but(fog=then.fog, memory=then.memory, seen=then.seen)
        wiser = wiser.with_storey(storey) if fight.storeys else wiser
        return look(then, with_knowledge_of(fight, wiser)).encounter

    looked = revised.changing_each_storey(knowing)
    after, happenings = ENGINE.declare(revised, Edit.between(revised, looked), dice)
    revealing = (after.record(record.id) for record in present.records if record.revealed)
    for record in filter(None, revealing):
        after = after if record.revealed else after.with_record(record.but(revealed=True))
    return Result(after, [told for told in happenings if not isinstance(told, _WORKED_OUT_AFRESH)])


def _changed_records(
    present: Encounter, after: Encounter, subject: ActionRecord
) -> Iterator[Happening]:
    """Word of each other action that has gone, or has come out differently."""
    records, gone = {record.id: record for record in after.records}, set[str]()
    for old in present.records:
        if not (new := records.get(old.id)):
            follows = old.set_off_by in gone
            gone |= {old.id, *(prompt.id for prompt in old.prompts)}
            if (
                old.id != subject.id
                and not (follows or old.lost_prompt)
                and (old.row.waits or not old.row.ends_turn)
            ):
                yield Lapsed(old)
        elif old.id != subject.id and new is not old:
            *was, had = old.outcome
            *now, has = new.outcome
            doubted = [bool(record.open_prompt(Question.CANCEL)) for record in (old, new)]
            asked = {p.id for p in new.open_prompts if not (p.secret or p.question is Question.CUT)}
            asked -= {prompt.id for prompt in old.prompts}
            asked -= {check.prompt for check in new.open_concentration}
            if was == now and set(has) > set(had) and not doubted[1]:
                yield Provoked(new)
            elif (was, had, doubted[0]) != (now, has, doubted[1]) or asked:
                yield Revised(new, None)
    # One that had been forgotten is back if it now has a question.
    for new in (record for record in after.records if record.id != subject.id):
        forgotten = not present.record(new.id) and index_of(present, new.id) is not None
        if forgotten and any(not prompt.secret for prompt in new.open_prompts):
            yield Revised(new, None)


def _changed_rolls(
    present: Encounter, after: Encounter, subject: ActionRecord
) -> Iterator[RollsChanged]:
    def results(record: ActionRecord) -> object:
        saves = () if record.id == subject.id else record.trials
        strikes = [(s.by, s.target, s.verdict, s.damage) for s in record.strikes]
        return strikes, [trial.by_the_dice for trial in saves if trial.roll]

    old = {record.id: record for record in present.records}
    changed = (r for r in after.records if r.id in old and results(r) != results(old[r.id]))
    return map(RollsChanged, changed)


def _turn_news(present: Encounter, after: Encounter) -> Result:
    """The buttons of a turn go on working just if it is still the same turn."""

    def turn_of(fight: Encounter) -> object:
        return fight.round, [(who, fight.by_id[who].turn.number) for who in fight.acting]

    open_before = under_way(present)
    paused = (after.by_id.get(who) for who in chain(*after.paused) if who not in open_before)
    owed = [TurnOwed(c) for c in paused if c and not (c.turn.done or c.dead)]
    later = sorted(owed_for_later(after) - owed_for_later(present))
    owed += (TurnOwed(after.by_id[who]) for who in later if who in after.by_id)
    if turn_of(present) == turn_of(after):
        return Result(after.but(stamp=present.stamp), owed)
    went_back = after.stamp < present.stamp and len(after.ledger) < len(present.ledger)
    stamp = after.stamp if went_back else max(present.stamp, after.stamp) + 1
    return Result(after.but(stamp=stamp), [*owed, TurnCame(again=True)])
