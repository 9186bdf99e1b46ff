"""A creature that comes to while another stands over it."""

import pytest

from tests.cogs.scenes import at, creature

FALLEN = """gm: /encounter start size:6x6 rules:pathfinder
gm: /creature add name:Mer at:B2 owner:ann hp:10
gm: /creature add name:Ez at:C2 owner:bo hp:10
"""


@pytest.mark.parametrize("damage", [12, 40])
async def test_one_who_is_revived_under_an_ally_makes_room(table, damage):
    await table.play(f"{FALLEN}gm: /hp who:Ez change:-{damage}\nann: /move to:C2")
    assert "Ez makes room for Mer" in (await table.play(f"gm: /hp who:Ez change:+{damage}")).text
    assert await at(table, "Mer") == "C2" != await at(table, "Ez")
    assert (await creature(table, "Ez")).prone


async def test_nobody_makes_room_for_a_hidden_creature(table):
    await table.play(f"""{FALLEN}gm: /hp who:Ez change:-12
        gm: /creature add name:Orc at:C2 hidden:true
        gm: /hp who:Ez change:+12""")
    assert await at(table, "Ez") == "C2"
