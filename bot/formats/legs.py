"""Who travels and over what, as people type it: speeds, countries, ways and whole routes."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple, TypeVar

from bot.formats.distances import DISTANCE, THOUSANDS, read_distance, tidied
from bot.formats.values import located
from bot.rules.games.travel import Paces
from bot.rules.model.creature import Creature
from bot.rules.model.grid import FEET, plain
from bot.rules.model.speed import burden
from bot.rules.model.traits import Armor, Load, Race, racial_speed
from bot.rules.overland.ground import Country, Ground, Way
from bot.rules.overland.march import GALLOP, March, flier
from bot.rules.overland.pace import Pace
from bot.rules.overland.travellers import (
    MOUNTS,
    VEHICLES,
    Means,
    Traveller,
    at_speed,
    slowest,
    traveller_of,
)
from bot.rules.refusal import Refusal
from bot.rules.words import fold, listed, pick, quoted

T = TypeVar("T")

MOST_LEGS = 20
FASTEST = 1000
LEAST_CON, MOST_CON = -5, 30
EXAMPLE = "12, 8 forest road horse, 5 mountains"

RACES = {race.value: race for race in Race if race is not Race.OTHER}
_PACES = {"walk": Pace.NORMAL} | {each.value: each for each in Pace}
_COUNTRIES = {each.value: each for each in Country} | {
    "plain": Country.PLAINS,
    "grassland": Country.PLAINS,
    "woods": Country.FOREST,
    "dense forest": Country.FOREST,
    "hill": Country.HILLS,
    "moors": Country.MOOR,
    "mountain": Country.MOUNTAINS,
    "marsh": Country.SWAMP,
}
_WAYS = {each.value: each for each in Way} | {"trail": Way.ROAD, "off road": Way.TRACKLESS}
_OTHER_NAMES = {
    **dict.fromkeys(("light horse", "heavy horse", "horseback"), "horse"),
    "dog": "riding dog",
    "wagon": "cart",
    "barge": "raft",
    "ship": "sailing ship",
}
_CARRIERS = {name: name for name in (*MOUNTS, *VEHICLES)} | _OTHER_NAMES
_IRREGULAR = {"pony": "ponies", "dwarf": "dwarves", "elf": "elves", "half-elf": "half-elves"}
_PLURALS = {_IRREGULAR.get(name, f"{name}s"): name for name in (*_CARRIERS, *RACES)}
_SLOWEST_NAMED = 10
"""A bare number below this, beside a mount or a race, is more likely a count than a speed."""
_ARMORS = {f"{each} {word}": each for each in list(Armor)[1:] for word in ("armor", "armour")}
_LOADS = {f"{each} load": each for each in list(Load)[:-1]} | {"loaded": Load.MEDIUM}
_FILLERS = {"a", "an", "the", "and", "by", "in", "of", "on", "over", "through", "with", "terrain"}


class TypedLeg(NamedTuple):
    miles: Fraction
    ground: Ground
    traveller: Traveller | None
    """None leaves it to the journey's speed."""
    on_foot: bool = False


class _Words:
    """Typed text, from which phrases are taken in any order."""

    def __init__(self, text: str) -> None:
        self.text = re.sub(r"(?<=[a-z])-(?=[a-z])|[()]", " ", tidied(text))

    def cut(self, pattern: str) -> re.Match[str] | None:
        if found := re.search(rf"(?<![^ ])(?:{pattern})(?![^ ])", self.text):
            self.text = self.text[: found.start()] + self.text[found.end() :]
        return found

    def take(self, named: Mapping[str, T]) -> T | None:
        for name in sorted(named, key=len, reverse=True):
            if self.cut(re.sub("[ -]", " ?", name)):
                return named[name]
        return None

    def take_country(self) -> Country | None:
        """Any country can be called difficult."""
        difficult, country = self.cut(Country.DIFFICULT), self.take(_COUNTRIES)
        return Country.DIFFICULT if difficult else country

    @property
    def rest(self) -> str:
        return " ".join(word for word in self.text.split() if word not in _FILLERS)


def _unknown(what: str, text: str, accepted: Iterable[str]) -> Refusal:
    return Refusal(f"There is no {what} called {quoted(text)}. Choose {listed(accepted, 'or')}.")


def _named(text: str, named: Mapping[str, T], what: str, accepted: Iterable[str]) -> T:
    try:
        return pick(text, named, what)
    except Refusal:
        raise _unknown(what, text, accepted) from None


def read_pace(text: str) -> Pace:
    return _named(text, _PACES, "pace", Pace)


def marches(paces: Paces) -> dict[str, March]:
    """By the names of their paces, fastest first."""
    named = {gait.name: March(paces, gait) for gait in reversed(paces.gaits)}
    return named | {GALLOP: March(paces, paces.gaits[-1], gallops=True)}


def read_march(text: str, paces: Paces) -> March:
    return _named(text, named := marches(paces), "pace", named)


def read_flier(text: str) -> Traveller | None:
    """`fly 60`, if that is what it is."""
    found = re.fullmatch(r"fly(?:ing)? ?([0-9]{1,4}) ?(?:ft\.?|feet)?", tidied(text))
    return flier(int(found[1])) if found and 0 < int(found[1]) <= FASTEST else None


def read_way(text: str) -> Way:
    return _named(text, _WAYS, "way", Way)


def read_country(text: str) -> Country:
    words = _Words(text)
    if (country := words.take_country()) and not words.rest:
        return country
    raise _unknown("country", text, Country)


