"""What position and conditions add to an attack, to AC and to a save."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from bot.rules.combat.enchanting import (
    added_to_ac,
    added_to_damage,
    added_to_hit,
    added_to_save,
    lost_from_cmd,
)
from bot.rules.model.arms import Save, Weapon
from bot.rules.model.creature import Creature
from bot.rules.model.enchantment import Stat
from bot.rules.model.encounter import Situation
from bot.rules.model.grid import FEET
from bot.rules.model.strike import Factor, Maneuver
from bot.rules.model.traits import Condition, Effect, Feat
from bot.rules.model.workings import Stance
from bot.rules.position.cover import COVER_AC
from bot.rules.position.flanking import Flank, ac_while_moving, flank, stances
from bot.rules.position.heights import on_higher_ground
from bot.rules.position.light import Concealment
from bot.rules.position.stairwells import face_to_face
from bot.rules.position.threats import covered, threatens
from bot.rules.position.vision import concealment_from

POINT_BLANK = 30
"""Feet. Sneak attack goes no farther either."""
_NO_DEXTERITY = -5
_CRAMPED = {Stance.SQUEEZING, Stance.WRIGGLING}
_STATS = {Save.FORTITUDE: Stat.FORT, Save.REFLEX: Stat.REF, Save.WILL: Stat.WILL}
_WORSE = {
    Condition.SHAKEN: {Condition.FRIGHTENED, Condition.PANICKED},
    Condition.FRIGHTENED: {Condition.PANICKED},
    Condition.FATIGUED: {Condition.EXHAUSTED},
    Condition.GRAPPLED: {Condition.PINNED},
}


class Manner(NamedTuple):
    """How an attack is made."""

    ranged: bool = False
    increment: int = 0
    touch: bool = False
    charging: bool = False
    on_a_mover: bool = False
    """It is provoked by its target's movement."""
    thrown: bool = False
    maneuver: Maneuver | None = None
    finesse: bool = False
    skill: bool = False
    """It is a skill check, for which a 1 or a 20 is nothing special."""


class Position(NamedTuple):
    """All that bears on one creature's attacks on another, but for its weapon's bonus."""

    to_hit: list[Factor]
    to_ac: list[Factor]
    ac: int | None
    """With all of `to_ac`. None if it is not on file."""
    to_damage: int
    miss_chance: int
    vulnerable: bool
    """To a sneak attack."""
    flank: Flank | None


def feet_between(fight: Situation, one: Creature, other: Creature) -> int:
    if one.away != other.away and face_to_face(fight, one.footprint, other.footprint):
        return FEET
    return fight.rules.game.measure.feet_between(one.footprint, other.footprint)


def has_the_high_seat(fight: Situation, attacker: Creature, target: Creature) -> bool:
    """Whether a rider has +1 in melee: its target is on foot, and smaller than the mount."""
    steed = fight.partner_of(attacker) if attacker.riding else None
    return bool(steed and not target.riding and target.rank < steed.rank)


def has_finesse(creature: Creature, weapon: Weapon | None) -> bool:
    return Feat.WEAPON_FINESSE in creature.feats and bool(weapon and weapon.suits_finesse)


def position_of(fight: Situation, attacker: Creature, target: Creature, how: Manner) -> Position:
    """Only the creatures that are in the `fight` flank, or get in the way."""
    feet = feet_between(fight, attacker, target)
    flanking = None if how.ranged else flank(fight, attacker, target)
    unseen = _is_unseen_by(fight, attacker, target)
    by_dexterity = how.ranged or (how.finesse and not how.maneuver)
    to_hit = [
        *(_at_range(fight, attacker, target, how) if how.ranged else ()),
        *(() if how.ranged else _in_melee(fight, attacker, target, how, flanking)),
        *(() if how.maneuver else added_to_hit(attacker, by_dexterity)),  # A CMB has those in it.
        *([Factor("unseen", 2)] if unseen else ()),
        *([Factor("squeezing", -4)] if _CRAMPED.intersection(stances(fight, attacker)) else ()),
        *(
            Factor(name, points)
            for name, effect in _effects(attacker).items()
            if (
                points := effect.to_hit
                + (effect.to_dexterity if by_dexterity else effect.to_strength)
            )
        ),
    ]
    off_guard = _off_guard(fight, target, unseen)
    to_ac = [
        *([Factor("touch", 0)] if how.touch else ()),
        *([Factor(off_guard, 0)] if off_guard else ()),
        *_to_ac(fight, attacker, target, how, bool(off_guard)),
        *(() if how.maneuver else added_to_ac(target, how.touch, bool(off_guard))),
        *(lost_from_cmd(target) if how.maneuver and off_guard else ()),
    ]
    base, effects = _base_ac(target, how, bool(off_guard)), _effects(attacker).values()
    miss_chance = concealment_from(fight, attacker, target)
    if attacker.swallowed and not how.maneuver:
        base, to_ac = _ac_inside(target, how), [Factor("from inside", 0)]
    close = not how.ranged or feet <= POINT_BLANK
    by_hand = how.thrown or not how.ranged
    return Position(
        to_hit,
        to_ac,
        None if base is None else base + sum(factor.points for factor in to_ac),
        sum(effect.to_damage + effect.to_strength * by_hand for effect in effects)
        + added_to_damage(attacker, by_hand)
        + (how.ranged and close and Feat.POINT_BLANK_SHOT in attacker.feats),
        miss_chance,
        bool(flanking or off_guard) and close and not miss_chance,
        flanking,
    )


def _effects(creature: Creature) -> dict[Condition, Effect]:
    """A worse degree of a condition takes the place of the lesser."""
    effects = creature.effects
    return {n: e for n, e in effects.items() if effects.keys().isdisjoint(_WORSE.get(n, ()))}


