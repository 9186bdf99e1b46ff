"""Hero Lab's portfolios and XML exports, as the headings of stat blocks.

Both hold the real names of players, so only named attributes are read, and no refusal quotes them.
"""

import io
import re
import zipfile
import zlib
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from bot.formats.stat_tables import LONGEST_VALUE, Fields
from bot.formats.stat_text import check_count, split_blocks
from bot.formats.text import decode
from bot.rules.refusal import Refusal

MAX_UNPACKED = 8_000_000
"""Characters of XML, or bytes that are read from a portfolio. A character takes about 200,000."""

_XML = re.compile(r"\s*<(?:\?xml|document\b|!DOCTYPE document)")
_TOO_BIG = "That holds too much to read. Save only the characters that you need, and try again."
_DAMAGED = "That Hero Lab file is damaged or cut short. Save it again from Hero Lab."
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_ATTRIBUTES = {
    "size": ("size", "name"),
    "space": ("size/space", "value"),
    "reach": ("size/reach", "value"),
    "cmb": ("maneuvers", "cmb"),
    "cmd": ("maneuvers", "cmd"),
    "init": ("initiative", "total"),
    "str": ("attributes/attribute[@name='Strength']/attrvalue", "modified"),
    "dex": ("attributes/attribute[@name='Dexterity']/attrvalue", "modified"),
    "con": ("attributes/attribute[@name='Constitution']/attrvalue", "text"),
    "hp": ("health", "hitpoints"),
    "fort": ("saves/save[@abbr='Fort']", "save"),
    "ref": ("saves/save[@abbr='Ref']", "save"),
    "will": ("saves/save[@abbr='Will']", "save"),
}
_DEFENSES = {"DR": "damagereduction", "Resist": "resistances", "Weaknesses": "weaknesses"}


def is_xml(text: str) -> bool:
    return bool(_XML.match(text)) and "<html" not in text[:500].lower()


def characters_in_xml(text: str) -> list[Fields]:
    """Each character of an export, with its companions, or of a portfolio from an old Hero Lab."""
    root = _parsed(text)
    characters = [each for each in root.iter("character") if each.find("size") is not None]
    blocks = (block.text or "" for block in root.iter("statblock"))
    printed = [text for text in blocks if text.strip()]
    check_count(len(characters) + len(printed))
    if not characters and not printed:
        raise Refusal(
            "I found no Hero Lab character in that XML. Upload the portfolio (.por), or paste "
            "the stat block."
        )
    return [*map(_fields, characters), *(split_blocks(each)[0] for each in printed)]


def characters_in_portfolio(data: bytes) -> list[Fields]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _Portfolio(archive).characters()
    except _ZIP_FAULTS:
        raise Refusal(_DAMAGED) from None


class _Portfolio:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        self.names = set(archive.namelist())
        self.room = MAX_UNPACKED

    def characters(self) -> list[Fields]:
        if "index.xml" not in self.names:
            raise Refusal(
                "That is a zip, Word or Excel file, not a Hero Lab portfolio. Copy the stat "
                "blocks out, or save them as text or CSV."
            )
        entries = list(_parsed(self._unpack("index.xml")).iter("character"))
        check_count(len(entries))
        if not entries:
            raise Refusal("That portfolio holds no character. Save it again from Hero Lab.")
        return [self._character(entry) for entry in entries]

    def _character(self, entry: Element) -> Fields:
        """The text is preferred, since the XML leaves out speeds that a class gives."""
        files = {
            each.get("format"): path
            for each in entry.iterfind("statblocks/statblock")
            if (path := f"{each.get('folder')}/{each.get('filename')}") in self.names
        }
        if "text" in files:
            fields = split_blocks(self._unpack(files["text"]))[0]
        elif "xml" in files:
            fields = characters_in_xml(self._unpack(files["xml"]))[0]
        else:
            raise Refusal("That portfolio was saved without stat blocks. Save it again with them.")
        if name := entry.get("name"):
            doubts = fields.get("chosen", "").splitlines()
            chosen = "\n".join(each for each in doubts if not each.startswith("Name"))
            fields |= {"name": name[:LONGEST_VALUE], "chosen": chosen}
        return fields

    def _unpack(self, name: str) -> str:
        # Other methods unpack without limit, whatever size is asked for.
        if self.archive.getinfo(name).compress_type not in (
            zipfile.ZIP_STORED,
            zipfile.ZIP_DEFLATED,
        ):
            raise Refusal(_DAMAGED)
        with self.archive.open(name) as file:
            data = file.read(self.room + 1)
        self.room -= len(data)
        if self.room < 0:
            raise Refusal(_TOO_BIG)
        return decode(data)


def _parsed(text: str) -> Element:
    if len(text) > MAX_UNPACKED:
        raise Refusal(_TOO_BIG)
    try:
        root: Element = fromstring(text.strip(), forbid_dtd=True)
    except (ParseError, DefusedXmlException, UnicodeError):
        raise Refusal(_DAMAGED) from None
    return root


