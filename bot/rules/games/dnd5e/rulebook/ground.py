"""The rules of the grid, of what is on it, and of heights."""

from bot.rules.games.book import Clause, R, Topic
from bot.rules.games.dnd5e.rulebook.editions import S, in_2014, in_2024, on_the_grid
from bot.rules.games.dnd5e.rulebook.switches import SWITCHES

TOPICS = {
    "distance": Topic(
        "Distance and diagonals",
        *on_the_grid(
            "A square is 5 ft, and you must be able to pay for the whole of it. Range is counted "
            "in squares too."
        ),
        *SWITCHES["diagonals"].clauses("diagonals"),
        Clause(R, "Height is a third axis, and is counted in the same way."),
        aliases="diagonals, grid, squares, 5-10-5, measure",
    ),
    "terrain": Topic(
        "Terrain",
        Clause(
            S,
            "A difficult square (`~`) costs 5 ft more. Two reasons for it to be difficult count "
            "as one.",
        ),
        Clause(
            S,
            "Other costs add to that, and do not multiply it: crawling over difficult terrain is "
            "15 ft a square.",
        ),
        Clause(
            R,
            "A heavy square (`%`) costs 20 ft. Only the worst ground under your new space counts.",
        ),
        Clause(
            R,
            "You cannot walk into a pit (`_`), but a diagonal can pass one. The step out of one "
            "is a climb.",
        ),
        aliases="difficult terrain, heavy terrain, pit, walls, windows",
    ),
    "obstacles": Topic(
        "Obstacles",
        Clause(
            R,
            "A square with an obstacle in it (`o`) costs 5 ft more, and so does getting onto a "
            "table or a ledge (`^`), or over a low wall.",
        ),
        Clause(
            R,
            "A barrier is a low wall that takes an Athletics or Acrobatics check, at DC 10 unless "
            "the GM sets another.",
        ),
        aliases="low wall, barrier, raised, ledge, hopping",
    ),
    "corners": Topic(
        "Corners",
        *on_the_grid(
            "No diagonal step can cut the corner of a wall or of rock. One can pass the corner of "
            "a creature."
        ),
    ),
    "doors": Topic(
        "Doors",
        Clause(
            S,
            "Opening or closing one is your free object interaction. If that is spent, it takes "
            "your action.",
        ),
        aliases="secret doors",
    ),
    "squeezing": Topic(
        "Squeezing",
        in_2014(
            S,
            "You can squeeze through a gap that fits a creature one size smaller. Each square "
            "costs 5 ft more, your attacks have disadvantage, and attacks on you have advantage.",
        ),
        in_2014(R, "The disadvantage on Dexterity saves is left to the table."),
        in_2024(S, "A gap that fits a creature one size smaller is difficult terrain."),
        Clause(
            R,
            "Small and Medium creatures squeeze in a narrow square (`n`). They cannot enter a "
            "tight one (`t`), where Tiny ones squeeze.",
        ),
        Clause(R, "You squeeze only between walls or the map's edge, never past creatures."),
        aliases="squeeze, narrow, tight",
        cited_as="wriggle",
    ),
    "floors": Topic(
        "Floors and ledges",
        Clause(
            R,
            "Going up 5 ft costs 5 ft more, and coming down 5 ft nothing more. A bigger rise is "
            "climbed, and a bigger drop is climbed or jumped. Height gives no bonus to an attack.",
        ),
        aliases="floor, ledges, cliff, balcony, elevation",
    ),
    "jump": Topic(
        "Jumping",
        Clause(
            S,
            "A long jump clears as many feet as your Strength score after a run-up of 10 ft, and "
            "half that without one. It needs no roll, and its feet count as movement.",
        ),
        Clause(
            S,
            "If you land on difficult terrain, you need a DC 10 Acrobatics check to stay on your "
            "feet.",
        ),
        Clause(
            R,
            "An unknown Strength is 10. High jumps, and clearing something on the way, are left "
            "to the table.",
        ),
        aliases="long jump, high jump, leap, jump down",
    ),
    "falls": Topic(
        "Falls",
        Clause(
            S, "A fall deals 1d6 for each 10 ft, at most 20d6. One who takes damage lands prone."
        ),
        Clause(R, "A jump down is a fall like any other."),
        in_2024(R, "Halving a fall into water is left to the table."),
        aliases="fall, falling, falling damage",
    ),
}
