"""What each setting of each of its switches means at the table."""

from bot.rules.games.book import Clause, M, N, P, R, Switch

SWITCHES = {
    "diagonal_past_enemy": Switch(
        "Diagonals past an enemy",
        {
            "refused": (N, "You cannot step diagonally past the corner of an enemy's space."),
            "allowed": (P, "You can step diagonally past the corner of an enemy's space."),
        },
    ),
    "leaving_ally": Switch(
        "Leaving an ally's square",
        {
            "safe": (N | M, "Leaving an ally's square on your way through provokes nobody."),
            "provokes": (P, "Leaving an ally's square provokes like leaving any other."),
        },
    ),
    "enemy_space": Switch(
        "An enemy's space, by size",
        {
            "enter": (N, "You can enter, and stay in, the space of an enemy of another size."),
            "cross": (P, "You can cross, but not stop in, the space of an enemy 3+ sizes away."),
        },
    ),
    "larger_space": Switch(
        "A larger creature's space",
        {
            "difficult": (N, "A larger creature's space is difficult, even if it is helpless."),
            "normal": (P, "A larger creature's space costs nothing extra."),
        },
    ),
    "tumble_through": Switch(
        "Tumbling through an enemy",
        {
            "cmb": (M, "Tumbling through an enemy's space has a DC of 5 + its CMB."),
            "cmd": (P, "Tumbling through an enemy's space has a DC of 5 + its CMD."),
        },
    ),
    "tumble_slowed": Switch(
        "Tumbling while slowed",
        {
            "allowed": (R, "You can tumble in any armor and under any load."),
            "refused": (P, "You cannot tumble while armor or a load slows you."),
        },
    ),
    "soft_cover": Switch(
        "Cover from creatures",
        {
            "no": (R, "A creature in between does not stop a reach attack of opportunity."),
            "yes": (P, "A creature in between stops a reach attack of opportunity."),
        },
    ),
    "run_stray": Switch(
        "How straight a run is",
        {
            "one": (M | R, "A run need only be roughly straight: within a square of its line."),
            "half": (P | R, "A run must be straight: within half a square of its line."),
        },
    ),
    "narrowest_squeeze": Switch(
        "The narrowest squeeze",
        {
            "half": (N | P, "You can squeeze into a gap half as wide as your space."),
            "next-size": (M, "You can squeeze into a gap that fits the next size down."),
        },
    ),
    "step_out_of_difficult": Switch(
        "Stepping out of difficult terrain",
        {
            "refused": (M, "You cannot take a 5-foot step out of difficult terrain."),
            "allowed": (P, "You can take a 5-foot step out of difficult terrain."),
        },
    ),
    "swimmer_checks": Switch(
        "Checks for natural swimmers",
        {
            "yes": (M, "A creature with a swim speed still makes Swim checks."),
            "no": (P, "A creature with a swim speed makes no Swim check to move."),
        },
    ),
    "flight": Switch(
        "Maneuverability",
        {
            "maneuverability": (M, "The better a flier's maneuverability, the fewer its checks."),
            "uniform": (P, "All fliers make the same checks, and sharp turns cost feet."),
        },
    ),
    "overland": Switch(
        "Overland travel",
        {
            "simple": (M, "Difficult country halves the pace, and hustling needs checks."),
            "terrain-table": (P, "Country and road set the pace, and hustling deals damage."),
        },
    ),
    "tumble_prone": Switch(
        "Tumbling while prone",
        {
            "refused": (M, "You cannot tumble while prone."),
            "allowed": (P, "Prone, you can tumble 5 ft with your whole turn, at +5 on the DC."),
        },
    ),
    "obstacle_on_difficult": Switch(
        "An obstacle on difficult ground",
        {
            "worse": (N, "An obstacle on difficult ground costs only the worse of the two."),
            "both": (P, "An obstacle on difficult ground costs both: 4 times in all."),
        },
    ),
    "climb_checks": Switch(
        "How often a climber rolls",
        {
            "round": (M, "Climbing takes one check a round."),
            "action": (P, "Climbing takes one check for each move action."),
        },
    ),
    "flier_tripped": Switch(
        "Tripping a flier",
        {
            "gm": (R, "The GM says whether a tripped flier holds or falls."),
            "never": (P, "A creature in flight cannot be tripped."),
        },
    ),
    "mounted_target": Switch(
        "Attacks on a mounted mover",
        {
            "mount": (N, "A mount's movement gives each enemy one attack, against the mount."),
            "either": (
                R,
                "A mount's movement gives each enemy one attack, against it or its rider.",
            ),
        },
    ),
}


def switched(name: str) -> list[Clause]:
    """A clause for each setting of a switch."""
    return SWITCHES[name].clauses(name)
