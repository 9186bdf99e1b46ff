"""How much a reader takes in, and what a reader of maps gives back."""

from typing import NamedTuple

from bot.rules.model.names import MAX_NAME
from bot.rules.model.scene import Scene
from bot.rules.refusal import Refusal
from bot.rules.turns.progress import Progress
from bot.rules.words import quoted

MAX_UPLOAD = 50 * 2**20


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
    progress: Progress | None = None
    """It was exported in the middle of a fight."""


def scene_name(text: str, notes: list[str]) -> str:
    """A name that a scene can have. If it had to be shortened, that is noted."""
    name = " ".join(text.split()) or "Encounter"
    if len(name.strip("\u200c\u200d")) > MAX_NAME:
        name = name[: MAX_NAME - 1] + "…"
        notes.append(f"The scene's name was shortened to {quoted(name)}.")
    return name


def check_upload_size(size: int) -> None:
    """Refuses an upload by its length in bytes, which is known before it is downloaded."""
    if not size:
        raise Refusal("That file is empty. Save it again, and upload that.")
    if size > MAX_UPLOAD:
        raise Refusal(
            f"That file is over {MAX_UPLOAD // 2**20} MiB. Export it at a lower resolution."
        )
