"""Which worker does a channel's job: the one that has its fight in memory, unless it is held up."""

import asyncio
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from cachetools import LRUCache

from bot.table.store.writer import Statement
from bot.workers.inside import Job
from bot.workers.worker import Worker

T = TypeVar("T")

HELD_UP_SECONDS = 0.1
"""Behind a job that takes so long, it is likely quicker to start cold on another worker."""

_CHANNELS = 10_000


@dataclass(eq=False)
class _Queue:
    worker: Worker
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    length: int = 0
    began: float = 0
    """When its latest job did."""
    expected: float = 0
    """The seconds that the last job of the same channel took."""

    @property
    def held_up(self) -> bool:
        seconds = max(self.expected, time.monotonic() - self.began)
        return self.lock.locked() and seconds >= HELD_UP_SECONDS


class Pool:
    def __init__(self, workers: Iterable[Worker]) -> None:
        self._queues = [_Queue(worker) for worker in workers]
        self._homes = LRUCache[int, tuple[_Queue, float]](_CHANNELS)
        """For each channel, where its last job was done, and how long that took."""

    async def do(self, channel: int, job: Job[T]) -> tuple[T, list[Statement]]:
        queue, expected = self._homes.get(channel) or (None, 0)
        if not queue or queue.held_up:
            queue = self._shortest()
        while not await self._reached_front(queue):
            queue = self._shortest()
        queue.began, queue.expected = time.monotonic(), expected
        try:
            return await queue.worker.do(job)
        finally:
            self._homes[channel] = queue, time.monotonic() - queue.began
            queue.lock.release()

    def _shortest(self) -> _Queue:
        """Of equals, the one that has waited longest for work, so that channels are spread out."""
        return min(self._queues, key=lambda q: (q.held_up, q.length + q.lock.locked(), q.began))

    async def _reached_front(self, queue: _Queue) -> bool:
        """Take the queue's lock, or give up once it is held up and another is not."""
        loop = asyncio.get_running_loop()
        timer: asyncio.TimerHandle

        def look_round() -> None:
            nonlocal timer
            if queue.held_up and not self._shortest().held_up:
                patience.reschedule(0)
            else:
                timer = loop.call_later(HELD_UP_SECONDS / 2, look_round)

        timer = loop.call_later(HELD_UP_SECONDS / 2, look_round)
        queue.length += 1
        try:
            async with asyncio.timeout(None) as patience:
                return await queue.lock.acquire()
        except TimeoutError:
            return False
        finally:
            queue.length -= 1
            timer.cancel()

    def close(self) -> None:
        for queue in self._queues:
            queue.worker.close()
