"""Keeping creatures' names apart, with no secret ever changing a name that players see."""

import re
from collections.abc import Collection, Sequence
from itertools import count

from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.model.names import MAX_NAME
from bot.rules.words import fold
from bot.table.events import Event


def numbered(name: str, taken: Collection[str]) -> str:
    """The first of `Goblin 1`, `Goblin 2`... whose folded form is not taken."""
    names = (f"{name[: MAX_NAME - 1 - len(str(n))].rstrip()} {n}" for n in count(1))
    return next(name for name in names if fold(name) not in taken)


def giving_way(
    encounter: Encounter, claimants: Sequence[Creature]
) -> tuple[Encounter, list[Event]]:
    """The encounter with any unseen creature renamed whose name one of these has taken."""
    claimed = {fold(each.name): each.id for each in claimants}
    events = []
    for creature in encounter.creatures:
        if claimed.get(fold(creature.name), creature.id) != creature.id:
            taken = {fold(creature.name) for creature in encounter.creatures}
            name = numbered(re.sub(r"(?<=.) [0-9]+$", "", creature.name), taken)
            encounter = encounter.with_creatures(creature.but(name=name))
            text = f"The unseen {creature.name} is now called {name}, since its name was taken."
            events.append(Event(text=text, secret=True, owner=creature.owner))
    return encounter, events


def apart_from(encounter: Encounter, newcomers: Encounter) -> Encounter:
    """The newcomers, with any numbered whose name is taken in an encounter."""
    taken = {fold(creature.name) for creature in encounter.creatures}
    for creature in newcomers.creatures:
        if fold(creature.name) in taken:
            every = taken | {fold(other.name) for other in newcomers.creatures}
            name = numbered(re.sub(r"(?<=.) [0-9]+$", "", creature.name), every)
            newcomers = newcomers.with_creatures(creature.but(name=name))
    return newcomers
