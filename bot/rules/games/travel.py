"""Overland travel in a game where a party chooses its pace, and its speed does not set it."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple


class Gait(NamedTuple):
    """A pace that a party can choose."""

    name: str
    mph: int
    miles_a_day: int
    """It need not be eight hours' worth."""
    effect: str = ""


class Going(NamedTuple):
    """What some ground allows."""

    share: Fraction = Fraction(1)
    """Of the distance."""
    fastest: int | None = None
    """As a place among the gaits."""


class Paces(NamedTuple):
    gaits: Sequence[Gait]
    """Slowest first. The middle one is the usual one."""
    off_road: Mapping[str, Going]
    """By country. One that is left out is no hindrance."""
    on_road: Mapping[str, Going]
    forced_dc: int
    """With the hours past the travel day, it is the DC of the save against exhaustion."""
    deadly_exhaustion: int
    penalty_a_level: int = 0
    """What each level of exhaustion takes off a save."""
    disadvantage_from: int | None = None
    """The level of exhaustion from which a save is the lower of two dice."""
    laggards_slow_all: bool = False
    """One who is down to half its speed holds a party to the slowest gait."""

    @property
    def usual(self) -> Gait:
        return self.gaits[len(self.gaits) // 2]
