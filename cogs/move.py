"""`/move`, `/preview`, `/act`, `/push` and `/undo`."""

from functools import partial
from typing import Any

from discord import app_commands
from discord.app_commands import Range

from bot.client import Fivefoot, Interaction
from bot.present.preview import labelled
from bot.rules.actions.intents import Closing
from bot.rules.model.traits import Mode
from bot.table.commands.act import Act
from bot.table.commands.move.suggestions import suggestions
from bot.table.commands.move.typed import Move
from bot.table.commands.push import Push
from bot.table.commands.undo import Undo
from bot.table.context import TableContext
from cogs.labels import verbatim
from cogs.options import (
    CLOSING,
    Pairs,
    any_creature,
    any_creatures,
    any_movers,
    any_storey,
    own_creatures,
    own_movers,
)
from cogs.replies import Cog, run
from cogs.suggestions import choices, completer, matching

Text = Range[str, 1, 1000]


async def _actions(moves: bool, table: TableContext, options: Any, typed: str) -> Pairs:
    return matching(typed, (await table.rules()).game.listed(moves))


async def _destinations(preview: bool, table: TableContext, options: Any, typed: str) -> Pairs:
    height = options.height if isinstance(options.height, int) else None
    move = Move(to=typed, who=options.who, called=options.action or "", mode=options.mode)
    move = move.with_its_action(table).but(height=height, preview=preview, storey=options.storey)
    return [labelled(found) for found in suggestions(table, move)]


_move_to = completer(partial(_destinations, False))
_preview_to = completer(partial(_destinations, True))
_moving_action = completer(partial(_actions, True), verbatim)
_other_action = completer(partial(_actions, False), verbatim)
_ROUTE = {
    "to": "A square (E9), waypoints (C8 E9), legs (2ne n), a creature or stairs. None for arrows",
    "who": "Your creature, unless you name another, or several: Goblin 1, Goblin 2. Or party",
    "action": "A plain move, unless you choose another of your game's",
    "mode": "How it travels, if not as it is now",
    "height": "Feet above the floor at the end, flying or climbing",
    "rolls": "Check totals from your own dice, in order: 18, 12",
    "unprovoked": "Enemies that an ability of yours keeps from attacking: Orc, Wolf",
    "unhindered": "An ability of yours lets this move ignore difficult ground",
    "storey": "The storey that the square is on, if not your own. It takes the stairs",
}
_chosen = app_commands.choices(mode=choices(map(str, Mode)))


class Movement(Cog):
    @app_commands.command(description="Move a creature. You see it first if it is risky")
    @app_commands.describe(**_ROUTE, **CLOSING)
    @_chosen
    @app_commands.autocomplete(
        to=_move_to,
        who=own_movers,
        action=_moving_action,
        unprovoked=any_creatures,
        storey=any_storey,
    )
    async def move(
        self,
        interaction: Interaction,
        to: Text | None = None,
        who: Text | None = None,
        action: Text | None = None,
        mode: str | None = None,
        height: Range[int, 0, 1000] | None = None,
        rolls: Text | None = None,
        unprovoked: Text | None = None,
        unhindered: bool = False,
        storey: Text | None = None,
        say: Text = "",
        done: bool = False,
    ) -> None:
        options = {"to": to, "who": who, "called": action or "", "mode": mode, "height": height}
        word = {"unprovoked": unprovoked, "unhindered": unhindered, "storey": storey}
        closing = Closing(say=say, done=done)
        await run(
            interaction, Move.model_validate(options | word | {"rolls": rolls, "closing": closing})
        )

    @app_commands.command(description="See a move's cost and risks in private, before making it")
    @app_commands.describe(**_ROUTE)
    @_chosen
    @app_commands.autocomplete(
        to=_preview_to,
        who=any_movers,
        action=_moving_action,
        unprovoked=any_creatures,
        storey=any_storey,
    )
    async def preview(
        self,
        interaction: Interaction,
        to: Text | None = None,
        who: Text | None = None,
        action: Text | None = None,
        mode: str | None = None,
        height: Range[int, 0, 1000] | None = None,
        rolls: Text | None = None,
        unprovoked: Text | None = None,
        unhindered: bool = False,
        storey: Text | None = None,
    ) -> None:
        options = {"to": to, "who": who, "called": action or "", "mode": mode, "height": height}
        word = {"unprovoked": unprovoked, "unhindered": unhindered, "storey": storey}
        await run(
            interaction, Move.model_validate(options | word | {"rolls": rolls, "preview": True})
        )

    @app_commands.command(
        description="Stand, cast, ready, mount, break free, use a door, search, disable a trap"
    )
    @app_commands.describe(
        action="What it does",
        who="Your creature, unless you name another, or several: Goblin*",
        door="Which door, if two are as near: C3 south",
        target="What it mounts, carries, releases or disables, or the square where it gets off",
        **CLOSING,
    )
    @app_commands.autocomplete(action=_other_action, who=own_creatures, target=any_creature)
    async def act(
        self,
        interaction: Interaction,
        action: Text,
        who: Text | None = None,
        door: Text | None = None,
        target: Text | None = None,
        say: Text = "",
        done: bool = False,
    ) -> None:
        await run(
            interaction,
            Act(
                called=action,
                who=who,
                door=door,
                target=target,
                closing=Closing(say=say, done=done),
            ),
        )

    @app_commands.command(description="Push or drag a creature in a straight line")
    @app_commands.describe(
        who="The creature that is moved",
        feet="How far, at most",
        toward="A direction (ne), a square or a creature. Left out: away from your creature",
    )
    @app_commands.autocomplete(who=any_creature, toward=any_creature)
    async def push(
        self,
        interaction: Interaction,
        who: Text,
        feet: Range[int, 5, 200],
        toward: Text | None = None,
    ) -> None:
        await run(interaction, Push(who=who, feet=feet, toward=toward))

    @app_commands.command(description="Take back your last move; for a GM, undo the last change")
    async def undo(self, interaction: Interaction) -> None:
        await run(interaction, Undo())


async def setup(bot: Fivefoot) -> None:
    await bot.add_cog(Movement())
