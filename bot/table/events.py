"""What a command did, as the log keeps it and the table is told."""

from enum import StrEnum

from bot.rules.frozen import Frozen


class Kind(StrEnum):
    NOTE = "note"
    QUIET = "quiet"
    """For the log alone."""
    DEED = "deed"
    """A move or other action, announced in full."""
    AMBUSH = "ambush"
    """A deed has provoked a creature that its player does not know of."""
    MARK = "mark"
    """Written on the post that announced a deed, and not announced."""
    ASIDE = "aside"
    """The same, and left out of the log, where another event says as much."""
    CUT = "cut"
    """Written on that post, and announced as well."""


class Event(Frozen):
    text: str
    """One plain sentence or a few, safe for all to read unless it is `secret`."""
    kind: Kind = Kind.NOTE
    deed: str | None = None
    secret: bool = False
    owner: int | None = None
    """A player who may know of it although it is secret."""
    pings: tuple[int, ...] = ()
    """Mentioned after the text. They complete a sentence that has no full stop."""
