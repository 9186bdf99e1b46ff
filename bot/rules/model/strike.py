"""One attack roll and what came of it, as a record keeps it."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from bot.rules.frozen import Frozen
from bot.rules.model.arms import Modifier, Weapon
from bot.rules.model.dice import Formula, Term
from bot.rules.model.prompt import Option

MOST_FACES = 40


class Maneuver(StrEnum):
    TRIP = "trip"
    BULL_RUSH = "bull rush"
    DRAG = "drag"
    GRAPPLE = "grapple"
    PIN = "pin"
    SWALLOW = "swallow"
    SHOVE = "shove"
    SHOVE_PRONE = "shove prone"
    ESCAPE = "escape"
    """It is reached by breaking free."""

    @property
    def is_wrestling(self) -> bool:
        return not (self.topples or self.shifts)

    @property
    def topples(self) -> bool:
        return self in (Maneuver.TRIP, Maneuver.SHOVE_PRONE)

    @property
    def shifts(self) -> bool:
        return self in (Maneuver.BULL_RUSH, Maneuver.DRAG, Maneuver.SHOVE)


class Swing(Frozen):
    """How a creature is asked to attack."""

    target: int | None = None
    """None is the likeliest enemy within reach."""
    weapon: Weapon | None = None
    """None is the one in hand."""
    maneuver: Maneuver | None = None
    full: bool = False
    quick: bool = False
    """It takes a bonus action."""
    hit: Modifier = 0
    edge: Literal[-1, 0, 1] = 0
    """Its player claims advantage, or owns to disadvantage."""
    damage: Formula = ()
    faces: Annotated[
        tuple[Annotated[int, Field(ge=1, le=20)], ...], Field(max_length=MOST_FACES)
    ] = ()
    """From the player's own d20s, in order. When they run out, the bot rolls."""


class Blow(NamedTuple):
    """One attack that is yet to be made."""

    weapon: Weapon | None
    """None is of a creature with no weapons on file."""
    bonus: int | None = None
    free_choice: bool = False
    """Any other weapon may take the place of this one."""


class Factor(NamedTuple):
    """A modifier, by the name that the players know it by."""

    name: str
    points: int
    figure: bool = False
    """It comes from the creature's sheet, and is as secret as that."""
    edge: int = 0
    """1 for advantage, and -1 for disadvantage."""


def edge_of(factors: Iterable[Factor]) -> int:
    """Any advantage and any disadvantage cancel, however many there are of each."""
    return sum({factor.edge for factor in factors})


FIXED = "DC"
"""The name of a side of a contest that is not rolled."""


class DeathSaves(NamedTuple):
    successes: Annotated[int, Field(ge=0, le=3)] = 0
    failures: Annotated[int, Field(ge=0, le=3)] = 0


class Harm(NamedTuple):
    """What a creature loses, after all that protects it."""

    lethal: int = 0
    nonlethal: int = 0


class Roll(NamedTuple):
    total: int
    die: int | None = None
    """None in the view of one who may not know the bonus."""
    other_die: int | None = None
    """The one that advantage or disadvantage has left out."""


class Manner(NamedTuple):
    """How an attack is made."""

    ranged: bool = False
    weapon: Weapon | None = None
    touch: bool = False
    charging: bool = False
    on_a_mover: bool = False
    """It is provoked by its target's movement."""
    thrown: bool = False
    maneuver: Maneuver | None = None
    edge: int = 0
    """The one that its player has given."""
    skill: bool = False
    """It is a skill check, for which a 1 or a 20 is nothing special."""


class Position(NamedTuple):
    """All that bears on one creature's attacks on another, but for its weapon's bonus."""

    to_hit: list[Factor]
    to_ac: list[Factor]
    ac: int | None
    """With all of `to_ac`. None if it is not on file."""
    to_damage: int = 0
    miss_chance: int = 0
    precision: int = 0
    """The d6s that a sneak attack would add."""
    sure_critical: bool = False
    """Any hit is a critical one."""


class Side(NamedTuple):
    """One creature's part in a contest."""

    name: str
    bonus: int | None
    """None if it is not on file."""
    rolls: bool = True
    """If not, the bonus is all of its total."""
    edge: int = 0
    is_a_save: bool = False


class Contest(NamedTuple):
    """A maneuver in which the target has a part. Unless it is `foregone`, the higher total wins."""

    attacker: Side
    target: Side
    attacker_wins_ties: bool = False
    foregone: bool = False


class Strike(Frozen):
    by: int
    name: str
    target: int
    victim: str
    weapon: str = ""
    maneuver: Maneuver | None = None
    """With one, `ac` is a CMD."""
    free: bool = False
    """It is a grab or a trip that comes with a hit."""
    opportunity: str = ""
    """The id of the prompt of the attack of opportunity that this is."""

    to_hit: tuple[Factor, ...] = ()
    to_ac: tuple[Factor, ...] = ()
    """One with no points names the kind of AC."""
    miss_chance: int = 0
    roll: Roll | None = None
    confirmation: Roll | None = None
    own_dice: bool = False
    defense: str = ""
    """In a contest, what `ac` is the total of."""
    ac: int | None = None
    """With all of `to_ac`."""
    concealed: bool = False
    """The miss chance came up."""
    by_the_dice: Option | None = None
    verdict: Option | None = None
    """`MISS`, `HIT` or `CRITICAL`: the GM's word, or else that of the dice."""
    prompt: str = ""

    dice: tuple[Term, ...] = ()
    multiplier: int = 1
    extra: tuple[Term, ...] = ()
    sneak_attack: bool = False
    damage: int | None = None
    """As rolled."""
    harm: Harm | None = None
    leaves: str = ""
    """The word for the state that its target is in afterwards."""
    hp: tuple[int, int] | None = None
    """Its target's afterwards, and at most."""
    unapplied: tuple[str, ...] = ()
    """What the table must apply, of the weapon's."""
    resisted_by: tuple[str, ...] = ()
    """The same, of the target's."""

    @property
    def hits(self) -> bool:
        return self.verdict in (Option.HIT, Option.CRITICAL)

    @property
    def is_critical(self) -> bool:
        return self.verdict is Option.CRITICAL

    def without_attackers_figures(self) -> "Strike":
        return self.but(
            to_hit=[factor for factor in self.to_hit if not factor.figure],
            roll=self.roll and Roll(self.roll.total),
            confirmation=None
            if self.by_the_dice
            else self.confirmation and Roll(self.confirmation.total),
            dice=(),
            extra=(),
            multiplier=1,
        )

    def without_targets_figures(self) -> "Strike":
        to_ac = [factor for factor in self.to_ac if not factor.figure]
        rolled = self.defense not in ("", FIXED)  # The total of a roll gives no figure away.
        return self.but(
            to_ac=to_ac, ac=self.ac if rolled else None, harm=None, hp=None, resisted_by=()
        )
