"""A 5e table's pages of `/help`."""

GUIDE = {
    "Moving": """\
`/move` takes a square (`E9`), waypoints (`C8 E9`), legs (`2ne n`) or an enemy's name. \
Move, attack, and move on with what is left.
Its `action` can Dash or Disengage. If a move would provoke, you see it first, in private, \
and press **Confirm**.
`/act` dodges, readies, stands up, opens a door or spends your bonus action.
`say` adds your own words, and `done` ends your turn.
`/preview` tries a move out, and `/undo` takes yours back.""",
    "Attacks": """\
`/attack target:Ogre` makes one attack, and moves you up first if need be. Repeat it for Extra \
Attack. `with` names another weapon, `bonus` spends your bonus action, and `maneuver` grapples or \
shoves.
I find advantage from the map and from conditions. Add your own with `hit:advantage`.
When a foe leaves your reach, you are pinged, and can answer hours later: press **Roll**, or roll \
it yourself.""",
    "Dice": """\
`/roll dice:2d6+3` rolls in public. It also takes a save or a skill on file: `/roll dice:dex`
`/hp who:Ogre change:-14` deals damage. `+2d4+2` heals, and `-8d6 fire` and `+5 temporary` work too.
`/status` gives your hit points. At 0, I roll your death saves. A foe is only unhurt, hurt, \
bloodied or down.

**GM:** `/encounter rules dice:table` leaves attacks, damage and saves to your own dice.""",
    "Spells and areas": """\
`/cast spell:fireball at:K11` shows an area for you to **Place**. A spell on creatures takes a \
`target`. `level` is the slot's, which you count yourself.
Set your `spellcasting` and `proficiency` with `/creature edit`, and I know your DC.
Those who must save press **Roll**, or **Saved** or **Failed**. I ask for concentration saves too.
For a spell that I lack, use `/act action:cast`, and then `/effect add` or `/area add`.""",
}
