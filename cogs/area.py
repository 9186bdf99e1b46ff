"""`/area`."""

from functools import partial
from typing import Any

from discord import app_commands
from discord.app_commands import Range

from bot.client import Fivefoot, Interaction
from bot.rules.actions.intents import Closing
from bot.rules.model.area import AreaEffect
from bot.rules.model.sheet import Affects
from bot.table.commands.area.add import AddArea
from bot.table.commands.area.change import MoveArea, RemoveArea, RevealArea, area_names, may_change
from bot.table.context import TableContext
from cogs.labels import SEPARATOR, verbatim
from cogs.options import CLOSING, Pairs, any_place, any_way, own_creature
from cogs.replies import Cog, run
from cogs.suggestions import choices, completer, matching

Text = Range[str, 1, 1000]


async def _spells(table: TableContext, options: Any, typed: str) -> Pairs:
    magic = (await table.rules()).game.magic
    found = (magic.spells[name] for name, _ in matching(typed, magic.spells))
    return [(f"{s.name}{SEPARATOR}{s.feet}-ft {magic.shapes[s.shape]}", s.name) for s in found]


async def _shapes(table: TableContext, options: Any, typed: str) -> Pairs:
    return matching(typed, (await table.rules()).game.magic.shapes_by_name)


async def _saves(table: TableContext, options: Any, typed: str) -> Pairs:
    return matching(typed, (await table.rules()).game.attacking.saves) or [(typed, typed)]


async def _conditions(table: TableContext, options: Any, typed: str) -> Pairs:
    return matching(typed, sorted((await table.rules()).game.conditions)) or [(typed, typed)]


async def _effects(table: TableContext, options: Any, typed: str) -> Pairs:
    before, comma, last = typed.rpartition(",")
    start = f"{before}, " if comma else ""
    effects = (each.value for each in AreaEffect if table.is_gm or each is not AreaEffect.TRAP)
    return [(start + each, start + each) for each, _ in matching(last, (*effects, "none"))]


async def _areas(table: TableContext, options: Any, typed: str, hidden: bool = False) -> Pairs:
    named = area_names(table.view).items()
    own = (name for name, area in named if may_change(table, area) and area.hidden >= hidden)
    return matching(typed, own)


_name = app_commands.describe(name="The area's name")


class Areas(Cog):
    area = app_commands.Group(name="area", description="Spells, traps and hazards on the map")

    @area.command(description="Place a spell or another area. You see it in private first")
    @app_commands.describe(
        spell="fireball, web, grease… It fills in the rest",
        at="A square's top-left corner (K11), another corner (K11 se), or a creature",
        toward="For a cone or a line: a direction (ne), a square or a creature",
        shape="If it is no spell of the list",
        feet="Its radius, length or side: 5 to 150",
        squares="In place of a shape: E4:F6 A1",
        name="What to call it",
        effect="What it does while it lasts: difficult, hazard, check… or none for a mark",
        dc="Of its save or check",
        rounds="It ends by itself after this many",
        hidden="GM: players do not know that it is there",
        who="Who casts it: your creature, unless you name another",
        level="The level that it is cast at. The lowest, unless you choose",
        save="With no spell: the save as it lands or, for effect:check, the roll on entering",
        condition="With no spell: what a failure gives",
        damage="Rolled once, and halved by a save: 6d6 fire",
        affects="Only its maker's or bearer's enemies, or allies. Otherwise everyone",
        find="GM: the Perception DC to find a trap",
        disarm="GM: the DC to disable it",
        **CLOSING,
    )
    @app_commands.choices(affects=choices(map(str, Affects)))
    @app_commands.autocomplete(
        spell=completer(_spells),
        at=any_place,
        toward=any_way,
        effect=completer(_effects),
        who=own_creature,
        shape=completer(_shapes),
        save=completer(_saves),
        condition=completer(_conditions),
    )
    async def add(
        self,
        interaction: Interaction,
        spell: Text | None = None,
        at: Text | None = None,
        toward: Text | None = None,
        shape: str | None = None,
        feet: int | None = None,
        squares: Text | None = None,
        name: Text | None = None,
        effect: Text | None = None,
        dc: Range[int, 0, 100] | None = None,
        rounds: Range[int, 1, 1000] | None = None,
        hidden: bool = False,
        who: Text | None = None,
        level: Range[int, 1, 40] | None = None,
        save: Text | None = None,
        condition: Text | None = None,
        damage: Text | None = None,
        affects: str | None = None,
        find: Range[int, 0, 100] | None = None,
        disarm: Range[int, 0, 100] | None = None,
        say: Text = "",
        done: bool = False,
    ) -> None:
        words = {"spell": spell, "at": at, "toward": toward, "shape": shape, "squares": squares}
        words |= {"name": name, "effect": effect, "who": who, "save": save, "condition": condition}
        words |= {"damage": damage, "affects": affects}
        closing = Closing(say=say, done=done)
        command = AddArea(
            closing=closing, feet=feet, dc=dc, rounds=rounds, hidden=hidden, level=level
        ).but(find=find, disarm=disarm)
        await run(
            interaction, command.but(**{k: text.strip() for k, text in words.items() if text})
        )

    @area.command(description="Move an area of yours, such as a cloud")
    @_name
    @app_commands.describe(at="Where it now starts: a square or a creature")
    @app_commands.autocomplete(name=completer(_areas, verbatim), at=any_place)
    async def move(self, interaction: Interaction, name: Text, at: Text) -> None:
        await run(interaction, MoveArea(name=name, at=at))

    @area.command(description="End an area of yours. The ground is as it was")
    @_name
    @app_commands.autocomplete(name=completer(_areas, verbatim))
    async def remove(self, interaction: Interaction, name: Text) -> None:
        await run(interaction, RemoveArea(name=name))

    @area.command(description="GM: show a hidden area to the players. A trap becomes a hazard")
    @_name
    @app_commands.autocomplete(name=completer(partial(_areas, hidden=True), verbatim))
    async def reveal(self, interaction: Interaction, name: Text) -> None:
        await run(interaction, RevealArea(name=name))


async def setup(bot: Fivefoot) -> None:
    await bot.add_cog(Areas())
