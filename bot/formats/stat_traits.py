"""The senses, traits and feats in a stat block that the rules use."""

import re

from bot.formats.auras import AURA, aura_text, read_aura
from bot.formats.stat_markup import without_asides
from bot.formats.stat_reading import StatBlock
from bot.formats.stat_tables import Fields
from bot.rules.model.sheet import FAR_SENSES, MOST_AURAS, Aura
from bot.rules.model.traits import Condition, Feat
from bot.rules.refusal import Refusal

_ABILITIES = (
    Feat.EARTH_GLIDE,
    Feat.EVASION,
    Feat.IMPROVED_EVASION,
    Feat.IMPROVED_UNCANNY_DODGE,
    Feat.SNEAK_ATTACK,
    Feat.UNCANNY_DODGE,
    Feat.WOODLAND_STRIDE,
)
"""What a block lists among its qualities, not its feats."""
_MARK = r"(?-i:[A-Z]{1,5}|[0-9])?"
"""Raised letters after a feat, such as B or APG, which are pasted as plain ones."""
_USUAL_DARKVISION, _DRAGON_DARKVISION = 60, 120
_DRAGON_BLINDSENSE = 60
_SPECIAL_SIGHT = {
    "see in darkness": ["see_in_darkness"],
    "see invisibility": ["see_invisibility"],
    "true seeing": ["see_in_darkness", "see_invisibility"],
}
_FOUR_LEGS = 4
"""What the second pair of legs adds to CMD against a trip."""


def _under(fields: Fields, *headings: str) -> str:
    return " ".join("; ".join(fields.get(each, "") for each in headings).lower().split())


def _has_quality(fields: Fields, name: str) -> bool:
    """Whether an entry starts with the name: `immunity to sneak attack` is no sneak attack."""
    entries = without_asides("; ".join(fields.get(each, "") for each in ("traits", "speed")))
    entries = re.sub(r"(?i)immun\w+ to[^;]*?(?:\band\b[^,;]*|(?=;))", "", entries)
    pattern = name.replace(" ", r"\s")
    return bool(re.search(rf"(?:^|[,;\n]|\+[0-9]+d6) ?{pattern}", entries, re.I))


def read_senses(block: StatBlock, fields: Fields) -> None:
    senses = _under(fields, "senses", "traits")
    dragon = "dragon senses" in senses
    ranges = re.findall(r"dark ?vision(?::? \(?([0-9]{1,4}))?", senses)
    feet = max([int(each) for each in ranges if each] or [_DRAGON_DARKVISION if dragon else 0])
    if feet and block.take("darkvision", str(feet)):
        block.read.append(f"darkvision {feet} ft")
    elif ranges:
        block.take("darkvision", str(_USUAL_DARKVISION))
        printed = f"{feet} ft" if feet else None
        block.note_missing("Darkvision's range", printed, f"using {_USUAL_DARKVISION} ft")
    if dragon or re.search(r"low[ -]{0,2}light", senses):
        block.take("low_light", "yes")
        block.read.append("low-light vision")
    _read_other_senses(block, senses + f"; blindsense {_DRAGON_BLINDSENSE}" * dragon)


def _read_other_senses(block: StatBlock, senses: str) -> None:
    for sense in (name for name in FAR_SENSES if name in senses):
        feet = re.search(rf"{sense}[\s:(]{{0,3}}([0-9]{{1,4}})", senses)
        if feet and block.take(sense, feet[1]):
            block.read.append(f"{sense} {feet[1]} ft")
        else:
            block.note_missing(f"{sense.title()}'s range", feet and feet[1], "it is not used")
    for sense, keys in _SPECIAL_SIGHT.items():
        if sense in senses and all(block.take(key, "yes") for key in keys):
            block.read.append(sense)


