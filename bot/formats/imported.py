"""What every reader of a map gives back."""

from typing import NamedTuple

from bot.rules.scene import Scene


class Imported(NamedTuple):
    scene: Scene
    pictures: dict[str, bytes]
    """By digest."""
    notes: list[str]
    """Plain sentences for the GM alone: what was understood, and what was skipped."""
    draft: bool
    """The GM should check it before players see it."""
    names_rules: bool
    """The source chose a ruleset."""
