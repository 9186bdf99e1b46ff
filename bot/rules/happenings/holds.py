"""What the engine reports of maneuvers and holds."""

from dataclasses import dataclass

from bot.rules.happenings import OfCreature
from bot.rules.model.strike import Maneuver


@dataclass(frozen=True)
class Released(OfCreature):
    neglected: bool = False
    """Its holder has let a turn go by without the check."""


@dataclass(frozen=True)
class TakenAlong(OfCreature):
    pass


@dataclass(frozen=True)
class TrippedItself(OfCreature):
    pass


@dataclass(frozen=True)
class Unmoved(OfCreature):
    """A bull rush or a drag has succeeded, but there is no room for it."""


@dataclass(frozen=True)
class SeizedByTheUnseen(OfCreature):
    maneuver: Maneuver
