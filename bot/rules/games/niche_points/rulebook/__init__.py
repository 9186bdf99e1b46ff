"""The rules in words: the site's, and the usual game's wherever the bot plays by those."""

from collections.abc import Collection, Mapping

from bot.rules.games.book import Book, M, N, Origin, P, R
from bot.rules.games.niche_points.rulebook import amendments, turn
from bot.rules.games.niche_points.rulebook.sources import SWITCHES, S
from bot.rules.games.two_actions.rulebook import BOOK

_LACKING = {"step", "withdraw", "spring attack", "attack on the move", "stand still", "step up"}
_REPLACED = {*_LACKING, *turn.TOPICS, "full attack", "full round"}
_CREDITS = {N: S, M: R, P: P | R}
"""Niche's movement page is part of its site. To borrow from anywhere else is our ruling."""


def _credit(origin: Origin) -> Origin:
    credit = Origin(0)
    for source in origin:
        credit |= _CREDITS.get(source, source)
    return credit


def book_with(settings: Mapping[str, str], switches: Collection[str]) -> Book:
    """Of the `settings`, only the `switches` can be changed."""
    chapters = {
        title: {
            key: amendments.TOPICS.get(key, topic)
            for key, topic in topics.items()
            if key not in _REPLACED
        }
        for title, topics in BOOK.chapters.items()
    }
    chapters["The turn"] = turn.TOPICS | chapters["The turn"]
    fixed = {name: setting for name, setting in settings.items() if name not in switches}
    return Book(chapters, {name: SWITCHES[name] for name in switches}).settled(fixed, _credit)
