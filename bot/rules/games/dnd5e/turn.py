"""A turn: movement that is no action, an action, a bonus action and one free interaction."""

from fractions import Fraction

from bot.rules.games.purse import Legs, Purse
from bot.rules.model.actions import ACTIONS as _USUAL
from bot.rules.model.actions import Action, ActionRow, Cost, Goes, Takes
from bot.rules.model.traits import EFFECTS, Condition, Effect, Trait
from bot.rules.model.workings import Stance, Surcharge

ACTION, BONUS_ACTION, INTERACTION = "action", "bonus action", "object interaction"
HASTE = "hasted action"
PURSE = Purse(
    points=1,
    surprise_points=1,
    named={ACTION: 1, BONUS_ACTION: 1, INTERACTION: 1},
    costs={
        Takes.FEET: Cost(per_leg=1),
        Takes.MOVE: Cost(named=INTERACTION),
        Takes.STANDARD: Cost(named=ACTION),
    },
    legs=Legs.OPEN,
)
HALF_ITS_SPEED = Cost(legs=Fraction(1, 2))
_QUICKLY = Cost(named=BONUS_ACTION)
_AS_USUAL = (
    *(Action.MOVE, Action.JUMP, Action.PRONE, Action.OPEN, Action.CLOSE, Action.FORCE),
    *(Action.BREAK_FREE, Action.PLACE, Action.SAVE, Action.LET_GO, Action.ATTACK),
    *(Action.PAID_ATTACK, Action.READY, Action.PUSH, Action.PUSHED, Action.END_TURN, Action.FALL),
    Action.INNATE_TELEPORT,
)
_TAKING_THE_ACTION = (
    *(Action.CAST, Action.SHOOT, Action.PICK, Action.SEARCH, Action.DISABLE, Action.CARRY),
    *(Action.MANEUVER, Action.TELEPORT, Action.PULL_FREE, Action.LONG_CAST),
)
_ACTION = ActionRow("turn", Takes.STANDARD, provokes=False)
_TO_GO = ActionRow("move", Takes.FEET, Goes.SPEED_PER_ACTION, second_action_agreed=True)
_REACTION = ActionRow("reactions", Takes.NOTHING, provokes=False, any_time=True, reacts=True)


def _for_half_its_speed(action: Action) -> ActionRow:
    return _USUAL[action]._replace(cost=HALF_ITS_SPEED, provokes=False)


ACTIONS = {
    **{action: _USUAL[action] for action in _AS_USUAL},
    **{
        action: _USUAL[action]._replace(takes=Takes.STANDARD, provokes=False)
        for action in _TAKING_THE_ACTION
    },
    Action.DOUBLE: _USUAL[Action.DOUBLE]._replace(listed=False),
    Action.DASH: _TO_GO._replace(rule="dash", cost=Cost(-1, ACTION, per_leg=1)),
    Action.DISENGAGE: _TO_GO._replace(
        rule="disengage", cost=Cost(0, ACTION, per_leg=1), provokes=False, disengages=True
    ),
    Action.CRAWL: ActionRow("prone", Takes.FEET, Goes.SPEED_PER_ACTION, needs_prone=True),
    Action.BONUS_TELEPORT: _USUAL[Action.TELEPORT]._replace(
        called="misty step", cost=_QUICKLY, provokes=False
    ),
    Action.DASH_FIRST: _ACTION._replace(rule="dash", called="dash", cost=Cost(-1, ACTION)),
    Action.DISENGAGE_FIRST: _ACTION._replace(rule="disengage", called="disengage", disengages=True),
    Action.DODGE: _ACTION._replace(rule="dodge", stance=Stance.DODGING),
    Action.STAND: _for_half_its_speed(Action.STAND),
    Action.MOUNT: _for_half_its_speed(Action.MOUNT),
    Action.DISMOUNT: _for_half_its_speed(Action.DISMOUNT),
    Action.STANDARD: _ACTION._replace(called="action"),
    Action.BONUS_ACTION: _ACTION._replace(cost=_QUICKLY),
    Action.MOVE_ACTION: _USUAL[Action.MOVE_ACTION]._replace(called="interact"),
    Action.REACTION: _REACTION,
    Action.ACTION_SURGE: _ACTION._replace(cost=Cost(named="Action Surge"), renews=ACTION),
    Action.ATTACK_ON: _USUAL[Action.ATTACK]._replace(rule="multiattack", cost=Cost()),
    Action.BONUS_ATTACK: _USUAL[Action.ATTACK]._replace(cost=_QUICKLY, apart=True),
    Action.BONUS_CAST: _ACTION._replace(rule="effects", cost=_QUICKLY, listed=False),
    Action.REACTION_CAST: _REACTION._replace(listed=False),
    Action.READIED: _USUAL[Action.READIED]._replace(reacts=True),
}

_SPEED_0 = Effect(Trait.MOVES | Trait.RISES)
_INCAPACITATED = Effect(Trait.STANDARD | Trait.ATTACKS, threatens=False, incapacitates=True)
_STILL = Effect(Trait.MOVES, actions=0, threatens=False)
_KEPT = (
    *(Condition.ASLEEP, Condition.DEAD, Condition.DYING, Condition.UNCONSCIOUS, Condition.STABLE),
    *(Condition.PARALYZED, Condition.PETRIFIED, Condition.CARRIED, Condition.SWALLOWED),
    *(Condition.INCORPOREAL, Condition.INVISIBLE, Condition.OUTLINED, Condition.CONFUSED),
)
CONDITIONS_2014 = {
    **{name: EFFECTS[name] for name in _KEPT},
    Condition.BLINDED: Effect(attacks=False),
    Condition.CARRYING: Effect(halves_speed=True),
    Condition.FRIGHTENED: Effect(),
    Condition.GRAPPLED: _SPEED_0,
    Condition.INCAPACITATED: _INCAPACITATED,
    Condition.POISONED: Effect(),
    Condition.PRONE: Effect(surcharge=Surcharge.CRAWLING),
    Condition.RESTRAINED: _SPEED_0,
    Condition.STUNNED: _STILL,
    Condition.SURPRISED: Effect(Trait.STANDARD, threatens=False),
}
CONDITIONS_2024: dict[Condition, Effect] = {
    **{name: effect for name, effect in CONDITIONS_2014.items() if name is not Condition.SURPRISED},
    Condition.CARRYING: Effect(surcharge=Surcharge.DRAGGING),
    Condition.STUNNED: _INCAPACITATED,
}
