"""The usual game's pages of `/help`."""

GUIDE = {
    "Moving": """\
`/move` takes a square (`E9`), waypoints (`C8 E9`), legs (`2ne n`) or an enemy's name. \
Its `action` runs, charges or withdraws.
If a move would provoke, need a check or use your standard action, you see it first, in private, \
and press **Confirm**.
`say` adds your own words, and `done` ends your turn.
`/act` stands up, casts, mounts or opens a door.
`/preview` tries a move out, and `/undo` takes yours back.""",
    "Attacks": """\
`/attack target:Ogre` rolls with the weapon in hand, and moves you up first if need be. \
`with` names another weapon, `full` makes a full attack, and `maneuver` trips or grapples.
When a foe provokes you, you are pinged, and can answer hours later: press **Roll**, or roll it \
yourself. **Stopped here** and **Tripped** cut that one move back.
`/status` lists the attacks that are still open.""",
    "Dice": """\
`/roll dice:2d6+3` rolls in public. It also takes a save or a skill on file: `/roll dice:reflex`
`/hp who:Ogre change:-14` deals damage. `+2d8+3` heals, and `-6d6 fire`, `-5 nonlethal` and \
`+5 temporary` work too.
`/status` gives your hit points. A foe is only unhurt, hurt, bloodied or down.

**GM:** `/encounter rules dice:table` leaves attacks, damage and saves to your own dice.""",
    "Spells and areas": """\
`/cast spell:haste target:party` puts a spell on creatures, and `/cast spell:fireball at:K11` \
shows an area for you to **Place**. Give your caster `level`, and the `dc`.
Those who must save press **Roll**, or **Saved** or **Failed**. Spells end by themselves.
`/summon` brings a creature that acts with you.
`/effect add` and `/area add` make one of your own, such as a song or a GM's trap.""",
}
