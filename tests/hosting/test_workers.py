"""A worker process that dies or hangs costs one command, and loses nothing."""

import asyncio
import os
import signal
import threading
import time
from contextlib import closing, suppress
from functools import partial

import psutil
import pytest

from bot.rules.refusal import Refusal
from bot.table.command import Caller
from bot.table.commands.encounter.life_cycle import Start
from bot.table.commands.turn import Next
from bot.table.store import Store
from bot.workers.dispatcher import Dispatcher
from bot.workers.pool import Pool
from bot.workers.worker import ProcessWorker, ThreadWorker, WorkerLost
from tests.support.stand_in import Process
from tests.support.stand_in.server import GIVE_UP_SECONDS

GM = Caller(11, 1, 1)


async def _pid(referee):
    return os.getpid()


async def _next_round_and_then(mishap, referee):
    await referee.handle(GM, Next())
    mishap()


async def test_a_worker_can_be_started_as_on_windows_and_macos(database, monkeypatch):
    monkeypatch.setattr("bot.workers.worker.FORKS", False)
    async with Store.open(database) as store:
        with closing(Pool([ProcessWorker(database, [], int)])) as pool:
            mail = await Dispatcher(store, pool).handle(GM, Start(size="5x5"))
        assert (await store.fights.latest(GM.channel)).key == mail.fight


async def test_nothing_of_a_lost_job_is_kept_and_the_next_is_done(database, monkeypatch):
    async with Store.open(database) as store:
        with closing(Pool([ProcessWorker(database, [__name__], int)])) as pool:
            dispatcher = Dispatcher(store, pool)
            await dispatcher.handle(GM, Start(size="5x5"))
            with pytest.raises(WorkerLost):
                await dispatcher.ask(GM, partial(_next_round_and_then, partial(os._exit, 9)))

            hung = psutil.Process(await dispatcher.ask(GM, _pid))
            with monkeypatch.context() as patch, pytest.raises(WorkerLost):  # noqa: PT012
                patch.setattr("bot.workers.worker.HUNG_SECONDS", 0.1)
                await dispatcher.ask(GM, partial(_next_round_and_then, partial(time.sleep, 60)))
            assert not hung.is_running()

            await dispatcher.handle(GM, Next())
        assert (await store.fights.latest(GM.channel)).encounter.round == 2


async def test_a_worker_forgets_a_change_that_was_never_committed(database):
    """Another's change then takes the same revision's number."""
    async with Store.open(database) as store:
        with closing(Pool([ThreadWorker(database)])) as pool:
            dispatcher = Dispatcher(store, pool)
            await dispatcher.handle(GM, Start(size="5x5"))
            _, statements = await pool.do(GM.channel, partial(_next_round_and_then, int))
            fight = await store.fights.latest(GM.channel)
            other = fight._replace(revision=2, encounter=fight.encounter.but(round=7))
            await store.fights.append(other, GM.user, [], {})
            assert statements
            await dispatcher.handle(GM, Next())
        assert (await store.fights.latest(GM.channel)).encounter.round == 8


async def test_of_two_changes_to_one_revision_the_second_is_refused(database):
    async with Store.open(database) as store:
        with closing(Pool(ThreadWorker(database) for _ in range(2))) as pool:
            dispatcher = Dispatcher(store, pool)
            await dispatcher.handle(GM, Start(size="5x5"))
            job = partial(_next_round_and_then, _meet)
            ends = await asyncio.gather(
                *(dispatcher.do(channel, job) for channel in (2, 3)), return_exceptions=True
            )
        assert sum(isinstance(end, Refusal) for end in ends) == 1
        assert (await store.fights.latest(GM.channel)).encounter.round == 2


_BOTH = threading.Barrier(2)


def _meet():
    _BOTH.wait(GIVE_UP_SECONDS)


async def test_the_bot_outlives_its_workers_and_they_do_not_outlive_it(discord, database):
    async with Process.start(discord, database) as bot:
        await discord.say(GM.user, "/encounter start sample:mill")
        for worker in bot.workers():
            worker.kill()
        await _gone(bot.workers())
        # One that has only just died may be given a job before that is noticed.
        while "cut short" in (moved := await discord.say(GM.user, "/move who:Rogue to:F7")).text:
            pass
        assert "F7" in moved.text
        family = bot.family()
        await bot.stop(signal.SIGKILL)
    await _gone(family)


async def _gone(processes):
    def lives(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() != psutil.STATUS_ZOMBIE

    async with asyncio.timeout(GIVE_UP_SECONDS):
        while any(map(lives, processes)):  # noqa: ASYNC110 (they are not our children)
            await asyncio.sleep(0.01)
