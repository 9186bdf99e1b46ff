"""Passing the turn on. In every order, each creature that can act has one turn a round."""

from collections.abc import Collection, Iterable, Sequence

from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Result, RoundBegan, TurnBegan, TurnEnded
from bot.rules.happenings import TurnCame, TurnLost, UnseenTurnCame
from bot.rules.model.arms import Health
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import SURPRISE_ROUND, Encounter, Order
from bot.rules.model.prompt import Question
from bot.rules.model.sheet import PARTY
from bot.rules.model.traits import Condition
from bot.rules.movement.permits import has_an_action_left, moves_left
from bot.rules.position.view import sees
from bot.rules.turns.dying import struggle
from bot.rules.turns.extra import as_it_ends, overtaken, with_turns_begun
from bot.rules.turns.order import (
    acts_with,
    has_own_turns,
    in_order,
    is_waited_for,
    leads,
    put_allies_together,
    put_with_rider,
    turn_taker,
    with_mounts,
    with_new_turn,
)
from bot.rules.turns.timers import count_down, make_checks


def finish(encounter: Encounter, ids: Iterable[int], inputs: Inputs) -> Result:
    """These creatures are done. Their timers run when the table stops waiting for them."""
    result = Result(encounter)
    for who in ids:
        in_the_order = encounter.order is Order.FREE or who in under_way(encounter)
        result = result.then((_done if in_the_order else end)(result.encounter, [who], inputs))
    return result


def under_way(encounter: Encounter) -> set[int]:
    """Those whose turns the order has begun, and has yet to end."""
    return set(encounter.acting).union(*encounter.paused)


def _done(encounter: Encounter, ids: Iterable[int], inputs: Inputs) -> Result:
    result, ending = Result(encounter), list[Creature]()
    for creature in (encounter.by_id[who] for who in with_mounts(encounter, ids)):
        if not creature.turn.done:
            ending.append(creature.but(turn=as_it_ends(creature)))
            if not _only_extended(encounter, creature):
                ended = TurnEnded(creature.id, creature.turn.round)
                with inputs.during(ended.occasion):
                    result = result.then_tell(*make_checks(encounter, creature, inputs), ended)
    if not ending:
        return result
    over = {creature.id for creature in ending}
    aside = [pair for pair in encounter.put_aside if pair[0] not in over or pair[1].owed]
    return result.leaving(encounter.with_creatures(*ending).but(put_aside=aside))


def end(encounter: Encounter, ids: Iterable[int], inputs: Inputs) -> Result:
    """End these creatures' turns, done or not, and take a round off their timers."""
    # Those in sight roll first, so that even with seeded dice no secret changes their rolls.
    present = with_mounts(encounter, (who for who in ids if who in encounter.by_id))
    present.sort(key=lambda who: not sees(encounter, encounter.by_id[who]))
    done = _done(encounter, present, inputs)
    timed = (who for who in present if not _only_extended(encounter, encounter.by_id[who]))
    return done.then(count_down(done.encounter, timed))


def _only_extended(encounter: Encounter, creature: Creature) -> bool:
    """Whether its turn has ended once already, and has been opened again."""
    taker = turn_taker(encounter, creature)
    within_its_turn = taker.turn.extended and taker.id in under_way(encounter)
    return creature.turn.extended and encounter.order is not Order.FREE and not within_its_turn


def next_turn(encounter: Encounter, inputs: Inputs) -> Result:
    """End the turn of those who are acting, and begin the next. In free order that is a round."""
    if encounter.order is Order.FREE:
        ended = end(encounter, encounter.by_id, inputs)
        ended = ended.then(struggle(ended.encounter, encounter.by_id, encounter.round + 1, inputs))
        return ended.then(begin_free_round(ended.encounter))
    ended = end(encounter, encounter.acting, inputs)
    return announced(ended.then(_go_on(ended.encounter.but(acting=()), inputs)))


def _go_on(encounter: Encounter, inputs: Inputs) -> Result:
    result = _resume(encounter, inputs)
    return result if result.encounter.acting else result.then(_go_round(result.encounter, inputs))


