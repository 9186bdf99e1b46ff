"""`/roll` and `/hp`."""

from contextlib import suppress
from typing import Any

from discord import app_commands

import bot.present.rolls  # noqa: F401 (it registers the presenter)
from bot.client import Fivefoot, Interaction
from bot.rules.refusal import Refusal
from bot.table.commands.hp import Hp
from bot.table.commands.roll import RollDice, bonus_for, checks_of
from bot.table.context import TableContext
from cogs.labels import verbatim
from cogs.options import Pairs, any_creatures, own_creatures
from cogs.replies import Cog, run
from cogs.suggestions import completer, matching


async def _dice(table: TableContext, options: Any, typed: str) -> Pairs:
    """A sum that has been typed comes first, so that Enter does not replace it."""
    on_file = list[str]()
    with suppress(Refusal):
        creature = table.controlled(table.group(options.who)[0].id)
        checks = checks_of(creature.turn.game)
        on_file += (name for name in checks if bonus_for(creature, checks[name]) is not None)
    found = matching(typed, (*on_file, "1d20"))
    return found if found and not any(map(str.isdigit, typed)) else [(typed, typed)]


class Dice(Cog):
    @app_commands.command(description="Roll dice, or a save or a skill that is on file")
    @app_commands.describe(
        dice="2d6+3, the name of a save, or acrobatics +2",
        who="The creature that rolls, or several: Goblin*. A save or a skill is your creature's",
        secret="GM: only you see the roll",
    )
    @app_commands.autocomplete(dice=completer(_dice, verbatim), who=own_creatures)
    async def roll(
        self, interaction: Interaction, dice: str, who: str | None = None, secret: bool = False
    ) -> None:
        await run(interaction, RollDice(dice=dice, who=who, secret=secret))

    @app_commands.command(description="Deal damage, heal, or give temporary hit points")
    @app_commands.describe(
        change="-14, +2d8+3, -6d6 fire or +5 temporary",
        who="Your creature, unless you name others: Ogre, Wolf or Goblin*",
    )
    @app_commands.autocomplete(who=any_creatures)
    async def hp(self, interaction: Interaction, change: str, who: str | None = None) -> None:
        await run(interaction, Hp(who=who, change=change))


async def setup(bot: Fivefoot) -> None:
    await bot.add_cog(Dice())
