"""The command line. Each command imports its own parts, so `run` never loads the simulator."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from bot.settings import Settings, SettingsError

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
def run() -> None:
    """Run the bot on Discord. Needs DISCORD_TOKEN."""
    from bot.hosting import process

    with _hosting() as settings:
        process.run(settings)


@app.command()
def demo(
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="Serve on this port, not any free one.")
    ] = None,
    open_browser: Annotated[
        bool, typer.Option("--open/--no-open", help="Open the page in a browser.")
    ] = True,
    serve: Annotated[bool, typer.Option(help="Serve the table after the sample round.")] = True,
    out: Out = None,
) -> None:
    """Play a sample round, then serve its table on a local page. Needs no token."""
    from bot.offline import demo, transcript

    with _explaining(None):
        page = demo.Page(port, open_browser and sys.stdout.isatty()) if serve else None
        if not demo.demo(transcript.PlainTranscript(transcript.Attachments(out)), page):
            raise typer.Exit(1)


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


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(dir_okay=False, help="Where to write the copy.")],
    replace: Annotated[bool, typer.Option("--replace", help="Write over an older copy.")] = False,
) -> None:
    """Make a consistent copy of the database, even while the bot runs."""
    from bot.table.store import backups

    with _hosting() as settings:
        backups.back_up(settings.database, file, replace)
        typer.echo(f"Copied {settings.database} to {file}.")


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(dir_okay=False, help="A copy made by `backup`.")],
) -> None:
    """Put a backup in place of the database, which is kept aside. Stop the bot first."""
    from bot.table.store import backups

    with _hosting() as settings:
        aside = backups.restore(file, settings.database)
        typer.echo(f"Restored {settings.database} from {file}.")
        if aside:
            typer.echo(f"The database that it replaces is now {aside}.")


@app.command()
def health() -> None:
    """Exit with 0 if the bot is running, connected to Discord and able to use its database."""
    from bot.hosting.health import ailment

    if reason := ailment(_settings()):
        _fail(reason)
    typer.echo("Healthy.")


def _settings() -> Settings:
    try:
        return Settings.load()
    except SettingsError as error:
        _fail(str(error))


@contextmanager
def _hosting() -> Iterator[Settings]:
    settings = _settings()
    with _explaining(settings.database):
        yield settings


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
