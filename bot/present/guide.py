"""The guide: a first move on one phone screen, and a button for each further page.

A command alone in backticks can be tapped. One with options stays as it is, to be copied.
"""

from bot.present.post import Post, in_rows, render, small
from bot.table.command import ButtonSpec
from bot.table.commands.help import Guide, GuidePage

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

# Each entry is a button under the guide, after the game's own. Keep a page to one phone screen.
_PAGES = {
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
`/measure`: distance, reach, cover and sight
`/recap`: what you missed since your last turn
`/log`: who did what
`/rule`: what a rule says
`/travel` and `/journey`: overland times""",
    "Your own fight": """\
1. `/encounter start` with a `size` such as `12x10`, or a map in `file`. `rules` chooses the game. \
A `draft` is private until `/encounter open`.
2. `/terrain paint` for the ground, and `/terrain edge` for walls and doors.
3. `/creature add`, or `/creature import` for a stat block. `hidden` keeps one secret.
4. `/turn order` switches to initiative.
5. `/turn nudge` and `/encounter reminders` ping those who are late.
`/undo` undoes anything, and `/encounter end` ends the fight.""",
}


@render.register
def _guide(answer: GuidePage) -> Post:
    pages = {**answer.rules.game.guide, **_PAGES}
    buttons = [ButtonSpec(title, Guide(page=title)) for title in pages if title != answer.title]
    if answer.title not in pages:
        return Post(f"{_FIRST}\n{small(answer.rules.title)}", in_rows(buttons))
    text = f"**{answer.title}**\n{pages[answer.title]}"
    return Post(text, in_rows([ButtonSpec("First steps", Guide()), *buttons]))
