import copy
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.formats.json_maps import read_json_map
from bot.formats.one_page import MAX_ROOMS
from bot.formats.scene_file import read_scene, write_scene
from bot.formats.text import decode
from bot.rules.model.board import MAX_MAP_NOTE, EdgeKind, Terrain
from bot.rules.model.grid import Edge, Space
from bot.rules.refusal import Refusal
from tests.cogs.scenes import at
from tests.formats.inputs import answer, mangled, quick, real_file, values


def rect(x, y, w=1, h=1, **keys):
    return {"x": x, "y": y, "w": w, "h": h, **keys}


def door(x, y, dx, dy, number):
    return {"x": x, "y": y, "dir": {"x": dx, "y": dy}, "type": number}


DOORS = [
    door(-6, 2, 1, 0, 3),
    door(0, 0, 0, 1, 3),
    door(-2, 2, -1, 0, 4),
    door(2, 1, 1, 0, 7),
    door(2, 3, 1, 0, 6),
    door(0, 4, 0, 1, 1),
    door(0, 5, 0, 1, 8),
]
CELLAR = {
    "title": "The Salt  Cellar",
    "story": "Smugglers left\nin a hurry.",
    "rects": [
        rect(-1, 1, 3, 3),
        rect(-5, 1, 3, 3, rotunda=True),
        rect(3, 1, 2, 1),
        rect(3, 3, 2, 1),
        *(rect(each["x"], each["y"]) for each in DOORS),
    ],
    "doors": DOORS,
    "notes": [{"text": "A ledger.", "ref": "1", "pos": {"x": -3.5, "y": 2.5}}],
    "columns": [{"x": 0, "y": 2}],
    "water": [{"x": -1, "y": 3}, {"x": -2, "y": 3}],
}
SAMPLES = [
    "asylum",
    "chambers_of_the_red_master",
    "crypt",
    "grimscar_manor",
    "hall_of_the_fire_emperor",
    "lost_house_of_the_storm_oracle",
    "ruined_temple_of_the_demon_savant",
    "shattered_abbey_of_the_blood_general",
    "underhill_house",
]


def read(**changes):
    return read_json_map(json.dumps(CELLAR | changes))


def opened(board):
    return board.with_edges({edge: EdgeKind.NONE for edge, _ in board.edges()})


def explored(scene):
    return [at for at in scene.board.area.squares if not scene.fog.covers(Space(*at))]


def walkable(board, start):
    seen, todo = {start}, [start]
    while todo:
        x, y = here = todo.pop()
        for there in {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} - seen:
            shut = board.edge(Edge.between(here, there)) not in ("open", "open door")
            if not shut and board.terrain(there) != Terrain.SOLID:
                seen.add(there)
                todo.append(there)
    return seen


def test_rooms_are_dug_out_of_rock():
    board = read().scene.board
    marks = {Terrain.SOLID: "#", Terrain.DIFFICULT: "~", Terrain.OPEN: "."}
    assert [
        "".join(marks[board.terrain((x, y))] for x in range(board.width))
        for y in range(board.height)
    ] == [
        "#############",
        "#######.#####",
        "##...#......#",
        "#........####",
        "##...#~.....#",
        "#######.#####",
        "#######.#####",
        "#############",
    ]
    assert {str(edge): kind for edge, kind in board.edges()} == {
        "F4 east": "portcullis",
        "I3 east": "locked door",
        "I5 east": "secret door",
        "J5 east": "secret door",
        "H5 south": "door",
    }
    assert board.dcs == {"I3 east": 20}


def test_the_gm_is_told_what_was_read():
    scene, _, remarks, draft, *_ = read()
    assert (scene.name, scene.sight, scene.exploring, draft) == ("The Salt Cellar", *[True] * 3)
    assert {str(note.at): note.text for note in scene.board.notes} == {
        "D4": "A ledger.",
        "H2": "Smugglers left in a hurry.",
    }
    assert remarks == [
        "The dungeon is 13x8, and lit. Sight is on, for exploring.",
        "The entrance is at H2.",
        "Other ways out: B4.",
        "Secret doors, found at DC 20, at both ends of: J5.",
        "Locked doors, DC 20: I3 east.",
        "Of those, steel doors open freely from: J3.",
        "Portcullises: F4 east.",
        "Stairs, read as level floor: H7.",
        "Round rooms, read as square: C3:E5.",
        "Read 1 square of water as difficult ground.",
        "Read 1 note, at D4. You alone are told each, when the party first sees its square.",
        "Skipped 1 column: a column stands on a corner, and fills no square.",
        "Its story: Smugglers left in a hurry.",
    ]


def test_what_cannot_be_placed_is_reported():
    lost = {"text": "Far away.", "pos": {"x": 90, "y": 0}}
    dungeon = read(doors=[door(0, 4, 0, 1, 12), door(40, 4, 0, 1, 1)], notes=[lost])
    assert not dungeon.scene.board.has_edges
    assert {
        "The file names no entrance, so I took H2.",
        "Doors of a kind that I don't know, left open: H6.",
        "Skipped 1 door: in rock, or in another door's square.",
        "Skipped 1 note: off the map, or past the first 199.",
    } <= set(dungeon.notes)


