"""The work under way, shared out so that nobody's flood or upload holds up anybody else."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Hashable
from contextlib import ExitStack
from itertools import count
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache, TTLCache

from bot.rules.refusal import Refusal

MOST_UNFINISHED = 8
"""For each user in each channel."""
BIG_UPLOAD = 2**20
DOUBLE_TAP_SECONDS = 2

T = TypeVar("T")


class Turns:
    """A queue in which a user has one place, however much they have asked for."""

    def __init__(self, one_for_all: bool = False) -> None:
        self._own: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._shared = [asyncio.Lock()] if one_for_all else []

    async def take(self, user: int) -> ExitStack:
        """Wait for a turn, which lasts until what is returned is closed."""
        with ExitStack() as turn:
            for gate in (self._own.setdefault(user, asyncio.Lock()), *self._shared):
                await gate.acquire()
                turn.callback(gate.release)
            return turn.pop_all()


class Ticket(NamedTuple):
    key: Hashable
    number: int


class Newest:
    """Jobs of which a newer one makes an older one pointless. Those of one key run one at a time,
    and one that is out of date when its turn comes is skipped."""

    def __init__(self) -> None:
        self._numbers = count()
        self._latest = LRUCache[Hashable, int](maxsize=10_000)
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self._running: set[asyncio.Future[Any]] = set()

    def next_number(self) -> int:
        """A place in the order, for a job whose key is not known yet."""
        return next(self._numbers)

    def enter(self, key: Hashable, number: int | None = None) -> Ticket:
        number = self.next_number() if number is None else number
        self._latest[key] = max(number, self._latest.get(key, number))
        return Ticket(key, number)

    def is_stale(self, ticket: Ticket) -> bool:
        return ticket.number < self._latest.get(ticket.key, ticket.number)

    def is_busy(self, ticket: Ticket) -> bool:
        lock = self._locks.get(ticket.key)
        return bool(lock and lock.locked())

    async def run(self, ticket: Ticket, job: Callable[[], Awaitable[T]]) -> T | None:
        """The job's result, or None if it is skipped.

        Neither a worker nor a request can be called back, so a job that has started keeps its
        turn to its end, even if its caller has stopped waiting.
        """
        lock = self._locks.setdefault(ticket.key, asyncio.Lock())
        await lock.acquire()
        if self.is_stale(ticket):
            lock.release()
            return None

        async def work() -> T:
            try:
                return await job()
            finally:
                lock.release()

        task = asyncio.create_task(work())
        self._running.add(task)
        task.add_done_callback(self._finish)
        return await asyncio.shield(task)

    def _finish(self, task: asyncio.Future[Any]) -> None:
        self._running.remove(task)
        if not task.cancelled():
            task.exception()  # If nobody is waiting any more, a failure is of no interest.


class Traffic:
    def __init__(self) -> None:
        self.keystrokes = Newest()
        """For each user and option."""
        self.edits = Newest()
        """For each message, what replaces it and what is attached to it."""
        self.marks = Newest()
        """For each post. They leave its picture alone, and so are not in line with `edits`."""
        self.tries: TTLCache[Hashable, bool] = TTLCache(10_000, DOUBLE_TAP_SECONDS)
        """By user, message and id, the buttons that have just rolled for something."""
        self._big_uploads = Turns(one_for_all=True)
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
