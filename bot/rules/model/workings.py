"""Why a ruling came out as it did, as values that a record can keep and a presenter can word."""

from enum import StrEnum, auto
from typing import Literal

from bot.rules.frozen import Frozen


class Surcharge(StrEnum):
    """Why a step does not cost a plain 5 ft."""

    SECOND_DIAGONAL = auto()
    DIFFICULT = auto()
    STAIRS = auto()
    EASED = auto()
    HEAVY = auto()
    OBSTACLE = auto()
    HOPPING_UP = auto()
    LOW_WALL = auto()
    LARGER_CREATURE = auto()
    PARALYZED_CREATURE = auto()
    CREATURE = auto()
    CRAWLING = auto()
    DRAGGING = auto()
    SQUEEZING = auto()
    TUMBLING = auto()
    SWIMMING = auto()
    CLIMBING = auto()
    JUMPING = auto()
    RISING = auto()
    TURNING = auto()
    STEPPED_UP = auto()
    BLINDED = auto()
    DARKNESS = auto()


class Challenge(StrEnum):
    """What sets the DC of a check, if no enemy's figure does."""

    SURFACE = auto()
    WALL = auto()
    LEDGE = auto()
    PIT = auto()
    WATER = auto()
    BARRIER = auto()
    TIGHT_SPACE = auto()
    RUNNING_JUMP = auto()
    STANDING_JUMP = auto()
    SOFT_LANDING = auto()
    ROUGH_LANDING = auto()
    SLOW_FLIGHT = auto()
    HOVER = auto()
    RIGHT_ANGLE = auto()
    SHARP_TURN = auto()
    REVERSAL = auto()
    STEEP_RISE = auto()
    UNSEEN_CREATURE = auto()
    """Stands in for an `Opposed` whose enemy the reader may not know of."""


class Opposed(Frozen):
    """A DC made of an enemy's figure, and what is added to that."""

    enemy: str
    figure: Literal["cmb", "cmd"] = "cmd"
    taking_ten: int = 0
    """In place of the die, where the enemy would roll."""
    crossing: int = 0
    earlier_enemies: int = 0
    full_speed: int = 0
    prone: int = 0
    four_legs: int = 0

    @property
    def added(self) -> int:
        hardships = self.earlier_enemies + self.full_speed + self.prone + self.four_legs
        return self.taking_ten + self.crossing + hardships


class Stance(StrEnum):
    """A way of standing or moving that changes a creature's attacks or AC."""

    PRONE = auto()
    SQUEEZING = auto()
    WRIGGLING = auto()
    RUNNING = auto()
    CHARGING = auto()
    DODGING = auto()
    DEFENDING = auto()
    ENTRENCHED = auto()
    """Defending with more of its turn."""


class StanceNote(Frozen):
    """A stance has begun or ended."""

    stance: Stance
    ended: bool = False


class FlankNote(Frozen):
    """A flank, by the names of those in it."""

    attacker: str
    target: str
    partners: tuple[str, ...]
    bonus: int
    sneak_attack: bool = False
    precise_strike: bool = False
    ended: bool = False


class HighGroundNote(Frozen):
    """An attacker has come to stand higher than an enemy that it threatens."""

    higher: str
    lower: str


Note = FlankNote | StanceNote | HighGroundNote
