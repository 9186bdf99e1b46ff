"""Writing a clause once for both editions, or for one of them."""

from bot.rules.games.book import Clause, Origin, R

S = Origin.SRD_5_1 | Origin.SRD_5_2
"""Whichever of them is the table's."""
EDITION = "edition"


def in_2014(origin: Origin, text: str) -> Clause:
    return Clause(origin, text, (EDITION, "2014"))


def in_2024(origin: Origin, text: str) -> Clause:
    return Clause(origin, text, (EDITION, "2024"))


def on_the_grid(text: str) -> list[Clause]:
    """SRD 5.1 has no rules for squares, so there we borrow those of the other."""
    return [in_2014(R, text), in_2024(S, text)]
