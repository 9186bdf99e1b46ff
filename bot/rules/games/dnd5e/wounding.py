"""Hit points that stop at 0, death saves, and the save to keep concentrating."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from bot.rules.games.usual.wounding import Struggle, Wounding
from bot.rules.model.area import Demand
from bot.rules.model.sheet import MOST_HP, PARTY
from bot.rules.model.strike import DeathSaves, Harm
from bot.rules.model.traits import Ability, Condition

if TYPE_CHECKING:
    from bot.rules.model.creature import Creature


_DC, _ENOUGH, _DEADLY_EXHAUSTION = 10, 3, 6


class Wounding2014(Wounding):
    spares_the_bodiless = False
    rests_by_level = False
    hardest_save = 100

    def to_the_vulnerable(self, points: int) -> int:
        return 2 * points

    def hurt(self, creature: Creature, harm: Harm, critical: bool) -> Creature:
        """Nonlethal damage is any other, but that it knocks out one whom it drops."""
        absorbed = min(creature.temp_hp, sum(harm))
        points, worse = sum(harm) - absorbed, creature.but(temp_hp=creature.temp_hp - absorbed)
        if creature.max_hp is None or not points:
            return worse.but(wounds=min(creature.wounds + points, 2 * MOST_HP))
        hp, most, saves = (
            max(0, creature.max_hp - creature.wounds),
            creature.max_hp,
            creature.death_saves,
        )
        worse = worse.but(wounds=most - max(0, hp - points)).with_condition(Condition.STABLE, False)
        if points - hp >= most and not (hp and harm.nonlethal):
            return worse.but(death_saves=DeathSaves(failures=_ENOUGH))
        if not hp:
            return worse.but(death_saves=self._failing(saves, 1 + critical))
        return self._knocked_out(worse) if harm.nonlethal and points >= hp else worse

    def _knocked_out(self, creature: Creature) -> Creature:
        return creature.with_condition(Condition.STABLE)

    def _failing(self, saves: DeathSaves, times: int) -> DeathSaves:
        return saves._replace(failures=min(saves.failures + times, _ENOUGH))

    def healed(self, creature: Creature, points: int) -> Creature:
        wounds = min(creature.wounds, creature.max_hp or creature.wounds)
        return creature.but(wounds=max(0, wounds - points))

    def state_of(self, creature: Creature) -> Condition | None:
        """A monster dies at 0 hit points, unless it has been knocked out."""
        if creature.exhaustion >= _DEADLY_EXHAUSTION:
            return Condition.DEAD
        if creature.hp is None or creature.hp > 0:
            return None
        if creature.death_saves.failures >= _ENOUGH:
            return Condition.DEAD
        if Condition.STABLE in creature.conditions or creature.death_saves.successes >= _ENOUGH:
            return Condition.UNCONSCIOUS
        is_a_monster = creature.owner is None and creature.side != PARTY
        return Condition.DEAD if is_a_monster else Condition.DYING

    def struggle(self, creature: Creature, d20: Callable[[], int]) -> Struggle:
        die, saves = d20(), creature.death_saves
        words = f"rolls {die} on a death save"
        if die == 20:
            return Struggle(self.healed(creature, 1), f"{words}, and comes round")
        if die + self._to_death_saves(creature) < _DC:
            saves = self._failing(saves, 1 + (die == 1))
        elif (saves := saves._replace(successes=saves.successes + 1)).successes >= _ENOUGH:
            stable = creature.but(death_saves=DeathSaves()).with_condition(Condition.STABLE)
            return Struggle(stable, f"{words}: that is three, so it is stable")
        count = f"{saves.successes} made and {saves.failures} failed"
        return Struggle(creature.but(death_saves=saves), f"{words}: {count}")

    def _to_death_saves(self, creature: Creature) -> int:
        return 0

    def rested(self, creature: Creature) -> Creature:
        return creature.but(wounds=0, temp_hp=0, exhaustion=max(0, creature.exhaustion - 1))

    def concentration_save(self, damage: int) -> Demand:
        return Demand(roll=Ability.CONSTITUTION, dc=min(max(_DC, damage // 2), self.hardest_save))


class Wounding2024(Wounding2014):
    hardest_save = 30

    def _knocked_out(self, creature: Creature) -> Creature:
        """It keeps 1 hit point, and comes round when it regains another."""
        out = creature.with_condition(Condition.UNCONSCIOUS).with_condition(Condition.PRONE)
        return out.but(wounds=creature.wounds - 1)

    def _come_round(self, creature: Creature) -> Creature:
        return (
            creature.with_condition(Condition.UNCONSCIOUS, False) if creature.hp == 1 else creature
        )

    def healed(self, creature: Creature, points: int) -> Creature:
        return super().healed(self._come_round(creature) if points else creature, points)

    def rested(self, creature: Creature) -> Creature:
        return super().rested(self._come_round(creature))

    def _to_death_saves(self, creature: Creature) -> int:
        return -2 * creature.exhaustion
