"""The usual game's topics, as they change with action points."""

from bot.rules.games.book import Clause, P, R
from bot.rules.games.niche_points.rulebook.sources import USUAL, S

TOPICS = {
    "terrain": USUAL["terrain"].amended(
        {
            "Nimble Moves treats": Clause(
                P,
                "Nimble Moves treats 5 ft of difficult terrain a round as open, and Acrobatic "
                "Steps 20 ft. That allows a Shift there.",
            ),
        },
    ),
    "doors": USUAL["doors"].amended(
        {
            "takes a move action": Clause(
                S | R,
                "Opening or closing a door takes 1 point, and does not provoke. Opening one in "
                "mid-move for a reaction is left to the table.",
            ),
        },
    ),
    "floors": USUAL["floors"].amended(
        {
            "Higher ground gives": Clause(S, "Higher ground gives +1 on melee and ranged attacks."),
        },
    ),
    "jump": USUAL["jump"].amended(
        {
            "A long jump crosses": Clause(
                S | R,
                "A long jump crosses squares in a line. Its Athletics DC is the feet of the gap, "
                "doubled without 10 ft of movement just before it. The check has +4 for each 10 "
                "ft of land speed over 30, and -4 for each 10 under. Its feet count as movement.",
            ),
            "Failing by 4": Clause(
                S | R,
                "Failing by 4 or less allows a DC 15 Reflex save to catch the far edge. Otherwise "
                "the jumper comes down, prone, where the roll reached. One who holds on must "
                "climb up.",
            ),
        },
    ),
    "ride-by attack": USUAL["ride-by attack"].amended(
        {
            "With Ride-By Attack": Clause(
                S | R,
                "Any rider can make a mounted charge that goes on in the same line after the "
                "attack, up to twice the mount's speed in all. The target has no attack of "
                "opportunity.",
            ),
            "standard action": Clause(S, "The attack takes 3 of the rider's points."),
        },
    ),
    "enemies": USUAL["enemies"].amended(
        {
            "Size lets you in": Clause(
                S | R,
                "You can go through an enemy two or more sizes larger. In any other that you "
                "enter by size, your movement ends for the turn.",
            ),
            "Entering by size": Clause(
                S, "Entering by size provokes from the occupant, and is never a Shift."
            ),
            "even on a withdraw": None,
        },
    ),
    "flanking": USUAL["flanking"].amended(
        {
            "Two allies flank": Clause(
                S,
                "Two allies flank an enemy when a line between their squares crosses opposite "
                "sides of its space. It then has -2 AC against everyone, in melee and at range, "
                "and the two can sneak attack it.",
            ),
            "With Gang Up": Clause(
                P,
                "With Gang Up you flank any enemy that two of your allies threaten. If both "
                "flankers have Precise Strike, they add 1d6 damage. Outflank adds nothing.",
            ),
        },
        aliases="flank, flanked, sneak attack, Gang Up, Outflank, Precise Strike, Improved "
        "Uncanny Dodge",
    ),
    "conditions": USUAL["conditions"].amended(
        {
            "Staggered:": Clause(
                S,
                "Staggered: 3 points a turn, and no run or charge. Disabled: that, and half speed.",
            ),
            "Nauseated:": Clause(
                S,
                "Nauseated: 3 points, only for moving, and no reactions. Sickened: no attacks of "
                "opportunity.",
            ),
            "Blinded:": Clause(
                P, "Blinded: every square costs double, with no run, charge or Shift."
            ),
            "Blinded, grappled and": Clause(
                S | R,
                "Blinded and flat-footed creatures flank, but make no attacks of opportunity. A "
                "grappled one can make them. Combat Reflexes lets a flat-footed one make them.",
            ),
        },
    ),
    "attack rolls": USUAL["attack rolls"].amended(
        {
            "An attack hits if": Clause(
                S | R,
                "An attack hits if d20 + its bonus reaches the AC: defenders take 10, as in the "
                "site's variant of static defenses. A 20 hits, and a 1 misses.",
            ),
            "+2 for flanking": Clause(
                S | P,
                "To hit: +2 for charging, and for being unseen by the target. +1 from higher "
                "ground, or in melee from a mount against a smaller foe on foot. -4 for "
                "squeezing, and for being prone.",
            ),
        },
    ),
    "armor class": USUAL["armor class"].amended(
        {
            "+4 for cover": Clause(
                S | P,
                "+4 for cover, or +2 behind a creature. Prone: -4 in melee, and +4 at range. -4 if "
                "squeezing or pinned. -2 if flanked, after a charge, and if entangled, grappled, "
                "stunned, blinded or cowering.",
            ),
        },
    ),
    "ranged attacks": USUAL["ranged attacks"].amended(
        {
            "A full attack at range": Clause(
                R, "Each shot provokes, for its reloading. Nobody counts ammunition."
            ),
        },
    ),
    "hit points": USUAL["hit points"].amended(
        {
            "At 0 a creature": Clause(
                S | P,
                "At 0 a creature is disabled: it has 3 points at half speed, and an attack or the "
                "like costs it a hit point. Below 0 it is dying, and at minus its Constitution "
                "dead.",
            ),
        },
    ),
    "maneuvers": USUAL["maneuvers"].amended(
        {
            "takes a standard action": Clause(
                R,
                "A maneuver takes 3 points, or the attack of a charge. The site's opposed rolls "
                "are not made: put the maneuver bonus in `cmb`, and the defense in `cmd`. Without "
                "them, the GM judges it.",
            ),
        },
    ),
    "grapples": USUAL["grapples"].amended(
        {
            "In each later turn": Clause(
                S | P,
                "In each later turn the holder spends 3 points on a check at +5, or lets go. "
                "Success also hurts the one held, pins it, or moves both at up to half speed.",
            ),
            "The one held breaks free": Clause(
                S | P,
                "The one held breaks free for 3 points, with CMB or Escape Artist against its "
                "holder's CMD. With a grapple check of its own it becomes the holder.",
            ),
        },
    ),
    "carrying": USUAL["carrying"].amended(
        {
            "Picking up": Clause(
                R,
                "Picking up a willing or helpless creature of one's own size or less takes 2 "
                "points, and provokes. One who is carrying has half speed, and no run or charge.",
            ),
        },
    ),
    "speed": USUAL["speed"].amended(
        {
            "Medium or heavy armor": Clause(
                S,
                "Armor takes off 5 ft for each point by which your Strength modifier falls short "
                "of its rating: here, `armor_strength`. A medium load takes off 10 ft, and a "
                "heavy one 20. You keep 5 ft, and a dwarf is never slowed.",
            ),
        },
    ),
    "load": USUAL["load"].amended(
        {
            "The heavy limit": Clause(
                S | P,
                "The heavy limit is 10 lb for each point of Strength up to 10. For 11 to 20 it is "
                "115, 130, 145, 160, 200, 230, 260, 290, 320 and 400, and each 10 more is 4 times "
                "that. A light load is up to a third of it, and a medium one up to two thirds.",
            ),
        },
    ),
    "modes": USUAL["modes"].amended(
        {
            "So each step spends": Clause(
                R, "So each step spends its cost, divided by its mode's speed, of a Move."
            ),
        },
    ),
    "swim": USUAL["swim"].amended(
        {
            "takes one Swim check": Clause(
                S,
                "Water (`w`) takes one Athletics check a round. With no swim speed you go at a "
                "quarter of your land speed. With one you go at that speed, and have +8.",
            ),
            "still makes Swim checks": Clause(
                S, "A creature with a swim speed still makes the check."
            ),
            "makes no Swim check": None,
        },
    ),
    "climb": USUAL["climb"].amended(
        {
            "takes a Climb check": Clause(
                S,
                "A climb (`c`) takes an Athletics check. With no climb speed you go at a quarter "
                "of your land speed. With one you go at that speed, and have +8.",
            ),
        },
    ),
    "fly": USUAL["fly"].amended(
        {
            "Rising costs double": Clause(
                S | R,
                "Rising costs double, and turning is free. Acrobatics checks are DC 10 for flying "
                "under half speed in a turn, 15 for hovering, and 20 for rising more steeply than "
                "45 degrees.",
            ),
            "A Fly bonus on file": Clause(R, "A bonus on file already holds both."),
            "All fliers make the same": None,
            "Turning 90 or 135": None,
        },
    ),
    "overland": USUAL["overland"].amended(
        {
            "A run is 3 times": Clause(
                S, "The Run feat makes a run 5 times the pace. Armor does not limit it."
            ),
        },
    ),
    "breaking free": USUAL["breaking free"].amended(
        {
            "is a standard action": Clause(
                S | R,
                "Breaking free of a web, tentacles or a grapple takes 3 points, and of an entangle "
                "spell 2. It provokes nothing.",
            ),
        },
    ),
    "locks": USUAL["locks"].amended(
        {
            "Picking a lock": Clause(
                S | P,
                "Picking a lock is a Disable Device check, and provokes. Forcing a door is a "
                "Strength check. Either takes 3 points, and can be tried again.",
            ),
        },
    ),
    "surprise": USUAL["surprise"].amended(
        {
            "If some are surprised, the others": Clause(
                S, "If some are surprised, the others each have 3 points before round 1."
            ),
        },
    ),
    "storeys": USUAL["storeys"].amended(
        {
            "Stairs join": Clause(
                R,
                "Stairs join a square of one storey to a square of another. Crossing is one step "
                "on difficult ground, and provokes as any step does. So nobody runs, charges or "
                "Shifts over them.",
            ),
        },
    ),
    "searching": USUAL["searching"].amended(
        {
            "A search takes": Clause(
                S | P, "A search takes 3 points, and each 10 ft adds 1 to a DC."
            ),
        },
    ),
    "traps": USUAL["traps"].amended(
        {
            "Disabling a trap": Clause(
                S | P,
                "Disabling a trap that has been found is a Disable Device check from beside it. "
                "It takes 3 points, and provokes. A failure by 5 or more sets it off, and any "
                "other can be tried again.",
            ),
        },
    ),
    "mounts": USUAL["mounts"].amended(
        {
            "Mounting or getting off": Clause(
                S,
                "Mounting or getting off takes 2 points, or none with a DC 25 Ride check, which "
                "its player rolls.",
            ),
            "The mount spends": Clause(
                S | R,
                "The mount has its own 5 points, and spends them on the moving. The rider keeps "
                "its own. The 2 that it takes to direct an animal, and the penalties for speed, "
                "are left to the table.",
            ),
            "Rider and mount charge": Clause(
                P,
                "Rider and mount charge as one. The rider needs 3 points, and has the charge's +2 "
                "to hit and -2 AC.",
            ),
        },
    ),
    "teleport": USUAL["teleport"].amended(
        {
            "It is cast, so": Clause(
                S | R,
                "The movement provokes nothing. It is cast, so it takes 4 points and provokes as "
                "casting does, unless it is cast defensively.",
            ),
        },
    ),
}
