"""Who joins a fight that is under way, and when it seems to be over."""

from bot.rules.actions.fights import takes_part
from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Result
from bot.rules.happenings.sight import FoesBack, FoesDown, JoinedTheFight
from bot.rules.model.encounter import SURPRISE_ROUND, Encounter, Order
from bot.rules.position.view import sees
from bot.rules.position.watching import is_beaten, is_foe, is_still_a_foe


def join_fight(before: Encounter, after: Encounter, inputs: Inputs) -> Result:
    """After any change: those who were left out of a fight join it once the fog has left them."""
    if after.order is Order.FREE:
        return Result(after)
    result = Result(after)
    left_out = (c for c in after.creatures if c.initiative is None and takes_part(after, c))
    for creature in sorted(left_out, key=lambda each: not sees(after, each)):
        turn = creature.turn.but(round=max(after.round - 1, SURPRISE_ROUND))
        joined = creature.but(
            initiative=inputs.d20(f"count {creature.id}") + creature.initiative_bonus, turn=turn
        )
        result = result.then(
            Result(result.encounter.with_creatures(joined), [JoinedTheFight(joined)])
        )
    return result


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
