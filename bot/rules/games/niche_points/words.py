"""What a table that plays with action points calls things."""

from bot.rules.games.two_actions import words as usual
from bot.rules.model.actions import Action
from bot.rules.model.traits import Skill
from bot.rules.model.workings import Stance
from bot.rules.words import counted

_RIDE = "Roll Ride DC 25. If it fails, this takes 2 points"
_MOVE_AWAY = "Just /move: I add Shifts where they spare an attack. Or use action:shift."

WORDS = usual.WORDS._replace(
    title="Niche d20 with action points",
    left=lambda points, named: [counted(points, "action point")] * bool(points),
    price=lambda points, before, budget: counted(points, "point"),
    too_far_to_attack="That leaves too few points",
    reactions="Reactions",
    ranges=("Up to 2 points", "More points"),
    step="Shift",
    cover="+4 AC, or +2 behind a creature, and no attack of opportunity",
    flank="-2 AC against everyone",
    catch="a DC 15 Reflex save",
    stances={
        **usual.WORDS.stances,
        Stance.CHARGING: "+2 on its attack, and -2 AC until next turn",
        Stance.PRONE: "-4 on attacks, -4 AC against melee, +4 AC against ranged",
        Stance.RUNNING: "flat-footed, and no reactions, until next turn",
        Stance.DEFENDING: "+4 AC, and it threatens nothing, until next turn",
        Stance.ENTRENCHED: "+6 AC, and it threatens nothing, until next turn",
    },
    verbs={
        Action.STEP: "shifts",
        Action.STANDARD: "spends 3 points",
        Action.MOVE_ACTION: "spends 2 points",
        Action.FULL_ROUND: "spends 5 points",
    },
    reminders={
        Action.INNATE_TELEPORT: usual.WORDS.reminders[Action.INNATE_TELEPORT],
        Action.QUICK_MOUNT: _RIDE,
        Action.QUICK_DISMOUNT: _RIDE,
        Action.READIED: "It has 3 points, and keeps its place in the order",
    },
    skills={Skill.CLIMB: "Athletics", Skill.SWIM: "Athletics", Skill.FLY: "Acrobatics"},
    instead={
        Action.WITHDRAW: _MOVE_AWAY,
        Action.DISENGAGE: _MOVE_AWAY,
        Action.DOUBLE: "Just /move: I take as many Moves as it needs.",
        Action.DASH: "Just /move, or use action:run.",
        Action.BONUS_ATTACK: "Leave out bonus. Each further /attack takes 1 point.",
    },
    surprise="Whoever is aware has 3 points before round 1.",
)
