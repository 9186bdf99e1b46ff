from tests.load.kill import kill_run


async def test_each_acknowledged_command_survives_a_kill_whole(tmp_path):
    tally = await kill_run(tmp_path / "fivefoot.db", kills=4, seed=1)
    assert tally["kills"] == 4
    assert tally["revisions, all as expected"] > 10
