"""What the usual game calls things."""

from collections.abc import Collection

from bot.rules.games.words import Words
from bot.rules.model.actions import Action
from bot.rules.model.workings import Stance
from bot.rules.words import counted

_CONCENTRATION = "Roll concentration: DC 15 + twice the spell's level"
_RIDE = "Roll Ride DC 20. If it fails, this takes a move action"


def _left(points: int, named: Collection[str]) -> list[str]:
    if points > 1:
        return ["a move and a standard action" if points == 2 else counted(points, "action")]
    return ["a standard action" if named else "a move action"] * points


def _price(points: int, before: int, budget: int) -> str:
    whole = "both actions" if budget > 1 else "its one action"
    return "the standard action too" if before else whole


WORDS = Words(
    title="these rules",
    left=_left,
    price=_price,
    too_far_to_attack="That takes both actions",
    opportunities="attacks of opportunity",
    reactions="Attacks of opportunity",
    ranges=("One move", "A double move"),
    step="5-foot step",
    cover="+4 AC, and no attack of opportunity",
    unseen="50% to miss, no sneak attack, and no attack of opportunity",
    flank="+{bonus}",
    unhorsed="If it fell, roll Ride DC 15.",
    escape="combat maneuver or Escape Artist",
    struggle="",
    catch="a DC 20 Reflex save",
    stances={
        Stance.PRONE: "-4 on melee attacks, -4 AC against melee, +4 AC against ranged",
        Stance.SQUEEZING: "-4 on attacks and AC",
        Stance.WRIGGLING: "cannot attack, -4 AC, flat-footed",
        Stance.RUNNING: "no Dex bonus to AC until next turn",
        Stance.CHARGING: "+2 to hit, -2 AC until next turn",
    },
    verbs={},
    reminders={
        Action.CAST_DEFENSIVELY: _CONCENTRATION,
        Action.LONG_CAST_DEFENSIVELY: _CONCENTRATION,
        Action.DEFENSIVE_TELEPORT: _CONCENTRATION,
        Action.INNATE_TELEPORT: "Not a spell, on its player's word",
        Action.QUICK_MOUNT: _RIDE,
        Action.QUICK_DISMOUNT: _RIDE,
        Action.STEP_UP: "Its next turn has no 5-foot step, and 5 ft less movement",
        Action.READIED: (
            "It has one action, and a 5-foot step if it has not moved. "
            "Its turn now comes just before that of whoever set it off"
        ),
    },
    skills={},
    instead={
        Action.DASH: "Move twice with action:double, or use action:run.",
        Action.DISENGAGE: "Use /move with action:withdraw or action:step.",
        Action.BONUS_ATTACK: "Leave out bonus. For more attacks, use full.",
    },
)
