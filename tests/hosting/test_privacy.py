"""`/privacy`: a user's data goes, and everybody else's game goes on."""

import asyncio
import sqlite3
from contextlib import suppress

import pytest

from bot.rules.refusal import Refusal
from bot.table.events import Event
from tests.hosting.stored import columns_holding, query

DELETE = "{0}: /privacy delete\n{0}: [Delete my data]"


@pytest.fixture
async def fight(table):
    await table.play(
        """
        gm: /encounter start sample:mill
        gm: /creature edit who:Rogue owner:player
        gm: /creature add name:Bard at:A6 owner:friend
        player: /move to:F7
        """
    )
    return table


async def test_it_asks_first_and_only_in_private(fight):
    asked = await fight.play("player: /privacy delete")
    assert "your place in 1 shared encounter" in asked.private.text
    assert not asked.public
    refused = await fight.click("friend", asked[-1], "Delete my data")
    assert "someone else's" in refused.text
    assert "Nothing has been deleted" in (await fight.play("player: [Keep it]")).text
    assert "1 shared encounter" in (await fight.play("player: /privacy show")).private.text


async def test_no_trace_is_left_in_any_column_or_in_the_files(fight):
    player = fight.id_of("player")
    await fight.play(
        """
        player: /creature save who:Rogue
        player: /preview to:F6
        gm: /move who:Ogre to:G5 action:move
        gm: /turn next
        gm: /creature add name:Spy at:G6 side:party owner:player hidden:true
        close dms player
        gm: /move who:Ogre to:J5 action:move
        channel own
        player: /encounter start size:5x5
        player: /encounter rules rules:pathfinder default:true
        channel table
        """
    )
    key = (await fight.fight()).key
    await fight.store.offers.put(key, fight.id_of("gm"), [f'Add:{{"owner":{player}}}'])
    await fight.store.outbox.hold(key, None, f"Over to <@{player}>")
    await fight.store.outbox.note_post(key, 1, ["record"], f"It provokes <@{player}>")
    assert columns_holding(fight.database, player) >= {
        *("history.actor", "history.events", "history.snapshot", "seats.user", "saved.user"),
        *("preferences.user", "offers.user", "offers.commands"),
        *("notices.user", "notices.text", "posts.text"),
    }
    await fight.play(DELETE.format("player"))
    assert not columns_holding(fight.database, player)
    for file in fight.database.parent.glob("fivefoot.db*"):
        assert not any(form in file.read_bytes() for form in (b"%d" % player, player.to_bytes(8)))
    assert "nothing of yours" in (await fight.play("player: /privacy show")).text
    await fight.play("channel own")
    assert await fight.fight() is None


async def test_a_shared_fight_goes_on_and_no_undo_brings_the_player_back(fight):
    before, player = await fight.encounter(), fight.id_of("player")
    await fight.play(DELETE.format("player"))
    after = await fight.encounter()
    assert after.creatures == tuple(
        each.but(owner=None) if each.owner == player else each for each in before.creatures
    )
    log = (await fight.play("friend: /log")).text
    assert "had their data deleted" in log
    assert "@player" not in log
    assert "@0" not in log

    assert "Rogue moves" in (await fight.play("gm: /undo\ngm: [Confirm]")).public.text
    assert "B6" in (await fight.play("friend: /move to:B6")).public.text
    assert not columns_holding(fight.database, player)
    await fight.play("other: [Join]\nother: [Rogue]")
    assert "F7" in (await fight.play("other: /move to:F7")).public.text


async def test_a_fight_outlives_its_only_gm_and_gives_away_no_secret(fight):
    await fight.play("gm: /creature hide who:Wolf")
    assert "only GM of 1 encounter" in (await fight.play(DELETE.format("gm")))[0].text
    assert not columns_holding(fight.database, fight.id_of("gm"))
    assert "Wolf" not in (await fight.play("player: /status")).text
    assert "B6" in (await fight.play("friend: /move to:B6")).public.text
    await fight.play("admin boss\nboss: /encounter gm\nboss: [Confirm]\nboss: /turn next")
    encounter = await fight.encounter()
    assert (encounter.gms, encounter.round) == ((fight.id_of("boss"),), 2)


async def test_a_draft_that_nobody_else_could_open_is_deleted(table):
    await table.play("gm: /encounter start size:5x5 draft:true")
    await table.play("gm: /creature add name:Bard at:A1 owner:friend")
    await table.play(DELETE.format("gm"))
    assert query(table.database, "SELECT * FROM history") == []


async def test_a_command_ruled_before_the_deletion_cannot_write_the_id_back(fight):
    stale, player = await fight.fight(), fight.id_of("player")
    await fight.store.erasure.erase(player)
    with pytest.raises(sqlite3.IntegrityError):
        await fight.store.fights.append(stale._replace(revision=stale.revision + 1), 1, [], {})


async def test_changes_made_during_a_deletion_are_covered_by_it(fight):
    player, fights, channel = fight.id_of("player"), fight.store.fights, fight.server.channel.id
    erasing, made = asyncio.create_task(fight.store.erasure.erase(player)), 0
    while made < 20:
        now = await fights.latest(channel)
        with suppress(Refusal):
            await fights.append(now._replace(revision=now.revision + 1), 1, [Event(text="Hm")], {})
            made += 1
    await erasing
    assert not columns_holding(fight.database, player)
