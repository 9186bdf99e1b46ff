"""`/turn`."""

from discord import app_commands

from bot.client import Fivefoot, Interaction
from bot.rules.model.encounter import Order
from bot.table.commands.fight import Explore, StartFight
from bot.table.commands.move.party import March
from bot.table.commands.turn import Delay, Done, Next, SetOrder
from bot.table.commands.waiting import Nudge
from cogs.options import any_creatures, own_creature, own_creatures, sides_or_creatures
from cogs.replies import Cog, run
from cogs.suggestions import choices

_EXPLORE = "explore"


class Turns(Cog):
    turn = app_commands.Group(name="turn", description="Rounds, initiative and ending a turn")

    @turn.command(description="GM: pass the turn on, or in free order start the next round")
    async def next(self, interaction: Interaction) -> None:
        await run(interaction, Next())

    @turn.command(description="GM: choose free order, initiative, blocks or exploring")
    @app_commands.describe(
        kind="In blocks, neighbours in initiative who are on one side act in any order",
        counts="Rogue 18, Goblin* 12. I roll for anyone who has no count",
    )
    @app_commands.choices(kind=choices([*map(str, Order), _EXPLORE]))
    async def order(
        self, interaction: Interaction, kind: str | None = None, counts: str | None = None
    ) -> None:
        if kind == _EXPLORE:
            await run(interaction, Explore(counts=counts, pressed=False))
        else:
            await run(interaction, SetOrder(order=Order(kind) if kind else None, counts=counts))

    @turn.command(description="GM: start a new fight on this map, with fresh initiative")
    @app_commands.describe(
        surprised="Who is taken by surprise: party, foes, or names",
        counts="Rogue 18, Goblin* 12. I roll for the rest",
        kind="Initiative, unless you choose blocks",
    )
    @app_commands.choices(kind=choices([Order.INITIATIVE.value, Order.BLOCKS.value]))
    @app_commands.autocomplete(surprised=sides_or_creatures)
    async def fight(
        self,
        interaction: Interaction,
        surprised: str | None = None,
        counts: str | None = None,
        kind: str | None = None,
    ) -> None:
        order = Order(kind or Order.INITIATIVE)
        await run(interaction, StartFight(surprised=surprised, counts=counts, order=order))

    @turn.command(description="See or set the order in which the party walks")
    @app_commands.describe(order="The leader first: Fighter, Rogue, Wizard. Or none")
    @app_commands.autocomplete(order=any_creatures)
    async def march(self, interaction: Interaction, order: str | None = None) -> None:
        await run(interaction, March(order=order))

    @turn.command(description="End your creature's turn, and tell whoever is next")
    @app_commands.describe(who="Your creature, unless you name another")
    @app_commands.autocomplete(who=own_creatures)
    async def done(self, interaction: Interaction, who: str | None = None) -> None:
        await run(interaction, Done(who=who))

    @turn.command(description="In initiative, put off your whole turn until you press Act now")
    @app_commands.describe(who="Your creature, unless you name another")
    @app_commands.autocomplete(who=own_creature)
    async def delay(self, interaction: Interaction, who: str | None = None) -> None:
        await run(interaction, Delay(who=who))

    @turn.command(description="Ping those whom the table is waiting for")
    async def nudge(self, interaction: Interaction) -> None:
        await run(interaction, Nudge())


async def setup(bot: Fivefoot) -> None:
    await bot.add_cog(Turns())
