"""An effect as it is typed, and as a scene file holds it: `attack +1 morale, ac +2, speed +10`."""

import re
from collections.abc import Mapping, Sequence

from bot.formats.dice import tidied
from bot.formats.values import (
    read_flag,
    read_items,
    read_table,
    read_text,
    read_whole,
    within_limits,
)
from bot.rules.games.game import Game
from bot.rules.games.two_actions import TWO_ACTIONS
from bot.rules.model.area import Demand
from bot.rules.model.creature import Creature
from bot.rules.model.enchantment import BONUS_TYPES, Change, Enchantment, Gift, Stat
from bot.rules.model.grid import FEET
from bot.rules.model.traits import DOWN, Condition
from bot.rules.refusal import Refusal
from bot.rules.words import fold, listed, pick, quoted

EXAMPLE_CHANGE = TWO_ACTIONS.magic.example_change
_KEYS = ("name", "change", "rounds", "sustained", "maker", "save", "dc")
_STATS = {fold(stat): stat for stat in Stat} | {
    **dict.fromkeys(("hit", "tohit", "attacks", "attackrolls"), Stat.ATTACK),
    "dmg": Stat.DAMAGE,
    "save": Stat.SAVES,
    "fortitude": Stat.FORT,
    **dict.fromkeys(("reflex", "dexsave", "dexsaves", "dexteritysave", "dexteritysaves"), Stat.REF),
    "str": Stat.STRENGTH,
    "dex": Stat.DEXTERITY,
}
_TYPES = {fold(kind): kind for kind in ("", *BONUS_TYPES)}
_WORDS: dict[str, Gift | Condition] = {fold(word): word for word in (*Gift, *Condition)}
_SPEEDS = (Stat.SPEED, Stat.ALL_SPEEDS, Stat.FLY, Stat.CLIMB)
_NUMBER = re.compile(r"([+-]?) ?([0-9]{1,3})(?![0-9d])(?: ?(?:ft|feet)\b\.?)?")
_BETWEEN = re.compile("[,;]|(?<!d4 on attacks) and ")
_FILLER = re.compile(r"\b(?:bonus|penalty|to|on)\b|[():]")


def read_effect(name: str, change: str, game: Game = TWO_ACTIONS) -> Enchantment:
    """With no end. A number may come before its figure or after it, and so may its type."""
    parts = [part.strip() for part in _BETWEEN.split(tidied(change).lower())]
    words = [_WORDS[fold(part)] for part in parts if fold(part) in _WORDS]
    changes = [_change(part, game) for part in parts if part and fold(part) not in _WORDS]
    if not DOWN.isdisjoint(words):
        raise Refusal("An effect cannot drop a creature. Use /hp, or /creature condition.")
    with within_limits():
        return Enchantment(
            name=name,
            changes=tuple(changes),
            gives=tuple(word for word in words if isinstance(word, Condition)),
            gifts=tuple(word for word in words if isinstance(word, Gift)),
        )


def _change(part: str, game: Game) -> Change:
    if found := _NUMBER.search(part):
        points = int(found[1] + found[2])
        words = _FILLER.sub(" ", _NUMBER.sub(" ", part, count=1)).split()
        for cut in range(len(words) + 1):
            left, right = fold("".join(words[:cut])), fold("".join(words[cut:]))
            for stat, kind in ((left, right), (right, left)):
                if _STATS.get(stat) in game.magic.stats and kind in _TYPES:
                    if _STATS[stat] in _SPEEDS and (points % FEET or abs(points) > 200):
                        raise Refusal(f"In {quoted(part)}, give feet in fives, up to 200.")
                    return Change(_STATS[stat], points, _TYPES[kind])
    raise Refusal(
        f"I cannot read {quoted(part)} as a change. Write one like {game.magic.example_change}, "
        f"or a condition. The figures are {listed(game.magic.stats.values())}."
    )


def change_text(effect: Enchantment, game: Game = TWO_ACTIONS) -> str:
    names = game.magic.stats
    changes = (f"{names.get(stat, stat)} {n:+} {kind}".strip() for stat, n, kind in effect.changes)
    return ", ".join((*changes, *effect.gives, *effect.gifts))


def effect_from_keys(value: object) -> Enchantment:
    """In a fight that is in round 1."""
    known = {key: key for key in _KEYS}
    keys = {pick(k, known, "effect key"): v for k, v in read_table(value, "effect").items()}
    name, change = (read_text(keys.get(key, ""), key) for key in ("name", "change"))
    effect = read_effect(name, change)
    with within_limits():
        effect = effect.but(sustained=read_flag(keys.get("sustained", False), "sustained"))
        if "save" in keys:
            dc = read_whole(keys["dc"], "dc") if "dc" in keys else None
            save = Demand(roll=read_text(keys["save"], "save"), dc=dc)
            effect = effect.but(ended_by=(save.roll, save.dc))
    if "rounds" not in keys:
        return effect
    return effect.but(ends=1 + max(1, read_whole(keys["rounds"], "rounds")))


def with_makers(creature: Creature, entries: object, creatures: Sequence[Creature]) -> Creature:
    """With the makers that its effects' entries in a scene file name among the `creatures`."""
    places = {each.name: place for place, each in enumerate(creatures, 1)}
    effects = []
    for effect, entry in zip(creature.enchantments, read_items(entries, "effects"), strict=False):
        name = {fold(k): v for k, v in read_table(entry, "effect").items()}.get("maker")
        maker = None if name is None else pick(read_text(name, "maker"), places, "creature")
        effects.append(effect.but(maker=maker))
    return creature.but(enchantments=effects) if effects else creature


def keys_of_effect(effect: Enchantment, maker: str | None = None) -> Mapping[str, object]:
    save, dc = effect.ended_by or (None, None)
    others = {
        "rounds": effect.ends - 1 if effect.ends else None,
        "sustained": effect.sustained or None,
        "maker": maker,
        "save": save,
        "dc": dc,
    }
    given = {key: value for key, value in others.items() if value is not None}
    return {"name": effect.name, "change": change_text(effect), **given}
