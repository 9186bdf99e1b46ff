"""Storeys, searching, traps, splitting up and resting."""

from bot.rules.actions.groups import CALLING_FEET, TOGETHER_FEET
from bot.rules.rulebook.entries import Clause, P, R, Topic
from bot.rules.triggers.searching import SEARCH_FEET
from bot.rules.turns.engagement import FIGHT_FEET

TOPICS = {
    "storeys": Topic(
        "Storeys and stairs",
        Clause(
            P | R,
            "Stairs join a square of one storey to a square of another. Crossing is one step on "
            "difficult ground, and provokes as any step does. So nobody runs, charges or takes a "
            "5-foot step over them.",
        ),
        Clause(
            R,
            "The two ends of a stair are neighbours. Those on them see, threaten and attack each "
            "other, with no cover or concealment from the map, and an enemy on one end bars the "
            "way. A grapple pulls its target over. Nobody is pushed over.",
        ),
        Clause(R, "Nothing else is seen or reached between storeys: there are no balconies."),
        Clause(R, "A storey is a secret until one of the party has been there."),
        aliases="stairs, storey, upper floors",
    ),
    "searching": Topic(
        "Searching and ambushes",
        Clause(
            P | R,
            "A search is a move action and one secret Perception check. It is against each trap, "
            f"secret door and hidden creature that the searcher sees within {SEARCH_FEET} ft, at "
            "+1 to the DC for each 10 ft. With no bonus on file it is at +0.",
        ),
        Clause(
            R,
            "A hidden creature's DC is 10 + its Stealth. A creature has one try at each thing. "
            "The GM is told of a search near anything that has no DC.",
        ),
        Clause(
            P | R,
            "While exploring, a hidden foe with a Stealth bonus rolls it against each member's "
            "Perception when the party first sees its place. If anyone notices, all see it. "
            "Those who notice none of the ambushers are surprised.",
        ),
        aliases="search, perception, stealth",
    ),
    "traps": Topic(
        "Traps",
        Clause(
            R,
            "A trap with a save or damage settles itself as it goes off, on all who are in it, "
            "and is known from then on. Any other is the GM's to apply, and only its square is "
            "known. Either stays armed, and routes avoid what is known.",
        ),
        Clause(
            P | R,
            "Disabling a trap that has been found is a Disable Device check from beside it. It "
            "takes a full round, and provokes. A failure by 5 or more sets it off, and any other "
            "can be tried again. While exploring it can be done from behind a friend who is "
            "beside it.",
        ),
        aliases="trap, disable trap, disable device",
    ),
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
            f"A new fight takes in those within {FIGHT_FEET} ft of it, by any stairs, and those "
            "with a line to an enemy in it. Each other has a turn every round, for which nobody "
            "waits, and joins the order on coming so near.",
        ),
        aliases="scouts, reinforcements",
    ),
    "rest": Topic(
        "A night's rest",
        Clause(
            P,
            "Eight hours heal a hit point for each level or Hit Die, and eight times as much "
            "nonlethal damage. They end fatigue and exhaustion.",
        ),
        Clause(R, "They also end temporary hit points, and all that is counted in rounds."),
        aliases="resting",
    ),
}
