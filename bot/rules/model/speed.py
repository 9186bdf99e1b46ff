"""How fast a creature is now, and why."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.model.creature import Bonus, Creature
from bot.rules.model.enchantment import Gift, Stat, counting
from bot.rules.model.grid import FEET
from bot.rules.model.traits import SIZES, Armor, Feat, Load, Mode, Race
from bot.rules.words import counted

_HEAVY_LIMITS = (115, 130, 150, 175, 200, 230, 260, 300, 350, 400)
"""Pounds, for Strength 11 to 20."""


class Stage(NamedTuple):
    """One line in the working of a speed."""

    cause: Bonus | Armor | Load | tuple[str, ...] | None
    """A bonus, a burden, what halves it, or None for the base."""
    feet: int

    @property
    def why(self) -> str:
        """The cause by name."""
        match self.cause:
            case Bonus(name=name, feet=feet, rounds=rounds):
                return f"{name} {feet:+}" + (f" for {counted(rounds, 'round')}" if rounds else "")
            case Armor() | Load():
                return burden_name(self.cause)
            case tuple():
                return f"halved: {', '.join(self.cause)}"
        return "base"


def burden_name(burden: Armor | Load) -> str:
    if isinstance(burden, Armor):
        return f"{burden} armor"
    return "overload" if burden is Load.OVERLOADED else f"{burden} load"


def heavy_limit(creature: Creature, strength: int) -> float:
    """The most pounds that it can carry."""
    tens, place = divmod(strength - 11, 10)
    pounds: int = 10 * strength if strength <= 10 else _HEAVY_LIMITS[place] * 4**tens
    size = SIZES[creature.size]
    return pounds * (size.carries_on_four_legs if creature.quadruped else size.carries)


def load_of(creature: Creature) -> Load:
    """The load that was given, or else the one that its Strength and pounds carried make."""
    if creature.load or creature.strength is None or creature.carried is None:
        return creature.load or Load.LIGHT
    thirds = math.ceil(3 * creature.carried / heavy_limit(creature, creature.strength))
    return list(Load)[min(max(thirds, 1), 4) - 1]


def burden(creature: Creature) -> Armor | Load | None:
    """The armor or load that slows it, if any. Neither ever slows a dwarf."""
    if creature.race is Race.DWARF:
        return None
    if creature.armor in (Armor.MEDIUM, Armor.HEAVY):
        return creature.armor
    load = load_of(creature)
    return None if load is Load.LIGHT else load


def _base(creature: Creature, mode: Mode) -> int:
    return creature.speed if mode is Mode.WALK else int(getattr(creature, mode))


def _is_haste(bonus: Bonus) -> bool:
    return bonus.name.casefold() in ("haste", "hasted")


def _bonuses(creature: Creature, mode: Mode) -> Sequence[Bonus]:
    if not creature.enchantments:
        return creature.bonuses
    stats = (Stat.ALL_SPEEDS, Stat.SPEED) if mode is Mode.WALK else (Stat.ALL_SPEEDS,)
    lent = [Bonus(name=n, feet=c.points) for n, c in counting(creature.enchantments, *stats)]
    names = {bonus.name.casefold() for bonus in lent}
    return [*(bonus for bonus in creature.bonuses if bonus.name.casefold() not in names), *lent]


def working(creature: Creature, mode: Mode = Mode.WALK) -> list[Stage]:
    """Its speed after each thing that changes it: bonuses, then burden, then halving."""
    feet = _base(creature, mode)
    stages = [Stage(None, feet)]
    if not feet:
        return stages
    # Haste comes last, so that what it may add does not depend on the order of the bonuses.
    for bonus in sorted(_bonuses(creature, mode), key=_is_haste):
        if _is_haste(bonus):
            bonus = bonus.but(feet=min(bonus.feet, max(feet, 0)))
        feet += bonus.feet
        stages.append(Stage(bonus, max(feet, 0)))
    if feet <= 0:
        return stages
    if cause := burden(creature):
        feet = FEET * math.ceil(2 * feet / 15)
        stages.append(Stage(cause, feet))
    halvers: list[str] = [name for name, effect in creature.effects.items() if effect.halves_speed]
    halvers += (each.name for each in creature.enchantments if Gift.HALF_SPEED in each.gifts)
    if halvers:
        feet = max(FEET, feet // (2 * FEET) * FEET)
        stages.append(Stage(tuple(halvers), feet))
    return stages


def speed_of(creature: Creature, mode: Mode = Mode.WALK) -> int:
    """Feet for one move action; 0 if it has no such speed."""
    return _base(creature, mode) and working(creature, mode)[-1].feet


def run_multiple(creature: Creature) -> int:
    """How many times its speed it can run."""
    heavy = creature.armor is Armor.HEAVY or load_of(creature) in (Load.HEAVY, Load.OVERLOADED)
    return 4 - heavy + (Feat.RUN in creature.feats)
