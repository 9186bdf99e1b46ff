"""Nudges, reminders and recaps."""

import asyncio
import time

from bot.table.store import Store
from tests.cogs.scenes import refused

FIGHT = """\
gm: /encounter start size:12x10
ann: /creature add name:Rogue at:B2
bo: /creature add name:Cleric at:B8
gm: /creature add name:Orc at:C2"""
HOURLY = f"{FIGHT}\ngm: /encounter reminders hours:1"


async def test_a_nudge_pings_those_who_must_act_or_answer_once_an_hour(table):
    await table.play(FIGHT)
    assert (await table.play("cy: /turn nudge")).pings == ["ann", "bo"]
    assert "once an hour" in await refused(table, "bo: /turn nudge")
    await table.play("ann: /move to:A2 A5\nann: [Confirm]\nann: /turn done\nrestart")
    assert "once an hour" in await refused(table, "bo: /turn nudge")
    nudge = await table.play("wait 61 minutes\nann: /turn nudge")
    assert nudge.pings == ["bo", "gm"]
    assert "@gm to give an answer about Rogue" in nudge.public.text


async def test_a_nudge_names_no_secret_and_never_its_caller(table):
    await table.play(f"{FIGHT}\ngm: /creature add name:Lurker at:C8 hidden:true")
    await table.play("bo: /move to:A8 A5\nbo: /turn done")
    assert "nobody but you" in await refused(table, "ann: /turn nudge")
    assert (await table.play("gm: /turn nudge")).pings == ["ann"]


async def test_reminders_outlive_a_restart_and_stop_after_three(table):
    await table.play(f"{HOURLY}\nrestart")
    assert not await table.play("wait 55 minutes")
    reminders = await table.play("wait 7 hours")
    assert [each.pings for each in reminders] == [["ann", "bo"]] * 3
    assert "last reminder" in reminders[-1].text
    assert "Since your last turn" in (await table.play("bo: [Recap]")).private.text
    await table.play("ann: /turn done")
    assert (await table.play("wait 75 minutes")).pings == ["bo"]


async def test_the_timer_wakes_for_a_new_setting_and_otherwise_sleeps(table):
    await table.play(f"{FIGHT}\nwait 5 hours\ngm: /encounter reminders hours:24")
    assert not await table.play("wait 23.9 hours")
    assert len(await table.play("wait 10 minutes")) == 1
    assert len(await table.play("wait 10 days")) == 2
    assert table.bot.get_cog("Reminders").remind.current_loop < 20


async def test_only_a_public_change_puts_a_reminder_off(table):
    await table.play(f"{HOURLY}\nwait 45 minutes\nann: /turn done")
    assert not await table.play("wait 45 minutes")
    await table.play("gm: /creature add name:Lurker at:K8 hidden:true")
    await table.play("gm: /move who:Lurker to:K6\ngm: /undo")
    assert (await table.play("wait 30 minutes")).pings == ["bo"]


async def test_no_reminder_when_off_ended_or_a_draft(table):
    await table.play(f"{HOURLY}\ngm: /encounter reminders hours:0")
    assert "Only a GM" in await refused(table, "ann: /encounter reminders hours:1")
    await table.play(f"channel ended\n{HOURLY}")
    asked = await table.play("gm: /encounter end")
    await table.play(f"gm: [{asked.buttons[0]}]\nchannel draft")
    draft = await table.play("gm: /encounter start draft:true\ngm: /encounter reminders hours:1")
    assert not draft.public
    assert not await table.play("wait 2 hours")
    await table.play("gm: /encounter open")
    assert (await table.play("wait 75 minutes")).pings == ["gm"]


async def test_one_process_claims_a_reminder_and_it_goes_with_its_fight(table):
    await table.play(HOURLY)
    later, ours = time.time() + 4000, table.store.reminders
    async with Store.open(table.database) as other:
        [due] = await ours.due(later)
        claims = await asyncio.gather(ours.claim(due, later), other.reminders.claim(due, later))
    assert sorted(claims) == [False, True]
    await table.store.departures.left((await table.fight()).guild, later)
    assert not await ours.due(later + 4000)
    await table.store.fights.forget(due.fight)
    assert not await table.store.database.read("SELECT * FROM reminders")


async def test_a_recap_has_what_its_caller_missed_and_may_know(table):
    await table.play(f"{FIGHT}\nann: /turn done")
    assert "Nothing has happened" in (await table.play("ann: /recap")).private.text
    await table.play("gm: /move who:Orc to:D2 G2\ngm: [Confirm]\nbo: /move to:B6")
    before = await table.play("ann: /recap")
    assert not before.public
    assert before.files
    missed, _, to_answer = before.text.partition("For you to answer")
    assert "Orc" in missed
    assert "Cleric" in missed
    assert "Joining" not in missed
    assert "Rogue" in to_answer
    await table.play("gm: /creature add name:Lurker at:K8 hidden:true")
    after = await table.play("ann: /recap")
    assert (after.text, after.files) == (before.text, before.files)
    assert "Lurker" in (await table.play("gm: /recap")).text


async def test_a_long_absence_is_cut_short_and_says_so(table):
    await table.play(FIGHT + "\ngm: /turn next" * 16)
    text = (await table.play("ann: /recap")).text
    assert text.count("begins") == 15
    assert "The log has the rest" in text


async def test_a_table_that_waits_for_a_gm_who_has_left_is_told_to_find_one(table):
    await table.play(f"""{HOURLY}
        gm: /turn order kind:initiative counts:Rogue 20, Orc 10, Cleric 5
        gm: /privacy delete
        gm: [Delete my data]""")
    assert "/encounter gm" in (await table.play("ann: /turn done")).text
    assert "/encounter gm" in (await table.play("ann: /status")).text
    reminder = await table.play("wait 65 minutes")
    assert reminder.pings == ["ann", "bo"]
    assert "/encounter gm" in reminder.text
    assert (await table.play("ann: /turn nudge")).pings == ["bo"]
