"""`/creature`."""

from typing import Any

import discord
from discord import app_commands

from bot.client import Fivefoot, Interaction
from bot.formats.creature_keys import keys_for, suggest_values
from bot.rules.model.sheet import PARTY
from bot.rules.model.traits import OTHER_CONDITIONS
from bot.rules.refusal import Refusal
from bot.table.commands.creature.add import Add, Arrival
from bot.table.commands.creature.edit import (
    GM_KEYS,
    Edit,
    Remove,
    SetCondition,
    SetOwner,
    SetPortrait,
)
from bot.table.commands.creature.hide import Hide, Place, Reveal
from bot.table.commands.creature.update import ImportOrUpdate
from bot.table.commands.saved import SaveCreature, even_if_ended
from bot.table.context import TableContext
from cogs.labels import verbatim
from cogs.options import (
    FIGURES,
    Pairs,
    any_storey,
    own_creatures,
    own_creatures_or_corpses,
    person,
    saved_on,
    usual,
)
from cogs.replies import Cog, download, run
from cogs.suggestions import completer, matching


async def _keys(table: TableContext, options: Any, typed: str) -> Pairs:
    keys = keys_for((await table.rules()).game)
    return matching(typed, (key for key in keys if table.is_gm or key not in GM_KEYS))


async def _values(table: TableContext, options: Any, typed: str) -> Pairs:
    """What has been typed comes first, so that Enter does not replace it."""
    creature = table.controlled(table.group(options.who)[0].id)
    found = matching(typed, suggest_values(creature, options.key or ""))
    return list(dict.fromkeys([(typed, typed), *found]))


async def _conditions(table: TableContext, options: Any, typed: str) -> Pairs:
    """Any word will do, so what has been typed is offered after those that it may be short for."""
    seen = (condition for creature in table.view.creatures for condition in creature.conditions)
    known = sorted((await table.rules()).game.conditions)
    found = matching(typed, dict.fromkeys(map(str, (*known, *seen, *OTHER_CONDITIONS))))
    return list(dict.fromkeys([*found, (typed, typed)]))


async def _savable(table: TableContext, options: Any, typed: str) -> Pairs:
    """The caller's own come first, and the last name of a list is the one that is completed."""
    table = even_if_ended(table)
    known = [each for each in table.view.creatures if table.view.knows(each)]
    names = [each.name for each in sorted(known, key=lambda each: not table.controls(each))]
    names += [PARTY] * any(each.side == PARTY for each in known)
    before, comma, last = typed.rpartition(",")
    values = (f"{before}, {name}" if comma else name for name, _ in matching(last, names))
    return [(value, value) for value in values]


_terms = app_commands.describe(
    at="Its top-left square: B7. Leave out to be offered some",
    side="party for a player's creature and foes for the GM's, unless you choose",
    owner="GM: the player who runs it",
    hidden="GM: players do not know that it is there",
    count="How many. They are numbered, and stand side by side",
)
_several = app_commands.describe(who="A creature, or several: Ogre, Wolf or Goblin*")


