"""`/storey`."""

import discord
from discord import app_commands

from bot.client import Fivefoot, Interaction
from bot.table.commands.storey import AddStorey, RemoveStorey, ShowStorey
from cogs.options import any_storey
from cogs.replies import Cog, download, run


class Storeys(Cog):
    storey = app_commands.Group(name="storey", description="The other maps of this encounter")

    @storey.command(description="GM: add a map above or below. Your commands then work on it")
    @app_commands.describe(
        name="What to call it: Cellar",
        size="A blank map of columns x rows, if not the size of the last: 12x10",
        file="Or a scene file, a Universal VTT map or a One Page Dungeon",
    )
    async def add(
        self,
        interaction: Interaction,
        name: str,
        size: str | None = None,
        file: discord.Attachment | None = None,
    ) -> None:
        data = file and await download(interaction, file)
        await run(interaction, AddStorey(name=name, size=size, data=data))

    @storey.command(description="See a storey in private. A GM's commands then work on it")
    @app_commands.describe(name="The first is Ground")
    @app_commands.autocomplete(name=any_storey)
    async def show(self, interaction: Interaction, name: str) -> None:
        await run(interaction, ShowStorey(name=name))

    @storey.command(description="GM: take away a storey that nobody is on, with its stairs")
    @app_commands.describe(name="Any but Ground")
    @app_commands.autocomplete(name=any_storey)
    async def remove(self, interaction: Interaction, name: str) -> None:
        await run(interaction, RemoveStorey(name=name))


async def setup(bot: Fivefoot) -> None:
    await bot.add_cog(Storeys())
