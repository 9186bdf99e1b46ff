"""An erased player's words are nowhere in the file, however they got there."""

import asyncio
import random
import sqlite3
import zlib
from contextlib import closing

import pytest

from bot.table.store import Store
from tests.commands_page import commands_of
from tests.hosting.stored import columns_holding, files_holding, query

WORDS = "Xyzzy"
SAY = f"say:*{WORDS}* is away, @sorry"
TABLE = """gm: /encounter start size:20x10
gm: /creature add name:Rogue at:B5 owner:cy
gm: /creature add name:Mage at:B8 owner:bo
gm: /creature add name:Orc at:E4
bo: /move to:C8 say:Plugh
"""
ERASE = "cy: /privacy delete\ncy: [Delete my data]"
ASK = f"cy: /move to:T1 {SAY}\ncy: [Ask the GM]"
LOCK = "gm: /terrain edge kind:known locked door where:B5 west dc:5"
WAYS = {
    "a move": f"cy: /move to:B3 {SAY}",
    "a move that ends a turn": f"cy: /move to:B3 done:true {SAY}",
    "a preview left open": f"cy: /move to:C5 D5 E5 F5 {SAY}",
    "a preview confirmed": f"cy: /move to:C5 D5 E5 F5 {SAY}\ncy: [Confirm]",
    "a route on the pad": f"cy: /move {SAY}\ncy: [↑]\ncy: [↑]",
    "the pad confirmed": f"cy: /move {SAY}\ncy: [↑]\ncy: [Confirm]",
    "a teleport": f"cy: /move to:K9 action:teleport {SAY}",
    "a walk": f"gm: /turn order kind:explore\ncy: /move who:party to:K9 {SAY}",
    "an action": f"cy: /act action:standard {SAY}",
    "an attack": f"gm: /creature place who:Orc at:C5\ncy: /attack {SAY}",
    "an attack that waits for its move": f"cy: /attack target:Orc {SAY}",
    "an attack with its move": f"cy: /attack target:Orc {SAY}\ncy: [Confirm]",
    "a choice of targets": f"gm: /creature add name:Rat at:K9\ncy: /attack {SAY}",
    "a form left open": f"{LOCK}\ncy: /act action:force door {SAY}",
    "a form filled in": f"{LOCK}\ncy: /act action:force door {SAY}\ncy: {{total: 18}}",
    "an area not placed": f"cy: /area add spell:grease at:C2 {SAY}",
    "an area placed": f"cy: /area add spell:grease at:C2 {SAY}\ncy: [Place]",
    "a spell": f"cy: /cast spell:shield {SAY}",
    "a spell that waits": f"gm: /creature place who:Orc at:C5\ncy: /cast spell:shield {SAY}",
    "a spell on an area": f"cy: /cast spell:grease at:C2 {SAY}\ncy: [Place]",
    "a summons": f"cy: /summon name:Dog at:B3 {SAY}",
    "a summons with no square": f"cy: /summon name:Dog {SAY}",
    "a summons with no stat block yet": f"cy: /summon at:B3 {SAY}",
    "a refusal": f"cy: /move to:T1 {SAY}",
    "a request that is open": ASK,
    "a request granted": f"{ASK}\ngm: [Overrule]",
    "a request granted and undone": f"{ASK}\ngm: [Overrule]\ngm: /undo",
    "a move taken back": f"cy: /move to:B3 {SAY}\ncy: /undo",
    "a move that the GM is asked about undoing": f"cy: /move to:B3 {SAY}\ngm: /undo",
    "a request in private": f"close dms gm\ngm: /creature hide who:Rogue\n{ASK}",
    "a held direct message": f"close dms gm\ngm: /creature hide who:Rogue\ncy: /move to:B3 {SAY}",
}


async def check_erased(table):
    assert files_holding(table.database, WORDS)
    await table.play(ERASE)
    assert not columns_holding(table.database, WORDS)
    assert not files_holding(table.database, WORDS)
    assert not files_holding(table.database, str(table.id_of("cy")))


async def test_these_are_all_the_commands_that_take_words(table):
    commands = commands_of(table.bot).items()
    speaking = {name for name, it in commands if any(o.name == "say" for o in it.parameters)}
    assert speaking == {"move", "act", "attack", "area add", "cast", "summon"}


