"""`/privacy`."""

from discord import app_commands

from bot.client import Fivefoot, Interaction
from bot.table.commands.privacy import AskToErase, ShowPrivacy
from cogs.replies import Cog, run


class Privacy(Cog):
    privacy = app_commands.Group(name="privacy", description="What the bot keeps about you")

    @privacy.command(description="See what the bot keeps about you")
    async def show(self, interaction: Interaction) -> None:
        await run(interaction, ShowPrivacy())

    @privacy.command(description="Delete your data, on every server. It asks first")
    async def delete(self, interaction: Interaction) -> None:
        await run(interaction, AskToErase())


async def setup(bot: Fivefoot) -> None:
    await bot.add_cog(Privacy())
