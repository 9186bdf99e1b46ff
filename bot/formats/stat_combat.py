"""What a stat block's creature fights with and can take, and the account of it."""

import re

from bot.formats.defense_values import entries, is_applied, reduction_text
from bot.formats.defenses import read_combat_lines
from bot.formats.stat_attacks import attack_lines, take_in_hand
from bot.formats.stat_defenses import defense_lines
from bot.formats.stat_markup import without_asides
from bot.formats.stat_reading import StatBlock
from bot.formats.stat_tables import Fields
from bot.formats.values import some_of
from bot.rules.combat.maneuvers import maneuver_in
from bot.rules.model.arms import Weapon
from bot.rules.model.creature import Creature
from bot.rules.model.dice import dice_text
from bot.rules.model.traits import Feat
from bot.rules.words import listed, quoted

_SNEAK_ATTACK = re.compile(
    r"(?:^|[,;\n]) ?(?:sneak\sattack:? \(?\+?([0-9]+d6)\)?([^,;\n]*)|\+?([0-9]+d6) sneak\sattack)",
    re.I,
)
_WOUNDED = re.compile(r" ?\(currently (-?[0-9]+)[^()]*\)")
_ATTACK_FEATS = re.compile(
    "(great )?cleave|power attack|deadly aim|rapid shot|manyshot|(improved |greater )?vital strike|"
    "spirited charge|mounted combat|combat expertise|arcane strike|critical focus|far shot|"
    "improved precise shot|blind-fight|whirlwind attack"
)
"""Those that change an attack in play, and so are in no printed figure."""
_ACCOUNTED_FOR = re.compile(
    r"sneak attack|dark ?vision|low[ -]*light|blinds|tremorsense|see in|true seeing|earth glide"
    r"|woodland stride|(?:improved )?(?:evasion|uncanny dodge)|rock throwing|incorporeal"
    r"|all[ -]*a?round vision|armou?r training|spell-like|(?:spells|none|name)$|\W*$"
)
_MOST_UNREAD = 4


def _hit_dice(hp: str) -> int:
    """`32 (5d10+5)` has 5, and so has `32 (5 HD; 2d8+3d10+5)`."""
    printed = hp[:200].split(")")[0]
    return sum(
        map(
            int,
            re.findall(r"\b([0-9]{1,3})d[0-9]", printed)
            or re.findall(r"\b([0-9]{1,3}) ?HD", printed),
        )
    )


def read_combat(block: StatBlock, fields: Fields) -> None:
    lines, qualities = defense_lines(fields)
    lines |= attack_lines(fields)
    if wounded := _WOUNDED.search(lines["hp"]):
        lines["hp"] = _WOUNDED.sub("", lines["hp"])
        block.skipped.append(f"its current hit points ({wounded[1]})")
    special = " ".join(fields.get("special attacks", "").split())
    lines["special_attacks"] = special
    if sneak := _SNEAK_ATTACK.search(fields.get("traits", "")):
        rest = (one for one in entries(special) if "sneak attack" not in one.lower())
        dice = f"sneak attack +{sneak[1] or sneak[3]}{sneak[2] or ''}"
        lines["special_attacks"] = ", ".join((dice.replace(" (Ex)", ""), *rest))
    read = read_combat_lines(lines)
    block.creature = block.creature.but(**read.fields)
    if hit_dice := _hit_dice(lines["hp"]):
        block.take("hit_dice", str(hit_dice))
    unread = list(read.unread)
    if (typed := fields.get("weapons")) and not block.take("weapons", typed):
        unread.append(f"Weapons {typed}")
    take_in_hand(block)
    if any(line.startswith("Melee") for line in unread):
        # It has something to fight with, so it is not left with only its bow.
        block.creature = block.creature.but(only_shoots=False)
    _account(block, unread, lines)
    _name_the_rest(block, fields, list(entries(special)), qualities)


