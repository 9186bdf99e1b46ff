"""Every button, menu and form. Their ids say what to run, so they outlive a restart."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any, Self

import discord

from bot.client import Fivefoot, Interaction, caller_of
from bot.rules.refusal import Refusal
from bot.table.command import Command
from bot.table.commands import released_buttons  # noqa: F401 (importing it registers their tags)
from bot.table.referee import Pressed
from bot.workers.mail import DURABLE, FORM, MENU, STORED, Mail
from cogs.replies import deliver

_ID = re.compile(rf"(?P<kind>[{DURABLE}{STORED}]):(?P<key>[\w-]*):(?P<rest>.+)")


async def _rule(interaction: Interaction, pressed: re.Match[str] | None) -> Mail:
    if not pressed:
        raise Refusal("That choice is no longer on the menu. Run the command again.")
    dispatcher, caller = interaction.client.dispatcher, caller_of(interaction)
    kind, key, rest = pressed.groups()
    if kind == STORED:
        return await dispatcher.press(caller, key, int(rest))
    command, tries = Command.decoded(rest), interaction.client.traffic.tries
    tap = caller.user, interaction.message and interaction.message.id, pressed[0]
    if tries.pop(tap, False):
        raise Refusal("That was a double tap, so it counts once. For another try, press again.")
    if command.is_a_try():
        tries[tap] = True
    mail = await dispatcher.handle(caller, command, Pressed(fight=key or None))
    if not mail.news:
        tries.pop(tap, None)
    return mail


class Button(discord.ui.DynamicItem[discord.ui.Button[Any]], template=_ID):
    def __init__(self, match: re.Match[str]) -> None:
        super().__init__(discord.ui.Button(custom_id=match[0]))
        self.match = match

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction[Any], item: discord.ui.Item[Any], match: re.Match[str]
    ) -> Self:
        return cls(match)

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        await deliver(interaction, partial(_rule, interaction, self.match))


class Menu(discord.ui.DynamicItem[discord.ui.Select[Any]], template=rf"{MENU}:[0-9]"):
    """Choosing an option presses the button whose id is its value."""

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction[Any], item: discord.ui.Item[Any], match: re.Match[str]
    ) -> Self:
        assert isinstance(item, discord.ui.Select)
        return cls(discord.ui.Select(custom_id=match[0], options=item.options))

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        chosen = (option.value for option in self.item.options if option.value in self.item.values)
        await deliver(interaction, partial(_rule, interaction, _ID.fullmatch(next(chosen, ""))))


def _filled(components: list[Any]) -> Iterator[tuple[str, str]]:
    for box in (label["component"] for label in components):
        yield box["custom_id"], box.get("value") or ",".join(box.get("values") or ())


async def on_interaction(interaction: Interaction) -> None:
    data: dict[str, Any] = dict(interaction.data or {})
    kind, _, key = data.get("custom_id", "").partition(":")
    if interaction.type is discord.InteractionType.modal_submit and kind == FORM:
        press, filled = interaction.client.dispatcher.press, dict(_filled(data["components"]))
        await deliver(interaction, partial(press, caller_of(interaction), key, 0, **filled))


async def setup(bot: Fivefoot) -> None:
    bot.add_dynamic_items(Button, Menu)
    bot.add_listener(on_interaction)
