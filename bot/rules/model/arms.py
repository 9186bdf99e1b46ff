"""What a creature fights with, and what protects it, as a stat block gives them."""

import re
from enum import StrEnum
from typing import Annotated, NamedTuple

from pydantic import Field

from bot.rules.frozen import Frozen
from bot.rules.model.dice import Formula

MOST_WEAPONS = 24
_TWO_HANDED = re.compile(
    r"great(?:sword|axe|club)|falchion|glaive|guisarme|halberd|ranseur|scythe|longspear|"
    r"quarterstaff|heavy flail|curve blade|spiked chain|earth breaker|(?:long|short)bow"
)
_NIMBLE = re.compile(
    r"rapier|whip|spiked chain|curve blade|dagger|short ?sword|kukri|sickle|handaxe|throwing axe|"
    r"light (?:mace|hammer|pick)|\b(?:sap|sai|kama)\b|nunchaku|starknife|wakizashi|unarmed|gauntlet"
)
Word = Annotated[str, Field(min_length=1, max_length=60)]
Modifier = Annotated[int, Field(ge=-50, le=200)]


class Weapon(Frozen):
    name: Word
    """As it is printed, without its count: `+1 longsword`, `claws`."""
    count: Annotated[int, Field(ge=1, le=30)] = 1
    """A full attack makes each of its `bonuses` this many times."""
    bonuses: Annotated[tuple[Modifier, ...], Field(max_length=10)] = ()
    """With none it needs no roll to hit, like a swarm."""
    damage: Formula = ()
    extra: Formula = ()
    """What follows `plus`. A critical hit does not multiply it."""
    threat: Annotated[int, Field(ge=2, le=20)] = 20
    multiplier: Annotated[int, Field(ge=2, le=10)] = 2

    ranged: bool = False
    range: Annotated[int, Field(ge=0, le=2000)] = 0
    """The increment in feet. A ranged weapon with none has no penalty and no limit."""
    long_range: Annotated[int, Field(ge=0, le=5000)] = 0
    """The farthest that it goes, in a game with two ranges."""
    thrown: bool = False
    """It goes five increments and not ten, and leaves its thrower's hands free."""
    reach: bool = False
    feet: Annotated[int, Field(ge=0, le=120, multiple_of=5)] = 0
    """Its own reach. With none it has its creature's, or the shortest if that has several."""
    touch: bool = False
    natural: bool = False
    routine: Annotated[int, Field(ge=0, le=MOST_WEAPONS)] = 0
    """Each `or` begins a new one. A full attack has all the melee, or all the ranged, of one."""
    qualities: Annotated[tuple[Word, ...], Field(max_length=16)] = ()
    """All that it counts as against damage reduction: `slashing`, `magic`, `cold iron`, `good`."""
    unapplied: Annotated[tuple[Word, ...], Field(max_length=8)] = ()
    """What a hit also does, and the bot does not: `poison`, `grab`."""

    @property
    def two_handed(self) -> bool:
        """By its name."""
        return not self.natural and bool(_TWO_HANDED.search(self.name.lower()))

    @property
    def suits_finesse(self) -> bool:
        """By its name, unless it is natural or a touch."""
        return self.natural or self.touch or bool(_NIMBLE.search(self.name.lower()))


class Reduction(NamedTuple):
    points: Annotated[int, Field(ge=1, le=100)]
    unless: tuple[tuple[Word, ...], ...] = ()
    """A weapon with all the qualities of any one of these overcomes it."""


class Health(StrEnum):
    """All that players know of a foe's hit points."""

    UNHURT = "unhurt"
    HURT = "hurt"
    BLOODIED = "bloodied"
    DOWN = "down"


class Save(StrEnum):
    FORTITUDE = "Fortitude"
    REFLEX = "Reflex"
    WILL = "Will"
