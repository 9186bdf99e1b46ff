"""What things cost in action points, where that makes a topic its own."""

from bot.rules.games.book import Clause, P, R, Topic
from bot.rules.games.niche_points.rulebook.sources import SWITCHES, USUAL, S

TOPICS = {
    "turn": Topic(
        "The turn",
        Clause(
            S,
            "A turn has 5 action points. A Shift or a door takes 1. A Move, standing up, crawling "
            "or mounting takes 2.",
        ),
        Clause(
            S,
            "An attack, a maneuver, readying or most skills take 3. Casting or a run takes 4, and "
            "a charge 4 or 5.",
        ),
        Clause(
            R,
            "For anything else, spend `1 point`, `2 points`, `3 points` or `5 points` with "
            "`/act`. Whether that provokes, and an action that runs on into later turns, are left "
            "to the table.",
        ),
        aliases="actions, action points, points, AP",
    ),
    "order": USUAL["order"].amended(
        {
            "In initiative": Clause(
                S,
                "In initiative the highest count goes first, and a creature is flat-footed until "
                "its first turn.",
            ),
        },
    ),
    "move": Topic(
        "Moving",
        Clause(S, "A Move takes 2 points, and goes up to your speed."),
        Clause(
            R,
            "What is left of a Move is lost when its command ends. A longer way takes as many "
            "Moves as it needs.",
        ),
        Clause(
            R,
            "The bot mixes in Shifts where they spare an attack or save points, and marks them in "
            "the route.",
        ),
        aliases="movement",
    ),
    "shift": Topic(
        "Shift",
        Clause(
            S,
            "A Shift takes 1 point, goes one square and never provokes. It can come before, "
            "during or after a Move, as often as you can pay.",
        ),
        Clause(
            S,
            "It cannot enter a hampered square, and needs a speed over 5 ft in that way of moving.",
        ),
        Clause(R, "A diagonal Shift leaves the count of diagonals as it was."),
        *SWITCHES["step_out_of_difficult"].clauses("step_out_of_difficult"),
        aliases="shifting",
        cited_as="step",
    ),
    "run": Topic(
        "Running",
        Clause(
            S,
            "A run takes 4 points, and goes straight for up to 4 times your speed, in any armor. "
            "It cannot enter a hampered square.",
        ),
        Clause(
            S,
            "Until your next turn you are flat-footed, and make no attacks of opportunity. The "
            "Run feat spares you that, and makes it 5 times.",
        ),
        Clause(
            R, "Straight is within half a square of its line. Each enemy on the way attacks once."
        ),
    ),
    "charge": USUAL["charge"].amended(
        {
            "It takes the whole turn": Clause(
                S,
                "A charge takes 4 points for up to your speed, or 5 for up to twice that, with "
                "its attack. You go straight to the closest space that threatens the target, at "
                "least 10 ft, for +2 to hit and -2 AC.",
            ),
        },
    ),
    "tumble": Topic(
        "Tumbling",
        Clause(
            S,
            "Tumbling is part of a Move, at half speed. You roll Acrobatics against each enemy, "
            "and failure provokes it.",
        ),
        Clause(
            S | R,
            "The enemy takes 10, so the DC is 10 + its maneuver bonus, which is `cmb` here. Going "
            "through its space adds 5, and full speed 10. Each enemy before it adds 2.",
        ),
        Clause(S, "If you fail to cross its space, you stop short. You can tumble in any armor."),
        Clause(S, "Prone, you can tumble 5 ft for 5 points, at +5 on the DC."),
        Clause(
            R,
            "On the site, an attack that hits a tumbler ends its movement. Here the attacker "
            "presses Stopped here for that.",
        ),
        aliases="Acrobatics",
    ),
    "overrun": USUAL["overrun"].amended(
        {
            "It takes both actions": Clause(
                S | R,
                "For 4 points, move up to your speed through one enemy that is at most one size "
                "larger. The site makes this a trip in a charge, which the bot does not.",
            ),
        },
    ),
    "barge": USUAL["barge"].amended(
        {
            "You lose the rest": Clause(R, "You lose the rest of that Move."),
        },
    ),
    "prone": Topic(
        "Prone, standing and crawling",
        Clause(S, "Dropping prone takes a reaction. Standing up takes 2 points, and provokes."),
        Clause(S, "Prone is -4 on all your attacks, -4 AC against melee and +4 against ranged."),
        Clause(
            S,
            "Crawling takes 2 points and provokes. It goes a quarter of your speed, and at least "
            "5 ft.",
        ),
        Clause(
            S | R, "A flier or a swarm cannot be tripped, nor can a creature whose CMD says so."
        ),
        aliases="stand up, crawl, trip",
    ),
    "minimum": USUAL["minimum"].amended(
        {
            "your whole turn": Clause(
                S,
                "Unless you cannot move at all, 4 points always buy one square, whatever it "
                "costs. It provokes.",
            ),
        },
    ),
    "checks": USUAL["checks"].amended(
        {
            "A failed check": Clause(
                R,
                "A failed check stops you before its step and ends that Move, unless its own rule "
                "says otherwise.",
            ),
        },
    ),
    "further attacks": Topic(
        "Further attacks",
        Clause(
            S,
            "An attack takes 3 points. Each further one takes 1, and is at 5 less than the one "
            "before.",
        ),
        Clause(
            R,
            "Each `/attack` makes one, with any weapon, and `full` makes all that you can pay "
            "for. They stop when the target drops.",
        ),
        Clause(
            R,
            "Only a weapon's first bonus counts, and several natural weapons give no more attacks. "
            "Haste spares the second attack its penalty.",
        ),
        aliases="iterative attacks, focused attack",
        cited_as="full attack",
    ),
    "casting": Topic(
        "Casting",
        Clause(
            S,
            "Casting takes 4 points, and provokes. A Concentration check at DC 15 + your BCB "
            "avoids that. If it fails, the spell still goes off, but provokes.",
        ),
        Clause(
            R,
            "Its player rolls that check, and presses Passed or Failed. The attacks follow a "
            "failure. The listed spells, with their ranges, are Pathfinder's.",
        ),
        Clause(
            P,
            "A caster who is hit as it casts, or is grappled, pinned or entangled, is asked for a "
            "check to keep the spell.",
        ),
        aliases="cast defensively, concentration",
        cited_as="full round",
    ),
    "delay": USUAL["delay"].amended(
        {
            "Delaying puts off": Clause(
                S | R,
                "Delaying puts off the whole turn. Readying takes 3 points, for an action of up "
                "to 3 later, and leaves the order as it is. Either is lost when its next turn "
                "comes.",
            ),
            "A readied action puts": None,
            "A mount that had": Clause(
                R, "A mount that had points left can use them with its rider's readied action."
            ),
        },
    ),
    "attacks": Topic(
        "Attacks of opportunity and reactions",
        Clause(
            S,
            "Leaving a threatened square provokes, unless by a Shift. So do standing up, casting "
            "and reloading. The attack takes one reaction.",
        ),
        Clause(
            S,
            "A round has 1 reaction, plus your Focus modifier if that is positive, plus 1 for "
            "each 5 hit dice. With Combat Reflexes, Agility can count in place of Focus.",
        ),
        Clause(
            S,
            "There is no such attack while flat-footed, or on a creature that has cover or is "
            "unseen.",
        ),
        Clause(
            R,
            "Agility is `dexterity` here. Each move that you post gives an enemy one opportunity. "
            "Every shot provokes for its reloading, but a thrown or natural weapon does not.",
        ),
        Clause(P, "Mobility gives +4 AC against attacks that moving provokes."),
        aliases="aoo, attack of opportunity, attacks of opportunity, provoke, reaction, "
        "reactions, focus, Combat Reflexes, Mobility, cast, shoot",
    ),
    "total defense": Topic(
        "Total defense",
        Clause(
            S,
            "For 3 points you have +4 AC until your next turn, and for 4 points +6. Meanwhile you "
            "threaten nothing.",
        ),
        aliases="defending",
    ),
}
