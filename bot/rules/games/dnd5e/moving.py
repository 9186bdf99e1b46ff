"""Getting about, in each edition."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING

from bot.rules.games.dnd5e.turn import ACTION, BONUS_ACTION, HASTE, INTERACTION
from bot.rules.games.usual.moving import Moving, Passage
from bot.rules.model.actions import ActionRow, Cost
from bot.rules.model.area import Demand
from bot.rules.model.enchantment import Gift
from bot.rules.model.grid import FEET
from bot.rules.model.sheet import NEUTRAL
from bot.rules.model.traits import (
    SIZES,
    Ability,
    Condition,
    Feat,
    Load,
    Race,
    Size,
    Skill,
    Trait,
    modifier_of,
)
from bot.rules.model.workings import Surcharge

if TYPE_CHECKING:
    from bot.rules.model.creature import Creature
    from bot.rules.model.ruleset import Ruleset


_POUNDS_A_POINT = 15
_TOO_WEAK_FEET = 10


def _has_haste_left(creature: Creature) -> bool:
    turn = creature.turn
    return Gift.EXTRA_ACTION in creature.gifts and turn.has(HASTE) and not turn.readied


class Moving2014(Moving):
    speeds_share_distance = True
    unskilled = 2
    low_wall_feet = FEET
    usual_dcs: Mapping[Skill, int] = MappingProxyType({})
    rolled_with = MappingProxyType({Skill.CLIMB: Skill.ATHLETICS, Skill.SWIM: Skill.ATHLETICS})
    fly_checks = ()
    rising_costs_double = False
    lands_softly = False
    rough_landing_dc = 10
    fear_keeps_away = True
    seat_save = Demand(roll=Ability.DEXTERITY, dc=10, gives=Condition.PRONE)
    lands_by_reaction = True
    overloads = False
    darkvision = MappingProxyType(
        dict.fromkeys((Race.DWARF, Race.ELF, Race.GNOME, Race.HALF_ELF, Race.HALF_ORC), 60)
    )
    low_light = ()
    search_feet_a_point = None

    def price(self, creature: Creature, row: ActionRow) -> Cost:
        """It pays with the least that will do."""
        cost = super().price(creature, row)
        points = (name for name in self._points_for(creature, row, cost) if creature.turn.has(name))
        named = next(points, cost.named)
        # Haste could have paid for its one attack, had it acted in the other order.
        if named == ACTION and creature.turn.lone_blow and not creature.turn.has(ACTION):
            return cost._replace(named=HASTE, trades=True) if _has_haste_left(creature) else cost
        return cost._replace(named=named)

    def points_left(self, creature: Creature) -> list[str]:
        return super().points_left(creature) + [HASTE] * _has_haste_left(creature)

    def _points_for(self, creature: Creature, row: ActionRow, cost: Cost) -> Iterator[str]:
        dashes, feats = cost.points < 0, creature.feats
        cunning = Feat.CUNNING_ACTION in feats and (dashes or row.disengages)
        nimble = Feat.NIMBLE_ESCAPE in feats and row.disengages
        if cunning or nimble or (dashes and Gift.QUICK_DASH in creature.gifts):
            yield BONUS_ACTION
        if cost.named == INTERACTION:
            yield from (INTERACTION, ACTION)
        hasted = _has_haste_left(creature)
        if cost.named == ACTION and hasted and (dashes or row.disengages):
            yield HASTE
        if cost.named == ACTION and hasted and (row.attacks or row.shoots):
            # Haste buys one attack. One who has no more than that keeps its action for a spell.
            yield from (ACTION, HASTE) if creature.multiattack else (HASTE, ACTION)

    def bare_bonus(self, creature: Creature, skill: Skill) -> int | None:
        scores = {Skill.ATHLETICS: creature.strength, Skill.ACROBATICS: creature.dexterity}
        return None if (score := scores.get(skill)) is None else modifier_of(score)

    def usual_reach(self, size: Size, shape: str | None = None) -> int:
        return FEET

    def racial_speed(self, race: Race | None) -> int:
        return 25 if race in (Race.DWARF, Race.GNOME, Race.HALFLING) else 30

    def paces(self, creature: Creature, feet: int, load: Load) -> Iterator[tuple[str, int]]:
        strength = creature.strength or 10
        if creature.armor_strength > strength and not self._bears_any_armor(creature):
            yield "armor", (feet := max(0, feet - _TOO_WEAK_FEET))
        if creature.exhaustion:
            yield "exhaustion", (feet := self._exhausted(feet, creature.exhaustion))
        if Gift.DOUBLE_SPEED in creature.gifts:
            yield "doubled", (feet := 2 * feet)
        most = _POUNDS_A_POINT * strength * 2.0 ** self._sizes_over_medium(creature)
        if creature.strength and (creature.carried or 0) > most:
            yield "more than it can carry", min(feet, FEET)

    def _sizes_over_medium(self, creature: Creature) -> int:
        return -1 if creature.tiny else max(0, creature.rank - SIZES[Size.MEDIUM].rank)

    def _bears_any_armor(self, creature: Creature) -> bool:
        return creature.race is Race.DWARF

    def _exhausted(self, feet: int, level: int) -> int:
        return 0 if level >= 5 else feet // 2 if level >= 2 else feet

    def run_multiple(self, creature: Creature, load: Load) -> int:
        return 2

    def passage(self, rules: Ruleset, mover: Creature, enemy: Creature) -> Passage:
        apart = abs(mover.rank - enemy.rank) >= 2
        return Passage.THROUGH if apart or self._lets_anyone_by(enemy) else Passage.NOT_IN

    def _lets_anyone_by(self, other: Creature) -> bool:
        return other.side == NEUTRAL

    def hindrance(self, rules: Ruleset, mover: Creature, other: Creature) -> Surcharge | None:
        return None if other.dead else Surcharge.CREATURE

    def may_stop_in(self, rules: Ruleset, mover: Creature, other: Creature) -> bool:
        return other.dead or (mover.tiny and other.tiny)

    def slips_away(self, mover: Creature) -> Feat | None:
        if Feat.FLYBY in mover.feats and mover.fly and not mover.prone:
            return Feat.FLYBY
        return Feat.AGILE if Feat.AGILE in mover.feats else None

    def longest_jump(self, creature: Creature, running: bool) -> int:
        return (creature.strength or 10) // (1 if running else 2)

    def stays_aloft(self, flier: Creature) -> bool:
        held = any(Trait.MOVES in effect.forbids for effect in flier.effects.values())
        return (Feat.HOVER in flier.feats and not flier.dead) or not (flier.prone or held)


class Moving2024(Moving2014):
    squeezing_is_difficult = True
    lands_by_reaction = False
    darkvision = MappingProxyType({**Moving2014.darkvision, Race.DWARF: 120, Race.HALF_ORC: 120})

    def racial_speed(self, race: Race | None) -> int:
        return 30

    def _bears_any_armor(self, creature: Creature) -> bool:
        return False

    def _exhausted(self, feet: int, level: int) -> int:
        return max(0, feet - FEET * level)

    def _lets_anyone_by(self, other: Creature) -> bool:
        return other.incapacitated or other.tiny

    def hindrance(self, rules: Ruleset, mover: Creature, other: Creature) -> Surcharge | None:
        if other.tiny or other.side == mover.side:
            return None
        return super().hindrance(rules, mover, other)

    def stays_aloft(self, flier: Creature) -> bool:
        hovers = Feat.HOVER in flier.feats
        return super().stays_aloft(flier) and (hovers or not flier.incapacitated)

    def slowed_by_dragging(self, holder: Creature, victim: Creature) -> bool:
        return victim.size is not Size.TINY and super().slowed_by_dragging(holder, victim)
