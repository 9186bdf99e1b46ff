"""The labelled lines of a block: armor, hit points, speeds, abilities, skills and senses."""

import re
from collections.abc import Mapping

from bot.formats.defense_values import entries, short
from bot.formats.stat_reading import StatBlock
from bot.rules.model.traits import Ability, Feat, Skill, modifier_of
from bot.rules.words import listed, quoted

Lines = Mapping[str, str]

_ABILITY = r"\b(STR|DEX|CON|INT|WIS|CHA)[a-z]*"
_SIGNED = r"[+-] ?[0-9]{1,2}(?![0-9])"
_SCORE = re.compile(rf"(?<![0-9+-])([0-9]{{1,2}})(?![0-9])(?: ?\(({_SIGNED}|0)\))?")
_ROW = re.compile(rf"{_ABILITY}:? ?([0-9]{{1,2}}) ?({_SIGNED}|0) ?([+-]? ?[0-9]{{1,2}})\b", re.I)
_FEET = r"([0-9]{1,4}) ?(?:ft\b\.?|feet\b|'|(?=$| \())"
_MODES = ("fly", "swim", "climb", "burrow")
_MODE = rf"(?:walk|{'|'.join(_MODES)})"
_SPEED = re.compile(rf"({_MODE}(?: or {_MODE})?)?(?:m?ing)?(?: speed)? ?{_FEET} ?(.*)")
_SKILLS = (Skill.ACROBATICS, Skill.ATHLETICS, Skill.PERCEPTION, Skill.STEALTH)
_SCORES = (Ability.STRENGTH, Ability.DEXTERITY, Ability.CONSTITUTION)
_BY_LETTERS = {ability[:3].lower(): ability for ability in Ability}


def read_armor_and_hit_points(block: StatBlock, lines: Lines) -> None:
    for key, label, words in (("ac", "AC", "AC {}"), ("hp", "Hit points", "{} hp")):
        printed = lines.get(key, "")
        # A summoned spirit's is a sum: `11 + the level of the spell`.
        found = re.match(
            r"([0-9]{1,3},[0-9]{3}|[0-9]{1,5})(?! ?(?:[0-9+]|d[0-9]|plus))(.*)", printed
        )
        if not (found and block.take(key, figure := found[1].replace(",", ""))):
            block.note_missing(label, printed, "that is left to the GM")
            continue
        block.defenses.append(words.format(figure))
        rest = re.sub(r"\([0-9d +-]+\)|\([^()0-9]*\)" if key == "hp" else "$^", "", found[2])
        if re.search("[0-9]", rest):
            block.unapplied.append(short(f"{label} {printed}"))


def read_speeds(block: StatBlock, lines: Lines) -> None:
    printed, read = lines.get("speed", "").lower(), set[str]()
    for part in entries(printed, r"[,;]|(?<=ft\.) (?=[a-z]+ [0-9])"):
        found = _SPEED.fullmatch(part)
        modes = (found[1] or "walk").split(" or ") if found else [""]
        key = "speed" if modes[0] == "walk" else modes[0]
        remark = re.sub(r"\(?hover\)?|[ .]+$", "", found[3]).strip() if found else ""
        # One with a remark holds only at times, but a creature needs some walking speed.
        at_times = remark and key != "speed"
        if not found or at_times or key in read or not block.take(key, found[2]):
            block.skipped.append(f"{quoted(part)} under Speed")
            continue
        read.add(key)
        block.read.append(f"{key} {found[2]} ft")
        if "hover" in found[3]:
            block.take("feats", f"+{Feat.HOVER}")
        if remark or modes[1:]:
            block.chosen.append(f"Speed: took {key} {found[2]} ft from {quoted(part)}")
    if "speed" not in read:
        if read:
            block.take("speed", "0")
        block.note_missing("Speed", "" if read else printed, f"it walks {block.creature.speed} ft")


