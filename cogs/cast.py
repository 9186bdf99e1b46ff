"""`/cast`, `/summon` and `/effect`."""

from typing import Any

from discord import app_commands
from discord.app_commands import Range

from bot.client import Fivefoot, Interaction
from bot.rules.actions.intents import Closing
from bot.table.commands.cast import Cast
from bot.table.commands.creature.add import Add, Arrival
from bot.table.commands.effect import AddEffect, RemoveEffect, effects_known
from bot.table.commands.summon import Summon
from bot.table.context import TableContext
from cogs.labels import verbatim
from cogs.options import (
    CLOSING,
    FIGURES,
    Pairs,
    any_place,
    any_way,
    own_creature,
    saved_on,
    sides_or_creatures,
    usual,
)
from cogs.replies import Cog, run
from cogs.suggestions import completer, matching

Text = Range[str, 1, 1000]
Rounds = Range[int, 1, 1000]
_CASTER = "Who casts it: your creature, unless you name another"


async def _effects(table: TableContext, options: Any, typed: str) -> Pairs:
    creatures = (table.encounter.by_id[creature.id] for creature in table.view.creatures)
    names = (effect.name for creature in creatures for effect in effects_known(table, creature))
    return matching(typed, dict.fromkeys(names))


async def _spells(table: TableContext, options: Any, typed: str) -> Pairs:
    return matching(typed, (await table.rules()).game.magic.listed)


class Spells(Cog):
    effect = app_commands.Group(name="effect", description="Effects on creatures, such as a song")

    @app_commands.command(description="Cast a spell, on creatures or on an area")
    @app_commands.describe(
        spell="haste, magic missile, fireball…",
        target="A creature, or several: Pike, Mira or party. Left out: the caster",
        at="For an area: a square's top-left corner (K11), another corner (K11 se), or a creature",
        toward="For a cone or a line: a direction (ne), a square or a creature",
        level="The level that it is cast at. The lowest, unless you choose",
        dc="Of its save",
        rounds="It ends after this many, and not when the spell would",
        who=_CASTER,
        **CLOSING,
    )
    @app_commands.autocomplete(
        spell=completer(_spells),
        target=sides_or_creatures,
        at=any_place,
        toward=any_way,
        who=own_creature,
    )
    async def cast(
        self,
        interaction: Interaction,
        spell: Text,
        target: Text | None = None,
        at: Text = "",
        toward: Text = "",
        level: Range[int, 1, 40] | None = None,
        dc: Range[int, 0, 100] | None = None,
        rounds: Rounds | None = None,
        who: Text | None = None,
        say: Text = "",
        done: bool = False,
    ) -> None:
        aim = {"target": target and target.strip(), "at": at.strip(), "toward": toward.strip()}
        command = Cast(spell=spell, level=level, dc=dc, rounds=rounds, who=who)
        await run(interaction, command.but(**aim, closing=Closing(say=say, done=done)))

    @app_commands.command(description="Summon a creature. It acts at once, and then with you")
    @app_commands.describe(
        name="What it is. Leave out this and saved to paste a stat block",
        at="Its top-left square: B7. Leave out to be offered some",
        level="Its caster's level, if your game sets the range and the rounds by that",
        rounds="It vanishes after this many",
        saved="A creature that you saved",
        count="How many. They are numbered, and stand side by side",
        **FIGURES,
        who=_CASTER,
        **CLOSING,
    )
    @app_commands.autocomplete(saved=saved_on("creature"), size=usual("size"), who=own_creature)
    async def summon(
        self,
        interaction: Interaction,
        name: Text | None = None,
        at: Text | None = None,
        level: Range[int, 1, 40] | None = None,
        rounds: Rounds | None = None,
        saved: Text | None = None,
        count: Range[int, 1, 10] = 1,
        size: Text | None = None,
        speed: Text | None = None,
        reach: Text | None = None,
        hp: Text | None = None,
        ac: Text | None = None,
        weapons: Text | None = None,
        who: Text | None = None,
        say: Text = "",
        done: bool = False,
    ) -> None:
        add = Add(arrival=Arrival(at=at, count=count), name=name, saved=saved, size=size)
        add = add.but(speed=speed, reach=reach, hp=hp, ac=ac, weapons=weapons)
        closing = Closing(say=say, done=done)
        await run(
            interaction, Summon(add=add, level=level, rounds=rounds, who=who, closing=closing)
        )

    @effect.command(description="Put an effect of your own on some creatures. It takes no action")
    @app_commands.describe(
        name="What to call it: Inspire courage",
        change="Figures and conditions: attack +1, ac +2, speed +10",
        who="A creature, or several: Pike, Mira or party. Left out: your own",
        rounds="It ends by itself after this many",
    )
    @app_commands.autocomplete(who=sides_or_creatures)
    async def add(
        self,
        interaction: Interaction,
        name: Text,
        change: Text,
        who: Text | None = None,
        rounds: Rounds | None = None,
    ) -> None:
        await run(interaction, AddEffect(who=who, name=name, change=change, rounds=rounds))

    @effect.command(description="End an effect, a spell on a creature, or a summons")
    @app_commands.describe(name="The effect's name", who="Left out: everyone who has it")
    @app_commands.autocomplete(name=completer(_effects, verbatim), who=sides_or_creatures)
    async def remove(self, interaction: Interaction, name: Text, who: Text | None = None) -> None:
        await run(interaction, RemoveEffect(who=who, name=name))


async def setup(bot: Fivefoot) -> None:
    await bot.add_cog(Spells())
