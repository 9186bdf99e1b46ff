import pytest

from tests.support.table import open_table


@pytest.fixture
def toy_cogs(monkeypatch):
    monkeypatch.setattr("bot.client.COGS", ("tests.offline.toy",))


@pytest.fixture
async def toy(toy_cogs, tmp_path):
    """A table with a toy bot, which does whatever its test needs."""
    async with open_table(folder=tmp_path) as table:
        yield table
