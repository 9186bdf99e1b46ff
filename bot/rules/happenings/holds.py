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


@dataclass(frozen=True)
class HeldAfterAll(OfCreature):
    pass


@dataclass(frozen=True)
class SeizureUndone(OfCreature):
    """A maneuver by something unseen, of which the table was told, has turned out not to be."""

    gone: str
    """The name of its maker, if that is now out of sight again."""
