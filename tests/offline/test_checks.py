"""The checks that every test through the table makes do catch the mistakes that they are for."""

import asyncio
import io
import logging
import time
from contextlib import suppress

import discord
import pytest
from discord import app_commands

from tests.support.api_schema import OPENAPI
from tests.support.limits import FILE_BYTES

needs_schema = pytest.mark.skipif(not OPENAPI.exists(), reason="Discord's schema is not here")


async def try_out(table, mistake):
    async def callback(interaction):
        await mistake(interaction)

    table.bot.tree.add_command(app_commands.Command(name="x", description="x", callback=callback))
    await table.bot.tree.sync()
    return await table.play("gm: /x")


def sending(**parts):
    return lambda interaction: interaction.response.send_message("Hello", **parts)


def with_button(**options):
    view = discord.ui.View()
    view.add_item(discord.ui.Button(custom_id="b", **options))
    view.stop()
    return sending(view=view)


async def never_answer(interaction):
    pass


async def log_an_error(interaction):
    logging.getLogger("anything").error("Oh dear")
    await interaction.response.send_message("Hello")


async def raise_an_error(interaction):
    await interaction.response.send_message("Hello")
    raise ValueError("Oh dear")


async def forgive_a_rejection(interaction):
    with suppress(discord.HTTPException):
        await interaction.response.send_message("x" * 2001)
    await interaction.response.send_message("Hello")


async def send_a_big_file(interaction):
    await sending(file=discord.File(io.BytesIO(bytes(FILE_BYTES)), "big.png"))(interaction)


async def dangle(interaction):
    await sending(embed=discord.Embed().set_image(url="attachment://map.png"))(interaction)


async def misuse_an_emoji(interaction):
    await with_button(emoji="→")(interaction)


async def overrun_alt_text(interaction):
    file = discord.File(io.BytesIO(b"x"), "map.png", description="x" * 1025)
    await sending(file=file)(interaction)


@pytest.mark.parametrize(
    ("mistake", "caught"),
    [
        (never_answer, "never answered"),
        (log_an_error, "Oh dear"),
        (raise_an_error, "Oh dear"),
        (forgive_a_rejection, "Discord rejected"),
        (send_a_big_file, "too big"),
        (dangle, "attachment"),
        (misuse_an_emoji, "not an emoji"),
        pytest.param(overrun_alt_text, "schema", marks=needs_schema),
    ],
)
async def test_a_mistake_fails_the_test(toy, mistake, caught):
    with pytest.raises(AssertionError, match=caught):
        await try_out(toy, mistake)


@pytest.mark.parametrize("emoji", ["⚔️", "↗️", "👍🏽", "🧙‍♀️", "1️⃣", "🇳🇿"])
async def test_a_real_emoji_passes(toy, emoji):
    assert (await try_out(toy, lambda asked: with_button(emoji=emoji)(asked))).buttons == [emoji]


async def sleep():
    await asyncio.sleep(0.06)


async def spin():
    start = time.thread_time()
    while time.thread_time() < start + 0.06:
        pass


@pytest.mark.parametrize("delay", [sleep, spin])
async def test_a_slow_answer_fails_the_test(toy, delay):
    async def dawdle(interaction):
        await delay()
        await interaction.response.send_message("Hello")

    toy.answer_seconds = 0.05
    with pytest.raises(AssertionError, match="slow answer"):
        await try_out(toy, dawdle)


async def test_a_file_sent_without_the_permission_fails_the_test(toy):
    await toy.play("deny attach files")
    with pytest.raises(AssertionError, match="without Attach Files"):
        await toy.play("gm: /draw")
    assert (await toy.play("allow attach files\ngm: /draw")).files


async def test_a_long_autocomplete_value_fails_the_test(toy):
    with pytest.raises(AssertionError, match="over 100 characters"):
        await toy.suggest(f"gm: /echo text:{'x' * 100}")


@pytest.mark.parametrize(
    ("groups", "options", "caught"), [(4, 20, "over 8000"), (1, 26, "over 25")]
)
async def test_a_command_that_is_too_big_fails_the_test(toy, groups, options, caught):
    boxes = [{"type": 3, "name": f"o{n}", "description": "x" * 100} for n in range(options)]
    parts = [
        {"type": 1, "name": f"s{n}", "description": "x", "options": boxes} for n in range(groups)
    ]
    command = {"name": "big", "description": "x", "options": parts}
    with suppress(discord.HTTPException):
        await toy.bot.http.bulk_upsert_global_commands(toy.bot.application_id, [command])
    with pytest.raises(AssertionError, match=caught):
        toy.check()


async def test_an_expected_error_must_happen_and_must_match(toy):
    with toy.expect_error("toy broke"):
        await toy.play("gm: /fail")
    with pytest.raises(AssertionError, match="toy broke"), toy.expect_error("disk is full"):
        await toy.play("gm: /fail")
    with pytest.raises(AssertionError, match="No error"), toy.expect_error():
        await toy.play("gm: /roll")


async def test_a_fault_that_the_test_injects_is_not_the_bots_mistake(toy):
    async def shrug(interaction):
        with suppress(discord.HTTPException):
            await interaction.response.send_message("Hello")

    toy.env.inject_error("POST", "/interactions/*", status=400)
    assert await try_out(toy, shrug) == []
