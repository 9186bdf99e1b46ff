"""The rules of a turn and of the actions in it."""

from bot.rules.games.book import Clause, M, N, P, R, Topic
from bot.rules.games.two_actions.rulebook.switches import switched

TOPICS = {
    "turn": Topic(
        "The turn",
        Clause(
            N | M,
            "A turn has a move action and a standard action, which can be a second move. A "
            "full-round action takes both.",
        ),
        Clause(
            R,
            "Your moves in a turn share one pool of feet, and a step can straddle the two "
            "actions. Any other action ends the move under way.",
        ),
        Clause(R, "An action that takes the whole turn stays spent if it is cut short."),
        aliases="actions, standard action",
    ),
    "order": Topic(
        "Turn order",
        Clause(
            P,
            "In initiative the highest count goes first, and a creature is flat-footed until its "
            "first turn.",
        ),
        aliases="initiative, rounds, duration",
    ),
    "move": Topic(
        "Moving",
        Clause(N | M, "A move action takes you up to your speed, and a double move twice as far."),
        aliases="double move, move action",
    ),
    "step": Topic(
        "5-foot step",
        Clause(M, "It goes one square, never provokes, and cannot enter difficult terrain."),
        Clause(M | P, "It takes no action, but rules out all other movement in the turn."),
        Clause(
            P,
            "You cannot take one into any hampered square, while prone, or in a mode "
            "whose speed is 5.",
        ),
        *switched("step_out_of_difficult"),
        aliases="5-foot step, five-foot step, 5 ft step",
    ),
    "withdraw": Topic(
        "Withdrawing",
        Clause(
            M,
            "It takes the whole turn, with no attack, and goes up to twice your speed. Leaving "
            "the first square does not provoke; leaving the others does.",
        ),
        Clause(P, "For a big creature, no square that it starts in counts as threatened."),
        Clause(P, "An enemy that you cannot see still gets its attack where you start."),
        Clause(P, "You can withdraw by swimming or climbing only if you have such a speed."),
        aliases="retreat",
    ),
    "run": Topic(
        "Running",
        Clause(
            M,
            "It takes the whole turn and goes up to 4 times your speed, or 3 in heavy armor. You "
            "lose your Dexterity bonus to AC.",
        ),
        Clause(
            P,
            "That loss lasts until your next turn. A heavy load also limits you to 3 times, and "
            "both limits bind dwarves. You cannot run into a hampered square, or while climbing.",
        ),
        *switched("run_stray"),
        Clause(
            R,
            "It may use two neighbouring compass directions. Straying is measured from each "
            "square's centre, along the shorter axis.",
        ),
        Clause(R, "Every threatened square of a run is listed, but each enemy attacks once."),
        Clause(P, "The Run feat adds one more multiple of your speed, and keeps your Dexterity."),
    ),
    "charge": Topic(
        "Charging",
        Clause(
            P,
            "It takes the whole turn. You go straight to the closest space that threatens the "
            "target, at least 10 ft and at most twice your speed, for +2 to hit and -2 AC.",
        ),
        Clause(
            P,
            "You must be able to see the target from where you start. Total concealment, as from "
            "mist, darkness or invisibility, rules a charge out.",
        ),
        Clause(N | P, "No wall, hampered square, ally, enemy or swarm may be in the way."),
        Clause(
            R,
            "The way is all that lies between your first and last space. What only touches its "
            "edge does not count, nor do helpless creatures. Of equally close spaces, you take "
            "the straightest clear one.",
        ),
    ),
    "tumble": Topic(
        "Tumbling",
        Clause(
            P,
            "Make one Acrobatics check for each enemy, in the order met. Passing by has a DC of "
            "its CMD. Each enemy before it adds 2.",
        ),
        *switched("tumble_through"),
        Clause(P, "Tumbling is at half speed. Keeping full speed adds 10 to each DC."),
        Clause(
            R,
            "So a step costs double if it enters an enemy's space or leaves any threatened "
            "square, even when that enemy has no attack left.",
        ),
        Clause(
            P,
            "Success avoids that enemy's attack, and failure provokes it. If you fail to cross "
            "its space, you stop short and lose that move action.",
        ),
        Clause(R, "One success gets you past that enemy for as long as you tumble this turn."),
        *switched("tumble_slowed"),
        *switched("tumble_prone"),
        aliases="Acrobatics",
    ),
    "overrun": Topic(
        "Overrunning",
        Clause(
            M | P,
            "Move up to your speed through one enemy that is at most one size larger. It takes "
            "both actions, and may carry on a move that you have begun.",
        ),
        Clause(
            P,
            "The approach provokes as any move does. Going into and out of its space is another "
            "opportunity for that enemy.",
        ),
        Clause(
            P,
            "Roll d20 + CMB against its CMD, +4 if it has four legs. Beat that by 5 and it falls "
            "prone. Fail, and you stop in front of it.",
        ),
        Clause(P, "Improved Overrun gives +2, and the overrun itself then does not provoke."),
        Clause(R, "You cannot come out on the side where you went in."),
        aliases="Improved Overrun",
    ),
    "barge": Topic(
        "Barging",
        Clause(
            M,
            "Walking into an enemy with no tumble or overrun provokes from it, and you stop in "
            "front of it.",
        ),
        Clause(R, "You lose the rest of the action in which that step began."),
    ),
    "prone": Topic(
        "Prone, standing and crawling",
        Clause(M, "Dropping prone is free, and never provokes."),
        Clause(M, "Prone is -4 on your melee attacks, -4 AC against melee and +4 against ranged."),
        Clause(M, "Standing up takes a move action, and provokes."),
        Clause(P, "Standing is not movement, so a 5-foot step can follow it."),
        Clause(M, "While prone you move by crawling: one square for a move action."),
        Clause(P, "Crawling provokes from whoever threatens either square."),
        Clause(R, "Crawling into a hampered square takes both actions."),
        *switched("tumble_prone"),
        Clause(P, "A swarm cannot be tripped, nor can a creature whose CMD says so."),
        *switched("flier_tripped"),
        aliases="stand up, crawl, trip",
    ),
    "minimum": Topic(
        "The minimum move",
        Clause(
            P,
            "Unless you cannot move at all, your whole turn always buys one square, whatever it "
            "costs. It provokes.",
        ),
        Clause(N, "It does not get you over an obstacle."),
    ),
    "checks": Topic(
        "Checks",
        Clause(
            R,
            "A failed check stops you before its step and loses the action in which the step "
            "began, unless its own rule says otherwise.",
        ),
        aliases="dc, rolls",
    ),
    "other feats": Topic(
        "Other feats",
        Clause(
            R,
            "Uncanny Dodge is kept on file and shown. The GM rules on it.",
        ),
        aliases="Uncanny Dodge",
    ),
}
