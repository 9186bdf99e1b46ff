"""Weapons in the notation that `read_weapons` reads."""

from collections.abc import Iterable
from itertools import groupby

from bot.formats.weapons import needs_no_roll, read_some_weapons
from bot.rules.model.arms import Weapon
from bot.rules.model.dice import BLOWS, dice_text


def weapons_text(weapons: Iterable[Weapon]) -> str:
    text, routine = "", 0
    for weapon in weapons:
        if text:
            later = weapon.routine > routine
            text += ", " if weapon.routine == routine else " or " if later else "; "
        text, routine = text + weapon_text(weapon), weapon.routine
    return text


def weapon_text(weapon: Weapon) -> str:
    """It is written with only those options that its name does not bring."""
    options = [] if weapon.bonuses or needs_no_roll(weapon.name) else ["no roll"]
    options += [f"reach {weapon.feet} ft"] if weapon.feet else []
    mode = ""
    if _read(weapon, mode, options).ranged != weapon.ranged:
        mode = " ranged" if weapon.ranged else " melee"
    usual = _read(weapon, mode, options)
    if weapon.touch and not usual.touch:
        mode += " touch"
    if weapon.long_range:
        options.append(f"range {weapon.range}/{weapon.long_range}")
    elif weapon.range != usual.range:
        options.append(f"range {weapon.range}")
    if _read(weapon, mode, options).ranged != weapon.ranged:
        mode = f" {'ranged' if weapon.ranged else 'melee'}{mode}"
    options += ["no reach"] if usual.reach and not weapon.reach else []
    for flag in ("thrown", "reach", "natural"):
        options += [flag] if getattr(weapon, flag) and not getattr(usual, flag) else []
    blows = [quality for quality in weapon.qualities if quality in BLOWS]
    if blows != [quality for quality in usual.qualities if quality in BLOWS]:
        options += blows
    options += (q for q in weapon.qualities if q not in (*usual.qualities, *BLOWS))
    # The powers in its name come last, and need no repeating.
    named = _read(weapon.but(unapplied=()), mode, options).unapplied
    kept = len(weapon.unapplied) - len(named)
    if weapon.unapplied[kept:] == named:
        weapon = weapon.but(unapplied=weapon.unapplied[:kept])
    return _text(weapon, mode, options)


def _read(weapon: Weapon, mode: str, options: list[str]) -> Weapon:
    read, _ = read_some_weapons(_text(weapon, mode, options))
    return read[0] if read else Weapon(name=weapon.name)


def _text(weapon: Weapon, mode: str, options: list[str]) -> str:
    critical = f"/{weapon.threat}-20" if weapon.threat < 20 else ""
    critical += f"/x{weapon.multiplier}" if weapon.multiplier > 2 else ""
    extra = (dice_text(same) for _, same in groupby(weapon.extra, lambda term: term.kind))
    damage = [dice_text(weapon.damage)] if weapon.damage else []
    # Dice that come first would be read as its damage.
    rest = (*extra, *weapon.unapplied) if damage else (*weapon.unapplied, *extra)
    first, *others = [*damage, *rest] or [""]
    hit = " plus ".join([first + critical, *others])
    head = f"{weapon.count} {weapon.name}" if weapon.count > 1 else weapon.name
    if weapon.bonuses:
        head += " " + "/".join(f"{bonus:+}" for bonus in weapon.bonuses) + mode
    else:
        options = [*mode.split(), *options]
    return " ".join([head, *([f"({hit})"] if hit or not weapon.bonuses else []), *options])
