"""The table of actions. A row holds all of its behaviour, so no rule asks for an action's name.

These are the usual rows. A game may change, drop or add any, so a rule asks `Turn.row_of`.
"""

from enum import Enum, StrEnum, auto
from fractions import Fraction
from functools import cache, reduce
from operator import or_
from typing import NamedTuple

from bot.rules.model.board import EdgeKind
from bot.rules.model.traits import Feat, Trait
from bot.rules.model.workings import Stance


class Action(StrEnum):
    MOVE = "move"
    DOUBLE = "double"
    STEP = "step"
    WITHDRAW = "withdraw"
    RUN = "run"
    CHARGE = "charge"
    TUMBLE = "tumble"
    FAST_TUMBLE = "tumble at full speed"
    OVERRUN = "overrun"
    BARGE = "barge"
    CRAWL = "crawl"
    MINIMUM = "minimum"
    WRIGGLE = "wriggle"
    JUMP = "jump"
    TELEPORT = "teleport"
    SPRING_ATTACK = "spring attack"
    ATTACK_ON_THE_MOVE = "attack on the move"
    RIDE_BY = "ride-by attack"

    PRONE = "prone"
    STAND = "stand"
    STANDARD = "standard"
    MOVE_ACTION = "move action"
    CAST = "cast"
    SHOOT = "shoot"
    OPEN = "open"
    CLOSE = "close"
    PICK = "pick lock"
    FORCE = "force door"
    SEARCH = "search"
    DISABLE = "disable trap"
    BREAK_FREE = "break free"
    PULL_FREE = "pull free"
    PLACE = "place"
    FULL_ROUND = "full round"
    CAST_DEFENSIVELY = "cast defensively"
    READY = "ready"
    MOUNT = "mount"
    DISMOUNT = "dismount"
    QUICK_MOUNT = "quick mount"
    QUICK_DISMOUNT = "quick dismount"
    CARRY = "carry"
    LET_GO = "let go"

    DEFENSIVE_TELEPORT = "teleport defensively"
    INNATE_TELEPORT = "teleport without a spell"
    FLYBY = "flyby attack"
    LONG_CAST = "cast for a round"
    LONG_CAST_DEFENSIVELY = "cast for a round, defensively"
    MANEUVER = "maneuver"
    HAUL = "haul"
    ATTACK = "attack"
    FULL_ATTACK = "full attack"
    FULL_VOLLEY = "full attack at range"
    ATTACK_ON = "rest of a full attack"
    PAID_ATTACK = "attack that is paid for"
    RIDERS_ATTACK = "attack in passing"
    FURTHER_SHOT = "further shot"
    DASH = "dash"
    DASH_FIRST = "dash, on the spot"
    DISENGAGE = "disengage"
    DISENGAGE_FIRST = "disengage, on the spot"
    DODGE = "dodge"
    BONUS_ACTION = "bonus action"
    BONUS_ATTACK = "attack as a bonus action"
    BONUS_CAST = "cast as a bonus action"
    BONUS_TELEPORT = "teleport as a bonus action"
    REACTION = "reaction"
    REACTION_CAST = "cast as a reaction"
    ACTION_SURGE = "action surge"
    TOTAL_DEFENSE = "total defense"
    GREATER_DEFENSE = "total defense, for +6"
    ONE_POINT = "1 point"
    PUSH = "push"
    PUSHED = "pushed"
    STEP_UP = "step up"
    READIED = "readied action"
    DELAY = "delay"
    END_TURN = "end turn"
    FALL = "fall"
    SAVE = "save"


class Takes(Enum):
    """What kind of action it is. A game's purse has a price for each kind."""

    NOTHING = auto()
    FEET = auto()
    """As many legs as its feet come to."""
    MOVE = auto()
    STANDARD = auto()
    BOTH = auto()
    """The whole turn."""


class Cost(NamedTuple):
    """The price of an action."""

    points: int = 0
    """Below 0 it gives points, as a dash does."""
    named: str | None = None
    """It takes one point of this other kind too."""
    per_leg: int = 0
    """The points for each leg begun, if it is paid for by its feet."""
    legs: Fraction = Fraction(0)
    """The movement that it uses up, though it goes nowhere."""
    trades: bool = False
    """Its point goes to pay for the turn's lone blow, which frees the one that did. No more blows
    follow from that."""


class Goes(Enum):
    """How far an action can go."""

    NOWHERE = auto()
    ONE_SQUARE = auto()
    QUARTER_SPEED = auto()
    """And at least one square."""
    ITS_SPEED = auto()
    SPEED_PER_ACTION = auto()
    RUNNING_SPEED = auto()


