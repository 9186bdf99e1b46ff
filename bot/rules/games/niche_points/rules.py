"""Where Niche d20's moving and attacking differ from the usual."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import cycle
from types import MappingProxyType
from typing import TYPE_CHECKING

from bot.rules.games.usual.attacking import Attacking
from bot.rules.games.usual.moving import Moving, Passage
from bot.rules.model.arms import Weapon
from bot.rules.model.enchantment import Gift
from bot.rules.model.grid import FEET
from bot.rules.model.strike import Blow, Factor, Position
from bot.rules.model.traits import Feat, Load, Race, Skill, modifier_of
from bot.rules.model.workings import Challenge, Stance

if TYPE_CHECKING:
    from bot.rules.combat.circumstances import Circumstances
    from bot.rules.model.creature import Creature
    from bot.rules.model.ruleset import Ruleset


_LOAD_FEET = {Load.MEDIUM: 10, Load.HEAVY: 20, Load.OVERLOADED: 20}
_DEFENSE = {Stance.DEFENDING: 4, Stance.ENTRENCHED: 6}
_MOST_BLOWS = 3
"""Those that five points pay for."""
_EACH_FURTHER = -5


class NicheMoving(Moving):
    rolled_with = MappingProxyType(
        {Skill.CLIMB: Skill.ATHLETICS, Skill.SWIM: Skill.ATHLETICS, Skill.FLY: Skill.ACROBATICS}
    )
    jumps_with = Skill.ATHLETICS
    fly_checks = (Challenge.SLOW_FLIGHT, Challenge.HOVER, Challenge.STEEP_RISE)
    tumbles_are_opposed = True
    anyone_rides_by = True
    heavy_limits = (115, 130, 145, 160, 200, 230, 260, 290, 320, 400)

    def paces(self, creature: Creature, feet: int, load: Load) -> Iterator[tuple[str, int]]:
        if creature.race is Race.DWARF:
            return
        short = creature.armor_strength - modifier_of(creature.strength or 10)
        if creature.armor_strength and short > 0:
            feet = max(FEET, feet - FEET * short)
            yield "armor", feet
        if load in _LOAD_FEET:
            yield load, max(FEET, feet - _LOAD_FEET[load])

    def run_multiple(self, creature: Creature, load: Load) -> int:
        return 4 + (Feat.RUN in creature.feats)

    def passage(self, rules: Ruleset, mover: Creature, enemy: Creature) -> Passage:
        if enemy.rank - mover.rank >= 2:
            return Passage.THROUGH
        return super().passage(rules, mover, enemy)


class NicheAttacking(Attacking):
    further_blow = 1
    unwatchful = (Stance.RUNNING, *_DEFENSE)

    def add_up(self, at: Circumstances) -> Position:
        """Being flanked is a condition, and height and lying down bear on shots too."""
        usual = super().add_up(at)
        to_hit = [factor for factor in usual.to_hit if factor.name != "flanking"]
        to_hit += [Factor("higher ground", 1)] * (at.how.ranged and at.from_above)
        to_hit += [Factor("prone", -4)] * (at.how.ranged and at.attacker.prone)
        more = [Factor("flanked", -2)] * at.flanked_by_anyone
        more += (Factor("total defense", _DEFENSE[s]) for s in at.targets_stances if s in _DEFENSE)
        soft = at.covered and not at.covered_by_the_ground
        to_ac = [Factor("soft cover", 2) if soft and f.name == "cover" else f for f in usual.to_ac]
        change = sum(f.points for f in (*to_ac, *more)) - sum(f.points for f in usual.to_ac)
        ac = None if usual.ac is None else usual.ac + change
        return usual._replace(to_hit=to_hit, to_ac=[*to_ac, *more], ac=ac)

    def reactions(self, creature: Creature) -> int:
        scores = [
            creature.focus,
            creature.dexterity if Feat.COMBAT_REFLEXES in creature.feats else 0,
        ]
        best = max(modifier_of(score or 10) for score in scores)
        return 1 + max(0, best) + (creature.hit_dice or 0) // 5

    def blows(self, creature: Creature, weapon: Weapon | None, ranged: bool) -> list[Blow]:
        """One with several weapons that go together takes them in turn."""
        arms = cycle(blow.weapon for blow in super().blows(creature, weapon, ranged))
        late = ([0] * (Gift.EXTRA_ATTACK in creature.gifts) + list(range(_MOST_BLOWS)))[
            :_MOST_BLOWS
        ]
        return [
            Blow(one, one.bonuses[0] + _EACH_FURTHER * n if one and one.bonuses else None, True)
            for n, one in zip(late, arms, strict=False)
        ]

    def shot_provokes(self, weapon: Weapon | None) -> bool:
        """It is the reloading that does."""
        return not weapon or not (weapon.thrown or weapon.natural or not weapon.ranged)
