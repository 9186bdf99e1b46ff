"""The rules of sight, light, exploring, locks and surprise."""

from bot.rules.play.settling import MOST_WHILE_EXPLORING
from bot.rules.rulebook.entries import Clause, P, R, Topic

TOPICS = {
    "sight": Topic(
        "Sight",
        Clause(
            R,
            "With sight on, the players share what any of the party sees, from every square that "
            "it fills and at every step. Blinded or helpless, it sees nothing.",
        ),
        Clause(
            P | R,
            "A lit square is seen when some line to its inside touches no wall, closed door or "
            "solid square. Windows, portcullises, low walls and creatures hide nothing. A floor "
            "cuts the line if it is above the heads at both ends.",
        ),
        Clause(
            R,
            "Ground that has been seen is remembered as it was then, with no creatures on it. A "
            "foe that goes out of sight leaves a mark, until it is seen again or the fight ends.",
        ),
        Clause(R, "In the dark, a creature still feels the ground of the squares next to it."),
        Clause(R, "What the party sees while the encounter is a draft is not remembered."),
        aliases="line of sight, vision, last seen",
    ),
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
        Clause(R, "No sense finds a creature that the GM has hidden."),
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
        Clause(
            R,
            "Mist or darkness round a hidden creature blocks no sight. One that itself hides its "
            "bearer is drawn.",
        ),
        Clause(
            R,
            "A preview takes every foe to see in the dark. One that does not makes no attack: "
            "the bot passes that up, or tells the GM to.",
        ),
        aliases="miss chance, total concealment",
    ),
    "exploring": Topic(
        "Exploring",
        Clause(
            R,
            "Between fights there are no turns, no budget of feet and no attacks of opportunity. "
            "Checks, traps and hazards still apply. Timers wait until the GM passes a round.",
        ),
        Clause(
            R,
            "A walk crosses only explored squares. Aimed beyond them, it goes to their edge and "
            "looks again, for as long as that brings it nearer. It stops before a closed door, on "
            "a trap, or at the step from which a foe is first seen.",
        ),
        Clause(
            R,
            "The party follows its leader's route in marching order. It stops when any member is "
            "stopped, and before any member's check or hazard. The helpless stay behind.",
        ),
        Clause(
            R,
            f"An unanswered save or check lapses after {MOST_WHILE_EXPLORING} more commands that "
            "change the encounter, since no round passes.",
        ),
        Clause(R, "Only a GM can take back what has shown a new square or creature."),
        aliases="party, marching order",
    ),
    "locks": Topic(
        "Locks and portcullises",
        Clause(R, "A locked door looks like any other, until it has been tried."),
        Clause(
            P,
            "Picking a lock is a Disable Device check, takes a full round, and provokes. Forcing "
            "a door is a Strength check and a standard action. Either can be tried again.",
        ),
        Clause(R, "Both use the door's DC. With none, only a GM opens it. Foes have the keys."),
        Clause(R, "A portcullis is a door that does not block sight. With a DC it must be forced."),
        Clause(
            R,
            "While exploring, a picked door opens at once, and any of the party can work a door "
            "that a friend reaches, if it has a line to that friend and is within 30 ft.",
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
            "The dead, bystanders and foes under fog are left out. A foe joins when the fog leaves "
            "it, and anyone when the GM gives it a count. Hidden foes are in it, in secret.",
        ),
        Clause(
            R,
            "If some of the party are surprised and no foe is in sight, the GM ends the "
            "surprise round, so that hidden foes do not lose it.",
        ),
        aliases="surprise round, ambush",
    ),
}
