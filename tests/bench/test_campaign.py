"""The long campaign can be played, and would notice growth. Nothing here is timed."""

from tests.bench.campaign import CHAPTER, OPENING, Cost, risen


async def test_a_chapter_is_played_without_a_refusal_and_leaves_the_scene_as_it_was(table):
    await table.play(f"deny attach files\n{OPENING}")
    before = await table.encounter()
    assert "🚫" not in (await table.play("\n".join(CHAPTER * 2))).text
    after = await table.encounter()
    assert (after.exploring, after.areas) == (True, ())
    assert [(c.name, c.at) for c in after.creatures] == [(c.name, c.at) for c in before.creatures]


def test_only_a_cost_that_rises_is_reported():
    first = Cost(ms=50, stored=1600, peak=1000, held=1000)
    assert risen(first, first._replace(ms=55, peak=500)) == []
    assert risen(first, first._replace(ms=100, stored=2000)) == ["ms", "stored"]
