"""`/encounter`."""

from typing import Any

import discord
from discord import app_commands

from bot.client import Fivefoot, Interaction
from bot.formats.samples import sample_names
from bot.rules.games.stored import as_a_key
from bot.table.commands.encounter.earlier import ended_fights
from bot.table.commands.encounter.life_cycle import End, Forget, Open, SetGms, Start
from bot.table.commands.encounter.onward import NextMap
from bot.table.commands.encounter.rules import (
    DICE,
    SetRules,
    read_switch,
    switch_names,
)
from bot.table.commands.saved import Export, SaveScene
from bot.table.commands.sight import SetSight
from bot.table.commands.waiting import MOST_HOURS, SetReminders
from bot.table.context import TableContext
from cogs.labels import verbatim
from cogs.options import Pairs, any_ruleset, person, saved_on
from cogs.replies import Cog, download, run
from cogs.suggestions import MOST_CHOICES, choices, completer, matching


async def _settings(table: TableContext, options: Any, typed: str) -> Pairs:
    rules = await table.rules()
    settings = rules.plays.book.switches[read_switch(rules, options.switch or "")].settings
    return [(f"{value} · {meaning}", value) for value, meaning in settings.items()]


async def _switches(table: TableContext, options: Any, typed: str) -> Pairs:
    return matching(typed, switch_names(await table.rules()))


async def _ended(table: TableContext, options: Any, typed: str) -> Pairs:
    found = []
    async for name, _ in ended_fights(table):
        found += matching(typed, [name])
        if len(found) == MOST_CHOICES:
            break
    return found


_EARLIER = "An ended fight of yours on this server, if not this channel's"
_earlier = completer(_ended, verbatim)
_SOURCES = {
    "size": "A blank map of columns x rows: 12x10. It is 20x20 if you give no source",
    "file": "A scene file, or a Universal VTT map",
    "url": "An OTFBM map's link",
    "sample": "A built-in fight",
    "draft": "Set it up in private, until /encounter open",
    "saved": "A scene that you saved",
    "name": "What to call it",
}
_source_choices = app_commands.choices(sample=choices(sample_names()))
_source_completers = app_commands.autocomplete(
    rules=any_ruleset, saved=saved_on("scene"), earlier=_earlier
)


