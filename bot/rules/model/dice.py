"""Sums of dice and numbers, such as `1d8+4 plus 1d6 fire`. Nothing here rolls one."""

from collections.abc import Iterable
from itertools import groupby
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, Field

MOST_DICE = 100
MOST_SIDES = 1000
MOST_POINTS = 10_000
MOST_TERMS = 20

BLOWS = ("bludgeoning", "piercing", "slashing")
ENERGIES = ("acid", "cold", "electricity", "fire", "sonic")
NONLETHAL, PRECISION = "nonlethal", "precision"
KINDS = (*BLOWS, *ENERGIES, "force", "negative energy", "positive energy", NONLETHAL, PRECISION)
"""The kinds of damage that the rules tell apart. Any other word is kept, and nothing resists it
but a resistance or an immunity of the same name."""


SAME_KINDS = {"lightning": "electricity", "thunder": "sonic"}
"""What one game calls a kind, and what the others do."""


class Term(NamedTuple):
    times: Annotated[int, Field(ge=-MOST_POINTS, le=MOST_POINTS)]
    """How many dice or, with no `sides`, how many points. Below 0 it is taken off the sum."""
    sides: Annotated[int, Field(ge=0, le=MOST_SIDES)] = 0
    kind: Annotated[str, Field(max_length=30)] = ""
    """Of damage. With none, it is of the kinds that its weapon deals."""


def _within_limits(terms: tuple[Term, ...]) -> tuple[Term, ...]:
    if sum(abs(term.times) for term in terms if term.sides) > MOST_DICE:
        raise ValueError(f"must have at most {MOST_DICE} dice")
    return terms


Formula = Annotated[tuple[Term, ...], Field(max_length=MOST_TERMS), AfterValidator(_within_limits)]


def dice_text(terms: Iterable[Term]) -> str:
    """`1d8+4 plus 1d6 fire`."""
    parts = []
    for kind, same in groupby(terms, lambda term: term.kind):
        added = "".join(f"{t.times:+}d{t.sides}" if t.sides else f"{t.times:+}" for t in same)
        parts.append(f"{added.removeprefix('+')} {kind}".rstrip())
    return " plus ".join(parts)
