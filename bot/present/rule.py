"""A rule as a channel plays it, or the list of rules."""

from bot.present.post import Post, in_rows, render, small
from bot.rules.games.book import Book, Clause
from bot.rules.model.ruleset import Ruleset
from bot.rules.rulebook import book_of
from bot.table.commands.rule import Explanation


def _line(clause: Clause, rules: Ruleset) -> str:
    house = "; a house rule here" if clause.only and clause.only[0] in rules.house_rules else ""
    return f"- {clause.text} *({clause.origin}{house})*"


def _contents(book: Book) -> list[str]:
    chapters = (f"**{title}:** {', '.join(topics)}" for title, topics in book.chapters.items())
    return [*chapters, "Ask for one like this: `/rule topic:cover`."]


@render.register
def _explanation(answer: Explanation) -> Post:
    book = book_of(answer.rules.plays)
    if answer.topic is None:
        lines = _contents(book)
    else:
        topic = book.topics[answer.topic]
        clauses = (_line(clause, answer.rules) for clause in topic.under(answer.rules))
        lines = [f"**{topic.title}**", *clauses]
    return Post("\n".join([*lines, small(answer.rules.title)]), in_rows(answer.buttons))