def _go_round(encounter: Encounter, inputs: Inputs) -> Result:
    """Begin turns, in this round or the next ones, as far as one that the table must wait for."""
    result = _go_down_the_order(encounter, inputs)
    # If a round passes in which nobody can act, a stun or the like may have worn off in it.
    while not (now := result.encounter).acting and (
        now.round == encounter.round or any(is_waited_for(now, c) for c in _not_paused(now))
    ):
        result = result.then_tell(RoundBegan(now.round + 1))
        result = result.then(_go_down_the_order(now.but(round=now.round + 1), inputs))
    return result


def pause(encounter: Encounter) -> Encounter:
    """The encounter with nobody acting. Those who were will be called again, with what they had."""
    if not encounter.acting:
        return encounter
    return encounter.but(acting=(), paused=(*encounter.paused, encounter.acting))


def _with_first_turns(encounter: Encounter, ids: Iterable[int], flat_footed: bool) -> Encounter:
    pair = (encounter.by_id[who] for who in with_mounts(encounter, ids))
    unbegun = (c for c in pair if c.turn.first and not (c.turn.begun or c.turn.done))
    return encounter.with_creatures(
        *(c.but(turn=c.turn.but(flat_footed=flat_footed)) for c in unbegun)
    )


def put_back(encounter: Encounter) -> Encounter:
    """As `pause`, for a turn that comes before theirs. One yet to act is flat-footed again."""
    return pause(_with_first_turns(encounter, encounter.acting, flat_footed=True))


def _resume(encounter: Encounter, inputs: Inputs) -> Result:
    result = Result(encounter)
    while (now := result.encounter).paused and not now.acting:
        block = [who for who in now.paused[-1] if who in now.by_id]
        now = _with_first_turns(now, block, flat_footed=False)
        result = result.leaving(now := now.but(paused=now.paused[:-1], acting=block))
        if not _anyone_to_wait_for(now):
            result = result.then(end(now, block, inputs))
            result = result.leaving(result.encounter.but(acting=()))
    return result


def _anyone_to_wait_for(encounter: Encounter) -> bool:
    acting = (encounter.by_id[who] for who in encounter.acting)
    return any(creature.actions and not creature.turn.done for creature in acting)


def reach_turn(encounter: Encounter, who: int, round_: int, inputs: Inputs) -> Result:
    """Open the turn in which a creature once acted, if a revision has put that later in the order.

    A turn that was taken stands. Whoever would now come before it is called afterwards.
    """
    result = Result(encounter)
    while (now := result.encounter).order is not Order.FREE and now.round <= round_:
        if who not in now.by_id or not has_own_turns(now, turn_taker(now, now.by_id[who])):
            break
        turn = turn_taker(now, now.by_id[who]).turn
        if not turn.done or turn.round >= round_:
            break
        spent = [one for one in now.acting if _has_nothing_left(now, one)]
        result = result.then(end(now, spent, inputs))
        now = result.encounter.but(acting=[one for one in now.acting if one not in spent])
        result = announced(result.then(_go_round(pause(overtaken(now)), inputs)))
    # If it has lost that turn, as to a spell, nobody is called early on its account.
    taker = turn_taker(now, now.by_id[who]) if who in now.by_id else None
    return Result(encounter) if taker and not taker.actions and taker.turn.done else result


def _has_nothing_left(encounter: Encounter, who: int) -> bool:
    pair = [encounter.by_id[one] for one in with_mounts(encounter, [who])]
    return all(c.turn.action and not (has_an_action_left(c) or moves_left(c)) for c in pair)


def begin_free_round(encounter: Encounter) -> Result:
    round_ = encounter.round + 1
    begun = begin_turns(encounter.but(round=round_), encounter.by_id)
    return announced(begun.then_tell(RoundBegan(round_)))


def open_the_order(encounter: Encounter, inputs: Inputs) -> Result:
    """Begin the first turn of those that this round has left."""
    return announced(_go_down_the_order(encounter.but(acting=(), paused=()), inputs))


