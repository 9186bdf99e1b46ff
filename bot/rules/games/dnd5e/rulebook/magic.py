"""The rules of spells, areas and concentration."""

from bot.rules.games.book import Clause, R, Topic
from bot.rules.games.dnd5e.rulebook.editions import S, in_2014, in_2024

TOPICS = {
    "effects": Topic(
        "Casting spells",
        Clause(
            S,
            "A spell takes your action, bonus action or reaction, as it says. Its target is in "
            "range, and not behind total cover.",
        ),
        Clause(
            S,
            "Its save DC is 8 + the caster's proficiency bonus + its spellcasting modifier. The "
            "same spell twice counts once.",
        ),
        Clause(
            R,
            "Those are `proficiency`, which is +2 if unknown, and `spellcasting`. A spell is cast "
            "with its lowest slot, unless `level` gives another. For a cantrip, that is its "
            "caster's level.",
        ),
        Clause(
            R,
            "A listed spell that is a reaction answers the first hit since its caster last acted, "
            "even if it is cast two rounds later.",
        ),
        Clause(
            R,
            "Slots, components, the limit on spells in one turn, and any spell that is not listed "
            "are left to the table.",
        ),
        aliases="spells, cast, casting, effect, spell slots, stacking",
        cited_as="full round, spell range",
    ),
    "concentration": Topic(
        "Concentration",
        Clause(
            S,
            "A caster keeps up one such spell at a time. It ends on casting another, or on being "
            "incapacitated or killed.",
        ),
        in_2014(
            S,
            "Each time the caster takes damage, it makes a Constitution save or loses the spell. "
            "The DC is 10, or half the damage if that is more.",
        ),
        in_2024(
            S,
            "Each time the caster takes damage, it makes a Constitution save or loses the spell. "
            "The DC is 10, or half the damage if that is more, up to 30.",
        ),
        Clause(
            R,
            "The bot tracks it for listed spells and summons, and takes a lost one off the map "
            "and off every creature. For any other spell, and for holding a readied one, it is "
            "left to the table.",
        ),
        aliases="concentrating",
    ),
    "areas": Topic(
        "Areas",
        Clause(
            S, "A spell starts within its range, at a point to which its caster has a clear path."
        ),
        Clause(
            R,
            "A creature is caught when any square that it fills is covered. Height counts, and an "
            "effect on the ground does not touch a flier.",
        ),
        Clause(
            R,
            "One that lasts some rounds ends just before the initiative count on which it began, "
            "or in free order as that round begins.",
        ),
        aliases="area",
    ),
    "shapes": Topic(
        "Shapes of areas",
        Clause(
            R,
            "A square is covered if its centre is inside the true shape. The SRD does not say how "
            "areas fall on squares.",
        ),
        Clause(
            R,
            "A sphere or a cylinder is centred on a corner of the grid. Radii of 5, 10, 15, 20 "
            "and 30 ft cover 4, 12, 32, 52 and 112 squares.",
        ),
        Clause(
            S,
            "A cone is as wide at any point as that point is far from its tip. Total cover from "
            "an area's origin keeps a place out of it.",
        ),
        Clause(
            R,
            "A cone starts at the edge of its maker's space. Only a listed spell that spreads "
            "goes round corners.",
        ),
        Clause(
            R,
            "A cube is named by its top left square, or lies against its caster if it starts "
            "there. It stops at walls, going out from the nearest of its squares that its caster "
            "has a line to.",
        ),
        Clause(R, "A line is one square wide, and takes each square that it crosses."),
        in_2024(S, "An emanation reaches out from a creature's space, and moves with it."),
        in_2014(R, "An emanation reaches out from a creature's space, and moves with it."),
        aliases="sphere, cube, cone, line, emanation, cylinder, fireball, template",
    ),
    "saves": Topic(
        "Saving throws",
        Clause(
            S,
            "A save is d20 + that ability's bonus, and succeeds if it reaches the DC. A 20 and a "
            "1 are nothing special.",
        ),
        Clause(
            R,
            "The bonus is that in `saves`, or else the modifier of a Strength, Dexterity or "
            "Constitution on file.",
        ),
        Clause(
            R,
            "The bot rolls unasked for a creature in sight with no player, and otherwise at a "
            "press. Saved and Failed answer it by hand, or change it.",
        ),
        Clause(
            S | R,
            "Some spells ask again on entering their area, or as a creature's turn starts or "
            "ends. A save to shake a spell off comes as the turn ends.",
        ),
        aliases="save",
    ),
    "auras": Topic(
        "Auras",
        Clause(
            R,
            "A creature's aura spares its bearer, and ends when that dies. It asks one save of "
            "each creature that enters it or that it comes onto, and never asks that creature "
            "again.",
        ),
        aliases="aura, stench",
    ),
    "hazards": Topic(
        "Moving in areas",
        Clause(S, "An area's difficult terrain does not add to the map's."),
        Clause(
            R,
            "An area with a check or a save asks for it in the first square that a move enters. "
            "The move stands until that is answered.",
        ),
        aliases="web, grease, entangle",
    ),
    "breaking free": Topic(
        "Breaking free",
        Clause(S, "Breaking free of a grapple, a web or the like takes your action."),
        Clause(
            R,
            "The bot rolls an escape from a grapple if it has both creatures' figures. Otherwise "
            "its player rolls, and says whether it worked.",
        ),
        aliases="break free",
    ),
    "teleport": Topic(
        "Teleporting",
        Clause(S, "Teleporting uses no movement, and provokes nothing."),
        Clause(
            R,
            "`teleport` takes the action, and `misty step` the bonus action. Either goes to any "
            "free space that the players have seen. Its range is left to the table.",
        ),
        aliases="misty step, dimension door",
    ),
    "summons": Topic(
        "Summons",
        Clause(
            R,
            "Summoning takes the caster's action. The creature acts at once, and then on its "
            "caster's count. It vanishes at 0 hit points, or when the spell ends.",
        ),
        Clause(
            R,
            "A summons has a range of 90 ft, needs concentration, and lasts an hour unless "
            "`rounds` says otherwise.",
        ),
        aliases="summon, summoning",
    ),
}