class Creatures(Cog):
    creature = app_commands.Group(name="creature", description="Add and change creatures")

    @creature.command(description="Add a creature: your own, or any if you are the GM")
    @_terms
    @app_commands.describe(
        name="Up to 32 characters",
        saved="Start from a creature that you saved",
        race="It sets the usual speed and senses",
        armor="How heavy, since that can slow it",
        **FIGURES,
    )
    @app_commands.autocomplete(
        saved=saved_on("creature"),
        **{key: usual(key) for key in ("side", "size", "race", "armor")},
    )
    async def add(
        self,
        interaction: Interaction,
        name: str | None = None,
        at: str | None = None,
        side: str | None = None,
        size: str | None = None,
        speed: str | None = None,
        reach: str | None = None,
        owner: discord.User | None = None,
        hidden: bool = False,
        count: int = 1,
        saved: str | None = None,
        race: str | None = None,
        armor: str | None = None,
        hp: str | None = None,
        ac: str | None = None,
        weapons: str | None = None,
    ) -> None:
        arrival = Arrival(at=at, side=side, owner=person(owner), hidden=hidden, count=count)
        command = Add(arrival=arrival, name=name, saved=saved, size=size, speed=speed, reach=reach)
        await run(interaction, command.but(race=race, armor=armor, hp=hp, ac=ac, weapons=weapons))

    @creature.command(name="import", description="Add creatures from stat blocks or Hero Lab")
    @_terms
    @app_commands.describe(file="Text, CSV, or Hero Lab's .por or XML. Leave out to paste")
    @app_commands.autocomplete(side=usual("side"))
    async def import_(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        at: str | None = None,
        side: str | None = None,
        owner: discord.User | None = None,
        hidden: bool = False,
        count: int = 1,
    ) -> None:
        arrival = Arrival(at=at, side=side, owner=person(owner), hidden=hidden, count=count)
        data = await download(interaction, file) if file else None
        await run(interaction, ImportOrUpdate(arrival=arrival, data=data))

    @creature.command(description="Change one of a creature's figures, its player or its portrait")
    @_several
    @app_commands.describe(
        key="hp, ac, weapons, speed, size, feats, saves, acrobatics, fly, armor, note…",
        value="Its new value, or none. For a list, +Evasion adds and -Evasion removes",
        owner="The player who is to run it. A GM takes it back by naming a GM",
        portrait="A picture for its token",
    )
    @app_commands.autocomplete(
        who=own_creatures, key=completer(_keys), value=completer(_values, verbatim)
    )
    async def edit(
        self,
        interaction: Interaction,
        who: str | None = None,
        key: str | None = None,
        value: str | None = None,
        owner: discord.User | None = None,
        portrait: discord.Attachment | None = None,
    ) -> None:
        if bool(key or value) + bool(owner) + bool(portrait) != 1 or (value and not key):
            raise Refusal("Give one thing to change: a key with its value, an owner or a portrait.")
        if portrait:
            await run(interaction, SetPortrait(who=who, data=await download(interaction, portrait)))
        elif new_owner := person(owner):
            await run(interaction, SetOwner(who=who, owner=new_owner))
        else:
            await run(interaction, Edit(who=who, key=key or "", value=value or ""))

    @creature.command(description="Give a creature a condition, or end one")
    @_several
    @app_commands.describe(
        condition="prone, blinded, invisible, dead… or any other word",
        rounds="It ends by itself after this many of the creature's turns",
        remove="End it",
    )
    @app_commands.autocomplete(who=own_creatures, condition=completer(_conditions, verbatim))
    async def condition(
        self,
        interaction: Interaction,
        condition: str,
        who: str | None = None,
        rounds: int | None = None,
        remove: bool = False,
    ) -> None:
        command = SetCondition(who=who, condition=condition, rounds=rounds, remove=remove)
        await run(interaction, command)

    @creature.command(description="Take a creature out of the fight")
    @_several
    @app_commands.autocomplete(who=own_creatures_or_corpses)
    async def remove(self, interaction: Interaction, who: str | None = None) -> None:
        await run(interaction, Remove(who=who))

    @creature.command(description="Keep creatures for your later fights on this server")
    @app_commands.describe(
        who="Your creature, unless you name others: Mira, Bo or Goblin* or party",
        name="What to call it, if not its name here",
    )
    @app_commands.autocomplete(who=completer(_savable))
    async def save(
        self, interaction: Interaction, who: str | None = None, name: str | None = None
    ) -> None:
        await run(interaction, SaveCreature(who=who, name=name))

    @creature.command(description="GM: put a creature anywhere, by no rule and at no cost")
    @_several
    @app_commands.describe(
        at="Its top-left square. Several stand round it, or take one each: B2 B4",
        height="Feet above the floor",
        storey="Another one than it is on",
    )
    @app_commands.autocomplete(who=own_creatures, storey=any_storey)
    async def place(
        self,
        interaction: Interaction,
        at: str,
        who: str | None = None,
        height: int | None = None,
        storey: str | None = None,
    ) -> None:
        await run(interaction, Place(who=who, at=at, height=height, storey=storey))

    @creature.command(description="GM: hide a creature from the players, with no public trace")
    @_several
    @app_commands.autocomplete(who=own_creatures)
    async def hide(self, interaction: Interaction, who: str | None = None) -> None:
        await run(interaction, Hide(who=who))

    @creature.command(description="GM: show a hidden creature to the players")
    @_several
    @app_commands.autocomplete(who=own_creatures)
    async def reveal(self, interaction: Interaction, who: str | None = None) -> None:
        await run(interaction, Reveal(who=who))


async def setup(bot: Fivefoot) -> None:
    await bot.add_cog(Creatures())
