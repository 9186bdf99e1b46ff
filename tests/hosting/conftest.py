import pytest

from tests.support.stand_in import StandIn


@pytest.fixture
async def discord():
    async with StandIn.open() as stand_in:
        yield stand_in


@pytest.fixture
def database(tmp_path):
    return tmp_path / "fivefoot.db"
