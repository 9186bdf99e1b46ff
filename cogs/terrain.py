"""`/terrain`."""

from typing import Literal

import discord
from discord import app_commands

from bot.client import Fivefoot, Interaction
from bot.rules.model.board import TERRAIN_NAMES, EdgeKind, LightLevel
from bot.rules.model.sheet import LIGHT_FEET
from bot.table.commands.map_size import Resize, SetBackground
from bot.table.commands.sight import SetLight
from bot.table.commands.storey import SetStairs
from bot.table.commands.terrain import (
    Fog,
    Paint,
    SetCeiling,
    SetEdges,
    SetFloors,
)
from cogs.options import any_storey, one_of
from cogs.replies import Cog, download, run
from cogs.suggestions import choices


class Terrains(Cog):
    terrain = app_commands.Group(name="terrain", description="GM: change the map")

    @terrain.command(description="GM: paint squares. The kind open erases")
    @app_commands.describe(
        kind="difficult, solid, water, pit… or several at once: raised difficult",
        squares="Squares and rectangles: E4:F6 A1",
        dc="The DC to swim or climb there, if not the usual one",
    )
    @app_commands.autocomplete(kind=one_of(TERRAIN_NAMES))
    async def paint(
        self, interaction: Interaction, kind: str, squares: str, dc: int | None = None
    ) -> None:
        await run(interaction, Paint(kind=kind, squares=squares, dc=dc))

    @terrain.command(description="GM: put walls and doors between squares. The kind open erases")
    @app_commands.describe(
        kind="wall, door, locked door, secret door, portcullis, window, low wall, barrier…",
        where="Squares and a side: C2:C6 east, B2:E5 around",
        dc="The DC to pick or force a lock; or to climb or cross, if not the usual one",
        find="The Perception DC to find a secret door",
    )
    @app_commands.autocomplete(kind=one_of(EdgeKind))
    async def edge(
        self,
        interaction: Interaction,
        kind: str,
        where: str,
        dc: int | None = None,
        find: app_commands.Range[int, 0, 100] | None = None,
    ) -> None:
        await run(interaction, SetEdges(kind=kind, where=where, dc=dc, find=find))

    @terrain.command(description="GM: join a square of this storey to one of another")
    @app_commands.describe(
        at="The square on the storey that you last added or showed",
        storey="The other storey, if there are several",
        to="The square there, if not the same",
        remove="Take away the stairs at that square",
    )
    @app_commands.autocomplete(storey=any_storey)
    async def stairs(
        self,
        interaction: Interaction,
        at: str,
        storey: str | None = None,
        to: str | None = None,
        remove: bool = False,
    ) -> None:
        await run(interaction, SetStairs(at=at, storey=storey, to=to, remove=remove))

    @terrain.command(description="GM: cover squares with fog, or reveal them")
    @app_commands.describe(squares="E4:F6 A1, or all", action="Cover, unless you choose reveal")
    async def fog(
        self, interaction: Interaction, squares: str, action: Literal["cover", "reveal"] = "cover"
    ) -> None:
        await run(interaction, Fog(squares=squares, reveal=action == "reveal"))

    @terrain.command(description="GM: set how light the map is, or put fixed lights on it")
    @app_commands.describe(
        level="The whole map's light",
        squares="Where fixed lights stand: E4 K9",
        lamp="A torch, unless you say lantern, daylight or some feet. none takes them away",
    )
    @app_commands.choices(level=choices(map(str, LightLevel)))
    @app_commands.autocomplete(lamp=one_of([*LIGHT_FEET, "none"]))
    async def light(
        self,
        interaction: Interaction,
        level: str | None = None,
        squares: str | None = None,
        lamp: str | None = None,
    ) -> None:
        chosen = LightLevel(level) if level else None
        await run(interaction, SetLight(level=chosen, squares=squares, lamp=lamp))

    @terrain.command(description="GM: use a picture as the map. The map's size follows it")
    @app_commands.describe(
        file="A PNG, JPEG or WebP picture",
        squares="How many squares across it is",
        pixels="Or how many pixels wide one square is",
        offset="Pixels before the first grid line, across then down: 12, 30",
        remove="Take the background away",
    )
    async def background(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        squares: app_commands.Range[int, 1] | None = None,
        pixels: app_commands.Range[float, 1.0] | None = None,
        offset: str | None = None,
        remove: bool = False,
    ) -> None:
        command = SetBackground(squares=squares, pixels=pixels, offset=offset, remove=remove)
        await run(interaction, command.but(data=file and await download(interaction, file)))

    @terrain.command(description="GM: raise or lower the floor: a ledge, a roof or a trench")
    @app_commands.describe(
        squares="Squares and rectangles: E4:F6 A1",
        feet="Above the map's own floor, in fives. Negative is below it, and 0 levels it",
        dc="The DC to climb its face, if not 15",
    )
    async def floor(
        self, interaction: Interaction, squares: str, feet: int, dc: int | None = None
    ) -> None:
        await run(interaction, SetFloors(squares=squares, feet=feet, dc=dc))

    @terrain.command(description="GM: set how high the ceiling is, for fliers and climbers")
    @app_commands.describe(
        feet="Feet above the floor. Leave out to see it", remove="Take the ceiling away"
    )
    async def ceiling(
        self, interaction: Interaction, feet: int | None = None, remove: bool = False
    ) -> None:
        await run(interaction, SetCeiling(feet=feet, remove=remove))

    @terrain.command(description="GM: extend or cut the map at its right and bottom")
    @app_commands.describe(size="Columns x rows: 30x20")
    async def resize(self, interaction: Interaction, size: str) -> None:
        await run(interaction, Resize(size=size))


async def setup(bot: Fivefoot) -> None:
    await bot.add_cog(Terrains())
