"""What a worker keeps, and how it does a job. It does one at a time."""

import asyncio
import threading
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from random import Random
from typing import TypeVar

from bot.present.narration import narrate
from bot.table.referee import Referee
from bot.table.store import Store
from bot.table.store.deferred import Deferred
from bot.table.store.writer import Statement
from bot.workers.memory import return_gaps

T = TypeVar("T")
Job = Callable[[Referee], Awaitable[T]]
"""It must pickle, as a `partial` of a module's function does, and so must what it returns."""

_LONG_SECONDS = 0.2


class _Worker(threading.local):
    database: Deferred
    referee: Referee
    loop: asyncio.AbstractEventLoop


_worker = _Worker()


def begin(path: Path, dice: Random | None) -> None:
    _worker.database = Deferred(path)
    _worker.referee = Referee(Store(_worker.database), narrate, dice)
    _worker.loop = asyncio.new_event_loop()


def work(job: Job[T]) -> tuple[T, list[Statement]]:
    """The job's result, and what it has to write. Until that is committed, it has done nothing."""
    started, statements = time.thread_time(), list[Statement]()
    _worker.database.statements = statements
    try:
        return _worker.loop.run_until_complete(job(_worker.referee)), statements
    finally:
        _worker.database.statements = []
        if time.thread_time() - started > _LONG_SECONDS:
            return_gaps()


def end() -> None:
    _worker.loop.close()
    _worker.database.close()
