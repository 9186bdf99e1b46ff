"""The pulse: a file that a working bot keeps touching, and that `fivefoot health` looks at."""

import time
from pathlib import Path

from bot.settings import Settings

BEAT_SECONDS = 10
STALE_SECONDS = 60


def pulse_of(settings: Settings) -> Path:
    """Processes that share a database hold different shards, so each has its own file."""
    shard = f".{settings.shard_ids[0]}" if settings.shard_ids else ""
    return settings.database.with_name(f"{settings.database.name}{shard}.pulse")


def ailment(settings: Settings) -> str | None:
    """What is wrong, or None for a healthy bot."""
    try:
        silent = time.time() - pulse_of(settings).stat().st_mtime
    except FileNotFoundError:
        return f"No bot is connected to Discord with the database {settings.database}."
    if silent > STALE_SECONDS:
        return f"The bot has not reached both Discord and its database for {silent:.0f} s."
    return None
