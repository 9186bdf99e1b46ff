"""How anything in Fivefoot says no."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from enum import StrEnum, auto
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # The model refuses bad input, so it imports this module.
    from bot.rules.model.actions import Action
    from bot.rules.model.board import EdgeKind
    from bot.rules.model.grid import Edge, Space, Square
    from bot.rules.model.traits import Armor, Condition, Load, Mode
    from bot.rules.model.workings import Surcharge


class Reason(StrEnum):
    """The broad kinds of refusal by the rules."""

    BLOCKED = "blocked"
    CORNER = "corner"
    ENEMY = "enemy"
    OCCUPIED = "occupied"
    TOO_FAR = "too-far"
    SPENT = "spent"
    HAMPERED = "hampered"
    NOT_STRAIGHT = "not-straight"
    TOO_CLOSE = "too-close"
    CONDITION = "condition"
    TOO_NARROW = "too-narrow"
    NO_ROUTE = "no-route"


class Code(StrEnum):
    """Each refusal by the rules, with its kind and its topic in the rulebook.

    One with no topic cites that of its action or mode. `bot.present.refusals` has their words.
    """

    reason: Reason
    topic: str | None

    def __new__(cls, value: str, reason: Reason, topic: str | None = None) -> Code:
        code = str.__new__(cls, value)
        code._value_, code.reason, code.topic = value, reason, topic
        return code

    # The creature's state
    CANNOT_MOVE = auto(), Reason.CONDITION, "conditions"
    CANNOT_ACT = auto(), Reason.CONDITION, "conditions"
    ACTION_BARRED = auto(), Reason.CONDITION, "conditions"
    PRONE = auto(), Reason.CONDITION, "prone"
    PRONE_ALREADY = auto(), Reason.CONDITION, "prone"
    NOT_PRONE = auto(), Reason.CONDITION, "prone"
    PRONE_ALOFT = auto(), Reason.CONDITION, "prone"
    WRIGGLING = auto(), Reason.CONDITION, "wriggle"
    TUMBLE_SLOWED = auto(), Reason.CONDITION, "tumble"
    OVERLOADED = auto(), Reason.CONDITION, "load"
    PINNED_BY_LOAD = auto(), Reason.CONDITION, "load"
    LACKS_MODE = auto(), Reason.CONDITION
    ALOFT = auto(), Reason.CONDITION, "modes"
    CANNOT_RISE = auto(), Reason.CONDITION, "modes"
    NO_SPEED = auto(), Reason.CONDITION, "speed"
    TOO_SLOW_TO_STEP = auto(), Reason.CONDITION, "step"

    # Its turn so far
    NOT_ITS_TURN = auto(), Reason.SPENT, "order"
    BEFORE_FIRST_TURN = auto(), Reason.SPENT, "order"
    NO_COUNT = auto(), Reason.SPENT, "order"
    TURN_ENDED = auto(), Reason.SPENT, "turn"
    TURN_BEGUN = auto(), Reason.SPENT
    TURN_TOO_SHORT = auto(), Reason.SPENT
    MOVE_AFTER_STEP = auto(), Reason.SPENT, "step"
    STEP_AFTER_MOVE = auto(), Reason.SPENT, "step"
    STEP_AFTER_STEP_UP = auto(), Reason.SPENT, "step up"
    MOVEMENT_ENDED = auto(), Reason.SPENT, "enemies"
    STANDARD_SPENT = auto(), Reason.SPENT, "turn"
    NO_ACTION_LEFT = auto(), Reason.SPENT, "turn"
    NO_MOVEMENT_LEFT = auto(), Reason.TOO_FAR, "move"
    TOO_FEW_POINTS = auto(), Reason.SPENT, "turn"
    NO_REACTION_LEFT = auto(), Reason.SPENT, "attacks"
    CONTROLLED_MOUNT = auto(), Reason.CONDITION, "mounts"
    HAMPERED_CRAWL = auto(), Reason.SPENT, "prone"
    NO_ATTACK_LEFT = auto(), Reason.SPENT, "attacks"

    # One step
    OFF_MAP = auto(), Reason.BLOCKED, "terrain"
    WALLED = auto(), Reason.BLOCKED, "terrain"
    WALL = auto(), Reason.BLOCKED, "terrain"
    PIT = auto(), Reason.BLOCKED, "terrain"
    LEDGE = auto(), Reason.BLOCKED, "floors"
    FOGGED = auto(), Reason.BLOCKED, "fog"
    CEILING = auto(), Reason.BLOCKED, "fly"
    NO_HOLD = auto(), Reason.BLOCKED, "climb"
    STRANDED = auto(), Reason.CONDITION, "modes"
    TOO_NARROW = auto(), Reason.TOO_NARROW, "squeezing"
    CORNER = auto(), Reason.CORNER, "corners"
    PAST_ENEMY = auto(), Reason.ENEMY, "diagonal past enemy"
    ENEMY_IN_THE_WAY = auto(), Reason.ENEMY, "enemies"
    HALTED = auto(), Reason.ENEMY, "enemies"
    STEP_INTO_ENEMY = auto(), Reason.ENEMY, "enemies"
    TOO_BIG_TO_OVERRUN = auto(), Reason.CONDITION, "overrun"
    SECOND_ENEMY = auto(), Reason.ENEMY, "overrun"
    HAMPERED = auto(), Reason.HAMPERED
    STEP_OUT_OF_DIFFICULT = auto(), Reason.HAMPERED, "step"
    OVER_OBSTACLE = auto(), Reason.HAMPERED, "minimum"
    NEEDS_OWN_SPEED = auto(), Reason.HAMPERED
    NO_CLIMBING = auto(), Reason.HAMPERED
    NOT_TIGHT = auto(), Reason.CONDITION, "wriggle"

    # A whole route
    TOO_FAR = auto(), Reason.TOO_FAR
    STAIRS_TOO_FAR = auto(), Reason.TOO_FAR, "storeys"
    ONE_SQUARE_ONLY = auto(), Reason.TOO_FAR
    NO_WAY_THIS_TURN = auto(), Reason.TOO_FAR, "routes"
    NO_ROUTE = auto(), Reason.NO_ROUTE, "routes"
    ENDS_ON_ALLY = auto(), Reason.OCCUPIED, "allies"
    ENDS_ON_ENEMY = auto(), Reason.OCCUPIED, "enemies"
    TARGET_SURROUNDED = auto(), Reason.OCCUPIED, "allies"
    CAN_ATTACK_ALREADY = auto(), Reason.TOO_CLOSE, "reach"
    CAN_REACH_ALREADY = auto(), Reason.TOO_CLOSE, "reach"
    TARGET_ALOFT = auto(), Reason.NO_ROUTE, "reach"
    TARGET_UNDERGROUND = auto(), Reason.NO_ROUTE, "reach"
    NO_ENEMY_ON_THE_WAY = auto(), Reason.ENEMY
    OVERRUN_TURNS_BACK = auto(), Reason.NOT_STRAIGHT, "overrun"
    RUN_BENDS = auto(), Reason.NOT_STRAIGHT, "run"

    # A jump, and an attack in mid-move
    NO_JUMP = auto(), Reason.BLOCKED, "jump"
    JUMP_TOO_LONG = auto(), Reason.BLOCKED, "jump"
    JUMP_NEEDS_A_RUN = auto(), Reason.BLOCKED, "jump"
    JUMP_ENDS_PRONE = auto(), Reason.CONDITION, "falls"
    LACKS_FEAT = auto(), Reason.CONDITION
    NO_PASS = auto(), Reason.NO_ROUTE
    NO_RUN_IN = auto(), Reason.TOO_CLOSE
    SPRING_ADJACENT = auto(), Reason.TOO_CLOSE, "spring attack"

    # A charge
    CHARGE_NO_SPACE = auto(), Reason.NO_ROUTE, "charge"
    CHARGE_RISES = auto(), Reason.HAMPERED, "charge"
    CHARGE_UNSEEN = auto(), Reason.BLOCKED, "charge"
    CHARGE_TOO_CLOSE = auto(), Reason.TOO_CLOSE, "charge"
    CHARGE_BLOCKED = auto(), Reason.BLOCKED, "charge"
    CHARGE_STRANDED = auto(), Reason.CONDITION, "charge"
    CHARGE_HAMPERED = auto(), Reason.HAMPERED, "charge"
    CHARGE_PAST_ALLY = auto(), Reason.OCCUPIED, "charge"
    CHARGE_PAST_ENEMY = auto(), Reason.ENEMY, "charge"

    # An attack
    BEYOND_REACH = auto(), Reason.TOO_FAR, "reach"
    BEYOND_RANGE = auto(), Reason.TOO_FAR, "ranged attacks"
    NO_LINE_OF_FIRE = auto(), Reason.BLOCKED, "ranged attacks"
    TWO_HANDS_IN_A_GRAPPLE = auto(), Reason.CONDITION, "grapples"
    SHOT_WHILE_PRONE = auto(), Reason.CONDITION, "ranged attacks"

    # A spell
    TARGET_UNSEEN = auto(), Reason.BLOCKED, "effects"
    OUT_OF_RANGE = auto(), Reason.TOO_FAR, "spell range"
    TOO_FAR_OFF = auto(), Reason.TOO_FAR, "spell range"
    OUT_OF_TOUCH = auto(), Reason.TOO_FAR, "spell range"
    NOT_AT_CASTER = auto(), Reason.TOO_FAR, "spell range"
    NO_LINE_OF_EFFECT = auto(), Reason.BLOCKED, "spell range"

    # A door
    NO_CLOSED_DOOR = auto(), Reason.TOO_FAR, "doors"
    NO_OPEN_DOOR = auto(), Reason.TOO_FAR, "doors"
    DOORWAY_TAKEN = auto(), Reason.OCCUPIED, "doors"

    # A newcomer's square
    START_SOLID = auto(), Reason.BLOCKED, "terrain"
    START_TAKEN = auto(), Reason.OCCUPIED, "allies"
    START_FOGGED = auto(), Reason.BLOCKED, "fog"


class Refusal(Exception):
    """A request that changes nothing. For an error in what was typed, its text says what to do."""


@dataclass(eq=False)
class Forbidden(Refusal):
    """A refusal by a rule of the game, which a GM may overrule. It holds facts and no words."""

    code: Code
    who: str = ""
    _: KW_ONLY
    other: str = ""
    """The creature that is in the way, or aimed at."""
    target: str = ""
    """The creature at which a spell is aimed."""
    waiting_for: tuple[str, ...] = ()
    here: Square | None = None
    there: Square | None = None
    end: Square | None = None
    """Where the move was to end, if that is beyond `there` or is itself the trouble."""
    gets_to: Square | None = None
    """The farthest square of the route that it can pay for and stop in."""
    space: Space | None = None
    edge: Edge | None = None
    edge_kind: EdgeKind | None = None
    action: Action | None = None
    mode: Mode | None = None
    condition: Condition | None = None
    burden: Armor | Load | None = None
    causes: tuple[Surcharge, ...] = ()
    """What hampers the step."""
    ground: Code | None = None
    """What is wrong with the ground on the way."""
    feet: int = 0
    most: int = 0
    """The feet that are allowed."""
    squares: int = 0
    round: int = 0
    across: int = 1
    """The creature's width in squares."""
    in_an_extra_turn: bool = False
    """It is taking a readied action, or making up a turn."""
    instead: Action | None = None
    """An action that is still open to it."""

    def __str__(self) -> str:
        return self.code.value

    @property
    def too_early(self) -> bool:
        """Nothing is wrong but that its turn has not come."""
        return self.code in (Code.NOT_ITS_TURN, Code.BEFORE_FIRST_TURN)

    @property
    def about_a_door(self) -> bool:
        return self.code in (Code.NO_CLOSED_DOOR, Code.NO_OPEN_DOOR, Code.DOORWAY_TAKEN)

    @property
    def reason(self) -> Reason:
        return self.code.reason
