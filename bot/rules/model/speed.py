"""How fast a creature is now, and why."""

import math
from collections.abc import Sequence
from itertools import starmap
from typing import NamedTuple

from bot.rules.model.creature import Bonus, Creature
from bot.rules.model.enchantment import Gift, Stat, counting
from bot.rules.model.grid import FEET
from bot.rules.model.traits import SIZES, Armor, Load, Mode
from bot.rules.words import counted


class Stage(NamedTuple):
    """One line in the working of a speed."""

    cause: Bonus | str | tuple[str, ...] | None
    """A bonus, a burden or another cause, what halves it, or None for the base."""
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
        return self.cause or "base"


def burden_name(burden: Armor | Load) -> str:
    if isinstance(burden, Armor):
        return f"{burden} armor"
    return "overload" if burden is Load.OVERLOADED else f"{burden} load"


def heavy_limit(creature: Creature, strength: int) -> float:
    """The most pounds that it can carry."""
    (tens, place), limits = divmod(strength - 11, 10), creature.turn.game.moving.heavy_limits
    pounds: int = 10 * strength if strength <= 10 else limits[place] * 4**tens
    size = SIZES[creature.size]
    return pounds * (size.carries_on_four_legs if creature.quadruped else size.carries)


def load_of(creature: Creature) -> Load:
    """The load that was given, or else the one that its Strength and pounds carried make."""
    if creature.load or creature.strength is None or creature.carried is None:
        return creature.load or Load.LIGHT
    thirds = math.ceil(3 * creature.carried / heavy_limit(creature, creature.strength))
    return list(Load)[min(max(thirds, 1), 4) - 1]


def burden(creature: Creature) -> Armor | Load | None:
    """The armor or load that slows it, if any."""
    return next((s.cause for s in working(creature) if isinstance(s.cause, Armor | Load)), None)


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
    stages += starmap(Stage, creature.turn.game.moving.paces(creature, feet, load_of(creature)))
    if not (feet := stages[-1].feet):
        return stages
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
    return creature.turn.game.moving.run_multiple(creature, load_of(creature))


def leg_speeds(creature: Creature) -> dict[Mode, int]:
    """For each speed that it has, the feet of that way of moving in one leg.

    Where all speeds share the distance moved, a leg is the fastest, and each stops at its own.
    """
    speeds = {mode: feet for mode in Mode if (feet := speed_of(creature, mode))}
    if speeds and creature.turn.game.moving.speeds_share_distance:
        return dict.fromkeys(speeds, max(speeds.values()))
    return speeds
