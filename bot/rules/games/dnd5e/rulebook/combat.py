"""The rules of attacks, grapples, damage and hit points."""

from bot.rules.games.book import Clause, R, Topic
from bot.rules.games.dnd5e.rulebook.editions import S, in_2014, in_2024

TOPICS = {
    "attack rolls": Topic(
        "Attack rolls",
        Clause(
            S,
            "An attack hits if d20 + its bonus reaches the AC. A 20 is a critical hit, and a 1 "
            "misses.",
        ),
        Clause(
            R,
            "The bonus and the AC are those on file. The first weapon is in hand until another is "
            "used, and changing costs nothing.",
        ),
        aliases="to hit, weapons, unarmed, armor class, AC",
    ),
    "advantage": Topic(
        "Advantage and disadvantage",
        Clause(
            S,
            "Roll two d20s, and keep the higher for advantage or the lower for disadvantage. If "
            "there is any cause of each, roll one.",
        ),
        Clause(
            S,
            "Advantage comes from being unseen, from Pack Tactics with an able ally next to the "
            "target, and from the target's conditions.",
        ),
        Clause(
            S,
            "Disadvantage comes from not seeing the target, from its Dodge, from your own "
            "conditions, and for a shot from long range or a foe beside you.",
        ),
        Clause(
            R,
            "The bot finds these, and names them. For any other cause, put `advantage` or "
            "`disadvantage` in `hit`.",
        ),
        aliases="disadvantage, Pack Tactics",
    ),
    "multiattack": Topic(
        "Multiattack and Extra Attack",
        Clause(
            S,
            "One action makes all of a creature's attacks. It can move between them, and change "
            "targets.",
        ),
        Clause(
            R,
            "They are its `multiattack`: `2`, or `bite, 2 claws`. Each `/attack` makes one, and "
            "`full` makes all that are left. A creature with no player makes them all, unless a "
            "weapon is named.",
        ),
        Clause(R, "They stop when the target drops, and the rest can go to another."),
        Clause(
            S | R,
            "An opportunity attack, a readied attack and one as a bonus action are each a single "
            "attack.",
        ),
        aliases="Extra Attack",
        cited_as="full attack",
    ),
    "ranged attacks": Topic(
        "Ranged attacks",
        Clause(
            S,
            "Beyond a weapon's normal range you have disadvantage, and beyond its long range you "
            "cannot attack.",
        ),
        Clause(
            S,
            "You also have disadvantage while an enemy within 5 ft can see you, and is not "
            "incapacitated.",
        ),
        Clause(
            R,
            "A common weapon with no range on file has that of its name. A shot needs a clear "
            "line. Nobody counts ammunition or loading.",
        ),
        aliases="range, long range, shoot",
    ),
    "grapples": Topic(
        "Grappling",
        Clause(
            S,
            "A grapple replaces one attack. Its target is within reach, and at most one size "
            "larger.",
        ),
        in_2014(
            S,
            "Your Athletics must beat its Athletics or Acrobatics. To escape, it spends its "
            "action and must beat your Athletics with either. An incapacitated target cannot "
            "resist.",
        ),
        in_2024(
            S,
            "It makes a Strength or Dexterity save against 8 + your Strength modifier + your "
            "proficiency bonus. To escape, it spends its action on Athletics or Acrobatics "
            "against that DC.",
        ),
        Clause(R, "The bot picks the target's better roll. If a figure is missing, the GM judges."),
        in_2024(R, "An unknown proficiency bonus is +2."),
        in_2014(
            S,
            "You can drag it along at half your Speed, or at full Speed if it is at least two "
            "sizes smaller.",
        ),
        in_2024(
            S | R,
            "You can drag it along for 5 ft more a square, or for nothing more if it is at least "
            "two sizes smaller.",
        ),
        Clause(
            S,
            "The grapple ends if you let go, which is free, if you are incapacitated, or if it is "
            "moved out of your reach.",
        ),
        Clause(
            R,
            "A creature holds one other at a time. Having a hand free, and what happens to one "
            "who is swallowed, are left to the table.",
        ),
        aliases="grapple, escape, let go, swallowed",
        cited_as="maneuvers",
    ),
    "shove": Topic(
        "Shoving",
        Clause(
            S,
            "A shove replaces one attack, and is rolled as a grapple is. It pushes its target 5 "
            "ft away, or knocks it prone.",
        ),
        Clause(S, "The target is within reach, and at most one size larger."),
        aliases="shove prone, knock prone, trip",
    ),
    "carrying": Topic(
        "Carrying a creature",
        Clause(
            R,
            "Picking up a willing or helpless creature of your own size or less takes your action.",
        ),
        in_2014(R, "While carrying it, you have half your Speed."),
        in_2024(R, "While carrying it, each square costs 5 ft more."),
        aliases="carry, carried",
    ),
    "damage": Topic(
        "Damage",
        Clause(S, "A critical hit rolls all of its damage dice twice."),
        Clause(
            S,
            "Resistance halves damage, vulnerability doubles it, and immunity stops it. A hit can "
            "deal 0.",
        ),
        Clause(
            S,
            "Sneak Attack is added once in a turn, with a finesse or ranged weapon. It needs "
            "advantage, or else no disadvantage and an able ally next to the target.",
        ),
        Clause(
            R,
            "The bot knows a finesse weapon by its name, and adds Sneak Attack to the first hit "
            "that allows it.",
        ),
        Clause(
            S,
            "With Evasion, a Dexterity save for half takes none if it succeeds, and half if it "
            "fails.",
        ),
        Clause(
            R, "Whatever else a hit does, such as a poison's save or a smite, is left to the table."
        ),
        aliases="critical hits, resistance, vulnerability, immunity, Sneak Attack, Evasion",
    ),
    "hit points": Topic(
        "Hit points",
        Clause(
            S,
            "Hit points stop at 0. Damage that is left over kills outright if it comes to the "
            "creature's maximum.",
        ),
        Clause(
            S | R,
            "At 0 a foe with no player dies. Anyone else falls unconscious, and is dying until it "
            "is healed or stable.",
        ),
        Clause(S, "Temporary hit points are lost first, and do not add up."),
        in_2014(
            S | R, "A blow that is marked `nonlethal` knocks out one whom it drops, stable at 0."
        ),
        in_2024(
            R,
            "A blow that is marked `nonlethal` knocks out one whom it drops. It keeps 1 hit "
            "point, and comes round when it regains another.",
        ),
        aliases="hp, bloodied, temporary hit points, healing, knocking out, nonlethal, massive "
        "damage",
    ),
    "death saves": Topic(
        "Death saves",
        Clause(
            S,
            "As its turn starts, a dying creature rolls a d20: 10 or more succeeds. Three "
            "successes make it stable, and after three failures it is dead.",
        ),
        Clause(S, "A 1 is two failures. A 20 gives it 1 hit point, and it can take that turn."),
        Clause(
            S,
            "Damage at 0 hit points is a failure, or two for a critical hit. Any healing wakes "
            "it, and clears the count.",
        ),
        Clause(
            R,
            "The bot rolls them, unless the table has its own dice. For first aid, roll it "
            "yourselves and give the condition `stable`.",
        ),
        aliases="death saving throws, dying, dead, stable, stabilize",
    ),
}
