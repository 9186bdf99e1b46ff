"""The Speed line of a stat block."""

import re
from dataclasses import dataclass, field

from bot.rules.model.creature import Creature
from bot.rules.model.speed import speed_of
from bot.rules.model.traits import Armor, Maneuverability

_LONGEST_LINE = 300
_LABELS = {"": "speed", "land": "speed", "walk": "speed", "sw": "swim", "flight": "fly"} | {
    label: mode
    for mode in ("swim", "climb", "fly", "burrow")
    for label in (mode, f"{mode}ing", f"{mode}{mode[-1]}ing")
}
_MANEUVER = re.compile(r"\b(clum|poor|ave|avg|good|perf)(?:sy|rage|ect)?\b\.?(?: maneuverability)?")
_FIGURE = re.compile(
    r"(?P<label>[a-z][a-z .]{0,30}?)?[ :]{0,2}(?P<feet>[0-9]{1,9})(?![0-9])"
    r"(?:[ -]?(?:ft\b\.?|feet|foot|')|(?= ?$| (?:in|with|base)))(?P<words>.*)"
)
_ARMORED = re.compile(
    r"\b(?:in|with|wearing|w/).*(?:armou?r|mail|plate|hide|barding|load)|\barmou?r(?:ed)?\b"
    r"|\bencumbered|mail\b|plate\b"
)
_UNARMORED = re.compile(r"\bbase\b|(?:without|out of|no|w/o) armou?r|unarmou?red|unencumbered")
_IN_ARMOR = Creature.model_validate({"name": "Any", "armor": Armor.MEDIUM})
_AS_HERO_LAB_WRITES = re.compile(
    r"(?<=ing|ght|fly|wim|imb|row)(?: \((?:ex|su|sp)\))? \(([0-9]+) ?(?:feet|ft\.?|')"
    r"(?:, ([^()]*))?\)(?: \((?:ex|su|sp)\))?"
)
"""`Flight (60 feet, Good)`."""
_MOTIONLESS = re.compile(r"(?:immobile|none|-+)\.?")


@dataclass
class Speeds:
    feet: dict[str, int] = field(default_factory=dict)
    """How fast it goes as it is dressed, by scene-file key."""
    unarmored: dict[str, int] = field(default_factory=dict)
    """Where the line gives that too."""
    armored: bool = False
    """The line speaks of armor or a load."""
    maneuver: Maneuverability | None = None
    skipped: list[str] = field(default_factory=list)


@dataclass
class _Set:
    """Speeds that hold together: `35 ft., swim 30 ft. in armor`."""

    feet: dict[str, int] = field(default_factory=dict)
    text: str = ""

    @property
    def unarmored(self) -> bool:
        return bool(_UNARMORED.search(self.text))

    @property
    def armored(self) -> bool:
        return not self.unarmored and bool(_ARMORED.search(self.text))


def read_speeds(printed: str) -> Speeds:
    """A printed speed is final, and where there are two, the one in armor counts."""
    text = printed[:_LONGEST_LINE].lower().strip()
    if _MOTIONLESS.fullmatch(text):
        return Speeds({"speed": 0})
    speeds = Speeds()
    text = _AS_HERO_LAB_WRITES.sub(r" \1 ft. (\2)", text)
    flown = [word.replace("avg", "ave") for word in _MANEUVER.findall(text)]
    text = re.sub(r"[0-9]+ (?:squares?|sq\b\.?)", "", _MANEUVER.sub("", text))
    # A proviso may stand between a mode and its figure: burrow (ice only) 20 ft.
    text = re.sub(r"(?<=[a-z]) (\([^()0-9]*\)) ([0-9]+ ?f\w*\.?)", r" \2 \1", text)
    first, *others = _sets(re.sub(r"\([ ,;]*\)", "", text), speeds.skipped)
    speeds.feet, speeds.armored = dict(first.feet), first.armored
    for other in others:
        if other.unarmored:
            speeds.feet = other.feet | speeds.feet
            speeds.unarmored |= other.feet
        elif other.armored or first.unarmored:
            before = {mode: speeds.feet[mode] for mode in other.feet if mode in speeds.feet}
            speeds.unarmored = before | speeds.unarmored
            speeds.feet |= other.feet
            speeds.armored = True
            flown = flown[-1:]
        else:
            speeds.skipped.append(other.text.strip(" ,"))
    if flown:
        speeds.maneuver = next(each for each in Maneuverability if each.startswith(flown[0]))
    return speeds


def _sets(text: str, skipped: list[str]) -> list[_Set]:
    """A set ends where a mode comes round again, and what is in brackets is a set of its own."""
    current = _Set()
    sets = [current]
    for aside, phrase in re.findall(r"\(([^()]*)\)?|([^,;()]+)", text):
        if aside:
            if found := _aside(aside, current):
                sets.append(found)
            elif _ARMORED.search(aside) or _UNARMORED.search(aside):
                current.text += f" {aside}"
            else:
                skipped.append(f"({aside})")
            continue
        # Commas get lost at the ends of lines.
        for part in re.split(r"(?:(?<=ft\.)|(?<=ft)) +(?=(?:fly|swim|climb|burrow) [0-9])", phrase):
            words = part = part.strip().lstrip(". ").removeprefix("and ")
            figure = _FIGURE.fullmatch(part)
            if figure and (mode := _mode(figure["label"])):
                if mode in current.feet:
                    sets.append(current := _Set())
                current.feet[mode] = int(figure["feet"])
                current.text += f"{part}, "
                words = figure["words"].strip(" .")
            if _ARMORED.search(words) or _UNARMORED.search(words):
                current.text += f" {words}"
            elif words and "earth glide" not in words and current is sets[0]:
                skipped.append(words)
    return sets


def _mode(label: str | None) -> str | None:
    return _LABELS.get(re.sub(r"\b(?:base|speed|unarmou?red|armou?red)\b|[ .]", "", label or ""))


def _aside(aside: str, before: _Set) -> _Set | None:
    """The speeds in brackets, if there are any."""
    parts = (_FIGURE.fullmatch(part.strip()) for part in re.split("[,;]", aside))
    figures = [(part["label"], int(part["feet"])) for part in parts if part]
    found = _Set({_mode(label) or "": feet for label, feet in figures}, f"({aside})")
    if not found.feet or "" in found.feet:
        return None
    if list(found.feet) == ["speed"] and before.feet and (found.armored or found.unarmored):
        # A lone figure is for each mode that armor would slow to it, or else for the last one.
        feet = found.feet["speed"]
        fits = [
            mode
            for mode, other in before.feet.items()
            if (slowed(other) == feet if found.armored else slowed(feet) == other)
        ]
        found.feet = dict.fromkeys(fits or list(before.feet)[-1:], feet)
    return found


def slowed(feet: int, creature: Creature = _IN_ARMOR) -> int:
    """What the creature's armor or load makes of a speed, even of one that it could not have."""
    return speed_of(creature.model_copy(update={"speed": feet}))
