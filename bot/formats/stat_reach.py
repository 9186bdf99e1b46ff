"""The Space and Reach of a stat block, and the weapons that change what it threatens."""

import re
from typing import NamedTuple

from bot.formats.creature_keys import show_value
from bot.formats.stat_attacks import attack_lines
from bot.formats.stat_markup import without_asides
from bot.formats.stat_reading import StatBlock
from bot.formats.stat_tables import Fields
from bot.rules.model.grid import FEET
from bot.rules.model.traits import SIZES
from bot.rules.words import quoted

_REACH_WEAPON = re.compile(
    r"long ?spear|glaive|guisarme|\blance|ranseur|bardiche|bec de corbin|lucerne hammer"
    r"|horsechopper|fauchard|naginata|\bbill\b|\bpike\b|reach weapon|polearm|long(?:axe|hammer)"
    r"|sarissa|boarding gaff|flailpole"
)
_CHAIN = re.compile(r"spiked chain")
"""It has reach in 3.5 and not in Pathfinder, and strikes close by as well."""
_WHIP = re.compile(r"(?!.*\b(?:and|or|tail|tentacle|vine|tongue)s?\b).*\bwhips?\b")
_PASSING = re.compile(r"\b(?:when|while|if|lunge|enlarged?|form)\b")
_ALWAYS_READY = re.compile(
    r"\b(?:bite|claw|slam|gore|talon|tentacle|hoof|hooves|sting|wing|tail|pincer|spike)s?\b"
    r"|spiked gauntlet"
)
_LENGTH = re.compile(
    r"((?:[0-9]{1,4}[ -]+)?[0-9]/[0-9]|[0-9]{1,9}(?:\.[0-9]{1,9})?)"
    r"[ -]?(?:ft|feet|foot|'|$|[(,;])",
    re.I,
)
_FEET = re.compile(r"([0-9]{1,4})[ -]?(?:ft\b\.?|feet|')")
_LONGEST_LINE = 200
_WIDEST = 500
"""Feet. More than this is a misprint."""


class _Longer(NamedTuple):
    feet: int
    means: str


def read_space(block: StatBlock, fields: Fields) -> None:
    printed, size, swarm = fields.get("space"), block.creature.size, block.creature.swarm
    if swarm:
        block.take("space", "10")
    printed = printed and re.sub(r"^([0-9]),(?=5\b)", r"\1.", printed[:_LONGEST_LINE])
    length = _LENGTH.match(printed or "")
    took = length is not None and block.take("space", length[1])
    if not took and length and _take_the_most(block, "space", length[1]):
        return
    space = show_value(block.creature, "space")
    if not took and printed is not None:
        block.note_missing("Space", printed, f"using {space}")
    elif not took:
        block.read.append(f"space {space} ({'as a swarm' if swarm else 'by size'})")
    elif block.creature.space < SIZES[size].space:
        block.read.append(f"space {space} (as printed, though small for a {size.title()} creature)")
    else:
        block.read.append(f"space {space}")
    if took and len(_FEET.findall(printed or "")) > 1:
        block.skipped.append(f"all but the first figure of Space {quoted(printed or '')}")


def _take_the_most(block: StatBlock, key: str, printed: str) -> bool:
    """For a length that is more than a creature can have, takes the most that it can."""
    if not printed.isdecimal() or int(printed) > _WIDEST or int(printed) % FEET:
        return False
    for feet in range(int(printed), 0, -FEET):
        if block.take(key, str(feet)):
            block.missing.append(
                f"{key.title()}: {printed} ft is over the limit, so using {feet} ft"
            )
            return True
    return False


