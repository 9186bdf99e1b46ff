"""What a creature's enchantments make of its sheet."""

from collections.abc import Iterable, Iterator

from bot.rules.model.arms import Weapon
from bot.rules.model.creature import Creature
from bot.rules.model.enchantment import (
    DODGE,
    MOST_ENCHANTMENTS,
    Build,
    Enchantment,
    Gift,
    Stat,
    counting,
    total,
)
from bot.rules.model.sheet import MAX_FEET
from bot.rules.model.strike import Factor
from bot.rules.model.traits import BONDS, SIZES, Armor, Condition, Maneuverability, Size

_WORN = ("armor", "natural armor", "shield")
_SIZE_MODIFIERS = (8, 4, 2, 1, 0, -1, -2, -4, -8)
_NEXT_DICE = {
    1: "1d2 1d3, 1d3 1d4, 1d4 1d6, 1d6 1d8, 1d8 2d6, 1d10 2d8, 1d12 3d6, 2d4 2d6, 2d6 3d6, "
    "2d8 3d8, 2d10 4d8, 3d6 4d6, 3d8 4d8, 4d6 6d6",
    -1: "1d3 1d2, 1d4 1d3, 1d6 1d4, 1d8 1d6, 1d10 1d8, 1d12 1d10, 2d4 1d6, 2d6 1d10, 2d8 2d6, "
    "2d10 2d8, 3d6 2d6, 3d8 2d8, 4d6 3d6",
}
"""A weapon's dice, and what they are one size up or down."""


def with_enchantment(creature: Creature, new: Enchantment) -> Creature:
    """It takes the place of one of the same name. A watcher then works out the figures."""
    others = [each for each in creature.enchantments if each.name.casefold() != new.name.casefold()]
    return creature.but(enchantments=(*others, new)[-MOST_ENCHANTMENTS:])


def enchanted(plain: Creature, enchantments: Iterable[Enchantment]) -> Creature:
    """A creature that has its own figures, with those that some enchantments give it."""
    creature = plain.but(enchantments=tuple(enchantments))
    own = Build(**{name: getattr(plain, name) for name in Build.model_fields})
    if (build := _built(own, creature)) != own:
        creature = creature.but(own_build=own, **dict(build))
    given = {name for each in creature.enchantments for name in each.gives}
    barred = {*BONDS, Condition.PARALYZED} if creature.is_free else set()
    return creature.but(
        lent=sorted(given.difference(plain.conditions, barred)),
        conditions=sorted({*plain.conditions, *given} - barred),
        timers={name: left for name, left in plain.timers.items() if name not in barred},
    )


def _built(own: Build, creature: Creature) -> Build:
    over = creature.enchantments
    rank = SIZES[own.size].rank
    size = list(Size)[min(max(rank + total(over, Stat.SIZE), 0), len(Size) - 1)]
    old, new = SIZES[own.size], SIZES[size]
    might = _SIZE_MODIFIERS[rank] - _SIZE_MODIFIERS[new.rank] + total(over, Stat.STRENGTH) // 2
    cmb = might + total(over, Stat.CMB, Stat.ATTACK)
    shifty = (c for _, c in counting(over, Stat.AC) if c.kind not in _WORN)
    cmd = might + total(over, Stat.DEXTERITY) // 2 + total(over, Stat.CMD)
    cmd += sum(change.points for change in shifty)

    def speed(stat: Stat, feet: int) -> int:
        return min(max([feet, *(change.points for _, change in counting(over, stat))]), MAX_FEET)

    def modifier(value: int | None, change: int) -> int | None:
        return None if value is None else min(max(value + change, -50), 200)

    fly = speed(Stat.FLY, own.fly)
    return own.but(
        size=size,
        space=own.space if size is own.size else new.space,
        reach=min(max(own.reach + new.tall_reach - old.tall_reach, 0), 120),
        fly=fly,
        maneuver=Maneuverability.GOOD if fly > own.fly else own.maneuver,
        climb=speed(Stat.CLIMB, own.climb),
        cmb=modifier(own.cmb, cmb),
        cmd=modifier(own.cmd, cmd),
        see_invisibility=own.see_invisibility or Gift.SEE_INVISIBILITY in creature.gifts,
    )


def _for_its_size(creature: Creature) -> Iterator[Factor]:
    own = SIZES[creature.own_build.size].rank if creature.own_build else creature.rank
    if points := _SIZE_MODIFIERS[creature.rank] - _SIZE_MODIFIERS[own]:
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
        if points and not (touch and kind in _WORN) and not (off_guard and kind == DODGE):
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
