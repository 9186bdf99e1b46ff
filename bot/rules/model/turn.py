"""What a creature has spent of its turn."""

import math
from fractions import Fraction
from functools import cache
from typing import ClassVar, NamedTuple

from bot.rules.frozen import Frozen
from bot.rules.model.actions import ACTIONS, Action, ActionRow, row_of
from bot.rules.model.grid import COMPASS

ACTIONS_A_TURN = 2
"""A move action, and a standard action that can serve as a second move."""


def pass_key(skill: str, action: int | None) -> str:
    """What a success is kept as: for the whole turn, or for one of its actions, counted from 0."""
    return str(skill) if action is None else f"{skill} {action}"


class Gait(NamedTuple):
    """What the price of the next step depends on, besides the ground."""

    odd: bool = False
    """An odd number of diagonals has been counted, so the next costs 10 ft."""
    eased: int = 0
    """Difficult squares that a feat has counted as open."""
    heading: tuple[int, int] | None = None
    """The direction of the last level step in flight."""
    steep: bool = False
    """The last step rose straight up."""
    crossed: bool = False
    """The enemy of an overrun or a barge has been met."""
    halted: bool = False
    """It has entered an enemy's space by size or been held, which ends its movement."""
    owes: bool = False
    """It stepped up before this turn, so its first step costs 5 ft more."""


_HEADINGS: list[tuple[int, int] | None] = [None, *COMPASS.values()]
CROSSED = 1 << 9


@cache
def pack(gait: Gait) -> int:
    """A gait as a small number for a search, with `odd` in its lowest bit."""
    odd, eased, heading, steep, crossed, halted, owes = gait
    flags = steep << 8 | crossed << 9 | halted << 10 | owes << 11
    return odd | eased << 1 | _HEADINGS.index(heading) << 4 | flags


@cache
def unpack(bits: int) -> Gait:
    flags = (bool(bits >> place & 1) for place in (8, 9, 10, 11))
    return Gait(bool(bits & 1), bits >> 1 & 7, _HEADINGS[bits >> 4 & 15], *flags)


class Turn(Frozen):
    """One creature's current or latest turn. It is replaced when its next turn starts."""

    PROGRESS: ClassVar = ("round", "flat_footed", "done", "put_off", "catches")
    """The fields that the order of turns sets. Actions set the rest."""

    number: int = 0
    """How many turns it has had before this one."""
    round: int = 1
    """The round in which this turn started."""
    flat_footed: bool = False
    """Flat-footed, because its first turn in initiative has not come."""
    done: bool = False
    """It is over, or it is a stand-in for a first turn that has not come."""
    put_off: bool = False
    """It had begun, and will begin again at a lower count."""
    catches: tuple[int, ...] = ()
    """If it began out of sight, the enemies who were flat-footed then."""
    budget: int = ACTIONS_A_TURN
    """How many actions it has, before its conditions take any away."""

    moves: int = 0
    """Actions spent on movement that is over."""
    share: Fraction = Fraction(0)
    """The move under way, in move actions."""
    others: int = 0
    """Actions spent on anything but movement."""
    standard: bool = False
    """One of the `others` was the standard action."""

    feet: int = 0
    flown: int = 0
    gait: Gait = Gait()
    action: Action | None = None
    """The latest kind of movement."""
    provoked: tuple[int, ...] = ()
    """The enemies that have had their one opportunity from its movement."""
    passed: tuple[str, ...] = ()
    """The `pass_key` of each check that it has passed and need not make again."""
    tried: tuple[str, ...] = ()
    """The skills that it has rolled while moving, whatever came of it."""
    tumbled: tuple[int, ...] = ()
    """The enemies that it has tumbled against, in the order met."""
    stepped_up: bool = False
    """It has used Step Up since this turn began."""
    extended: bool = False
    """It has been given a readied action, after its end had been dealt with."""

    @property
    def used(self) -> int:
        """How many actions are spent or begun."""
        return self.moves + self.others + math.ceil(self.share)

    @property
    def movement(self) -> ActionRow | None:
        """The row of its latest kind of movement."""
        return ACTIONS[self.action] if self.action else None

    @property
    def stepped(self) -> bool:
        """It has taken a 5-foot step."""
        return bool(self.movement and self.movement.sole_move)

    @property
    def begun(self) -> bool:
        return bool(self.used or self.action)

    def row_of(self, action: Action, prone: bool = False) -> ActionRow:
        """The row that an action follows in this turn."""
        return row_of(action, prone)

    def closed(self) -> "Turn":
        """The turn with the move under way ended, and the rest of that action lost."""
        return self.but(moves=self.moves + math.ceil(self.share), share=Fraction(0))