def _attribute(character: Element, path: str, name: str) -> str:
    found = character.find(path)
    return "" if found is None else found.get(name, "")


def _names(character: Element, *paths: str) -> str:
    return ", ".join(each.get("name", "") for path in paths for each in character.iterfind(path))


def _fields(character: Element) -> Fields:
    fields = {key: _attribute(character, *where) for key, where in _ATTRIBUTES.items()}
    trip = _attribute(character, "maneuvers/maneuvertype[@name='Trip']", "cmd")
    if trip and fields["cmd"]:
        fields["cmd"] += " (can't be tripped)" if trip == "Immune" else f" ({trip} vs. trip)"
    fields["con"] = fields["con"] or _attribute(character, _ATTRIBUTES["con"][0], "modified")
    if fields["will"] and (at_times := _situational(character, "saves/allsaves")):
        fields["will"] += f"; {at_times}"
    skills = (each for each in character.iterfind("skills/skill") if each.get("usable") != "no")
    load = _attribute(character, "encumbrance", "level").lower().removesuffix(" load")
    fields |= {
        "name": character.get("name", ""),
        "type": f"{_names(character, 'types/type')} ({_names(character, 'subtypes/subtype')})",
        "speed": _speed(character),
        "skills": ", ".join(f"{each.get('name')} {each.get('value')}" for each in skills),
        "feats": _names(character, "feats/feat"),
        "senses": _names(character, "senses/special"),
        "immune": ", ".join(_specials(character, "immunities")),
        "defensive abilities": _names(character, "defensive/special"),
        "special attacks": _names(character, "attack/special"),
        "qualities": _names(character, "otherspecials/special"),
        "defenses": "; ".join(
            f"{label} {entry}"
            for label, tag in _DEFENSES.items()
            for entry in _specials(character, tag)
        ),
        "ac": _armor_class(character),
        "ranged": _attacks(character, "ranged"),
        "gear": _names(character, "defenses/armor[@equipped='yes']"),
        "melee": _attacks(character, "melee"),
        "load": load if load in ("medium", "heavy") else "",
    }
    return {key: value[:LONGEST_VALUE] for key, value in fields.items() if value}


def _specials(character: Element, tag: str) -> list[str]:
    """Each as a stat block has it: `Energy Resistance, Fire (10)` is `Fire 10`."""
    names = (s.get("shortname") or s.get("name", "") for s in character.iterfind(f"{tag}/special"))
    label = r"^(?:Damage Reduction|Energy Resistance,|Immunity to|Immune to) ?| \((?:Ex|Su|Sp)\)"
    return [re.sub(r"\(([0-9][^()]*)\)$", r"\1", re.sub(label, "", name[:200])) for name in names]


def _situational(character: Element, path: str) -> str:
    found = character.iterfind(f"{path}/situationalmodifiers/situationalmodifier")
    return "; ".join(modifier.get("text", "") for modifier in found)


def _armor_class(character: Element) -> str:
    labels = {"ac": "", "touch": "touch ", "flatfooted": "flat-footed "}
    figures = ((label, _attribute(character, "armorclass", key)) for key, label in labels.items())
    line = ", ".join(label + figure for label, figure in figures if figure)
    return "; ".join(filter(None, (line, line and _situational(character, "armorclass"))))


def _attacks(character: Element, kind: str) -> str:
    """An attack on each line, the one in hand first."""
    weapons = sorted(character.iterfind(f"{kind}/weapon"), key=lambda w: not w.get("equipped"))
    lines = []
    for weapon in weapons:
        name, bonus = weapon.get("name", ""), weapon.get("attack", "")
        far = weapon.find("rangedattack") if kind == "ranged" else None
        bonus, _, count = (bonus if far is None else far.get("attack", bonus)).partition(" x")
        if count:
            name = f"{count} {name.replace(f' x{count}', '')}"
        damage, plus, extra = weapon.get("damage", "").partition(" plus ")
        hit = "/".join(filter(None, (damage, weapon.get("crit")))) + plus + extra
        feet = "" if far is None else re.sub("[^0-9]", "", far.get("rangeincvalue", ""))
        lines.append(f"{name} {bonus} ({hit}{feet and f', range {feet}'})")
    return "\n".join(lines)


def _speed(character: Element) -> str:
    """The Speed line that Hero Lab would print."""
    feet = _attribute(character, "movement/speed", "value") or _attribute(
        character, "speed", "value"
    )
    base = _attribute(character, "movement/basespeed", "value")
    parts = [f"{feet} ft. ({base} ft. base)" if base else f"{feet} ft."] if feet else []
    for special in character.iterfind("movement/special"):
        parts.append(re.sub(r" \((?:Ex|Su|Sp)\)", "", special.get("name", "")[:100]))
    return ", ".join(parts)
