"""An area that lies over the map, and what it asks of the creatures in it."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from itertools import count
from typing import Annotated, NamedTuple

from pydantic import Field

from bot.rules.frozen import Frozen, derived
from bot.rules.model.dice import Formula, Term
from bot.rules.model.enchantment import Enchantment, Timed
from bot.rules.model.grid import FEET, Space, Square
from bot.rules.model.names import MAX_NAME, Name
from bot.rules.model.prompt import Option
from bot.rules.model.sheet import Affects, AnyCondition, Rounds
from bot.rules.model.strike import Factor, Roll
from bot.rules.words import fold

VERTICAL = {"up": 1, "down": -1}
"""The directions of a cone, besides those of the compass."""
MAX_AREAS = 30
MAX_SQUARES = 3000
"""Of one area."""
Dc = Annotated[int, Field(ge=0, le=100)]


class Shape(StrEnum):
    BURST = "burst"
    SPREAD = "spread"
    CONE = "cone"
    LINE = "line"
    SQUARE = "square"
    EMANATION = "emanation"
    CYLINDER = "cylinder"


class AreaEffect(StrEnum):
    """What a lasting area does. One with no effect is a mark with a name."""

    DIFFICULT = "difficult"
    HEAVY = "heavy"
    THICK = "thick"
    """Difficult at every height that it covers, and so for fliers too."""
    CHECK = "check"
    COVER = "cover"
    HAZARD = "hazard"
    TRAP = "trap"
    MIST = "mist"
    BLINDING = "blinding"
    """Mist in which not even a neighbour is seen."""
    LIGHT = "light"
    DARK = "dark"
    WALL = "wall"
    PIT = "pit"


class When(StrEnum):
    """When a save is asked."""

    LANDS = "as it lands"
    ENTERS = "on entering"
    CASTER_STARTS = "as its caster's turn starts"
    CASTER_ENDS = "as its caster's turn ends"
    TURN_STARTS = "on starting a turn in it"
    TURN_ENDS = "on ending a turn in it"


class Share(StrEnum):
    NONE = "none"
    HALF = "half"
    ALL = "all"


class Run(NamedTuple):
    """Squares side by side in a row, covered from level `low` to just under `high`."""

    y: int
    x: int
    w: int
    low: int
    high: int


def runs_of(levels: Mapping[Square, range]) -> tuple[Run, ...]:
    runs: list[Run] = []
    for y, x, low, high in sorted((y, x, z.start, z.stop) for (x, y), z in levels.items()):
        if runs and (last := runs[-1]) == (y, x - last.w, last.w, low, high):
            runs[-1] = last._replace(w=last.w + 1)
        else:
            runs.append(Run(y, x, 1, low, high))
    return tuple(runs)


def levels_of(runs: Iterable[Run]) -> dict[Square, range]:
    return {
        Square(x, run.y): range(run.low, run.high)
        for run in runs
        for x in range(run.x, run.x + run.w)
    }


class Demand(Frozen):
    """A save or a check, and what comes of failing it."""

    roll: Annotated[str, Field(max_length=60)] = ""
    """With none, there is no way to resist."""
    dc: Dc | None = None
    gives: AnyCondition | None = None
    rounds: Rounds | None = None
    holds: bool = False
    """The condition ends with the area, or when the creature is out of it."""
    gives_by_5: AnyCondition | None = None
    """What failing by 5 or more gives, where that differs."""
    second_chance: Annotated[str, Field(max_length=60)] = ""
    """A save that spares a plain failure its condition."""
    damage: Formula = ()
    if_saved: Share = Share.HALF
    """How much of that damage a success leaves."""
    lesser: AnyCondition | None = None
    """What a success gives, for one round."""
    regardless: AnyCondition | None = None
    """What it gives for its `rounds`, whatever the roll."""
    slippery: bool = False
    """It is asked only of a walker, and a failure ends its movement for the turn."""


class Aim(Frozen):
    """Where an area was put."""

    at: Square | None = None
    corner: str = "nw"
    z: int = 0
    source: Space | None = None
    """The space from which a cone, a line or an emanation starts."""
    direction: str = ""
    target: Space | None = None
    must_reach: bool = False
    """The target is a creature with no cover, so a line starts from a corner if it has to."""

    @property
    def start(self) -> Space | None:
        return self.source or (Space(*self.at) if self.at else None)


class Area(Timed):
    id: str = ""
    name: Name
    maker: int | None = None
    follows: int | None = None
    """The creature with which it moves."""
    hidden: bool = False
    affects: Affects = Affects.EVERYONE
    """As seen from its bearer, or else its maker."""
    tested: tuple[int, ...] = ()
    """Of an aura: those whom it has asked for their one save."""
    find: Dc | None = None
    disarm: Dc | None = None
    """With `find`, the two DCs of a trap. They are secrets."""
    found: bool = False
    """It is a trap that the table knows of."""
    sprung: tuple[Square, ...] = ()
    """Of a hidden trap: where the table has seen something happen, and has not been told what."""
    innate: bool = False
    """It is one of the auras on its bearer's sheet."""

    shape: Shape | None = None
    """None is a list of squares."""
    feet: int = 0
    high: int | None = None
    grounded: bool = False
    aim: Aim = Aim()
    runs: tuple[Run, ...] = ()

    effects: tuple[AreaEffect, ...] = ()
    depth: Annotated[int, Field(ge=0, le=100, multiple_of=FEET)] = 0
    """The floor is this much lower while it lasts."""
    lasting: bool = True
    """If not, it is shown once and leaves nothing."""

    save: Demand | None = None
    when: tuple[When, ...] = (When.LANDS,)
    check: Demand | None = None
    """Asked of a move in it. A failure ends the move."""
    escape: Demand | None = None
    quick_escape: bool = False
    """Breaking free takes only a move action."""

    @derived
    def squares(self) -> frozenset[Square]:
        return frozenset(levels_of(self.runs))

    @property
    def is_aura(self) -> bool:
        """It goes with a creature, and is a danger to others."""
        return bool(self.follows and (self.save or self.check or AreaEffect.HAZARD in self.effects))

    @property
    def held_as(self) -> str | None:
        """The condition of a creature that it holds."""
        return next(
            (demand.gives for demand in (self.save, self.check) if demand and demand.holds), None
        )

    def catches(self, space: Space) -> bool:
        """Whether any square of a space is covered at its height. A burrower is never caught."""
        x, y, z = space.x, space.y, space.z
        return not space.buried and any(
            y <= run.y < y + space.h
            and x - run.w < run.x < x + space.w
            and z - run.high < 0 < z + space.tall - run.low
            for run in self.runs
        )


