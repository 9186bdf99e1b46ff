"""Giving back the turns in which a revision has made an action lapse, or has cut a move."""

from collections.abc import Iterator, Sequence

from bot.rules.actions.attack import can_still_attack
from bot.rules.actions.intents import Act, Attack, Cast, Lay, Move, Summon
from bot.rules.actions.repeating import Repeat
from bot.rules.actions.waiting import MakeUp
from bot.rules.engine.inputs import Dice, Intent
from bot.rules.engine.results import Result
from bot.rules.engine.revising import changed_by, index_of, undone
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter, Order
from bot.rules.model.ledger import Declaration
from bot.rules.model.prompt import Question
from bot.rules.model.turn import Turn
from bot.rules.movement.permits import actions_left, moves_left
from bot.rules.play.features import ENGINE
from bot.rules.play.stairs import is_a_later_leg
from bot.rules.position.view import sees
from bot.rules.turns.extra import sharing_a_turn
from bot.rules.turns.order import turn_taker
from bot.rules.turns.passing import under_way

_ACTIONS = {kind.__name__ for kind in (Move, Act, Attack, Lay, Cast, Summon, Repeat)}


def make_up_for(
    present: Encounter, encounter: Encounter, void: Sequence[Declaration], dice: Dice
) -> Result:
    """Each creature gets what is left of its latest turn, and of one more before that."""
    result, given = Result(encounter), set[tuple[int, bool]]()
    lapsed = {entry.id for entry in void if entry.kind in _ACTIONS and not entry.rests_on}
    cut = dict(_newly_stopped(present, encounter))
    lapsed |= {*cut, *cut.values()}
    # One that lapses for a second time has brought back the turn that it was given the first.
    standing = (e for e in encounter.ledger if lapsed and e.kind == MakeUp.__name__ and not e.void)
    again = [MakeUp.model_validate_json(entry.intent) for entry in standing]
    repaid = {
        (who, t.number) for old in again if old.lapsed in lapsed for who, t in old.turns.items()
    }
    for entry, intent in _turns_cut_short(encounter, lapsed.difference(cut.values())):
        intent = intent.but(lapsed=cut.get(intent.lapsed, intent.lapsed))
        who, turn = next(iter(intent.turns.items()))
        creature = result.encounter.by_id.get(who)
        pair = (
            c.but(turn=intent.turns[c.id].but(done=False))
            for c in result.encounter.creatures
            if c.id in intent.turns
        )
        if (
            creature
            and creature.actions
            and any(_could_redo(result.encounter, one, ENGINE.intent_of(entry)) for one in pair)
            and (who, turn.number) not in repaid
            and not encounter.exploring
        ):
            latest = turn.number == creature.turn.number
            if (who, latest) not in given and not (latest and _is_going_on(encounter, creature)):
                given.add((who, latest))
                result = result.then(ENGINE.declare(result.encounter, intent, dice))
    return result


def _could_redo(fight: Encounter, creature: Creature, lapsed: Intent) -> bool:
    """Whether its turn has got back what pays for such an action.

    It has not, if the action was paid for by something that the creature turns out not to have had.
    """
    if isinstance(lapsed, Attack):
        # The blows that an attack has left over are not carried past a newer turn.
        latest = creature.turn.number == fight.by_id[creature.id].turn.number
        return can_still_attack(fight if latest else fight.but(records=()), creature, lapsed.swing)
    act = lapsed.act if isinstance(lapsed, Cast | Lay | Summon) else lapsed
    if isinstance(act, Act) and (cost := creature.cost_of(act.action)).named:
        return creature.turn.has(cost.named) and actions_left(creature) >= min(cost.points, 1)
    return bool(actions_left(creature) or moves_left(creature))


def _is_going_on(encounter: Encounter, creature: Creature) -> bool:
    """A mount that has thrown its rider can have a turn that is open, and that nobody waits for."""
    unordered = encounter.order is Order.FREE or not sees(encounter, creature)
    waited_for = turn_taker(encounter, creature).id in under_way(encounter)
    return not creature.turn.done and (unordered or waited_for or creature.turn.extended)


