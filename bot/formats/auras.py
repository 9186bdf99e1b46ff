"""An aura as a stat block prints it: `stench (30 ft., DC 13, 10 rounds)`."""

import re
from typing import Any

from bot.formats.creature_values import read_condition
from bot.formats.values import within_limits
from bot.rules.model.arms import Save
from bot.rules.model.sheet import Affects, Aura
from bot.rules.model.traits import Condition
from bot.rules.refusal import Refusal
from bot.rules.words import counted, fold, quoted

EXAMPLE_AURA = "stench (30 ft, Fortitude DC 13, sickened, 10 rounds)"
AURA = re.compile(r"([^,;()]+)\(([^()]*)\)")
_KNOWN: dict[str, dict[str, Any]] = {
    "stench": {"feet": 30, "save": Save.FORTITUDE, "gives": Condition.SICKENED},
    "fear": {"save": Save.WILL},
    "fearaura": {"save": Save.WILL},
}
"""What the Bestiary's universal rules add to a name."""
_SAVES = {fold(save)[:3]: save for save in Save}
_FEET = re.compile(r"([0-9]{1,4})[ -]?(?:ft|feet|foot|')\.?(?: radius)?")
_SAVE = re.compile(r"(?:(fort|ref|will)\w* ?)?(?:dc ?([0-9]{1,3}))?(?: negates)?")
_LASTS = re.compile(r"(?:for )?([0-9]{1,4})(?:d([0-9]{1,3}))?(\+[0-9]{1,3})? (round|minute)s?")


def read_auras(text: str) -> tuple[Aura, ...]:
    if not (found := AURA.findall(text)) or AURA.sub("", text).strip(" ,;."):
        raise Refusal(f"Write an aura like {EXAMPLE_AURA}.")
    return tuple(read_aura(name, parts) for name, parts in found)


def read_aura(name: str, parts: str) -> Aura:
    fields: dict[str, Any] = {"name": name.strip(), **_KNOWN.get(fold(name), {})}
    for part in filter(None, (" ".join(each.split()) for each in re.split("[,;]", parts.lower()))):
        if found := _FEET.fullmatch(part):
            fields["feet"] = int(found[1])
        elif found := _SAVE.fullmatch(part):
            fields |= {"save": _SAVES[found[1][:3]]} if found[1] else {}
            fields |= {"dc": int(found[2])} if found[2] else {}
        elif found := _LASTS.fullmatch(part):
            average = int(found[1]) * (int(found[2] or 1) + 1) / 2 + int(found[3] or 0)
            fields["rounds"] = int(average * (10 if found[4] == "minute" else 1))
        elif part in set(Affects):
            fields["affects"] = part
        elif isinstance(condition := read_condition(part), Condition):
            fields["gives"] = condition
        else:
            raise Refusal(
                f"I cannot read {quoted(part)} in an aura. Write one like {EXAMPLE_AURA}."
            )
    if "feet" not in fields:
        raise Refusal(f"Give the aura's radius, like {EXAMPLE_AURA}.")
    with within_limits():
        return Aura(**fields)


def aura_text(aura: Aura) -> str:
    parts = [
        f"{aura.feet} ft",
        f"{aura.save}{'' if aura.dc is None else f' DC {aura.dc}'}".strip(),
        aura.gives,
        aura.rounds and counted(aura.rounds, "round"),
        aura.affects is not Affects.ENEMIES and aura.affects,
    ]
    return f"{aura.name} ({', '.join(str(part) for part in parts if part)})"