def unused_name(name: str, areas: Sequence[Area]) -> str:
    taken = {fold(area.name) for area in areas}
    numbered = (f"{name[: MAX_NAME - 4]} {number}" for number in count(2))
    return name if fold(name) not in taken else next(n for n in numbered if fold(n) not in taken)


class Trial(Frozen):
    """What an area asks of the creature whose record this is in, or only warns it of."""

    area: str
    name: str
    """The area's."""
    demand: Demand = Demand()
    step: int = 0
    """How many steps of the move have been taken."""
    stops: bool = False
    """It is a check, and a failure ends the move."""
    halts: bool = False
    """The condition that it can give would end the move."""
    frees: bool = False
    """It is a try at breaking free of what the demand gives."""
    spoils: bool = False
    """It is a concentration check, and a failure loses the record's spell."""
    sustains: bool = False
    """A failure ends the spells that its creature is concentrating on."""
    exposes: bool = False
    """It is a check to cast defensively, and after a failure the casting provokes."""
    reacts: bool = False
    """Nothing is rolled: the creature saves by spending its reaction."""
    cover: Factor | None = None
    """What that adds to the save."""
    source: int | None = None
    """The creature that a failure leaves it frightened of."""
    despite: AnyCondition | None = None
    """The condition for which that is asked, if any."""
    for_a_hit: bool = False
    again: bool = False
    """The area was there already, and a turn's start or end has asked it."""
    damage: tuple[Term, ...] = ()
    """As it has been rolled."""
    roll: Roll | None = None
    by_the_dice: Option | None = None
    """What that roll comes to."""
    enchantment: Enchantment | None = None
    """What a failure puts on it."""
    drops: bool = False
    """Its damage has ended the move."""
    prompt: str = ""
