"""A new fight on the same map, with its surprise round, and going back to exploring after it."""

from collections.abc import Iterable, Mapping

from bot.rules.model.area import Area
from bot.rules.model.creature import NEUTRAL, Creature
from bot.rules.model.encounter import SURPRISE_ROUND, Encounter, Order
from bot.rules.model.traits import Condition
from bot.rules.model.turn import Turn
from bot.rules.play.forgetting import close_reactions
from bot.rules.play.happenings import Dice, Result, TurnCame
from bot.rules.play.initiative import in_order, open_the_order, set_order
from bot.rules.play.intents import Fight
from bot.rules.play.sight_happenings import FightBegan, FoesDown, JoinedTheFight
from bot.rules.play.watching import is_foe
from bot.rules.position.lookout import is_lookout
from bot.rules.position.view import sees


def _takes_part(fight: Encounter, creature: Creature) -> bool:
    if Condition.DEAD in creature.conditions:
        return False
    in_the_open = creature.side != NEUTRAL and not fight.fog.covers(creature.footprint)
    return is_lookout(creature) or in_the_open


def _from_round_1(encounter: Encounter) -> Encounter:
    """Areas and open questions last as many more rounds as they had left."""
    past = encounter.round - 1

    def retimed(areas: Iterable[Area]) -> list[Area]:
        return [a.but(ends=a.ends and max(a.ends - past, 2), count=None) for a in areas]

    records = (
        record.but(
            prompts=[
                p.but(last_round=p.last_round and max(p.last_round - past, 1))
                for p in record.prompts
            ]
        )
        for record in encounter.records
        if record.open_prompts
    )
    memory = encounter.memory.but(areas=retimed(encounter.memory.areas))
    return encounter.but(areas=retimed(encounter.areas), memory=memory, records=tuple(records))


def _rolled(encounter: Encounter, given: Mapping[int, int], dice: Dice) -> Encounter:
    """Fresh counts. Ties go to the higher bonus, and then to a roll."""
    counts, breaks = dict[int, int](), dict[int, tuple[int, int]]()
    # Those in sight roll first, so that even with seeded dice no secret changes their rolls.
    for each in sorted(encounter.creatures, key=lambda each: not sees(encounter, each)):
        if each.id in given or _takes_part(encounter, each):
            counts[each.id] = given.get(each.id, dice.d20() + each.initiative_bonus)
            breaks[each.id] = each.initiative_bonus, dice.d20()
    counted = (each.but(initiative=counts.get(each.id)) for each in encounter.creatures)
    ties = sorted(breaks, key=breaks.__getitem__, reverse=True)
    return encounter.with_creatures(*counted).but(ties=tuple(ties))


def start_fight(encounter: Encounter, intent: Fight, dice: Dice) -> Result:
    fight = _rolled(_from_round_1(encounter), intent.counts, dice)
    fighters = [each for each in in_order(fight) if each.initiative is not None]
    surprised = [each for each in fighters if each.id in intent.surprised]
    first = SURPRISE_ROUND if intent.surprised else 1

    def waiting(creature: Creature) -> Creature:
        had = first if creature in surprised else first - 1
        turn = Turn.fresh(
            fight.rules.game,
            number=creature.turn.number + 1,
            round=had,
            done=True,
            flat_footed=True,
        )
        return creature.but(turn=turn)

    fight = fight.with_creatures(*map(waiting, fight.creatures))
    fight = fight.but(round=first, order=intent.order, exploring=False, acting=())
    began = [
        FightBegan(secret, group, [each for each in group if each in surprised])
        for secret in (False, True)
        if (group := [each for each in fighters if sees(fight, each) is not secret]) or not secret
    ]
    return Result(fight, began).then(open_the_order(fight, dice))


def explore(encounter: Encounter, dice: Dice) -> Result:
    closed = close_reactions(encounter)
    after, happenings = closed.then(set_order(closed.encounter, Order.FREE, {}, dice))
    after = after.with_creatures(*(each.but(initiative=None) for each in after.creatures))
    after = after.but(exploring=True, ties=(), seen=after.seen.but(marks=()), stamp=after.stamp + 1)
    return Result(after, [each for each in happenings if not isinstance(each, TurnCame)])


def muster(before: Encounter, after: Encounter, dice: Dice) -> Result:
    """Those who were left out of a fight join it once the fog has left them."""
    if after.order is Order.FREE:
        return Result(after)
    result = Result(after)
    left_out = (c for c in after.creatures if c.initiative is None and _takes_part(after, c))
    for creature in sorted(left_out, key=lambda each: not sees(after, each)):
        turn = creature.turn.but(round=max(after.round - 1, SURPRISE_ROUND))
        joined = creature.but(initiative=dice.d20() + creature.initiative_bonus, turn=turn)
        result = result.then(
            Result(result.encounter.with_creatures(joined), [JoinedTheFight(joined)])
        )
    return result.then_tell(FoesDown()) if after.sight and _last_foe_fell(before, after) else result


def _last_foe_fell(before: Encounter, after: Encounter) -> bool:
    """As far as the table can see. One that has only gone out of sight has not fallen."""

    def standing(fight: Encounter) -> list[int]:
        seen = (each for each in fight.creatures if is_foe(each) and sees(fight, each))
        return [each.id for each in seen if not each.helpless]

    now = (after.by_id.get(who) for who in standing(before))
    fell = any(not each or (each.helpless and sees(after, each)) for each in now)
    return fell and not standing(after)
