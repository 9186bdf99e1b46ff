"""Overland travel."""

from discord import app_commands

from bot.client import Fivefoot, Interaction
from bot.table.commands.travel import Travel
from cogs.replies import Cog, run


class Overland(Cog):
    @app_commands.command(description="How fast and how far a party travels overland")
    async def travel(
        self, interaction: Interaction, speed: app_commands.Range[int, 5, 1000] = 30
    ) -> None:
        await run(interaction, Travel(speed=speed))


async def setup(bot: Fivefoot) -> None:
    await bot.add_cog(Overland())
