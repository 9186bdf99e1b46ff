"""The rules of sight, light, exploring, locks and surprise."""

from bot.rules.games.book import Clause, P, R, Topic

TOPICS = {
    "light": Topic(
        "Light and darkness",
        Clause(
            P,
            "A map is lit, dim or dark. A light gives normal light out to its radius, and a step "
            "more light out to twice that: torch 20 ft, hooded lantern or sunrod 30, daylight 60.",
        ),
        Clause(
            P,
            "Low-light vision doubles both, and sees a dim map as lit. Within darkvision's range, "
            "dim light and darkness hide nothing. Dwarves and half-orcs have 60 ft of it; elves, "
            "gnomes and half-elves have low-light vision.",
        ),
        Clause(P, "A creature pays double to enter a square that is too dark for it to see."),
        Clause(
            P, "Magical darkness takes away a step of light. It and daylight cancel each other."
        ),
        aliases="darkvision, low-light vision, torch, dim light",
    ),
    "special senses": Topic(
        "Special senses",
        Clause(P, "Within its range, blindsight is sight that no darkness, mist or spell defeats."),
        Clause(
            P,
            "Blindsense finds a creature's square along a clear line, and tremorsense that of one "
            "on the ground. That creature keeps its concealment, and the dark still slows.",
        ),
        Clause(P, "See in darkness has no limit of range. See invisibility needs a line of sight."),
        Clause(
            P, "Glittering, the invisible is seen. Outlined by faerie fire, it is even in the dark."
        ),
        aliases="blindsight, blindsense, tremorsense, see in darkness, see invisibility, outlined, "
        "glittering",
    ),
    "concealment": Topic(
        "Concealment",
        Clause(
            P,
            "A target in dim light, or in mist next to the attacker, has concealment: 20% to "
            "miss. One that the attacker cannot see has total concealment: 50%, and no attack of "
            "opportunity. Either bars sneak attack.",
        ),
        Clause(P | R, "Nothing is seen through more than one square of mist, which costs nothing."),
        Clause(
            P, "In sleet not even a neighbour is seen. A line that passes over a mist is clear."
        ),
        aliases="miss chance, total concealment",
    ),
    "locks": Topic(
        "Locks and portcullises",
        Clause(
            P,
            "Picking a lock is a Disable Device check, takes a full round, and provokes. Forcing "
            "a door is a Strength check and a standard action. Either can be tried again.",
        ),
        aliases="locked doors, portcullis, picking locks, forcing doors",
    ),
    "surprise": Topic(
        "Surprise and new fights",
        Clause(
            P | R,
            "Each new fight rolls initiative afresh. Ties go to the higher bonus, and then to a "
            "roll. All are flat-footed until they first act, but for those with Uncanny Dodge.",
        ),
        Clause(P, "If some are surprised, the others each have one action before round 1."),
        Clause(
            R,
            "If some of the party are surprised and no foe is in sight, the GM ends the "
            "surprise round, so that hidden foes do not lose it.",
        ),
        aliases="surprise round, ambush",
    ),
}
