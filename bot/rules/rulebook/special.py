"""The rules of mounts, of being moved, and of moving out of turn."""

from bot.rules.rulebook.entries import Clause, N, P, R, Topic
from bot.rules.rulebook.switches import switched

TOPICS = {
    "mounts": Topic(
        "Mounts",
        Clause(
            N,
            "A mount is at least one size larger than its rider, who shares its space and its "
            "initiative, and goes where it goes.",
        ),
        Clause(P, "Mounting or getting off is a move action, or free with a DC 20 Ride check."),
        Clause(
            P,
            "The mount spends the actions and the feet. The rider keeps its own actions, and has "
            "no movement of its own. After more than 5 ft it has one melee attack.",
        ),
        Clause(
            P,
            "The rider threatens from any square of the mount, with its own reach. It has +1 on "
            "melee attacks against a creature on foot that is smaller than the mount.",
        ),
        *switched("mounted_target"),
        Clause(R, "A mounted charge ends where the rider first threatens the target."),
        Clause(
            P | R,
            "When the mount falls prone or helpless, the rider is put on the nearest free square, "
            "and needs a DC 15 Ride check to land softly.",
        ),
        aliases="mount, dismount, riding, rider, horse, mounted combat",
    ),
    "teleport": Topic(
        "Teleporting",
        Clause(P | R, "A teleport goes to any free space that the players have seen."),
        Clause(
            P,
            "The movement provokes nothing. It is cast, so it takes the standard action and "
            "provokes as casting does, unless it is cast defensively.",
        ),
        Clause(R, "One that is not a spell takes no action here: spend whatever its ability says."),
        Clause(R, "It stops short of anything hidden."),
        aliases="dimension door",
    ),
    "push": Topic(
        "Pushes and drags",
        Clause(
            P,
            "A push or a drag moves a creature in a straight line. It costs that creature nothing, "
            "and provokes nothing.",
        ),
        Clause(
            R,
            "It stops at a wall, a solid square or a creature. A player's push into a fall or a "
            "hazard stops at the edge, and asks the GM. Its maker spends the action separately.",
        ),
        Clause(
            R,
            "A player's push stands at once on its maker's turn, with the target within reach. "
            "Any other waits until the target's player or a GM allows it.",
        ),
        aliases="drag, bull rush, forced movement",
    ),
    "full round": Topic(
        "Full-round actions and casting defensively",
        Clause(P, "A full-round action takes both actions, and leaves a 5-foot step."),
        Clause(
            P,
            "Casting defensively provokes nothing. It needs a concentration check, at DC 15 + "
            "twice the spell's level, which its player rolls.",
        ),
        aliases="full-round action, full attack, cast defensively, concentration",
    ),
    "stand still": Topic(
        "Stand Still",
        Clause(
            P,
            "In place of its attack on a mover that leaves an adjacent square, a creature with "
            "Stand Still can make a maneuver check. Success ends its movement for the turn.",
        ),
    ),
    "step up": Topic(
        "Step Up",
        Clause(
            P,
            "When an adjacent foe takes a 5-foot step away, a creature with Step Up may step too, "
            "if it ends next to that foe: once a round, and never while flat-footed. On its next "
            "turn it has no 5-foot step, and 5 ft less movement.",
        ),
        Clause(
            R,
            "It can be answered until the next round ends. It then also gives the attack for any "
            "spell or shot that the foe has made since.",
        ),
    ),
    "delay": Topic(
        "Delaying and readying",
        Clause(
            P,
            "Delaying puts off the whole turn. Readying spends the standard action to take one "
            "action later, with a 5-foot step if the creature has not moved. Either sets its "
            "initiative to the moment when it acts, and is lost when its next turn comes.",
        ),
        Clause(
            P | R,
            "A readied action comes before what set it off, so its owner may cut that move at a "
            "square, as an attack does.",
        ),
        Clause(
            R,
            "In free order there is no delay, and a readied action lasts until its creature next "
            "acts in a later round.",
        ),
        aliases="ready, readied action",
    ),
}
