"""The work under way, shared out so that nobody's flood or upload holds up anybody else."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Hashable
from contextlib import ExitStack
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.rules.refusal import Refusal

MOST_UNFINISHED = 8
"""For each user in each channel."""
BIG_UPLOAD = 2**20
FLOOD, FLOOD_SECONDS = 3, 0.5
"""It is a flood when so many commands are unfinished, and they have cost so much CPU time.

Someone who taps the arrows quickly gets to the first, but not to the second.
"""

T = TypeVar("T")


@dataclass
class Tab:
    """What a user has asked for since they last had nothing under way."""

    unfinished: int = 0
    seconds: float = 0
    overran: bool = False
    """They have sent more than `MOST_UNFINISHED`, which is a flood whatever it has cost."""

    @property
    def flooding(self) -> bool:
        return self.unfinished >= FLOOD and (self.overran or self.seconds >= FLOOD_SECONDS)


current_tab: ContextVar[Tab | None] = ContextVar("current_tab", default=None)
"""That of the user for whom a task works."""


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

        Neither a thread nor a request can be called back, so a job that has started keeps its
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
        self.rulings = Turns(each=2)
        """Two, so that a user's long import leaves them one for other things."""
        self.keystrokes = Newest()
        """For each user and option."""
        self.announcements = Turns(each=1)
        """For each channel, so that its posts are worded in the order of their verdicts."""
        self._drawings = Turns(each=1, in_all=4)
        self._big_drawings = Turns(each=1, in_all=1)
        self._flooders_drawings = Turns(each=1, in_all=1)
        self.edits = Newest()
        """For each message, what replaces it and what is attached to it."""
        self.marks = Newest()
        """For each post. They leave its picture alone, and so are not in line with `edits`."""
        self._big_uploads = Turns(each=1, in_all=1)
        self._unfinished = Counter[tuple[int, int]]()
        self._tabs = defaultdict[int, Tab](Tab)
        self._tasks: set[asyncio.Task[Any]] = set()

    def admit(self, user: int, channel: int) -> None:
        """Count the current task as a user's until it ends, or refuse it as one too many."""
        seat, task = (user, channel), _current()
        if task in self._tasks:
            return
        if self._unfinished[seat] >= MOST_UNFINISHED:
            self._tabs[user].overran = True
            raise Refusal(
                "I am still on your earlier commands, so this one was not carried out. "
                "Send it again in a moment."
            )
        self._unfinished[seat] += 1
        self._tabs[user].unfinished += 1
        current_tab.set(self._tabs[user])
        self._tasks.add(task)
        task.add_done_callback(lambda _: self._release(seat, task))

    def _release(self, seat: tuple[int, int], task: asyncio.Task[Any]) -> None:
        self._tasks.remove(task)
        self._unfinished[seat] -= 1
        if not self._unfinished[seat]:
            del self._unfinished[seat]
        user, _ = seat
        self._tabs[user].unfinished -= 1
        if not self._tabs[user].unfinished:
            del self._tabs[user]

    async def turn_to_draw(self, user: int, big: bool) -> ExitStack:
        """Few draw at once, since more would take memory, and time from the event loop.

        Those that will have to rest do not keep the others waiting.
        """
        if (tab := current_tab.get()) and tab.flooding:
            return await self._flooders_drawings.take(user)
        return await (self._big_drawings if big else self._drawings).take(user)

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
