"""The rules of the grid and of what is on it."""

from bot.rules.games.book import Clause, M, N, P, R, Topic
from bot.rules.games.two_actions.rulebook.switches import switched

TOPICS = {
    "distance": Topic(
        "Distance and diagonals",
        Clause(N | M, "A square is 5 ft. Diagonals cost 5 ft, then 10, then 5, and so on."),
        Clause(M, "The count of diagonals runs through the turn. Straight steps do not reset it."),
        Clause(
            R,
            "Height is a third axis. A distance is its longest axis plus half of the next "
            "longest, rounded down to whole squares.",
        ),
        aliases="diagonals, grid, squares, 5-10-5, measure",
    ),
    "terrain": Topic(
        "Terrain",
        Clause(
            N | M,
            "A difficult square (`~`) costs 10 ft, or 15 on a diagonal. Rubble, undergrowth, "
            "shallows, ice, steep slopes, stairs and crowds are difficult.",
        ),
        Clause(P, "A heavy square (`%`), such as deep bog, costs 20 ft, or 30 on a diagonal."),
        Clause(N, "Only the worst ground under your new space counts."),
        Clause(
            R,
            "Squeezing, tumbling, rising and the like multiply that cost. A step that costs "
            "extra is hampered, and a multiplied diagonal leaves the 5-10-5 count as it was.",
        ),
        Clause(N, "You cannot walk into a pit (`_`), but a diagonal can pass one."),
        Clause(R, "The step out of a pit is a climb, at DC 15 unless the GM sets another."),
        Clause(
            P,
            "Nimble Moves treats 5 ft of difficult terrain a round as open, and Acrobatic Steps "
            "20 ft. That allows a 5-foot step there.",
        ),
        Clause(R, "Those feats count squares (1 and 4), and do not ease heavy terrain."),
        aliases="difficult terrain, heavy terrain, hampered, pit, walls, windows, "
        "Nimble Moves, Acrobatic Steps",
    ),
    "obstacles": Topic(
        "Obstacles",
        Clause(N, "A square with an obstacle in it (`o`) costs double."),
        *switched("obstacle_on_difficult"),
        Clause(N | P, "A low wall between two squares adds 10 ft to the step."),
        Clause(
            N,
            "Getting onto a table or a ledge (`^`) costs double. Walking along it and hopping "
            "off cost nothing extra, unless the square is also difficult.",
        ),
        Clause(N, "A barrier is a low wall that takes a Climb or Acrobatics check."),
        Clause(R, "Its DC is 10 unless the GM sets another."),
        Clause(N, "If you cannot pay for the whole of an obstacle, you halt in front of it."),
        aliases="low wall, barrier, raised, ledge, hopping",
    ),
    "corners": Topic(
        "Corners",
        Clause(N, "You cannot step diagonally past the corner of a wall or of rock."),
    ),
    "doors": Topic(
        "Doors",
        Clause(P, "Opening or closing a door takes a move action, and does not provoke."),
        aliases="secret doors",
    ),
    "squeezing": Topic(
        "Squeezing",
        *switched("narrowest_squeeze"),
        Clause(
            R,
            "The next size down is the next one with a narrower space, so Medium fits Tiny's.",
            ("narrowest_squeeze", "next-size"),
        ),
        Clause(N | M, "Squeezing costs double, and gives -4 on attacks and AC."),
        Clause(
            R,
            "You squeeze only between walls or the map's edge, never past creatures. Each step "
            "that ends squeezed pays double.",
        ),
        Clause(
            R,
            "Small and Medium creatures squeeze in a narrow square (`n`). In a tight one (`t`) "
            "they must wriggle, and Tiny ones squeeze.",
        ),
        aliases="squeeze, narrow, tight",
    ),
    "wriggle": Topic(
        "Wriggling",
        Clause(
            N,
            "A gap too narrow to squeeze into takes Escape Artist. While in it you cannot "
            "attack, have -4 AC, and are flat-footed.",
        ),
        Clause(P, "The DC is 30."),
        Clause(R, "Each square takes a whole turn."),
        aliases="Escape Artist",
    ),
}
