"""What position and conditions usually add to an attack, to AC and to a save."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from bot.rules.games.usual.effects import (
    added_to_ac,
    added_to_damage,
    added_to_hit,
    added_to_save,
    lost_from_cmd,
)
from bot.rules.model.arms import Save, Weapon
from bot.rules.model.enchantment import Stat
from bot.rules.model.strike import Factor, Manner, Position
from bot.rules.model.traits import Condition, Effect, Feat, modifier_of
from bot.rules.model.workings import Stance

if TYPE_CHECKING:
    from bot.rules.combat.circumstances import Circumstances
    from bot.rules.model.creature import Creature


COVER_AC = 4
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


def effects_on(creature: Creature) -> dict[Condition, Effect]:
    """A worse degree of a condition takes the place of the lesser."""
    effects = creature.effects
    return {n: e for n, e in effects.items() if effects.keys().isdisjoint(_WORSE.get(n, ()))}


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


def has_finesse(creature: Creature, weapon: Weapon | None) -> bool:
    return Feat.WEAPON_FINESSE in creature.feats and bool(weapon and weapon.suits_finesse)


def add_up(at: Circumstances) -> Position:
    attacker, target, how = at.attacker, at.target, at.how
    unseen = at.unseen and Condition.BLINDED not in target.effects  # That has its own penalties.
    by_dexterity = how.ranged or (has_finesse(attacker, how.weapon) and not how.maneuver)
    effects = effects_on(attacker)
    to_hit = [
        *(_at_range(at) if how.ranged else _in_melee(at)),
        *(() if how.maneuver else added_to_hit(attacker, by_dexterity)),  # A CMB has those in it.
        *([Factor("unseen", 2)] if unseen else ()),
        *([Factor("squeezing", -4)] if _CRAMPED.intersection(at.attackers_stances) else ()),
        *(
            Factor(name, points)
            for name, e in effects.items()
            if (points := e.to_hit + (e.to_dexterity if by_dexterity else e.to_strength))
        ),
    ]
    off_guard = _off_guard(at, unseen)
    to_ac = [
        *([Factor("touch", 0)] if how.touch else ()),
        *([Factor(off_guard, 0)] if off_guard else ()),
        *_to_ac(at, bool(off_guard)),
        *(() if how.maneuver else added_to_ac(target, how.touch, bool(off_guard))),
        *(lost_from_cmd(target) if how.maneuver and off_guard else ()),
    ]
    base = _base_ac(target, how, bool(off_guard))
    if attacker.swallowed and not how.maneuver:
        base, to_ac = _ac_inside(target, how), [Factor("from inside", 0)]
    close = not how.ranged or at.feet <= POINT_BLANK
    by_hand = how.thrown or not how.ranged
    vulnerable = (at.flank or off_guard) and close and not at.concealment
    shared = bool(at.flank and at.flank.precise_strike)
    return Position(
        to_hit,
        to_ac,
        None if base is None else base + sum(factor.points for factor in to_ac),
        sum(effect.to_damage + effect.to_strength * by_hand for effect in effects.values())
        + added_to_damage(attacker, by_hand)
        + (how.ranged and close and Feat.POINT_BLANK_SHOT in attacker.feats),
        at.concealment,
        attacker.sneak_attack + shared if vulnerable else 0,
    )


def _in_melee(at: Circumstances) -> Iterator[Factor]:
    if at.flank:
        yield Factor("flanking", 2)
        if at.flank.bonus > 2:
            yield Factor(Feat.OUTFLANK, at.flank.bonus - 2, figure=True)
    if at.how.charging:
        yield Factor("charging", 2)
    if at.from_above or at.from_the_saddle:
        yield Factor("higher ground", 1)
    if at.attacker.prone:
        yield Factor("prone", -4)


def _at_range(at: Circumstances) -> Iterator[Factor]:
    feats, increment = at.attacker.feats, at.how.weapon.range if at.how.weapon else 0
    if increment and at.feet > increment:
        yield Factor("range", -2 * (math.ceil(at.feet / increment) - 1))
    if at.feet <= POINT_BLANK and Feat.POINT_BLANK_SHOT in feats:
        yield Factor(Feat.POINT_BLANK_SHOT, 1, figure=True)
    if Feat.PRECISE_SHOT not in feats and (engaged := at.engaged_friends):
        # It is less for a target two sizes larger than the friends beside it, and none at three.
        larger = at.target.rank - max(friend.rank for friend in engaged)
        if risk := {2: -2, 3: 0}.get(min(larger, 3), -4):
            yield Factor("into melee", risk, figure=True)


def _off_guard(at: Circumstances, unseen: bool) -> str:
    """Why a target loses its Dexterity bonus, if it does."""
    target = at.target
    reasons: list[str] = [name for name, e in target.effects.items() if e.denies_dexterity]
    reasons += {Stance.RUNNING, Stance.WRIGGLING}.intersection(at.targets_stances)
    if target.clinging and not target.climb:
        reasons.append("climbing")
    if unseen and not target.uncanny_dodge:
        reasons.append(Condition.FLAT_FOOTED)
    return str(reasons[0]) if reasons else ""


def _to_ac(at: Circumstances, off_guard: bool) -> Iterator[Factor]:
    target, how = at.target, at.how
    if not how.maneuver and at.covered:
        yield Factor("cover", COVER_AC)
    if target.prone:
        yield Factor("prone", 4 if how.ranged else -4)
    if _CRAMPED.intersection(at.targets_stances):
        yield Factor("squeezing", -4)
    if Stance.CHARGING in at.targets_stances:
        yield Factor("after its charge", -2)
    if target.helpless:
        clumsiness = min(0, modifier_of(target.dexterity or 10))  # That is in its AC already.
        yield Factor("no Dexterity", _NO_DEXTERITY - clumsiness, figure=True)
        if not how.ranged:
            yield Factor("helpless", -4)
    for name, effect in effects_on(target).items():
        if points := effect.to_ac + effect.to_dexterity * (not target.helpless):
            yield Factor(name, points)
    if how.on_a_mover and not off_guard and (dodge := ac_while_moving(target)):
        yield Factor(Feat.MOBILITY, dodge, figure=True)


def ac_while_moving(creature: Creature) -> int:
    """Its bonus against the attacks that its movement provokes."""
    return 4 if creature.has(Feat.MOBILITY) else 0


def save_bonus(creature: Creature, save: str) -> int | None:
    on_file = {Save.FORTITUDE: creature.fort, Save.REFLEX: creature.ref, Save.WILL: creature.will}
    if save not in on_file or (bonus := on_file[Save(save)]) is None:
        return None
    effects = effects_on(creature).values()
    agility = sum(effect.to_dexterity for effect in effects)
    if creature.helpless:
        agility = _NO_DEXTERITY - modifier_of(creature.dexterity or 10)
    bonus += added_to_save(creature, _STATS[Save(save)])
    return bonus + sum(effect.to_saves for effect in effects) + agility * (save == Save.REFLEX)
