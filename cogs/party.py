"""`/party`."""

from discord import app_commands

from bot.client import Fivefoot, Interaction
from bot.table.commands.rest import Rest
from cogs.replies import Cog, run


class Parties(Cog):
    party = app_commands.Group(name="party", description="The whole party, between fights")

    @party.command(description="A night's rest: hit points come back, and timed effects end")
    async def rest(self, interaction: Interaction) -> None:
        await run(interaction, Rest())


async def setup(bot: Fivefoot) -> None:
    await bot.add_cog(Parties())
