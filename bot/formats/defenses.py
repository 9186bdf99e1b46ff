"""The lines of a stat block that say how a creature fights, and how it is hurt."""

import html
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from pydantic import ValidationError

from bot.formats.defense_values import (
    entries,
    is_applied,
    read_kinds,
    read_reduction,
    read_resistance,
    short,
)
from bot.formats.dice import tidied
from bot.formats.weapons import in_order, masked, read_some_weapons
from bot.formats.weapons_known import ALIGNMENTS
from bot.rules.combat.wounds import CRITICAL_HITS, WEAPON_DAMAGE
from bot.rules.model.arms import Weapon
from bot.rules.model.creature import Creature
from bot.rules.model.dice import KINDS, PRECISION
from bot.rules.refusal import Refusal

_LONGEST_LINE = 2000
_LABELS = {
    **{key: key.upper() for key in ("ac", "dr", "sr")},
    "hp": "hp",
    "fortitude": "Fort",
    "reflex": "Ref",
    **{key: key.title() for key in ("will", "immune", "resist", "weaknesses", "melee", "ranged")},
    "defensive_abilities": "Defensive Abilities",
    "special_attacks": "Special Attacks",
    "constitution": "Con",
}
_RUN_IN = {label: key for key, label in _LABELS.items() if label not in ("AC", "hp", "Con")}
_RUN_IN |= {"Weakness": "weaknesses", "Reflex": "reflex"}
_RUN_IN_LABEL = re.compile(rf"(?<=[;,)-]) ?({'|'.join(_RUN_IN)}) ")
_SAVES = {"fortitude": "fort", "reflex": "ref", "will": "will"}
_NOTHING = re.compile(r"-*|none|n/a", re.IGNORECASE)
_POOL = re.compile(r" \([0-9]+ (?:points|hp|hit points)\)$")
"""A spell's protection, which holds until it has taken so much."""
_BONUS = re.compile(r"[+-] ?[0-9]+(?!.*\b(?:vs|versus|against|when|while|if|with|in)\b)\D*", re.I)
_HIT_DICE = re.compile(r"(?:[0-9]+ ?HD|HD|[0-9]+d[0-9]+|[0-9]|plus|[ +-])+", re.IGNORECASE)
_KNOWN_ELSEWHERE = re.compile(r"(?:improved )?(?:evasion|uncanny dodge)|incorporeal|amorphous")
_TRAITS = re.compile(r"(undead|construct|ooze|elemental|swarm|plant) traits")


class CombatLines(NamedTuple):
    fields: dict[str, Any]
    """Those of a `Creature` that the lines give."""
    unread: tuple[str, ...]
    """What could not be read, each after its label."""


def read_combat_lines(lines: Mapping[str, str]) -> CombatLines:
    """Each line is the text after its label. `type` is `CE Medium undead (incorporeal)`."""
    reading, apart = _Reading(), _apart(lines)
    for key, text in apart.items():
        if key == "constitution" or not _NOTHING.fullmatch(text):
            reading.line(key, text)
    reading.implied(" ".join(lines.get(key) or "" for key in ("size", "type")).lower(), apart)
    return CombatLines(reading.fields, tuple(reading.unread))


def _apart(lines: Mapping[str, str]) -> dict[str, str]:
    """The lines as plain text, with any that has run into another put under its own label."""
    parts: dict[str, list[str]] = {}
    for key in (key for key in lines if key in _LABELS and lines[key]):
        text = re.sub(r"</?(?:p|br)\b[^<>]*>", " ", lines[key][:_LONGEST_LINE])
        text = re.sub(r"&([mn]dash|times|minus)\b;?", r"&\1;", text)
        text, start = tidied(html.unescape(re.sub(r"</?[a-z][^<>]*>", "", text))), 0
        text += "..." * (len(lines[key]) > _LONGEST_LINE)
        for label in _RUN_IN_LABEL.finditer(masked(text)):
            parts.setdefault(key, []).append(text[start : label.start()])
            key, start = _RUN_IN[label[1]], label.end()
        parts.setdefault(key, []).append(text[start:])
    return {key: ", ".join(t.strip(" ;,") for t in parts[key]) for key in _LABELS if key in parts}


def _remarks(text: str, between: str = "[,;]") -> Iterator[str]:
    """The parts of what follows a figure, in brackets or not."""
    for part in entries(text, between):
        if whole := re.fullmatch(r"\((_*)\)(.*)", masked(part)):
            yield from _remarks(part[1 : whole.end(1)], between)
            yield from _remarks(part[whole.start(2) :], between)
        else:
            yield part


