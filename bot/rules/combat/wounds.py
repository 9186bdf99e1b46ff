"""Damage, what lessens it, and the state that hit points leave a creature in."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from bot.rules.engine.inputs import Inputs
from bot.rules.model.arms import Health
from bot.rules.model.creature import Creature
from bot.rules.model.dice import BLOWS, NONLETHAL, PRECISION, Term
from bot.rules.model.sheet import MOST_HP, PARTY
from bot.rules.model.strike import Harm
from bot.rules.model.traits import Condition

CRITICAL_HITS, WEAPON_DAMAGE = "critical hits", "weapon damage"
USUAL_CONSTITUTION = 10
_AGAINST_WOUNDS = re.compile(
    "regenerat|healing|ferocity|diehard|rejuven|hardness|fortif|split|swarm|damage|displace|blur",
    re.IGNORECASE,
)
_GRAVEST_FIRST = (
    *(Condition.DEAD, Condition.DYING, Condition.UNCONSCIOUS),
    *(Condition.DISABLED, Condition.STAGGERED),
)


def roll_damage(terms: Iterable[Term], inputs: Inputs, key: str) -> Counter[str]:
    """The points of each kind. They can be below 0."""
    points = Counter[str]()
    for times, sides, kind in terms:
        if sides:
            rolled = inputs.roll(f"{key} {abs(times)}d{sides}", abs(times), sides)
            times = rolled if times > 0 else -rolled
        points[kind] += times
    return points


def harm_to(
    creature: Creature, points: dict[str, int], qualities: Collection[str] | None = None
) -> Harm:
    """What some damage does. With the `qualities` of a weapon, damage of no kind is a blow."""
    blows = {*BLOWS, *(() if qualities is None else ("", NONLETHAL, PRECISION))}
    felt = {kind: _felt(creature, kind, max(0, n)) for kind, n in points.items()}
    physical = sum(n for kind, n in felt.items() if kind in blows)
    other = sum(felt.values()) - physical
    counts_as = {*(qualities or ()), *points}
    if qualities is not None and _shrugs_off(creature, qualities):
        physical = 0
    reductions = (r for r in creature.dr if not any(counts_as.issuperset(a) for a in r.unless))
    physical = max(0, physical - max((reduction.points for reduction in reductions), default=0))
    total = physical + other
    if creature.incorporeal and qualities is not None and "ghost touch" not in qualities:
        total = total // 2 if "magic" in qualities else 0
    if NONLETHAL not in points:
        return Harm(total)
    bruises = min(total, felt[NONLETHAL], total if qualities is None else physical)
    return Harm(total - bruises, 0 if creature.constitution == 0 else bruises)


def _shrugs_off(creature: Creature, qualities: Collection[str]) -> bool:
    """Whether it is immune to every kind of blow that a weapon deals."""
    kinds = set(BLOWS).intersection(qualities)
    return WEAPON_DAMAGE in creature.immune or (bool(kinds) and kinds.issubset(creature.immune))


def _felt(creature: Creature, kind: str, points: int) -> int:
    if kind in creature.immune:
        return 0
    points += points // 2 if kind in creature.vulnerable else 0
    return max(0, points - creature.resist.get(kind, 0))


def hurt(creature: Creature, harm: Harm) -> Creature:
    """Temporary hit points go first. Nonlethal damage beyond all its hit points is lethal."""
    room = max(0, (creature.max_hp or MOST_HP) - creature.nonlethal)
    lethal = harm.lethal + max(0, harm.nonlethal - room)
    absorbed = min(creature.temp_hp, lethal)
    hurt = creature.but(
        wounds=min(creature.wounds + lethal - absorbed, 2 * MOST_HP),
        nonlethal=creature.nonlethal + min(harm.nonlethal, room),
        temp_hp=creature.temp_hp - absorbed,
    )
    for name, effect in creature.effects.items():
        hurt = hurt.with_condition(name, False) if effect.fragile and any(harm) else hurt
    return hurt.with_condition(Condition.STABLE, False) if lethal > absorbed else hurt


def healed(creature: Creature, points: int) -> Creature:
    """It heals as much nonlethal damage too, and stops the dying from bleeding."""
    better = creature.but(
        wounds=max(0, creature.wounds - points), nonlethal=max(0, creature.nonlethal - points)
    )
    below_0 = better.hp is not None and better.hp < 0
    return better.with_condition(Condition.STABLE) if below_0 and points else better


def state_of(creature: Creature) -> Condition | None:
    """The condition that its hit points give it."""
    if (hp := creature.hp) is None:
        return None
    constitution = USUAL_CONSTITUTION if creature.constitution is None else creature.constitution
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


def in_its_new_state(old: Creature | None, new: Creature) -> Creature:
    """A creature with the condition that its hit points give, and not the one that they gave."""
    was, now = old and state_of(old), state_of(new)
    if was is now:
        return new
    new = new.with_condition(was, False) if was else new
    if now is not Condition.UNCONSCIOUS:
        new = new.with_condition(Condition.STABLE, False)
    new = new.with_condition(now) if now else new
    falls_over = now and new.health is Health.DOWN and not new.height
    return new.with_condition(Condition.PRONE) if falls_over else new


def wounded(creature: Creature, harm: Harm) -> Creature:
    """A creature as some harm leaves it, conditions and all."""
    return in_its_new_state(creature, hurt(creature, harm))


def word_for(creature: Creature) -> str:
    """All that anyone can see of how it is: `bloodied`, `dying`."""
    grave = (condition for condition in _GRAVEST_FIRST if condition in creature.conditions)
    return str(next(grave, creature.health or Health.UNHURT))


def unapplied_defenses(creature: Creature) -> list[str]:
    """Those of its abilities which the bot does not apply, and which could undo or lessen a hit."""
    return [ability for ability in creature.unapplied if _AGAINST_WOUNDS.search(ability)]
