"""What the engine reports of searches, traps and ambushes."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.rules.happenings import Discreet, OfAction, OfCreature, Secret
from bot.rules.model.area import Area
from bot.rules.model.grid import Edge, Square


@dataclass(frozen=True)
class Searched(OfAction):
    """A failure and an empty room are the same: nothing is found."""

    traps: Sequence[Area]
    doors: Sequence[Edge]
    creatures: Sequence[str]
    beyond: Sequence[str]
    """What it has found at the other end of some stairs."""
    across: Sequence[Area]
    """The traps among those, each as if it lay on this end."""


@dataclass(frozen=True)
class SearchedNear(Secret):
    """Some things that have no DC were within a search."""

    searcher: str
    total: int
    things: Sequence[str]


@dataclass(frozen=True)
class TrapSprung(Discreet):
    name: str
    trap: Area
    square: Square


@dataclass(frozen=True)
class Disarmed(OfAction):
    pass


@dataclass(frozen=True)
class DisarmingAsked(OfAction):
    """The trap has no DC, or has gone off and has nothing that the bot could roll."""

    sprung: bool


@dataclass(frozen=True)
class Spotted(Discreet):
    """Some of the party have noticed foes who were hiding."""

    spotters: Sequence[str]
    foes: Sequence[str]


@dataclass(frozen=True)
class Unnoticed(Secret):
    foes: Sequence[tuple[int, str]]
    """Their ids and names."""


@dataclass(frozen=True)
class MadeRoom(OfCreature):
    """It has come to under someone, and is now beside them."""

    other: str


FindingHappening = (
    Searched
    | SearchedNear
    | TrapSprung
    | Disarmed
    | DisarmingAsked
    | Spotted
    | Unnoticed
    | MadeRoom
)
