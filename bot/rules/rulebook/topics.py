"""The topics that are wholly ours, and the same in every game."""

from bot.rules.actions.groups import CALLING_FEET, TOGETHER_FEET
from bot.rules.games.book import Clause, R, Topic
from bot.rules.play.settling import MOST_WHILE_EXPLORING
from bot.rules.position.watching import SIGHTING_FEET
from bot.rules.turns.engagement import FIGHT_FEET

CHAPTERS = {
    "The turn": {
        "late answers": Topic(
            "Late answers and taking back",
            Clause(
                R,
                "A late or changed answer gives the same fight as one given at once. Taking an "
                "action back gives the fight in which it was never made.",
            ),
            Clause(R, "No die is rolled again, and what the party has seen stays seen."),
            Clause(
                R,
                "A later action that is no longer possible lapses, and its cost comes back. If it "
                "is a move, the GM first chooses whether it stands. If the answer is changed "
                "back, it stands again.",
            ),
            Clause(
                R,
                "A turn that has been taken stands. One that was wrongly lost is made up, and so "
                "is what was left of one in which an action lapsed.",
            ),
            aliases="take back, undo",
        ),
        "routes": Topic(
            "Routes",
            Clause(
                R,
                "Given a destination or waypoints, the bot prefers, in this order: the fewest "
                "actions, no checks, the fewest enemies provoked, the fewest feet, the straightest "
                "line. Checks count as some or none, not by number.",
            ),
            Clause(
                R,
                "A lone destination is always routed, even if it is adjacent. In a list of "
                "squares, each step between neighbours is taken as written.",
            ),
            Clause(
                R,
                "Of several reasons to refuse a move you get the first of: a condition, the turn "
                "so far, the first illegal step, the distance, the last square.",
            ),
            aliases="waypoints, path, refusals",
        ),
    },
    "The ground": {
        "fog": Topic(
            "Fog and secrets",
            Clause(
                R,
                "Fog covers what the players have not explored. It stops their movement until the "
                "GM lifts it, but cuts no line of attack.",
            ),
            Clause(
                R,
                "A move is planned on what its player knows, and carried out on the truth. It "
                "stops short if it runs into a hidden creature, and the GM is told which in "
                "private.",
            ),
            aliases="secrets, hidden",
        ),
    },
    "Sight and exploring": {
        "sight": Topic(
            "Sight",
            Clause(
                R,
                "With sight on, the players share what any of the party sees, from every square "
                "that it fills and at every step. Blinded or helpless, it sees nothing.",
            ),
            Clause(
                R,
                "A lit square is seen when some line to its inside touches no wall, closed door "
                "or solid square. Windows, portcullises, low walls and creatures hide nothing. A "
                "floor cuts the line if it is above the heads at both ends.",
            ),
            Clause(
                R,
                "Ground that has been seen is remembered as it was then, with no creatures on it. "
                "A foe that goes out of sight leaves a mark, until it is seen again or the fight "
                "ends.",
            ),
            Clause(R, "In the dark, a creature still feels the ground of the squares next to it."),
            Clause(R, "What the party sees while the encounter is a draft is not remembered."),
            aliases="line of sight, vision, last seen",
        ),
        "exploring": Topic(
            "Exploring",
            Clause(
                R,
                "Between fights there are no turns and no budget of feet, and nothing provokes. "
                "Checks, traps and hazards still apply. Timers wait until the GM passes a round.",
            ),
            Clause(
                R,
                "A walk crosses only explored squares. Aimed beyond them, it goes to their edge "
                "and looks again, for as long as that brings it nearer. It stops before a closed "
                "door, on a trap, or at the step from which a foe is first seen.",
            ),
            Clause(
                R,
                "The party follows its leader's route in marching order. It stops when any member "
                "is stopped, and before any member's check or hazard. The helpless stay behind.",
            ),
            Clause(
                R,
                f"An unanswered save or check lapses after {MOST_WHILE_EXPLORING} more commands "
                "that change the encounter, since no round passes.",
            ),
            Clause(R, "Only a GM can take back what has shown a new square or creature."),
            aliases="party, marching order",
        ),
    },
    "Storeys, traps and splitting up": {
        "splitting up": Topic(
            "Splitting up",
            Clause(
                R,
                f"Members within {TOGETHER_FEET} ft of each other, with no shut door or long way "
                "round between, are "
                f"together and walk as one. One with no player comes from {CALLING_FEET} ft, and "
                "while exploring any player can move it.",
            ),
            Clause(R, "A walk that would go more than twice as far as its aim is shown first."),
            Clause(
                R,
                f"A new fight takes in those within {FIGHT_FEET} ft of it, by any stairs, and "
                f"those within {SIGHTING_FEET} ft with a line to an enemy in it. "
                "Each other has a turn every round, for "
                "which nobody waits, and joins the order on coming so near.",
            ),
            aliases="scouts, reinforcements",
        ),
    },
}
