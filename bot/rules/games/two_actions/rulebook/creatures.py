"""The rules of other creatures: their spaces, their threats and their flanks."""

from bot.rules.games.book import Clause, M, N, P, R, Topic
from bot.rules.games.two_actions.rulebook.switches import switched

TOPICS = {
    "allies": Topic(
        "Allies and shared squares",
        Clause(N | M, "You cross an ally's space at no extra cost, but cannot stop in it."),
        *switched("leaving_ally"),
        Clause(
            R,
            "That covers only the squares that you share in passing, with an ally who is not "
            "helpless.",
            ("leaving_ally", "safe"),
        ),
        Clause(
            P,
            "You can stop on a helpless creature or a Tiny ally, or on anyone if you are Tiny or "
            "smaller.",
        ),
        Clause(R, "One who comes to under another is put on the nearest safe square, for free."),
        Clause(P, "A paralyzed creature's space is difficult."),
        aliases="occupied, sides, neutral",
    ),
    "enemies": Topic(
        "Enemies' spaces",
        Clause(N | M, "Crossing an enemy's space takes a tumble or an overrun."),
        Clause(N, "A helpless enemy does not stop you."),
        Clause(P, "A Tiny or smaller creature can enter anyone's space."),
        *switched("enemy_space"),
        Clause(
            R,
            "Size lets you in, not through: entering ends your movement for the turn.",
            ("enemy_space", "enter"),
        ),
        Clause(N | P, "Entering by size provokes from the occupant, and is never a 5-foot step."),
        Clause(R, "It provokes even on a withdraw, and is that enemy's one opportunity."),
        *switched("larger_space"),
        Clause(
            R,
            "A larger ally who is not helpless makes room, and costs nothing extra.",
            ("larger_space", "difficult"),
        ),
        aliases="larger creatures, entering, tiny",
    ),
    "swarms": Topic(
        "Swarms",
        Clause(P, "A swarm can share anyone's space, and anyone can share a swarm's."),
        Clause(P, "It never squeezes, threatens nothing, and cannot be flanked or tripped."),
        Clause(P, "It provokes as it enters an enemy's space. A charge cannot cross it."),
        aliases="swarm",
    ),
    "diagonal past enemy": Topic(
        "Diagonals past an enemy",
        *switched("diagonal_past_enemy"),
        Clause(
            R,
            "A helpless enemy does not count, nor does one whose space you are entering or "
            "leaving.",
            ("diagonal_past_enemy", "refused"),
        ),
    ),
    "reach": Topic(
        "Size, reach and threats",
        Clause(
            P,
            "Up to Medium a creature fills one square. Large is 2 across, Huge 3, Gargantuan 4 "
            "and Colossal 6.",
        ),
        Clause(
            P,
            "Reach is 0 up to Tiny, and 5 ft for Small and Medium. From Large up it is 10, 15, "
            "20 and 30 ft for a tall creature, or 5, 10, 15 and 20 for a long one. A creature's "
            "own space and reach can differ from these.",
        ),
        Clause(
            P,
            "You threaten your own space and every square in reach that walls do not cut off. "
            "A reach of exactly 10 ft takes in the second diagonal.",
        ),
        Clause(
            P,
            "A reach weapon doubles your reach, and threatens nothing within the natural one "
            "unless you also have a close weapon.",
        ),
        Clause(P, "A whip threatens nothing, so it is no reach weapon here."),
        Clause(R, "Give the condition `unarmed` to a creature that holds only a whip."),
        aliases="size, space, threats, threatened squares, reach weapon, whip",
    ),
    "attacks": Topic(
        "Attacks of opportunity",
        Clause(M, "Leaving a threatened square provokes. Entering one does not."),
        Clause(P, "A big creature provokes if any of its squares is threatened."),
        Clause(
            P,
            "All your movement in a round gives each enemy one opportunity. Standing up, casting "
            "and shooting each give another.",
        ),
        Clause(
            P,
            "A creature makes one such attack a round, or with Combat Reflexes 1 + its Dexterity "
            "modifier. It makes none on a creature that it cannot see, or that has cover.",
        ),
        Clause(P, "Mobility gives +4 AC against attacks that moving provokes."),
        aliases="aoo, attack of opportunity, opportunity attack, provoke, Combat Reflexes, "
        "Mobility, cast, shoot",
    ),
    "cover": Topic(
        "Cover",
        Clause(
            P,
            "You have cover from an adjacent attacker behind a wall, a low wall or a corner.",
        ),
        Clause(
            P,
            "From farther off you have cover unless one corner of the attacker's square has "
            "clear lines to all four of yours. A line along a wall's face is clear.",
        ),
        Clause(
            P | R,
            "A low wall or a barrier on such a line is cover if you are within 30 ft of it, and "
            "the attacker is no closer to it than you. Beyond its reach, so is an obstacle.",
        ),
        Clause(P, "Big creatures use the best pair of squares within reach."),
        *switched("soft_cover"),
        Clause(R, "A helpless creature gives no cover.", ("soft_cover", "yes")),
        aliases="soft cover",
    ),
    "flanking": Topic(
        "Flanking",
        Clause(
            M,
            "Two allies flank an enemy when a line between their squares crosses opposite sides "
            "of its space. Each has +2 to hit it, and sneak attack applies.",
        ),
        Clause(
            P,
            "Both must threaten it. The line joins the centres of any square of each, and a "
            "corner belongs to both its sides. A creature with no reach never flanks.",
        ),
        Clause(R, "A space has a top and a bottom too, so fliers can flank from above and below."),
        Clause(M | P, "A creature with Improved Uncanny Dodge cannot be flanked."),
        Clause(
            P,
            "Nor can a swarm, or an `unflankable` one: an ooze, an elemental, or one with "
            "all-around vision.",
        ),
        Clause(
            P,
            "With Gang Up you flank any enemy that two of your allies threaten. If both flankers "
            "have Outflank the bonus is +4, and if both have Precise Strike they add 1d6 damage.",
        ),
        aliases="flank, sneak attack, Gang Up, Outflank, Precise Strike, Improved Uncanny Dodge",
    ),
    "conditions": Topic(
        "Conditions",
        Clause(P, "Fatigued: no run or charge. Entangled or exhausted: that, and half speed."),
        Clause(P, "Staggered: one action, which can be a withdraw or a charge of up to its speed."),
        Clause(P, "Nauseated: one move action, and it threatens nothing."),
        Clause(P, "Blinded: every square costs double, with no run, charge or withdraw."),
        Clause(P, "Grappled: it cannot move, except as a holder that takes its victim along."),
        Clause(R, "One that cannot move cannot mount or dismount either, but it can teleport."),
        Clause(
            P,
            "Blinded, grappled and flat-footed creatures flank, but make no attacks of "
            "opportunity. Combat Reflexes lets a flat-footed one make them.",
        ),
        Clause(
            P,
            "Pinned, stunned, dazed, cowering, fascinated or helpless: it cannot move, shoot or "
            "threaten. Asleep, paralyzed, petrified, unconscious, dying and dead creatures are "
            "helpless. Damage ends sleep and fascination.",
        ),
        Clause(P | R, "Panicked: it cannot attack. Confused: it makes no attacks of opportunity."),
        Clause(P, "Unarmed: it threatens nothing. Invisible: only its own side sees it."),
        Clause(N, "Incorporeal: it ignores difficult terrain and obstacles."),
        Clause(P, "It also passes creatures, walls, and rock that is next to an open square."),
        aliases="fatigued, entangled, exhausted, staggered, nauseated, blinded, grappled, pinned, "
        "stunned, dazed, helpless, paralyzed, unconscious, dying, dead, unarmed, flat-footed, "
        "invisible, incorporeal, asleep, petrified, fascinated, panicked, confused",
    ),
}