class Encounters(Cog):
    encounter = app_commands.Group(name="encounter", description="Start and run a fight")

    @encounter.command(description="Start a fight in this channel or thread, as its GM")
    @app_commands.describe(
        **_SOURCES,
        rules="Niche d20, or your own default, unless you choose",
        earlier="An ended fight of yours on this server, to carry on here",
    )
    @_source_choices
    @_source_completers
    async def start(
        self,
        interaction: Interaction,
        size: str | None = None,
        rules: str | None = None,
        file: discord.Attachment | None = None,
        url: str | None = None,
        sample: str | None = None,
        draft: bool = False,
        saved: str | None = None,
        name: str | None = None,
        earlier: str | None = None,
    ) -> None:
        command = Start(
            size=size, rules=as_a_key(rules), url=url, sample=sample, saved=saved, draft=draft
        )
        data = file and await download(interaction, file)
        await run(interaction, command.but(name=name, data=data, earlier=earlier))

    @encounter.command(description="GM: end this map, and take the party on to another")
    @app_commands.describe(
        **_SOURCES,
        rules="Those in force, unless you choose",
        earlier="A map that the party has left, to go back to",
        at="Where the party arrives, if not at the map's entrance",
        storey="The storey on which it arrives, if not Ground",
    )
    @_source_choices
    @_source_completers
    async def next(
        self,
        interaction: Interaction,
        size: str | None = None,
        rules: str | None = None,
        file: discord.Attachment | None = None,
        url: str | None = None,
        sample: str | None = None,
        draft: bool = False,
        saved: str | None = None,
        name: str | None = None,
        earlier: str | None = None,
        at: str | None = None,
        storey: str | None = None,
    ) -> None:
        command = NextMap(
            size=size, rules=as_a_key(rules), url=url, sample=sample, saved=saved, draft=draft
        )
        data = file and await download(interaction, file)
        command = command.but(name=name, data=data, earlier=earlier, at=at, storey=storey)
        await run(interaction, command)

    @encounter.command(description="GM: show a draft to the players")
    async def open(self, interaction: Interaction) -> None:
        await run(interaction, Open())

    @encounter.command(description="GM: end the fight. It asks first, and can be undone")
    async def end(self, interaction: Interaction) -> None:
        await run(interaction, End())

    @encounter.command(description="GM: get the scene as a file, in private")
    @app_commands.describe(earlier=_EARLIER)
    @app_commands.autocomplete(earlier=_earlier)
    async def export(self, interaction: Interaction, earlier: str | None = None) -> None:
        await run(interaction, Export(earlier=earlier))

    @encounter.command(description="GM: keep the scene for your later fights on this server")
    @app_commands.describe(name="What to call it, if not the encounter's name", earlier=_EARLIER)
    @app_commands.autocomplete(earlier=_earlier)
    async def save(
        self, interaction: Interaction, name: str | None = None, earlier: str | None = None
    ) -> None:
        await run(interaction, SaveScene(name=name, earlier=earlier))

    @encounter.command(description="See the rules in force; GM: change them")
    @app_commands.describe(
        rules="A whole ruleset",
        switch="One rule to set as a house rule",
        value="That rule's setting",
        default="Keep the result for your new encounters",
        open_figures="Let players see the foes' hit points, AC, speeds, bonuses and DCs",
        dice="Who rolls attacks, damage and saves: the bot, or the table itself",
    )
    @app_commands.choices(dice=choices(DICE))
    @app_commands.autocomplete(
        rules=any_ruleset, switch=completer(_switches), value=completer(_settings)
    )
    async def rules(
        self,
        interaction: Interaction,
        rules: str | None = None,
        switch: str | None = None,
        value: str | None = None,
        default: bool = False,
        open_figures: bool | None = None,
        dice: str | None = None,
    ) -> None:
        command = SetRules(rules=as_a_key(rules), switch=switch, value=value, default=default)
        await run(interaction, command.but(open_figures=open_figures, dice=dice))

    @encounter.command(description="GM: lift the fog by what the players' creatures see")
    @app_commands.describe(on="Turning it on covers all that they do not see")
    async def sight(self, interaction: Interaction, on: bool | None = None) -> None:
        await run(interaction, SetSight(on=on))

    @encounter.command(description="GM: add or remove a GM, or hand over. Manage Server: take over")
    @app_commands.describe(
        add="A co-GM, who will see every secret",
        remove="A GM who becomes a player",
        hand_over="The GM who takes your place",
    )
    async def gm(
        self,
        interaction: Interaction,
        add: discord.User | None = None,
        remove: discord.User | None = None,
        hand_over: discord.User | None = None,
    ) -> None:
        command = SetGms(add=person(add), remove=person(remove), hand_over=person(hand_over))
        await run(interaction, command)

    @encounter.command(description="GM: ping those whom the table waits for, when it goes quiet")
    @app_commands.describe(hours="How long a quiet. 0 turns reminders off")
    async def reminders(
        self, interaction: Interaction, hours: app_commands.Range[int, 0, MOST_HOURS] | None = None
    ) -> None:
        await run(interaction, SetReminders(hours=hours))
        interaction.client.dispatch("reminders_set")

    @encounter.command(description="GM: delete the fight and its log for good")
    @app_commands.describe(earlier=_EARLIER)
    @app_commands.autocomplete(earlier=_earlier)
    async def forget(self, interaction: Interaction, earlier: str | None = None) -> None:
        await run(interaction, Forget(earlier=earlier))


async def setup(bot: Fivefoot) -> None:
    await bot.add_cog(Encounters())
