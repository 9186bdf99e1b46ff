"""A question that an action leaves open. Play goes on, and its answer may come hours later."""

from enum import StrEnum, auto

from bot.rules.frozen import Frozen


class Question(StrEnum):
    ATTACK = auto()
    """What came of an attack of opportunity?"""
    HIT = auto()
    """Did an attack hit? The dice answer, unless the AC is not on file."""
    CHECK = auto()
    """Did a check pass, whose DC needs a figure that the GM has not given?"""
    CUT = auto()
    """Are the later moves void that a late answer, or a taking back, has made impossible?"""
    FALL = auto()
    """Does a creature stay up that has lost its hold?"""
    CANCEL = auto()
    """Does an attack or a spell stand that was made from a square that was never reached?"""
    SAVE = auto()
    """Did a creature make the save or the check that an area asks, or break free?"""
    PUSH = auto()
    """Does a player's push go on into a fall or a hazard, or stand from afar or out of turn?"""
    STEP_UP = auto()
    ACT_NOW = auto()
    """When does a creature that has delayed or readied act?"""


class Option(StrEnum):
    ROLL = auto()
    """The bot rolls the attack or the save."""
    ROLL_AT_RIDER = auto()
    """The same, for an attack that a mount has provoked."""

    MISS = auto()
    HIT = auto()
    CRITICAL = auto()

    NO_ATTACK = auto()
    ATTACK_MADE = auto()
    STOPPED = auto()
    TRIPPED = auto()
    STAND_STILL = auto()

    PASSES = auto()
    FAILS = auto()

    PUT_BACK = auto()
    NEAREST = auto()
    LEAVE = auto()

    HOLDS = auto()
    FALLS = auto()

    CANCEL = auto()
    KEEP = auto()

    SAVED = auto()
    PASSED = auto()
    FAILED = auto()
    FAILED_BADLY = auto()
    STILL_HELD = auto()
    FREED = auto()

    STOP_AT_EDGE = auto()
    PUSH_IN = auto()
    REFUSE = auto()
    ALLOW = auto()

    NO_REACTION = auto()
    STEP_UP = auto()
    ACT_NOW = auto()


ROLLS = (Option.ROLL, Option.ROLL_AT_RIDER)
STOPPING = (Option.STOPPED, Option.TRIPPED, Option.STAND_STILL)
PUSHING_ON = (Option.PUSH_IN, Option.ALLOW)
FAILING = (Option.FAILED, Option.FAILED_BADLY)
OPEN_FOR_ROUNDS = 2
"""For how many more rounds a prompt can be answered, unless it says otherwise."""


class Prompt(Frozen):
    """It is kept in the record of the action that set it off."""

    id: str
    """Random, so that no count of secret prompts shows in a button."""
    question: Question
    options: tuple[Option, ...]
    answerer: int | None = None
    """The creature whose player answers it. None leaves it to the GMs, who can answer any."""
    last_round: int | None = None
    """It lapses after this round. None keeps it until it is answered."""
    secret: bool = False
    answer: Option | None = None
    foreknown: bool = False
    """The past is being resolved again, and has not yet come to when the answer was given."""
    about: tuple[int, ...] = ()
    """The creatures whose later moves the answer would void."""

    def has_lapsed(self, round_: int) -> bool:
        if self.last_round is None:
            return self.answer is not None
        return round_ > self.last_round
