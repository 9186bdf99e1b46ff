"""The rules of mounts, of being moved, and of moving out of turn."""

from bot.rules.games.book import Clause, N, P, R, Topic
from bot.rules.games.two_actions.rulebook.switches import switched

TOPICS = {
    "mounts": Topic(
        "Mounts",
        Clause(
            N,
            "A mount is at least one size larger than its rider, who shares its space and its "
            "initiative, and goes where it goes.",
        ),
        Clause(
            P,
            "Mounting or getting off is a move action, or free with a DC 20 Ride check. That needs "
            "a move action still unspent, and a mount only one size larger.",
        ),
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
        Clause(
            P,
            "Rider and mount charge as one. The rider needs its standard action, and has the "
            "charge's +2 to hit and -2 AC.",
        ),
        Clause(R, "A mounted charge ends where the rider first threatens the target."),
        Clause(
            P | R,
            "When the mount falls prone or helpless, the rider is put on the nearest free square, "
            "and needs a DC 15 Ride check to land softly.",
        ),
        Clause(R, "A rider saves against a pit that opens only if its mount fails to jump clear."),
        aliases="mount, dismount, riding, rider, horse, mounted combat",
    ),
    "teleport": Topic(
        "Teleporting",
        Clause(
            P | R,
            "A teleport goes to any free space that the players have seen, and not above the "
            "ceiling.",
        ),
        Clause(
            P,
            "The movement provokes nothing. It is cast, so it takes the standard action and "
            "provokes as casting does, unless it is cast defensively.",
        ),
        Clause(R, "One that is not a spell takes no action here: spend whatever its ability says."),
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
            P,
            "It stops before a solid square or an obstacle. In a drag from an adjacent square both "
            "move, the target into the space that the dragger leaves.",
        ),
        Clause(
            R,
            "It also stops at a wall, a low wall or a creature. A player's push into a fall or a "
            "hazard stops at the edge, and asks the GM. Its maker spends the action separately.",
        ),
        Clause(
            P | R,
            "A player's push stands at once if it could be a maneuver: once in its maker's turn, "
            "within reach, on a creature at most one size larger. It can go 5 ft, and 5 more for "
            "each 5 by which 20 + CMB beats 10. An unknown CMB counts as +5.",
        ),
        Clause(
            R,
            "Any other waits until the target's player or a GM allows it, unless one player runs "
            "both creatures.",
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
        Clause(
            P,
            "A caster who is hit as it casts, by an attack of opportunity or a readied action, "
            "needs one at DC 10 + the damage + the spell's level. A failure loses the spell.",
        ),
        Clause(
            P,
            "So does one who is grappled or pinned, at DC 10 + the grappler's CMB + the spell's "
            "level, and one who is entangled, at DC 15 + the spell's level.",
        ),
        aliases="full-round action, cast defensively, concentration",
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
        Clause(R, "The step meets traps and areas as any other does."),
    ),
    "delay": Topic(
        "Delaying and readying",
        Clause(
            P,
            "Delaying puts off the whole turn. Readying spends the standard action to take one "
            "action later, with a 5-foot step if the creature has not moved. Either is lost when "
            "its next turn comes.",
        ),
        Clause(
            P | R,
            "A delayed turn comes just before whoever is acting, who is called again afterwards. "
            "That is its creature's new place in the order.",
        ),
        Clause(
            P,
            "A readied action puts its creature just before whoever set it off. If that was in the "
            "next round, it takes the place of that round's turn.",
        ),
        Clause(
            P | R,
            "A readied attack comes before its target's own attack or spell, however late it is "
            "made. If that blow has dropped the readier, Act now makes the attack.",
        ),
        Clause(R, "A mount that had an action left can use it with its rider's readied action."),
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
