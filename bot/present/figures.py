"""A creature's hit points, defenses and weapons, as `/status` gives them."""

from collections.abc import Iterator

from bot.formats.defense_values import reduction_text
from bot.formats.weapons_text import weapon_text
from bot.present.post import escape
from bot.rules.actions.reprisals import melee_weapon
from bot.rules.combat.enchanting import added_to_ac, added_to_damage, added_to_hit, added_to_save
from bot.rules.combat.modifiers import has_finesse
from bot.rules.model.arms import Health
from bot.rules.model.creature import Creature
from bot.rules.model.enchantment import Stat
from bot.rules.position.view import View


def health_text(view: View, creature: Creature) -> str:
    """`14/22 hp, 5 temporary` if the view knows that, and otherwise one word or none."""
    if not view.knows(creature):
        # Whoever is down has a condition that says how.
        return "" if creature.health in (None, Health.DOWN) else str(creature.health)
    parts = [f"{creature.hp}/{creature.max_hp} hp"] if creature.max_hp else []
    if creature.wounds and not creature.max_hp:
        parts.append(f"{creature.wounds} damage taken")
    if creature.temp_hp:
        parts.append(f"{creature.temp_hp} temporary")
    if creature.nonlethal:
        parts.append(f"{creature.nonlethal} nonlethal")
    return ", ".join(parts)


def arms_lines(view: View, creature: Creature) -> Iterator[str]:
    """Only what is on file, so a table that gives no figures reads none of this."""
    armor = {"AC": creature.ac, "touch": creature.touch_ac, "flat-footed": creature.flat_ac}
    saves = {"Fort": creature.fort, "Ref": creature.ref, "Will": creature.will}
    yield from _joined(
        ", ".join(f"{name} {n}" for name, n in armor.items() if n is not None),
        ", ".join(f"{name} {n:+}" for name, n in saves.items() if n is not None),
    )
    weapons = [weapon_text(weapon) for weapon in creature.weapons]
    if creature.weapon:
        sneak = f"sneak attack {creature.sneak_attack}d6" if creature.sneak_attack else ""
        yield from _joined(f"In hand: {weapons.pop(creature.in_hand)}", sneak)
    yield from _joined(_named("Its effects add:", *_from_effects(creature)))
    yield from _joined(_named("Other weapons:", *weapons))
    yield from _joined(
        _named("DR", *map(reduction_text, creature.dr)),
        _named("Resists", *(f"{kind} {n}" for kind, n in creature.resist.items())),
        _named("Immune to", *creature.immune),
        _named("Vulnerable to", *creature.vulnerable),
    )
    yield from _joined(_named("I do not apply:", *creature.unapplied))
    rolls = creature.weapons or any(n is not None for n in saves.values())
    if (rolls or creature.auto is not None) and not view.table_dice:
        how = "on: I roll" if creature.rolls_unasked else "off: I ask before I roll"
        yield f"`auto` is {how} its attacks of opportunity and saves"


def _from_effects(creature: Creature) -> list[str]:
    """The figures above are the sheet's own."""
    factors = {
        "AC": added_to_ac(creature, touch=False, off_guard=False),
        "melee": added_to_hit(creature, by_dexterity=has_finesse(creature, melee_weapon(creature))),
        "ranged": added_to_hit(creature, by_dexterity=True),
    }
    sums = {name: sum(factor.points for factor in each) for name, each in factors.items()}
    sums["melee damage"] = added_to_damage(creature, by_hand=True)
    sums["ranged damage"] = added_to_damage(creature, by_hand=False)
    sums |= {s.title(): added_to_save(creature, s) for s in (Stat.FORT, Stat.REF, Stat.WILL)}
    return [f"{name} {points:+}" for name, points in sums.items() if points]


def _named(title: str, *items: str) -> str:
    return f"{title} {', '.join(items)}" if items else ""


def _joined(*parts: str) -> Iterator[str]:
    """A line of the parts that are not empty, if any is not."""
    if line := " · ".join(filter(None, parts)):
        yield escape(line)
