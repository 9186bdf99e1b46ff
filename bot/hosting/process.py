"""`fivefoot run`: from the token to a clean exit."""

import asyncio
import logging
import re
import signal
from collections.abc import Coroutine, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial

import aiohttp
import discord
from discord.gateway import ReconnectWebSocket

from bot.client import COGS, PERMISSIONS
from bot.hosting.chores import Chores
from bot.hosting.connection import HostedBot, pause_after
from bot.hosting.health import pulse_of
from bot.hosting.logs import start_logging
from bot.rules.refusal import Refusal
from bot.settings import Settings
from bot.table.store import Store
from bot.workers.dispatcher import Dispatcher
from bot.workers.memory import collect_less, return_freed_memory
from bot.workers.pool import Pool
from bot.workers.worker import ProcessWorker

log = logging.getLogger(__name__)

GRACE_SECONDS = 7
"""For commands under way at a stop. Docker allows ten before it kills."""

_STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT)
_UNREACHABLE = (aiohttp.ClientError, discord.GatewayNotFound, TimeoutError)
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
    _prepare_process(token, settings.log_level)
    asyncio.run(_serve(settings, token))


def _prepare_process(token: str, log_level: str) -> None:
    """The bot's own, and each worker's."""
    start_logging(token, log_level)
    return_freed_memory()
    collect_less()


async def _serve(settings: Settings, token: str) -> None:
    prepare = partial(_prepare_process, token, settings.log_level)
    worker = partial(ProcessWorker, settings.database, [__name__, *COGS], prepare)
    async with Store.open(settings.database) as store:
        with closing(Pool(worker() for _ in range(settings.workers))) as pool:
            await _until_stopped(stay_connected(Dispatcher(store, pool), settings, token))


async def _until_stopped(work: Coroutine[None, None, None]) -> None:
    loop, serving = asyncio.get_running_loop(), asyncio.create_task(work)

    def stop(*_: object) -> None:
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_IGN)
        loop.call_soon_threadsafe(serving.cancel)

    for number in _STOP_SIGNALS:
        signal.signal(number, stop)
    with suppress(asyncio.CancelledError):
        await serving


async def stay_connected(dispatcher: Dispatcher, settings: Settings, token: str) -> None:
    """Serve until cancelled. A client that has failed is closed for good, so each try has its own.

    Raises `Refusal` for what the host must put right.
    """
    failures, reached = 0, False
    with _explained():
        while True:
            async with HostedBot(dispatcher, settings) as bot:
                connection = asyncio.create_task(_connect(bot, settings, token))
                try:
                    # discord.py swallows a cancellation that comes while it is reconnecting.
                    await asyncio.shield(connection)
                except (discord.DiscordServerError, ReconnectWebSocket) as error:
                    fault = repr(error)
                except _UNREACHABLE as error:
                    if not (reached or bot.user):
                        raise
                    fault = repr(error)
                except asyncio.CancelledError:
                    connection.cancel()
                    await _wind_down(bot)
                    raise
                else:
                    fault = "the connection was closed"
            failures, reached = 1 if bot.has_connected else failures + 1, True
            pause = pause_after(failures)
            log.warning("Discord failed, so I try again in %d s: %s", pause, fault)
            await asyncio.sleep(pause)


async def _connect(bot: HostedBot, settings: Settings, token: str) -> None:
    await bot.add_cog(Chores(bot, pulse_of(settings)))
    await bot.login(token)
    invite = discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS)
    log.info("Logged in as %s, with the database %s", bot.user, settings.database)
    print(f"Invite the bot to a server: {invite}", flush=True)
    await bot.spare_log_ins()
    await bot.connect()


async def _wind_down(bot: HostedBot) -> None:
    log.info("Stopping")
    for shard in bot.shards.values():
        await shard.disconnect()
    await bot.traffic.cleared(GRACE_SECONDS)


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
    except _UNREACHABLE as error:
        why = str(error) or "it did not answer"
        raise Refusal(f"Discord cannot be reached. Check the network: {why}") from None
