"""`fivefoot play`: the bot in the terminal, from a script or a prompt."""

import asyncio
import logging
import sys
from collections.abc import Iterable, Iterator
from contextlib import AsyncExitStack, ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.formats.text import decode
from bot.offline.table import Table
from bot.offline.transcript import JsonTranscript, PlainTranscript
from bot.offline.typed import ScriptError

Transcript = JsonTranscript | PlainTranscript

_WELCOME = """Type a speaker and a command, or a button. Ctrl-D or Ctrl-C ends.
  gm: /encounter start sample:mill
  player: [Join]
  player: /help"""


def play(
    script: Path | None, transcript: Transcript, database: Path | None, seed: int | None
) -> bool:
    """Whether every line was carried out with no error. Raises `Refusal` for a script that is
    not text, and `StorageError`."""
    prompting = script is None and sys.stdin.isatty()
    lines = decode(script.read_bytes()).split("\n") if script else _typed(prompting)
    report_warnings()
    with ExitStack() as stack:
        database = database or Path(stack.enter_context(TemporaryDirectory())) / "play.db"
        # The loop runs only while a line is carried out, so that Ctrl-C reaches the prompt.
        runner, tables = stack.enter_context(asyncio.Runner()), AsyncExitStack()
        opening = Table.open(database, seed, script.parent if script else None)
        table = runner.run(tables.enter_async_context(opening))
        stack.callback(lambda: runner.run(tables.aclose()))
        carried_out = [
            runner.run(perform(table, number, line, transcript, echo=not prompting))
            for number, line in enumerate(lines, 1)
        ]
        return all(carried_out) and not table.errors and not table.env.errors


async def perform(
    table: Table, number: int, line: str, transcript: Transcript, echo: bool = True
) -> bool:
    """Carry out a line and print its replies, or say why it cannot be carried out."""
    if echo:
        transcript.typed(line)
    try:
        transcript.answered(number, await table.carry_out(line))
    except ScriptError as error:
        print(f"Line {number}, “{line.strip()}”: {error}", file=sys.stderr)
        return False
    return True


def report_warnings() -> None:
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(name)s: %(message)s")


def _typed(prompting: bool) -> Iterable[str]:
    return _prompted() if prompting else _piped()


def _piped() -> Iterator[str]:
    """A line at a time, so that another program can read each answer before it writes more."""
    for data in sys.stdin.buffer:
        if data.startswith((b"\xff\xfe", b"\xfe\xff")):  # UTF-16 cannot be split at a byte.
            yield from decode(data + sys.stdin.buffer.read()).split("\n")
        else:
            yield decode(data)


def _prompted() -> Iterator[str]:
    with suppress(ImportError):
        import readline  # noqa: F401 (importing it gives `input` editing and a history)
    print(_WELCOME, file=sys.stderr)
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            yield input("> " if sys.stdout.isatty() else "")
    print(file=sys.stderr)
