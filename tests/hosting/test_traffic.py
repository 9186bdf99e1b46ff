"""One user's flood or uploads hold up nobody else."""

import asyncio
import sys
import threading

import pytest

from bot.present import announcements
from bot.present.picture import draw_map
from bot.table.commands.move.suggestions import suggestions
from bot.traffic import BIG_UPLOAD, FLOOD, FLOOD_SECONDS, MOST_UNFINISHED, Traffic, current_tab
from tests.hosting.stored import fight_in
from tests.support.stand_in import CHANNEL, Hosted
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
    assert (await discord.say(GM, "?/move who:Rog")).choices[0]["value"] == "Rogue"
    jam.released.set()
    await discord.until(lambda: all(each.settled for each in asked))
    assert [move.to for _, move in jam.calls] == ["C", "F7"]
    assert [each.choices for each in asked[:2]] == [[], []]
    assert asked[2].choices[0]["name"].startswith("F7 · ")


async def test_at_its_deadline_autocomplete_offers_plain_names(discord, bot, jam, monkeypatch):
    jammed = jam.around(suggestions, lambda *_: True)
    monkeypatch.setattr(sys.modules["cogs.move"], "suggestions", jammed)
    monkeypatch.setattr("cogs.suggestions.DEADLINE", 0.05)
    for typed in ("og", "ogr"):
        asked = await discord.say(GM, f"?/move who:Rogue to:{typed}")
        assert [choice["name"] for choice in asked.choices][:2] == [typed, "Ogre"]
    assert len(jam.calls) <= 1


async def test_three_users_with_dear_work_leave_threads_for_others(discord, bot, jam, monkeypatch):
    def for_a_pest(verdict):
        return verdict.channel != CHANNEL

    monkeypatch.setattr(
        "cogs.delivery.replies_to", jam.around(announcements.replies_to, for_a_pest)
    )
    for pest in range(PEST, PEST + 3):
        for _ in range(FLOOD - 1):
            await discord.send(pest, "/help", CHANNEL + pest)
    await discord.until(lambda: len(jam.calls) == 6)
    assert (await discord.say(GM, "?/move who:Rogue to:F7")).choices
    moved = await discord.say(GM, "/move who:Rogue to:F7")
    await discord.until(lambda: moved.drawn)
    assert len(jam.calls) == 6


async def test_three_users_with_dear_pictures_hold_up_nobody_else(discord, bot, jam, monkeypatch):
    monkeypatch.setattr(
        "cogs.delivery.draw_map", jam.around(draw_map, lambda *_: len(jam.calls) < 3)
    )
    for pest in range(PEST, PEST + 3):
        for _ in range(2):
            await discord.say(pest, "/map")
        await discord.until(lambda: len(jam.calls) > pest - PEST)  # noqa: B023 (it is used at once)
    moved = await discord.say(GM, "/move who:Rogue to:F7")
    await discord.until(lambda: moved.drawn)
    assert sum(bool(each.drawn) for each in discord.asked.values()) == 2


async def test_big_maps_and_floods_queue_to_be_drawn_apart_from_everyone_else():
    traffic, release = Traffic(), asyncio.Event()

    async def draw(user, big=False):
        traffic.admit(user, 1)
        current_tab.get().seconds += FLOOD_SECONDS
        await asyncio.sleep(0)  # Until the user's other commands have come in too.
        with await traffic.turn_to_draw(user, big):
            drawing.append(user)
            await release.wait()

    drawing = []
    slow = [draw(1, big=True), draw(2, big=True), *(draw(3) for _ in range(FLOOD))]
    slow += [draw(6) for _ in range(FLOOD)]
    tasks = [asyncio.create_task(each) for each in (*slow, draw(4), draw(5))]
    for _ in range(5):
        await asyncio.sleep(0)
    assert drawing == [1, 3, 4, 5]
    release.set()
    await asyncio.gather(*tasks)
    assert drawing.count(3) == FLOOD


async def test_sending_more_than_is_allowed_is_a_flood_before_it_has_cost_anything():
    traffic, release = Traffic(), asyncio.Event()

    async def send():
        traffic.admit(1, 1)
        await release.wait()
        return current_tab.get().flooding

    for sent, flooding in ((MOST_UNFINISHED, False), (MOST_UNFINISHED + 1, True)):
        release.clear()
        tasks = [asyncio.create_task(send()) for _ in range(sent)]
        await asyncio.sleep(0)
        release.set()
        assert (await asyncio.gather(*tasks, return_exceptions=True))[0] is flooding
