import pytest

from bot.rules.model.board import Terrain
from tests.cogs.scenes import DUEL, creature, refused


async def ground(table, square):
    board = (await table.encounter()).board
    return Terrain(board.terrain(board.read_square(square)))


async def test_kinds_add_up_but_rock_replaces_and_open_erases(table):
    await table.play(f"{DUEL}gm: /terrain paint kind:Raised squares:a1:b2")
    added = await table.play("gm: /terrain paint kind:difficult terrain squares:A1")
    assert "still raised too" in added.text
    assert await ground(table, "A1") == Terrain.RAISED | Terrain.DIFFICULT
    await table.play(
        "gm: /terrain paint kind:solid squares:A1 B1\ngm: /terrain paint kind:water squares:B1"
    )
    assert (await ground(table, "A1"), await ground(table, "B1")) == (Terrain.SOLID, Terrain.WATER)
    await table.play("gm: /terrain paint kind:open squares:all")
    assert await ground(table, "A1") == Terrain.OPEN


async def test_a_dc_is_the_one_that_a_preview_gives(table):
    await table.play(f"{DUEL}gm: /terrain paint kind:water squares:B6 dc:18")
    await table.play("gm: /terrain edge kind:barrier where:B5 west dc:12")
    assert "Swim at B6: DC 18" in (await table.play("player: /preview to:s")).text
    assert "Climb at A5: DC 12" in (await table.play("player: /preview to:w")).text


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("paint kind:lava squares:A1", "no kind of terrain"),
        ("paint kind:pit squares:A1:Z9", "off the map"),
        ("paint kind:pit squares:A1 dc:10", "A DC"),
        ("paint kind:solid squares:E4", "no room for Orc"),
        ("paint kind:open squares:A1", "like that already"),
        ("edge kind:wall where:A1", "C2:C6 east"),
        ("ceiling feet:7", "A ceiling is"),
        ("resize size:3x3", "would leave Rogue and Orc off it"),
    ],
)
async def test_a_bad_change_is_refused(table, line, cause):
    await table.play(DUEL)
    assert cause in await refused(table, f"gm: /terrain {line}")


async def test_a_squeezed_creature_widens_when_the_wall_goes(table):
    await table.play(f"{DUEL}gm: /terrain paint kind:solid squares:H7:L7 H9:L9")
    await table.play("gm: /creature add name:Ogre size:large at:I8")
    assert str((await creature(table, "Ogre")).footprint) == "I8:J8"
    assert "Squeezing: -4" in (await table.play("player: /status who:Ogre")).text
    await table.play("gm: /terrain paint kind:open squares:H9:L9")
    assert str((await creature(table, "Ogre")).footprint) == "I8:J9"


async def test_a_secret_door_is_a_wall_until_the_gm_makes_it_a_door(table):
    await table.play(f"{DUEL}gm: /terrain edge kind:secret door where:B5 south")
    assert "There is a wall" in await refused(table, "player: /move to:s")
    assert "no closed door" in await refused(table, "player: /act action:open")
    assert (await table.play("gm: /terrain edge kind:door where:B5 south")).public
    assert (await table.play("player: /act action:open")).public


async def test_a_ceiling_and_a_resize_are_kept(table):
    await table.play(f"{DUEL}gm: /terrain ceiling feet:10\ngm: /terrain resize size:20x15")
    board = (await table.encounter()).board
    assert (board.width, board.height, board.ceiling) == (20, 15, 10)


async def test_the_new_squares_of_a_fogged_map_are_fogged(table):
    await table.play("gm: /encounter start size:6x5\ngm: /terrain fog squares:all")
    await table.play("gm: /terrain resize size:12x10")
    board = (await table.encounter()).board
    assert (await table.encounter()).fog.covers(board.area)


async def test_the_gm_alone_is_told_what_a_smaller_map_cut_off(table):
    await table.play(f"{DUEL}gm: /terrain edge kind:secret door where:K3 east")
    assert "cut off" not in (await table.play("gm: /terrain resize size:12x8")).text
    replies = await table.play("gm: /terrain resize size:8x8")
    assert "/undo brings it back" in replies.private.text
    assert "cut off" not in replies.public.text


async def test_doors_side_by_side_open_as_one_unless_a_wall_parts_them(table):
    await table.play(f"{DUEL}gm: /terrain edge kind:door where:A5:C5 south")
    await table.play("gm: /terrain edge kind:wall where:B6 east\nplayer: /act action:open")
    edges = (await table.encounter()).board.edges()
    assert [str(edge) for edge, kind in edges if kind == "open door"] == ["A5 south", "B5 south"]


async def test_both_ends_of_a_secret_doorway_through_rock_are_shown_together(table):
    await table.play("""gm: /encounter start size:9x5
        gm: /terrain paint kind:solid squares:E1:E2 E4:E5
        gm: /terrain edge kind:secret door where:E3 west, E3 east
        gm: /terrain edge kind:door where:E3 west""")
    assert [kind for _, kind in (await table.encounter()).board.edges()] == ["door", "door"]
