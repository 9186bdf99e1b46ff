"""Each game's rules in words, with those that all share. `/rule` and docs/rules*.md quote this."""

from dataclasses import replace
from functools import cache

from bot.rules.games.book import Book
from bot.rules.games.game import Game
from bot.rules.games.stored import PLAYED
from bot.rules.games.two_actions import TWO_ACTIONS
from bot.rules.refusal import Refusal
from bot.rules.rulebook.rulings import RULINGS
from bot.rules.rulebook.topics import CHAPTERS
from bot.rules.words import fold, pick, quoted


@cache
def book_of(game: Game) -> Book:
    """The whole of what a table of this game can look up."""
    rulings = {game.book.citations[name]: clauses for name, clauses in RULINGS.items()}
    chapters = {
        title: {key: t.having([*t.clauses, *rulings.get(key, ())]) for key, t in topics.items()}
        for title, topics in game.book.chapters.items()
    }
    for title, topics in CHAPTERS.items():
        chapters.setdefault(title, {}).update(topics)
    return replace(game.book, chapters=chapters)


# These are of all games. Of two that use one name, the first has it.
_BOOKS = [book_of(game) for game in reversed(PLAYED)]
SWITCHES = {name: switch for book in _BOOKS for name, switch in book.switches.items()}
TOPICS = {key: topic for book in _BOOKS for key, topic in book.topics.items()}
NAMES = {name: key for book in _BOOKS for name, key in book.names.items()}


def look_up(name: str, game: Game = TWO_ACTIONS) -> str:
    """The key of the topic that a user has named, or a refusal that offers the nearest."""
    book, wanted = book_of(game), fold(name)
    if key := next((key for each, key in book.citations.items() if fold(each) == wanted), None):
        return key
    if foreign := next((key for each, key in NAMES.items() if fold(each) == wanted), None):
        lack = f"There is no rule called {quoted(name)} in {game.words.title}."
        raise Refusal(f"{lack} {_advice(game, foreign)}")
    return pick(name, book.names, "rule")


def _advice(game: Game, foreign: str) -> str:
    """For one who has asked for a topic of another game."""
    book = book_of(game)
    for action, instead in game.words.instead.items():
        if action == foreign:
            return instead
    if nearest := book.citations.get(foreign) or book.citations.get(TOPICS[foreign].title):
        return f"Try /rule topic:{nearest}."
    return "For a list, use /rule with no topic."
