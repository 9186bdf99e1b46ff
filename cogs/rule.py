"""`/rule`."""

from collections.abc import Collection
from typing import Any

from discord import app_commands

import bot.present.rule  # noqa: F401 (it registers the presenter)
from bot.client import Fivefoot, Interaction
from bot.rules.rulebook import NAMES, book_of
from bot.rules.words import fold
from bot.table.commands.rule import ExplainRule
from bot.table.context import TableContext
from cogs.replies import Cog, run
from cogs.suggestions import completer, matching


async def _topics(table: TableContext, options: Any, typed: str) -> list[tuple[str, str]]:
    """Each matching topic once, with the word that matched if its title does not show it."""
    labels: dict[str, str] = {}
    book = book_of((await table.rules()).plays)
    for name, _ in matching(typed, book.names):
        title = book.topics[book.names[name]].title
        labels.setdefault(title, title if fold(typed) in fold(title) else f"{title}: {name}")
    return [(label, title) for title, label in labels.items()]


def _without_word(text: str, names: Collection[str]) -> str:
    """The title alone, if the text is a label that has the word that matched after its title."""
    title, _, word = text.rpartition(": ")
    return title if title in NAMES and word in NAMES else text


class Rules(Cog):
    @app_commands.command(description="A rule as this channel plays it, and where it comes from")
    @app_commands.describe(topic="Such as cover, prone or mounts. Leave it out for a list")
    @app_commands.autocomplete(topic=completer(_topics, _without_word))
    async def rule(self, interaction: Interaction, topic: str | None = None) -> None:
        await run(interaction, ExplainRule(topic=topic))


async def setup(bot: Fivefoot) -> None:
    await bot.add_cog(Rules())