def begin_turns(encounter: Encounter, ids: Collection[int], catches: Iterable[int] = ()) -> Result:
    begun = (with_new_turn(encounter.by_id[who], encounter.round, catches) for who in ids)
    events = (TurnBegan(who, encounter.round) for who in ids)
    return with_turns_begun(encounter, begun).then_tell(*events)


def _not_paused(encounter: Encounter) -> list[Creature]:
    paused = set[int]().union(*encounter.paused)
    return [creature for creature in in_order(encounter) if creature.id not in paused]


def _without_a_turn(encounter: Encounter) -> list[Creature]:
    behind = (c for c in _not_paused(encounter) if c.turn.round < encounter.round)
    return [creature for creature in behind if has_own_turns(encounter, creature)]


def _go_down_the_order(encounter: Encounter, inputs: Inputs) -> Result:
    """Begin this round's turns, as far as the first that the table must wait for."""
    result = Result(put_allies_together(encounter))
    for who in [creature.id for creature in _without_a_turn(result.encounter)]:
        if _may_be_helped_up(result.encounter, result.encounter.by_id[who]):
            continue
        result = result.then(_end_open_turns(result.encounter, [who], inputs))
        now, rolled = struggle(result.encounter, [who], encounter.round, inputs)
        result, creature = result.leaving(now), now.by_id[who]
        if is_waited_for(now, creature):
            return result.then_tell(*rolled).then(_begin_block(now, creature, inputs))
        if has_own_turns(now, creature):  # If not, its rider has just come to its senses.
            result = result.then(_pass_by(now, creature, inputs))
        result = result.then_tell(*rolled)
    return result


def _may_be_helped_up(encounter: Encounter, creature: Creature) -> bool:
    """Those who act together choose their order, so one who is down comes after the others."""
    if creature.health is not Health.DOWN or creature.actions:
        return False
    return any(is_waited_for(encounter, ally) for ally in _acting_together(encounter, creature))


def _acting_together(encounter: Encounter, first: Creature) -> list[Creature]:
    """One side on one count, or in blocks on neighbouring counts."""
    waiting, in_blocks = _without_a_turn(encounter), encounter.order is Order.BLOCKS
    rivals = (c for c in waiting if c.side != first.side and is_waited_for(encounter, c))
    neighbours = waiting[: waiting.index(rival)] if (rival := next(rivals, None)) else waiting
    allies = {c.id for c in neighbours if c.side == first.side and in_blocks}
    return [c for c in waiting if c.id in allies or acts_with(encounter, first, c)]


def _end_open_turns(encounter: Encounter, ids: Sequence[int], inputs: Inputs) -> Result:
    """A turn that began out of sight lasts until the next. Its end may bring one into sight."""
    delaying = {
        r.who for r in encounter.records if r.row.ends_turn and r.open_prompt(Question.ACT_NOW)
    }
    still_open = [who for who in ids if who in delaying or not encounter.by_id[who].turn.done]
    return end(encounter, still_open, inputs) if still_open else Result(encounter)


def _begin_block(encounter: Encounter, first: Creature, inputs: Inputs) -> Result:
    together = _acting_together(encounter, first)
    block = [creature.id for creature in together if is_waited_for(encounter, creature)]
    unseen = [c.id for c in together if c.actions and c.id not in block]
    result = _end_open_turns(encounter, [*block, *unseen], inputs)
    for who in unseen:
        if not sees(result.encounter, creature := result.encounter.by_id[who]):
            result = result.then(_pass_by(result.encounter, creature, inputs))
    return result.then(begin_turns(result.encounter.but(acting=block), block))


