"""How many miles an hour a speed makes."""

from enum import StrEnum
from fractions import Fraction

DAY = 8
"""Hours in a travel day."""


class Pace(StrEnum):
    NORMAL = "normal"
    HUSTLE = "hustle"
    RUN = "run"


def mph(speed: int, pace: Pace) -> Fraction:
    return Fraction(speed, 10) * {Pace.NORMAL: 1, Pace.HUSTLE: 2, Pace.RUN: 4}[pace]
