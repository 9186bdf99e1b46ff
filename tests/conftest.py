import pytest

from bot.workers.memory import collect_less
from tests.support.table import open_table


def pytest_collection_finish():
    collect_less()


@pytest.fixture
async def table(tmp_path):
    """The real cogs on a new database, with seeded dice. Uploads are looked for in `tmp_path`."""
    async with open_table(tmp_path / "fivefoot.db", folder=tmp_path) as table:
        yield table
