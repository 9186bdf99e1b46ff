"""Who joins a fight that is under way, and when it seems to be over."""

from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Result
from bot.rules.happenings.sight import FoesBack, FoesDown, JoinedTheFight
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import SURPRISE_ROUND, Encounter, Order
from bot.rules.position.view import sees
from bot.rules.position.watching import is_beaten, is_foe, is_still_a_foe
from bot.rules.turns.dying import struggle
from bot.rules.turns.engagement import could_take_part, is_drawn_in
from bot.rules.turns.passing import begin_turns, end


def _left_out(fight: Encounter) -> list[Creature]:
    """Those who would be in the order if they were nearer."""
    if fight.order is Order.FREE:
        return []
    return [c for c in fight.creatures if c.initiative is None and could_take_part(fight, c)]


def join_fight(before: Encounter, after: Encounter, inputs: Inputs) -> Result:
    """After any change: those who were left out of a fight join it once they are near, and the
    fog has left them. No unseen fighter draws anybody in."""
    result, left_out = Result(after), _left_out(after)
    counted = (c for c in after.creatures if left_out and c.initiative is not None and not c.dead)
    fighting = [creature for creature in counted if sees(after, creature)]
    same_ground = before.board is after.board and before.fog == after.fog

    def is_as_it_was(creature: Creature) -> bool:
        old = before.by_id.get(creature.id)
        alike = old and (old.footprint, old.initiative) == (creature.footprint, creature.initiative)
        return bool(same_ground and alike and old and sees(before, old) == sees(after, creature))

    stirred = [fighter for fighter in fighting if not is_as_it_was(fighter)]
    for creature in sorted(left_out, key=lambda each: not sees(after, each)):
        others = stirred if is_as_it_was(creature) else fighting
        if not fighting or any(is_drawn_in(after, creature, other) for other in others):
            joined = _with_a_count(after, creature, inputs)
            result = result.then(
                Result(result.encounter.with_creatures(joined), [JoinedTheFight(joined)])
            )
    return result


def _with_a_count(fight: Encounter, creature: Creature, inputs: Inputs) -> Creature:
    """One who has used this round's turn in coming has its next in the next round."""
    turn = creature.turn
    if turn.round < fight.round or not (turn.begun or turn.done) or turn.flat_footed:
        turn = turn.but(round=max(fight.round - 1, SURPRISE_ROUND), done=True)
    count = inputs.d20(f"count {creature.id}") + creature.to_initiative
    return creature.but(initiative=count, turn=turn)


def give_distant_turns(before: Encounter, after: Encounter, inputs: Inputs) -> Result:
    """After any change: one who is too far off has a turn each round, for which nobody waits."""
    due = [creature for creature in _left_out(after) if creature.turn.round < after.round]
    if not due or after.round == SURPRISE_ROUND:
        return Result(after)
    ended = end(after, [creature.id for creature in due if not creature.turn.done], inputs)
    ids = [creature.id for creature in due]
    ended = ended.then(struggle(ended.encounter, ids, after.round, inputs))
    return ended.then(begin_turns(ended.encounter, ids))


def notice_victory(before: Encounter, after: Encounter, inputs: Inputs) -> Result:
    """Where the bot keeps sight or hit points, it may well know of that before the GM does."""
    now = after.by_id
    if not any(
        c.id not in now or (is_beaten(now[c.id]) and not is_beaten(c)) for c in before.creatures
    ):
        return Result(after)
    keeps_count = any(c.max_hp and is_foe(c) for c in before.creatures)
    watching = keeps_count or (after.sight and after.order is not Order.FREE)
    over = watching and not after.exploring and _last_foe_fell(before, after)
    return Result(after, [FoesDown()] if over else [])


def notice_recoveries(before: Encounter, after: Encounter, inputs: Inputs | None = None) -> Result:
    """While exploring no turn comes to remind the GM of a foe that is healed, or never fell."""
    beaten = (
        creature.id for creature in before.creatures if after.exploring and is_beaten(creature)
    )
    now = filter(None, map(after.by_id.get, beaten))
    back = [creature for creature in now if is_still_a_foe(creature) and sees(after, creature)]
    return Result(after, [FoesBack(back)] if back else [])


def _last_foe_fell(before: Encounter, after: Encounter) -> bool:
    """As far as the table can see. One that has only gone out of sight has not fallen."""

    def standing(fight: Encounter) -> list[int]:
        seen = (
            creature for creature in fight.creatures if is_foe(creature) and sees(fight, creature)
        )
        return [each.id for each in seen if not is_beaten(each)]

    now = (after.by_id.get(who) for who in standing(before))
    fell = any(not each or (is_beaten(each) and sees(after, each)) for each in now)
    return fell and not standing(after)
