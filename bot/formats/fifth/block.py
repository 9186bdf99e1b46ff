"""A 5e stat block as a creature, with the account of it."""

import re
from collections.abc import Sequence

from bot.formats.creature_keys import build_creature
from bot.formats.fifth import figures
from bot.formats.fifth.attacks import read_attacks
from bot.formats.fifth.defenses import read_defenses
from bot.formats.fifth.finding import Found, find_blocks
from bot.formats.fifth.multiattack import read_multiattack
from bot.formats.fifth.parts import ATTACK, Entry, parts_of, without_variants
from bot.formats.stat_reading import Origin, StatBlock
from bot.rules.games.dnd5e import EDITIONS
from bot.rules.model.traits import Feat
from bot.rules.words import fold, quoted

_ORIGIN = Origin("5e", ("saves", "proficiency", "multiattack", "resistant"))
_GAME = EDITIONS[-1]
"""Both editions read the same figures, and a creature takes its table's on arrival."""
_FEATS = {fold(feat): feat for feat in _GAME.feats}
_OWN_TURN = ("traits", "actions", "bonus actions", "reactions")
_MAGIC_WEAPONS = re.compile(r"weapon attacks are magical")
_ABILITY_TABLE = re.compile(r"(?i)\bSTR(?: DEX CON| [0-9]+ \(?[+-])")
_BASE_DC, _USUAL_PROFICIENCY = 8, 2


def read_fifth_blocks(text: str) -> list[StatBlock]:
    """None if the text is not of 5e."""
    return [_read(found) for found in find_blocks(text)]


def _read(found: Found) -> StatBlock:
    block = StatBlock(build_creature({"name": "Creature"}, _GAME), origin=_ORIGIN)
    block.take_name(found.name)
    if found.name and found.run_on:
        block.chosen.append(f"Name: took {quoted(found.name)} from the end of a longer text")
    block.take_size(found.size)
    if found.sizes:
        block.chosen.append(f"Size: took {found.size.title()} from {quoted(found.sizes)}")
    if found.swarm and block.take("swarm", "yes"):
        block.read.append("swarm")
    text = found.text
    if tables := list(_ABILITY_TABLE.finditer(text))[1:]:
        text = text[: tables[0].start()]
        block.missing.append("Another block follows it with no Armor Class, and is not read")
    lines, entries = parts_of(text)
    for read_part in (
        figures.read_armor_and_hit_points,
        figures.read_speeds,
        figures.read_abilities,
        figures.read_proficiency,
        figures.read_skills,
        figures.read_senses,
        read_defenses,
    ):
        read_part(block, lines)
    _read_entries(block, without_variants(entries))
    if len(ATTACK.findall(text)) > sum(bool(ATTACK.search(entry.text)) for entry in entries):
        block.missing.append("An attack has no name of its own, so set it with /creature edit")
    block.read += block.creature.feats
    return block


def _read_entries(block: StatBlock, entries: Sequence[Entry]) -> None:
    # A block typed by hand may have no heading over its actions.
    attacks = [e for e in entries if e.section in ("traits", "actions") and ATTACK.match(e.text)]
    magic = any(_MAGIC_WEAPONS.search(entry.text) for entry in entries)
    read_attacks(block, attacks, magic)
    block.read += ["magic weapons"] * magic
    left = []
    for entry in entries:
        if entry.section not in _OWN_TURN:
            left.append(f"its {entry.section}")
        elif entry not in attacks and not _applied(block, entry):
            left.append(entry.name)
    block.abilities = list(dict.fromkeys(left))


def _applied(block: StatBlock, entry: Entry) -> bool:
    """Takes what it can from a trait or an action, and says whether that was all of it."""
    name, creature = fold(entry.name), block.creature
    if name == "multiattack" and not creature.multiattack:
        read_multiattack(block, entry.text)
        block.unapplied += [f"Multiattack's {quoted(entry.aside)}"] if entry.aside else []
        return True
    if name in _FEATS:
        return block.take("feats", f"+{_FEATS[name]}") and not entry.aside
    if name == fold(Feat.SNEAK_ATTACK) and (dice := re.search(r"[0-9]+d6\b", entry.text)):
        taken = block.take("sneak_attack", dice[0])
        block.weapons += [f"sneak attack +{dice[0]}"] * taken
        return taken
    dc = re.search(r"spell save DC ([0-9]{1,2})\b", entry.text)
    if dc and creature.spellcasting is None:
        modifier = int(dc[1]) - _BASE_DC - (creature.proficiency or _USUAL_PROFICIENCY)
        block.take("spellcasting", str(modifier))
        block.read.append(f"spell save DC {dc[1]}")
    return name == "magicweapons" and bool(_MAGIC_WEAPONS.search(entry.text))
