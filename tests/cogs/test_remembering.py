"""What the party remembers of areas out of sight, and what a saved scene keeps of its memory."""

import pytest

from bot.formats.scene_file import read_scene, write_scene
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import Space
from bot.rules.position.view import view
from bot.rules.refusal import Refusal
from bot.table.store.upgrades import upgraded
from tests.cogs.scenes import at, refused
from tests.test_fixtures import FIXTURES

CORNER = """
gm: /encounter start size:14x6
gm: /creature add name:Rogue at:A2 owner:ann
gm: /encounter sight on:true
gm: /terrain edge kind:wall where:A3:N3 south
gm: /terrain edge kind:door where:A3 south
"""
"""Rows 1 to 3 are in sight, and rows 4 to 6 are remembered."""
SLIME = "gm: /area add squares:C2:D3 name:Slime effect:check, difficult dc:12\ngm: [Place]\n"
BELOW = "gm: /creature place who:Rogue at:A5\n"
ABOVE = "gm: /creature place who:Rogue at:A2\n"


async def shown(table):
    """The squares of each area on the players' map."""
    areas = view(await table.encounter()).areas
    return {area.name: " ".join(sorted(map(str, area.squares))) for area in areas}


async def test_only_as_much_of_an_area_is_shown_as_has_been_seen(table):
    posted = await table.play(f"{CORNER}gm: /area add squares:C3:D4 effect:hazard\ngm: [Place]")
    assert "C3:D3 · 2 squares" in posted.public[-1].text
    await table.play(BELOW)
    assert await shown(table) == {"Area": "C3 C4 D3 D4"}


async def test_an_origin_out_of_sight_is_not_named(table):
    await table.play(f"{CORNER}gm: /terrain edge kind:open where:C3:F3 south")
    await table.play("gm: /terrain edge kind:wall where:B1:B3 east\ngm: /terrain fog squares:N1")
    await table.play("gm: /terrain edge kind:open where:B1 east")
    posted = await table.play("gm: /area add spell:web at:E4\ngm: [Place]")
    assert "Web" in posted.public.text
    assert "E4" not in posted.public.text + (await table.play("ann: /status\nann: /log")).text


@pytest.mark.parametrize(
    ("change", "then"),
    [("remove name:Slime", {}), ("move name:Slime at:K1", {"Slime": "K1 K2 L1 L2"})],
)
async def test_an_area_stays_as_it_was_last_seen(table, change, then):
    await table.play(CORNER + SLIME + BELOW)
    assert not (await table.play(f"gm: /area {change}")).public
    assert await shown(table) == {"Slime": "C2 C3 D2 D3"}
    await table.play(ABOVE)
    assert await shown(table) == then


async def test_an_area_that_is_seen_to_end_is_gone_from_remembered_ground_too(table):
    await table.play(f"{CORNER}gm: /area add squares:C3:D4 effect:hazard\ngm: [Place]\n{BELOW}")
    assert "Area is removed" in (await table.play("gm: /area remove name:Area")).public.text
    assert not await shown(table)


async def test_darkness_is_known_where_it_was_seen_to_fall(table):
    await table.play(f"{CORNER}gm: /terrain light level:dim")
    assert (
        "Darkness"
        in (await table.play("gm: /area add spell:darkness at:K2\ngm: [Place]")).public.text
    )
    assert "removed" in (await table.play("gm: /area remove name:Darkness")).public.text
    assert not await shown(table)


async def test_a_cloud_that_is_seen_to_move_leaves_no_memory_behind_it(table):
    await table.play(f"{CORNER}gm: /area add spell:fog cloud at:K2\ngm: [Place]")
    assert (await table.play("gm: /area move name:Fog at:F2")).public
    assert "N2" not in (await shown(table))["Fog cloud"]


async def test_the_party_knows_its_own_areas_out_of_sight(table):
    await table.play(f"{CORNER}ann: /area add spell:grease at:C2\nann: [Place]\n{BELOW}")
    await table.play("ann: /area move name:Grease at:D2")
    assert await shown(table) == {"Grease": "D2 D3 E2 E3"}
    assert (await table.play("ann: /area remove name:Grease")).public
    assert not await shown(table)


async def test_a_move_stops_before_an_area_that_was_not_known(table):
    await table.play(CORNER + "gm: /terrain edge kind:open where:A3 south\n")
    await table.play(SLIME.replace("C2:D3", "G4:G6") + "gm: /turn order kind:explore")
    assert not await shown(table)
    assert "something is in the way" in (await table.play("ann: /move to:J5")).public.text
    assert (await at(table, "Rogue"))[0] == "F"
    assert "Slime" in await shown(table)


async def test_an_area_that_is_only_remembered_asks_no_check(table):
    await table.play(CORNER + SLIME.replace("C2:D3", "E3") + BELOW)
    await table.play("gm: /terrain edge kind:open where:A3 south")
    await table.play("gm: /area remove name:Slime")
    assert "Slime" in (await table.play("ann: /move to:A4 A3 B3 C3 D3 E3")).private.text
    assert "Slime" not in (await table.play("ann: [Confirm]")).public.text
    assert await at(table, "Rogue") == "E3"


