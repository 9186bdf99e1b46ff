"""Damage, what lessens it, and the state that hit points leave a creature in."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from bot.rules.engine.inputs import Inputs
from bot.rules.model.arms import Health
from bot.rules.model.creature import Creature
from bot.rules.model.dice import BLOWS, NONLETHAL, PRECISION, SAME_KINDS, Term
from bot.rules.model.strike import DeathSaves, Harm
from bot.rules.model.traits import Condition

CRITICAL_HITS, WEAPON_DAMAGE = "critical hits", "weapon damage"
NONMAGICAL = "nonmagical"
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
    felt = {kind: _felt(creature, kind, max(0, n), qualities) for kind, n in points.items()}
    physical = sum(n for kind, n in felt.items() if kind in blows)
    other = sum(felt.values()) - physical
    counts_as = {*(qualities or ()), *points}
    if qualities is not None and _shrugs_off(creature, qualities):
        physical = 0
    reductions = (r for r in creature.dr if not any(counts_as.issuperset(a) for a in r.unless))
    physical = max(0, physical - max((reduction.points for reduction in reductions), default=0))
    total = physical + other
    ghostly = creature.incorporeal and creature.turn.game.wounding.spares_the_bodiless
    if ghostly and qualities is not None and "ghost touch" not in qualities:
        total = total // 2 if "magic" in qualities else 0
    if NONLETHAL not in points:
        return Harm(total)
    bruises = min(total, felt[NONLETHAL], total if qualities is None else physical)
    return Harm(total - bruises, 0 if creature.constitution == 0 else bruises)


def _shrugs_off(creature: Creature, qualities: Collection[str]) -> bool:
    """Whether it is immune to every kind of blow that a weapon deals."""
    kinds = set(BLOWS).intersection(qualities)
    return WEAPON_DAMAGE in creature.immune or (bool(kinds) and kinds.issubset(creature.immune))


def _felt(creature: Creature, kind: str, points: int, qualities: Collection[str] | None) -> int:
    """A blow of no kind is of all its weapon's kinds."""
    kind = SAME_KINDS.get(kind, kind)
    kinds = [kind] if kind else [blow for blow in BLOWS if blow in (qualities or ())] or [kind]
    mundane = qualities is not None and "magic" not in qualities

    def is_among(words: Collection[str]) -> bool:
        words = {SAME_KINDS.get(word, word) for word in words}
        return all(k in words or (mundane and f"{NONMAGICAL} {k}" in words) for k in kinds)

    if is_among(creature.immune):
        return 0
    points = points // 2 if is_among(creature.resistant) else points
    if is_among(creature.vulnerable):
        points = creature.turn.game.wounding.to_the_vulnerable(points)
    resisted = (n for word, n in creature.resist.items() if SAME_KINDS.get(word, word) == kind)
    return max(0, points - max(resisted, default=0))


def hurt(creature: Creature, harm: Harm, critical: bool = False) -> Creature:
    worse = creature.turn.game.wounding.hurt(creature, harm, critical)
    for name, effect in creature.effects.items():
        worse = worse.with_condition(name, False) if effect.fragile and any(harm) else worse
    return worse


def healed(creature: Creature, points: int) -> Creature:
    return creature.turn.game.wounding.healed(creature, points)


def state_of(creature: Creature) -> Condition | None:
    """The condition that its hit points give it."""
    return creature.turn.game.wounding.state_of(creature)


def in_its_new_state(old: Creature | None, new: Creature) -> Creature:
    """A creature with the condition that its hit points give, and not the one that they gave."""
    was, now = old and state_of(old), state_of(new)
    if was is now:
        return new
    new = new.with_condition(was, False) if was else new
    if now is not Condition.UNCONSCIOUS:
        new = new.with_condition(Condition.STABLE, False)
    new = new.with_condition(now) if now else new.but(death_saves=DeathSaves())
    falls_over = now and new.health is Health.DOWN and not new.height
    return new.with_condition(Condition.PRONE) if falls_over else new


def wounded(creature: Creature, harm: Harm, critical: bool = False) -> Creature:
    """A creature as some harm leaves it, conditions and all."""
    return in_its_new_state(creature, hurt(creature, harm, critical))


def word_for(creature: Creature) -> str:
    """All that anyone can see of how it is: `bloodied`, `dying`."""
    grave = (condition for condition in _GRAVEST_FIRST if condition in creature.conditions)
    return str(next(grave, creature.health or Health.UNHURT))


def unapplied_defenses(creature: Creature) -> list[str]:
    """Those of its abilities which the bot does not apply, and which could undo or lessen a hit."""
    return [ability for ability in creature.unapplied if _AGAINST_WOUNDS.search(ability)]
