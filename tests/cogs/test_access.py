"""What the bot does where Discord lets it do less."""

import discord
import pytest

from bot.offline.recorder import stable_id

FIGHT = "gm: /encounter start size:12x10\ngm: /creature add name:Mira at:B2 owner:ann"
DAILY = "gm: /encounter reminders hours:24"
ORC = "Orc CR 1/3\nCE Medium humanoid\nSpeed 30 ft.\n"


def enter_private_thread(table):
    parent, gm = table.server.channel.id, table.id_of("gm")
    with table.recorder.making(stable_id(f"thread in {parent}", "den")):
        thread = table.recorder.create_thread(
            parent, "den", gm, type=discord.ChannelType.private_thread.value
        )
    table.recorder.add_thread_member(thread.id, gm)
    table.server.enter_thread("den")
    return thread


async def test_a_private_thread_needs_one_mention(table):
    thread = enter_private_thread(table)
    assert "Mention me once" in (await table.play("gm: /encounter start")).private.text
    warning = (await table.play(DAILY)).private.text
    assert "Mention me once" in warning
    assert "cannot post reminders" in warning
    table.recorder.add_thread_member(thread.id, table.recorder.bot_user.id)
    assert not (await table.play(DAILY)).private


async def test_a_locked_thread_must_be_unlocked(table):
    await table.play(f"thread den\n{FIGHT}")
    assert not (await table.play(DAILY)).private
    table.bot.get_channel(table.server.channel.id).locked = True
    assert "unlock this thread" in (await table.play(DAILY)).private.text


@pytest.mark.parametrize(("code", "remedy"), [(50001, "mention me once"), (160005, "unlock")])
async def test_a_reminder_that_a_thread_refuses_says_what_to_do(table, code, remedy):
    await table.play(f"thread den\n{FIGHT}\n{DAILY}")
    path = f"/channels/{table.server.channel.id}/messages"
    table.env.inject_error("POST", path, status=403, code=code, times=1)
    assert remedy in (await table.play("wait 25 hours")).direct.text


async def test_reminders_that_cannot_be_posted_are_not_used_up(table):
    warning = (await table.play(f"{FIGHT}\ndeny send messages\n{DAILY}")).private.text
    assert "**Send Messages**" in warning
    assert "cannot post reminders" in warning
    [told] = await table.play("wait 80 hours")
    assert (told.to, told.direct) == ("gm", True)
    assert "**Send Messages**" in told.text
    assert (await table.play("allow send messages\nwait 30 hours")).pings == ["ann"]
    assert len(await table.play("deny send messages\nwait 50 hours")) == 1
    reminders = await table.play("allow send messages\nwait 10 days")
    assert [each.pings for each in reminders] == [["ann"]] * 2


async def test_a_gm_with_closed_direct_messages_hears_of_it_with_their_next_reply(table):
    await table.play(f"{FIGHT}\n{DAILY}\nclose dms gm\ndeny send messages\nwait 25 hours")
    assert "could not post a reminder" in (await table.play("gm: /status")).private.text


def embeds_sent(table):
    messages = (table.recorder.get_message(each.channel, each.id) for each in table.history)
    return [embed for message in messages for embed in message.embeds]


@pytest.mark.parametrize("also", ["", "deny attach files"])
async def test_without_embed_links_a_long_reply_is_several_messages(table, also):
    await table.play(f"deny embed links\n{also}\ngm: /encounter start size:20x20")
    joined = await table.play(f"gm: /creature add name:{'W' * 28} at:K10 count:60")
    status = await table.play("gm: /status")
    assert len(joined.public.final) > 1
    assert len(status.final) > 1
    assert not status.public
    for replies in (joined, status):
        words = replies.final.text.replace("*", " ").split()
        assert all(str(n) in words for n in range(1, 61))
    assert not embeds_sent(table)


async def test_a_direct_message_mentions_no_command(table):
    await table.play(f"{FIGHT}\ngm: /creature add name:Spy at:C2 hidden:true")
    [ambush] = (await table.play("ann: /move to:A2 A5")).direct.final
    assert "`/status`" in table.recorder.get_message(ambush.channel, ambush.id).content


async def test_the_paste_form_names_its_limit_and_warns_of_a_cut(table):
    form = await table.play(f"{FIGHT}\ngm: /creature import at:F5")
    assert "4,000 characters" in form[-1].text
    assert "cut off" not in (await table.submit("gm", text=ORC)).text
    for text in (ORC + "Orcs are fierce. " * 300, "No block here. " * 300):
        await table.play("gm: /creature import at:H8")
        assert "cut off" in (await table.submit("gm", text=text[:4000])).private.text
