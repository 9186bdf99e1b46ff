"""Answers arrive whole, once and in order, whatever Discord or the network does."""

import asyncio
import re

import pytest

from tests.support.stand_in import CHANNEL, RESET

GM = 11


@pytest.mark.parametrize("applied", [False, True])
@pytest.mark.parametrize("line", ["/move who:Rogue to:Z99", "/encounter export"])
async def test_a_private_answer_is_sent_again_after_a_reset(discord, bot, line, applied):
    usual = await discord.say(GM, line)
    discord.fail("callback", RESET, times=1, applied=applied)
    asked = await discord.say(GM, line)
    await bot.stop()
    [message] = asked.messages
    assert asked.text == usual.text
    assert len(message["attachments"]) == ("export" in line)


async def test_done_never_stands_in_for_an_answer_that_was_lost(discord, bot):
    discord.fail("callback", 403, times=1)
    asked = await discord.send(GM, "/move who:Rogue to:Z99")
    await bot.logs("A private reply was not delivered")
    await bot.stop()
    assert not asked.messages


async def test_an_export_is_answered_first_and_uploaded_after(discord, bot):
    discord.slow["PATCH"] = uploaded = asyncio.Event()
    asked = await discord.say(GM, "/encounter export")
    assert not asked.messages[0]["attachments"]
    uploaded.set()
    await discord.until(lambda: asked.messages[0]["attachments"])
    discord.fail("PATCH", 413)
    asked = await discord.say(GM, "/encounter export")
    await discord.until(lambda: "would not take the file" in asked.text)


async def test_of_quick_taps_on_the_pad_the_last_is_what_shows(discord, bot):
    pad = await discord.say(GM, "/move who:Rogue")
    await discord.until(lambda: pad.drawn)
    arrow = next(
        b["label"]
        for row in pad.messages[0]["components"]
        for b in row["components"]
        if not b.get("disabled")
    )
    uploading, release = asyncio.Event(), asyncio.Event()

    async def stall():
        uploading.set()
        await release.wait()

    discord.before["PATCH"] = stall
    first = await discord.say(GM, f"[{arrow}]")
    await uploading.wait()
    shown = pad.text
    second, third = [await discord.say(GM, f"[{arrow}]") for _ in range(2)]
    release.set()
    await bot.stop()
    assert first.drawn < third.drawn
    assert not second.drawn
    assert pad.text != shown


async def provoke(discord):
    await discord.say(GM, "/encounter rules dice:table")
    """The post of a move that notifies the GM."""
    await discord.say(GM, "/creature edit who:Fighter owner:12")
    await discord.say(12, "/move who:Fighter to:H5")
    confirmed = await discord.say(12, "[Confirm]")
    await discord.until(lambda: confirmed.drawn)
    return confirmed.public[0]


@pytest.mark.parametrize("line", ["/undo", "[No attack]"])
async def test_a_post_keeps_its_mentions_when_drawn_and_marked(discord, bot, line):
    post = await provoke(discord)
    assert str(GM) in [user["id"] for user in post["mentions"]]
    await discord.send(GM if line.startswith("[") else 12, line)
    await discord.until(lambda: "✎" in post["content"])
    assert str(GM) in [user["id"] for user in post["mentions"]]


async def test_a_mark_that_stalls_holds_up_nothing_and_is_given_up(discord, bot, monkeypatch):
    monkeypatch.setattr("cogs.delivery.MARK_SECONDS", 0.05)
    post = await provoke(discord)
    discord.slow[f"PATCH /channels/.*/{post['id']}"] = release = asyncio.Event()
    undone = await discord.say(12, "/undo")
    await bot.logs("could not be marked")
    release.set()
    assert undone.drawn


async def test_a_download_that_stalls_is_given_up(discord, bot, monkeypatch):
    monkeypatch.setattr("cogs.replies.DOWNLOAD_SECONDS", 0.05)
    discord.upload("big.toml", b"#" * 2**21)
    discord.slow["big.toml"] = release = asyncio.Event()
    for user in (12, 13):
        asked = await discord.say(user, "/encounter start file:big.toml", CHANNEL + 1)
        assert asked.text.startswith("🚫 Discord would not give me that file")
    release.set()


async def test_a_gm_is_told_what_to_grant_in_a_channel_that_the_bot_cannot_view(table):
    assert not (await table.play("gm: /encounter start sample:mill")).private
    started = await table.play(
        "channel cellar\ndeny view channel\ngm: /encounter start sample:mill"
    )
    assert started.public
    assert re.search(r"grant me \*\*View Channel\*\*", started.seen_by("gm").private.text)
    confirmed = await table.play("gm: /preview who:Rogue to:F7\ngm: [Confirm]")
    assert "C7 → F7" in confirmed.public.text


async def test_no_picture_goes_from_a_direct_message_to_a_channel_that_forbids_it(table):
    await table.play(
        """gm: /encounter start size:9x9
        player: /creature add name:Rogue at:B2
        gm: /creature add name:Orc at:C3 hidden:true
        deny attach files
        player: /move to:B4 B5"""
    )
    revealed = await table.play("gm: [Tripped]\ngm: [Reveal]")
    assert "I lack the Attach Files permission" in revealed.public.text
    assert not revealed.public.files
