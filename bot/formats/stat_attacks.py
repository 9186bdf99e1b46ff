"""The attacks of a stat block as one melee and one ranged line, and which weapon is in hand."""

import re

from bot.formats.stat_reading import StatBlock
from bot.formats.stat_tables import Fields
from bot.formats.weapons import masked
from bot.formats.weapons_known import known
from bot.rules.model.traits import SIZES

_WHOLE = re.compile(r"[+-][0-9]+[a-z ]*\(_*\)\.?$")
_GOES_ON = re.compile(r"(?:plus|and|or)\b|[,;(]")
_OLD_HERO_LAB = re.compile(r"/20/x[2-4]\)|and Unarmed Strike [+-]|^Unarmed Strike [^)]*\) and")
_TURNED_ROUND = re.compile(
    r"\b((?:(?:Curve|Spiked|Double) )?(?:\w{0,6}[Bb]ow|Blade|Mace|Sword|Axe|Pick|Flail|Hammer"
    r"|Shield|Dagger|Chain|Gauntlet|Waraxe)), ([A-Z][a-z-]+)\b"
)
"""`Crossbow, Hand`."""
_FOR_ONE_FORM = re.compile(
    r"(^ |(?<=\) )(?:or )?)\(([^()]{1,30})\) ([^()]{1,60}?)(?= [+-][0-9/+-]+ \()"
)
"""`(as a wolf) bite +5`."""
_ADDED_EFFECT = re.compile(r"(?<=\w) \+ (?=[A-Za-z]{2}|[0-9]+d[0-9]+ [a-z])")
"""`1d8+3 + poison`."""


def attack_lines(fields: Fields) -> dict[str, str]:
    """3.5 has both kinds on one line, where each attack says which it is."""
    older = (fields.get(key, "") for key in ("melee", "full attack", "attack"))
    melee = next((line for line in older if line.strip("-* ")), "")
    return {"melee": _one_line(melee), "ranged": _one_line(fields.get("ranged", ""))}


def _is_natural(attack: str) -> bool:
    row = known(re.split(r"\(| [+-][0-9]", attack)[0])
    return bool(row and row.natural) and "unarmed" not in attack.lower()


def _joint(before: str, after: str) -> str:
    """Where a list does not say, claws and teeth strike together, and weapons one at a time."""
    return ", " if _is_natural(before) and _is_natural(after) else " or "


def _one_line(text: str) -> str:
    """A line break is a wrap, a lost comma, or the next item of a list."""
    line = last = ""
    for printed in filter(None, map(str.strip, text.split("\n"))):
        part = re.sub(r"^- ", "", printed)
        if not line or _GOES_ON.match(part) or not _WHOLE.search(masked(line)):
            line += f" or {part}" if line and part != printed else f" {part}"
        else:
            line += (", " if printed[0].islower() else _joint(last, part)) + part
        last = part
    line = _FOR_ONE_FORM.sub(_named, _ADDED_EFFECT.sub(" plus ", line))
    line = _TURNED_ROUND.sub(r"\2 \1", line.strip().removeprefix("weapon "))
    return _from_old_hero_lab(line) if _OLD_HERO_LAB.search(line) else line


def _named(form: re.Match[str]) -> str:
    return f"{'' if form[1] == ' ' else 'or '}{form[3].strip()} {form[2]}"


def _from_old_hero_lab(line: str) -> str:
    """It joins every attack that a creature could make with `and`, and prints a count twice."""
    line = re.sub(r" \((?:from Armor|[A-Z][A-Za-z ,-]*)\)(?= [+-][0-9])", "", line)
    line = re.sub(r"(?<=[0-9]) x[0-9]+(?= \()", "", line)
    attacks = re.split(r"(?<=\)) and ", line)
    joints = ("", *map(_joint, attacks, attacks[1:]))
    return "".join(joint + attack for joint, attack in zip(joints, attacks, strict=True))


def take_in_hand(block: StatBlock) -> None:
    """Picks the weapon that agrees with what the block's Reach has said that it threatens."""
    creature = block.creature
    if creature.reach_weapon:
        held = (at for at, weapon in enumerate(creature.weapons) if weapon.reach)
        block.creature = creature.but(in_hand=next(held, 0))
        return
    if not 0 < creature.reach <= SIZES[creature.size].tall_reach:
        # The printed reach counts the weapon already, so wielding it must not double that.
        creature = creature.but(weapons=tuple(w.but(reach=False) for w in creature.weapons))
    close = (at for at, w in enumerate(creature.weapons) if not (w.reach or w.ranged))
    block.creature = creature.wielding(next(close, 0))
    if block.creature.reach_weapon and block.creature.weapon:
        block.chosen.append(
            f"Reach: took it to wield its {block.creature.weapon.name}. If it does not, set "
            "reach_weapon to no"
        )