def _account(block: StatBlock, unread: list[str], lines: dict[str, str]) -> None:
    creature = block.creature
    block.defenses = _defenses(creature)
    block.weapons = list(dict.fromkeys(map(_weapon, creature.weapons)))
    if creature.sneak_attack:
        block.read = [words for words in block.read if words != Feat.SNEAK_ATTACK]
        block.weapons.append(f"sneak attack +{creature.sneak_attack}d6")
    effects = [effect for weapon in creature.weapons for effect in weapon.unapplied]
    rolled = [word for word in effects if maneuver_in(word) and creature.cmb is not None]
    block.weapons += dict.fromkeys(rolled)
    effects = [word for word in effects if word not in rolled]
    block.unapplied = list(dict.fromkeys((*effects, *creature.unapplied)))
    if unread:
        pieces = some_of(map(quoted, unread), _MOST_UNREAD)
        block.missing.append(f"Could not read {pieces}, so set that with /creature edit")
    saves = {"Fort": "fortitude", "Ref": "reflex", "Will": "will"}
    absent = [label for label, key in {"AC": "ac", "hit points": "hp"}.items() if not lines[key]]
    unsaved = [label for label, key in saves.items() if not lines[key]]
    absent += ["saves"] if len(unsaved) == len(saves) else unsaved
    if not (creature.weapons or lines["melee"] or lines["ranged"]):
        absent.append("weapons")
    if absent:
        block.missing.append(f"No {listed(absent, 'or')} given, so that is left to the GM")


def _defenses(creature: Creature) -> list[str]:
    others = {"touch": creature.touch_ac, "flat-footed": creature.flat_ac}
    aside = ", ".join(f"{label} {ac}" for label, ac in others.items() if ac is not None)
    saves = {"Fort": creature.fort, "Ref": creature.ref, "Will": creature.will}
    resists = [f"{kind} {points}" for kind, points in creature.resist.items()]
    immune = sorted(creature.immune, key=is_applied, reverse=True)
    lists = {"resists": resists, "immune to": immune, "vulnerable to": creature.vulnerable}
    words = (
        creature.ac is not None and f"AC {creature.ac}{f' ({aside})' if aside else ''}",
        creature.max_hp and f"{creature.max_hp} hp",
        creature.constitution is not None and f"Con {creature.constitution or 'none'}",
        *(f"{label} {bonus:+}" for label, bonus in saves.items() if bonus is not None),
        *(f"DR {reduction_text(reduction)}" for reduction in creature.dr),
        *(f"{label} {some_of(kinds)}" for label, kinds in lists.items() if kinds),
    )
    return [word for word in words if isinstance(word, str)]


def _weapon(weapon: Weapon) -> str:
    """Enough to check it against the block."""
    count = f"{weapon.count} " if weapon.count > 1 else ""
    bonuses = "/".join(f"{bonus:+}" for bonus in weapon.bonuses)
    damage = " plus ".join(dice_text(dice) for dice in (weapon.damage, weapon.extra) if dice)
    parts = (count + weapon.name, bonuses, "ranged" * weapon.ranged, damage and f"({damage})")
    return " ".join(filter(None, parts))


def _name_the_rest(block: StatBlock, fields: Fields, attacks: list[str], others: list[str]) -> None:
    """Its special attacks and qualities, by their names alone."""
    said = " ".join((*block.unapplied, *filter(maneuver_in, block.weapons))).lower()
    names, qualities = _names(attacks), _names(others)
    # Pathfinder's SQ is long and seldom bears on a fight, but 3.5 has its defenses there.
    names += ["its special qualities"] if qualities and "cmd" in fields else qualities
    names += ["its spells"] * ("spells" in fields)
    feats = _names(re.split(r",(?![^(]*\))", fields.get("feats", "")))
    names += (feat for feat in feats if _ATTACK_FEATS.match(feat))
    block.abilities = [name for name in dict.fromkeys(names) if name not in said]


def _names(abilities: list[str]) -> list[str]:
    bare = (re.split(r" [+-]?[0-9]|:", without_asides(one).lower())[0].strip() for one in abilities)
    return [name[:40] for name in bare if not _ACCOUNTED_FOR.match(name)]
