"""Creatures laid out as a table: a spreadsheet's rows, or the columns of the 3.5 SRD."""

import csv
import io
import re
from itertools import islice

from bot.formats.creature_keys import EDIT_KEYS
from bot.rules.words import fold

Fields = dict[str, str]
"""What is printed under each heading that matters, and the `name`, `size` and `type`."""

LONGEST_VALUE = 2000

_NAMES = {"initiative": "init", "strength": "str", "dexterity": "dex", "spd": "speed"}
_NAMES |= {"maneuverability": "maneuver", "flyspeed": "fly", "swimspeed": "swim"}
_NAMES |= {"armour": "armor"}
_NAMES |= {"hitpoints": "hp", "maxhp": "hp", "armorclass": "ac", "constitution": "con"}
_NAMES |= {"fortitude": "fort", "reflex": "ref", "immunities": "immune", "weapon": "weapons"}
_NAMES |= {"touchac": "touch", "flatac": "flat", "flatfooted": "flat", "flatfootedac": "flat"}
_NAMES |= {"ff": "flat", "resistances": "resist", "resistance": "resist", "weakness": "weaknesses"}
_NAMES |= {"vulnerable": "weaknesses", "specialattacks": "special attacks", "sq": "qualities"}
_NAMES |= {"defensiveabilities": "defensive abilities", "fullattack": "full attack"}
_COMBAT = ("hp", "ac", "fort", "ref", "will", "immune", "weapons")
_DEFENSES = {"dr": "DR", "sr": "SR", "resist": "Resist", "weaknesses": "Weaknesses"}
_MODES = ("swim", "climb", "fly", "burrow")
_READ = ("name", "size", "speed", "space", "reach", "cmb", "cmd", "skills", "feats", "maneuver")
_UNREAD = {fold(key) for key in (*EDIT_KEYS, "count")} - {*_READ, *_MODES, *_COMBAT}
"""Columns that a GM might expect to count."""


def spreadsheet_rows(text: str, most: int) -> list[Fields]:
    """A creature on each row, under a row of headings. No more than `most` are read."""
    for delimiter in "\t,;":
        rows = csv.reader(io.StringIO(text), delimiter=delimiter)
        try:
            top = (list(map(_column, row)) for row in islice(rows, 10))
            if columns := next((row for row in top if {"name", "speed"} <= set(row)), None):
                filled = (row for row in rows if any(map(str.strip, row)))
                found = (_row(columns, row) for row in filled if list(map(_column, row)) != columns)
                return list(islice(filter(_is_a_creature, found), most))
        except csv.Error:
            continue
    return []


def _is_a_creature(fields: Fields) -> bool:
    """Not a row of units or of totals."""
    figures = any(re.search("[0-9]", value) for value in fields.values())
    return fold(fields["name"]) not in ("total", "totals") if "name" in fields else figures


def _column(title: str) -> str:
    return _NAMES.get(fold(title), fold(title))


def _row(columns: list[str], row: list[str]) -> Fields:
    cells = (" ".join(cell[:LONGEST_VALUE].split()).removesuffix(".0") for cell in row)
    fields = {column: cell for column, cell in zip(columns, cells, strict=False) if cell}
    for mode in (mode for mode in _MODES if fields.get(mode, "").strip("0- ")):
        # Under Swim, `+8` is the skill and `60` a speed.
        key = "skills" if fields[mode].startswith(("+", "-")) else "speed"
        how = f" ({fields['maneuver']})" if mode == "fly" and "maneuver" in fields else ""
        fields[key] = ", ".join(filter(None, (fields.get(key), f"{mode} {fields[mode]}{how}")))
    if armor := fields.pop("armor", None):
        fields["gear"] = f"{armor} armor"
    _gather_combat(fields)
    if unread := [column for column in fields if column in _UNREAD]:
        fields = {column: cell for column, cell in fields.items() if column not in unread}
        noun = "columns" if len(unread) > 1 else "column"
        fields["unread"] = f"the {noun} {', '.join(unread)}"
    return fields


def _gather_combat(fields: Fields) -> None:
    """Puts columns on the lines where a stat block has them."""
    for column, label in (("touch", "touch"), ("flat", "flat-footed")):
        if column in fields and "ac" in fields:
            fields["ac"] += f", {label} {fields.pop(column)}"
    given = [f"{label} {fields.pop(key)}" for key, label in _DEFENSES.items() if key in fields]
    if defenses := [line for line in given if not line.endswith(" 0")]:
        fields["defenses"] = "; ".join(defenses)
    if (dice := fields.pop("sneakattack", "0").strip("+").removesuffix("d6")) != "0":
        fields["special attacks"] = f"sneak attack +{dice}d6, {fields.get('special attacks', '')}"


def side_by_side(text: str) -> list[str]:
    """The text of each creature, where every line holds a heading and a value for each."""
    lines = (re.split(r"[\t|]", line.strip(" |")) for line in text.split("\n"))
    rows = [[cell.strip(" *") for cell in row] for row in lines if len(row) > 1]
    speeds = next((row[1:] for row in rows if fold(row[0]).rstrip(":") == "speed"), [])
    if len(speeds) < 2 or not all(re.search("[0-9] ?ft", each) for each in speeds):
        return []
    names = rows[0][-len(speeds) :] if not rows[0][0].endswith(":") else [""] * len(speeds)
    figures = [row for row in rows[bool(names[0]) :] if len(row) > len(speeds)]
    return [
        "\n".join((name, *(f"{row[0]} {row[column]}" for row in figures)))
        for column, name in enumerate(names, 1)
    ]
