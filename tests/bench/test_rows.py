"""The benchmark's rows cover the command tree, and cannot pass by doing something else."""

import pytest

from bot.offline import typed
from tests.bench.commands import Bench
from tests.bench.rows import DEAREST, NO_WAY, PLAIN_MOVE, PREVIEWED, REFUSED, ROWS
from tests.commands_page import commands_of


async def test_every_command_and_autocomplete_has_a_row(table):
    wanted = set()
    for name, command in commands_of(table.bot).items():
        wanted.add(f"/{name}")
        suggested = (option for option in command.parameters if option.autocomplete)
        wanted.update(f"?/{name} {option.display_name}:" for option in suggested)
    for row in ROWS:
        said = row.line.partition(": ")[2]
        if said.startswith(("/", "?/")):
            slash = typed.slash(said.lstrip("?"), table.recorder.commands[None].values())
            if row.autocomplete:
                wanted.discard(f"?/{slash.name} {list(slash.values)[-1]}:")
            else:
                wanted.discard(f"/{slash.name}")
    assert not wanted, f"Add a row to tests/bench/rows.py for each of {sorted(wanted)}"


@pytest.mark.parametrize(
    ("claim", "fault"),
    [
        ({"outcome": PREVIEWED}, "MADE, not PREVIEWED"),
        ({"line": "ann: /move who:Nobody to:A1", "outcome": REFUSED, "says": NO_WAY}, "Nobody"),
        ({"line": "ann: [Confirm]"}, "no button"),
    ],
)
async def test_a_row_that_does_not_do_what_it_claims_is_broken(claim, fault):
    async with Bench.open("small", seed=1, uploads=False) as bench:
        assert not (await bench.measure(PLAIN_MOVE, laps=1)).fault
        assert fault in (await bench.measure(PLAIN_MOVE._replace(**claim), laps=1)).fault


def test_the_load_run_floods_with_rows_of_the_benchmark():
    assert set(DEAREST) <= {row.name for row in ROWS}
