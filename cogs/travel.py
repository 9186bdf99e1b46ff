"""`/travel` and `/journey`. Their options are text, so that a slip is told what is accepted."""

from typing import Any

from discord import app_commands

from bot.client import Fivefoot, Interaction
from bot.formats.legs import EXAMPLE, RACES, marches, read_travellers
from bot.rules.games.stored import as_a_key
from bot.rules.model.ruleset import RULESETS
from bot.rules.overland.ground import Country, Way
from bot.rules.overland.pace import Pace
from bot.rules.overland.travellers import MOUNTS, VEHICLES
from bot.rules.refusal import Refusal
from bot.table.commands.travel import TABLE_SPEEDS, Journey, Travel
from bot.table.context import TableContext
from cogs.options import any_ruleset, one_of
from cogs.replies import Cog, run
from cogs.suggestions import completer, matching

_BURDENS = ("medium armor", "heavy armor", "medium load", "heavy load")
_SPEEDS = (
    *map(str, TABLE_SPEEDS),
    *MOUNTS,
    *VEHICLES,
    *RACES,
    *(f"loaded {mount}" for mount in MOUNTS),
    *(f"{race} {burden}" for race in RACES for burden in _BURDENS),
)


async def _speeds(table: TableContext, options: Any, typed: str) -> list[tuple[str, str]]:
    """What has been typed comes first if it is a speed, so that Enter does not replace it."""
    found = matching(typed, ("party", *_SPEEDS) if table.playing else _SPEEDS)
    try:
        read_travellers(typed)
    except Refusal:
        return found
    return list(dict.fromkeys([(typed, typed), *found]))


async def _paces(table: TableContext, options: Any, typed: str) -> list[tuple[str, str]]:
    named = RULESETS.get(str(as_a_key(getattr(options, "rules", None))).lower())
    paces = (named or await table.rules()).game.travel
    return matching(typed, marches(paces) if paces else map(str, Pace))


_suggested = app_commands.autocomplete(
    speed=completer(_speeds),
    pace=completer(_paces),
    country=one_of(Country),
    way=one_of(Way),
    rules=any_ruleset,
)
_described = app_commands.describe(
    speed="Feet (30), a race with armor or a load, a mount, a vehicle, or party",
    pace="Normal, unless you choose another of your game's",
    country="Plains, forest, hills, mountains, swamp…",
    way="Highway, road or trackless",
    con="The Constitution modifier, such as +2, for the odds",
    rules="A ruleset, if not this channel's",
    km="Show kilometres too",
)


class Overland(Cog):
    @app_commands.command(description="How fast, how long and how far, overland")
    @app_commands.describe(
        miles="A distance, to get its time: 12, 1.5, 20 km",
        hours="A time, to get its distance: 10, 90 min, 3 days",
    )
    @_described
    @_suggested
    async def travel(
        self,
        interaction: Interaction,
        speed: str | None = None,
        pace: str | None = None,
        country: str | None = None,
        way: str | None = None,
        miles: str | None = None,
        hours: str | None = None,
        con: str | None = None,
        rules: str | None = None,
        km: bool | None = None,
    ) -> None:
        command = Travel(
            speed=speed, pace=pace, country=country, way=way, rules=as_a_key(rules), km=km
        )
        await run(interaction, command.but(miles=miles, hours=hours, con=con))

    @app_commands.command(description="Plan a route day by day, with its camps")
    @app_commands.describe(
        legs=f"Each a distance with any country, way and mount: {EXAMPLE}",
        miles="The whole distance: what the legs leave of it is one more leg",
        hours="Hours of travel each day, if not 8",
    )
    @_described
    @_suggested
    async def journey(
        self,
        interaction: Interaction,
        legs: str | None = None,
        speed: str | None = None,
        pace: str | None = None,
        country: str | None = None,
        way: str | None = None,
        miles: str | None = None,
        hours: str | None = None,
        con: str | None = None,
        rules: str | None = None,
        km: bool | None = None,
    ) -> None:
        command = Journey(
            speed=speed, pace=pace, country=country, way=way, rules=as_a_key(rules), km=km
        )
        await run(interaction, command.but(legs=legs, miles=miles, hours=hours, con=con))


async def setup(bot: Fivefoot) -> None:
    await bot.add_cog(Overland())
