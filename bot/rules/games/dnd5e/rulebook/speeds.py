"""The rules of Speed, of the ways to move, and of overland travel."""

from bot.rules.games.book import Clause, R, Topic
from bot.rules.games.dnd5e.rulebook.editions import S, in_2014, in_2024

TOPICS = {
    "speed": Topic(
        "Speed",
        in_2014(S, "Most creatures have 30 ft. Dwarves, gnomes and halflings have 25."),
        in_2024(S, "Most creatures have 30 ft, and so do dwarves, gnomes and halflings."),
        Clause(
            S,
            "Armor takes off 10 ft if your Strength is below the score that it needs: here, "
            "`armor_strength`.",
        ),
        in_2014(S, "A dwarf is never slowed by it."),
        Clause(
            R,
            "Bonuses come first, then armor, exhaustion and any doubling, then any halving. All "
            "apply to every speed.",
        ),
        aliases="armor, race, species, bonuses, haste",
    ),
    "load": Topic(
        "Loads",
        Clause(
            S,
            "You can carry 15 lb for each point of Strength: half that if Tiny, and double for "
            "each size over Medium.",
        ),
        Clause(
            S | R,
            "With more than that in `carried`, your Speed is 5 ft. The most that can be dragged "
            "is left to the table.",
        ),
        aliases="encumbrance, carrying capacity, Strength",
    ),
    "modes": Topic(
        "Ways to move",
        Clause(
            S,
            "With several speeds, you can change between them as you go. Take the feet that you "
            "have moved this turn off the new speed: what is left is how far it can take you.",
        ),
        aliases="height",
    ),
    "swim": Topic(
        "Swimming",
        Clause(S, "With no swim speed, each square of water (`w`) costs 5 ft more."),
        Clause(
            S | R,
            "There is no check, unless the GM gives the water a DC. It is then Athletics, and a "
            "swim speed spares it.",
        ),
        Clause(R, "Holding breath and fighting under water are left to the table."),
        aliases="water",
    ),
    "climb": Topic(
        "Climbing",
        Clause(S, "With no climb speed, each square of a climb (`c`) or a wall costs 5 ft more."),
        Clause(
            S | R, "There is no check, unless the GM gives the place a DC. It is then Athletics."
        ),
        Clause(R, "The wall must share a side with your square."),
        aliases="Spider Climb",
    ),
    "fly": Topic(
        "Flying",
        Clause(
            S | R,
            "A flier ignores the ground, and makes no checks. Rising and turning cost nothing "
            "extra.",
        ),
        in_2014(S, "It falls if it is knocked prone or cannot move, unless it has Hover."),
        in_2024(
            S, "It falls if it is prone or incapacitated, or cannot move, unless it has Hover."
        ),
        Clause(R, "It passes over obstacles, unless the ceiling is less than 5 ft above it."),
        aliases="flight, hover, ceiling",
    ),
    "burrow": Topic(
        "Burrowing",
        Clause(
            S | R,
            "A burrower goes through earth (`e`), and through rock only with Earth Glide. It "
            "leaves no tunnel.",
        ),
        aliases="Earth Glide, earth",
    ),
    "overland": Topic(
        "Overland travel",
        Clause(
            S,
            "A fast pace makes 4 miles an hour and 30 a day, a normal one 3 and 24, and a slow "
            "one 2 and 18. A day is 8 hours.",
        ),
        Clause(
            S,
            "Each further hour ends with a Constitution save, at DC 10 + 1 for each hour past the "
            "eighth. A failure is a level of exhaustion.",
        ),
        in_2014(
            S,
            "Difficult country halves the distance. A slow pace allows Stealth, and a fast one is "
            "-5 to passive Perception.",
        ),
        in_2024(
            S,
            "The country limits the pace: grassland allows a fast one, mountains and swamps only "
            "a slow one, and most others a normal one. A good road allows one step more. A member "
            "at half its Speed or less holds everyone to a slow pace.",
        ),
        Clause(
            R,
            "Mounts can gallop, which doubles a fast pace for each day's first hour. Fliers go by "
            "their fly speed, and no country slows them.",
        ),
        in_2014(R, "Forest, jungle, mountains, swamp and tundra are difficult, except on a road."),
        Clause(R, "Giving the exhaustion, and what a pace does to checks, are left to the table."),
        aliases="travel, pace, travel pace, forced march, journey",
    ),
}
