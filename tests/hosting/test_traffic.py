"""One user's flood or uploads hold up nobody else."""

import asyncio

from bot.traffic import BIG_UPLOAD, MOST_UNFINISHED
from tests.hosting.stored import fight_in
from tests.support.stand_in import CHANNEL, Process

GM, PEST = 11, 12


async def test_a_flood_is_turned_away_past_a_limit_and_others_play_on(discord, database):
    release = asyncio.Event()
    async with Process.start(discord, database) as bot:
        await discord.say(PEST, "/encounter start size:5x5")
        await discord.until(lambda: all(each.drawn for each in discord.asked.values()))
        discord.slow["PATCH"] = release
        flood = [await discord.send(PEST, "/turn next") for _ in range(3 * MOST_UNFINISHED)]
        for line in ("/encounter start sample:mill", "/move who:Rogue to:F7"):
            other = await discord.say(GM, line, CHANNEL + 1)
        await discord.until(lambda: all(each.settled for each in flood))
        release.set()
        await bot.stop()
    assert "F7" in other.text
    refused = sum("not carried out" in each.text for each in flood)
    assert len(flood) - MOST_UNFINISHED <= refused < len(flood)
    assert (await fight_in(database)).encounter.round == 1 + len(flood) - refused


async def test_big_uploads_take_turns_by_user_and_a_small_one_goes_past(discord, database):
    scene = b'size = "5x5"\n'
    discord.upload("small.toml", scene)
    for name in ("first.toml", "big.toml"):
        discord.upload(name, scene + b"#" * BIG_UPLOAD)
    discord.slow["first.toml"] = release = asyncio.Event()
    async with Process.start(discord, database):
        asked = []
        for user, name in ((PEST, "first"), (PEST, "big"), (GM, "big")):
            line = f"/encounter start file:{name}.toml"
            asked.append(await discord.send(user, line, CHANNEL + len(asked)))
            await discord.until(lambda: asked[-1].answered)
        await discord.say(GM, "/encounter start file:small.toml", CHANNEL + len(asked))
        assert not any(each.settled for each in asked)
        release.set()
        await discord.until(lambda: all(each.public for each in asked))
    first, second, others = (each.public[0]["id"] for each in asked)
    assert first < others < second
