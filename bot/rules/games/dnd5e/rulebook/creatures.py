"""The rules of other creatures: their spaces, their reach and their conditions."""

from bot.rules.games.book import Clause, R, Topic
from bot.rules.games.dnd5e.rulebook.editions import S, in_2014, in_2024
from bot.rules.games.dnd5e.rulebook.switches import SWITCHES

TOPICS = {
    "allies": Topic(
        "Allies and shared squares",
        in_2014(S, "You can move through an ally's space, which is difficult terrain."),
        in_2024(S, "You can move through an ally's space at no extra cost."),
        Clause(S, "You cannot choose to stop in another creature's space."),
        Clause(
            R,
            "The dead are in nobody's way, and Tiny creatures can share a square with each other.",
        ),
        in_2024(R, "Falling prone for ending a turn in another's space is left to the table."),
        Clause(R, "One who comes to under another is put on the nearest safe square, for free."),
        aliases="occupied, sides, neutral",
    ),
    "enemies": Topic(
        "Enemies' spaces",
        in_2014(
            S,
            "You can move through an enemy that is at least two sizes larger or smaller. Its "
            "space is difficult terrain.",
        ),
        in_2014(R, "You can also pass a bystander, and an enemy that is helpless."),
        in_2024(
            S,
            "You can move through an enemy that is Tiny, incapacitated, or at least two sizes "
            "larger or smaller. Its space is difficult terrain, unless it is Tiny.",
        ),
        Clause(S | R, "A swarm can share anyone's space, and anyone can share a swarm's."),
        aliases="larger creatures, entering, tiny",
    ),
    "reach": Topic(
        "Size and reach",
        Clause(
            S,
            "Up to Medium a creature fills one square. Large is 2 across, Huge 3 and Gargantuan 4.",
        ),
        Clause(
            S,
            "Reach is 5 ft at any size, unless an attack has more. A long weapon also strikes "
            "close by.",
        ),
        Clause(
            R,
            "Walls cut reach off. A creature's own `space` and `reach` can differ from the usual.",
        ),
        aliases="size, space, threats, reach weapon, swarms, swarm",
    ),
    "opportunity attacks": Topic(
        "Opportunity attacks and reactions",
        Clause(
            S,
            "Moving out of an enemy's reach provokes one melee attack, if it can see you. That "
            "lands just before the step. Moving about within its reach provokes nothing.",
        ),
        Clause(
            S,
            "It takes the enemy's reaction. A creature has one, which comes back as its turn "
            "starts.",
        ),
        Clause(
            S,
            "Standing up, casting, shooting, teleporting, falling and being pushed never provoke.",
        ),
        Clause(
            S | R,
            "Nor does the movement of a creature with Agile, or of one with Flyby that has a fly "
            "speed and is not prone.",
        ),
        Clause(
            R,
            "A creature with two reaches has its chance at the edge of either. One with a bow in "
            "hand still has it. One who is dragged along has none on its grappler.",
        ),
        Clause(R, "For any other reaction, spend `reaction` with `/act`."),
        aliases="reactions, reaction, opportunity attack, attack of opportunity, aoo, provoke, "
        "Flyby, Agile",
        cited_as="attacks",
    ),
    "cover": Topic(
        "Cover",
        Clause(
            S,
            "Half cover is +2 AC, and three-quarters cover +5. Only the better counts. Any "
            "creature in the way gives half, and one behind total cover cannot be targeted.",
        ),
        Clause(
            R,
            "You have half cover unless one corner of the attacker's square has clear lines to "
            "all four of yours. It is three-quarters if walls cut three of the four from each "
            "corner.",
        ),
        Clause(
            R,
            "A low wall on such a line is half cover if you are within 30 ft of it, and the "
            "attacker is no closer to it than you.",
        ),
        Clause(S, "The same bonus is added to Dexterity saves."),
        Clause(
            R,
            "That is cover from the origin of a cone, a line or a sphere, as it lands. There is "
            "none from a sphere that goes round corners, a cylinder, or a cube that is put down.",
        ),
        aliases="half cover, three-quarters cover, total cover",
    ),
    "flanking": Topic(
        "Flanking",
        *SWITCHES["flanking"].clauses("flanking"),
        Clause(
            R,
            "The SRD has no such rule. A GM turns it on or off with the `flanking` switch of "
            "`/encounter rules`.",
        ),
        aliases="flank",
    ),
    "conditions": Topic(
        "Conditions",
        Clause(S, "Incapacitated: no action, bonus action or reaction, but it can move."),
        Clause(
            S,
            "Grappled or restrained: Speed 0. Restrained also gives disadvantage on its attacks "
            "and Dexterity saves, and advantage to attacks on it.",
        ),
        in_2024(S, "Grappled: disadvantage on attacks against anyone but its grappler."),
        Clause(
            S,
            "Blinded: its attacks have disadvantage, those on it have advantage, and it makes no "
            "opportunity attack. Invisible: the reverse.",
        ),
        Clause(
            S | R,
            "Poisoned or frightened: disadvantage on attacks, and on the checks of a grapple or a "
            "shove.",
        ),
        Clause(
            S,
            "The frightened cannot willingly move nearer to what they fear, and attack as usual "
            "while that is out of their line of sight.",
        ),
        Clause(
            R,
            "That is the spell's caster, the aura's bearer, or the one named in a condition such "
            "as `frightened of Ogre`. No step or teleport may end nearer to it while its square is "
            "known. With no source, only the disadvantage applies.",
        ),
        Clause(
            S,
            "Paralyzed, petrified, stunned or unconscious: incapacitated, and it fails Strength "
            "and Dexterity saves. Attacks on it have advantage. A hit from within 5 ft on the "
            "paralyzed or unconscious is critical.",
        ),
        in_2014(S, "None of those four can move."),
        in_2024(S, "Of those four, only the stunned can move."),
        Clause(
            R,
            "Asleep is unconscious until it takes damage. Helpless is the bot's word for asleep, "
            "paralyzed, petrified or unconscious. Confused, it makes no opportunity attack. "
            "Incorporeal, it passes creatures and walls.",
        ),
        Clause(
            R,
            "Left to the table: charmed, deafened, and the resistance of the petrified.",
        ),
        aliases="blinded, charmed, deafened, frightened, grappled, incapacitated, invisible, "
        "paralyzed, petrified, poisoned, restrained, stunned, unconscious, asleep, "
        "helpless, incorporeal, confused",
    ),
    "exhaustion": Topic(
        "Exhaustion",
        in_2014(
            S,
            "From level 1, checks have disadvantage. From 2, Speed is halved. From 3, attacks and "
            "saves have disadvantage. At 5 Speed is 0, and at 6 the creature dies.",
        ),
        in_2014(R, "Halving its hit points at level 4 is left to the table."),
        in_2024(
            S,
            "Each level takes 2 off attacks, saves and checks, and 5 ft off Speed. At 6 the "
            "creature dies.",
        ),
        Clause(
            R,
            "Set the level in `exhaustion`. Of checks, the bot applies it only to those of a "
            "grapple or a shove.",
        ),
        aliases="exhausted",
    ),
    "mounts": Topic(
        "Mounts",
        Clause(
            S,
            "A mount is at least one size larger than its rider. Getting on or off costs half the "
            "rider's Speed.",
        ),
        Clause(
            S | R,
            "Every ridden mount is controlled: it shares its rider's initiative, and can move, "
            "Dash, Disengage and Dodge, but not attack. The rider keeps its own action.",
        ),
        in_2014(S, "When the mount provokes, the attacker chooses between it and its rider."),
        in_2024(R, "When the mount provokes, the attacker chooses between it and its rider."),
        Clause(
            R,
            "The rider reaches from any square of the mount. If that falls prone or helpless, the "
            "rider is put on the nearest free square.",
        ),
        in_2014(S, "It lands prone unless it spends its reaction."),
        in_2024(S, "It lands prone unless it makes a DC 10 Dexterity save."),
        Clause(
            S,
            "A rider who is knocked prone, or whose mount is moved against its will, makes a DC 10 "
            "Dexterity save, or falls off and lands prone within 5 ft.",
        ),
        Clause(R, "One who saves sits upright. One who fails falls where the mount ends up."),
        aliases="mount, dismount, riding, rider, horse, mounted combat",
    ),
    "push": Topic(
        "Being pushed",
        Clause(S, "Being moved costs a creature nothing, and provokes nothing."),
        Clause(
            R,
            "`/push` moves one in a straight line, up to a wall, an obstacle or a creature. Its "
            "maker spends the action separately. A player's push into a fall or a hazard stops at "
            "the edge, and asks the GM.",
        ),
        in_2014(
            R,
            "A player's push of 5 ft stands at once: once in a turn, within reach, on a creature "
            "at most one size larger.",
        ),
        in_2024(
            R,
            "A player's push of up to 10 ft stands at once: once in a turn, within reach, on a "
            "creature at most one size larger.",
        ),
        Clause(
            R,
            "Any other waits until the target's player or a GM allows it, unless one player runs "
            "both.",
        ),
        aliases="pushes, forced movement, drag",
    ),
}
