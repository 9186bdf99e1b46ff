"""`/saved`."""

from typing import Literal

from discord import app_commands

from bot.client import Fivefoot, Interaction
from bot.table.commands.saved import DeleteSaved, ListSaved
from cogs.options import saved_on
from cogs.replies import Cog, run


class Saved(Cog):
    saved = app_commands.Group(name="saved", description="Your saved creatures and scenes")

    @saved.command(name="list", description="What you have saved on this server")
    async def list_(self, interaction: Interaction) -> None:
        await run(interaction, ListSaved())

    @saved.command(description="Delete one of your saved creatures or scenes")
    @app_commands.describe(kind="A creature or a scene", name="Its name")
    @app_commands.autocomplete(name=saved_on())
    async def delete(
        self, interaction: Interaction, kind: Literal["creature", "scene"], name: str
    ) -> None:
        await run(interaction, DeleteSaved(shelf=kind, name=name))


async def setup(bot: Fivefoot) -> None:
    await bot.add_cog(Saved())
