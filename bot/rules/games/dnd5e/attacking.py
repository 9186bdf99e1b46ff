"""Attacks, saves and contests, with advantage and disadvantage."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from bot.rules.games.dnd5e.turn import HASTE
from bot.rules.games.usual.attacking import Attacking
from bot.rules.model.actions import Action
from bot.rules.model.arms import Weapon
from bot.rules.model.enchantment import Gift, Stat, counting, total
from bot.rules.model.grid import FEET
from bot.rules.model.sheet import ANY_WEAPON
from bot.rules.model.strike import FIXED, Blow, Contest, Factor, Maneuver, Position, Side, edge_of
from bot.rules.model.traits import Ability, Armor, Condition, Feat, Skill, Trait, modifier_of
from bot.rules.model.workings import Stance
from bot.rules.words import fold, listed

if TYPE_CHECKING:
    from bot.rules.combat.circumstances import Circumstances
    from bot.rules.model.creature import Creature


_OUT_COLD = {Condition.UNCONSCIOUS, Condition.DYING, Condition.ASLEEP, Condition.PARALYZED}
"""A hit from 5 ft on any of these is a critical one."""
_SENSELESS = {*_OUT_COLD, Condition.PETRIFIED, Condition.STUNNED}
_EASY_TO_HIT = {*_SENSELESS, Condition.RESTRAINED, Condition.BLINDED, Condition.OUTLINED}
_UNSTEADY = {Condition.POISONED, Condition.FRIGHTENED}
_BAD_AIM = {*_UNSTEADY, Condition.PRONE, Condition.RESTRAINED}
_FINESSE = re.compile("dagger|dart|rapier|scimitar|short ?sword|whip", re.IGNORECASE)
_HANDY = re.compile("dagger|handaxe|javelin|light hammer|spear|trident", re.IGNORECASE)
"""Melee weapons that a sheet may have only as thrown ones. At arm's length they are not thrown."""
_RANGES = {
    "hand crossbow": (30, 120),
    "heavy crossbow": (100, 400),
    "crossbow": (80, 320),
    "longbow": (150, 600),
    "shortbow": (80, 320),
    "sling": (30, 120),
    "javelin": (30, 120),
    "blowgun": (25, 100),
    **dict.fromkeys(("dagger", "dart", "handaxe", "light hammer", "spear", "trident"), (20, 60)),
}
"""For a weapon that has been given no long range, by a part of its name."""
_USUAL_PROFICIENCY, _BASE_DC = 2, 8


def _ranges(weapon: Weapon) -> tuple[int, int]:
    if weapon.long_range:
        return weapon.range, weapon.long_range
    known = (both for name, both in _RANGES.items() if name in weapon.name.lower())
    return next(known, (weapon.range, weapon.range))


def _with(edge: int, *causes: str) -> Iterator[Factor]:
    return (Factor(str(cause), 0, edge=edge) for cause in causes)


def _among(creature: Creature, conditions: Collection[Condition]) -> list[Condition]:
    return [name for name in creature.effects if name in conditions]


def _dodges(creature: Creature) -> bool:
    held = any(Trait.MOVES in effect.forbids for effect in creature.effects.values())
    return creature.turn.stance is Stance.DODGING and not (held or creature.incapacitated)


def _modifier(score: int | None) -> int | None:
    return None if score is None else modifier_of(score)


