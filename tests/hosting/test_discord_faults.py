"""Discord fails after a move is saved. It is neither lost nor made twice, and the table is told."""

import pytest

from tests.hosting.stored import fight_in, square_of
from tests.support.stand_in import RESET, Hosted

GM = 11
MOVE = "/move who:Rogue to:F7"
EVERYTHING = "callback|/webhooks/|/channels/"


def announcements(discord):
    return [post for post in discord.posts() if "C7 → F7" in post["content"]]


async def check_made_and_told_once(discord, bot, database, revisions=2):
    await bot.stop()
    assert len(announcements(discord)) == 1
    assert (await fight_in(database)).revision == revisions
    assert await square_of(database, "Rogue") == "F7"


@pytest.mark.parametrize(
    ("status", "applied"),
    [
        (429, False),
        (500, False),
        (500, True),
        (403, False),
        (404, False),
        (RESET, False),
        (RESET, True),
    ],
)
async def test_an_answer_that_fails_is_sent_again_or_posted(
    discord, bot, database, status, applied
):
    discord.fail("callback", status, times=1, applied=applied)
    await discord.send(GM, MOVE)
    await discord.until(lambda: any(post["attachments"] for post in announcements(discord)))
    await check_made_and_told_once(discord, bot, database)


@pytest.mark.parametrize("status", [429, 403])
async def test_what_cannot_be_posted_at_all_goes_with_the_next_post(discord, bot, database, status):
    discord.fail(EVERYTHING, status)
    await discord.send(GM, MOVE)
    await bot.logs("is held for the next")
    await bot.stop()
    assert not announcements(discord)
    discord.faults.clear()
    async with Hosted.start(discord, database) as again:
        for _ in range(2):
            turn = await discord.say(GM, "/turn next")
            await discord.until(lambda: turn.drawn)  # noqa: B023 (it is used at once)
        await check_made_and_told_once(discord, again, database, revisions=4)


async def test_a_confirm_pressed_again_after_no_answer_moves_once(discord, bot, database):
    await discord.say(GM, "/preview who:Rogue to:F7")
    discord.fail("callback", 404, times=1)
    await discord.send(GM, "[Confirm]")
    await discord.until(lambda: announcements(discord))
    assert "done already" in (await discord.say(GM, "[Confirm]")).text
    await check_made_and_told_once(discord, bot, database)


@pytest.mark.parametrize("status", [502, RESET])
async def test_a_confirmed_move_that_discord_took_is_not_posted_again(
    discord, bot, database, status
):
    await discord.say(GM, "/preview who:Rogue to:F7")
    discord.fail("POST /(webhooks|channels)/", status, times=1, applied=True)
    await discord.say(GM, "[Confirm]")
    await check_made_and_told_once(discord, bot, database)


async def test_the_gateway_drops_between_the_commit_and_the_answer(discord, bot, database):
    discord.before["callback"] = discord.gateway.drop
    await discord.say(GM, MOVE)
    assert "F7" in (await discord.say(GM, "/status who:Rogue")).text
    assert discord.gateway.sessions[0].resumed == 1
    await check_made_and_told_once(discord, bot, database)


async def test_a_picture_that_discord_refuses_leaves_the_text(discord, bot, database):
    discord.fail("PATCH", 403)
    await discord.say(GM, MOVE)
    await bot.logs("A picture was not delivered")
    await check_made_and_told_once(discord, bot, database)


async def test_the_text_goes_out_when_drawing_fails(table, monkeypatch):
    def out_of_memory(*arguments, **options):
        raise MemoryError

    await table.play("gm: /encounter start sample:mill")
    monkeypatch.setattr("bot.workers.mail.draw_map", out_of_memory)
    with table.expect_error("could not be drawn"):
        replies = await table.play(f"gm: {MOVE}")
    assert "C7 → F7" in replies.public.text
    assert "Take back" in replies.public.buttons
    assert not replies.files