async def test_only_the_gm_learns_that_an_unseen_creature_holds_up_a_resize(table):
    await table.play(f"{CORNER}gm: /creature add name:Spy at:M5")
    assert "Spy" not in await refused(table, "ann: /terrain resize size:8x6")
    replies = await table.play("gm: /terrain resize size:8x6")
    assert "Spy" in replies.text
    assert not replies.seen_by("ann")


CHANGES = """gm: /terrain paint kind:water squares:G1:H2
gm: /terrain floor squares:K1 feet:10
gm: /terrain edge kind:door where:J2 east
gm: /terrain light squares:M2
gm: /area remove name:Slime
gm: /area add shape:spread feet:20 at:L2 name:Web effect:difficult, cover
gm: [Place]
"""


@pytest.mark.parametrize("changes", ["", CHANGES])
@pytest.mark.parametrize("fog", ["", "gm: /terrain fog squares:N1\n"])
async def test_a_saved_scene_keeps_the_truth_and_what_the_party_remembers(table, changes, fog):
    await table.play(CORNER + SLIME + BELOW + fog + changes + "gm: /encounter save name:Kept")
    old, areas = await table.encounter(), await shown(table)
    await table.play("channel next\ngm: /encounter start saved:Kept")
    new = await table.encounter()
    assert (new.board, new.fog) == (old.board, old.fog)
    assert [each.runs for each in new.areas] == [each.runs for each in old.areas]
    assert (view(new).board, await shown(table)) == (view(old).board, areas)
    assert view(new).remembered.covers(Space(6, 0))
    await table.play(ABOVE)
    assert list(await shown(table)) == ["Web" if changes else "Slime"]
    assert view(await table.encounter()).ground.terrain((6, 0)) == old.board.terrain((6, 0))


@pytest.mark.parametrize("feet", [10, -10])
@pytest.mark.parametrize(
    "area", ["spell:grease at:C2", "spell:web at:C2", "squares:C2 effect:mist"]
)
async def test_a_saved_area_lies_on_its_own_floor(table, feet, area):
    await table.play(f"gm: /encounter start size:8x8\ngm: /terrain floor squares:A1:H8 feet:{feet}")
    await table.play(f"gm: /area add {area}\ngm: [Place]\ngm: /encounter save name:Kept")
    [old] = (await table.encounter()).areas
    await table.play("channel next\ngm: /encounter start saved:Kept")
    assert [each.runs for each in (await table.encounter()).areas] == [old.runs]


async def test_a_saved_scene_leaves_no_gap_in_the_rock_at_a_secret_door(table):
    await table.play(
        """gm: /encounter start size:14x8
        gm: /terrain paint kind:solid squares:A4:N8
        gm: /terrain paint kind:open squares:L4:L8
        gm: /terrain edge kind:secret door where:L3 south
        gm: /creature add name:Rogue at:B2 owner:ann
        gm: /encounter sight on:true
        gm: /terrain edge kind:wall where:E1:E3 east
        gm: /encounter save name:Kept"""
    )
    known = view(await table.encounter()).board
    await table.play("channel next\ngm: /encounter start saved:Kept")
    assert view(await table.encounter()).board == known


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ('remembered = { ground = { B2 = "water" } }', "sight"),
        ('sight = true\nremembered = { ground = { Z9 = "water" } }', "off the map"),
        ("sight = true\nremembered = { floors = { B2 = 7 } }", "fives"),
        ("sight = true\nremembered = { lamps = { B2 = 500 } }", "120"),
        ('sight = true\nremembered = { edges = { "B2 east" = "moat" } }', "moat"),
        ('sight = true\nremembered = { areas = [{ squares = "B2", of = 1 }] }', "no area 1"),
    ],
)
def test_a_broken_memory_in_a_file_is_named(keys, why):
    with pytest.raises(Refusal, match=why):
        read_scene(f'size = "4x4"\n{keys}'.encode())


async def test_a_state_that_kept_only_the_ids_of_areas_still_shows_them(table):
    await table.play(CORNER + SLIME + BELOW)
    encounter = await table.encounter()
    old = encounter.model_dump(mode="json", exclude={"memory"}) | {"version": 2}
    old["seen"]["areas"] = [each.id for each in encounter.areas]
    assert Encounter.model_validate(upgraded(old, old["board"])[0]) == encounter


def test_a_scene_file_of_format_3():
    scene = read_scene((FIXTURES / "scene-3.toml").read_bytes()).scene
    known = scene.memory.laid_on(scene.board)
    assert (scene.explored, known.terrain((6, 0)), known.floor((10, 0))) == (True, 0, 0)
    assert (scene.board.floor((10, 0)), len(scene.board.lamps), known.lamps) == (10, 1, ())
    assert [(a.name, bool(scene.area(a.id))) for a in scene.memory.areas] == [
        ("Slime", False),
        ("Mud", True),
    ]


async def test_a_memory_is_written_as_format_3_and_read_back(table):
    await table.play(CORNER + SLIME + BELOW + CHANGES)
    data = write_scene((await table.encounter()).scene(), {})
    assert data.startswith(b"format = 3")
    assert write_scene(read_scene(data).scene, {}) == data
