"""Whose turn it is. In every order, each creature that can act has one turn a round.

A creature has had its turn once `turn.round` is the present round, whatever its count is now. The
next to act is the highest of those who have not. An unseen creature never holds up the order: its
turn begins as the order passes it, and stays open for the GM until its next one begins.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile

from bot.rules.model.creature import PARTY, Creature
from bot.rules.model.encounter import SURPRISE_ROUND, Encounter, Order, Situation
from bot.rules.model.prompt import Question
from bot.rules.model.record import ActionRecord
from bot.rules.model.traits import Condition
from bot.rules.model.turn import Gait, Turn
from bot.rules.play.end_of_turn import count_down, make_checks
from bot.rules.play.happenings import (
    Dice,
    Result,
    TurnCame,
    TurnLost,
    UnseenTurnCame,
    WaitedInVain,
)
from bot.rules.position.view import sees
from bot.rules.refusal import Code, Forbidden


def in_order(fight: Situation) -> list[Creature]:
    """Highest initiative first; ties that no roll has settled go to whoever joined first."""
    ties = {who: place for place, who in enumerate(fight.ties)}
    return sorted(fight.creatures, key=lambda c: (-(c.initiative or 0), ties.get(c.id, len(ties))))


def check_its_turn(fight: Situation, creature: Creature) -> None:
    waits = fight.order is not Order.FREE and creature.turn.done
    if waits and creature.id not in fight.acting and sees(fight, creature):
        names = tuple(each.name for each in yet_to_act(fight))
        raise Forbidden(Code.NOT_ITS_TURN, creature.name, waiting_for=names)


def as_on_its_turn(fight: Situation, creature: Creature) -> Creature:
    """The creature with the turn that it has now, or else with its next."""
    return _with_new_turn(creature, fight.round) if creature.turn.done else creature


def is_due(fight: Situation, creature: Creature) -> bool:
    """Whether it is a creature's turn, and it is not done."""
    return (fight.order is Order.FREE or creature.id in fight.acting) and not creature.turn.done


def yet_to_act(fight: Situation) -> list[Creature]:
    """Those whom the table knows to be due, and able to act."""
    return [each for each in in_order(fight) if is_due(fight, each) and _is_waited_for(fight, each)]


def _is_waited_for(fight: Situation, creature: Creature) -> bool:
    return bool(creature.actions) and sees(fight, creature) and _has_own_turns(fight, creature)


def _has_own_turns(fight: Situation, creature: Creature) -> bool:
    """One with no count has been left out of the fight."""
    left_out = fight.order is not Order.FREE and creature.initiative is None
    return not (left_out or is_ridden(fight, creature))


def is_ridden(fight: Situation, creature: Creature) -> bool:
    """Whether it has its turn within its rider's."""
    rider = fight.rider_of(creature)
    return bool(rider and rider.actions and _leads(fight, rider, creature))


def turn_taker(fight: Situation, creature: Creature) -> Creature:
    """The creature whose turn this one acts in: its rider, or else itself."""
    rider = fight.rider_of(creature)
    return rider if rider and is_ridden(fight, creature) else creature


def _leads(fight: Situation, rider: Creature, mount: Creature) -> bool:
    """A mount in sight keeps its own turn under an unseen rider, or the order would betray it."""
    return sees(fight, rider) or not sees(fight, mount)


def _without_a_turn(fight: Situation) -> list[Creature]:
    return [
        each
        for each in in_order(fight)
        if each.turn.round < fight.round and _has_own_turns(fight, each)
    ]


def newcomer(encounter: Encounter, creature: Creature, dice: Dice) -> Creature:
    """A creature ready to join. In initiative it needs a count, and is flat-footed at first."""
    if encounter.order is Order.FREE:
        return creature.but(turn=Turn.fresh(encounter.rules.game, round=encounter.round))
    waiting = Turn.fresh(
        encounter.rules.game, round=encounter.round - 1, done=True, flat_footed=True
    )
    return _with_count(creature, dice).but(turn=waiting)


def _with_count(creature: Creature, dice: Dice) -> Creature:
    if creature.initiative is not None:
        return creature
    return creature.but(initiative=dice.d20() + creature.initiative_bonus)