def _in_melee(
    fight: Situation, attacker: Creature, target: Creature, how: Manner, flanking: Flank | None
) -> Iterator[Factor]:
    if flanking:
        yield Factor("flanking", 2)
        if flanking.bonus > 2:
            yield Factor(Feat.OUTFLANK, flanking.bonus - 2, figure=True)
    if how.charging:
        yield Factor("charging", 2)
    if on_higher_ground(attacker, target) or has_the_high_seat(fight, attacker, target):
        yield Factor("higher ground", 1)
    if attacker.prone:
        yield Factor("prone", -4)


def _at_range(
    fight: Situation, attacker: Creature, target: Creature, how: Manner
) -> Iterator[Factor]:
    feet = feet_between(fight, attacker, target)
    if how.increment and feet > how.increment:
        yield Factor("range", -2 * (math.ceil(feet / how.increment) - 1))
    if feet <= POINT_BLANK and Feat.POINT_BLANK_SHOT in attacker.feats:
        yield Factor(Feat.POINT_BLANK_SHOT, 1, figure=True)
    if Feat.PRECISE_SHOT not in attacker.feats and (risk := _into_melee(fight, attacker, target)):
        yield Factor("into melee", risk, figure=True)


def _into_melee(fight: Situation, attacker: Creature, target: Creature) -> int:
    """It is less for a target two sizes larger than the friends beside it, and none at three."""
    friends = (c for c in fight.creatures if c.side == attacker.side != target.side)
    engaged = [
        friend.rank
        for friend in friends
        if friend.id != attacker.id and not (friend.helpless or target.helpless)
        if feet_between(fight, friend, target) < 2 * FEET
        if threatens(fight, friend, target.footprint) or threatens(fight, target, friend.footprint)
    ]
    return {2: -2, 3: 0}.get(min(target.rank - max(engaged), 3), -4) if engaged else 0


def _is_unseen_by(fight: Situation, attacker: Creature, target: Creature) -> bool:
    """The blind have their own penalties. The helpless see nothing in any light."""
    if Condition.BLINDED in target.effects:
        return False
    if attacker.hidden or target.helpless:
        return attacker.unseen
    return concealment_from(fight, target, attacker) is Concealment.TOTAL


def _off_guard(fight: Situation, target: Creature, unseen: bool) -> str:
    """Why a target loses its Dexterity bonus, if it does."""
    reasons: list[str] = [
        name for name, effect in target.effects.items() if effect.denies_dexterity
    ]
    reasons += {Stance.RUNNING, Stance.WRIGGLING}.intersection(stances(fight, target))
    if target.clinging and not target.climb:
        reasons.append("climbing")
    if unseen and not target.uncanny_dodge:
        reasons.append(Condition.FLAT_FOOTED)
    return str(reasons[0]) if reasons else ""


def _base_ac(target: Creature, how: Manner, off_guard: bool) -> int | None:
    ac = target.cmd if how.maneuver else target.touch_ac if how.touch else target.ac
    if ac is None or not off_guard or target.ac is None or target.flat_ac is None:
        return ac
    return ac - (target.ac - target.flat_ac)


def _ac_inside(swallower: Creature, how: Manner) -> int | None:
    """10 + half its natural armor, which is taken to be all that a touch ignores."""
    if how.touch:
        return 10
    if swallower.ac is None or swallower.touch_ac is None:
        return None
    return 10 + (swallower.ac - swallower.touch_ac) // 2


def _to_ac(
    fight: Situation, attacker: Creature, target: Creature, how: Manner, off_guard: bool
) -> Iterator[Factor]:
    if how.ranged:
        # Whatever a ruleset says of reach, a creature is in the way of a shot. And a shot can be
        # aimed at any part of a big target, and not only at what is within arm's reach.
        fight = fight.but(rules=fight.rules.but(soft_cover="yes"))
        attacker = attacker.but(reach=0)
    if not how.maneuver and covered(fight.without_partners(attacker, target), attacker, target):
        yield Factor("cover", COVER_AC)
    held = stances(fight, target)
    if target.prone:
        yield Factor("prone", 4 if how.ranged else -4)
    if _CRAMPED.intersection(held):
        yield Factor("squeezing", -4)
    if Stance.CHARGING in held:
        yield Factor("after its charge", -2)
    if target.helpless:
        clumsiness = min(0, ((target.dexterity or 10) - 10) // 2)  # That is in its AC already.
        yield Factor("no Dexterity", _NO_DEXTERITY - clumsiness, figure=True)
        if not how.ranged:
            yield Factor("helpless", -4)
    for name, effect in _effects(target).items():
        if points := effect.to_ac + effect.to_dexterity * (not target.helpless):
            yield Factor(name, points)
    if how.on_a_mover and not off_guard and (dodge := ac_while_moving(target)):
        yield Factor(Feat.MOBILITY, dodge, figure=True)


def save_bonus(creature: Creature, save: str) -> int | None:
    """With its conditions. None if that is no save, or is not on file."""
    on_file = {Save.FORTITUDE: creature.fort, Save.REFLEX: creature.ref, Save.WILL: creature.will}
    if save not in on_file or (bonus := on_file[Save(save)]) is None:
        return None
    effects = _effects(creature).values()
    agility = sum(effect.to_dexterity for effect in effects)
    if creature.helpless:
        agility = _NO_DEXTERITY - ((creature.dexterity or 10) - 10) // 2
    bonus += added_to_save(creature, _STATS[Save(save)])
    return bonus + sum(effect.to_saves for effect in effects) + agility * (save == Save.REFLEX)