class Attacking2014(Attacking):
    maneuvers = (Maneuver.GRAPPLE, Maneuver.SHOVE, Maneuver.SHOVE_PRONE)
    saves = tuple(Ability)
    dodged_by = Ability.DEXTERITY
    improved_evasion = (Feat.EVASION,)
    saves_go_by_the_die = False
    further_blow = 0
    doubles_dice = True
    sneaks_once = True
    least_damage = 0
    has_edges = True
    height_helps = False
    always_threatens = True
    holds_take_effort = False
    mounts_attack = False

    def add_up(self, at: Circumstances) -> Position:
        attacker, target = at.attacker, at.target
        lent = counting(attacker.enchantments, Stat.ATTACK)
        to_hit = [Factor(name, change.points, figure=True) for name, change in lent]
        to_hit += (*self._advantages(at), *self._disadvantages(at), *self._tiredness(attacker))
        to_ac = [*self._cover(at), *self._lent_armor(target)]
        ac = None if target.ac is None else target.ac + sum(factor.points for factor in to_ac)
        return Position(
            to_hit,
            to_ac,
            ac,
            total(attacker.enchantments, Stat.DAMAGE),
            precision=attacker.sneak_attack * self._can_sneak(at, to_hit),
            sure_critical=at.feet <= FEET and bool(_among(target, _OUT_COLD)),
        )

    def _advantages(self, at: Circumstances) -> Iterator[Factor]:
        states = _among(at.target, _EASY_TO_HIT)
        yield from _with(1, *(f"target {name}" for name in states))
        if at.target.prone and at.feet <= FEET:
            yield from _with(1, "target prone")
        if at.unseen and Condition.BLINDED not in states:
            yield from _with(1, "unseen")
        if at.flank:
            yield from _with(1, "flanking")
        if Feat.PACK_TACTICS in at.attacker.feats and at.has_a_friend_beside_it:
            yield from _with(1, Feat.PACK_TACTICS)

    def _disadvantages(self, at: Circumstances) -> Iterator[Factor]:
        calm = {Condition.FRIGHTENED} if at.fear_is_out_of_sight else set()
        yield from _with(-1, *_among(at.attacker, _BAD_AIM - calm))
        if at.target.prone and at.feet > FEET:
            yield from _with(-1, "target prone")
        if at.cannot_see:
            yield from _with(-1, "cannot see its target")
        if _dodges(at.target) and not at.unseen:
            yield from _with(-1, "target dodging")
        stabs = at.feet <= FEET and at.how.weapon and _HANDY.search(at.how.weapon.name)
        if at.how.ranged and at.crowded and not stabs:
            yield from _with(-1, "a foe within 5 ft")
        if at.how.ranged and at.how.weapon and 0 < _ranges(at.how.weapon)[0] < at.feet:
            yield from _with(-1, "long range")
        yield from self._of_this_edition(at)

    def _of_this_edition(self, at: Circumstances) -> Iterator[Factor]:
        lance = at.how.weapon and "lance" in at.how.weapon.name.lower() and at.feet <= FEET
        yield from _with(-1, *["a lance within 5 ft"] * bool(lance))
        yield from _with(-1, *["squeezing"] * (Stance.SQUEEZING in at.attackers_stances))
        yield from _with(1, *["target squeezing"] * (Stance.SQUEEZING in at.targets_stances))

    def _tiredness(self, creature: Creature, a_check: bool = False) -> Iterator[Factor]:
        return _with(-1, *["exhaustion"] * (creature.exhaustion >= (1 if a_check else 3)))

    def _cover(self, at: Circumstances) -> Iterator[Factor]:
        if at.mostly_covered:
            yield Factor("three-quarters cover", 5)
        elif at.covered:
            yield Factor("half cover", 2)

    def cover_on_a_save(self, at: Circumstances) -> Factor | None:
        return next(self._cover(at), None)

    def _lent_armor(self, creature: Creature) -> Iterator[Factor]:
        for name, (_, points, kind) in counting(creature.enchantments, Stat.AC):
            if kind != "armor" or creature.armor is Armor.NONE:
                yield Factor(name, points, figure=True)

    def _can_sneak(self, at: Circumstances, to_hit: Sequence[Factor]) -> bool:
        weapon, edge = at.how.weapon, edge_of([*to_hit, Factor("", 0, edge=at.how.edge)])
        deft = weapon and (weapon.ranged or _FINESSE.search(weapon.name))
        return bool(deft) and (edge > 0 or (edge == 0 and at.has_a_friend_beside_it))

    def save(self, creature: Creature, name: str) -> Side:
        if name not in self.saves:
            return Side(name, None)
        scores = (creature.strength, creature.dexterity, creature.constitution)
        bare = _modifier(dict(zip(Ability, scores, strict=False)).get(ability := Ability(name)))
        factors, stats = list(self._tiredness(creature)), [Stat.SAVES]
        if ability is Ability.DEXTERITY:
            stats.append(Stat.REF)
            factors += _with(-1, *_among(creature, [Condition.RESTRAINED]))
            factors += _with(
                1, *["quick"] * (_dodges(creature) or Gift.EXTRA_ACTION in creature.gifts)
            )
        if (bonus := creature.saves.get(ability, bare)) is not None:
            bonus += total(creature.enchantments, *stats) + sum(f.points for f in factors)
        return Side(f"{name} save", bonus, edge=edge_of(factors), is_a_save=True)

    def fails_outright(self, creature: Creature, save: str) -> bool:
        bodily = save in (Ability.STRENGTH, Ability.DEXTERITY)
        return bodily and bool(_among(creature, _SENSELESS))

    def check(self, creature: Creature, *skills: Skill) -> Side:
        """The best of some skills. One that is not on file is its bare ability."""
        bare = partial(creature.turn.game.moving.bare_bonus, creature)
        factors = [*_with(-1, *_among(creature, _UNSTEADY)), *self._tiredness(creature, True)]
        added, edge = sum(factor.points for factor in factors), edge_of(factors)
        bonuses = {skill: creature.skills.get(skill, bare(skill)) for skill in skills}
        known = {skill: bonus for skill, bonus in bonuses.items() if bonus is not None}
        if not known:
            return Side(listed(map(str.title, skills), "or"), None)
        best = max(known, key=known.__getitem__)
        return Side(best.title(), known[best] + added, edge=edge)

    def contest(self, attacker: Creature, target: Creature, maneuver: Maneuver) -> Contest:
        either = Skill.ATHLETICS, Skill.ACROBATICS
        if maneuver is Maneuver.ESCAPE:
            return Contest(self.check(attacker, *either), self.check(target, Skill.ATHLETICS))
        return Contest(
            self.check(attacker, Skill.ATHLETICS),
            self.check(target, *either),
            foregone=target.helpless or Condition.INCAPACITATED in target.effects,
        )

    def initiative(self, creature: Creature) -> int:
        bonus = creature.initiative_bonus or _modifier(creature.dexterity) or 0
        return bonus + sum(factor.points for factor in self._tiredness(creature))

    def reactions(self, creature: Creature) -> int:
        return int(Gift.NO_REACTIONS not in creature.gifts)

    def blows(self, creature: Creature, weapon: Weapon | None, ranged: bool) -> list[Blow]:
        """Those of the first choice of its Multiattack that has a place for the weapon."""

        def blow(one: Weapon | None, free_choice: bool = False) -> Blow:
            return Blow(one, one.bonuses[0] if one and one.bonuses else None, free_choice)

        hasted = creature.cost_of(Action.ATTACK).named == HASTE
        if creature.turn.readied or hasted:  # The others come only with its own Attack action.
            return [blow(weapon)]
        arms = sorted(creature.weapons, key=lambda other: other.ranged == ranged)
        named = {fold(other.name): other for other in arms}
        choices = [
            [
                blow(weapon, True) if name == ANY_WEAPON else blow(named.get(fold(name), weapon))
                for name in routine
            ]
            for routine in creature.multiattack
        ]
        if ranged:  # Its other weapons may not get so far.
            choices.sort(key=lambda blows: -sum(each.weapon == weapon for each in blows))
        for blows in choices:
            if first := next((b for b in blows if weapon and b.weapon == weapon), None):
                blows.remove(first)
                return [first, *blows]
            if not weapon:
                return blows
        return [blow(weapon)] * (weapon.count if weapon else 1)

    def longest_range(self, weapon: Weapon) -> int:
        return _ranges(weapon)[1]

    def shoots_lying_down(self, weapon: Weapon) -> bool:
        return True

    def at_its_size(self, creature: Creature, weapon: Weapon) -> Weapon:
        return weapon

    def farthest_push(self, pusher: Creature) -> int:
        return FEET

    def added_by_effects(self, creature: Creature, melee: Weapon | None) -> dict[str, int]:
        stats = {"attacks": Stat.ATTACK, "damage": Stat.DAMAGE, "saves": Stat.SAVES}
        added = {name: total(creature.enchantments, stat) for name, stat in stats.items()}
        return {"AC": sum(factor.points for factor in self._lent_armor(creature)), **added}

    def spell_dc(self, caster: Creature) -> int | None:
        return self._dc(caster, caster.spellcasting)

    def _dc(self, creature: Creature, modifier: int | None) -> int | None:
        if modifier is None:
            return None
        return _BASE_DC + modifier + (creature.proficiency or _USUAL_PROFICIENCY)