def read_con(text: str) -> int:
    typed = tidied(text).replace(" ", "")
    if re.fullmatch("[+-]?[0-9]{1,2}", typed) and LEAST_CON <= int(typed) <= MOST_CON:
        return int(typed)
    raise Refusal(
        f"I cannot use {quoted(text)} as con. Give a Constitution modifier from {LEAST_CON} to "
        f"+{MOST_CON}: +2 for a score of 14."
    )


def _traveller(words: _Words) -> Traveller | None:
    """Takes the words that describe one traveller, or several alike, if there are any."""
    number = words.cut(r"([0-9]{1,4}) ?(ft\.?|feet|foot|['’′])?")
    armor, load = words.take(_ARMORS), words.take(_LOADS)
    plural = words.take(_PLURALS)
    naming = _Words(plural) if plural else words
    carrier = naming.take(_CARRIERS)
    race = None if carrier else naming.take(RACES)

    feet = int(number[1]) if number else None
    if number and feet and not number[2] and (carrier or race):
        if plural or feet == 1:
            feet = None  # "2 horses" go as fast as one.
        elif feet < _SLOWEST_NAMED:
            raise Refusal(
                f"Is {feet} a count or a speed? Leave a count out, or write a speed as {feet} ft."
            )
    if carrier in VEHICLES:
        return VEHICLES[carrier] if feet is None else None
    if not (number or armor or load or race or carrier) or not (
        feet is None or 0 < feet <= FASTEST
    ):
        return None
    if carrier:
        return _burdened(carrier, Means.MOUNT, feet or MOUNTS[carrier], None, armor, load)
    return _burdened(race or "", Means.FOOT, feet or racial_speed(race), race, armor, load)


def _burdened(
    name: str, means: Means, feet: int, race: Race | None, armor: Armor | None, load: Load | None
) -> Traveller:
    """The road takes any speed, but the rule for armor and loads goes in steps of 5 ft."""
    stepped = max(round(feet / FEET), 1) * FEET
    figures = {"speed": stepped, "race": race, "armor": armor or Armor.NONE, "load": load}
    creature = Creature.model_validate({"name": "traveller", **figures})
    traveller = traveller_of(creature, name, means)
    if not burden(creature):
        dwarf = race is Race.DWARF and (armor or load)
        notes = ("Armor and loads never lower a dwarf's speed.",) if dwarf else ()
        return traveller._replace(mph=at_speed(feet).mph, notes=notes)
    if stepped != feet:
        rounded = f"Under armor or a load, {feet} ft counts as {stepped}."
        return traveller._replace(notes=(rounded, *traveller.notes))
    return traveller


def read_travellers(text: str) -> Traveller:
    """`30`, `halfling in heavy armor`, `loaded horse`, or a group: `30, dwarf, pony`."""
    members = []
    # Only "1,000" is a speed with a comma in it, so "30,120" is two.
    typed = tidied(re.sub(",(?!000)", ", ", plain(text)))
    # "human, heavy armor" is one traveller.
    for part in re.split(r",(?! ?(?:light|medium|heavy) (?:armou?r|load))", typed):
        words = _Words(part.replace(",", " "))
        if not (member := _traveller(words)) or words.rest:
            raise Refusal(
                f"I cannot use {quoted(text)} as a speed. Give 1 to {FASTEST:,} whole feet (30), "
                "a race with any armor or load (halfling heavy armor), party, a mount "
                f"({listed(MOUNTS, 'or')}, loaded or not) or a vehicle ({listed(VEHICLES, 'or')})."
            )
        members.append(member)
    return slowest(members)


def means_party(text: str) -> bool:
    return fold(text) in ("party", "theparty")


def _leg(text: str) -> TypedLeg:
    found = DISTANCE.match(text)
    if not found:
        raise Refusal(f"{quoted(text)} must start with a distance above 0, as in {EXAMPLE}.")
    miles, words = read_distance(found[0]), _Words(text[found.end() :])
    ground = Ground(words.take_country(), words.take(_WAYS))
    on_foot = bool(words.cut("on foot|foot|walk|walking"))
    # A second number is more likely a missing comma than a speed.
    if not (unknown := words.text.strip() if re.search("[0-9]", words.text) else ""):
        traveller = _traveller(words)
        if not (unknown := words.rest):
            return TypedLeg(miles, ground, traveller, on_foot)
    raise Refusal(
        f"I cannot place {quoted(unknown)}. Put commas between legs. After its distance, a leg "
        f"takes one country ({listed(Country, 'or')}), one way ({listed(Way, 'or')}) and one "
        f"mount ({listed((*MOUNTS, *VEHICLES, 'foot'), 'or')})."
    )


def _check_commas(text: str) -> None:
    """Refuses a comma that could as well part two legs as mark thousands."""
    typed = plain(text)
    if re.search(r";|\bthen\b", typed) and "," not in re.sub(THOUSANDS, "", typed):
        return
    # No leg starts with a 0, as the end of 1,050 would.
    if found := re.search(r"(?<![0-9])([0-9]{1,9}),([1-9][0-9]{2})(?![0-9])", typed):
        first, second = found.groups()
        raise Refusal(
            f"Is {quoted(found[0])} one distance or two? Write {first}{second} for one, or "
            f"“{first}, {second}” with a space for two."
        )


def read_legs(text: str) -> list[TypedLeg]:
    """`12, 8 forest road horse, 5 mountains`."""
    _check_commas(text)
    parts = [part.strip() for part in re.split(r"[,;]|\bthen\b", tidied(text)) if part.strip()]
    if not 0 < len(parts) <= MOST_LEGS:
        raise Refusal(f"Give 1 to {MOST_LEGS} legs with commas between them, such as {EXAMPLE}.")
    legs = []
    for number, part in enumerate(parts, 1):
        with located(f"Leg {number}"):
            legs.append(_leg(part))
    return legs
