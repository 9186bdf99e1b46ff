"""`fivefoot run`: from the token to a clean exit."""

import asyncio
import logging
import re
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import aiohttp
import discord

from bot.client import PERMISSIONS, Fivefoot
from bot.hosting.chores import Chores
from bot.hosting.health import pulse_of
from bot.hosting.logs import start_logging
from bot.hosting.memory import return_freed_memory
from bot.rules.refusal import Refusal
from bot.settings import Settings
from bot.table.referee import Referee
from bot.table.store import Store

log = logging.getLogger(__name__)

GRACE_SECONDS = 7
"""For commands under way at a stop. Docker allows ten before it kills."""

_REMEDY = "Get one with Reset Token, on the Bot page of Discord's developer portal."
_REJECTED = f"Discord rejected the token in DISCORD_TOKEN. {_REMEDY}"
_CLOSINGS = {
    4004: _REJECTED,
    4010: "Discord rejected the shards. Check FIVEFOOT_SHARD_IDS and FIVEFOOT_SHARD_COUNT.",
    4011: "The bot is in too many servers for its shards. Raise FIVEFOOT_SHARD_COUNT, or unset it.",
}


def run(settings: Settings) -> None:
    """Serve until SIGTERM or Ctrl-C. Raises `Refusal` and `StorageError`."""
    token = settings.token.get_secret_value().strip() if settings.token else ""
    if not token:
        raise Refusal(
            f"Set DISCORD_TOKEN to the bot's token. {_REMEDY} `fivefoot demo` needs none."
        )
    if not re.fullmatch(r"[!-~]+", token):
        raise Refusal(f"DISCORD_TOKEN has a space or a character that no token has. {_REMEDY}")
    start_logging(token, settings.log_level)
    return_freed_memory()
    asyncio.run(_serve(settings, token))


async def _serve(settings: Settings, token: str) -> None:
    async with (
        Store.open(settings.database) as store,
        Fivefoot(Referee(store), settings.shard_count, settings.shard_ids) as bot,
    ):
        await bot.add_cog(Chores(bot, pulse_of(settings)))
        connection = asyncio.create_task(_connect(bot, settings, token))
        loop = asyncio.get_running_loop()
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(connection.cancel))
        with suppress(asyncio.CancelledError):
            await connection
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, signal.SIG_IGN)
        log.info("Stopping")
        for shard in bot.shards.values():
            await shard.disconnect()
        await bot.traffic.cleared(GRACE_SECONDS)


async def _connect(bot: Fivefoot, settings: Settings, token: str) -> None:
    with _explained():
        await bot.login(token)
        invite = discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS)
        log.info("Logged in as %s, with the database %s", bot.user, settings.database)
        print(f"Invite the bot to a server: {invite}", flush=True)
        await bot.connect()


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise Refusal(_REJECTED) from None
    except discord.ConnectionClosed as closed:
        other = f"Discord closed the connection with code {closed.code}."
        raise Refusal(_CLOSINGS.get(closed.code, other)) from None
    except discord.HTTPException as error:
        why = " ".join(str(error).split())[:500]
        raise Refusal(f"Discord would not let the bot start: {why}") from None
    except (aiohttp.ClientError, discord.GatewayNotFound, TimeoutError) as error:
        why = str(error) or "it did not answer"
        raise Refusal(f"Discord cannot be reached. Check the network: {why}") from None
