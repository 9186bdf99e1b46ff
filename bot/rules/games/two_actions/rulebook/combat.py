"""The rules of attacks, damage and hit points."""

from bot.rules.games.book import Clause, P, R, Topic

TOPICS = {
    "attack rolls": Topic(
        "Attack rolls",
        Clause(P, "An attack hits if d20 + its bonus reaches the AC. A 20 hits, and a 1 misses."),
        Clause(
            P,
            "To hit: +2 for flanking, for charging, and for being unseen by the target. +1 in "
            "melee from higher ground, or from a mount against a smaller foe on foot. -4 for "
            "squeezing, and in melee for being prone.",
        ),
        Clause(
            P,
            "To hit: -2 if entangled, grappled, sickened, or shaken or frightened, and -1 if "
            "dazzled. Lost Strength counts in melee and lost Dexterity at range: 1 if fatigued, 3 "
            "if exhausted, and at range 2 more if entangled or grappled.",
        ),
        Clause(
            P,
            "With Weapon Finesse, a change of Dexterity counts in place of one of Strength, to hit "
            "with a light or natural weapon, a rapier, a whip or a spiked chain.",
        ),
        Clause(P, "A hit on a concealed target misses 20% of the time, or 50% if it is unseen."),
        Clause(
            R,
            "The first weapon is in hand until another is used, and changing costs nothing. With a "
            "bow or the like in hand, and no natural weapon, a creature threatens nothing.",
        ),
        aliases="to hit, weapons, shaken, frightened, sickened, dazzled, Weapon Finesse",
    ),
    "armor class": Topic(
        "Armor class",
        Clause(
            P,
            "+4 for cover. Prone: -4 in melee, and +4 at range. -4 if squeezing or pinned. -2 "
            "after a charge, and if entangled, grappled, stunned, blinded or cowering.",
        ),
        Clause(
            P,
            "The flat-footed AC holds for one that is flat-footed, running, climbing, stunned, "
            "blinded, cowering, pinned or helpless, or that cannot see its attacker.",
        ),
        Clause(P, "A helpless creature has Dexterity 0, which is -5, and another -4 in melee."),
        Clause(P, "A cowering creature takes no actions."),
        Clause(R, "With no flat-footed AC on file, the usual one serves."),
        aliases="AC, touch AC, cowering",
    ),
    "ranged attacks": Topic(
        "Ranged attacks",
        Clause(
            P,
            "Each range increment after the first is -2. A thrown weapon goes five, and any other "
            "ten. A shot needs a line of effect, and a creature in its way gives cover.",
        ),
        Clause(
            P,
            "Shooting at a foe that is in melee beside a friend is -4 without Precise Shot. It is "
            "-2 if the foe is two sizes larger than the friend, and nothing at three.",
        ),
        Clause(P, "Point-Blank Shot gives +1 to hit and to damage within 30 ft."),
        Clause(P, "A prone creature can shoot only a crossbow, or throw shuriken."),
        Clause(R, "A full attack at range provokes once. Nobody counts ammunition or reloading."),
        aliases="range increment, into melee, Precise Shot, Point-Blank Shot",
    ),
    "full attack": Topic(
        "Full attack",
        Clause(
            P,
            "It takes the whole turn but for a 5-foot step, and has every attack of the routine. "
            "One may make the first attack, and then choose between the rest and a move action.",
        ),
        Clause(P, "It leaves out any weapon that cannot get to its target."),
        Clause(R, "It stops when its target drops, and the rest can go to another."),
        Clause(R, "A charge makes its attack as it arrives, if the creature has a weapon on file."),
        aliases="iterative attacks",
    ),
    "damage": Topic(
        "Damage",
        Clause(
            P,
            "A threat is confirmed by a second roll with the same bonuses. A critical hit "
            "multiplies all but the extra dice. A lance adds once more in a mounted charge.",
        ),
        Clause(
            P,
            "Sneak attack is added against a target that is flanked or has lost its Dexterity "
            "bonus, if it is not concealed, and for a shot within 30 ft.",
        ),
        Clause(
            P,
            "Damage reduction comes off each blow, and resistance off each kind of energy. "
            "Vulnerability adds half. A hit that comes to less than 1 deals 1 nonlethal.",
        ),
        Clause(P, "The incorporeal take half from a magic weapon, and nothing from any other."),
        Clause(
            P,
            "A save halves an area's damage. With Evasion a Reflex save spares all of it, and "
            "with Improved Evasion a failure halves it too.",
        ),
        Clause(R, "Poison, regeneration and the like are named beside a hit, and not applied."),
        aliases="critical hits, DR, damage reduction, resistance, Evasion, Improved Evasion",
    ),
    "hit points": Topic(
        "Hit points",
        Clause(
            P,
            "At 0 a creature is disabled: it has one action at half speed, and a standard action "
            "costs it a hit point. Below 0 it is dying, and at minus its Constitution dead.",
        ),
        Clause(
            P,
            "On its turn a dying creature makes a DC 10 Constitution check, less its hit points "
            "below 0, to become stable. A failure costs a hit point. Any healing makes it stable.",
        ),
        Clause(
            P,
            "Nonlethal damage equal to its hit points staggers a creature, and more knocks it out. "
            "Temporary hit points are lost first, and do not add up.",
        ),
        Clause(
            R,
            "An unknown Constitution is 10. A foe with no player is dead below 0. One that "
            "drops falls prone, and out of a saddle or the air. A mover stops where it dropped.",
        ),
        aliases="hp, disabled, stable, stabilize, nonlethal, bloodied, temporary hit points",
    ),
}