class _Reading:
    def __init__(self) -> None:
        self.fields: dict[str, Any] = {}
        self.unread: list[str] = []
        self._blank = Creature.model_validate({"name": "any"})

    def line(self, key: str, text: str) -> None:
        whole: dict[str, Callable[[str], None]] = {
            "ac": self._ac,
            "hp": self._hp,
            "constitution": self._constitution,
            "sr": lambda text: self._leave(f"SR {text}"),
        }
        listed: dict[str, Callable[[str], None]] = {
            "dr": self._dr,
            "resist": self._resist,
            "immune": self._immune,
            "weaknesses": self._weakness,
            "defensive_abilities": self._ability,
            "special_attacks": self._special_attack,
        }
        if key in ("melee", "ranged"):
            weapons, unread = read_some_weapons(text, ranged=key == "ranged")
            self.unread += (f"{_LABELS[key]} {attack}" for attack in unread)
            for weapon in weapons:
                self._try(key, weapon.name, self._add, "weapons", weapon)
        elif key in _SAVES:
            self._try(key, text, self._save, _SAVES[key], text)
        elif key in whole:
            self._try(key, text, whole[key], text)
        else:
            between = (
                r"[,;]| and (?=[0-9]+/)|(?<=[0-9]) and " if key in ("dr", "resist") else "[,;]"
            )
            for entry in entries(text, between):
                self._try(key, entry, listed[key], entry)

    def _try(self, key: str, text: str, read: Callable[..., None], *given: object) -> None:
        try:
            read(*given)
        except (Refusal, ValidationError):
            self.unread.append(f"{_LABELS[key]} {text}")

    def _set(self, **fields: object) -> None:
        self._blank.but(**fields)
        self.fields |= fields

    def _add(self, field: str, *items: object) -> None:
        old = self.fields.get(field, ())
        # Two swords that are printed alike are still two.
        self._set(**{field: (*old, *(i for i in items if field == "weapons" or i not in old))})

    def _leave(self, text: str) -> None:
        self._add("unapplied", short(text))

    def _figure(self, pattern: str, text: str) -> tuple[int, str]:
        """The number at the start of a line, and the rest."""
        if not (found := re.match(rf"({pattern})(?![0-9]|[.,/][0-9]| ?d[0-9])", text)):
            raise Refusal("It does not start with a number.")
        return int(re.sub("[ ,]", "", found[1])), text[found.end() :]

    def _ac(self, text: str) -> None:
        ac, rest = self._figure("-?[0-9]{1,3}", text)
        figures = {"ac": ac}
        for field, label in (("touch_ac", "touch|t"), ("flat_ac", "flat[- ]*footed|flat|ff")):
            pattern = rf"\b(?:{label})(?: ac)?:? ?(-?[0-9]{{1,3}})\b"
            # Those in brackets count only where they are all that the brackets hold.
            bare = re.fullmatch(r" ?\((?:[, ]*[a-z][a-z -]* -?[0-9]+|[, ])*\)", rest[:60], re.I)
            if found := re.search(pattern, rest if bare else masked(rest), re.IGNORECASE):
                figures[field], rest = int(found[1]), rest[: found.start()] + rest[found.end() :]
        self._set(**figures)
        for remark in _remarks(rest, r"[,;]|(?<=[a-z]) (?=[+-][0-9])"):
            if re.match("touch|flat", remark, re.IGNORECASE):
                self.unread.append(f"AC {remark}")
            elif not _BONUS.fullmatch(remark):
                self._leave(f"AC {remark}")

    def _hp(self, text: str) -> None:
        if dice_first := re.fullmatch(r"([0-9]+d[0-9d +-]+)\(([0-9]+)(?: hp)?\)(.*)", text):
            text = f"{dice_first[2]} ({dice_first[1]}){dice_first[3]}"
        hp, rest = self._figure("[0-9]{1,3},[0-9]{3}|[0-9]{1,6}", text)
        self._set(max_hp=hp)
        for remark in _remarks(rest.removeprefix(" each")):
            if not _HIT_DICE.fullmatch(remark):
                self._leave(remark)

    def _save(self, field: str, text: str) -> None:
        bonus, rest = self._figure("(?:[+-] ?)?[0-9]{1,3}", text)
        self._set(**{field: bonus})
        for remark in _remarks(rest.lstrip("*"), r";|,(?= ?[+-][0-9])"):
            # One in brackets is this save's total, and one after a semicolon adds to all three.
            own = f"({remark}" in rest
            self._leave(f"{field.title() if own else 'saves'} {remark}")

    def _constitution(self, text: str) -> None:
        none = re.fullmatch("-+|Ø", text)
        self._set(constitution=0 if none else self._figure("[0-9]{1,3}", text)[0])

    def _lasting(self, label: str, text: str) -> str | None:
        """An entry that always holds, or None for one with a condition, which is only noted."""
        bare = _POOL.sub("", text)
        limited = re.search(r"\(|\b(?:vs|versus|against|only|while|when|except)\b", bare)
        if limited or bare != text:
            self._leave(f"{label} {text}")
        return None if limited else bare

    def _dr(self, text: str) -> None:
        if bare := self._lasting("DR", text):
            self._add("dr", read_reduction(bare))

    def _resist(self, text: str) -> None:
        if not re.search("[0-9]", text) and not any(map(is_applied, read_kinds(text))):
            self._leave(f"resists {text}")
        elif bare := self._lasting("resists", text):
            old = self.fields.get("resist", {})
            new = {kind: max(n, old.get(kind, 0)) for kind, n in read_resistance(bare).items()}
            self._set(resist=old | new)

    def _immune(self, text: str) -> None:
        if bare := self._lasting("immune to", text):
            self._add("immune", *(kinds := read_kinds(short(bare))))
            if "magic" in kinds:
                self._leave("immune to magic")

    def _weakness(self, text: str) -> None:
        bare = re.sub(r" vulnerability$", "", text)
        for kind in read_kinds(short(bare)):
            if kind in KINDS:
                self._add("vulnerable", kind)
            elif not _TRAITS.fullmatch(kind):
                self._leave(text)

    def _ability(self, text: str) -> None:
        if not (_KNOWN_ELSEWHERE.fullmatch(text.lower()) or _TRAITS.fullmatch(text.lower())):
            self._leave(text)

    def _special_attack(self, text: str) -> None:
        if dice := re.match(r"sneak attack \(?\+?([0-9]{1,2})d6\)?(.*)", text, re.IGNORECASE):
            self._set(sneak_attack=int(dice[1]))
            if dice[2]:
                self._leave(text)
        elif text.lower().startswith("sneak attack"):
            raise Refusal("It gives no d6s.")
        elif feet := re.match(r"rock throwing \(([0-9]{1,3}) ?f", text, re.IGNORECASE):
            thrown = (
                w.but(range=int(feet[1])) if re.search("rock|boulder", w.name) and w.thrown else w
                for w in self.fields.get("weapons", ())
            )
            self._set(weapons=tuple(thrown))

    def implied(self, kind: str, lines: Mapping[str, str]) -> None:
        """What follows from a creature's type, and from its own damage reduction."""
        listed = (lines.get(key, "") for key in ("immune", "defensive_abilities", "weaknesses"))
        said = set(entries(", ".join(listed).lower()))
        # An augmented subtype is what it once was.
        types = set(re.findall("[a-z]+", re.sub(r"augmented [a-z ]+", "", kind)))
        types |= {found[1] for entry in said if (found := _TRAITS.fullmatch(entry))}
        types |= said & {"incorporeal", "amorphous", "elemental"}
        if types & {"undead", "construct"}:
            self._set(constitution=0)
        if types & {"ooze", "elemental", "swarm", "incorporeal", "amorphous"}:
            self._try("immune", CRITICAL_HITS, self._add, "immune", CRITICAL_HITS, PRECISION)
        if "swarm" in types and types & {"fine", "diminutive"}:
            self._try("immune", WEAPON_DAMAGE, self._add, "immune", WEAPON_DAMAGE)
        if "swarm" in types:
            halves = "half from slashing and piercing, " if "tiny" in types else ""
            self._try("immune", "swarm traits", self._leave, f"{halves}+50% from areas")
        needs = {word for dr in self.fields.get("dr", ()) for way in dr.unless for word in way}
        own = {"magic", "epic"} if "epic" in needs else needs & {"magic"}
        subtypes = set(re.findall("[a-z]+", kind.partition("(")[2])).intersection(ALIGNMENTS)
        if weapons := self.fields.get("weapons"):
            armed = (_counting_as(w, subtypes | (own if w.natural else set())) for w in weapons)
            self._set(weapons=tuple(armed))


def _counting_as(weapon: Weapon, qualities: set[str]) -> Weapon:
    return weapon.but(qualities=in_order({*weapon.qualities, *qualities}))
