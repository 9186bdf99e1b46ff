"""What the engine reports of spells on creatures, and of summons."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.rules.engine.results import Event
from bot.rules.happenings import Discreet, OfAction, OfCreature, OfFigures
from bot.rules.model.dice import Formula


@dataclass(frozen=True)
class Harmed(Event):
    """A creature has cast a spell against others, which counts as an attack."""

    who: int


@dataclass(frozen=True)
class Enchanted(Discreet):
    name: str
    targets: Sequence[str]


@dataclass(frozen=True)
class LeftToTheTable(OfCreature):
    """What the bot does not apply of a spell that this creature has cast."""

    note: str


@dataclass(frozen=True)
class EnchantmentEnded(OfFigures):
    name: str


@dataclass(frozen=True)
class Resized(OfCreature):
    pass


@dataclass(frozen=True)
class FloatedDown(OfCreature):
    """The spell by which it flew has ended."""


@dataclass(frozen=True)
class JumpedClear(OfCreature):
    """Of a pit that has opened under it."""

    saved: bool


@dataclass(frozen=True)
class TooCramped(OfCreature):
    """There is no room for it to grow."""


@dataclass(frozen=True)
class Unaffected(OfCreature):
    by: str = ""


@dataclass(frozen=True)
class SpellRolls(OfCreature):
    """The table is to roll these itself."""

    dice: Formula


@dataclass(frozen=True)
class Summoned(OfCreature):
    pass


@dataclass(frozen=True)
class Vanished(Discreet):
    name: str


@dataclass(frozen=True)
class MustConcentrate(OfAction):
    """A revision has brought a hit on a caster whose spell was posted long ago."""

    despite: str | None = None
    """Or else this condition."""


@dataclass(frozen=True)
class SaveOverdue(OfCreature):
    against: str
    rolled: bool