def read_reach(block: StatBlock, fields: Fields) -> None:
    printed, row = fields.get("reach"), SIZES[block.creature.size]
    melee = " ".join(without_asides(attack_lines(fields)["melee"]).lower().split())
    if block.creature.swarm:
        block.take("reach", "0")
    length = _LENGTH.match(printed or "")
    if printed and length and block.take("reach", length[1]):
        others = printed[length.end(1) : _LONGEST_LINE].lower()
        if not _take_longer(block, others, melee, fields):
            _take_wielded(block, melee, fields, "")
    elif length and _take_the_most(block, "reach", length[1]):
        return
    elif printed is None and row.tall_reach == row.long_reach:
        _take_wielded(block, melee, fields, " (by size)")
    else:
        reach = show_value(block.creature, "reach")
        like = (
            "by size" if row.tall_reach == row.long_reach else "as for a tall creature of its size"
        )
        block.note_missing("Reach", printed, f"using {reach}, {like}")
        _take_wielded(block, melee, fields, None)


def _longer_reaches(printed: str) -> list[_Longer]:
    """Each of `(10 ft. with bite, tail 15 ft.)`, the longest first."""
    found = []
    for part in re.split(r"[;()]|(?:,| and| or)(?= [0-9])|(?<=ft\.),|(?<=ft),", printed):
        if feet := _FEET.search(part):
            words = " ".join(_FEET.sub("", part).split()).removeprefix("ft").strip(" .,/")
            linked = not words or re.match("with|w/|for|using|when|while|if|in ", words)
            found.append(_Longer(int(feet[1]), words if linked else f"with {words}"))
    return sorted(found, reverse=True)


def _take_longer(block: StatBlock, printed: str, melee: str, fields: Fields) -> bool:
    """Applies the longest reach that threatens, if one is longer than the natural reach."""
    natural = block.creature.reach
    for feet, means in _longer_reaches(printed):
        if feet <= natural:
            break
        weapon = _REACH_WEAPON.search(means) or _CHAIN.search(means)
        if _WHIP.match(means):
            block.skipped.append(f"its reach of {feet} ft with a whip, which threatens nothing")
        elif weapon and feet == 2 * natural:
            _wield(block, weapon[0], melee, fields)
            return True
        elif means and not _PASSING.search(means) and block.take("reach", str(feet)):
            block.read.append(f"reach {feet} ft ({means}, its longest; {natural} ft otherwise)")
            return True
        else:
            block.skipped.append(f"{quoted(f'{feet} ft {means}'.strip())} under Reach")
    return False


def _take_wielded(block: StatBlock, melee: str, fields: Fields, origin: str | None) -> None:
    """Reads a reach weapon that is named only among the attacks. The first attack is in hand."""
    weapon = _REACH_WEAPON.search(re.split(r",|;| or ", melee)[0])
    if weapon and block.creature.reach:
        tall = SIZES[block.creature.size].tall_reach
        if block.creature.reach == 2 * tall:
            # The printed reach counts the weapon already.
            block.take("reach", str(tall))
        _wield(block, weapon[0], melee, fields)
        block.chosen.append(
            f"Reach: took it to wield its {weapon[0]}. If it does not, set reach_weapon to no"
        )
        return
    if origin is not None:
        block.read.append(f"reach {block.creature.reach} ft{origin}")
    chain = None if "cmd" in fields else _CHAIN.search(melee)
    if spare := _REACH_WEAPON.search(melee) or chain:
        block.skipped.append(f"its {spare[0]}: set reach_weapon to yes if it wields that")


def _wield(block: StatBlock, weapon: str, melee: str, fields: Fields) -> None:
    """A sword that is drawn instead of the reach weapon is no threat; a bite or spikes are."""
    close = bool(
        not melee
        or _CHAIN.match(weapon)
        or _ALWAYS_READY.search(melee)
        or re.search(r"improved\sunarmed", fields.get("feats", ""), re.I)
    )
    block.creature = block.creature.but(reach_weapon=True, close_weapon=close)
    natural = block.creature.reach
    inside = f"and {natural} ft without it" if close else f"and nothing within {natural} ft"
    block.read.append(f"reach {2 * natural} ft with its {weapon} ({inside})")
