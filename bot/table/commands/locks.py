"""Asking for the figure that a check against a lock needs, and keeping it."""

from bot.formats.creature_keys import edit_creature
from bot.formats.values import read_whole
from bot.rules.actions.door import strength_giving
from bot.rules.model.actions import Action
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.table.command import Command, Form, FormField
from bot.table.context import about
from bot.table.events import Event

_FIGURES = {
    Action.PICK: ("disable device", "{} bonus", "+7"),
    Action.DISABLE: ("disable device", "{} bonus", "+7"),
    Action.FORCE: ("strength", "Strength", "16, or +3"),
}


def _name(creature: Creature, action: Action) -> str:
    key, name, _ = _FIGURES[action]
    return name.format(creature.turn.game.words.skill(key))


def lock_form(creature: Creature, action: Action, then: Command) -> Form:
    (_, _, example), name = _FIGURES[action], _name(creature, action)
    fields = (
        FormField("bonus", f"{name}, to keep on file", example, required=False),
        FormField("total", "Or the total from your own dice", "18", required=False),
    )
    return Form(f"{creature.name} needs a roll", fields, then)


def put_on_file(
    encounter: Encounter, creature: Creature, action: Action, text: str
) -> tuple[Encounter, list[Event]]:
    key, name = _FIGURES[action][0], _name(creature, action)
    filed = f"{creature.name}'s {name} is now on file"
    if key == "strength" and not text.strip()[0].isdigit():
        bonus = read_whole(text, "Strength bonus")
        text = str(strength_giving(bonus))
        filed += f" as {text}, which gives {bonus:+}"
    after = encounter.with_creatures(edit_creature(creature, key, text))
    return after, [about(after, creature, f"{filed}.", figure=True)]
