"""The work under way, shared out so that nobody's flood or upload holds up anybody else."""

import asyncio
from collections import Counter
from contextlib import ExitStack
from typing import Any
from weakref import WeakValueDictionary

from bot.rules.refusal import Refusal

MOST_UNFINISHED = 12
"""For each user in each channel."""
BIG_UPLOAD = 2**20


class Turns:
    """A queue in which a user has only so many places, however much they have asked for."""

    def __init__(self, each: int, in_all: int | None = None) -> None:
        self._each = each
        self._own: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()
        self._shared = [asyncio.Semaphore(in_all)] if in_all else []

    async def take(self, user: int) -> ExitStack:
        """Wait for a turn, which lasts until what is returned is closed."""
        with ExitStack() as turn:
            for gate in (self._own.setdefault(user, asyncio.Semaphore(self._each)), *self._shared):
                await gate.acquire()
                turn.callback(gate.release)
            return turn.pop_all()


class Traffic:
    def __init__(self) -> None:
        self.rulings = Turns(each=2)
        """Two, so that a user's long import leaves them one for other things."""
        self.suggestions = Turns(each=1)
        self.drawings = Turns(each=1, in_all=1)
        """More threads would take time from the event loop, and so from the text of answers."""
        self._big_uploads = Turns(each=1, in_all=1)
        self._unfinished = Counter[tuple[int, int]]()
        self._tasks: set[asyncio.Task[Any]] = set()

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

    async def room_to_upload(self, user: int, size: int) -> None:
        """A big file is in memory until the current task ends, so only one is fetched at a time."""
        if size >= BIG_UPLOAD:
            turn = await self._big_uploads.take(user)
            _current().add_done_callback(lambda _: turn.close())

    async def cleared(self, seconds: float) -> None:
        """Let what is under way finish, and after so long cancel it."""
        if self._tasks:
            for task in (await asyncio.wait(self._tasks, timeout=seconds))[1]:
                task.cancel()


def _current() -> asyncio.Task[Any]:
    task = asyncio.current_task()
    assert task
    return task
