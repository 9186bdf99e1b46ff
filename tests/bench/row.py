"""A line of a script to time, and what must come of it."""

import re
from enum import Flag, auto
from string import Template
from typing import NamedTuple


class Outcome(Flag):
    MADE = auto()
    """The channel's fight has changed."""
    PREVIEWED = auto()
    """Nothing has changed, and Confirm is offered."""
    REFUSED = auto()
    ANSWERED = auto()
    """Any other reply that leaves the fight as it was."""
    SUGGESTED = auto()


class Row(NamedTuple):
    line: str
    """The line that is timed. `$name` is one of the scene's marks."""
    outcome: Outcome
    says: str
    """A pattern for the reply, so that one of the right kind but the wrong cause does not pass."""
    after: str = ""
    """Lines that are played first, and not timed."""
    drawn: bool = False
    """The reply must have a picture or a file."""
    target: int = 0
    """The most that it may cost, in plain moves, if it brings its own board."""
    not_on: str = ""
    """A board on which it cannot be played."""

    @property
    def name(self):
        before = self.after.splitlines()[-2:]
        return f"{self.line} (after {', '.join(before)})" if before else self.line

    @property
    def autocomplete(self):
        return ": ?/" in self.line

    def script(self, marks):
        return Template(f"{self.after}\n{self.line}").substitute(marks).strip().splitlines()

    def is_said_in(self, text):
        return bool(re.search(self.says, text))

    def fault(self, replies, changed):
        """How the replies differ from what the row claims, if they do."""
        outcome = outcome_of(replies, changed)
        if outcome is None or outcome not in self.outcome:
            return f"{outcome and outcome.name}, not {self.outcome.name}: {replies.text[:300]!r}"
        if not self.is_said_in(replies.text):
            return f"no {self.says!r} in {replies.text[:300]!r}"
        if self.drawn and not replies.files:
            return "no picture or file"
        return None


def outcome_of(replies, changed):
    if not replies:
        return None
    if changed:
        return Outcome.MADE
    if replies.choices:
        return Outcome.SUGGESTED
    if replies.text.startswith("🚫"):
        return Outcome.REFUSED
    return Outcome.PREVIEWED if "Confirm" in replies.buttons else Outcome.ANSWERED