class ActionRow(NamedTuple):
    rule: str
    """Its topic in the rulebook."""
    takes: Takes
    goes: Goes = Goes.NOWHERE
    cost: Cost | None = None
    """Its price, where that is not the usual one for what it `takes`."""

    called: str = ""
    """What players of its game type for it, if not the action's own name."""
    chosen: bool = True
    """It is the creature's own doing, to be taken back in order. The others only have a record."""
    listed: bool = True
    """It is one of the choices of a move or an action, and not reached some other way."""
    ends_turn: bool = False
    any_time: bool = False
    """It need not be the creature's turn."""
    aside: bool = False
    """It is part of an action that has been paid for, and leaves the turn as it is."""
    reacts: bool = False
    """It takes one of the reactions that attacks of opportunity take too."""
    renews: str | None = None
    """The named point that it gives back."""
    picks: bool = False
    """It is a check of skill against a lock or a trap."""
    frees: bool = False
    searches: bool = False
    disables: bool = False

    # When it is allowed
    when_staggered: bool = False
    """It takes the whole turn, but a turn of one action will do."""
    when_overloaded: bool = False
    needs_prone: bool = False
    attacks: bool = False
    apart: bool = False
    """Its attack is no part of a series, and no more follow from it."""
    shoots: bool = False
    """Its attack is a ranged one."""
    sole_move: bool = False
    """It rules out all other movement in the turn."""
    carries_on: bool = False
    """It takes the whole turn, but may go on from a move that is under way."""

    # Its route
    plain: bool = False
    """It is ordinary movement, with no rule of its own."""
    second_action_agreed: bool = False
    shifts: bool = False
    """Any step of it can be a Shift, which takes a point and no feet, and provokes nothing."""
    only_shifts: bool = False
    smooth: bool = False
    """It takes no hampered step."""
    sidesteps: bool = False
    """It is a 5-foot step, which needs easy footing, some speed, and no enemy's space."""
    straight: bool = False
    needs_target: bool = False
    """It ends in the closest space that threatens an enemy."""
    needs_own_speed: bool = False
    """It cannot swim or climb without such a speed."""
    climbs: bool = True
    crosses_obstacles: bool = True
    wriggles: bool = False
    jumps: bool = False
    feat: Feat | None = None
    """The one that lets it attack from a waypoint, and move on."""
    spares_foe: bool = False
    """It attacks in melee after 10 ft or more, and that enemy has no attack of opportunity."""

    # Enemies
    provokes: bool = True
    defensive: bool = False
    """It needs a concentration check, in place of provoking."""
    only_its_target: bool = False
    """It provokes from nobody else."""
    safe_start: bool = False
    """The squares that it starts in do not count as threatened."""
    disengages: bool = False
    """The creature's movement provokes nothing for the rest of the turn."""
    provokes_on_arrival: bool = False
    tumbles: bool = False
    half_speed: bool = False
    """A step that it tumbles costs double."""
    tumble_penalty: int = 0
    """What it adds to each DC."""
    overruns: bool = False
    stops_at_enemy: bool = False

    # Moving with no route
    teleports: bool = False
    pushes: bool = False
    mounts: bool = False
    dismounts: bool = False

    # Holding another
    hauls: bool = False
    carries: bool = False
    lets_go: bool = False

    # What it leaves behind
    waits: bool = False
    """Its player can act later, out of turn."""
    grants_action: bool = False
    steps_up: bool = False
    leaves_prone: bool | None = None
    """None leaves the creature as it was."""
    stance: Stance | None = None
    door: tuple[EdgeKind, EdgeKind] | None = None
    """What a door is before and after."""

    @property
    def moves(self) -> bool:
        return self.goes is not Goes.NOWHERE

    @property
    def traits(self) -> Trait:
        """What it involves. They follow from the rest of the row, so none can be forgotten."""
        return _traits_of(self)

    @property
    def attacks_in_passing(self) -> bool:
        return self.feat is not None

    @property
    def changes_seat(self) -> bool:
        return self.mounts or self.dismounts

    @property
    def one_square(self) -> bool:
        return self.goes is Goes.ONE_SQUARE

    @property
    def meets_enemy(self) -> bool:
        """Its route must lead into exactly one enemy."""
        return self.overruns or self.stops_at_enemy


