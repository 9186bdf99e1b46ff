"""Resistances, immunities and vulnerabilities."""

import re
from collections.abc import Mapping

from bot.formats.defense_values import entries, short
from bot.formats.stat_reading import StatBlock
from bot.formats.values import some_of
from bot.rules.combat.wounds import NONMAGICAL
from bot.rules.model.dice import BLOWS

DAMAGE_KINDS = (
    *BLOWS,
    *("acid", "cold", "fire", "force", "lightning", "necrotic", "poison", "psychic", "radiant"),
    "thunder",
)
CONDITIONS = (
    *("blinded", "charmed", "deafened", "exhaustion", "frightened", "grappled", "incapacitated"),
    *("invisible", "paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned"),
    "unconscious",
)
_LABELS = {"resistant": "resists", "immune": "immune to", "vulnerable": "vulnerable to"}
_MUNDANE = re.compile(
    r"(?: damage)? (?:from|by) non-? ?magic(?:al)?(?: weapon)? (?:attacks|weapons)(.*)"
    r"|(?: damage)? that is non-?magical(.*)|^non-?magical "
)
_METALS = re.compile("silver|adamantine|cold iron")


def read_defenses(block: StatBlock, lines: Mapping[str, str]) -> None:
    for key, label in _LABELS.items():
        kinds: list[str] = []
        for clause in entries(lines.get(key, "").lower().strip("-"), ";"):
            applied, left = _clause(clause, mundane_counts=key != "vulnerable")
            kinds += applied
            block.unapplied += (short(f"{label} {words}") for words in left)
        if kinds and block.take(key, ", ".join(kinds)):
            words = ", ".join(kinds).replace(
                ", ".join(f"{NONMAGICAL} {blow}" for blow in BLOWS), "nonmagical attacks"
            )
            block.defenses.append(f"{label} {some_of(words.split(', '), 20)}")


def _clause(clause: str, mundane_counts: bool) -> tuple[list[str], list[str]]:
    """The kinds that always hold, and the words about those that do not."""
    mundane = _MUNDANE.search(clause) if mundane_counts else None
    but = (mundane[1] or mundane[2] or "") if mundane else ""
    metals = _METALS.findall(but)
    bare = _MUNDANE.sub("", clause) if mundane and (metals or not but) else clause
    items = [item.removesuffix(" damage") for item in entries(bare, ",| and ") if item != "none"]
    known = [item for item in items if item in (*DAMAGE_KINDS, *CONDITIONS)]
    others = [item for item in items if item not in known]
    if any(item.startswith(DAMAGE_KINDS) for item in others):
        # What is said of the last kind may be meant of them all.
        return [], [clause]
    applied = [f"{NONMAGICAL} {kind}" if mundane and kind in BLOWS else kind for kind in known]
    return applied, [*others, *(f"nonmagical attacks: the exception for {m}" for m in metals)]
