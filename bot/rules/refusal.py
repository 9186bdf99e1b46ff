"""How anything in Fivefoot says no."""

from enum import StrEnum


class Reason(StrEnum):
    """Why the rules forbid a move."""

    BLOCKED = "blocked"
    CORNER = "corner"
    ENEMY = "enemy"
    OCCUPIED = "occupied"
    TOO_FAR = "too-far"
    SPENT = "spent"
    HAMPERED = "hampered"
    NOT_STRAIGHT = "not-straight"
    TOO_CLOSE = "too-close"
    CONDITION = "condition"
    TOO_NARROW = "too-narrow"
    NO_ROUTE = "no-route"


class Refusal(Exception):
    """A request that changes nothing. Its text is plain, and names the cause and the remedy."""


class Forbidden(Refusal):
    """A refusal by a rule of the game, which a GM may overrule.

    `rule` is a topic of the rulebook. `gets_to` names the farthest square of the route in
    which a creature that cannot pay for all of it could stop.
    """

    def __init__(self, reason: Reason, rule: str, text: str, gets_to: str | None = None) -> None:
        super().__init__(text)
        self.reason = reason
        self.rule = rule
        self.gets_to = gets_to
