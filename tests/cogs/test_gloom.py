"""Dim light and darkness in the picture."""

import io
import json

import pytest
from PIL import Image, ImageStat

from bot.present.picture.layout import Layout
from bot.rules.model.grid import Space, read_square
from tests.cogs.test_twin_tables import Twins

START = "gm: /encounter start size:16x6\ngm: /creature add name:Mira at:B2 owner:ann\n"


async def greys(table, *squares):
    [(_, data, *_)] = (await table.play("ann: /map")).files
    image = Image.open(io.BytesIO(data)).convert("L")
    layout = Layout.of((await table.encounter()).board.area)
    boxes = (layout.box(Space(*read_square(name))) for name in squares)
    return [ImageStat.Stat(image.crop(box)).mean[0] for box in boxes]


async def test_a_dark_import_is_drawn_dark_where_a_move_pays_for_it(table):
    file = {
        "resolution": {"map_size": [16, 6]},
        "environment": {"ambient_light": "ff000000"},
        "lights": [{"position": [0.5, 3.5], "range": 8}],
    }
    await table.command("gm", "encounter start", file=("a.dd2vtt", json.dumps(file).encode()))
    await table.play("gm: [Open]\nann: /creature add name:Mira at:H4")
    lit, dim, dark = await greys(table, "C4", "I4", "J4")
    assert lit - 30 > dim > dark + 30
    moved = await table.play("ann: /move to:J4")
    assert "15 ft" in moved.text
    assert "dim light and darkness" in moved.alt or "dim light, darkness" in moved.alt


async def test_dim_light_shows_with_sight_on_and_a_torch_drives_it_back(table):
    await table.play(f"{START}gm: /encounter sight on:true")
    assert "dim light" not in (await table.play("ann: /map")).alt
    [lit] = await greys(table, "D2")
    await table.play("gm: /terrain light level:dim")
    assert await greys(table, "D2") < [lit - 30]
    await table.play("ann: /creature edit key:light value:torch")
    near, far = await greys(table, "D2", "O2")
    assert near == pytest.approx(lit, abs=2)
    assert far < lit - 30


@pytest.mark.parametrize("veil", ["encounter sight on:true", "terrain fog squares:G1:P6"])
@pytest.mark.parametrize(
    "secret",
    [
        "gm: /terrain light squares:G1",
        "gm: /creature add name:Orc at:G1\ngm: /creature edit who:Orc key:light value:torch",
        "gm: /creature add name:Spy at:D4 hidden:true\ngm: /creature edit key:light value:20",
    ],
)
async def test_a_light_that_is_not_known_does_not_show(table, veil, secret):
    twins = Twins(table)
    walled = "gm: /terrain edge kind:wall where:F1:F5 east\ngm: /terrain light level:dim\n"
    await twins.set_up(f"{START}{walled}gm: /{veil}", secret)
    assert await twins.compare("ann: /map")


async def test_the_status_has_the_senses_of_those_whose_figures_are_known(table):
    await table.play(f"""{START}ann: /creature edit key:race value:elf
        gm: /creature add name:Orc at:E2 race:half-orc""")
    assert "Senses: low-light vision" in (await table.play("bo: /status who:Mira")).text
    assert "Senses: darkvision 60 ft" in (await table.play("gm: /status who:Orc")).text
    assert "Senses" not in (await table.play("ann: /status who:Orc")).text
