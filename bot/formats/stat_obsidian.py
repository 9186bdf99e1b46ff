"""The Pathfinder layout of Obsidian's Fantasy Statblocks, written out as a printed stat block.

It looks like YAML, but notes that people share often have colons and brackets that YAML forbids.
"""

import re
from itertools import islice

_FENCED = re.compile(r"^(?:```|~~~) ?statblock[^\S\n]*\n(.*?)(?=^```|^~~~|\Z)", re.M | re.S)
_ITS_OWN_KEY = re.compile(r"^(?:pf1e_stats|Monster_CR):", re.M)
_ENTRY = re.compile(r"^([A-Za-z][\w-]{0,40}):(.*(?:\n[ \t-].*)*)", re.M)
_HEADINGS = {
    "ini": "Init",
    "senses": "Senses",
    "ac": "AC",
    "hp": "hp",
    "saves": "Saves",
    "defensive_abilities": "Defensive Abilities",
    "dr": "DR",
    "immune": "Immune",
    "resist": "Resist",
    "sr": "SR",
    "weak": "Weaknesses",
    "speed": "Speed",
    "melee": "Melee",
    "ranged": "Ranged",
    "space": "Space",
    "reach": "Reach",
    "special_attacks": "Special Attacks",
    "pf1e_stats": "Str",
    "bab": "Base Atk",
    "cmb": "CMB",
    "cmd": "CMD",
    "feats": "Feats",
    "skills": "Skills",
    "special_qualities": "SQ",
    "gear": "Gear",
    "ecology": "Treasure",
}


def obsidian_blocks(text: str, most: int) -> list[str]:
    """The text of each creature in a note, or none if it is not such a note."""
    if not _ITS_OWN_KEY.search(text):
        return []
    text = text.replace("\r\n", "\n")
    fenced = [found[1] for found in islice(_FENCED.finditer(text), most)]
    # The keys may be in the note's own properties, or have been copied without their fence.
    bodies = [body for body in fenced if _ITS_OWN_KEY.search(body)]
    return [_printed(body) for body in bodies or [text]]


def _plain(value: str) -> str:
    """One line, from a quoted text or a list of names and descriptions."""
    lines = (re.sub(r"^[\s-]*name:.*|^\s*desc:|^\s+- ", "", line) for line in value.split("\n"))
    return ", ".join(filter(None, (line.strip().strip("\"'") for line in lines)))


def _printed(body: str) -> str:
    keys = {key.lower(): _plain(value) for key, value in reversed(_ENTRY.findall(body))}
    scores = re.sub(r"None|null", "-", keys.get("pf1e_stats", "")).strip("[]").split(",")
    if len(scores) >= 3:
        keys["pf1e_stats"] = "{}, Dex {}, Con {}".format(*(s.strip(" \"'") for s in scores))
    if "ac" in keys:
        keys["ac"] = re.sub(r"(?<=[(,]) ?([a-z][a-z .]*) ([+-][0-9]+)", r" \2 \1", keys["ac"])
    for key, more in (("hp", "hp_extra"), ("saves", "saves_other")):
        if key in keys and keys.get(more):
            keys[key] += f"; {keys[more]}"
    kind = " ".join(keys.get(key, "") for key in ("size", "type", "subtype"))
    lines = [f"{heading} {keys[key]}" for key, heading in _HEADINGS.items() if keys.get(key)]
    return "\n".join((f"{keys.get('name', '')} CR 1", kind, *lines))
