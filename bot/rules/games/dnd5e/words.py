"""What a 5e table calls things."""

from collections.abc import Collection

from bot.rules.games.dnd5e.turn import ACTION, BONUS_ACTION, HASTE
from bot.rules.games.words import Words
from bot.rules.model.actions import Action
from bot.rules.model.traits import Skill
from bot.rules.model.workings import Stance

_SAFELY = "To leave a foe's reach safely, use /move action:disengage. Within it, just move."
_FARTHER = "To go farther, use /move action:dash."
_SPLIT = "Any creature can move, /attack and move on."
_BY_HAND = "The table sees to that. Spend it with /act action:action, or action:bonus action."
_THROUGH = "Go round, or use /attack maneuver:shove."


def _left(points: int, named: Collection[str]) -> list[str]:
    words = {ACTION: "an action", HASTE: "a hasted action", BONUS_ACTION: "a bonus action"}
    return [text for name, text in words.items() if name in named]


WORDS_2014 = Words(
    title="5e",
    left=_left,
    price=lambda points, before, budget: "its action",
    too_far_to_attack="That takes its action",
    opportunities="opportunity attacks",
    reactions="Reactions",
    ranges=("Its movement", "With a Dash"),
    step="",
    cover="+2 AC for half, or +5 for three-quarters",
    unseen="disadvantage, and no opportunity attack",
    flank="advantage",
    unhorsed="",
    escape="Athletics or Acrobatics",
    struggle="rolls a death save. Keep count, successes first, with "
    "/creature edit key:death_saves value:1/0",
    catch="",
    stances={
        Stance.PRONE: "disadvantage on attacks. Attacks on it have advantage within 5 ft, and "
        "disadvantage beyond",
        Stance.SQUEEZING: "disadvantage on attacks, and attacks on it have advantage",
        Stance.WRIGGLING: "it cannot attack",
        Stance.DODGING: "attacks on it have disadvantage until next turn",
    },
    verbs={
        Action.STANDARD: "spends its action",
        Action.MOVE_ACTION: "interacts with an object",
        Action.LONG_CAST: "casts a spell",
    },
    reminders={
        Action.INNATE_TELEPORT: "It takes nothing, on its player's word",
        Action.READIED: "That is its reaction. It has one action, or can move with action:dash",
    },
    skills={
        Skill.CLIMB: "Athletics",
        Skill.SWIM: "Athletics",
        Skill.DISABLE_DEVICE: "Thieves' Tools",
    },
    instead={
        **dict.fromkeys((Action.STEP, Action.WITHDRAW, Action.TUMBLE, Action.FAST_TUMBLE), _SAFELY),
        **dict.fromkeys((Action.RUN, Action.DOUBLE, Action.MINIMUM), _FARTHER),
        **dict.fromkeys((Action.SPRING_ATTACK, Action.ATTACK_ON_THE_MOVE, Action.RIDE_BY), _SPLIT),
        **dict.fromkeys((Action.OVERRUN, Action.BARGE), _THROUGH),
        **dict.fromkeys(("help", "hide", "influence", "study", "utilize"), _BY_HAND),
        Action.CHARGE: "Use /attack with a target: I move you up to it first.",
        Action.DELAY: "To act later, use /act action:ready.",
        Action.CAST_DEFENSIVELY: "Casting provokes nothing: use action:cast.",
        Action.FULL_ROUND: "Use action:action, and action:bonus action.",
    },
    tripped="Knocked prone",
    surprise="The others each have a turn before round 1.",
)
WORDS_2024 = WORDS_2014._replace(
    stances={**WORDS_2014.stances, Stance.SQUEEZING: "the gap is difficult terrain"},
)
