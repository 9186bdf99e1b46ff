"""What enchantments add to the usual sums."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from bot.rules.model.arms import Weapon
from bot.rules.model.enchantment import DODGE, Stat, counting, total
from bot.rules.model.strike import Factor
from bot.rules.model.traits import SIZES, Armor

if TYPE_CHECKING:
    from bot.rules.model.creature import Creature


WORN = ("armor", "natural armor", "shield")


SIZE_MODIFIERS = (8, 4, 2, 1, 0, -1, -2, -4, -8)


_NEXT_DICE = {
    1: "1d2 1d3, 1d3 1d4, 1d4 1d6, 1d6 1d8, 1d8 2d6, 1d10 2d8, 1d12 3d6, 2d4 2d6, 2d6 3d6, "
    "2d8 3d8, 2d10 4d8, 3d6 4d6, 3d8 4d8, 4d6 6d6",
    -1: "1d3 1d2, 1d4 1d3, 1d6 1d4, 1d8 1d6, 1d10 1d8, 1d12 1d10, 2d4 1d6, 2d6 1d10, 2d8 2d6, "
    "2d10 2d8, 3d6 2d6, 3d8 2d8, 4d6 3d6",
}
"""A weapon's dice, and what they are one size up or down."""


def _for_its_size(creature: Creature) -> Iterator[Factor]:
    own = SIZES[creature.own_build.size].rank if creature.own_build else creature.rank
    if points := SIZE_MODIFIERS[creature.rank] - SIZE_MODIFIERS[own]:
        yield Factor("size", points, figure=True)


def _for_a_score(creature: Creature, stat: Stat) -> Iterator[Factor]:
    if points := total(creature.enchantments, stat) // 2:
        yield Factor(stat.capitalize(), points, figure=True)


def added_to_hit(creature: Creature, by_dexterity: bool) -> Iterator[Factor]:
    for name, change in counting(creature.enchantments, Stat.ATTACK):
        yield Factor(name, change.points, figure=True)
    yield from _for_its_size(creature)
    yield from _for_a_score(creature, Stat.DEXTERITY if by_dexterity else Stat.STRENGTH)


def added_to_damage(creature: Creature, by_hand: bool) -> int:
    over = creature.enchantments
    return total(over, Stat.DAMAGE) + by_hand * (total(over, Stat.STRENGTH) // 2)


def added_to_ac(creature: Creature, touch: bool, off_guard: bool) -> Iterator[Factor]:
    for name, (_, points, kind) in counting(creature.enchantments, Stat.AC):
        if kind == "armor" and creature.armor is not Armor.NONE:
            # All that its sheet tells of the armor that it wears is what a touch ignores.
            worn = (creature.ac or 0) - (creature.touch_ac or 0)
            points = max(0, points - worn)
        if points and not (touch and kind in WORN) and not (off_guard and kind == DODGE):
            yield Factor(name, points, figure=True)
    yield from _for_its_size(creature)
    for factor in () if creature.helpless else _for_a_score(creature, Stat.DEXTERITY):
        if off_guard:  # Its bonus is gone already, so only what goes below that is lost.
            bonus = (creature.ac or 0) - (creature.flat_ac or creature.ac or 0)
            factor = factor._replace(points=min(0, bonus + factor.points))
        yield from [factor] * bool(factor.points)


def lost_from_cmd(creature: Creature) -> Iterator[Factor]:
    """A CMD has its enchantments in it, and off guard loses those that a touch AC would."""
    alert, off_guard = (added_to_ac(creature, True, off) for off in (False, True))
    if points := sum(f.points for f in off_guard) - sum(f.points for f in alert):
        yield Factor("off guard", points, figure=True)


def added_to_save(creature: Creature, stat: Stat) -> int:
    over = creature.enchantments
    return total(over, Stat.SAVES, stat) + (stat is Stat.REF) * (total(over, Stat.DEXTERITY) // 2)


def at_its_size(creature: Creature, weapon: Weapon) -> Weapon:
    """A melee weapon grows and shrinks with its wielder."""
    steps = creature.rank - SIZES[creature.own_build.size].rank if creature.own_build else 0
    if not (steps and weapon.damage) or weapon.ranged:
        return weapon
    first, *rest = weapon.damage
    following = dict(pair.split() for pair in _NEXT_DICE[1 if steps > 0 else -1].split(", "))
    dice = f"{first.times}d{first.sides}"
    for _ in range(abs(steps)):
        dice = following.get(dice, dice)
    times, sides = map(int, dice.split("d"))
    return weapon.but(damage=(first._replace(times=times, sides=sides), *rest))
