"""One user's flood or uploads hold up nobody else."""

import asyncio
import sys
import threading

import pytest

from bot.present.picture import draw_map, is_big
from bot.table.commands.move.suggestions import suggestions
from bot.traffic import BIG_UPLOAD, MOST_UNFINISHED
from bot.workers import mail
from tests.hosting.stored import fight_in
from tests.support.stand_in import CHANNEL, Hosted
from tests.support.stand_in.hosted import WORKERS
from tests.support.stand_in.server import GIVE_UP_SECONDS

GM, PEST = 11, 12


async def test_a_flood_is_turned_away_past_a_limit_and_others_play_on(discord, database):
    release = asyncio.Event()
    async with Hosted.start(discord, database) as bot:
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
    async with Hosted.start(discord, database):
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


class Jam:
    """Holds up the threads that call a function for certain users, as dear work would."""

    def __init__(self, discord):
        self.released, self.calls = threading.Event(), []
        self._loop, self._discord = asyncio.get_running_loop(), discord

    def around(self, function, when):
        def jammed(*arguments):
            if when(*arguments):
                self.calls.append(arguments)
                self._loop.call_soon_threadsafe(self._discord.changed)
                assert self.released.wait(GIVE_UP_SECONDS)
            return function(*arguments)

        return jammed


@pytest.fixture
async def jam(discord, bot):
    jam = Jam(discord)
    yield jam
    jam.released.set()


async def test_only_the_newest_keystroke_is_worked_on(discord, bot, jam, monkeypatch):
    jammed = jam.around(suggestions, lambda *_: True)
    monkeypatch.setattr(sys.modules["cogs.move"], "suggestions", jammed)
    monkeypatch.setattr("cogs.suggestions.DEADLINE", GIVE_UP_SECONDS)
    await discord.send(GM, "?/move who:Rogue to:C")
    await discord.until(lambda: jam.calls)
    asked = [await discord.send(GM, f"?/move who:Rogue to:{to}") for to in ("D", "E", "F7")]
    assert (await discord.say(PEST, "?/status who:Rog")).choices[0]["value"] == "Rogue"
    jam.released.set()
    await discord.until(lambda: all(each.settled for each in asked))
    assert [move.to for _, move in jam.calls] == ["C", "F7"]
    assert [each.choices for each in asked[:2]] == [[], []]
    assert asked[2].choices[0]["name"].startswith("F7 · ")


async def test_at_its_deadline_autocomplete_offers_what_was_typed(discord, bot, jam, monkeypatch):
    jammed = jam.around(suggestions, lambda *_: True)
    monkeypatch.setattr(sys.modules["cogs.move"], "suggestions", jammed)
    monkeypatch.setattr("cogs.suggestions.DEADLINE", 0.05)
    for typed in ("og", "ogr"):
        asked = await discord.say(GM, f"?/move who:Rogue to:{typed}")
        assert [choice["name"] for choice in asked.choices] == [typed]
    assert len(jam.calls) <= 1


async def test_users_with_dear_work_hold_one_worker_each(discord, bot, jam, monkeypatch):
    """Even the channel that they are in plays on, with the worker that is left."""
    jammed = jam.around(mail.replies_to, lambda verdict: not verdict.public)
    monkeypatch.setattr(mail, "replies_to", jammed)
    for pest in range(PEST, PEST + WORKERS - 1):
        for _ in range(3):
            await discord.send(pest, "/help")
    await discord.until(lambda: len(jam.calls) == WORKERS - 1)
    assert (await discord.say(GM, "?/move who:Rogue to:F7")).choices
    moved = await discord.say(GM, "/move who:Rogue to:F7")
    await discord.until(lambda: moved.drawn)
    assert len(jam.calls) == WORKERS - 1


async def test_a_big_map_is_drawn_after_its_text_has_gone_out(discord, bot, jam, monkeypatch):
    monkeypatch.setattr(mail, "draw_map", jam.around(draw_map, lambda sketch, _: is_big(sketch)))
    opened = await discord.say(PEST, "/encounter start size:70x70", CHANNEL + 1)
    await discord.until(lambda: jam.calls)
    assert opened.public
    assert not opened.drawn
    jam.released.set()
    await discord.until(lambda: opened.drawn)
