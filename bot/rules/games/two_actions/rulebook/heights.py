"""The rules of floors, jumps and falls."""

from bot.rules.games.book import Clause, N, P, R, Topic

TOPICS = {
    "floors": Topic(
        "Floors and ledges",
        Clause(
            N | R,
            "Going up 5 ft is hopping onto a ledge, at double cost. Coming down 5 ft is free. A "
            "bigger rise is climbed, as a wall is, and a bigger drop is climbed or jumped. Each "
            "5 ft of a ledge is one square of climbing, which includes getting over its edge.",
        ),
        Clause(P, "Higher ground gives +1 on melee attacks."),
        aliases="floor, ledges, cliff, balcony, higher ground, high ground, elevation",
    ),
    "jump": Topic(
        "Jumping",
        Clause(
            P,
            "A long jump crosses squares in a line. Its Acrobatics DC is the feet of the gap, "
            "doubled without 10 ft of movement just before it. The check has +4 for each 10 ft of "
            "land speed over 30, and -4 for each 10 under. Its feet count as movement, and it "
            "provokes as walking does.",
        ),
        Clause(
            P,
            "Failing by 4 or less allows a DC 20 Reflex save to catch the far edge. Otherwise the "
            "jumper comes down, prone, where the roll reached, or half as far from a "
            "standing start. One who holds on must climb up.",
        ),
        Clause(
            R,
            "After such a near miss, the jumper cannot move until Holds or Falls is pressed.",
        ),
        aliases="long jump, leap, jump down",
    ),
    "falls": Topic(
        "Falls",
        Clause(
            P,
            "A fall deals 1d6 for each 10 ft, at most 20d6, and a creature that takes damage lands "
            "prone. After a deliberate jump, Acrobatics DC 15 takes off the first 10 ft.",
        ),
        aliases="fall, falling, falling damage",
    ),
}
