"""What the rulebook is made of: topics, their clauses, and where each clause comes from."""

from enum import Flag, auto
from typing import NamedTuple

from bot.rules.model.ruleset import Ruleset


class Origin(Flag):
    NICHE = auto()
    POSITION = auto()
    PATHFINDER = auto()
    RULING = auto()

    def __str__(self) -> str:
        return ", ".join(_NAMES[origin] for origin in self)


N, M, P, R = Origin
_NAMES = {N: "Niche d20", M: "Movement And Position", P: "Pathfinder 1e", R: "our ruling"}


class Clause(NamedTuple):
    """One rule. If we have added anything to what was published, its origin says so."""

    origin: Origin
    text: str
    only: tuple[str, str] | None = None
    """The switch and the setting under which it holds, if it does not always."""

    def holds(self, rules: Ruleset) -> bool:
        return not self.only or getattr(rules, self.only[0]) == self.only[1]


class Topic:
    def __init__(self, title: str, *clauses: Clause, aliases: str = "") -> None:
        self.title = title
        self.clauses = clauses
        self.aliases = aliases.split(", ") if aliases else []

    def under(self, rules: Ruleset) -> list[Clause]:
        """The clauses that hold in a ruleset."""
        return [clause for clause in self.clauses if clause.holds(rules)]
