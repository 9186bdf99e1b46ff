"""What a game's rulebook is made of: topics, their clauses, and where each clause comes from."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Flag, auto
from typing import TYPE_CHECKING, NamedTuple

from bot.rules.frozen import derived

if TYPE_CHECKING:
    from bot.rules.model.ruleset import Ruleset


class Origin(Flag):
    NICHE = auto()
    POSITION = auto()
    NICHE_SITE = auto()
    PATHFINDER = auto()
    SRD_5_1 = auto()
    SRD_5_2 = auto()
    RULING = auto()

    def __str__(self) -> str:
        return ", ".join(_NAMES[origin] for origin in self)


N, M, P, R = Origin.NICHE, Origin.POSITION, Origin.PATHFINDER, Origin.RULING
_NAMES = {
    N: "Niche d20",
    M: "Movement And Position",
    Origin.NICHE_SITE: "Niche d20's site",
    P: "Pathfinder 1e",
    Origin.SRD_5_1: "SRD 5.1",
    Origin.SRD_5_2: "SRD 5.2.1",
    R: "our ruling",
}


class Clause(NamedTuple):
    """One rule. If we have added anything to what was published, its origin says so."""

    origin: Origin
    text: str
    only: tuple[str, str] | None = None
    """The switch and the setting under which it holds, if it does not always."""

    def holds(self, rules: Ruleset) -> bool:
        return not self.only or getattr(rules, self.only[0]) == self.only[1]


def _names(text: str) -> list[str]:
    return text.split(", ") if text else []


class Topic:
    def __init__(self, title: str, *clauses: Clause, aliases: str = "", cited_as: str = "") -> None:
        """`cited_as` has other games' words by which the engine refers to it. None is offered."""
        self.title = title
        self.clauses = clauses
        self.aliases = _names(aliases)
        self.cited_as = _names(cited_as)

    def under(self, rules: Ruleset) -> list[Clause]:
        """The clauses that hold in a ruleset."""
        return [clause for clause in self.clauses if clause.holds(rules)]

    def having(self, clauses: Iterable[Clause], aliases: str | None = None) -> Topic:
        aliases = ", ".join(self.aliases) if aliases is None else aliases
        return Topic(self.title, *clauses, aliases=aliases, cited_as=", ".join(self.cited_as))

    def amended(
        self, changes: Mapping[str, Clause | None], *more: Clause, aliases: str | None = None
    ) -> Topic:
        """With some clauses replaced or dropped. Each is named by words that it alone has."""
        clauses: list[Clause | None] = [*self.clauses, *more]
        for words, new in changes.items():
            [index] = (n for n, clause in enumerate(self.clauses) if words in clause.text)
            clauses[index] = new
        return self.having(filter(None, clauses), aliases)


class Switch:
    """What each setting of a switch of a `Ruleset` means at the table."""

    def __init__(self, title: str, meanings: dict[str, tuple[Origin, str]]) -> None:
        self.title = title
        self.origins = {setting: origin for setting, (origin, _) in meanings.items()}
        self.settings = {setting: text for setting, (_, text) in meanings.items()}

    def clauses(self, name: str) -> list[Clause]:
        return [Clause(self.origins[key], text, (name, key)) for key, text in self.settings.items()]


@dataclass(frozen=True)
class Book:
    chapters: Mapping[str, Mapping[str, Topic]]
    switches: Mapping[str, Switch]
    notice: Sequence[str] = ()
    """The paragraphs that the licence of its source asks for."""

    @derived
    def topics(self) -> dict[str, Topic]:
        return {key: topic for chapter in self.chapters.values() for key, topic in chapter.items()}

    @derived
    def names(self) -> dict[str, str]:
        """The key of a topic, by each thing that its players can call it."""
        topics = self.topics.items()
        return {name: key for key, topic in topics for name in (topic.title, *topic.aliases, key)}

    @derived
    def citations(self) -> dict[str, str]:
        """The same, and by each thing that the engine can."""
        cited = {name: key for key, topic in self.topics.items() for name in topic.cited_as}
        return cited | self.names

    def settled(self, settings: Mapping[str, str], credit: Callable[[Origin], Origin]) -> Book:
        """For a game in which some settings are fixed, and which has its own name for a source."""

        def clauses(topic: Topic) -> Iterable[Clause]:
            for origin, text, only in topic.clauses:
                if not only or only[0] not in settings:
                    yield Clause(credit(origin), text, only)
                elif settings[only[0]] == only[1]:
                    yield Clause(credit(origin), text)

        chapters = {
            title: {key: topic.having(clauses(topic)) for key, topic in topics.items()}
            for title, topics in self.chapters.items()
        }
        return replace(self, chapters=chapters)
