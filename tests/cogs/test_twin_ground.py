"""Twin tables that differ in ground which the party cannot reach, see or tell apart."""

import pytest

from bot.rules.position.view import view
from tests.cogs.scenes import at
from tests.cogs.test_twin_tables import Twins, ruleset_for

START = "gm: /encounter start size:14x5\ngm: /creature add name:Mira at:B3 owner:ann\n"
WALL = "gm: /terrain edge kind:wall where:E1:E5 east\n"
SIGHT = "gm: /encounter sight on:true\n"
SCREEN = "gm: /terrain edge kind:wall where:K1:K4 east\n"
BARRIERS = {
    "bars": f"{WALL}gm: /terrain edge kind:portcullis where:E3 east\n{SIGHT}",
    "a window": f"{WALL}gm: /terrain edge kind:window where:E3 east\n{SIGHT}",
    "a chasm": f"gm: /terrain paint kind:pit squares:F1:H5\n{SIGHT}",
    "a drop": f"gm: /terrain floor squares:F1:N5 feet:-10\n{SIGHT}",
    "a door that was shut since": (f"{SIGHT}{WALL}gm: /terrain edge kind:door where:E3 east\n"),
}


@pytest.mark.parametrize("barrier", BARRIERS)
async def test_a_players_new_creature_arrives_where_the_party_could_walk(table, barrier):
    twins = Twins(table, ruleset_for(barrier))
    await twins.set_up(START + SCREEN + BARRIERS[barrier], "gm: /creature add name:Spy at:M1")
    fog = (await table.encounter()).fog
    assert await twins.compare("bo: /creature add name:Owl at:K3")
    refusal = table.history[-1]
    assert "where the party cannot walk" in refusal.text
    assert {square[0] for square in refusal.buttons} <= set("ABCDE")
    assert (await table.encounter()).fog == fog
    assert await twins.compare(f"bo: [{refusal.buttons[0]}]")
    assert await at(table, "Owl") == refusal.buttons[0]


async def test_a_crowd_does_not_spill_past_the_bars_but_a_gm_puts_one_anywhere(table):
    await table.play(START + BARRIERS["bars"])
    assert "no room" in (await table.play("bo: /creature add name:Rat at:E3 count:25")).text
    await table.play("gm: /creature add name:Owl at:J3 owner:bo")
    assert await at(table, "Owl") == "J3"


async def test_with_sight_off_a_door_is_no_barrier_locked_or_not(table):
    twins = Twins(table)
    door = "gm: /terrain edge kind:door where:E3 east"
    await twins.set_up(START + WALL + door, door.replace("door", "locked door"))
    assert await twins.compare("bo: /creature add name:Owl at:J3")
    assert await at(table, "Owl") == "J3"


ROOMS = f"""{START}{WALL}gm: /terrain edge kind:open door where:E3 east
gm: /terrain paint kind:water squares:C4
gm: /terrain edge kind:wall where:A1:E1 south
gm: /terrain edge kind:door where:B1 south
{SIGHT}gm: /creature place who:Mira at:A1
"""
"""Mira has seen the room to the south, and is now shut out of it."""


@pytest.mark.parametrize(
    "change",
    [
        "edge kind:locked door where:E3 east dc:20",
        "edge kind:portcullis where:E3 east dc:20",
        "edge kind:wall where:E4:E5 east dc:30",
        "edge kind:locked door where:B1 south dc:20",
        "edge kind:door where:B1 south dc:20",
        "edge kind:secret door where:C1 south",
        "paint kind:water squares:C4 dc:25",
        "paint kind:pit squares:C4",
        "floor squares:C3 feet:10 dc:25",
        "light squares:C3",
        "resize size:14x5",
    ],
)
async def test_a_change_that_players_cannot_tell_is_not_posted(table, change):
    twins = Twins(table, ruleset_for(change))
    await twins.set_up(ROOMS, "")
    assert await twins.compare(f"gm: /terrain {change}", only_secret=True)
    assert "🔒" in table.history[-1].text
    for line in ("ann: /log", "ann: /map area:all", "ann: /status"):
        assert await twins.compare(line)


async def test_revealing_a_door_that_was_only_locked_is_not_posted(table):
    await table.play(f"{START}{SIGHT}{WALL}gm: /terrain edge kind:door where:E3 east")
    await table.play("gm: /terrain edge kind:wall where:C1:C5 east")
    await table.play("gm: /terrain edge kind:locked door where:E3 east dc:20")
    assert not (await table.play("gm: /terrain fog squares:E3 action:reveal")).public


@pytest.mark.parametrize(
    "change", ["edge kind:wall where:C1 south dc:30", "edge kind:open door where:B1 south"]
)
async def test_a_change_in_sight_is_posted(table, change):
    await table.play(ROOMS)
    assert "There is now" in (await table.play(f"gm: /terrain {change}")).public.text


CAVE = """gm: /encounter start size:10x9 draft:true
gm: /terrain paint kind:solid squares:A1:J9
gm: /terrain paint kind:open squares:B2:E8
gm: /creature add name:Mira at:C5 owner:ann
"""


@pytest.mark.parametrize(
    ("room", "wall", "door"),
    [
        ("F4:H6", "E4:E6", "E5"),
        ("F4:H6", "E4:E6", "E4"),
        ("F2:H8", "E1:E9", "E5"),
        ("F4:H6", "E3:E8", None),
    ],
)
async def test_a_wall_that_is_set_in_rock_looks_like_the_rock(table, room, wall, door):
    secret = f"gm: /terrain paint kind:open squares:{room}\n"
    secret += f"gm: /terrain edge kind:wall where:{wall} east\n"
    secret += f"gm: /terrain edge kind:secret door where:{door} east" if door else ""
    twins = Twins(table, ruleset_for(secret))
    await twins.set_up(CAVE, secret, f"{SIGHT}gm: /encounter open\ngm: /turn order kind:explore")
    for line in ("/map", "/move to:E4", "/move to:F5", "/move to:G5", "/map area:all", "/status"):
        assert await twins.compare(f"ann: {line}")
    known = view(await table.encounter()).board
    await table.play("channel plain")
    assert view(await table.encounter()).board == known
    await table.play("channel secret")
    await table.play("gm: /terrain edge kind:door where:E5 east\nann: /move to:G5\nann: [Open it]")
    await table.play("ann: /move to:G5")
    assert await at(table, "Mira") == "G5"


async def test_the_back_of_such_a_wall_is_no_dead_end_in_the_dark(table):
    await table.play(
        f"""{CAVE}gm: /terrain paint kind:open squares:F2:F7
        gm: /terrain edge kind:wall where:E2:E7 east
        {SIGHT}gm: /encounter open
        gm: /terrain light level:dark
        gm: /creature place who:Mira at:F2
        gm: /turn order kind:explore
        ann: /move to:F4"""
    )
    assert await at(table, "Mira") == "F4"
