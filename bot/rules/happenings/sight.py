"""What the engine reports of sight, exploring and new fights."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.rules.engine.results import Happening
from bot.rules.happenings import Discreet, OfAction, OfCreature, Secret
from bot.rules.model.board import MapNote
from bot.rules.model.creature import Creature
from bot.rules.model.grid import Edge, Square
from bot.rules.model.sight import LastSeen
from bot.rules.refusal import Refusal


@dataclass(frozen=True)
class NotesFound(Secret):
    notes: Sequence[MapNote]


@dataclass(frozen=True)
class BlindAttackers(Secret):
    """By their secret figures, some who were taken to see a mover do not."""

    mover: str
    attackers: Sequence[str]


@dataclass(frozen=True)
class Glimpsed(Happening):
    """Foes that came into sight during a move, and were out of it again at its end."""

    marks: Sequence[LastSeen]


@dataclass(frozen=True)
class AtDoor(OfCreature):
    """A walk has stopped before a closed door."""

    edge: Edge


@dataclass(frozen=True)
class DoorMoved(Happening):
    """By somebody who is not seen."""

    edge: Edge
    opens: bool


@dataclass(frozen=True)
class FoundLocked(OfAction):
    """A door has been tried, or a lock has held."""


@dataclass(frozen=True)
class FellShort(OfCreature):
    """A walk has ended short of its aim, with no door or foe to stop it."""

    aim: Square
    who: int | None
    """None is the party."""
    more_to_try: bool


@dataclass(frozen=True)
class HeldUp(OfCreature):
    """The party has stopped because of one of its members."""

    why: Refusal


@dataclass(frozen=True)
class LeftBehind(Happening):
    names: Sequence[str]


@dataclass(frozen=True)
class FightBegan(Discreet):
    """The public one lists those in sight, and the secret one the rest."""

    order: Sequence[Creature]
    surprised: Sequence[Creature]


@dataclass(frozen=True)
class TooFarOff(Happening):
    """Some in sight are left out of a new fight."""

    names: Sequence[str]


@dataclass(frozen=True)
class JoinedTheFight(OfCreature):
    pass


@dataclass(frozen=True)
class FoesDown(Happening):
    """No foe that the table knows of is left standing."""


@dataclass(frozen=True)
class FoesBack(Happening):
    """The party is exploring, and foes in its sight who were beaten no longer are."""

    foes: Sequence[Creature]


SightHappening = (
    NotesFound
    | BlindAttackers
    | Glimpsed
    | AtDoor
    | DoorMoved
    | FoundLocked
    | FellShort
    | HeldUp
    | LeftBehind
    | FightBegan
    | TooFarOff
    | JoinedTheFight
    | FoesDown
    | FoesBack
)