def _pass_by(encounter: Encounter, creature: Creature, inputs: Inputs) -> Result:
    """Begin a turn that nobody waits for, because its creature is unseen or cannot act."""
    if not creature.actions:
        lost = [] if Condition.DEAD in creature.conditions else [TurnLost(creature)]
        begun = begin_turns(encounter, [creature.id]).then_tell(*lost)
        return begun.then(end(begun.encounter, [creature.id], inputs))
    # The others' first turns will not wait for this one, so it keeps whom it caught flat-footed.
    enemies = (other for other in encounter.creatures if other.side != creature.side)
    caught = [
        other
        for other in enemies
        if other.turn.flat_footed and Condition.FLAT_FOOTED in other.effects
    ]
    begun = begin_turns(encounter, [creature.id], [other.id for other in caught])
    return begun.then_tell(UnseenTurnCame(creature.id, creature, [other.name for other in caught]))


def advance_turn(before: Encounter, after: Encounter, inputs: Inputs) -> Result:
    """After any change: pass the turn on if the table is waiting for nobody who can act."""
    if after.order is Order.FREE or after.ended:
        return Result(after)
    shared = _share_turns(_put_off(before, after))
    return shared.then(_advance(before, shared.encounter, inputs))


def _advance(before: Encounter, after: Encounter, inputs: Inputs) -> Result:
    if _anyone_to_wait_for(after):
        return Result(after)
    just_emptied = bool(after.acting or (before.acting and before.stamp == after.stamp))
    able = [creature for creature in in_order(after) if is_waited_for(after, creature)]
    open_turns = [creature.id for creature in able if not creature.turn.done]
    if _ambush_to_come(after) and not after.paused:
        if not (open_turns or just_emptied):
            return Result(after)
        ended = end(after, after.acting, inputs)
        if open_turns:
            return announced(ended.leaving(ended.encounter.but(acting=open_turns)))
        return ended.then(open_the_order(ended.encounter, inputs))
    if just_emptied or after.paused:
        return next_turn(after, inputs)
    # The order has been idle. The first to come into sight, or back to their senses, wakes it.
    if open_turns:
        return announced(Result(after.but(acting=open_turns)))
    return next_turn(after, inputs) if able else Result(after)


def _share_turns(encounter: Encounter) -> Result:
    """Each mount on its rider's count, with its turn begun if its rider's has."""
    begun = []
    for rider in (creature for creature in encounter.creatures if creature.riding):
        mount = encounter.partner_of(rider)
        if mount and encounter.order is not Order.FREE and leads(encounter, rider, mount):
            encounter = put_with_rider(encounter, mount, rider)
            mount = encounter.by_id[mount.id]
            if not rider.turn.done and mount.turn.round < rider.turn.round:
                mount = with_new_turn(mount, rider.turn.round)
                encounter = with_turns_begun(encounter, [mount]).encounter
                begun.append(TurnBegan(mount.id, mount.turn.round))
    return Result(encounter, begun)


def _ambush_to_come(fight: Encounter) -> bool:
    """Some of the party are surprised, and by nobody in sight so far. The GM ends the round."""
    if fight.round != SURPRISE_ROUND:
        return False
    seen = [creature for creature in fight.creatures if sees(fight, creature)]
    over = [c for c in seen if c.turn.done and c.turn.round == fight.round]
    return any(c.turn.flat_footed for c in over) and all(c.side == PARTY for c in over)


def _put_off(before: Encounter, after: Encounter) -> Encounter:
    """One who lowers its count before it has done anything has its turn at the new count."""
    for who in after.acting:
        new, old = after.by_id[who], before.by_id.get(who)
        count = new.initiative or 0
        lowered = old and who in before.acting and count < (old.initiative or 0)
        if not lowered or new.turn.begun or new.turn.done:
            continue
        waiting = (other for other in _without_a_turn(after) if is_waited_for(after, other))
        if any((other.initiative or 0) > count for other in waiting):
            turn = new.turn.but(round=after.round - 1, done=True, put_off=True)
            others = [other for other in after.acting if other != who]
            after = after.with_creatures(new.but(turn=turn)).but(acting=others)
    return after


def announced(result: Result) -> Result:
    """With word of whose turn it is. The buttons of the turn before stop working."""
    stamped = result.encounter.but(stamp=result.encounter.stamp + 1)
    return result.then(_share_turns(stamped)).then_tell(TurnCame())
