"""A stat block's defenses, wherever its layout has them, as the lines that Pathfinder prints."""

import re
from collections import defaultdict

from bot.formats.defense_values import entries
from bot.formats.stat_tables import Fields

_ENERGY = r"(?:acid|cold|electricity|fire|sonics?)"
_HARMS = (
    rf"(?:{_ENERGY}|poisons?|diseases?|(?:magic(?:al)? )?sleep|paralysis|petrification|charm|fear"
    r"|stun(?:ning)?|polymorph(?:ing)?|critical hits|sneak attacks?|flanking|mind[- ]affecting"
    r"|energy drain|death|weapon damage|piercing|slashing|bludgeoning)(?: effects| damage)?"
)
_AND = r"(?:,? and |, )"
_LABELLED = {
    "dr": r"DR|Damage Reduction",
    "sr": r"SR|Spell Resistance",
    "resist": r"Resist(?:ances?)?",
    "weaknesses": r"Weakness(?:es)?|Vulnerabilities",
}
_AMONG_QUALITIES = [
    ("dr", r"\b(?:DR|damage reduction):? \(?([0-9]+ ?/[^,;()]*)(?:\)|( \([^()]*\)))?"),
    ("sr", r"\b(?:SR|spell resistance):? \(?([0-9]+)\)?"),
    (
        "resist",
        rf"\b(?:energy )?resist(?:ances?)?:?(?: to)? ((?:{_ENERGY}(?: [0-9]+)?(?:{_AND}| )){{0,9}}"
        rf"{_ENERGY} [0-9]+)",
    ),
    ("resist", rf"\b(?:energy )?resistance, ({_ENERGY}) \(([0-9]+)\)"),
    ("resist", rf"\b({_ENERGY}) resistance \(?([0-9]+)\)?"),
    ("immune", rf"\bimmun(?:e|ity|ities) to ({_HARMS}(?:{_AND}{_HARMS}(?=[,;]| and|$))*[^,;]*)"),
    ("immune", r"\bimmun(?:e|ity|ities) to ([^,;]*)"),
    ("immune", rf"\b({_ENERGY}|magic) immunity"),
    ("weaknesses", rf"\bvulnerab(?:le|ility) to ([^,;]*(?:{_AND}{_ENERGY}(?=[,;]|$))*)"),
    ("weaknesses", rf"\b({_ENERGY}) vulnerability"),
    (
        "defensive_abilities",
        r"\b((?:fast healing|regeneration|hardness) \(?[0-9]+\)?(?: \([^()]*\))?|(?:orc )?ferocity"
        r"|amorphous|(?:undead|construct|ooze|elemental|swarm) traits)",
    ),
]
_PATTERNS = [(key, re.compile(pattern, re.I)) for key, pattern in _AMONG_QUALITIES]
_APPLIED = [(key, pattern) for key, pattern in _PATTERNS if key != "defensive_abilities"]
_Patterns = list[tuple[str, re.Pattern[str]]]
_READ_ELSEWHERE = re.compile(r"all[ -]{0,2}a?round vision|improved uncanny dodge", re.I)
_ALL_OF = re.compile(r", (?:and (?=[a-z])|(?=[a-z ]+,? and [a-z]))")
"""The commas of `DR 20/cold iron, epic, and good`."""
_KIND_OF_ABILITY = re.compile(r" \((?:Ex|Su|Sp)\)")


def _flat(text: str) -> str:
    return _KIND_OF_ABILITY.sub("", " ".join(text.split()))


def defense_lines(fields: Fields) -> tuple[dict[str, str], list[str]]:
    """The lines under the keys of `read_combat_lines`, and the qualities that are no defense."""
    found = defaultdict[str, list[str]](list)
    for line in _flat(fields.get("defenses", "")).split("; "):
        for key, label in _LABELLED.items():
            if value := re.fullmatch(rf"(?:{label})(?![a-z]):? ?(.*)", line, re.I):
                found[key].append(re.sub(r"^\((.*)\)$", r"\1", value[1]))
                break
        else:
            found["defensive_abilities"].append(line)
    found["immune"].append(_flat(fields.get("immune", "")))
    _pull(_flat(fields.get("senses", "")), found)
    others = _pull(_flat(fields.get("qualities", "")), found)
    abilities = entries(_pull(_flat(fields.get("defensive abilities", "")), found, _APPLIED))
    found["defensive_abilities"] += (one for one in abilities if not _READ_ELSEWHERE.match(one))
    found["resist"] = [_each_with_its_points(line) for line in found["resist"]]
    found["dr"] = [_ALL_OF.sub(" and ", line) for line in found["dr"]]
    lines = {key: ", ".join(p for p in parts if p.strip("-; ")) for key, parts in found.items()}
    return lines | _figures(fields), list(entries(others))


def _pull(text: str, found: dict[str, list[str]], patterns: _Patterns = _PATTERNS) -> str:
    """Moves the defenses out of a list of qualities, where 3.5 has them, and gives the rest."""
    for key, pattern in patterns if text else ():
        found[key] += (" ".join(filter(None, m.groups())) for m in pattern.finditer(text))
        text = pattern.sub(",", text)
    return text


def _each_with_its_points(line: str) -> str:
    """`acid, cold, and fire 10` is 10 of each, and a PDF loses the comma in `cold 10 fire 10`."""
    line = re.sub(rf"(?i)\(([0-9]+)\) to ({_ENERGY})(?: damage)?", r"\2 \1", line)
    line = re.sub(rf"(?i)(?<=[0-9]) (?={_ENERGY} [0-9])", ", ", line.removeprefix("to "))
    shared = rf"(?i)({_ENERGY}),(?: and)? (?=(?:{_ENERGY}{_AND}){{0,4}}{_ENERGY} [0-9])"
    return re.sub(shared, r"\1 and ", line)


def _figures(fields: Fields) -> dict[str, str]:
    lines = {
        "ac": re.sub(r"\s*AC Breakdown:? (.*)", r" (\1)", fields.get("ac", "")),
        "hp": fields.get("hp", ""),
        "fortitude": fields.get("fort", ""),
        "reflex": fields.get("ref", ""),
        "will": fields.get("will", ""),
        "size": fields.get("size", ""),
        "type": fields.get("type", ""),
    }
    # Under AC come only its other figures, each perhaps on its own line.
    lines["ac"] = re.split(r"\n(?!(?:- )?(?:Touch|Flat|FF))(?=[A-Z][a-z]+:? )", lines["ac"])[0]
    lines["ac"] = re.sub(r"\n+(?:- )?(?=Touch|Flat|FF)", ", ", lines["ac"])
    if not lines["hp"] and (hp := re.search(r"\(([0-9,]+) ?hp\)", fields.get("hit dice", ""))):
        lines["hp"] = hp[1]
    for save in ("fortitude", "reflex", "will"):
        # A character sheet's row goes on with the parts of the total.
        lines[save] = re.sub(r"^([+-]?[0-9]+)(?: [+-]?[0-9]+)+$", r"\1", lines[save])
    con = re.sub(r"(?i)^(?:null|none|n/a)", "-", fields.get("con", ""))
    if score := re.match(r"(?:[0-9]+ ?/ ?)?([0-9]+\b|-+(?! ?[0-9])|Ø)", con):
        lines["constitution"] = score[1]
    elif con:
        lines["constitution"] = con.partition(",")[0]
    return {key: _flat(line) for key, line in lines.items()}
