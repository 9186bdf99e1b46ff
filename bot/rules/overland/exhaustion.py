"""The saves of a forced march that each risk a level of exhaustion, and their exact odds."""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.rules.games.travel import Paces
from bot.rules.overland.exertion import chance


class Save(NamedTuple):
    dc: int
    total: int
    exhaustion: int
    """The level that it leaves."""


def save_dcs(paces: Paces, extra_hours: Fraction) -> list[int]:
    """One for each hour, or part of one, past the travel day."""
    return [paces.forced_dc + hour for hour in range(1, math.ceil(extra_hours) + 1)]


def _dice(paces: Paces, level: int) -> int:
    return 2 if paces.disadvantage_from and level >= paces.disadvantage_from else 1


def levels_after(paces: Paces, dcs: Sequence[int], bonus: int) -> list[Fraction]:
    """The chance of each level of exhaustion, for one who starts with none."""
    odds = [Fraction(1), *[Fraction(0)] * paces.deadly_exhaustion]
    for dc in dcs:
        for level in reversed(range(paces.deadly_exhaustion)):
            passes = chance(dc, bonus - paces.penalty_a_level * level) ** _dice(paces, level)
            odds[level + 1] += odds[level] * (1 - passes)
            odds[level] *= passes
    return odds


def saves_rolled(
    paces: Paces, dcs: Sequence[int], bonus: int, d20: Callable[[], int]
) -> Iterator[Save]:
    level = 0
    for dc in dcs:
        die = min(d20() for _ in range(_dice(paces, level)))
        total = die + bonus - paces.penalty_a_level * level
        level += total < dc
        yield Save(dc, total, level)
        if level == paces.deadly_exhaustion:
            return
