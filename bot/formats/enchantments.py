"""An effect as it is typed, and as a scene file holds it: `attack +1 morale, ac +2, speed +10`."""

import re
from collections.abc import Mapping

from bot.formats.dice import tidied
from bot.formats.values import read_table, read_text, read_whole, within_limits
from bot.rules.model.enchantment import BONUS_TYPES, Change, Enchantment, Gift, Stat
from bot.rules.model.grid import FEET
from bot.rules.model.traits import DOWN, Condition
from bot.rules.refusal import Refusal
from bot.rules.words import fold, listed, pick, quoted

EXAMPLE_CHANGE = "attack +1 morale, ac +2, speed +10"
_STATS = {fold(stat): stat for stat in Stat} | {
    **dict.fromkeys(("hit", "tohit", "attacks", "attackrolls"), Stat.ATTACK),
    "dmg": Stat.DAMAGE,
    "save": Stat.SAVES,
    "fortitude": Stat.FORT,
    "reflex": Stat.REF,
    "str": Stat.STRENGTH,
    "dex": Stat.DEXTERITY,
}
_TYPES = {fold(kind): kind for kind in ("", *BONUS_TYPES)}
_WORDS: dict[str, Gift | Condition] = {fold(word): word for word in (*Gift, *Condition)}
_SPEEDS = (Stat.SPEED, Stat.ALL_SPEEDS, Stat.FLY, Stat.CLIMB)
_NUMBER = re.compile(r"([+-]?) ?([0-9]{1,3})(?![0-9d])(?: ?(?:ft|feet)\b\.?)?")
_FILLER = re.compile(r"\b(?:bonus|penalty|to|on)\b|[():]")


def read_effect(name: str, change: str) -> Enchantment:
    """With no end. A number may come before its figure or after it, and so may its type."""
    parts = [part.strip() for part in re.split("[,;]| and ", tidied(change).lower())]
    words = [_WORDS[fold(part)] for part in parts if fold(part) in _WORDS]
    changes = [_change(part) for part in parts if part and fold(part) not in _WORDS]
    if not DOWN.isdisjoint(words):
        raise Refusal("An effect cannot drop a creature. Use /hp, or /creature condition.")
    with within_limits():
        return Enchantment(
            name=name,
            changes=tuple(changes),
            gives=tuple(word for word in words if isinstance(word, Condition)),
            gifts=tuple(word for word in words if isinstance(word, Gift)),
        )


def _change(part: str) -> Change:
    if found := _NUMBER.search(part):
        points = int(found[1] + found[2])
        words = _FILLER.sub(" ", _NUMBER.sub(" ", part, count=1)).split()
        for cut in range(len(words) + 1):
            left, right = fold("".join(words[:cut])), fold("".join(words[cut:]))
            for stat, kind in ((left, right), (right, left)):
                if stat in _STATS and kind in _TYPES:
                    if _STATS[stat] in _SPEEDS and (points % FEET or abs(points) > 200):
                        raise Refusal(f"In {quoted(part)}, give feet in fives, up to 200.")
                    return Change(_STATS[stat], points, _TYPES[kind])
    raise Refusal(
        f"I cannot read {quoted(part)} as a change. Write one like {EXAMPLE_CHANGE}, or a "
        f"condition. The figures are {listed(Stat)}."
    )


def change_text(effect: Enchantment) -> str:
    changes = (f"{stat} {points:+} {kind}".strip() for stat, points, kind in effect.changes)
    return ", ".join((*changes, *effect.gives, *effect.gifts))


def effect_from_keys(value: object) -> Enchantment:
    """In a fight that is in round 1."""
    known = {key: key for key in ("name", "change", "rounds")}
    keys = {pick(k, known, "effect key"): v for k, v in read_table(value, "effect").items()}
    name, change = (read_text(keys.get(key, ""), key) for key in ("name", "change"))
    effect = read_effect(name, change)
    if "rounds" not in keys:
        return effect
    return effect.but(ends=1 + max(1, read_whole(keys["rounds"], "rounds")))


def keys_of_effect(effect: Enchantment) -> Mapping[str, object]:
    rounds = {"rounds": effect.ends - 1} if effect.ends else {}
    return {"name": effect.name, "change": change_text(effect), **rounds}