def read_aura_line(block: StatBlock, fields: Fields) -> None:
    """Only an aura that asks a save of whoever comes near is put on the map."""
    _, found, line = " ".join(fields.get("senses", "").split()).partition("Aura")
    auras, left = list[Aura](), bool(found and AURA.sub("", line).strip(" ,;."))
    for name, parts in AURA.findall(line)[:MOST_AURAS]:
        try:
            aura = read_aura(name, parts)
        except Refusal:
            aura = None
        if aura and aura.save and aura.dc:
            auras.append(aura)
            block.read.append(aura_text(aura))
            block.abilities += [f"the effect of its {aura.name}"] * (not aura.gives)
        else:
            block.abilities.append(name.strip())
    block.abilities += ["its aura"] * left
    block.creature = block.creature.but(auras=auras)


def read_traits(block: StatBlock, fields: Fields) -> None:
    kind, defenses = _under(fields, "type"), _under(fields, "immune", "traits", "senses")
    if re.search(r"\bswarm\b", kind) or "swarm traits" in defenses:
        block.take("swarm", "yes")
        block.read.append("a swarm")
    elif cause := _why_not_flanked(kind, defenses, _under(fields, "immune")):
        block.take("unflankable", "yes")
        block.read.append(f"cannot be flanked ({cause})")
    if re.search(
        r"(?:n't|not) be (?:\w+,? ){0,4}tripped|immun\w+ (?:to|vs\.?) trip",
        _under(fields, "cmd", "traits"),
    ) or re.search(r"\btrip(?:ping)?\b", _under(fields, "immune")):
        block.take("untrippable", "yes")
        block.read.append("cannot be tripped")
    if _has_four_legs(kind, fields.get("cmd", "")):
        block.take("quadruped", "yes")
        block.read.append("four legs or more")
    if "incorporeal" in kind or _has_quality(fields, r"incorporeal(?! (?:form|touch|step))"):
        block.creature = block.creature.with_condition(Condition.INCORPOREAL)
        block.read.append("incorporeal")


def _why_not_flanked(kind: str, defenses: str, immunities: str) -> str | None:
    if re.search(r"all[ -]{0,2}a?round vision", defenses):
        return "all-around vision"
    if found := re.search(r"\b(ooze|elemental)\b", kind) or re.search(
        r"\b(ooze|elemental) traits", defenses
    ):
        return f"an {found[1]}"
    said = re.search(r"(?:immun\w+ to|not subject to|(?:n't|not) be)[^;]{0,150}flank", defenses)
    return "immune" if said or "flank" in immunities else None


def _has_four_legs(kind: str, cmd: str) -> bool:
    """A beast's extra legs show only in its CMD against a trip."""
    figures = re.match(r"([0-9]{1,3})\D.{0,99}?([0-9]{1,3}) vs\.? trip", cmd)
    beast = kind.startswith(("animal", "magical beast", "dragon", "vermin"))
    return bool(beast and figures and int(figures[2]) - int(figures[1]) >= _FOUR_LEGS)


def read_feats(block: StatBlock, fields: Fields) -> None:
    printed = without_asides(f"{fields.get('feats', '')}, {fields.get('bonus feats', '')}")
    printed = re.sub(r"(?i)improved\sprecise\sshot", "", printed)
    feats = {feat for feat in _ABILITIES if _has_quality(fields, feat)}
    # The longest go first and are taken out, so that Shot on the Run is not Run as well.
    for feat in sorted(Feat, key=len, reverse=True):
        name = re.sub("[ -]", r"[\\s-]{0,2}", feat) + _MARK
        # Run is also a word in the names of other feats.
        alone = rf"(?:^|(?<=[,;\n])|(?<=\band))[ -]*{name}(?= *(?:[,;.\n]|and\b))"
        printed, found = re.subn(
            alone if feat is Feat.RUN else rf"\b{name}\b", "", printed, flags=re.I
        )
        if found:
            feats.add(feat)
    if Feat.IMPROVED_UNCANNY_DODGE in feats:
        feats.add(Feat.UNCANNY_DODGE)
    if Feat.IMPROVED_EVASION in feats:
        feats.add(Feat.EVASION)
    block.creature = block.creature.but(feats=tuple(sorted(feats)))
    attacks = block.creature.attacks_a_round
    for feat in block.creature.feats:
        many = feat is Feat.COMBAT_REFLEXES and attacks > 1
        block.read.append(f"{feat} ({attacks} attacks of opportunity)" if many else str(feat))
