"""A database that is full, locked, damaged or too new gives a clear message, and loses nothing."""

import asyncio
import sqlite3
from contextlib import closing

import psutil
import pytest

from bot.table.store import StorageError, Store
from tests.hosting.stored import fight_in, query, square_of
from tests.support.stand_in import Process

GM = 11
MOVE = "gm: /move who:Rogue to:F7"


@pytest.fixture
async def mill(table):
    await table.play("gm: /encounter start sample:mill")
    return table


async def test_a_full_database_refuses_a_change_and_takes_it_later(mill):
    database = mill.store.database
    await database.configure("max_page_count=1")  # It cannot go below the present size.
    with mill.expect_error("the disk is full"):
        for _ in range(100):
            before = await mill.fight()
            if "Nothing has changed" in (replies := await mill.play("gm: /turn next")).text:
                break
    assert "the disk is full" in replies.private.text
    assert not replies.public
    assert await mill.fight() == before
    assert "Rogue" in (await mill.play("gm: /status")).text
    await database.configure("max_page_count=100000")
    await mill.play("gm: /turn next\nrestart")
    assert (await mill.encounter()).round == before.encounter.round + 1


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs limits on another process")
async def test_the_process_outlives_writes_that_the_system_refuses(discord, database):
    async with Process.start(discord, database) as bot:
        opened = await discord.say(GM, "/encounter start sample:mill")
        await discord.until(lambda: opened.drawn)
        process = psutil.Process(bot.child.pid)
        roomy = process.rlimit(psutil.RLIMIT_FSIZE)
        log = database.with_name(f"{database.name}-wal")
        process.rlimit(psutil.RLIMIT_FSIZE, (log.stat().st_size + 5000, roomy[1]))
        refused = await discord.say(GM, "/move who:Wolf to:L6")
        process.rlimit(psutil.RLIMIT_FSIZE, roomy)
        await discord.say(GM, "/move who:Rogue to:F7")
    assert "the disk is full" in refused.text
    assert not refused.public
    assert [await square_of(database, name) for name in ("Rogue", "Wolf")] == ["F7", "L8"]
    assert query(database, "PRAGMA integrity_check") == [("ok",)]


async def test_a_locked_database_can_be_read_and_takes_the_change_later(mill):
    before = await mill.fight()
    with closing(sqlite3.connect(mill.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        with mill.expect_error("locked"):
            replies = await mill.play(MOVE)
        assert "Round 1" in (await mill.play("gm: /log")).text
    assert "another program has the database locked. Nothing has changed" in replies.private.text
    assert "⏳" not in replies.text
    assert await mill.fight() == before
    assert "F7" in (await mill.play(MOVE)).public.text


async def test_a_damaged_fight_is_named_as_such_and_other_channels_play_on(mill):
    query(mill.database, "UPDATE history SET snapshot = substr(snapshot, 1, 40)")
    await mill.play("restart")
    with mill.expect_error("damaged"):
        assert "the database file is damaged" in (await mill.play(MOVE)).private.text
    replies = await mill.play(f"channel other\ngm: /encounter start sample:mill\n{MOVE}")
    assert "F7" in replies.public.text


def _smash_a_page(database):
    [(page,)] = query(database, "SELECT rootpage FROM sqlite_master WHERE name = 'history'")
    with database.open("r+b") as file:
        file.seek(4096 * (page - 1))
        file.write(b"\xff" * 4096)


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (_smash_a_page, "is damaged"),
        (lambda database: database.write_text("Dear diary" * 50), "is not a database"),
        (lambda database: query(database, "PRAGMA user_version=99"), "newer version"),
        (lambda database: query(database, "PRAGMA application_id=7"), "some other program"),
    ],
)
async def test_the_bot_will_not_start_on_a_file_it_might_harm(discord, database, spoil, told):
    await fight_in(database)
    spoil(database)
    before = database.read_bytes()
    status, output = await Process.finish(discord, database, "run")
    [line] = output.splitlines()
    assert (status, told in line, str(database) in line) == (1, True, True), line
    assert database.read_bytes() == before


async def test_a_database_locked_at_the_start_is_named_as_such(database):
    await fight_in(database)
    with closing(sqlite3.connect(database)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StorageError, match="locked"):
            await fight_in(database)


async def test_several_can_create_the_database_at_once(tmp_path):
    for attempt in range(10):
        database = tmp_path / f"{attempt}.db"
        assert await asyncio.gather(*(fight_in(database) for _ in range(4))) == [None] * 4


async def test_a_write_that_fails_takes_nothing_of_anothers_with_it(database):
    def keep(user):
        return "INSERT INTO preferences VALUES (?, '{}')", (user,)

    async with Store.open(database) as store:
        writes = [[keep(1)], [keep(2), keep(1)], [keep(3)], [keep(4), keep(4)], [keep(5)]]
        results = await asyncio.gather(
            *(store.database.write(*each) for each in writes), return_exceptions=True
        )
    assert [result is None for result in results] == [True, False, True, False, True]
    assert query(database, "SELECT user FROM preferences") == [(1,), (3,), (5,)]