@cache
def _traits_of(row: ActionRow) -> Trait:
    maneuver = row.overruns or row.pushes
    takes_a_named_point = row.reacts or bool(row.cost and row.cost.named)
    strikes = row.attacks or row.shoots or row.needs_target or row.attacks_in_passing
    involves = {
        Trait.MOVES: row.moves or row.changes_seat,
        Trait.RISES: row.leaves_prone is False,
        Trait.ATTACKS: strikes or maneuver,
        Trait.STANDARD: row.takes in (Takes.STANDARD, Takes.BOTH) or takes_a_named_point,
        Trait.RUSH: row.straight,
        Trait.WATCHFUL: row.safe_start,
    }
    return reduce(or_, (trait for trait, has_it in involves.items() if has_it), Trait.NONE)


_FAR, _ONE = Goes.SPEED_PER_ACTION, Goes.ONE_SQUARE
_DOORS = EdgeKind.DOOR, EdgeKind.OPEN_DOOR
_TELEPORT = ActionRow("teleport", Takes.STANDARD, teleports=True)
_ATTACK = ActionRow("turn", Takes.STANDARD, provokes=False, listed=False, attacks=True)
_IN_PASSING = ActionRow("attack on the move", Takes.BOTH, Goes.ITS_SPEED)
_UNLISTED = ActionRow(
    "turn", Takes.NOTHING, provokes=False, chosen=False, listed=False, any_time=True
)

