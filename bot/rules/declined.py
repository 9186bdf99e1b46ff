"""Requests that no rule of the game forbids, but that the state of play leaves no room for."""

from dataclasses import dataclass
from enum import StrEnum, auto

from bot.rules.model.grid import Edge, Square
from bot.rules.refusal import Refusal


class Why(StrEnum):
    UNKNOWN_TARGET = auto()
    STEP_STANDS = auto()
    ROUTE_IS_STALE = auto()
    DONE_ALREADY = auto()

    NOBODY_TO_ATTACK = auto()
    ATTACK_ON_ITSELF = auto()
    TARGET_DEAD = auto()
    SWALLOWED = auto()

    NO_FOOTING = auto()
    NO_MANEUVER_WORKS = auto()
    HOLD_FIRST = auto()
    TOO_BIG_TO_SWALLOW = auto()
    PINNED_ALREADY = auto()
    HANDS_FULL = auto()
    HELD_ALREADY = auto()
    HELD_BY_ANOTHER = auto()
    PRONE_ALREADY = auto()
    UNTRIPPABLE = auto()
    TOO_BIG_TO_SHIFT = auto()
    HOLDING_NOBODY = auto()
    HAUL_NEEDS_A_STANDARD = auto()
    WHOM_TO_CARRY = auto()
    CANNOT_BE_CARRIED = auto()
    UNWILLING = auto()
    TOO_FAR_TO_CARRY = auto()
    ONLY_CARRIED = auto()

    NO_TRAP_KNOWN = auto()
    TRAP_TOO_FAR = auto()
    ON_ANOTHER_STOREY = auto()
    NO_STAIRS = auto()
    NOT_ON_STAIRS = auto()
    NO_SHOVING_ON_STAIRS = auto()
    STAIRS_BLOCKED = auto()
    NO_ROOM_ON_STAIRS = auto()

    THERE_ALREADY = auto()
    NO_ROOM_TO_APPEAR = auto()
    NO_ROOM_TO_PUSH = auto()
    PUSH_INTO_FOG = auto()
    RIDING = auto()
    MOUNTING_PRONE = auto()
    ONE_OF_A_PAIR_HIDDEN = auto()
    MOUNTED_ALREADY = auto()
    NOT_MOUNTED = auto()
    WHICH_MOUNT = auto()
    MOUNT_TOO_SMALL = auto()
    MOUNT_UNFIT = auto()
    MOUNT_TOO_FAR = auto()
    NO_ROOM_TO_DISMOUNT = auto()
    HANGING = auto()
    QUICK_WITH_NO_ACTION = auto()
    QUICK_ONTO_A_GIANT = auto()
    ABOVE_THE_CEILING = auto()
    NO_DELAY_IN_FREE_ORDER = auto()
    NOBODY_TO_WAIT_FOR = auto()
    TOO_LATE_TO_DELAY = auto()
    CANNOT_ACT_NOW = auto()
    REACTION_SPENT = auto()
    DROPPED_FIRST = auto()
    NOT_BEFORE_IT_DROPPED = auto()

    PROMPT_GONE = auto()
    ATTACK_GONE = auto()
    ANSWERED_ALREADY = auto()
    SQUARE_TAKEN = auto()

    RECORD_GONE = auto()
    NOT_THE_LATEST = auto()
    PLACED_SINCE = auto()

    # Only a GM can take it back.
    TURN_PASSED = auto()
    DIE_ROLLED = auto()
    FOUND_SOMETHING = auto()
    ATTACK_ANSWERED = auto()
    BUILT_ON = auto()
    CHANGED_SINCE = auto()
    IN_THE_WAY = auto()


@dataclass(eq=False)
class Declined(Refusal):
    """Nobody can overrule it. `bot.present.declined` has its words."""

    why: Why
    who: str = ""
    other: str = ""
    place: Square | Edge | None = None
