"""Autocomplete that several cogs share. It only ever reads the caller's own view."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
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


@dataclass(frozen=True)
class _Creatures:
    among: Callable[[TableContext], Iterable[Creature]]
    several: bool
    sides: Callable[[TableContext], Iterable[str]] | None = None
    dead_too: bool = False

    async def __call__(self, table: TableContext, options: Any, typed: str) -> Pairs:
        named = {creature.name: creature for creature in self.among(table)}
        before, _, last = typed.rpartition(",") if self.several else ("", "", typed)
        before = f"{before}, " if before else ""
        found = [named[name] for name, _ in matching(last, named)]
        found = sorted(found, key=lambda c: c.dead) if self.dead_too else preferably_living(found)
        pairs = [(f"{before}{c.name}{SEPARATOR}{_where(table, c)}", before + c.name) for c in found]
        stems = [re.sub(r" [0-9]+$", "", value) for _, value in pairs]
        groups = [stem for stem in dict.fromkeys(stems) if stems.count(stem) > 1 and self.several]
        sides = matching(typed, self.sides(table)) if self.sides else []
        whole = [(f"{side}{SEPARATOR}all of them", side) for side, _ in sides]
        return whole + [(f"{stem}*{SEPARATOR}all of them", f"{stem}*") for stem in groups] + pairs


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


any_creature = completer(_Creatures(_seen, several=False))
any_creatures = completer(_Creatures(_seen, several=True))
own_creature = completer(_Creatures(_controlled, several=False))
own_creatures = completer(_Creatures(_controlled, several=True))
own_creatures_or_corpses = completer(_Creatures(_controlled, several=True, dead_too=True))
sides_or_creatures = completer(_Creatures(_seen, True, _sides))
own_movers = completer(_Creatures(_controlled, True, _party))
any_movers = completer(_Creatures(_seen, True, _party))


async def _among(values: list[str], table: TableContext, options: Any, typed: str) -> Pairs:
    return matching(typed, values)


def one_of(values: Iterable[str]) -> Any:
    """For an option that is text, so that a slip is told what is accepted."""
    return completer(partial(_among, list(map(str, values))))


async def _saved(shelf: Shelf | None, table: TableContext, options: Any, typed: str) -> Pairs:
    user, guild, *_ = table.caller
    kind = shelf or options.kind or "creature"
    return matching(typed, await table.store.library.names(guild or 0, user, kind))


def saved_on(shelf: Shelf | None = None) -> Any:
    """The caller's saved things of one kind, or of the kind chosen in another option."""
    return completer(partial(_saved, shelf), verbatim)


def person(user: discord.User | None) -> int | None:
    if user and user.bot:
        raise Refusal("That is a bot, which cannot press buttons. Choose a person.")
    return user.id if user else None


async def _places(words: Iterable[str], table: TableContext, options: Any, typed: str) -> Pairs:
    """What has been typed comes first, so that Enter does not replace a square."""
    names = (creature.name for creature in table.view.creatures if not creature.dead)
    return list(dict.fromkeys([(typed, typed), *matching(typed, (*words, *names))]))


async def _storeys(table: TableContext, options: Any, typed: str) -> Pairs:
    return matching(typed, (storey.name for storey in table.view.storeys_by_id.values()))


async def _rulesets(table: TableContext, options: Any, typed: str) -> Pairs:
    return matching(as_a_key(typed) or "", RULESETS)


any_ruleset = completer(_rulesets, verbatim)
any_storey = completer(_storeys, verbatim)
any_place = completer(partial(_places, ()), verbatim)
any_way = completer(partial(_places, (*DIRECTIONS.values(), *VERTICAL)), verbatim)


def usual(key: str) -> Any:
    """The usual values of one of a creature's keys."""
    return one_of(suggest_values(build_creature({"name": "any"}), key))
