import traceback
from pathlib import Path

import pytest

import cogs
from bot.hosting.memory import collect_less
from bot.rules.pauses import pausing
from tests.support.table import open_table

_COGS = str(Path(cogs.__file__).parent)


def pytest_collection_finish():
    collect_less()


@pytest.fixture
async def table(tmp_path):
    """The real cogs on a new database, with seeded dice. Uploads are looked for in `tmp_path`.

    The test fails if a command does work that can run long on the event loop.
    """
    on_the_loop = []

    def note_work():
        frames = [frame for frame, _ in traceback.walk_stack(None)]
        if any(frame.f_code.co_filename.startswith(_COGS) for frame in frames):
            on_the_loop.append(" < ".join(frame.f_code.co_name for frame in frames[:12]))

    async with open_table(tmp_path / "fivefoot.db", folder=tmp_path) as table:
        with pausing(note_work):
            yield table
    assert not on_the_loop, f"Move this to a thread: {on_the_loop[0]}"
