"""A readied action or a turn to make up, beside a creature's own turns. The table never waits.

It comes before any newer turn of the creature's, which is put aside meanwhile and loses nothing.
"""

from collections.abc import Iterable

from bot.rules.engine.results import Result
from bot.rules.happenings import OwedFirst, OwnTurnGoesOn, TurnOwed
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter, Order
from bot.rules.model.turn import Turn
from bot.rules.turns.order import is_ridden, turn_taker, with_mounts


def sharing_a_turn(encounter: Encounter, who: int) -> list[Creature]:
    """A creature, with any rider or mount whose turn is the same one."""
    pair = with_mounts(encounter, [turn_taker(encounter, encounter.by_id[who]).id])
    return [encounter.by_id[one] for one in pair]


def put_turn_aside(encounter: Encounter, creature: Creature, extra: Turn) -> Encounter:
    """The encounter with the creature in an extra turn. Its own is kept for afterwards."""
    own = creature.turn
    extra = extra.but(number=own.number, round=own.round, catches=own.catches, done=False)
    aside = (*encounter.put_aside, (creature.id, own))
    return encounter.with_creatures(creature.but(turn=extra)).but(put_aside=aside)


def back_to_own_turn(encounter: Encounter, who: int) -> Result:
    """Or to another that it is owed, if that was put aside last."""
    aside, pair = list(encounter.put_aside), list[Creature]()
    for creature in sharing_a_turn(encounter, who):
        if places := [n for n, (one, _) in enumerate(aside) if one == creature.id]:
            _, turn = aside.pop(places[-1])
            # A delay may have taken both turns into another round.
            pair.append(creature.but(turn=turn.but(round=creature.turn.round)))
    after = encounter.with_creatures(*pair).but(put_aside=aside)
    more = any(one == who for one, _ in aside)
    told = (TurnOwed if more or c.turn.owed else OwnTurnGoesOn for c in pair[:1] if not c.turn.done)
    return Result(after, [kind(pair[0]) for kind in told])


def without_debts(encounter: Encounter, ids: Iterable[int]) -> Encounter:
    """These have begun on what they were owed, or given it up, so none of it is carried over."""
    pairs = (creature for who in ids for creature in sharing_a_turn(encounter, who))
    owed = [creature for creature in pairs if creature.turn.owed or creature.turn.overtaken]
    paid = (c.but(turn=c.turn.but(owed=False, overtaken=False)) for c in owed)
    return encounter.with_creatures(*paid) if owed else encounter


def overtaken(encounter: Encounter) -> Encounter:
    """Those who are acting are to be called again, after a turn that has been taken already."""
    acting = (encounter.by_id[who] for who in encounter.acting)
    due = (creature for creature in acting if creature.actions and not creature.turn.done)
    return encounter.with_creatures(*(c.but(turn=c.turn.but(overtaken=True)) for c in due))


def as_it_ends(creature: Creature) -> Turn:
    """One who should have gone first, and cannot act now that it is called, is owed that turn."""
    turn = creature.turn
    robbed = turn.overtaken and not (creature.actions or creature.dead)
    return turn.but(done=True, owed=turn.owed or robbed)


def owed_for_later(encounter: Encounter) -> set[int]:
    """Those who keep an overtaken turn that they cannot take now."""
    turns = (*encounter.put_aside, *((c.id, c.turn) for c in encounter.creatures))
    return {who for who, turn in turns if turn.overtaken and turn.owed and turn.done}


def with_turns_begun(encounter: Encounter, begun: Iterable[Creature]) -> Result:
    """The encounter with some creatures in new turns. What one is still owed comes first, once.

    A turn that was overtaken waits until its creature can act.
    """
    new = {creature.id: creature for creature in begun}
    aside = [pair for pair in encounter.put_aside if pair[0] not in new]
    after, told = encounter.with_creatures(*new.values()).but(put_aside=aside), []
    for creature in new.values():
        turns = (turn for who, turn in encounter.put_aside if who == creature.id)
        owed = [turn for turn in (*turns, encounter.by_id[creature.id].turn) if turn.owed]
        for turn in owed if creature.actions else ():
            extra = turn.but(owed=False, extended=False, overtaken=False)
            after = put_turn_aside(after, after.by_id[creature.id], extra)
        if not (creature.actions or creature.dead or encounter.order is Order.FREE):
            kept = ((creature.id, turn) for turn in owed if turn.overtaken)
            after = after.but(put_aside=(*after.put_aside, *kept))
        if owed and creature.actions and not is_ridden(after, creature):
            told.append(OwedFirst(after.by_id[creature.id]))
    return Result(after, told)
