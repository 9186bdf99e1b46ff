"""Whatever play leads to can be saved, exported and loaded again."""

import os
import random
from pathlib import Path

import pytest

from bot.formats.scene_file import read_scene, write_scene
from bot.rules.refusal import Refusal
from tests.cogs import lines
from tests.cogs.test_random_play import random_line

SCENE_4 = Path(__file__).parents[1] / "fixtures" / "scene-4.toml"
PARTY = """gm: /encounter start size:8x7
gm: /creature add name:Mira at:A2 owner:ann
gm: /creature add name:Horse at:B2 size:large owner:ann
gm: /creature add name:Orc at:E5 count:2
"""
RESHAPING = [
    "/area add spell:{spell} at:{square} who:{who}",
    "/area add shape:emanation feet:10 at:{who} effect:mist",
    "/area add shape:cone feet:15 toward:e who:{who} effect:difficult",
    "/area add shape:line feet:30 toward:{square} who:{who} effect:hazard",
    "/terrain resize size:{board}",
    "/terrain floor squares:{square}:{square} feet:{floor}",
    "/terrain paint kind:{ground} squares:{square}:{square}",
    "/creature place who:{who} at:{square}",
    "/creature edit who:{who} key:size value:{size}",
    "/act who:{who} action:quick mount target:{who}",
    *("/turn march order:{who}", "/encounter rules open_figures:{switch}"),
]


async def reloaded(table):
    """The encounter that starts from this channel's save, once its export has been read too."""
    exported = await table.play("gm: /encounter export")
    assert exported.files
    assert "will not load" not in exported.text
    assert "Saved as x" in (await table.play("gm: /encounter save name:x")).text
    await table.play("channel again\ngm: /encounter start saved:x")
    return await table.encounter()


@pytest.mark.parametrize(
    "script",
    [
        """gm: /terrain floor squares:G1:H4 feet:10
        gm: /creature add name:Troll at:F1 size:large
        gm: /creature add name:Ogre at:D3 size:large
        gm: /move who:Ogre to:E1""",
        "gm: /area add spell:web at:G6\ngm: [Place]\ngm: /terrain resize size:6x6",
        "gm: /area add squares:H7 effect:hazard\ngm: [Place]\ngm: /terrain resize size:6x6",
        "ann: /act who:Mira action:quick mount\ngm: /creature edit who:Horse key:name value:None",
    ],
    ids=["under a ledge", "area cut by a resize", "area off the map", "a mount called None"],
)
async def test_what_the_bot_allowed_loads_again(table, script):
    await table.play(PARTY + script)
    before = await table.encounter()
    assert (await reloaded(table)).scene().creatures == before.scene().creatures


async def test_the_marching_order_and_open_figures_are_kept(table):
    await table.play(f"{PARTY}gm: /creature add name:Tor at:A5 owner:bo")
    assert write_scene((await table.encounter()).scene(), {}).startswith(b"format = 1")
    await table.play(
        """gm: /turn march order:Tor, Horse, Mira
        gm: /creature remove who:Horse
        gm: /encounter rules open_figures:true"""
    )
    assert write_scene((await table.encounter()).scene(), {}).startswith(b"format = 4")
    assert (await reloaded(table)).open_figures
    assert "marches as Tor and Mira" in (await table.play("gm: /turn march")).text


async def test_a_cone_keeps_where_it_came_from(table):
    await table.play(f"{PARTY}gm: /area add shape:cone feet:15 toward:se who:Horse effect:light")
    await table.play("gm: [Place]")
    [before], [after] = (await table.encounter()).areas, (await reloaded(table)).areas
    assert (after.aim, after.runs) == (before.aim, before.runs)


def test_a_scene_file_of_format_4():
    scene = read_scene(SCENE_4.read_bytes()).scene
    assert (scene.march, scene.open_figures) == ((3, 1), True)
    assert (str(scene.areas[0].aim.source), scene.areas[0].aim.direction) == ("B2", "e")
    assert read_scene(write_scene(scene, {})).scene == scene


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('["Tor", "Mira"]', '["Tor", "Myra"]', "In march.*Did you mean Mira"),
        ('["Tor", "Mira"]', '["Tor", "tor"]', "listed twice"),
        ('["Tor", "Mira"]', "3", "must be a list"),
        ('toward = "e"', 'toward = "left"', "no direction"),
        ('source = "B2"', 'source = "Z9"', "off the map"),
        ('source = "B2"', "", "where it starts"),
    ],
)
def test_a_slip_in_a_key_of_format_4_is_explained(old, new, message):
    with pytest.raises(Refusal, match=message):
        read_scene(SCENE_4.read_text().replace(old, new).encode())


@pytest.mark.parametrize("seed", range(int(os.environ.get("FIVEFOOT_SEEDS", "3"))))
async def test_after_random_play_the_export_loads(table, seed):
    rng = random.Random(seed)
    await table.play(f"deny attach files\n{PARTY}")
    for _ in range(80):
        encounter = await table.encounter()
        words = {
            "who": [each.name for each in encounter.creatures] or ["Nobody"],
            "square": lines.squares("ABCDEFGH", range(1, 8)),
            "board": ["6x6", "7x6", "9x9"],
        }
        line = rng.choice(
            [lines.filled(rng.choice(RESHAPING), rng, words), random_line(rng, encounter)]
        )
        if line.startswith(("/privacy", "/encounter end", "/encounter forget", "/encounter gm")):
            continue
        print(line)
        offered = (await table.play(f"gm: {line}")).buttons
        if label := next((it for it in ("Place", "Overrule", "Confirm") if it in offered), None):
            await table.play(f"gm: [{label}]")
        scene = (await table.encounter()).scene()
        again = read_scene(write_scene(scene, {})).scene
        assert (again.board, again.fog, again.march) == (scene.board, scene.fog, scene.march)
        assert [each.but(held_by=()) for each in again.creatures] == [
            each.but(held_by=()) for each in scene.creatures
        ]
