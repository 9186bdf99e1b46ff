"""A roll of the d20, with advantage or disadvantage, and with a die that a spell adds."""

from collections.abc import Sequence

from bot.rules.engine.inputs import Inputs
from bot.rules.model.creature import Creature
from bot.rules.model.enchantment import Gift
from bot.rules.model.strike import Factor, Roll, Side


def with_edge(dice: Sequence[int], bonus: int, edge: int) -> Roll:
    die, *other = sorted(dice, reverse=edge > 0)
    return Roll(die + bonus, die, *other)


def luck_of(creature: Creature, inputs: Inputs, key: str) -> list[Factor]:
    """For an attack or a save."""
    lucky = (effect for effect in creature.enchantments if Gift.LUCKY_DIE in effect.gifts)
    return [Factor(each.name, inputs.roll(f"{key} d4", 1, 4), figure=True) for each in lucky][:1]


def roll_for(creature: Creature, side: Side, inputs: Inputs, key: str) -> Roll:
    dice = [inputs.d20(key), *(inputs.d20(f"{key} again") for _ in range(abs(side.edge)))]
    luck = luck_of(creature, inputs, key) if side.is_a_save else []
    return with_edge(dice, (side.bonus or 0) + sum(factor.points for factor in luck), side.edge)
