"""The long campaign can be played, and would notice growth. Nothing here is timed."""

from tests.bench.campaign import EXPLORING, FIGHT, OPENING, Cost, risen


async def test_its_parts_can_follow_each_other_in_any_order(table):
    await table.play(f"deny attach files\n{OPENING}")
    lines = EXPLORING * 2 + FIGHT * 2 + EXPLORING
    assert "🚫" not in (await table.play("\n".join(lines))).text
    after = await table.encounter()
    assert (after.exploring, after.areas) == (True, ())
    assert [each.name for each in after.creatures] == ["Rogue", "Mage"]


def test_only_a_cost_that_rises_is_reported():
    first = Cost(ms=50, stored=1600, peak=1000, held=1000)
    assert risen(first, first._replace(ms=55, peak=500)) == []
    assert risen(first, first._replace(ms=100, stored=2000)) == ["ms", "stored"]
