"""One worker: a process for a hosted bot, and a thread for a table that is played offline."""

import asyncio
import logging
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Protocol, TypeVar, cast

from bot.table.store.writer import Statement
from bot.workers import inside
from bot.workers.inside import Job

log = logging.getLogger(__name__)

T = TypeVar("T")

HUNG_SECONDS = 60
FORKS = sys.platform == "linux"
"""Workers that are forked from one server share its code, and are replaced in an instant."""


class WorkerLost(Exception):
    """It died or hung in the middle of a job, of which nothing has been written."""


class Worker(Protocol):
    async def do(self, job: Job[T]) -> tuple[T, list[Statement]]: ...

    def close(self) -> None: ...


class ProcessWorker:
    """An executor to itself, so that a channel can stay with it, and it can be killed alone."""

    def __init__(self, path: Path, modules: Sequence[str], prepare: Callable[[], None]) -> None:
        """The process imports the `modules`, and calls `prepare`, before its first job."""
        context = multiprocessing.get_context("forkserver" if FORKS else "spawn")
        if FORKS:
            context.set_forkserver_preload([__name__, *modules])
        # A folder called `bot`, where the bot was started, must not be imported.
        os.environ["PYTHONSAFEPATH"] = "1"
        begin = partial(_begin_process, path, modules, prepare)
        self._new_executor = partial(ProcessPoolExecutor, 1, context, begin)
        self._start()

    def _start(self) -> None:
        others = set(multiprocessing.active_children())
        self._executor: Executor = self._new_executor()
        self._executor.submit(int)  # It has no process until it has a job.
        self._processes = set(multiprocessing.active_children()) - others

    def _replace(self, why: str) -> None:
        log.warning("A worker %s, and is replaced", why)
        self.close()
        self._start()

    async def do(self, job: Job[T]) -> tuple[T, list[Statement]]:
        """Raises `WorkerLost`, or whatever the job raises."""
        submit = asyncio.get_running_loop().run_in_executor
        try:
            working = submit(self._executor, inside.work, job)
        except BrokenExecutor:
            self._replace("died while it was idle")
            working = submit(self._executor, inside.work, job)
        try:
            return await asyncio.wait_for(working, HUNG_SECONDS)
        except (BrokenExecutor, TimeoutError) as error:
            self._replace("hung" if isinstance(error, TimeoutError) else "died")
            raise WorkerLost from error

    def close(self) -> None:
        """It writes nothing, so it has nothing to finish."""
        for process in self._processes:
            process.kill()
        self._executor.shutdown()


def _begin_process(path: Path, modules: Sequence[str], prepare: Callable[[], None]) -> None:
    # A Ctrl-C reaches the workers too, but the bot still needs them for what is under way.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_bot, daemon=True).start()
    for name in modules:
        import_module(name)
    prepare()
    inside.begin(path, dice=None)


def _end_with_the_bot() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


class ThreadWorker:
    """It can share dice and a clock. Jobs are pickled all the same, to behave as they do hosted."""

    def __init__(self, path: Path, dice: Random | None = None) -> None:
        self._executor = ThreadPoolExecutor(1, "worker", partial(inside.begin, path, dice))

    async def do(self, job: Job[T]) -> tuple[T, list[Statement]]:
        loop = asyncio.get_running_loop()
        return _copied(await loop.run_in_executor(self._executor, inside.work, _copied(job)))

    def close(self) -> None:
        self._executor.submit(inside.end)
        self._executor.shutdown()


def _copied(value: T) -> T:
    return cast(T, pickle.loads(pickle.dumps(value)))
