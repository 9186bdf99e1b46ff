"""Sight and light in a fight, through the commands."""

import pytest

from bot.rules.model.board import EdgeKind, Terrain
from bot.rules.model.grid import Edge, Space, Square, read_square
from bot.rules.position.view import view
from tests.cogs.scenes import at, refused

TWO_ROOMS = """
gm: /encounter start size:14x6
gm: /terrain edge kind:wall where:E1:E6 east
gm: /terrain edge kind:door where:E3 east
gm: /creature add name:Rogue at:E3 owner:ann
gm: /creature add name:Orc at:H3
gm: /encounter sight on:true
"""
DOOR = Edge.beside(read_square("E3"), "east")
CAVE = """
gm: /encounter start size:30x3
gm: /creature add name:Rogue at:A2 owner:ann
gm: /terrain light level:dark
"""


async def known(table):
    return view(await table.encounter())


async def state_of(table, square):
    seen, space = await known(table), Space(*read_square(square))
    if seen.fog.covers(space):
        return "unexplored"
    return "remembered" if seen.remembered.covers(space) else "in sight"


async def test_a_door_shows_a_room_which_is_then_remembered_without_its_creatures(table):
    await table.play(TWO_ROOMS)
    assert [await state_of(table, each) for each in ("A1", "F3")] == ["in sight", "unexplored"]
    assert "Orc" not in (await table.play("ann: /status")).text
    assert "Now in sight: Orc at H3" in (await table.play("ann: /act action:open")).public.text
    assert "found something" in await refused(table, "ann: /undo")
    await table.play("ann: /act action:close\ngm: /move who:Orc to:K5")
    assert await state_of(table, "H3") == "remembered"
    status = (await table.play("ann: /status")).text
    assert "Last seen: **Orc** at H3" in status
    assert "K5" not in status + (await table.play("ann: /log")).text
    await table.play("gm: /turn next\nann: /act action:open")
    assert not (await known(table)).seen.marks


async def test_only_the_gms_undo_covers_what_was_seen(table):
    await table.play(f"{TWO_ROOMS}ann: /act action:open\ngm: [Take back]")
    assert await state_of(table, "H3") == "remembered"
    await table.play("gm: /undo\ngm: /undo\ngm: [Confirm]")
    assert await state_of(table, "H3") == "unexplored"


async def test_remembered_ground_is_as_it_was_until_it_is_seen_again(table):
    await table.play(f"{TWO_ROOMS}ann: /act action:open\nann: /act action:close")
    changes = "gm: /terrain paint kind:water squares:G3\ngm: /terrain edge kind:wall where:J3 east"
    assert not (await table.play(changes)).public
    assert (await known(table)).board.terrain(Square(6, 2)) == Terrain.OPEN
    await table.play("gm: /turn next\nann: /act action:open")
    assert (await known(table)).board.terrain(Square(6, 2)) == Terrain.WATER
    assert not (await table.encounter()).memory.edges


async def test_a_move_stops_at_a_door_that_was_shut_out_of_sight(table):
    await table.play(
        f"""{TWO_ROOMS}ann: /act action:open
        gm: /creature remove who:Orc
        gm: /terrain paint kind:solid squares:C1:C5
        gm: /creature place who:Rogue at:B3
        gm: /terrain edge kind:door where:E3 east
        gm: /turn next"""
    )
    assert (await known(table)).board.edge(DOOR) is EdgeKind.OPEN_DOOR
    replies = await table.play("ann: /move to:F3 action:double")
    assert "Open it" in replies.buttons
    assert await at(table, "Rogue") == "E3"
    assert (await known(table)).board.edge(DOOR) is EdgeKind.DOOR


async def test_what_is_passed_on_the_way_is_seen_and_leaves_a_mark(table):
    await table.play(
        f"""{TWO_ROOMS}gm: /creature place who:Rogue at:E1
        gm: /terrain edge kind:window where:E3 east
        gm: /creature place who:Orc at:M3"""
    )
    assert await state_of(table, "M3") == "unexplored"
    replies = await table.play("ann: /move to:E6")
    assert await state_of(table, "M3") == "remembered"
    assert [str(each.space) for each in (await known(table)).seen.marks] == ["M3"]
    assert "Glimpsed on the way: Orc at M3" in replies.public.text


