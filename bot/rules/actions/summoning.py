"""Summoning. The creature acts at once, and from then on with its caster."""

from bot.rules.actions.concentration import without_concentration
from bot.rules.actions.intents import Summon
from bot.rules.actions.taking import take_act
from bot.rules.areas.ranges import check_not_shut_off, check_range
from bot.rules.engine.inputs import Inputs
from bot.rules.engine.results import Entered, Result
from bot.rules.happenings.spells import Summoned, Vanished
from bot.rules.model.area import Aim, Area
from bot.rules.model.creature import Creature
from bot.rules.model.enchantment import Enchantment, Gift
from bot.rules.model.encounter import Encounter, Order
from bot.rules.model.grid import NOWHERE
from bot.rules.model.traits import Condition
from bot.rules.model.turn import Turn
from bot.rules.position.placement import why_not
from bot.rules.position.view import known_to, sees
from bot.rules.turns.order import put_with_rider
from bot.rules.turns.timers import lasting

SUMMONS = "Summons"
_HIGHEST_LEVEL = 20


def check_summons(encounter: Encounter, intent: Summon) -> None:
    """With no caster level, the range is the longest that there is."""
    caster, reach = encounter.by_id[intent.act.who], encounter.rules.game.magic.summoning.range
    known = known_to(encounter, caster, [creature.footprint for creature in intent.creatures])
    for creature in () if intent.act.overruled else intent.creatures:
        check_not_shut_off(caster)
        if trouble := why_not(known, creature, creature.at):
            raise trouble
        aimed = Area(name=SUMMONS, aim=Aim(source=creature.footprint))
        check_range(known.board, caster, aimed, reach, intent.level or _HIGHEST_LEVEL)


def summon(encounter: Encounter, intent: Summon, inputs: Inputs) -> Result:
    if not inputs.forced:
        check_summons(encounter, intent)
    spell = Enchantment(name=SUMMONS, maker=intent.act.who, gifts=(Gift.SUMMONED,))
    spell = lasting(encounter, spell, intent.rounds)
    if encounter.rules.game.magic.summoning.sustained:
        encounter = without_concentration(encounter, intent.act.who)
        spell = spell.but(sustained=True)
    result = take_act(encounter, intent.act, inputs, spell="a summons")
    inputs.intent, after = intent.but(act=inputs.intent), result.encounter
    if after.records[-1].foiled:
        return result
    caster = after.by_id[intent.act.who]
    turn = Turn.fresh(after.rules.game, round=caster.turn.round, budget=caster.turn.budget)
    come = [
        creature.but(enchantments=(spell,), turn=turn, initiative=caster.initiative)
        for creature in intent.creatures
    ]
    after = _without_the_vanished(after).with_creatures(*come)
    after = after.but(next_id=max(after.next_id, come[-1].id + 1))
    for creature in reversed(come) if after.order is not Order.FREE else ():
        after = put_with_rider(after, creature, caster)
    if caster.id in after.acting:
        after = after.but(acting=(*after.acting, *(creature.id for creature in come)))
    arrivals = (Entered(c.id, (NOWHERE, c.footprint)) for c in come)
    return result.then(Result(after, [*map(Summoned, come), *arrivals]))


def is_spent(summoned: Creature) -> bool:
    return summoned.dead or (summoned.hp is not None and summoned.hp <= 0)


def vanish(encounter: Encounter, summoned: Creature) -> Result:
    """It is kept, dead and hidden, for as long as what it did can still be changed."""
    gone = summoned.with_condition(Condition.DEAD).but(
        hidden=True, owner=None, height=0, initiative=None
    )
    told = Vanished(not sees(encounter, summoned), summoned.name)
    return Result(
        encounter.with_creatures(gone.but(riding=None, turn=gone.turn.but(done=True))), [told]
    )


def _without_the_vanished(encounter: Encounter) -> Encounter:
    """Those whom no record names any longer make room for the new."""
    for creature in (each for each in encounter.creatures if each.has_vanished):
        if not any(record.involves(creature.id) for record in encounter.records):
            encounter = encounter.without(creature)
    return encounter