def test_text_loses_what_would_hide_or_could_not_be_stored():
    assert read(title="Salt\u202e \ud800Cel\0lar").scene.name == "Salt Cellar"
    assert read(title="Lab 👩\u200d🔬").scene.name == "Lab 👩\u200d🔬"


@pytest.mark.parametrize("name", [None, *SAMPLES])
def test_all_of_a_dungeon_can_be_walked_once_its_doors_are_open(name):
    text = decode(real_file(f"one-page/{name}.json")) if name else json.dumps(CELLAR)
    dungeon, file = read_json_map(text), json.loads(text)
    floor = {
        (each["x"] + i, each["y"] + j)
        for each in file["rects"]
        for i in range(each["w"])
        for j in range(each["h"])
    }
    x, y = (1 - min(axis) for axis in zip(*floor, strict=True))
    board, start = dungeon.scene.board, explored(dungeon.scene)
    reached = walkable(opened(board), start[0])
    assert reached == {(i + x, j + y) for i, j in floor}
    assert 6 <= len(start) <= 9
    assert set(start) <= walkable(board, start[0]) < reached
    assert len(board.notes) == len(file["notes"]) + 1
    assert {note.at for note in board.notes} <= reached
    assert read_scene(write_scene(dungeon.scene, {})).scene == dungeon.scene


@pytest.mark.parametrize("name", [None, *SAMPLES])
async def test_a_player_walks_from_the_entrance_through_the_first_door(table, name):
    data = real_file(f"one-page/{name}.json") if name else json.dumps(CELLAR).encode()
    await table.command("gm", "encounter start", file=("dungeon.json", data))
    scene = await table.encounter()
    start = explored(scene)[0]
    near = walkable(scene.board, start)
    doors = (edge.squares for edge, kind in scene.board.edges() if kind != "secret door")
    here, there = next(
        pair for door in doors for pair in (door, door[::-1]) if set(pair) & near == {pair[0]}
    )
    await table.play(f"gm: [Open]\nann: /creature add name:Ann at:{start}")
    for _ in range(8):  # A walk into the unexplored stops to look.
        if await at(table, "Ann") != str(here):
            await table.play(f"ann: /move to:{here}")
    replies = await table.play(f"ann: /move to:{there}\nann: [Open it]")
    if "locked" in replies.text:
        await table.play("ann: [Force it]\nann: {total: 20}")
    replies = await table.play(f"ann: /move to:{there}")
    assert await at(table, "Ann") == str(there)
    assert not any(note.text in replies.public.text for note in scene.board.notes)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"rects": []}, "has no rooms"),
        ({"rects": [rect(0, 0, 0, 3)]}, "at least 1x1, not 0x3"),
        ({"rects": [rect(0, 0), rect(10**8, 0)]}, "too big"),
        ({"rects": [rect(0, 0)] * (MAX_ROOMS + 1)}, "I read up to 5,000"),
        ({"rects": [{"x": 1}]}, "rects: An entry has no y"),
        ({"doors": [door(0, 0, 1, 1, 1)]}, "must face north"),
        ({"notes": "none"}, "notes must be a list"),
        ({"story": "x" * (MAX_MAP_NOTE + 1)}, "story has over 1,000 characters"),
    ],
)
def test_a_refusal_names_its_cause(changes, words):
    with pytest.raises(Refusal, match=words):
        read(**changes)


@pytest.mark.parametrize(("text", "words"), [('{"rects": [', "cut short"), ("[]", "no rects")])
def test_other_text_is_refused(text, words):
    with pytest.raises(Refusal, match=words):
        read_json_map(text)


def check(text):
    if dungeon := answer(read_json_map, text):
        assert dungeon.scene.board.terrain(explored(dungeon.scene)[0]) != Terrain.SOLID


@quick
@given(mangled(json.dumps(CELLAR)))
def test_mangled_text_gives_a_dungeon_or_a_refusal(text):
    check(text)


@quick
@given(st.data(), values)
def test_any_value_anywhere_gives_a_dungeon_or_a_refusal(data, value):
    inner = file = copy.deepcopy(CELLAR)
    while True:
        key = data.draw(
            st.sampled_from(list(inner if isinstance(inner, dict) else range(len(inner))))
        )
        if not isinstance(inner[key], dict | list) or data.draw(st.integers(0, 3)) == 3:
            break
        inner = inner[key]
    inner[key] = value
    check(json.dumps(file))


@pytest.mark.parametrize("name", SAMPLES)
def test_a_real_double_door_is_locked_if_it_has_a_keyhole(name):
    text = decode(real_file(f"one-page/{name}.json"))
    board = read_json_map(text).scene.board
    assert len(list(board.edges("L"))) - len(board.latches) == ("keyhole" in text)
