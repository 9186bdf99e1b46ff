"""The usual rules of getting about. Another game's are a subclass, with what differs."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator, Mapping
from enum import Enum, auto
from types import MappingProxyType
from typing import TYPE_CHECKING

from bot.rules.model.actions import ActionRow, Cost
from bot.rules.model.area import Demand
from bot.rules.model.grid import FEET
from bot.rules.model.traits import (
    SIZES,
    Armor,
    Condition,
    Feat,
    Load,
    Race,
    Size,
    Skill,
    racial_speed,
)
from bot.rules.model.workings import Challenge, Surcharge

if TYPE_CHECKING:
    from bot.rules.model.creature import Creature
    from bot.rules.model.ruleset import Ruleset


class Passage(Enum):
    """How far a mover gets in an enemy's space, with no check."""

    NOT_IN = auto()
    ONLY_IN = auto()
    THROUGH = auto()


class Moving:
    speeds_share_distance = False
    """Each speed goes only until the turn's feet come to it. If not, each pays its share."""
    unskilled = 4
    """The multiplier for climbing or swimming with no such speed."""
    low_wall_feet = 10
    usual_dcs: Mapping[Skill, int] = MappingProxyType({Skill.SWIM: 10, Skill.CLIMB: 15})
    """With none, there is a check only where the GM has set its DC."""
    rolled_with: Mapping[str, Skill] = MappingProxyType({})
    """The skill whose bonus a check takes, if not its own."""
    jumps_with = Skill.ACROBATICS
    fly_checks: Collection[Challenge] = tuple(Challenge)
    rising_costs_double = True
    squeezing_is_difficult = False
    """It is difficult terrain, and so does not add to that."""
    tumbles_are_opposed = False
    """The DC is 10 + the enemy's CMB."""
    anyone_rides_by = False
    """A ride-by attack needs no feat."""
    lands_softly = True
    """A check takes the first 10 ft off a jump down."""
    rough_landing_dc: int | None = None
    """Of the check to stay upright after a jump onto difficult ground."""
    fear_keeps_away = False
    """The frightened cannot move nearer to what they fear."""
    seat_save: Demand | None = None
    """Of a rider who is knocked down, or whose mount is pushed or falls."""
    lands_by_reaction = False
    """When the mount falls, that takes the place of the save."""
    overloads = True
    """More than a heavy load leaves only the minimum move."""
    heavy_limits = (115, 130, 150, 175, 200, 230, 260, 300, 350, 400)
    """Pounds, for Strength 11 to 20."""
    darkvision: Mapping[Race, int] = MappingProxyType({Race.DWARF: 60, Race.HALF_ORC: 60})
    low_light: Collection[Race] = (Race.ELF, Race.GNOME, Race.HALF_ELF)
    search_feet_a_point: int | None = 10
    """The distance that adds 1 to the DC of a search."""

    def price(self, creature: Creature, row: ActionRow) -> Cost:
        return creature.turn.game.purse.cost_of(row)

    def points_left(self, creature: Creature) -> list[str]:
        """The named points that it has yet to spend."""
        return list(filter(creature.turn.has, creature.turn.game.purse.named))

    def bare_bonus(self, creature: Creature, skill: Skill) -> int | None:
        """For a skill that is not on file, if the sheet gives one all the same."""
        return None

    def usual_reach(self, size: Size, shape: str | None = None) -> int:
        return SIZES[size].long_reach if shape == "long" else SIZES[size].tall_reach

    def racial_speed(self, race: Race | None) -> int:
        return racial_speed(race)

    def paces(self, creature: Creature, feet: int, load: Load) -> Iterator[tuple[str, int]]:
        """Each thing besides bonuses and halving that changes a speed, with the speed after it."""
        slowed = FEET * math.ceil(2 * feet / 15)
        if creature.race is Race.DWARF:
            return
        if creature.armor in (Armor.MEDIUM, Armor.HEAVY):
            yield creature.armor, slowed
        elif load is not Load.LIGHT:
            yield load, slowed

    def run_multiple(self, creature: Creature, load: Load) -> int:
        heavy = creature.armor is Armor.HEAVY or load in (Load.HEAVY, Load.OVERLOADED)
        return 4 - heavy + (Feat.RUN in creature.feats)

    def passage(self, rules: Ruleset, mover: Creature, enemy: Creature) -> Passage:
        """Into an enemy that is on its feet."""
        if mover.tiny:
            return Passage.THROUGH
        if abs(mover.rank - enemy.rank) < (1 if rules.enemy_space == "enter" else 3):
            return Passage.NOT_IN
        return Passage.ONLY_IN if rules.enemy_space == "enter" else Passage.THROUGH

    def hindrance(self, rules: Ruleset, mover: Creature, other: Creature) -> Surcharge | None:
        """Why another's space is difficult terrain, if it is."""
        larger = rules.larger_space == "difficult" and other.rank > mover.rank
        if larger and (other.side != mover.side or other.helpless):
            return Surcharge.LARGER_CREATURE
        return Surcharge.PARALYZED_CREATURE if Condition.PARALYZED in other.conditions else None

    def may_stop_in(self, rules: Ruleset, mover: Creature, other: Creature) -> bool:
        if other.helpless or mover.tiny:
            return True
        if other.side == mover.side:
            return other.tiny
        return rules.enemy_space == "enter" and mover.rank != other.rank

    def slips_away(self, mover: Creature) -> Feat | None:
        """The ability by which its movement provokes nothing."""
        return None

    def longest_jump(self, creature: Creature, running: bool) -> int | None:
        """In feet of gap. None is as far as its check takes it."""
        return None

    def slowed_by_dragging(self, holder: Creature, victim: Creature) -> bool:
        return victim.rank > holder.rank - 2

    def stays_aloft(self, flier: Creature) -> bool:
        return not flier.helpless
