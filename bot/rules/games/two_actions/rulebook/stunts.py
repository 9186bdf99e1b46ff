"""The rules of attacking in mid-move, and of abilities that the bot takes a player's word for."""

from bot.rules.games.book import Clause, P, R, Topic

TOPICS = {
    "spring attack": Topic(
        "Spring Attack",
        Clause(
            P,
            "Spring Attack takes the whole turn: up to the creature's speed in all, with one melee "
            "attack after 10 ft or more. The target was not adjacent at the start, and has no "
            "attack of opportunity.",
        ),
    ),
    "attack on the move": Topic(
        "Shot on the Run and Flyby Attack",
        Clause(
            P,
            "Shot on the Run has a ranged attack on the way, and Flyby Attack any standard action. "
            "Each takes the whole turn, and goes up to the creature's speed in all. Neither spares "
            "it any attack of opportunity, and the shot provokes as any shot does.",
        ),
        aliases="Shot on the Run, Flyby Attack, flyby",
    ),
    "ride-by attack": Topic(
        "Ride-By Attack",
        Clause(
            P,
            "With Ride-By Attack, a mounted charge goes on in the same line after the attack, "
            "up to twice the mount's speed in all, and the target has no attack of opportunity.",
        ),
        Clause(
            R,
            "Its line may be any clear one that passes the target. The attack is made from the "
            "first space where the rider threatens it, after 10 ft or more.",
        ),
        Clause(P, "The attack is the rider's standard action."),
        aliases="ride-by",
    ),
    "player's word": Topic(
        "Other abilities",
        Clause(
            P | R,
            "With Woodland Stride on file, a creature ignores the map's difficult ground, but not "
            "that of a spell. The bot cannot tell undergrowth from rubble, so the post says so.",
        ),
        aliases="unprovoked, unhindered, Woodland Stride",
    ),
}
