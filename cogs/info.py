"""`/map`, `/status`, `/measure`, `/log`, `/recap` and `/help`."""

from typing import Any

from discord import app_commands
from discord.app_commands import Range

from bot.client import Fivefoot, Interaction
from bot.rules.model.grid import is_square
from bot.table.commands.help import Guide
from bot.table.commands.log import Log
from bot.table.commands.map import Show, ShowMap
from bot.table.commands.measure import Measure
from bot.table.commands.recap import Recap
from bot.table.commands.status import Status
from bot.table.context import TableContext
from cogs.options import Pairs, any_creature, any_storey
from cogs.replies import Cog, run
from cogs.suggestions import choices, completer, matching


async def _ends(table: TableContext, options: Any, typed: str) -> Pairs:
    names = matching(
        typed, (creature.name for creature in table.view.creatures if not creature.dead)
    )
    return [(typed.upper(), typed)] * is_square(typed) + names


class Information(Cog):
    @app_commands.command(description="See the map in private, with range, threats or flanks")
    @app_commands.describe(
        show="Where a creature can get, what enemies threaten, or where it would flank",
        who="Your creature, unless you name another",
        area="The squares to show: A1:M12, or all",
        storey="Another one than your own",
    )
    @app_commands.choices(show=choices(map(str, Show)))
    @app_commands.autocomplete(who=any_creature, storey=any_storey)
    async def map(
        self,
        interaction: Interaction,
        show: str | None = None,
        who: str | None = None,
        area: str | None = None,
        storey: str | None = None,
    ) -> None:
        await run(
            interaction,
            ShowMap(show=Show(show) if show else None, who=who, area=area, storey=storey),
        )

    @app_commands.command(description="The whole table and its open attacks, or one creature")
    @app_commands.describe(who="A creature, for its speed, actions, threats and flanks")
    @app_commands.autocomplete(who=any_creature)
    async def status(self, interaction: Interaction, who: str | None = None) -> None:
        await run(interaction, Status(who=who))

    @app_commands.command(description="Distance, reach and cover between squares or creatures")
    @app_commands.rename(origin="from")
    @app_commands.describe(
        to="A square or a creature", origin="The same; your creature if left out"
    )
    @app_commands.autocomplete(to=completer(_ends), origin=completer(_ends))
    async def measure(self, interaction: Interaction, to: str, origin: str | None = None) -> None:
        await run(interaction, Measure(origin=origin, target=to))

    @app_commands.command(description="Who did what in this encounter")
    @app_commands.describe(page="1 is the latest")
    async def log(self, interaction: Interaction, page: Range[int, 1, 100_000] = 1) -> None:
        await run(interaction, Log(page=page))

    @app_commands.command(description="What you have missed since your last turn, in private")
    async def recap(self, interaction: Interaction) -> None:
        await run(interaction, Recap())

    @app_commands.command(description="A guide to your first fight")
    async def help(self, interaction: Interaction) -> None:
        await run(interaction, Guide())


async def setup(bot: Fivefoot) -> None:
    await bot.add_cog(Information())
