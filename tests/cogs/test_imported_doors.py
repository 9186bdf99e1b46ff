"""The doors of a map file open as the file has them."""

import json

import pytest

from bot.rules.position.view import view
from tests.formats.test_one_page import door, rect


def uvtt(*spans):
    portals = [{"bounds": [[3, top], [3, bottom]], "closed": True} for top, bottom in spans]
    walls = [[[3, 0], [3, 1]], [[3, 3], [3, 5]]]
    file = {"resolution": {"map_size": [6, 5]}, "line_of_sight": walls, "portals": portals}
    return {"file": ("a.dd2vtt", json.dumps(file).encode())}


def dungeon(doors, **more):
    rooms = [rect(0, 0, 2, 4), rect(3, 0, 2, 4), *(rect(each["x"], each["y"]) for each in doors)]
    return {"file": ("a.json", json.dumps({"rects": rooms, "doors": doors, **more}).encode())}


SEPARATE = {
    "uvtt": uvtt((1, 2), (2, 3)),
    "otfbm": {"url": "https://otfbm.io/6x5/_D1D2-dD3-dD4D6"},
    "one page": dungeon([door(2, 0, 1, 0, 1), door(2, 1, 1, 0, 1)]),
}
WIDE = {"uvtt": uvtt((1, 3)), "otfbm": {"url": "https://otfbm.io/6x5/_D1D2-bD4D6"}}


async def start(table, source, at="C2"):
    await table.command("gm", "encounter start", **source)
    await table.play(f"gm: /creature add name:Mira at:{at} owner:ann\ngm: /encounter open")


async def opened(table, edge="C2 east"):
    await table.play(f"ann: /act action:open door:{edge}")
    board = (await table.encounter()).board
    return [str(edge) for edge, kind in board.edges() if kind == "open door"]


@pytest.mark.parametrize("edge", ["C2 east", "C3 east"])
@pytest.mark.parametrize("source", SEPARATE)
async def test_doors_side_by_side_open_one_at_a_time(table, source, edge):
    await start(table, SEPARATE[source])
    assert await opened(table, edge) == [edge]


@pytest.mark.parametrize("source", WIDE)
async def test_a_wide_door_opens_whole(table, source):
    await start(table, WIDE[source])
    assert await opened(table) == ["C2 east", "C3 east"]


async def carried_over(table, way):
    """The same scene, in another channel."""
    await table.play("gm: /encounter save name:Kept")
    [(name, data, *_)] = (await table.play("gm: /encounter export")).files
    await table.play("channel other")
    source = {"saved": "Kept"} if way == "save" else {"file": (name, data)}
    await table.command("gm", "encounter start", **source)
    await table.play("gm: /creature edit who:Mira owner:ann")


@pytest.mark.parametrize("way", ["save", "export"])
async def test_doors_stay_apart_in_a_kept_scene(table, way):
    await start(table, SEPARATE["uvtt"])
    await table.play("gm: /terrain resize size:7x4")
    await carried_over(table, way)
    assert await opened(table) == ["C2 east"]


async def test_players_know_of_no_seam_beside_a_secret_door(table):
    await start(table, {"url": "https://otfbm.io/6x5/_D1D2-dD3-sD4D6"})
    assert not view(await table.encounter()).board.separate_doors


@pytest.mark.parametrize(
    ("text", "x", "locked"),
    [
        ("A gate with two keyholes.", 1, True),
        ("A massive gate. A key lies here.", 1, False),
        ("A chest with a keyhole.", 4, False),
    ],
)
async def test_a_double_door_is_locked_by_a_keyhole_before_it(table, text, x, locked):
    notes = [{"text": text, "pos": {"x": x, "y": 2}}]
    await start(table, dungeon([door(2, 0, 1, 0, 5)], notes=notes))
    assert await opened(table) == ([] if locked else ["C2 east"])


@pytest.mark.parametrize("way", [None, "save", "export"])
async def test_a_steel_door_opens_only_from_behind(table, way):
    await start(table, dungeon([door(2, 0, 1, 0, 7)]))
    if way:
        await carried_over(table, way)
    assert await opened(table) == []
    assert not view(await table.encounter()).board.latches
    await table.play("gm: /creature place who:Mira at:D2")
    assert await opened(table) == ["C2 east"]
