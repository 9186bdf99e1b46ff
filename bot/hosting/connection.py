"""The client as it is on real Discord, whose gateway drops, refuses and replays."""

import asyncio
import logging
import time
from collections import deque
from typing import Any

import aiohttp

from bot.client import MAYBE_LATE, Fivefoot, Interaction
from bot.settings import Settings
from bot.workers.dispatcher import Dispatcher

log = logging.getLogger(__name__)

LONGEST_PAUSE = 30
"""discord.py gives a connection to the gateway 60 s in all."""
LATE_SECONDS = 2
SPARE_LOG_INS = 50
_LATELY_SECONDS = 600


def pause_after(failures: int) -> float:
    """Seconds to wait before another try."""
    return min(2.0 ** min(failures - 1, 10), LONGEST_PAUSE) if failures else 0


class HostedBot(Fivefoot):
    def __init__(self, dispatcher: Dispatcher, settings: Settings) -> None:
        trace = aiohttp.TraceConfig()
        trace.on_request_start.append(self._back_off)
        super().__init__(dispatcher, settings.shard_count, settings.shard_ids, trace)
        self.has_connected = False
        self._fruitless = 0
        """Connections to the gateway since the last that came to anything."""
        self._away: set[int] = set()
        self._lags = deque[tuple[float, float]](maxlen=32)
        """When each of the latest interactions arrived, and how long it took to."""

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        """A listener would hear of an interaction only after its command had started."""
        if event == "interaction":
            args[0].extras[MAYBE_LATE] = self._may_be_late(args[0])
        elif event == "shard_disconnect":
            self._away.add(args[0])
        elif event in ("shard_connect", "shard_resumed"):
            self._away.discard(args[0])
            self.has_connected, self._fruitless = True, 0
        super().dispatch(event, *args, **kwargs)

    def _may_be_late(self, interaction: Interaction) -> bool:
        """Whether it is being replayed, or took longer to arrive than others have lately.

        The host's clock may be wrong, so a lag means something only beside another.
        """
        now = time.monotonic()
        self._lags.append((now, lag := now - interaction.created_at.timestamp()))
        least = min(other for at, other in self._lags if now - at < _LATELY_SECONDS)
        shard = ((interaction.guild_id or 0) >> 22) % (self.shard_count or 1)
        return shard in self._away or lag - least > LATE_SECONDS

    async def _back_off(
        self, session: aiohttp.ClientSession, context: Any, request: aiohttp.TraceRequestStartParams
    ) -> None:
        """discord.py dials a gateway that hangs up before HELLO again at once, without end."""
        if request.url.scheme in ("ws", "wss"):
            self._fruitless += 1
            await asyncio.sleep(pause_after(self._fruitless - 1))

    async def spare_log_ins(self) -> None:
        """Discord resets a token that uses up its log-ins for the day. So once half have gone, as
        they do when a supervisor restarts a bot that cannot run, spread the rest over the day."""
        limit = await self.fetch_session_start_limits()
        if limit.remaining < limit.total / 2:
            shards = len(self.shard_ids or ()) or self.shard_count or 1
            starts = max((limit.remaining - SPARE_LOG_INS) // shards, 1)
            seconds = limit.reset_after / 1000 / starts
            log.warning("%d log-ins are left today, so I wait %.0f s", limit.remaining, seconds)
            await asyncio.sleep(seconds)
