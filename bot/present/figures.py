"""A creature's hit points, defenses and weapons, as `/status` gives them."""

from collections.abc import Iterator

from bot.formats.defense_values import reduction_text
from bot.formats.game_keys import multiattack_text
from bot.formats.weapons_text import weapon_text
from bot.present.post import escape
from bot.rules.actions.reprisals import melee_weapon
from bot.rules.combat.converting import idle_figures
from bot.rules.model.arms import Health
from bot.rules.model.creature import Creature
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
    if any(creature.death_saves) and not creature.dead:
        parts.append("death saves {} made and {} failed".format(*creature.death_saves))
    if creature.exhaustion:
        parts.append(f"exhaustion {creature.exhaustion}")
    return ", ".join(parts)


def arms_lines(view: View, creature: Creature) -> Iterator[str]:
    """Only what is on file, so a table that gives no figures reads none of this."""
    creature, words = _as_its_game_reads_it(creature), view.rules.game.words
    armor = {"AC": creature.ac, "touch": creature.touch_ac, "flat-footed": creature.flat_ac}
    saves = {"Fort": creature.fort, "Ref": creature.ref, "Will": creature.will}
    saves |= {ability[:3]: bonus for ability, bonus in creature.saves.items()}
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
    dc = view.rules.game.attacking.spell_dc(creature)
    yield from _joined(
        f"Multiattack: {multiattack_text(creature.multiattack)}" * bool(creature.multiattack),
        f"Spell save DC {dc}" if dc else "",
    )
    yield from _joined(
        _named("DR", *map(reduction_text, creature.dr)),
        _named("Resists", *(f"{kind} {n}" for kind, n in creature.resist.items())),
        _named("Resistant to", *creature.resistant),
        _named("Immune to", *creature.immune),
        _named("Vulnerable to", *creature.vulnerable),
    )
    yield from _joined(_named("I do not apply:", *creature.unapplied))
    rolls = creature.weapons or any(n is not None for n in saves.values())
    if (rolls or creature.auto is not None) and not view.table_dice:
        how = "on: I roll" if creature.rolls_unasked else "off: I ask before I roll"
        yield f"`auto` is {how} its {words.opportunities} and saves"


def _from_effects(creature: Creature) -> list[str]:
    """The figures above are the sheet's own."""
    sums = creature.turn.game.attacking.added_by_effects(creature, melee_weapon(creature))
    return [f"{name} {points:+}" for name, points in sums.items() if points]


def _as_its_game_reads_it(creature: Creature) -> Creature:
    idle = (
        name
        for name in idle_figures([creature], creature.turn.game)
        if name in Creature.model_fields
    )
    return creature.but(**{name: Creature.model_fields[name].get_default() for name in idle})


def _named(title: str, *items: str) -> str:
    return f"{title} {', '.join(items)}" if items else ""


def _joined(*parts: str) -> Iterator[str]:
    """A line of the parts that are not empty, if any is not."""
    if line := " · ".join(filter(None, parts)):
        yield escape(line)