@pytest.mark.parametrize(
    ("edits", "farthest"),
    [
        ([], "A2"),
        (["light value:torch"], "I2"),
        (["light value:torch", "race value:elf"], "Q2"),
        (["race value:dwarf"], "M2"),
        (["darkvision value:30"], "G2"),
    ],
)
async def test_how_far_a_creature_sees_in_the_dark(table, edits, farthest):
    lines = "".join(f"ann: /creature edit key:{each}\n" for each in edits)
    await table.play(f"{CAVE}gm: /encounter sight on:true\n{lines}")
    assert (await known(table)).seen.squares.row(1).bit_length() == read_square(farthest).x + 1


async def test_darkness_doubles_a_move_and_one_can_feel_the_way(table):
    await table.play(f"{CAVE}gm: /encounter sight on:true")
    assert "10 ft" in (await table.play("ann: /move to:B2")).public.text
    assert [await state_of(table, each) for each in ("C2", "D2")] == ["remembered", "unexplored"]


async def test_a_foe_is_seen_by_its_own_torch_and_a_lamp_lights_a_far_place(table):
    await table.play(f"{CAVE}gm: /encounter sight on:true\ngm: /creature add name:Orc at:Z2")
    replies = await table.play("gm: /creature edit who:Orc key:light value:5")
    assert "Now in sight: Orc at Z2" in replies.public.text
    await table.play("gm: /terrain light squares:K2 lamp:5")
    assert [await state_of(table, each) for each in ("M2", "N2")] == ["in sight", "unexplored"]
    await table.play("gm: /terrain light squares:K2 lamp:none")
    assert await state_of(table, "M2") == "remembered"


async def test_mist_hides_until_it_ends(table):
    await table.play(f"{TWO_ROOMS}ann: /act action:open")
    await table.play("gm: /area add squares:F1:G6 effect:mist rounds:1\ngm: [Place]")
    assert await state_of(table, "H3") == "remembered"
    assert "Now in sight: Orc" in (await table.play("gm: /turn next")).public.text


async def test_nobody_strikes_at_what_it_cannot_see(table):
    await table.play(f"{CAVE}gm: /creature add name:Orc at:B2")
    await table.play("gm: /creature edit who:Orc key:darkvision value:60")
    replies = await table.play("gm: /move who:Orc to:E2 action:move")
    assert "provokes" not in replies.text
    assert "No attack from Rogue" in replies.public.text


async def test_a_foes_eyes_are_secret_so_the_gm_is_told_when_it_cannot_see(table):
    await table.play(f"{CAVE}gm: /creature add name:Orc at:B1")
    replies = await table.play("ann: /move to:B3 C3 action:double\nann: [Confirm]")
    assert "provokes **Orc**" in replies.public.text
    assert "too dark for Orc to see Rogue" in replies.direct.text


@pytest.mark.parametrize(
    ("ends", "says"),
    [
        ("from:Rogue to:E2", "E2 has no concealment"),
        ("from:Rogue to:Orc", "Orc has concealment from Rogue: 20%"),
        ("from:Rogue to:M2", "M2 has total concealment from Rogue: 50%"),
        ("from:Orc to:M2", "unless Orc sees in the dark"),
    ],
)
async def test_measure_tells_of_concealment(table, ends, says):
    await table.play(
        f"{CAVE}ann: /creature edit key:light value:torch\ngm: /creature add name:Orc at:H2"
    )
    assert says in (await table.play(f"ann: /measure {ends}")).text


async def test_the_gm_still_covers_and_reveals_and_turns_sight_off(table):
    await table.play(f"{TWO_ROOMS}gm: /terrain fog squares:G1:H6 action:reveal")
    await table.play("gm: /terrain fog squares:A1:E6\ngm: /move who:Orc to:H5")
    assert [await state_of(table, each) for each in ("H5", "A1")] == ["remembered", "unexplored"]
    await table.play("ann: /move to:D3")
    assert await state_of(table, "A1") == "in sight"
    assert "Now in sight: Orc" in (await table.play("gm: /encounter sight on:false")).public.text
    assert await state_of(table, "K3") == "unexplored"


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("ann: /encounter sight on:false", "Only a GM"),
        ("gm: /encounter sight on:true", "already"),
        ("ann: /terrain light level:dark", "Only a GM"),
        ("gm: /terrain light level:lit", "already"),
        ("gm: /terrain light lamp:torch", "Give its squares"),
        ("gm: /terrain light squares:A1 lamp:500", "120"),
    ],
)
async def test_refusals(table, line, why):
    await table.play(TWO_ROOMS)
    assert why in await refused(table, line)
