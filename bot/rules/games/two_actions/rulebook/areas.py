"""The rules of spells, traps and hazards that lie over the map."""

from bot.rules.games.book import Clause, N, P, R, Topic

TOPICS = {
    "areas": Topic(
        "Areas",
        Clause(
            P | R,
            "A creature is caught when any square that it fills is covered. Height is the third "
            "axis, and an effect on the ground does not touch a flier.",
        ),
        Clause(
            P | R,
            "Placing one is casting a spell. It is free only for a spell that its maker has cast "
            "this turn and not yet placed.",
        ),
        Clause(
            P,
            "A spell starts within its range, and its caster needs a line of effect to its "
            "origin. Close is 25 ft + 5 for each two caster levels, medium 100 + 10 a level, and "
            "long 400 + 40 a level.",
        ),
        Clause(R, "For an area that is no spell of the list, those are for the table to judge."),
        Clause(
            P | R,
            "One that lasts some rounds ends just before the initiative count on which it began, "
            "or in free order as that round begins.",
        ),
        aliases="area, spells",
        cited_as="spell range",
    ),
    "shapes": Topic(
        "Shapes of areas",
        Clause(P | R, "An origin is a corner of a square, on that square's side of any wall."),
        Clause(
            P,
            "A burst takes each square whose far corner is within its radius, unless walls cut "
            "every line to it. 5, 10, 15, 20, 30 and 40 ft cover 4, 12, 24, 44, 96 and 172.",
        ),
        Clause(P | R, "A spread goes round corners, as far as a walker could within its radius."),
        Clause(
            P | R,
            "A cone starts at a corner of its maker's space. A diagonal one is a quarter of a "
            "burst. A straight one takes the squares that lie no farther aside than ahead, but "
            "at 15 ft it is rows of 1, 3 and 3.",
        ),
        Clause(
            R,
            "A line runs from the centre of its maker's square through that of its target, and "
            "takes each square that it crosses, until its length or a wall ends it. If that would "
            "miss a creature with no cover, it starts from a corner.",
        ),
        Clause(P, "A cone can point straight up or down. A cylinder ignores the walls within it."),
        Clause(R, "A square area is named by its top left."),
        Clause(R, "An emanation covers a creature and a radius round it, and moves with it."),
        aliases="burst, spread, cone, emanation, cylinder, fireball, template",
    ),
    "saves": Topic(
        "Saves against areas",
        Clause(
            P | R,
            "The bot rolls a save that is on file: unasked for a creature in sight with no player, "
            "and otherwise at a press. A 20 saves and a 1 fails. Saved and Failed answer it by "
            "hand, or change it. A failure gives the area's condition.",
        ),
        Clause(
            P | R,
            "Some spells ask again on entering, or as their caster's turn starts or ends. With "
            "no caster in sight, they ask as a round begins.",
        ),
        Clause(P | R, "A condition that holds only inside an area ends with it, or on leaving."),
        aliases="saving throws, reflex, fortitude",
    ),
    "auras": Topic(
        "Auras",
        Clause(
            P | R,
            "An aura spares its bearer, and ends when that dies. It asks one save of each creature "
            "that enters it or that it comes onto, and never asks that creature again.",
        ),
        aliases="aura, stench",
    ),
    "hazards": Topic(
        "Moving in areas",
        Clause(N, "An area's difficult or heavy ground does not stack with the map's."),
        Clause(
            P | R,
            "An area with a check asks for it in the first square that a move enters. The move "
            "stands, and a failure cuts it there, ends that action and gives the condition.",
        ),
        Clause(P, "A web gives cover across one square, and total cover across four."),
        Clause(
            P,
            "A web and solid fog slow a flier too. Grease and sleet test only walkers, and one "
            "who fails moves no more that turn.",
        ),
        aliases="web, grease, entangle",
    ),
    "breaking free": Topic(
        "Breaking free",
        Clause(
            P,
            "Breaking free of a web, tentacles or a grapple is a standard action, and of an "
            "entangle spell a move action. It provokes nothing.",
        ),
        Clause(R, "Its player rolls, and says whether it worked."),
        aliases="break free",
    ),
}