ACTIONS = {
    Action.MOVE: ActionRow("move", Takes.FEET, _FAR, plain=True),
    Action.DOUBLE: ActionRow("move", Takes.FEET, _FAR, plain=True, second_action_agreed=True),
    Action.STEP: ActionRow(
        "step", Takes.NOTHING, _ONE, sole_move=True, sidesteps=True, smooth=True, provokes=False
    ),
    Action.WITHDRAW: ActionRow(
        "withdraw", Takes.BOTH, _FAR, when_staggered=True, needs_own_speed=True, safe_start=True
    ),
    Action.RUN: ActionRow(
        "run",
        Takes.BOTH,
        Goes.RUNNING_SPEED,
        smooth=True,
        straight=True,
        climbs=False,
        stance=Stance.RUNNING,
    ),
    Action.CHARGE: ActionRow(
        "charge",
        Takes.BOTH,
        _FAR,
        when_staggered=True,
        smooth=True,
        straight=True,
        needs_target=True,
        stance=Stance.CHARGING,
    ),
    Action.TUMBLE: ActionRow("tumble", Takes.FEET, _FAR, tumbles=True, half_speed=True),
    Action.FAST_TUMBLE: ActionRow("tumble", Takes.FEET, _FAR, tumbles=True, tumble_penalty=10),
    Action.OVERRUN: ActionRow(
        "overrun", Takes.BOTH, Goes.ITS_SPEED, carries_on=True, overruns=True
    ),
    Action.BARGE: ActionRow("barge", Takes.FEET, _FAR, stops_at_enemy=True),
    Action.CRAWL: ActionRow("prone", Takes.MOVE, _ONE, needs_prone=True, provokes_on_arrival=True),
    Action.MINIMUM: ActionRow(
        "minimum", Takes.BOTH, _ONE, when_overloaded=True, crosses_obstacles=False
    ),
    Action.WRIGGLE: ActionRow("wriggle", Takes.BOTH, _ONE, wriggles=True),
    Action.JUMP: ActionRow("jump", Takes.FEET, _FAR, jumps=True),
    Action.SPRING_ATTACK: _IN_PASSING._replace(
        rule="spring attack", feat=Feat.SPRING_ATTACK, spares_foe=True
    ),
    Action.ATTACK_ON_THE_MOVE: _IN_PASSING._replace(feat=Feat.SHOT_ON_THE_RUN, shoots=True),
    Action.FLYBY: _IN_PASSING._replace(feat=Feat.FLYBY_ATTACK, listed=False),
    Action.RIDE_BY: ActionRow(
        "ride-by attack",
        Takes.BOTH,
        _FAR,
        when_staggered=True,
        smooth=True,
        straight=True,
        feat=Feat.RIDE_BY_ATTACK,
        spares_foe=True,
        stance=Stance.CHARGING,
    ),
    Action.PRONE: ActionRow("prone", Takes.NOTHING, provokes=False, leaves_prone=True),
    Action.STAND: ActionRow("prone", Takes.MOVE, needs_prone=True, leaves_prone=False),
    Action.STANDARD: ActionRow("turn", Takes.STANDARD, provokes=False),
    Action.MOVE_ACTION: ActionRow("turn", Takes.MOVE, provokes=False),
    Action.CAST: ActionRow("attacks", Takes.STANDARD),
    Action.SHOOT: ActionRow("attacks", Takes.STANDARD, shoots=True),
    Action.OPEN: ActionRow("doors", Takes.MOVE, provokes=False, door=_DOORS),
    Action.CLOSE: ActionRow("doors", Takes.MOVE, provokes=False, door=_DOORS[::-1]),
    Action.PICK: ActionRow(
        "doors", Takes.BOTH, picks=True, door=(EdgeKind.TRIED_DOOR, EdgeKind.DOOR)
    ),
    Action.FORCE: ActionRow(
        "doors", Takes.STANDARD, provokes=False, door=(EdgeKind.TRIED_DOOR, EdgeKind.OPEN_DOOR)
    ),
    Action.SEARCH: ActionRow("searching", Takes.MOVE, provokes=False, searches=True),
    Action.DISABLE: ActionRow("traps", Takes.BOTH, picks=True, disables=True),
    Action.BREAK_FREE: ActionRow("breaking free", Takes.STANDARD, provokes=False, frees=True),
    Action.PULL_FREE: ActionRow(
        "breaking free", Takes.MOVE, provokes=False, frees=True, listed=False
    ),
    Action.PLACE: ActionRow("areas", Takes.NOTHING, provokes=False, listed=False, aside=True),
    Action.SAVE: _UNLISTED._replace(rule="saves"),
    Action.FULL_ROUND: ActionRow("full round", Takes.BOTH, provokes=False),
    Action.CAST_DEFENSIVELY: ActionRow(
        "full round", Takes.STANDARD, provokes=False, defensive=True
    ),
    Action.LONG_CAST: ActionRow("full round", Takes.BOTH, listed=False),
    Action.LONG_CAST_DEFENSIVELY: ActionRow(
        "full round", Takes.BOTH, provokes=False, listed=False, defensive=True
    ),
    Action.MANEUVER: _ATTACK._replace(rule="maneuvers", provokes=True, only_its_target=True),
    Action.HAUL: ActionRow("grapples", Takes.STANDARD, Goes.ITS_SPEED, listed=False, hauls=True),
    Action.CARRY: ActionRow("carrying", Takes.MOVE, carries=True),
    Action.LET_GO: ActionRow(
        "grapples", Takes.NOTHING, called="release", provokes=False, lets_go=True
    ),
    Action.ATTACK: _ATTACK,
    Action.FULL_ATTACK: _ATTACK._replace(rule="full attack", takes=Takes.BOTH),
    Action.FULL_VOLLEY: ActionRow("full attack", Takes.BOTH, listed=False, shoots=True),
    Action.ATTACK_ON: _ATTACK._replace(rule="full attack", takes=Takes.MOVE),
    Action.PAID_ATTACK: _ATTACK._replace(takes=Takes.NOTHING, aside=True),
    Action.READY: ActionRow("delay", Takes.STANDARD, provokes=False, waits=True),
    Action.MOUNT: ActionRow("mounts", Takes.MOVE, provokes=False, mounts=True),
    Action.DISMOUNT: ActionRow("mounts", Takes.MOVE, provokes=False, dismounts=True),
    Action.QUICK_MOUNT: ActionRow("mounts", Takes.NOTHING, provokes=False, mounts=True),
    Action.QUICK_DISMOUNT: ActionRow("mounts", Takes.NOTHING, provokes=False, dismounts=True),
    Action.TELEPORT: _TELEPORT,
    Action.DEFENSIVE_TELEPORT: _TELEPORT._replace(provokes=False, listed=False, defensive=True),
    Action.INNATE_TELEPORT: _TELEPORT._replace(takes=Takes.NOTHING, provokes=False, listed=False),
    Action.RIDERS_ATTACK: _UNLISTED._replace(rule="ride-by attack", takes=Takes.STANDARD),
    Action.PUSH: _UNLISTED._replace(rule="push", chosen=True, pushes=True),
    Action.PUSHED: _UNLISTED._replace(rule="push", pushes=True),
    Action.STEP_UP: _UNLISTED._replace(rule="step up", steps_up=True),
    Action.READIED: _UNLISTED._replace(rule="delay", grants_action=True),
    Action.DELAY: _UNLISTED._replace(rule="delay", ends_turn=True, waits=True),
    Action.END_TURN: _UNLISTED._replace(ends_turn=True),
    Action.FALL: _UNLISTED._replace(rule="falls"),
}

PRONE_ACTIONS = {
    Action.TUMBLE: ActionRow(
        "tumble", Takes.BOTH, _ONE, needs_prone=True, tumbles=True, tumble_penalty=5
    )
}


OUT_OF_TURN = {action for action, row in ACTIONS.items() if row.any_time}
"""Those that use nobody's turn, in any game that has them."""
OUT_OF_TURN |= {Action.REACTION, Action.REACTION_CAST}
