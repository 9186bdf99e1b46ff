"""Spells that last only while their caster concentrates, on one at a time."""

from collections.abc import Iterable

from bot.rules.model.area import Area
from bot.rules.model.enchantment import Enchantment
from bot.rules.model.encounter import S, Situation

_OVER = -1
"""As the round in which a spell ends, this leaves its ending to whatever ends spells on time."""


def _is_kept_up(thing: Area | Enchantment, who: int) -> bool:
    return thing.sustained and thing.maker == who and thing.ends != _OVER


def sustained(fight: Situation) -> dict[int, str]:
    """The name of the spell on which each creature is concentrating."""
    areas = (area for storey in fight.storeys if storey.layers for area in storey.layers.areas)
    effects = (effect for creature in fight.creatures for effect in creature.enchantments)
    things: list[Area | Enchantment] = [*fight.areas, *areas, *effects]
    return {it.maker: it.name for it in things if it.maker and _is_kept_up(it, it.maker)}


def without_concentration(fight: S, who: int) -> S:
    if who not in sustained(fight):
        return fight

    def ended(things: Iterable[Area | Enchantment]) -> list[Area | Enchantment]:
        return [thing.but(ends=_OVER) if _is_kept_up(thing, who) else thing for thing in things]

    def with_areas_ended(here: S) -> S:
        return here.but(
            areas=ended(here.areas), memory=here.memory.but(areas=ended(here.memory.areas))
        )

    bearers = (c for c in fight.creatures if any(_is_kept_up(e, who) for e in c.enchantments))
    fight = fight.with_creatures(*(c.but(enchantments=ended(c.enchantments)) for c in bearers))
    whole = all(storey.layers or storey.id == fight.storey for storey in fight.storeys)
    return fight.changing_each_storey(with_areas_ended) if whole else with_areas_ended(fight)
