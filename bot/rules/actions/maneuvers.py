"""Combat maneuvers: which can be tried on whom, what they provoke, and their rolls."""

from collections.abc import Iterator
from dataclasses import replace

from bot.rules.actions.intents import Act
from bot.rules.actions.planning import Planned
from bot.rules.actions.reprisals import melee_weapon
from bot.rules.combat.maneuvers import (
    grabbing_weapon,
    improved,
    largest_grabbed,
    maneuver_bonus,
    maneuver_in,
)
from bot.rules.declined import Why
from bot.rules.model.arms import Health, Weapon
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Situation
from bot.rules.model.strike import Blow, Maneuver
from bot.rules.model.traits import Condition
from bot.rules.movement.permits import can_be_tripped

_NEEDS_A_HOLD = (Maneuver.PIN, Maneuver.SWALLOW)


def bar_to(
    fight: Situation, attacker: Creature, target: Creature, maneuver: Maneuver
) -> Why | None:
    """Why a maneuver cannot be tried, by what is plain to see."""
    victim = fight.victim_of(attacker)
    holding, grapples = bool(victim and victim.id == target.id), maneuver is Maneuver.GRAPPLE
    shoves, trips, effort = (
        maneuver.shifts,
        maneuver.topples,
        fight.rules.game.attacking.holds_take_effort,
    )
    bodiless = target.swarm or target.incorporeal != attacker.incorporeal
    bars = {
        Why.NO_FOOTING: attacker.is_borne,
        Why.NO_SHOVING_ON_STAIRS: shoves and target.away,
        Why.NO_MANEUVER_WORKS: bodiless or target.is_borne,
        Why.HOLD_FIRST: maneuver in _NEEDS_A_HOLD and not holding,
        Why.TOO_BIG_TO_SWALLOW: maneuver is Maneuver.SWALLOW and target.rank >= attacker.rank,
        Why.PINNED_ALREADY: maneuver is Maneuver.PIN and Condition.PINNED in target.conditions,
        Why.HANDS_FULL: (grapples and victim and not holding)
        or (shoves and effort and (victim or attacker.holder)),
        Why.HELD_ALREADY: grapples and holding and not effort,
        Why.HELD_BY_ANOTHER: grapples and target.holder not in (None, attacker.id),
        Why.PRONE_ALREADY: trips and target.prone,
        Why.UNTRIPPABLE: trips and not can_be_tripped(fight, target),
        Why.TOO_BIG_TO_SHIFT: (shoves or trips or not effort) and target.rank > attacker.rank + 1,
    }
    return next((why for why, holds in bars.items() if holds), None)


def provoking_its_target(
    planned: Planned[Act], target: Creature, maneuver: Maneuver
) -> Planned[Act]:
    """A plan without the attacks that a maneuver does not provoke."""
    attacker, record = planned.creature, planned.record
    safe = improved(attacker, maneuver) or (maneuver.is_wrestling and grabbing_weapon(attacker))
    attacks = [attack for attack in record.attacks if attack.by == target.id and not safe]
    return replace(
        planned,
        ruling=planned.ruling._replace(record=record.but(attacks=attacks, target=target.name)),
    )


def wrestling_weapon(holder: Creature, maneuver: Maneuver | None) -> Weapon | None:
    """That whose damage comes with a successful check in a hold. None is the check to move."""
    grabbing = grabbing_weapon(holder)
    if maneuver is Maneuver.GRAPPLE:
        return grabbing or melee_weapon(holder)
    if maneuver is Maneuver.SWALLOW:
        return next((w for w in holder.weapons if "bite" in w.name.lower()), grabbing)
    constricts = any("constrict" in ability.lower() for ability in holder.unapplied)
    return grabbing if maneuver in (Maneuver.PIN, None) and not constricts else None


def maneuver_blow(attacker: Creature, target: Creature, maneuver: Maneuver) -> Blow:
    weapon = wrestling_weapon(attacker, maneuver) if target.holder == attacker.id else None
    named = (weapon or Weapon(name=maneuver)).but(name=str(maneuver), unapplied=())
    return Blow(named, maneuver_bonus(attacker, maneuver))


def coming_with(
    fight: Situation, attacker: Creature, target: Creature, weapon: Weapon
) -> Iterator[tuple[str, Maneuver]]:
    """The free maneuvers that a hit allows and the bot can roll, each with its printed word."""
    rolls = attacker.cmb is not None and "cmb" in fight.rules.game.figures and not fight.table_dice
    if not rolls or target.health is Health.DOWN or weapon.ranged:
        return
    for word in weapon.unapplied:
        if (maneuver := maneuver_in(word)) and not bar_to(fight, attacker, target, maneuver):
            ungrabbable = target.rank > largest_grabbed(attacker, word) or target.holder
            if not (maneuver is Maneuver.GRAPPLE and ungrabbable):
                yield word, maneuver
