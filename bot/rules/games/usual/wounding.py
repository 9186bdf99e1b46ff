"""The usual rules of hit points. Another game's are a subclass, with what differs."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from bot.rules.model.area import Demand
from bot.rules.model.sheet import MOST_HP, PARTY
from bot.rules.model.strike import Harm
from bot.rules.model.traits import Condition, modifier_of

if TYPE_CHECKING:
    from bot.rules.model.creature import Creature


USUAL_CONSTITUTION = 10
_STABILIZE_DC = 10
_HOURS_OF_REST = 8


class Struggle(NamedTuple):
    """A dying creature's roll as its turn comes."""

    creature: Creature
    """As that leaves it."""
    words: str
    """What follows its name."""


class Wounding:
    spares_the_bodiless = True
    """An incorporeal creature takes nothing from a weapon, or half from a magic one."""
    rests_by_level = True

    def to_the_vulnerable(self, points: int) -> int:
        return points + points // 2

    def hurt(self, creature: Creature, harm: Harm, critical: bool) -> Creature:
        """Temporary hit points go first. Nonlethal damage beyond all its hit points is lethal."""
        room = max(0, (creature.max_hp or MOST_HP) - creature.nonlethal)
        lethal = harm.lethal + max(0, harm.nonlethal - room)
        absorbed = min(creature.temp_hp, lethal)
        worse = creature.but(
            wounds=min(creature.wounds + lethal - absorbed, 2 * MOST_HP),
            nonlethal=creature.nonlethal + min(harm.nonlethal, room),
            temp_hp=creature.temp_hp - absorbed,
        )
        return worse.with_condition(Condition.STABLE, False) if lethal > absorbed else worse

    def healed(self, creature: Creature, points: int) -> Creature:
        """It heals as much nonlethal damage too, and stops the dying from bleeding."""
        better = creature.but(
            wounds=max(0, creature.wounds - points), nonlethal=max(0, creature.nonlethal - points)
        )
        below_0 = better.hp is not None and better.hp < 0
        return better.with_condition(Condition.STABLE) if below_0 and points else better

    def state_of(self, creature: Creature) -> Condition | None:
        """The condition that its hit points give it."""
        if (hp := creature.hp) is None:
            return None
        constitution = (
            USUAL_CONSTITUTION if creature.constitution is None else creature.constitution
        )
        if hp <= -constitution or (hp < 0 and creature.owner is None and creature.side != PARTY):
            return Condition.DEAD
        if hp < 0:
            stable = Condition.STABLE in creature.conditions
            return Condition.UNCONSCIOUS if stable else Condition.DYING
        if creature.nonlethal > hp + creature.temp_hp:
            return Condition.UNCONSCIOUS
        if not hp + creature.temp_hp:
            return Condition.DISABLED
        return Condition.STAGGERED if creature.nonlethal == hp + creature.temp_hp else None

    def struggle(self, creature: Creature, d20: Callable[[], int]) -> Struggle:
        """A Constitution check, less its hit points below 0. A failure costs it one more."""
        modifier = modifier_of(creature.constitution or USUAL_CONSTITUTION)
        total = (die := d20()) + modifier + (creature.hp or 0)
        words = f"rolls {total} to stabilize, against DC {_STABILIZE_DC}"
        if die == 20 or total >= _STABILIZE_DC:
            return Struggle(creature.with_condition(Condition.STABLE), f"{words}: it is stable")
        return Struggle(self.hurt(creature, Harm(1), False), f"{words}: it loses 1 hit point")

    def rested(self, creature: Creature) -> Creature:
        """A hit point for each level, and as much nonlethal damage for each hour."""
        level = creature.hit_dice or 1
        better = self.healed(creature, level if creature.constitution != 0 else 0)
        for condition in (Condition.FATIGUED, Condition.EXHAUSTED):
            better = better.with_condition(condition, False)
        return better.but(nonlethal=max(0, creature.nonlethal - _HOURS_OF_REST * level), temp_hp=0)

    def concentration_save(self, damage: int) -> Demand | None:
        """What damage asks of one who is keeping a spell up."""
        return None
