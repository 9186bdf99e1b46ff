"""An effect that lies over a creature's sheet for a while, such as haste or a bard's song."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import Annotated, NamedTuple, Self

from pydantic import Field

from bot.rules.frozen import Frozen
from bot.rules.model.names import Name
from bot.rules.model.traits import Condition, Maneuverability, Size

MOST_ENCHANTMENTS = 12
DODGE = "dodge"
_STACKING = ("", DODGE, "circumstance")
BONUS_TYPES = (
    *(DODGE, "alchemical", "armor", "circumstance", "competence", "deflection", "enhancement"),
    *("haste", "insight", "luck", "morale", "natural armor", "profane", "resistance", "sacred"),
    *("shield", "size"),
)


class Timed(Frozen):
    """It ends just before the initiative count on which it began."""

    ends: int | None = None
    """The round in which it ends by itself."""
    count: int | None = None
    sustained: bool = False
    """It also ends when its maker stops concentrating."""

    def from_round_1(self, now: int) -> Self:
        """With as long to go, in a fight that starts afresh."""
        return self.but(ends=self.ends and max(self.ends - now, 1) + 1, count=None)


class Stat(StrEnum):
    ATTACK = "attack"
    DAMAGE = "damage"
    AC = "ac"
    SAVES = "saves"
    FORT = "fort"
    REF = "ref"
    WILL = "will"
    CMB = "cmb"
    CMD = "cmd"
    STRENGTH = "strength"
    DEXTERITY = "dexterity"
    SPEED = "speed"
    """On land."""
    ALL_SPEEDS = "all speeds"
    FLY = "fly"
    """It has at least this speed."""
    CLIMB = "climb"
    SIZE = "size"
    """In categories."""


class Change(NamedTuple):
    stat: Stat
    points: Annotated[int, Field(ge=-200, le=200)]
    kind: str = ""
    """One of the `BONUS_TYPES`."""


class Gift(StrEnum):
    """What an effect does that is no number."""

    SEE_INVISIBILITY = "see invisibility"
    FREEDOM = "freedom of movement"
    EXTRA_ATTACK = "extra attack"
    HALF_SPEED = "half speed"
    UNTIL_IT_ATTACKS = "until it attacks"
    DOUBLE_SPEED = "double speed"
    EXTRA_ACTION = "extra action"
    QUICK_DASH = "dash as a bonus action"
    LUCKY_DIE = "d4 on attacks and saves"
    NO_REACTIONS = "no reactions"
    UNTIL_ITS_TURN = "until its next turn"
    SUMMONED = "summoned"
    """The creature leaves when the effect ends."""


class Enchantment(Timed):
    name: Name
    maker: int | None = None
    changes: Annotated[tuple[Change, ...], Field(max_length=12)] = ()
    gives: Annotated[tuple[Condition, ...], Field(max_length=6)] = ()
    gifts: tuple[Gift, ...] = ()
    ended_by: tuple[str, int | None] | None = None
    """The save, with its DC, that its creature gets again as each of its turns comes."""


class Build(Frozen):
    """The figures of a sheet that effects replace. It keeps the creature's own meanwhile."""

    size: Size
    space: float
    reach: int
    fly: int
    climb: int
    maneuver: Maneuverability
    cmb: int | None
    cmd: int | None
    see_invisibility: bool


def counting(enchantments: Iterable[Enchantment], *stats: Stat) -> Iterator[tuple[str, Change]]:
    """The changes to some figure, with their effects' names. Of one type, only the best counts."""
    best: dict[object, tuple[str, Change]] = {}
    for each in enchantments:
        for change in (change for change in each.changes if change.stat in stats):
            stacks = change.kind in _STACKING or change.points < 0
            key: object = (each.name, change) if stacks else change.kind
            key = change.points > 0 if change.stat is Stat.SIZE else key  # Growth never adds up.
            if key not in best or change.points > best[key][1].points:
                best[key] = each.name, change
    return iter(best.values())


def total(enchantments: Iterable[Enchantment], *stats: Stat) -> int:
    return sum(change.points for _, change in counting(enchantments, *stats))
