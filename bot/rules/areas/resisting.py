"""Whom an area has to ask for a save, and how often."""

from collections.abc import Iterable

from bot.rules.model.area import Area, When
from bot.rules.model.sheet import Sheet

_OTHER_NAMES = {"paralyzed": "paralysis", "exhaustion": "exhausted"}


def asks_each_turn(area: Area) -> bool:
    """Such an area asks a creature at most once in a turn, and `tested` holds whom it has asked."""
    return area.lasting and not {When.TURN_STARTS, When.TURN_ENDS}.isdisjoint(area.when)


def is_immune(creature: Sheet, names: Iterable[str | None]) -> bool:
    """To any of some conditions."""
    words = {word for name in names if name for word in (name, _OTHER_NAMES.get(name))}
    return not words.isdisjoint(creature.immune)