def _with_new_turn(creature: Creature, round_: int, catches: Iterable[int] = ()) -> Creature:
    """A turn that was put off goes on under its old number, so that it renews nothing twice."""
    number = creature.turn.number + (not creature.turn.put_off)
    gait = Gait(
        owes=creature.turn.stepped_up or (creature.turn.put_off and creature.turn.gait.owes)
    )
    turn = Turn.fresh(creature.turn.game, surprise=round_ == SURPRISE_ROUND)
    return creature.but(
        turn=turn.but(number=number, round=round_, catches=tuple(catches), gait=gait)
    )


def set_order(encounter: Encounter, order: Order, counts: Mapping[int, int], dice: Dice) -> Result:
    """Leaving or entering free order starts a round, unless nobody has been seen to act in this."""
    encounter = encounter.with_creatures(
        *(encounter.by_id[who].but(initiative=count) for who, count in counts.items())
    )
    encounter = encounter.but(exploring=False)
    if order is not Order.FREE and encounter.order is Order.FREE:
        in_sight_first = sorted(encounter.creatures, key=lambda each: not sees(encounter, each))
        encounter = encounter.with_creatures(*(_with_count(c, dice) for c in in_sight_first))
    if (order is Order.FREE) == (encounter.order is Order.FREE):
        return Result(encounter.but(order=order))
    if order is Order.FREE:
        ended = _end(encounter, encounter.acting, dice)
        return ended.then(_begin_free_round(ended.encounter.but(order=order, acting=())))
    result = Result(encounter)
    if any(each.turn.begun and sees(encounter, each) for each in encounter.creatures):
        result = _end(encounter, encounter.by_id, dice)
        encounter = result.encounter.but(round=encounter.round + 1)
    fresh = [each.id for each in encounter.creatures if not (each.turn.number or each.turn.begun)]
    return result.then(_begin_order(encounter.but(order=order), fresh, dice))


def announce_order(encounter: Encounter, dice: Dice) -> Result:
    """As a draft opens. If nobody has acted in it, the order starts from the top."""
    if encounter.order is Order.FREE:
        return Result(encounter)
    if encounter.round > 1 or encounter.records:
        return Result(encounter, [TurnCame()])
    return _begin_order(encounter, encounter.by_id, dice)


def _begin_order(encounter: Encounter, flat_footed: Iterable[int], dice: Dice) -> Result:
    unaware, last_round = set(flat_footed), encounter.round - 1
    waiting = (
        each.but(turn=each.turn.but(round=last_round, done=True, flat_footed=each.id in unaware))
        for each in encounter.creatures
    )
    return open_the_order(encounter.with_creatures(*waiting), dice)


def open_the_order(encounter: Encounter, dice: Dice) -> Result:
    """Begin the first turn of those that this round has left."""
    return _announced(_go_down_the_order(encounter.but(acting=()), dice))


def finish(encounter: Encounter, ids: Iterable[int], dice: Dice) -> Result:
    """These creatures are done. Their timers run when the table stops waiting for them."""
    result = Result(encounter)
    for who in ids:
        outside_the_order = encounter.order is not Order.FREE and who not in encounter.acting
        result = result.then((_end if outside_the_order else _done)(result.encounter, [who], dice))
    return result


def _done(encounter: Encounter, ids: Iterable[int], dice: Dice) -> Result:
    result, ids = Result(encounter), _with_mounts(encounter, ids)
    for creature in (encounter.by_id[who] for who in ids):
        if not (creature.turn.done or _only_extended(encounter, creature)):
            result = result.then(make_checks(result.encounter, creature, dice))
    done = (result.encounter.by_id[who] for who in ids)
    after = result.encounter.with_creatures(*(c.but(turn=c.turn.but(done=True)) for c in done))
    return Result(after, result.happenings)


def _end(encounter: Encounter, ids: Iterable[int], dice: Dice) -> Result:
    # Those in sight roll first, so that even with seeded dice no secret changes their rolls.
    ids = sorted(
        _with_mounts(encounter, ids), key=lambda who: not sees(encounter, encounter.by_id[who])
    )
    done = _done(encounter, ids, dice)
    timed = (who for who in ids if not _only_extended(encounter, encounter.by_id[who]))
    return done.then(count_down(done.encounter, timed))


