"""The rules of maneuvers, grapples and carrying."""

from bot.rules.games.book import Clause, P, R, Topic

TOPICS = {
    "maneuvers": Topic(
        "Combat maneuvers",
        Clause(
            P,
            "A maneuver is d20 + CMB against CMD, with what position and conditions add to an "
            "attack and take from AC. Cover does not count. Against the helpless it needs no roll.",
        ),
        Clause(
            P,
            "It provokes from its target alone, and damage from that comes off the roll. "
            "Improved Trip, Improved Bull Rush, Improved Drag and Improved Grapple each spare "
            "their own that, and add 2 to the roll and to CMD against it.",
        ),
        Clause(
            P,
            "A trip, a bull rush and a drag work on a creature at most one size larger. A trip "
            "that fails by 10 or more leaves its maker prone. Four legs add 4 against one.",
        ),
        Clause(P, "A bull rush or a drag goes 5 ft, and 5 more for each 5 by which it succeeds."),
        Clause(
            P,
            "A hit with a weapon that has grab or trip allows that maneuver free, without "
            "provoking. Grab works up to its maker's own size, and adds 4 to grapple checks.",
        ),
        Clause(
            R,
            "A maneuver takes a standard action, or the attack of a charge. Nobody follows a bull "
            "rush. With no CMB or CMD on file, the GM judges it.",
        ),
        Clause(R, "After an attack of opportunity, a grab or a trip is left to the table."),
        aliases="cmb, cmd, grab, Improved Trip, Improved Bull Rush, Improved Drag, "
        "Improved Grapple",
    ),
    "grapples": Topic(
        "Grapples",
        Clause(
            P, "A grapple leaves both creatures grappled, and pulls the one held to its holder."
        ),
        Clause(P, "Nobody who is grappled can use a bow or another weapon that takes two hands."),
        Clause(
            P,
            "In each later turn the holder makes a check at +5, as a standard action, or lets go. "
            "Success also hurts the one held, pins it, or moves both at up to half speed.",
        ),
        Clause(
            P,
            "A holder with grab deals that attack's damage with each of those successes, unless it "
            "constricts instead. One that swallows deals its bite's.",
        ),
        Clause(
            P,
            "The one held breaks free with CMB or Escape Artist against its holder's CMD, as a "
            "standard action. With a grapple check of its own it becomes the holder.",
        ),
        Clause(
            P,
            "A holder with swallow whole can swallow a smaller creature with its check, and is "
            "then no longer grappled. One who breaks free from inside is back in the mouth.",
        ),
        Clause(P, "The AC of a stomach is 10 + half its owner's natural armor."),
        Clause(
            R,
            "One who is swallowed goes where its holder goes, sees and threatens nothing, and can "
            "attack only that. No attack or area reaches it. The table deals the stomach's damage, "
            "and checks that a weapon used from inside is light.",
        ),
        Clause(
            R,
            "A hold ends when the two are parted, or the holder drops. Whoever comes out, or is "
            "taken along, is put in the nearest free square beside the holder.",
        ),
        Clause(
            R,
            "Two enemies side by side who are made grappled in one command are in a hold that "
            "needs no check each turn. The first named is the holder.",
        ),
        aliases="grapple, pin, swallow, swallowed, swallow whole, let go",
    ),
    "carrying": Topic(
        "Carrying a creature",
        Clause(
            R,
            "Picking up a willing or helpless creature of one's own size or less is a move action "
            "that provokes. One who is carrying has half speed, and no run or charge.",
        ),
        aliases="carry, carried",
    ),
}
