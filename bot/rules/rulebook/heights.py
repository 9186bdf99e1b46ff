"""The rules of floors, jumps and falls."""

from bot.rules.rulebook.entries import Clause, N, P, R, Topic

TOPICS = {
    "floors": Topic(
        "Floors and ledges",
        Clause(
            R,
            "Each square has a floor, in fives of feet above or below the map's own, and is solid "
            "below it. A creature's height is given above its floor. A big creature stands on the "
            "highest floor under it.",
        ),
        Clause(
            N | R,
            "Going up 5 ft is hopping onto a ledge, at double cost. Coming down 5 ft is free. A "
            "bigger rise is climbed, as a wall is, and a bigger drop is climbed or jumped. Each "
            "5 ft of a ledge is one square of climbing, which includes getting over its edge.",
        ),
        Clause(
            R,
            "Reach, flanks, cover, areas and flight use true heights. A flier keeps its true "
            "height as the floor changes, so it can cross a roof. A diagonal cannot cut the corner "
            "of a floor that is 10 ft higher.",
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
        Clause(
            R,
            "A move has one jump, which lands no higher than it took off. An attack that stops "
            "the jumper in the air stops it at the take-off. The router offers a jump where that "
            "saves an action, and never takes one unasked.",
        ),
        Clause(R, "A jump of one square that drops no more than 5 ft costs what that step costs."),
        aliases="long jump, leap, jump down",
    ),
    "falls": Topic(
        "Falls",
        Clause(
            P,
            "A fall deals 1d6 for each 10 ft, at most 20d6, and a creature that takes damage lands "
            "prone. After a deliberate jump, Acrobatics DC 15 takes off the first 10 ft.",
        ),
        Clause(
            R,
            "The bot rolls them for a creature with hit points on file. A pit with no floor given "
            "is a fall of 10 ft, and for reach and areas is level. One with a floor below the "
            "map's own is climbed like any other low ground.",
        ),
        aliases="fall, falling, falling damage",
    ),
}
