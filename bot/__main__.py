"""The command line. Each command imports its own parts, so `run` never loads the simulator."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, NoReturn

import typer

app = typer.Typer(
    help="A Discord bot that referees movement in d20 fights.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

Out = Annotated[
    Path | None, typer.Option(metavar="DIR", file_okay=False, help="Save the attachments here.")
]


@app.callback()
def _tolerate_any_terminal() -> None:
    # Replies hold arrows and swords, which some terminals' encodings lack.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")


@app.command()
def play(
    script: Annotated[
        Path | None, typer.Argument(help="Lines such as `gm: /help`. Left out, they are typed.")
    ] = None,
    out: Out = None,
    db: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the state in this database.")
    ] = None,
    json: Annotated[
        bool, typer.Option("--json", help="Print a line of JSON for each message sent or edited.")
    ] = False,
    seed: Annotated[int | None, typer.Option(help="Make the dice repeat.")] = None,
) -> None:
    """Play with the bot in the terminal, from a script or a prompt. Needs no token."""
    from bot.offline import play, transcript

    with _explaining(db):
        style = transcript.JsonTranscript if json else transcript.PlainTranscript
        if not play.play(script, style(transcript.Attachments(out)), db, seed):
            raise typer.Exit(1)


@contextmanager
def _explaining(database: Path | None) -> Iterator[None]:
    """End with one clear line for a failure that is the user's to put right."""
    from bot.rules.refusal import Refusal
    from bot.table.store import StorageError

    try:
        yield
    except StorageError as error:
        _fail(f"The database{f' {database}' if database else ''} cannot be used: {error}.")
    except Refusal as refusal:
        _fail(str(refusal))
    except OSError as error:
        if not error.filename:
            raise
        _fail(f"{error.filename}: {error.strerror}.")


def _fail(reason: str) -> NoReturn:
    typer.echo(reason, err=True)
    raise typer.Exit(1)


if __name__ == "__main__":
    app()
