"""Storeys, searching, traps, splitting up and resting."""

from bot.rules.games.book import Clause, P, R, Topic

TOPICS = {
    "storeys": Topic(
        "Storeys and stairs",
        Clause(
            P | R,
            "Stairs join a square of one storey to a square of another. Crossing is one step on "
            "difficult ground, and provokes as any step does. So nobody runs, charges or takes a "
            "5-foot step over them.",
        ),
        Clause(R, "The map gives no concealment across them. A grapple pulls its target over."),
        aliases="stairs, storey, upper floors",
    ),
    "searching": Topic(
        "Searching and ambushes",
        Clause(P, "A search takes a move action, and each 10 ft adds 1 to a DC."),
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
            P | R,
            "Disabling a trap that has been found is a Disable Device check from beside it. It "
            "takes a full round, and provokes. A failure by 5 or more sets it off, and any other "
            "can be tried again. While exploring it can be done from behind a friend who is "
            "beside it.",
        ),
        aliases="trap, disable trap, disable device",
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