@pytest.mark.parametrize("way", WAYS)
async def test_words_go_with_their_speaker(table, way):
    await table.play(f"deny attach files\n{TABLE}{WAYS[way]}")
    await check_erased(table)
    assert columns_holding(table.database, "Plugh") == {"history.events", "posts.text"}
    assert WORDS not in (await table.play("gm: /log\ngm: /recap\ngm: /turn next")).text


async def test_words_go_from_a_post_that_is_held(table):
    await table.play(f"{TABLE}cy: /move to:C5 D5 E5 F5 {SAY}")
    table.env.inject_error("POST", "/channels/*/messages", status=403, times=1)
    table.env.inject_error("POST", "/webhooks/*", status=403, times=1)
    await table.play("cy: [Confirm]")
    assert "notices.text" in columns_holding(table.database, WORDS)
    await check_erased(table)
    carried = (await table.play("bo: /turn done")).public.text
    assert "Rogue" in carried
    assert WORDS not in carried


async def test_an_open_request_can_no_longer_be_granted(table):
    await table.play(f"{TABLE}{ASK}\n{ERASE}")
    assert not (await table.play("gm: [Overrule]")).public


async def test_a_gm_who_granted_a_request_takes_no_words_away(table):
    await table.play(f"{TABLE}{ASK}\ngm: [Overrule]\ngm: /privacy delete\ngm: [Delete my data]")
    assert WORDS in (await table.play("bo: /log")).text


@pytest.mark.parametrize("granted", ["", "gm: [Overrule]"])
async def test_words_go_that_were_stored_without_their_speaker(table, granted):
    await table.play(f"{TABLE}{ASK}\n{granted}")
    cy = table.id_of("cy")
    query(table.database, "UPDATE history SET events = replace(events, ?, '')", f',"author":{cy}')
    for key, data in query(table.database, "SELECT key, commands FROM offers WHERE user IS NULL"):
        if data:
            unsigned = zlib.decompress(data).replace(b',\\"speaker\\":%d' % cy, b"")
            sql = "UPDATE offers SET commands = ? WHERE key = ?"
            query(table.database, sql, zlib.compress(unsigned), key)
    await check_erased(table)


async def littered(store, database):
    """Rows of user 1 that SQLite has moved between pages, in a file of over 32 MiB."""
    rng, write = random.Random(1), store.database.write
    offering = "INSERT INTO offers VALUES (?, NULL, ?, 4000000000, NULL)"
    await write(*((offering, (f"{rng.random()}{WORDS * (n % 2)}", n % 2)) for n in range(3000)))
    await write(("INSERT INTO pictures VALUES (1, NULL, NULL, '', zeroblob(?))", (33 * 2**20,)))
    await write(*((offering, (f"{rng.random()}{WORDS * (n % 2)}", n % 2)) for n in range(3000)))
    await write(("DELETE FROM offers WHERE user = 1", ()))
    await store.database.configure("wal_checkpoint(TRUNCATE)")
    assert files_holding(database, WORDS)


async def test_a_big_file_keeps_no_fragment_while_others_go_on_writing(database):
    async with Store.open(database) as store, Store.open(database) as other:
        await littered(store, database)
        erasing, written = asyncio.create_task(store.erasure.erase(1)), 0
        while not erasing.done():
            for each in (store, other):
                await each.offers.put(None, 2, ["Help:{}"])
                written += 1
        await store.database.finish_shredding()
        await other.offers.put(None, 2, ["Help:{}"])
        assert not files_holding(database, WORDS)
    assert query(database, "PRAGMA integrity_check") == [("ok",)]
    assert query(database, "SELECT count(*) FROM offers") == [(3001 + written,)]


async def test_clearing_out_that_a_backup_holds_up_is_finished_later(database, monkeypatch):
    monkeypatch.setattr("bot.table.store.writer._READERS_MS", 1)
    async with Store.open(database) as store:
        await littered(store, database)
        with closing(sqlite3.connect(database)) as backup:
            backup.execute("BEGIN")
            backup.execute("SELECT count(*) FROM offers").fetchall()
            await store.erasure.erase(1)
        assert files_holding(database, WORDS)
    async with Store.open(database) as store:
        await store.database.finish_shredding()
        assert not files_holding(database, WORDS)
