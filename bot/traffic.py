"""The work under way, shared out so that nobody's flood or upload holds up anybody else."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any
from weakref import WeakValueDictionary

from bot.rules.refusal import Refusal

RULINGS_AT_ONCE = 2
"""For each user. Their other commands wait, and so stand in no queue ahead of anyone else's."""
MOST_UNFINISHED = 12
"""For each user in each channel."""
UPLOADS_AT_ONCE = 2
"""In all. Each is held in memory, and may take a worker thread while it waits to be read."""


class Traffic:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()
        self._unfinished = Counter[tuple[int, int]]()
        self._lanes: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()
        self._uploaders: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._uploads = asyncio.Semaphore(UPLOADS_AT_ONCE)

    def admit(self, user: int, channel: int) -> None:
        """Count the current task as a user's until it ends, or refuse it as one too many."""
        seat, task = (user, channel), _current()
        if task in self._tasks:
            return
        if self._unfinished[seat] >= MOST_UNFINISHED:
            raise Refusal(
                "I am still on your earlier commands, so this one was not carried out. "
                "Send it again in a moment."
            )
        self._unfinished[seat] += 1
        self._tasks.add(task)
        task.add_done_callback(lambda _: self._release(seat, task))

    def _release(self, seat: tuple[int, int], task: asyncio.Task[Any]) -> None:
        self._tasks.remove(task)
        self._unfinished[seat] -= 1
        if not self._unfinished[seat]:
            del self._unfinished[seat]

    @asynccontextmanager
    async def lane(self, user: int) -> AsyncIterator[None]:
        async with self._lanes.setdefault(user, asyncio.Semaphore(RULINGS_AT_ONCE)):
            yield

    async def room_to_upload(self, user: int) -> None:
        """Wait for a place, which the current task then keeps. A user has one at a time."""
        for place in (self._uploaders.setdefault(user, asyncio.Lock()), self._uploads):
            await place.acquire()
            _current().add_done_callback(lambda _, place=place: place.release())  # type: ignore[misc]

    async def cleared(self, seconds: float) -> None:
        """Let what is under way finish, and after so long cancel it."""
        if self._tasks:
            for task in (await asyncio.wait(self._tasks, timeout=seconds))[1]:
                task.cancel()


def _current() -> asyncio.Task[Any]:
    task = asyncio.current_task()
    assert task
    return task
