"""Taking an action back gives the fight in which it was never declared. Some only a GM may."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile

from bot.rules.actions.by_hand import Stay
from bot.rules.actions.intents import EndTurn, TakeBack
from bot.rules.declined import Declined, Why
from bot.rules.engine.inputs import Dice
from bot.rules.engine.patches import paths_in
from bot.rules.engine.results import Happening, Result
from bot.rules.engine.revising import index_of, moved_by, passed_the_turn
from bot.rules.happenings import AmbushVoided, TakenBack
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter, Order
from bot.rules.model.prompt import Option
from bot.rules.model.record import ActionRecord
from bot.rules.model.stops import Cause
from bot.rules.play.making_up import reopen_turn
from bot.rules.play.revision import Revision, revise, staying, without_choices
from bot.rules.position.occupancy import in_the_way, straddling
from bot.rules.position.placement import nearest_free
from bot.rules.position.threats import reaches_space
from bot.rules.position.view import View, known_to
from bot.rules.turns.order import turn_taker


def own_actions(encounter: Encounter, creature: Creature) -> list[ActionRecord]:
    """What a creature has chosen to do in its latest turn, the end of that turn included."""
    records = encounter.records_this_turn(creature)
    return [record for record in records if record.row.chosen or record.row.ends_turn]


def take_back(encounter: Encounter, intent: TakeBack, dice: Dice) -> Result:
    record, index = encounter.record(intent.record), index_of(encounter, intent.record)
    actions = own_actions(encounter, encounter.by_id[record.who]) if record else []
    if record and record.row.pushes and intent.by_gm:
        actions = [record]  # A push is no part of a turn, so nothing need be taken back first.
    if not record or record not in actions or index is None:
        raise Declined(Why.RECORD_GONE)
    endings = actions[actions.index(record) + 1 :]
    if any(later.row.chosen for later in endings):
        raise Declined(Why.NOT_THE_LATEST, record.name)
    if _moved_since(encounter, record):
        raise Declined(Why.PLACED_SINCE, record.name)
    # The end of its turn goes too. A GM leaves the order alone once that has moved on.
    if intent.by_gm and encounter.order is not Order.FREE:
        endings = [ending for ending in endings if not any(_turn_locks(encounter, ending))]
    for gone in () if intent.by_gm else (*endings, record):
        if lock := next(locks_on(encounter, gone), None):
            raise lock
    revision = _without(encounter, record, endings, dice)
    for entry in () if intent.by_gm else revision.void:
        made = (r for r in encounter.records if entry.made(r.id) and r.who != record.who)
        if other := next((r for r in made if r.row.chosen and not r.secret), None):
            raise Declined(Why.BUILT_ON, record.name, other.name)
    told: list[Happening] = [TakenBack(record)]
    unseen = [attack.name for attack in record.standing_attacks if record.is_secret(attack)]
    if unseen and not record.secret:
        told.append(AmbushVoided(None, record, unseen))
    result = Result(encounter, told).then(revision.result)
    its_turn = result.encounter.by_id[record.who].turn.number == record.before.number
    if its_turn and record.row.chosen and not (record.row.any_time or record.before.done):
        return result.then(
            reopen_turn(result.encounter, record.who, encounter.ledger[index].id, dice)
        )
    return result


def _without(
    encounter: Encounter, record: ActionRecord, endings: Sequence[ActionRecord], dice: Dice
) -> Revision:
    """A creature whose square has been taken since goes to the nearest free one."""
    index = index_of(encounter, record.id)
    assert index is not None
    gone, *later = encounter.ledger[index:]
    later = list(dropwhile(lambda entry: entry.void and not entry.ids, later))  # Shelved with it.
    entries = [e for e in without_choices(later, gone.id) if not any(e.made(r.id) for r in endings)]
    displaced = []
    for creature, other in _blocked_starts(encounter, record):
        displaced.append(nearest_free(known_to(encounter, other), creature))
    first = [staying(encounter, displaced, "", dice)] if displaced else []
    result, void = revise(encounter, index, [*first, *entries], dice, record)
    gone_too = {entry.id for entry in void}  # Nothing can bring back what they followed from.
    ledger = [e for e in result.encounter.ledger if not (e.void and e.id in gone_too)]
    passings = (e for e in (gone, *later) if e.kind == EndTurn.__name__ and e not in entries)
    kept = {key: face for entry in passings for key, face in entry.dice.items()}
    return Revision(
        result.leaving(result.encounter.but(ledger=ledger, kept_dice=kept or encounter.kept_dice)),
        void,
    )


def _blocked_starts(
    encounter: Encounter, record: ActionRecord
) -> Iterator[tuple[Creature, Creature]]:
    """Each mover as it was at its start, with any known creature that has come there since."""
    known = known_to(encounter, encounter.by_id[record.who])
    since = encounter.ledger[(index_of(encounter, record.id) or 0) + 1 :]
    changed = {
        path[1] for entry in since for path in paths_in(entry.undo) if path[0] == "creatures"
    }
    newcomers = changed - {track.who for track in record.tracks}
    others = known.but(creatures=[c for c in known.creatures if c.id in newcomers])
    for who, (start, *_), _ in record.tracks:
        if who in known.by_id:
            back = encounter.by_id[who]
            back = back.but(riding=None) if record.row.mounts else back
            if other := in_the_way(others, back, start):
                yield back.moved_to(start), other


def _moved_since(encounter: Encounter, record: ActionRecord) -> bool:
    movers, index = {track.who for track in record.tracks}, index_of(encounter, record.id) or 0
    later = (entry for entry in encounter.ledger[index + 1 :] if entry.kind != Stay.__name__)
    return bool(movers) and any(movers & moved_by(entry) for entry in later)


def locks_on(encounter: Encounter, record: ActionRecord) -> Iterator[Declined]:
    """Each reason why only a GM can take a record back. No secret is ever one."""
    creature, name = encounter.by_id[record.who], record.name
    if record.row.ends_turn:
        yield from _turn_locks(encounter, record)
    elif creature.turn.done and encounter.order is not Order.FREE and not record.row.any_time:
        taken = own_actions(encounter, turn_taker(encounter, creature))
        if not any(latest.row.ends_turn for latest in taken[-1:]):
            yield Declined(Why.TURN_PASSED, name)
    tried = record.rolled or any(record.answer_to(trial) for trial in record.trials)
    tried |= any(s.prompt and not record.is_secret(s) for s in record.strikes)
    known = known_to(encounter, creature)
    tried |= any(trial.damage for trial in (known.record(record.id) or record).trials)
    if tried or any(check.total is not None for check in record.checks):
        yield Declined(Why.DIE_ROLLED, name)
    if record.revealed or (record.stop and record.stop.cause.is_surprise):
        yield Declined(Why.FOUND_SOMETHING, name)
    stopped = record.stop and record.stop.cause is Cause.ANSWER
    if stopped or any(prompt.answer and not prompt.secret for prompt in record.prompts):
        yield Declined(Why.ATTACK_ANSWERED, name)
    for _, other in _blocked_starts(encounter, record):
        yield Declined(Why.IN_THE_WAY, name, other.name, record.start.square)
    if any(known.board.edge(edge) is not record.door_to for edge in record.door if record.door_to):
        yield Declined(Why.CHANGED_SINCE, name)
    if inside := straddling(known, record.door):
        yield Declined(Why.IN_THE_WAY, name, inside.name, record.door[0])
    for seen in filter(None, (known.record(r.id) for r in encounter.records_after(record))):
        rolled = any(p.answer for p in seen.prompts) or any(trial.damage for trial in seen.trials)
        if seen.set_off_by == record.id and rolled:
            yield Declined(Why.DIE_ROLLED, name)
        if seen.who != record.who and seen.row.chosen and _builds_on(known, seen, record):
            yield Declined(Why.BUILT_ON, name, seen.name)


def _turn_locks(encounter: Encounter, ending: ActionRecord) -> Iterator[Declined]:
    """The end of a turn stands once an enemy has acted, or the turn has passed on again."""
    later = encounter.ledger[(index_of(encounter, ending.id) or 0) + 1 :]
    if any(map(passed_the_turn, later)):
        yield Declined(Why.TURN_PASSED, ending.name)
    side = encounter.by_id[ending.who].side
    for record in encounter.records_after(ending):
        if record.row.chosen and not record.secret and encounter.by_id[record.who].side != side:
            yield Declined(Why.BUILT_ON, ending.name, record.name)


def _builds_on(known: View, later: ActionRecord, record: ActionRecord) -> bool:
    """Whether another creature's action answered a record, or made use of it."""
    creature, other = known.by_id[record.who], known.by_id.get(later.who)
    if any(map(later.crosses, record.door)):
        return True
    if record.area and record.area.lasting and later.steps:
        return any(map(record.area.catches, later.spaces))
    if not record.steps or not other:
        return False
    answers = (
        later.answer_to(attack) for attack in later.standing_attacks if attack.by == record.who
    )
    struck_from_there = any(answer not in (None, Option.NO_ATTACK) for answer in answers)
    foe = other.side != creature.side
    return struck_from_there or (foe and reaches_space(known, other, creature.footprint))


def loose_step(encounter: Encounter, creature: Creature) -> ActionRecord | None:
    """The 5-foot step that a creature has just taken, if its player could still take it back."""
    for record in own_actions(encounter, creature)[-1:]:
        revisable = record.row.sole_move and index_of(encounter, record.id) is not None
        if revisable and not (_moved_since(encounter, record) or any(locks_on(encounter, record))):
            return record
    return None


def without_loose_step(
    encounter: Encounter, creature: Creature, dice: Dice
) -> tuple[Result, ActionRecord]:
    """The encounter in which a creature has not taken that step, to make it part of a move."""
    if not (step := loose_step(encounter, creature)):
        raise Declined(Why.STEP_STANDS, creature.name)
    result = _without(encounter, step, (), dice).result
    if result.encounter.by_id[creature.id].footprint != step.start:
        raise Declined(Why.STEP_STANDS, creature.name)
    return result, step
