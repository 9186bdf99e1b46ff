"""What befalls hit points."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.rules.happenings import OfAction, OfCreature, Secret
from bot.rules.model.dice import Term


@dataclass(frozen=True)
class Damaged(OfCreature):
    dice: Sequence[Term]
    points: int
    """As rolled."""
    cause: str


@dataclass(frozen=True)
class Healed(OfCreature):
    dice: Sequence[Term]
    points: int
    temporary: bool


@dataclass(frozen=True)
class HealthChanged(OfCreature):
    """Its hit points are not what they were, by whatever cause."""


@dataclass(frozen=True)
class TriedToStabilize(OfCreature):
    words: str
    """What follows its name, as its game tells it."""


@dataclass(frozen=True)
class RollsChanged(OfAction):
    """An attack or a save in an earlier action has been rolled, or has come out differently."""


@dataclass(frozen=True)
class MayNotBeDown(Secret):
    """A creature has dropped by the figures, and has an ability that the bot does not apply."""

    name: str
    abilities: Sequence[str]


@dataclass(frozen=True)
class HitByTheUnseen(OfCreature):
    damage: int
