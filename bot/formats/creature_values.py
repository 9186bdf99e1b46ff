"""The creature keys whose values have a notation of their own."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from bot.formats.values import (
    DASHES,
    UNIT,
    is_none,
    read_items,
    read_table,
    read_text,
    read_whole,
    shown,
    within_limits,
)
from bot.rules.model.creature import Bonus
from bot.rules.model.grid import plain
from bot.rules.model.names import MAX_NAME
from bot.rules.model.sheet import FOES, LIGHT_FEET, NEUTRAL, PARTY, AnyCondition
from bot.rules.model.traits import Condition, Size, Skill
from bot.rules.refusal import Refusal
from bot.rules.words import counted, fold, pick, pick_from, quoted

E = TypeVar("E", bound=str)

_ANY_CONDITION: TypeAdapter[str] = TypeAdapter(AnyCondition)
_LONGEST_ENTRY = 100
_FIGURE = re.compile(r"(.*?)[ :=]*((?:[+-] ?)?[0-9]+|none)(?: rounds?)?", re.IGNORECASE)
_BONUS = re.compile(
    rf"(.*?)[ :=]*((?:[+-] ?|(?<![\w+.-]))[0-9]+|none) ?(?:{UNIT})?"
    r"(?:(?: for ([0-9]+))(?: ?rounds?)?| \(?([0-9]+) ?rounds?\)?)?",
    re.IGNORECASE,
)


def read_light(value: object) -> int:
    """The feet of a light, from `20 ft`, `torch` or `none`."""
    if is_none(value):
        return 0
    if isinstance(value, str) and not re.search("[0-9]", plain(value)):
        return pick(value, LIGHT_FEET, "light")
    return read_whole(value, "light")


def _entry(item: object, pattern: re.Pattern[str], example: str) -> re.Match[str]:
    if isinstance(item, str) and len(item) <= _LONGEST_ENTRY:
        found = pattern.fullmatch(" ".join(item.translate(DASHES).split()))
        if found:
            return found
    raise Refusal(f"I can't read {shown(item)}. Write it like {example}.")


def read_side(value: object) -> str:
    """Any name makes a side, hostile to all others, so a slip of a usual one must not pass."""
    side = read_text(value, "side").casefold()
    side = FOES if side in ("foe", "enemy", "enemies") else side
    for usual in get_close_matches(side, (PARTY, FOES, NEUTRAL), 1, cutoff=0.8):
        if usual != side:
            raise Refusal(f"By the side {quoted(side)}, do you mean {usual}? If not, rename it.")
    return side


def read_size(value: object) -> tuple[Size, str | None]:
    """A size, with `tall` or `long` if it names one: `large (long)`."""
    words = re.findall(r"[^\s(),_-]+", plain(read_text(value, "size")[:_LONGEST_ENTRY]))
    shape = next((word for word in words if word in ("tall", "long")), None)
    return pick_from(" ".join(word for word in words if word != shape), Size, "size"), shape


def read_squeezed(value: object) -> tuple[int, int]:
    """Columns and rows: `1x2` or `[1, 2]`."""
    sides = re.split("[x×,]", plain(value)) if isinstance(value, str) else value
    if not isinstance(sides, list | tuple) or len(sides) != 2:
        raise Refusal(f"Write squeezed as columns x rows, like 1x2, not {shown(value)}.")
    return read_whole(sides[0], "squeezed width"), read_whole(sides[1], "squeezed length")


def read_condition(text: str) -> str:
    """One of the rules' conditions however it is typed, or else any word."""
    if known := next((each for each in Condition if fold(each) == fold(text)), None):
        return known
    try:
        return _ANY_CONDITION.validate_python(text)
    except ValidationError:
        raise Refusal(f"A condition is a word or two, of 1 to {MAX_NAME} characters.") from None


def read_members(value: object, options: Iterable[E], what: str, old: Iterable[E]) -> tuple[E, ...]:
    """A list that replaces the old one, or changes it if it starts with a + or a -."""
    items = [read_text(item, what).translate(DASHES) for item in read_items(value, f"{what}s")]
    members = set(old) if items and items[0].startswith(("+", "-")) else set()
    named = {str(each): each for each in (*options, *old)}
    for item in items:
        member = pick(item.lstrip("+-"), named, what)
        members = members - {member} if item.startswith("-") else members | {member}
    return tuple(sorted(members))


def read_figures(
    value: object, options: Iterable[E], what: str, old: Mapping[E, int]
) -> dict[E, int]:
    """A table, or `acrobatics +7, climb 3`, merged with the old one. `none` drops an entry."""
    if isinstance(value, Mapping):
        pairs = list(value.items())
    else:
        example = "acrobatics +7, climb 3" if what == "skill" else "entangled 3"
        entries = (_entry(item, _FIGURE, example) for item in read_items(value, f"{what}s"))
        pairs = [(entry[1], entry[2]) for entry in entries]
    figures = dict(old) if pairs else {}
    named = {str(option): option for option in options}
    for name, figure in pairs:
        member = pick(name, named, what)
        if is_none(figure):
            figures.pop(member, None)
        else:
            figures[member] = read_whole(figure, f"figure for {member}")
    return dict(sorted(figures.items()))


def show_skills(skills: Mapping[Skill, int]) -> str:
    return ", ".join(f"{skill} {bonus:+}" for skill, bonus in skills.items())


def read_bonuses(value: object, old: Iterable[Bonus]) -> tuple[Bonus, ...]:
    """Tables, or `haste +30 for 3 rounds`, which replaces a bonus of the same name."""
    items = read_items(value, "bonuses")
    bonuses = list(old) if items else []
    for item in items:
        if isinstance(item, Mapping):
            bonuses.append(_bonus(item))
            continue
        if isinstance(item, str) and re.match(r"-\s*[^\W0-9]", item.translate(DASHES)):
            item = f"{item[1:]} none"
        entry = _entry(item, _BONUS, "haste +30 for 3 rounds, or +10")
        name, feet, rounds = entry[1] or "bonus", entry[2], entry[3] or entry[4]
        if is_none(feet):
            pick(name, {bonus.name: bonus for bonus in bonuses}, "bonus")
        bonuses = [bonus for bonus in bonuses if fold(bonus.name) != fold(name)]
        if not is_none(feet) and read_whole(feet, "bonus"):
            bonuses.append(_bonus({"name": name, "feet": feet, "rounds": rounds}))
    return tuple(bonuses)


def _bonus(table: object) -> Bonus:
    fields = {field: field for field in Bonus.model_fields}
    given = {pick(k, fields, "key of a bonus"): v for k, v in read_table(table, "bonus").items()}
    if "feet" not in given:
        raise Refusal("A bonus needs feet, like feet = 10.")
    rounds = given.get("rounds")
    with within_limits():
        return Bonus(
            name=read_text(given.get("name", "bonus"), "name of a bonus"),
            feet=read_whole(given["feet"], "bonus"),
            rounds=None if rounds is None else read_whole(rounds, "number of rounds"),
        )


def show_bonus(bonus: Bonus) -> str:
    lasts = f" for {counted(bonus.rounds, 'round')}" if bonus.rounds else ""
    return f"{bonus.name} {bonus.feet:+}{lasts}"
