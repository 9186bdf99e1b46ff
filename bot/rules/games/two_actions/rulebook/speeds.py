"""The rules of speed, of the ways to move, and of overland travel."""

from bot.rules.games.book import Clause, M, N, P, R, Topic
from bot.rules.games.two_actions.rulebook.switches import switched

_SIMPLE, _TABLE = ("overland", "simple"), ("overland", "terrain-table")

TOPICS = {
    "speed": Topic(
        "Speed",
        Clause(M, "Most creatures have 30 ft. Dwarves, gnomes and halflings have 20."),
        Clause(N, "Classes and items can change a speed, for a time or for good."),
        Clause(P, "A bonus named haste adds no more than the speed that it is added to."),
        Clause(P, "Gnomes and halflings are Small."),
        Clause(
            M | P,
            "Medium or heavy armor, or such a load, cuts it to two thirds, rounded up to 5 ft: "
            "30 to 20, and 20 to 15. The two do not stack, and neither slows a dwarf.",
        ),
        Clause(
            R,
            "Bonuses come first, then armor or load, then any halving, which rounds down to 5 ft "
            "and never goes below 5. All three apply to every mode.",
        ),
        aliases="armor, race, bonuses, haste",
    ),
    "load": Topic(
        "Loads",
        Clause(
            P,
            "The heavy limit is 10 lb for each point of Strength up to 10. For 11 to 20 it is "
            "115, 130, 150, 175, 200, 230, 260, 300, 350 and 400, and each 10 more is 4 times "
            "that. A light load is up to a third of it, and a medium one up to two thirds.",
        ),
        Clause(
            P,
            "From Fine to Colossal, size multiplies it by 1/8, 1/4, 1/2, 3/4, 1, 2, 4, 8 and 16; "
            "on four legs by 1/4, 1/2, 3/4, 1, 1.5, 3, 6, 12 and 24.",
        ),
        Clause(R, "Over the limit you have only the minimum move, and over twice it none."),
        aliases="encumbrance, carrying capacity, Strength, overloaded",
    ),
    "modes": Topic(
        "Ways to move",
        Clause(
            M,
            "Walking, swimming, climbing, flying and burrowing each have their own speed. You "
            "can change between them within a move, but cannot add speeds together.",
        ),
        Clause(R, "So each step spends its cost, divided by its mode's speed, of a move action."),
        aliases="height",
    ),
    "swim": Topic(
        "Swimming",
        Clause(
            M,
            "Water (`w`) takes one Swim check a round. With no swim speed you go at a quarter of "
            "your land speed. With one you go at that speed, and have +8.",
        ),
        Clause(M, "If you only stay in the water, you make the check as your turn ends."),
        *switched("swimmer_checks"),
        Clause(
            P,
            "The DC is 10 in calm water, 15 in rough and 20 in a storm. If you fail you make no "
            "progress, and by 5 or more you go under.",
        ),
        Clause(
            R,
            "Water is calm unless the GM sets a DC. The check comes at the first step into it, "
            "and a bonus on file already holds the +8.",
        ),
        aliases="water",
    ),
    "climb": Topic(
        "Climbing",
        Clause(
            M,
            "A climb (`c`) takes a Climb check. With no climb speed you go at a quarter "
            "of your land speed. With one you go at that speed, and have +8.",
        ),
        *switched("climb_checks"),
        Clause(P, "With a climb speed you take 10 whenever that passes."),
        Clause(
            P,
            "The DC is 10 with ledges, 15 for a tree or a rope, 20 for a dungeon wall and 25 for "
            "rock. If you fail you make no progress, and by 5 or more you fall.",
        ),
        Clause(
            N,
            "Climbing along a wall, you ignore the ground, and pay double only if the wall itself "
            "is difficult.",
        ),
        Clause(
            R,
            "The wall must share a side with your square. A DC is 15 unless the GM sets one, the "
            "check comes at the first such step, and a bonus on file already holds the +8.",
        ),
    ),
    "fly": Topic(
        "Flying",
        Clause(N, "A flier ignores the ground, and obstacles too if there is room to pass them."),
        Clause(R, "There is room unless the scene's ceiling is less than 5 ft above the flier."),
        Clause(
            P,
            "Rising costs double. Fly checks are DC 10 for flying under half speed in a turn, 15 "
            "for hovering or a turn of 90 or 135 degrees, and 20 for a turn of 180 or for rising "
            "more steeply than 45 degrees.",
        ),
        Clause(P, "Clumsy fliers have -8, poor -4, average 0, good +4 and perfect +8."),
        Clause(P, "Each size over Medium adds -2, and each under it +2."),
        Clause(R, "A Fly bonus on file already holds both."),
        *switched("flight"),
        Clause(
            R,
            "A good flier needs no check to hover, fly slowly or turn 90 degrees, and a perfect "
            "one never needs any.",
            ("flight", "maneuverability"),
        ),
        Clause(P, "Turning 90 or 135 degrees costs 5 ft, and 180 costs 10.", ("flight", "uniform")),
        Clause(
            R,
            "Hovering and slow flight are checked as the turn ends. On a failure the GM says "
            "whether the flier holds or falls, as for a tripped climber or anyone helpless "
            "above the floor.",
        ),
        *switched("flier_tripped"),
        aliases="flight, hover, maneuverability, ceiling",
    ),
    "burrow": Topic(
        "Burrowing",
        Clause(
            M,
            "A burrower needs no check and leaves no tunnel. It goes through earth (`e`), but "
            "not through rock without an ability that says so: here, Earth Glide.",
        ),
        aliases="Earth Glide, earth",
    ),
    "overland": Topic(
        "Overland travel",
        Clause(
            M,
            "Miles an hour are a tenth of your speed, and a day is 8 hours. Hustling doubles the "
            "pace. Running is 4 times it, and after a minute takes a Constitution check a round.",
        ),
        Clause(
            P,
            "A run is 3 times the pace in heavy armor or with a heavy load, and the Run feat "
            "adds 1.",
        ),
        Clause(
            R, "A creature with a fly speed flies, unless it walks faster, and no country slows it."
        ),
        *switched("overland"),
        Clause(M, "Forest, mountains and swamp are difficult.", _SIMPLE),
        Clause(R, "So is jungle, and a road does not help.", _SIMPLE),
        Clause(
            M,
            "Each hour of hustling ends with a Constitution check, DC 10 + 1 for each earlier "
            "one. Failure deals 1d6 nonlethal damage, and slows you to the normal pace.",
            _SIMPLE,
        ),
        Clause(R, "That lasts for the rest of the day.", _SIMPLE),
        Clause(
            P,
            "By highway, by road and trackless, the pace is times: desert 1, 1/2, 1/2; forest 1, "
            "1, 1/2; hills and swamp 1, 3/4, 1/2; jungle 1, 3/4, 1/4; moor and plains 1, 1, 3/4; "
            "mountains 3/4, 3/4, 1/2; tundra 1, 3/4, 3/4.",
            _TABLE,
        ),
        Clause(
            P,
            "Hours of hustling deal 0, 1, 2, 4, 8… nonlethal damage, and any damage fatigues.",
            _TABLE,
        ),
        Clause(
            P,
            "Each hour past the eighth is a forced march, at Constitution DC 12, 14, 16 and so "
            "on. Failure deals 1d6 nonlethal damage, and fatigues.",
        ),
        Clause(P, "A mount fails every check of a forced march."),
        Clause(P, "A mount's damage, from hustling too, is lethal.", _TABLE),
        Clause(
            R,
            "A party goes at its slowest member's speed, by default on a road over plains. A "
            "country named with no way is trackless.",
        ),
        aliases="travel, hustle, forced march, journey",
    ),
    "vehicles": Topic(
        "Mounts and vehicles",
        Clause(
            P,
            "In miles an hour and a day: a horse makes 5 and 40, or loaded 3.5 and 28; a pony or "
            "a riding dog 4 and 32, or loaded 3 and 24; a cart 2 and 16.",
        ),
        Clause(
            P,
            "A raft makes 0.5 and 5, a keelboat 1 and 10, a rowboat 1.5 and 15, a sailing ship 2 "
            "and 48, a warship 2.5 and 60, a longship 3 and 72, and a galley 4 and 96.",
        ),
        aliases="ship",
    ),
}
