"""`fivefoot demo`: a sample round in the terminal, and then its table on a loopback page."""

import asyncio
import signal
import webbrowser
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bot.offline.page.site import Site
from bot.offline.page.table import PageTable
from bot.offline.play import perform, report_warnings
from bot.offline.transcript import PlainTranscript

_INVITATION = """The table is at {url}
Type a command there, such as /move or /help. Ctrl-C ends."""
_SAMPLE_SEED = 5


class Page(NamedTuple):
    port: int | None
    browser: bool
    """Open it in the user's browser."""


def demo(transcript: PlainTranscript, page: Page | None) -> bool:
    """Whether the round was played with no error. Raises `Refusal` for a port that is taken."""
    report_warnings()
    return asyncio.run(_demo(transcript, page))


async def _demo(transcript: PlainTranscript, page: Page | None) -> bool:
    async with AsyncExitStack() as sitting:
        table = await sitting.enter_async_context(_new_table())
        _cancel_on_sigterm()
        carried_out = []
        with suppress(asyncio.CancelledError):
            for number, line in enumerate(_sample_round(table), 1):
                carried_out.append(await perform(table, number, line, transcript))
            if page:
                await _serve(table, sitting, page)
        return all(carried_out) and not table.errors


def _sample_round(table: PageTable) -> Iterator[str]:
    """Its dice are always the same, or a critical hit could kill the newcomer's creature."""
    table.dice.seed(_SAMPLE_SEED)
    yield from (files(__package__) / "sample_round.txt").read_text("utf-8").splitlines()
    table.dice.seed()


@asynccontextmanager
async def _new_table() -> AsyncIterator[PageTable]:
    with TemporaryDirectory() as folder:
        async with PageTable.open(Path(folder) / "demo.db") as table:
            yield table


def _cancel_on_sigterm() -> None:
    """Ctrl-C's handler will not do: a shell starts a background job with that signal ignored."""
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task
    signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(task.cancel))


async def _serve(table: PageTable, sitting: AsyncExitStack, page: Page) -> None:
    """Until cancelled. `sitting` holds whichever table is open."""
    site = Site()
    async with site.serving(page.port):
        print(_INVITATION.format(url=site.address), flush=True)
        if page.browser:
            webbrowser.open(site.address)
        while True:
            afresh = await site.host(table)
            await sitting.aclose()
            table = await sitting.enter_async_context(_new_table())
            if afresh.sample:
                for line in _sample_round(table):
                    await table.carry_out(line)