def read_abilities(block: StatBlock, lines: Lines) -> None:
    """The scores, and the saves, initiative and Perception that follow from them."""
    scores, saves = _ability_table(block, lines.get("abilities", ""))
    if lacking := [ability for ability in Ability if ability not in scores]:
        label = listed(lacking) if scores else "Ability scores"
        block.note_missing(label, lines.get("abilities"), "that is left to the GM")
    for ability in _SCORES:
        if ability in scores and block.take(ability, str(scores[ability])):
            block.read.append(f"{ability[:3]} {scores[ability]}")
    given = set[Ability]()
    for part in entries(lines.get("saves", "").replace("None", "").strip("-")):
        if found := re.fullmatch(rf"{_ABILITY}:? ?({_SIGNED})", part, re.IGNORECASE):
            ability = _BY_LETTERS[found[1].lower()]
            if ability in given:
                block.chosen.append(f"{ability} save: took the last of several, {found[2]}")
            given.add(ability)
            saves[ability] = _number(found[2])
        else:
            block.note_missing("Saving throw", part, "the bare modifier is used")
    words = ", ".join(f"{name[:3]} {saves[name]:+}" for name in Ability if name in saves)
    if words and block.take("saves", words):
        block.defenses.append(f"saves {words}")
    printed = re.match(_SIGNED, lines.get("initiative", ""))
    bonus = _number(printed[0]) if printed else modifier_of(scores.get(Ability.DEXTERITY, 10))
    block.take("initiative_bonus", str(bonus))
    block.read.append(f"Init {block.creature.initiative_bonus:+}")
    # A creature keeps no Wisdom to fall back on.
    if Ability.WISDOM in scores:
        block.take("perception", str(modifier_of(scores[Ability.WISDOM])))


def _ability_table(block: StatBlock, text: str) -> tuple[dict[Ability, int], dict[Ability, int]]:
    """The scores and the saves, from a row for each or from a row of names over one of scores."""
    rows = {_BY_LETTERS[name.lower()]: figures for name, *figures in _ROW.findall(text)}
    if not rows:
        names = [_BY_LETTERS[name.lower()] for name in re.findall(_ABILITY, text, re.IGNORECASE)]
        cells = _SCORE.findall(text)
        if len(cells) == len(names):
            rows = {name: [*cell, ""] for name, cell in zip(names, cells, strict=True)}
    scores, saves = {}, {}
    for ability, (score, modifier, save) in rows.items():
        scores[ability] = int(score)
        own = modifier_of(int(score))
        saves[ability] = _number(save) if save else own
        if modifier and _number(modifier) != own:
            block.chosen.append(f"{ability}: took {score}, which does not give {modifier}")
        elif own < 0 and save == str(-own):
            saves[ability] = own
            block.chosen.append(f"{ability} save: took {own} from {save}, which has no sign")
    return scores, saves


def _number(text: str) -> int:
    return int(text.replace(" ", ""))


def read_proficiency(block: StatBlock, lines: Lines) -> None:
    rating = lines.get("challenge", "")
    printed = re.search(r"PB \+? ?([0-9]+)", f"PB {lines.get('proficiency')} {rating}")
    level = re.match("[0-9]{1,2}", rating)
    bonus = printed[1] if printed else str(2 + max(0, int(level[0]) - 1) // 4) if level else ""
    if block.take("proficiency", bonus):
        block.read.append(f"proficiency +{bonus}")
    else:
        block.note_missing("Challenge", rating, "its proficiency bonus counts as +2")


def read_skills(block: StatBlock, lines: Lines) -> None:
    others = []
    for part in entries(lines.get("skills", ""), r"[,;]|(?<=[0-9]) (?=[A-Z])"):
        found = re.fullmatch(rf"([a-z]+):? ?({_SIGNED})( \(.*\))?", part.lower())
        if found and found[1] in _SKILLS and block.take(found[1], found[2]):
            block.read.append(f"{found[1].title()} {_number(found[2]):+}")
            others += [quoted(part)] if found[3] else []
        elif part.lower().startswith(_SKILLS):
            block.note_missing("Skill", part, "the bare modifier is used")
        else:
            others.append(short(re.sub(rf" ?{_SIGNED}", "", part)))
    block.skipped += others


def read_senses(block: StatBlock, lines: Lines) -> None:
    for part in entries(lines.get("senses", "").lower(), r"[,;]| (?=passive)"):
        found = re.fullmatch(rf"(darkvision|blindsight|tremorsense|truesight) {_FEET}(.*)", part)
        if found and found[1] == "truesight":
            block.take("see_in_darkness", "yes")
            block.take("see_invisibility", "yes")
            block.read.append("truesight (sees in darkness, and the invisible)")
            block.unapplied.append(f"the {found[2]} ft limit of truesight")
        elif found and block.take(found[1], found[2]):
            block.read.append(f"{found[1]} {found[2]} ft")
            if remark := found[3].strip(" ."):
                block.unapplied.append(short(f"{found[1]} {remark}"))
        elif not part.startswith("passive perception") and part.strip("-"):
            block.skipped.append(f"{quoted(part)} under Senses")
    if unused := [key for key in ("languages", "gear") if lines.get(key, "").strip("-")]:
        block.skipped.append(f"its {listed(unused)}")
