"""The guide: a first move on one phone screen, and a button for each further page.

A command alone in backticks can be tapped. One with options stays as it is, to be copied.
"""

from bot.present.post import Post, in_rows, render
from bot.table.command import ButtonSpec
from bot.table.commands.help import Guide

_FIRST = """\
**Fivefoot** referees d20 fights. I count the feet, and add up the attacks.

**To play**
1. Press **Join** under `/status`.
2. `/move` gives you arrows. Or name a square: `/move to:E9`
3. `/attack` attacks, and `/turn done` ends your turn.

**To run a fight**
1. `/encounter start` and pick a `sample`. You are its GM.
2. Players press **Join**. You `/move` the rest.
3. `/turn next` starts the next round."""

# Each entry is a button under the guide. Keep a page to one phone screen.
_PAGES = {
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
    "Exploring": """\
Between fights there are no turns. Anyone can walk everyone: `/move who:party to:K4`. Aim into the \
dark if you like. `/turn march` sets who leads.
The walk stops at a door, a trap or a foe. Buttons open, pick and force doors.
In the dark, carry a light: `/creature edit key:light value:torch`

**GM:** try `/encounter start sample:barrow`, or on your own map `/encounter sight on:true` and \
`/turn order kind:explore`. `/turn fight` starts a fight.""",
    "Asking": """\
Only you see these answers.
`/map`: the map, with your range or the threats
`/status`: whose turn it is, or one creature
`/measure`: distance, reach, cover and concealment
`/recap`: what you missed since your last turn
`/log`: who did what
`/rule`: what a rule says
`/travel` and `/journey`: overland times""",
    "Your own fight": """\
1. `/encounter start` with a `size` such as `12x10`, or a map in `file`. A `draft` is private \
until `/encounter open`.
2. `/terrain paint` for the ground, and `/terrain edge` for walls and doors.
3. `/creature add`, or `/creature import` for a stat block. `hidden` keeps one secret.
4. `/turn order` switches to initiative.
5. `/turn nudge` and `/encounter reminders` ping those who are late.
`/undo` undoes anything, and `/encounter end` ends the fight.""",
}


@render.register
def _guide(guide: Guide) -> Post:
    buttons = [ButtonSpec(title, Guide(page=title)) for title in _PAGES if title != guide.page]
    if guide.page not in _PAGES:
        return Post(_FIRST, in_rows(buttons))
    text = f"**{guide.page}**\n{_PAGES[guide.page]}"
    return Post(text, in_rows([ButtonSpec("First steps", Guide()), *buttons]))
