"""Where an action is cut short, and why."""

from enum import StrEnum
from typing import NamedTuple


class Cause(StrEnum):
    """Why a move stops short."""

    ANSWER = "an attack"
    CHECK = "a failed check"
    BARGE = "an enemy in the way"
    UNSEEN = "something in the way"
    DOOR = "a door that was shut unseen"
    NO_ROOM = "no room to be pushed"
    EDGE = "the edge of a fall or a hazard"
    AFAR = "a push from afar or out of turn"
    TOO_FAR = "a push farther than a maneuver goes"
    TOO_BIG = "a push of too big a creature"
    SECOND_PUSH = "a second push in one turn"
    AFAR_INTO_DANGER = "such a push, into a fall or a hazard"
    AREA = "a check failed in an area"
    DROPPED = "the damage of an area"
    TRAP = "something underfoot"
    SPRUNG = "a trap that settles itself"
    SIGHTED = "a foe in sight"

    @property
    def on_arrival(self) -> bool:
        """It stops a mover that has just made a step, and not one that is trying the next."""
        return self in (Cause.AREA, Cause.DROPPED, *TRAPS, Cause.SIGHTED)

    @property
    def is_surprise(self) -> bool:
        return self in SURPRISES


TO_BE_ALLOWED = (
    Cause.AFAR,
    Cause.TOO_FAR,
    Cause.TOO_BIG,
    Cause.SECOND_PUSH,
    Cause.AFAR_INTO_DANGER,
)
"""A push that one of these stops has not begun, and waits for whoever runs its target."""
TRAPS = (Cause.TRAP, Cause.SPRUNG)
SURPRISES = (Cause.UNSEEN, Cause.DOOR, *TRAPS, Cause.SIGHTED)
"""A mover that one of these stops has found something, and keeps the rest of its movement."""


class Stop(NamedTuple):
    step: int
    cause: Cause
