"""Autocomplete that several cogs share. It only ever reads the caller's own view."""

import re
from collections.abc import Callable, Iterable
from typing import Any

import discord

from bot.formats.creature_keys import build_creature, suggest_values
from bot.rules.games.stored import as_a_key
from bot.rules.model.area import VERTICAL
from bot.rules.model.creature import Creature
from bot.rules.model.ruleset import RULESETS
from bot.rules.model.sheet import PARTY
from bot.rules.refusal import Refusal
from bot.table.commands.toward import DIRECTIONS
from bot.table.context import TableContext, preferably_living
from bot.table.events import place_of
from bot.table.store.library import Shelf
from cogs.labels import SEPARATOR, verbatim
from cogs.suggestions import completer, matching

Pairs = list[tuple[str, str]]
CLOSING = {"say": "Your own words, to go in the same post", "done": "End the turn with this"}
"""The options that make a whole turn one command."""
FIGURES = {
    "size": "Medium, unless you choose",
    "speed": "In feet, before armor: 30",
    "reach": "In feet, if not the usual for its size",
    "hp": "Hit points: 30, or 12/30 if it is hurt",
    "ac": "15. Any other AC of your game can follow, by its name",
    "weapons": "As in a stat block: longsword +7 (1d8+4 slashing) or longbow +5 (1d8)",
}


def _creatures(
    among: Callable[[TableContext], Iterable[Creature]],
    several: bool,
    sides: Callable[[TableContext], Iterable[str]] = lambda _: (),
    dead_too: bool = False,
) -> Any:
    async def suggest(table: TableContext, options: Any, typed: str) -> Pairs:
        named = {each.name: each for each in among(table)}
        before, _, last = typed.rpartition(",") if several else ("", "", typed)
        before = f"{before}, " if before else ""
        found = [named[name] for name, _ in matching(last, named)]
        found = sorted(found, key=lambda c: c.dead) if dead_too else preferably_living(found)
        pairs = [(f"{before}{c.name}{SEPARATOR}{_where(table, c)}", before + c.name) for c in found]
        stems = [re.sub(r" [0-9]+$", "", value) for _, value in pairs]
        groups = [stem for stem in dict.fromkeys(stems) if stems.count(stem) > 1 and several]
        whole = [(f"{s}{SEPARATOR}all of them", s) for s, _ in matching(typed, sides(table))]
        return whole + [(f"{stem}*{SEPARATOR}all of them", f"{stem}*") for stem in groups] + pairs

    return completer(suggest)


def _where(table: TableContext, creature: Creature) -> str:
    return place_of(table.view, creature) + " (dead)" * creature.dead


def _seen(table: TableContext) -> list[Creature]:
    """The caller's own first."""
    seen = table.view.by_id
    own = {creature.id: seen[creature.id] for creature in table.own_creatures()}
    return list((own | seen).values())


def _controlled(table: TableContext) -> list[Creature]:
    return [each for each in _seen(table) if table.controls(each)]


def _sides(table: TableContext) -> list[str]:
    return sorted({creature.side for creature in table.view.creatures})


def _party(table: TableContext) -> list[str]:
    return [PARTY] if table.encounter.exploring else []


any_creature = _creatures(_seen, several=False)
any_creatures = _creatures(_seen, several=True)
own_creature = _creatures(_controlled, several=False)
own_creatures = _creatures(_controlled, several=True)
own_creatures_or_corpses = _creatures(_controlled, several=True, dead_too=True)
sides_or_creatures = _creatures(_seen, True, _sides)
own_movers = _creatures(_controlled, True, _party)
any_movers = _creatures(_seen, True, _party)


def one_of(values: Iterable[str]) -> Any:
    """For an option that is text, so that a slip is told what is accepted."""
    every = list(map(str, values))

    async def suggest(table: TableContext, options: Any, typed: str) -> Pairs:
        return matching(typed, every)

    return completer(suggest)


def saved_on(shelf: Shelf | None = None) -> Any:
    """The caller's saved things of one kind, or of the kind chosen in another option."""

    async def suggest(table: TableContext, options: Any, typed: str) -> Pairs:
        user, guild, *_ = table.caller
        kind = shelf or options.kind or "creature"
        return matching(typed, await table.store.library.names(guild or 0, user, kind))

    return completer(suggest, verbatim)


def person(user: discord.User | None) -> int | None:
    if user and user.bot:
        raise Refusal("That is a bot, which cannot press buttons. Choose a person.")
    return user.id if user else None


def _places(*words: str) -> Any:
    async def suggest(table: TableContext, options: Any, typed: str) -> Pairs:
        """What has been typed comes first, so that Enter does not replace a square."""
        names = (creature.name for creature in table.view.creatures if not creature.dead)
        return list(dict.fromkeys([(typed, typed), *matching(typed, (*words, *names))]))

    return completer(suggest, verbatim)


async def _storeys(table: TableContext, options: Any, typed: str) -> Pairs:
    return matching(typed, (storey.name for storey in table.view.storeys_by_id.values()))


async def _rulesets(table: TableContext, options: Any, typed: str) -> Pairs:
    return matching(as_a_key(typed) or "", RULESETS)


any_ruleset = completer(_rulesets, verbatim)
any_storey = completer(_storeys, verbatim)
any_place = _places()
any_way = _places(*DIRECTIONS.values(), *VERTICAL)


def usual(key: str) -> Any:
    """The usual values of one of a creature's keys."""
    return one_of(suggest_values(build_creature({"name": "any"}), key))