def _with_mounts(fight: Situation, ids: Iterable[int]) -> list[int]:
    """A mount's turn ends with its rider's."""
    creatures = [fight.by_id[who] for who in ids]
    mounts = (fight.partner_of(rider) for rider in creatures if rider.riding)
    ridden = (mount for mount in mounts if mount and is_ridden(fight, mount))
    return list(dict.fromkeys(creature.id for creature in (*creatures, *ridden)))


def _only_extended(fight: Situation, creature: Creature) -> bool:
    """Whether its turn has ended once already, and was opened again for a readied action."""
    return (
        creature.turn.extended and fight.order is not Order.FREE and creature.id not in fight.acting
    )


def next_turn(encounter: Encounter, dice: Dice) -> Result:
    """End the turn of those who are acting, and begin the next. In free order that is a round."""
    if encounter.order is Order.FREE:
        ended = _end(encounter, encounter.by_id, dice)
        return ended.then(_begin_free_round(ended.encounter))
    result = _end(encounter, encounter.acting, dice)
    result = result.then(_go_down_the_order(result.encounter.but(acting=()), dice))
    # If a round passes in which nobody can act, a stun or the like may have worn off in it.
    while not (now := result.encounter).acting and (
        now.round == encounter.round or any(_is_waited_for(now, each) for each in now.creatures)
    ):
        result = result.then(_go_down_the_order(now.but(round=now.round + 1), dice))
    return _announced(result)


def _begin_free_round(encounter: Encounter) -> Result:
    round_ = encounter.round + 1
    begun = (_with_new_turn(each, round_) for each in encounter.creatures)
    return _announced(Result(encounter.with_creatures(*begun).but(round=round_)))


def _go_down_the_order(encounter: Encounter, dice: Dice) -> Result:
    """Begin this round's turns, as far as the first that the table must wait for."""
    result = Result(encounter)
    for who in [each.id for each in _without_a_turn(encounter)]:
        result = result.then(_end_open_turns(result.encounter, [who], dice))
        encounter, creature = result.encounter, result.encounter.by_id[who]
        if _is_waited_for(encounter, creature):
            block = [each.id for each in _block_of(encounter, creature)]
            result = result.then(_end_open_turns(encounter, block, dice))
            begun = (_with_new_turn(result.encounter.by_id[c], encounter.round) for c in block)
            return result.then(Result(result.encounter.with_creatures(*begun).but(acting=block)))
        result = result.then(_pass_by(encounter, creature, dice))
    return result


def _end_open_turns(encounter: Encounter, ids: Sequence[int], dice: Dice) -> Result:
    """A turn that began out of sight lasts until the next. Its end may bring one into sight."""
    delaying = {
        r.who for r in encounter.records if r.row.ends_turn and r.open_prompt(Question.ACT_NOW)
    }
    still_open = [who for who in ids if who in delaying or not encounter.by_id[who].turn.done]
    return _end(encounter, still_open, dice) if still_open else Result(encounter)


def _block_of(encounter: Encounter, first: Creature) -> list[Creature]:
    """Those who act together: one side on one count, or in blocks on neighbouring counts."""
    ready = [each for each in _without_a_turn(encounter) if _is_waited_for(encounter, each)]
    tied = [c for c in ready if (c.side, c.initiative) == (first.side, first.initiative)]
    if encounter.order is Order.INITIATIVE:
        return tied
    neighbours = list(takewhile(lambda each: each.side == first.side, ready))
    return neighbours + [each for each in tied if each not in neighbours]


def _pass_by(encounter: Encounter, creature: Creature, dice: Dice) -> Result:
    """Begin a turn that nobody waits for, because its creature is unseen or cannot act."""
    if not creature.actions:
        creature = _with_new_turn(creature, encounter.round)
        lost = [] if Condition.DEAD in creature.conditions else [TurnLost(creature)]
        return Result(encounter, lost).then(
            _end(encounter.with_creatures(creature), [creature.id], dice)
        )
    # The others' first turns will not wait for this one, so it keeps whom it caught flat-footed.
    caught = [c for c in encounter.creatures if c.turn.flat_footed and c.side != creature.side]
    caught = [each for each in caught if not each.uncanny_dodge]
    creature = _with_new_turn(creature, encounter.round, (each.id for each in caught))
    came = UnseenTurnCame(creature.id, creature, [each.name for each in caught])
    return Result(encounter.with_creatures(creature), [came])