class Attacking2024(Attacking2014):
    def _of_this_edition(self, at: Circumstances) -> Iterator[Factor]:
        held = Condition.GRAPPLED in at.attacker.effects and at.attacker.holder != at.target.id
        return _with(-1, *[Condition.GRAPPLED] * held)

    def _tiredness(self, creature: Creature, a_check: bool = False) -> Iterator[Factor]:
        if creature.exhaustion:
            yield Factor("exhaustion", -2 * creature.exhaustion)

    def contest(self, attacker: Creature, target: Creature, maneuver: Maneuver) -> Contest:
        """The target saves against a DC, and checks against the same to escape."""
        if maneuver is Maneuver.ESCAPE:
            check = self.check(attacker, Skill.ATHLETICS, Skill.ACROBATICS)
            return Contest(check, self._grip(target), attacker_wins_ties=True)
        saves = (self.save(target, name) for name in (Ability.STRENGTH, Ability.DEXTERITY))
        known = [save for save in saves if save.bonus is not None]
        unknown = Side("Strength or Dexterity save", None)
        best = max(known, key=lambda save: (save.bonus or 0) + 4 * save.edge, default=unknown)
        return Contest(
            self._grip(attacker), best, foregone=self.fails_outright(target, Ability.STRENGTH)
        )

    def _grip(self, creature: Creature) -> Side:
        return Side(FIXED, self._dc(creature, _modifier(creature.strength)), rolls=False)

    def farthest_push(self, pusher: Creature) -> int:
        """As the Push mastery does."""
        return 2 * FEET
