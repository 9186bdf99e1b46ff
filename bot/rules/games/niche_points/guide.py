"""The pages of `/help` for a table with action points."""

from bot.rules.games.two_actions import guide as usual

GUIDE = usual.GUIDE | {
    "Moving": """\
A turn has 5 points. A Move takes 2, and a Shift of one safe square takes 1.
`/move` takes a square (`E9`), waypoints (`C8 E9`) or an enemy's name. I add Shifts where they \
spare an attack. Its `action` shifts, runs, charges or tumbles.
If a move would provoke or cost your attack, you see it first, and press **Confirm**.
`/act` stands up, opens a door or spends points on anything else.
`done` ends your turn, and `/undo` takes a move back.""",
    "Attacks": """\
`/attack target:Ogre` takes 3 points, and moves you up first if need be. Each further one takes 1, \
at another -5, and `full` makes all that you can pay for. `with` names another weapon, and \
`maneuver` trips or grapples.
When a foe provokes you, you are pinged, and can answer hours later: press **Roll**, or roll it \
yourself. That takes a reaction.
`/status` lists the attacks that are still open.""",
}