def keep_going(before: Encounter, after: Encounter, dice: Dice) -> Result:
    """After any change: pass the turn on if the table is waiting for nobody who can act."""
    if after.order is Order.FREE or after.ended:
        return Result(after)
    after = saddled(_put_off(before, after))
    acting = (after.by_id[who] for who in after.acting)
    if any(each.actions and not each.turn.done for each in acting):
        return Result(after)
    if _ambush_to_come(after):
        waiting = (each for each in in_order(after) if _is_waited_for(after, each))
        if revealed := [each.id for each in waiting if not each.turn.done]:
            ended = _end(after, after.acting, dice)
            return _announced(ended.then(Result(ended.encounter.but(acting=revealed))))
        if not after.acting:
            return Result(after)
        ended = _end(after, after.acting, dice)
        return ended.then(open_the_order(ended.encounter, dice))
    if after.acting or (before.acting and before.stamp == after.stamp):
        return next_turn(after, dice)
    # The order has been idle. The first to come into sight, or back to their senses, wakes it.
    able = [each for each in in_order(after) if _is_waited_for(after, each)]
    if open_turns := [each.id for each in able if not each.turn.done]:
        return _announced(Result(after.but(acting=open_turns)))
    return next_turn(after, dice) if able else Result(after)


def saddled(encounter: Encounter) -> Encounter:
    """Each mount on its rider's count, with its turn begun if its rider's has."""
    for rider in (each for each in encounter.creatures if each.riding):
        mount = encounter.partner_of(rider)
        if mount and encounter.order is not Order.FREE and _leads(encounter, rider, mount):
            mount = mount.but(initiative=rider.initiative)
            if not rider.turn.done and mount.turn.round < rider.turn.round:
                mount = _with_new_turn(mount, rider.turn.round)
            encounter = encounter.with_creatures(mount)
    return encounter


def stop_waiting(encounter: Encounter, latest: ActionRecord | None = None) -> Result:
    """A delay or a readied action is lost with the next turn: in free order, once that is used."""
    result = Result(encounter)
    for record in encounter.records:
        creature, prompt = encounter.by_id[record.who], record.open_prompt(Question.ACT_NOW)
        acts = encounter.order is not Order.FREE or (latest and latest.who == record.who)
        no_delay = encounter.order is Order.FREE and record.row.ends_turn
        if prompt and (no_delay or (acts and record.before.number != creature.turn.number)):
            lost = result.encounter.with_record(record.without_prompt(prompt))
            result = result.then(Result(lost, [WaitedInVain(creature)]))
    return result


def _ambush_to_come(fight: Encounter) -> bool:
    """Some of the party are surprised, and by nobody in sight so far. The GM ends the round."""
    if fight.round != SURPRISE_ROUND:
        return False
    seen = [each for each in fight.creatures if sees(fight, each)]
    over = [each for each in seen if each.turn.done and each.turn.round == fight.round]
    return any(c.turn.flat_footed for c in over) and all(c.side == PARTY for c in over)


def _put_off(before: Encounter, after: Encounter) -> Encounter:
    """One who lowers its count before it has done anything has its turn at the new count."""
    for who in after.acting:
        new, old = after.by_id[who], before.by_id.get(who)
        count = new.initiative or 0
        if not old or count >= (old.initiative or 0) or new.turn.begun or new.turn.done:
            continue
        waiting = (each for each in _without_a_turn(after) if _is_waited_for(after, each))
        if any((each.initiative or 0) > count for each in waiting):
            turn = new.turn.but(round=after.round - 1, done=True, put_off=True)
            others = [each for each in after.acting if each != who]
            after = after.with_creatures(new.but(turn=turn)).but(acting=others)
    return after


def _announced(result: Result) -> Result:
    encounter = saddled(result.encounter).but(stamp=result.encounter.stamp + 1)
    return result.then(stop_waiting(encounter)).then_tell(TurnCame())


def players_due(fight: Situation) -> bool:
    return any(each.owner not in (None, *fight.gms) for each in yet_to_act(fight))