def _newly_stopped(present: Encounter, revised: Encounter) -> Iterator[tuple[str, str]]:
    """The declaration and the record of each move that now ends sooner than its maker knew."""
    for new in (record for record in revised.records if record.row.chosen and record.stop):
        old, index = present.record(new.id), index_of(revised, new.id)
        sooner = old and (new.end < old.end or (new.tripped and not old.tripped))
        if sooner and index is not None and not new.open_prompt(Question.CUT):
            entry = revised.ledger[index]
            if not entry.rests_on or is_a_later_leg(revised, entry):
                yield entry.id, new.id


def replaced(entries: Sequence[Declaration], void: Sequence[Declaration]) -> set[str]:
    """The ids of the lapsed actions that would stand again, and so void the turns made up for them.

    If such a turn is kept they stay lapsed, so that nobody has a turn twice.
    """
    gone, lapsed = {entry.id for entry in void}, set[str]()
    for index, entry in enumerate(entries):
        if entry.kind == MakeUp.__name__ and entry.id in gone:
            owed = MakeUp.model_validate_json(entry.intent).turns
            turns = {(who, turn.round) for who, turn in owed.items()}
            before, since = (
                [e for e in part if e.kind in _ACTIONS and turns.intersection(e.turns)]
                for part in (entries[:index], entries[index:])
            )
            if any(not made.void for made in since):
                lapsed.update(old.id for old in before if old.void)
    return lapsed


def make_up_delays(present: Encounter, revised: Encounter, dice: Dice) -> Result:
    """For delayed turns that were lost while their creatures wrongly could not act."""
    result = Result(revised)
    for old in (record for record in present.records if record.barred):
        new = revised.record(old.id)
        if new and new.lost_prompt and not new.barred and revised.by_id[new.who].actions:
            intent = MakeUp(lapsed=new.id, turns={new.who: new.before})
            result = result.then(ENGINE.declare(result.encounter, intent, dice))
    return result


def reopen_turn(encounter: Encounter, who: int, taken_back: str, dice: Dice) -> Result:
    """For an action that a GM has taken back, when the order is too far on to go back too."""
    creature = encounter.by_id[who]
    if not (creature.turn.done and creature.actions):
        return Result(encounter)
    turns = {one.id: one.turn for one in sharing_a_turn(encounter, who)}
    return ENGINE.declare(encounter, MakeUp(lapsed=taken_back, turns=turns), dice)


def _turns_cut_short(
    encounter: Encounter, lapsed: set[str]
) -> Iterator[tuple[Declaration, MakeUp]]:
    """Newest first. A creature that turns out to have lost a turn, as to a stun, is owed none."""
    then, as_ended = encounter, dict[tuple[int, int], Turn]()
    for entry in reversed(encounter.ledger):
        if not lapsed:
            return
        as_ended = {(c.id, c.turn.round): c.turn for c in then.creatures} | as_ended
        for who, round_ in _turns_in(entry) if entry.id in lapsed else ():
            creature = then.by_id.get(who)
            if creature and creature.actions and not _is_over(creature.turn, round_):
                pair = (one.id for one in sharing_a_turn(then, who))
                if turns := {
                    one: as_ended[one, round_] for one in pair if (one, round_) in as_ended
                }:
                    spent = _renewals(then)
                    turns = {one: turn.but(renewals=spent) for one, turn in turns.items()}
                    yield entry, MakeUp(lapsed=entry.id, turns=turns)
        lapsed, then = lapsed - {entry.id}, undone(then, entry)


def _renewals(then: Encounter) -> tuple[tuple[int, int], ...]:
    """Each creature that has been provoked since its turn began, with that turn's number."""
    provoked = {(a.by, a.renewal) for record in then.records for a in record.attacks}
    return tuple(pair for c in then.creatures if (pair := (c.id, c.turn.number)) in provoked)


def _turns_in(entry: Declaration) -> list[tuple[int, int]]:
    """With that of a rider whom it has thrown."""
    thrown = ((who, round_) for _, round_ in entry.turns for who in changed_by(entry, "riding"))
    return list(dict.fromkeys((*entry.turns, *thrown)))


def _is_over(turn: Turn, round_: int) -> bool:
    return turn.done and turn.round >= round_
