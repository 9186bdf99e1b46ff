"""What the engine reports of areas."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.rules.happenings import Discreet, OfAction, Secret
from bot.rules.model.area import Area, Trial
from bot.rules.model.grid import Square
from bot.rules.model.prompt import Option
from bot.rules.model.record import ActionRecord


@dataclass(frozen=True)
class AreaLaid(Discreet):
    area: Area


@dataclass(frozen=True)
class AreaEnded(Discreet):
    name: str


@dataclass(frozen=True)
class CaughtUnseen(Secret):
    area: str
    names: Sequence[str]


@dataclass(frozen=True)
class TrapMet(Secret):
    area: Area
    name: str
    square: Square
    sprung: bool
    """If not, the creature has only passed over it."""


@dataclass(frozen=True)
class TrapUnsprung(Secret):
    name: str
    square: Square


@dataclass(frozen=True)
class SaveAsked(OfAction):
    pass


@dataclass(frozen=True)
class SaveAnswered(Discreet):
    record: ActionRecord
    trial: Trial
    answer: Option


AreaHappening = (
    AreaLaid | AreaEnded | CaughtUnseen | TrapMet | TrapUnsprung | SaveAsked | SaveAnswered
)
