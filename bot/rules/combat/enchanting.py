"""What a creature's enchantments make of its sheet."""

from collections.abc import Iterable

from bot.rules.games.usual.effects import SIZE_MODIFIERS, WORN
from bot.rules.model.creature import Creature
from bot.rules.model.enchantment import (
    MOST_ENCHANTMENTS,
    Build,
    Enchantment,
    Gift,
    Stat,
    counting,
    total,
)
from bot.rules.model.sheet import MAX_FEET
from bot.rules.model.traits import BONDS, SIZES, Condition, Maneuverability, Size


def with_enchantment(creature: Creature, new: Enchantment) -> Creature:
    """It takes the place of one of the same name. A watcher then works out the figures."""
    others = [each for each in creature.enchantments if each.name.casefold() != new.name.casefold()]
    return creature.but(enchantments=(*others, new)[-MOST_ENCHANTMENTS:])


def enchanted(plain: Creature, enchantments: Iterable[Enchantment]) -> Creature:
    """A creature that has its own figures, with those that some enchantments give it."""
    creature = plain.but(enchantments=tuple(enchantments))
    own = Build(**{name: getattr(plain, name) for name in Build.model_fields})
    if (build := _built(own, creature)) != own:
        creature = creature.but(own_build=own, **dict(build))
    given = {name for each in creature.enchantments for name in each.gives}
    barred = {*BONDS, Condition.PARALYZED} if creature.is_free else set()
    return creature.but(
        lent=sorted(given.difference(plain.conditions, barred)),
        conditions=sorted({*plain.conditions, *given} - barred),
        timers={name: left for name, left in plain.timers.items() if name not in barred},
    )


def _built(own: Build, creature: Creature) -> Build:
    over = creature.enchantments
    rank = SIZES[own.size].rank
    size = list(Size)[min(max(rank + total(over, Stat.SIZE), 0), len(Size) - 1)]
    new, usual_reach = SIZES[size], creature.turn.game.moving.usual_reach
    might = SIZE_MODIFIERS[rank] - SIZE_MODIFIERS[new.rank] + total(over, Stat.STRENGTH) // 2
    cmb = might + total(over, Stat.CMB, Stat.ATTACK)
    shifty = (c for _, c in counting(over, Stat.AC) if c.kind not in WORN)
    cmd = might + total(over, Stat.DEXTERITY) // 2 + total(over, Stat.CMD)
    cmd += sum(change.points for change in shifty)

    def speed(stat: Stat, feet: int) -> int:
        return min(max([feet, *(change.points for _, change in counting(over, stat))]), MAX_FEET)

    def modifier(value: int | None, change: int) -> int | None:
        return None if value is None else min(max(value + change, -50), 200)

    fly = speed(Stat.FLY, own.fly)
    return own.but(
        size=size,
        space=own.space if size is own.size else new.space,
        reach=min(max(own.reach + usual_reach(size) - usual_reach(own.size), 0), 120),
        fly=fly,
        maneuver=Maneuverability.GOOD if fly > own.fly else own.maneuver,
        climb=speed(Stat.CLIMB, own.climb),
        cmb=modifier(own.cmb, cmb),
        cmd=modifier(own.cmd, cmd),
        see_invisibility=own.see_invisibility or Gift.SEE_INVISIBILITY in creature.gifts,
    )
