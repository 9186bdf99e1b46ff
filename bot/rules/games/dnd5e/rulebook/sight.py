"""The rules of light and hiding, and of what a dungeon holds."""

from bot.rules.games.book import Clause, R, Topic
from bot.rules.games.dnd5e.rulebook.editions import S, in_2014, in_2024

SIGHT = {
    "light": Topic(
        "Light and darkness",
        Clause(
            S | R,
            "A map is lit, dim or dark. A light is bright out to its radius, and dim out to twice "
            "that: torch 20 ft, hooded lantern 30, daylight 60.",
        ),
        Clause(
            S,
            "Dim light does nothing to an attack. Within darkvision's range, neither does "
            "darkness. Moving in the dark costs nothing extra.",
        ),
        in_2014(S, "Dwarves, elves, gnomes, half-elves and half-orcs have 60 ft of darkvision."),
        in_2024(
            S | R,
            "Elves, gnomes and half-elves have 60 ft of darkvision, and dwarves and half-orcs 120.",
        ),
        Clause(R, "What dim light does to Perception is left to the table."),
        aliases="darkvision, torch, dim light, darkness",
    ),
    "special senses": Topic(
        "Special senses",
        Clause(S, "Within its range, blindsight needs no light, and finds the invisible."),
        Clause(
            S | R,
            "Tremorsense finds the square of a creature on the ground, which is still unseen.",
        ),
        Clause(
            S, "Outlined by faerie fire, the invisible is seen, and attacks on it have advantage."
        ),
        Clause(R, "For truesight, give darkvision and see invisibility."),
        aliases="blindsight, tremorsense, truesight, see in darkness, see invisibility, outlined",
    ),
    "unseen": Topic(
        "Unseen attackers and targets",
        Clause(
            S,
            "An attack on a creature that you cannot see has disadvantage, and you get no "
            "opportunity attack on it. An attack on one that cannot see you has advantage.",
        ),
        Clause(
            R, "Nothing is seen through more than one square of mist, which costs nothing to cross."
        ),
        Clause(R, "The Hide action is left to the table. A GM can make a creature `hidden`."),
        aliases="obscured, heavily obscured, mist, hide, hiding",
        cited_as="concealment",
    ),
    "locks": Topic(
        "Locks and portcullises",
        Clause(
            S | R,
            "Picking a lock is a check with thieves' tools, and forcing a door a Strength check. "
            "Either takes your action, and can be tried again.",
        ),
        aliases="locked doors, portcullis, picking locks, forcing doors, thieves' tools",
    ),
}
DUNGEON = {
    "storeys": Topic(
        "Storeys and stairs",
        Clause(
            R,
            "Stairs join a square of one storey to a square of another. Crossing is one step on "
            "difficult terrain.",
        ),
        aliases="stairs, storey, upper floors",
    ),
    "searching": Topic(
        "Searching and ambushes",
        Clause(S, "A search takes your action."),
        Clause(
            R,
            "While exploring, a hidden foe with a Stealth bonus rolls it against each member's "
            "Perception when the party first sees its place. If anyone notices, all see it. Those "
            "who notice none of the ambushers are surprised.",
        ),
        aliases="search, perception, stealth",
    ),
    "traps": Topic(
        "Traps",
        Clause(
            S | R,
            "Disabling a trap that has been found takes your action, and a check with thieves' "
            "tools from beside it. A failure by 5 or more sets it off.",
        ),
        aliases="trap, disable trap",
    ),
    "rest": Topic(
        "Resting",
        Clause(
            S,
            "A long rest restores all hit points, and takes off a level of exhaustion. It ends "
            "temporary hit points.",
        ),
        Clause(
            R,
            "It also ends all that is counted in rounds. Short rests, Hit Dice and spell slots "
            "are left to the table.",
        ),
        aliases="long rest, short rest",
    ),
}
