import base64
import json

import pytest

from bot.table.store import library
from tests.cogs.scenes import DUEL, at, creature, refused
from tests.formats.inputs import plain_picture, real_file

TROLL = (
    "Bridge Troll CR 5\nXP 1,600\nCE Large humanoid (giant)\nInit +2; Senses scent\n"
    "Speed 30 ft., swim 20 ft., jet 90 ft.\nSpace 10 ft.; Reach 10 ft.\n"
    "Str 21, Dex 14, Con 23\nBase Atk +4; CMB +10; CMD 22\nFeats Combat Reflexes\nSkills Swim +13"
)
SCENE = 'name = "Café"\nsize = "8x8"\ncreatures = [{ name = "Åse", at = "B2" }]\n'


def small_map():
    corners = [(1, 1), (4, 1), (4, 2)], [(4, 3), (4, 4), (1, 4), (1, 1)]
    return json.dumps(
        {
            "resolution": {
                "map_origin": {"x": 0, "y": 0},
                "map_size": {"x": 6, "y": 5},
                "pixels_per_grid": 20,
            },
            "line_of_sight": [[{"x": x, "y": y} for x, y in line] for line in corners],
            "portals": [{"bounds": [{"x": 4, "y": 2}, {"x": 4, "y": 3}], "closed": True}],
            "image": base64.b64encode(plain_picture(120, 100, "tan")).decode(),
        }
    ).encode()


async def test_a_pasted_block_is_reported_in_private_and_joins_in_public(table):
    await table.play(f"{DUEL}gm: /creature import at:H2 count:2")
    replies = await table.submit("gm", text=TROLL)
    assert "CMD 22" in replies.private.text
    assert "Not used: “jet 90" in replies.private.text
    assert "Bridge Troll 1 at H2" in replies.public.text
    assert "22" not in replies.public.text
    assert (await creature(table, "Bridge Troll 2")).attacks_a_round == 3


@pytest.mark.parametrize("where", [{}, {"at": "L10"}])
async def test_with_no_square_or_no_room_free_squares_are_offered(table, where):
    await table.play(DUEL)
    file = "troll.txt", TROLL.replace("\n", "\r\n").encode("utf-16")
    replies = await table.command("gm", "creature import", file=file, **where)
    assert not replies.public
    assert "has not been added" in replies.text
    await table.play(f"restart\ngm: [{replies.buttons[0]}]")
    troll = await creature(table, "Bridge Troll")
    assert (str(troll.at), troll.skills) == (replies.buttons[0], {"swim": 13})


async def test_a_figure_that_was_not_read_is_named(table):
    await table.play(f"{DUEL}gm: /creature import at:H2")
    replies = await table.submit("gm", text=TROLL.replace("CMD 22", "CMD ??"))
    assert "⚠️ CMD" in replies.private.text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
async def test_a_scene_file_reads_the_same_however_it_was_saved(table, encoding):
    file = "scene.txt", SCENE.replace("\n", "\r\n").encode(encoding)
    replies = await table.command("gm", "encounter start", file=file)
    assert replies.final[0].to == "gm"
    assert "**Café** · 8x8" in replies.public.text
    assert await at(table, "Åse") == "B2"


async def test_a_broken_file_names_its_line_and_starts_nothing(table):
    replies = await table.command("gm", "encounter start", file=("a.toml", b'size = "8x8\n'))
    assert "line 1" in replies.private.text
    assert not replies.public
    assert await table.fight() is None


async def test_a_universal_vtt_map_starts_as_a_draft_whose_door_can_be_walked_through(table):
    replies = await table.command("gm", "encounter start", file=("inn.json", small_map()))
    assert not replies.public
    assert "as a door, at D3 east" in replies.text
    await table.play("gm: /creature add name:Rogue at:D3 owner:player\ngm: [Open]")
    assert "no route" in await refused(table, "player: /move to:F3")
    await table.play("player: /act action:open\nplayer: /move to:F3 action:double")
    assert await at(table, "Rogue") == "F3"


async def test_a_real_map_imports_through_the_command(table):
    file = "tower.dd2vtt", real_file("red-tower-base.dd2vtt")
    assert "10x12" in (await table.command("gm", "encounter start", file=file)).private.text


async def test_an_otfbm_url_starts_as_a_draft(table):
    replies = await table.play("gm: /encounter start url:https://otfbm.io/10x8/B2b-Rogue/E5Lr-Ogre")
    assert not replies.public
    assert (await creature(table, "Ogre")).size == "large"
    assert "Rogue B2" in (await table.play("gm: /encounter open")).public.text


async def test_an_export_brings_back_secrets_pictures_and_house_rules(table):
    await table.play(f"{DUEL}gm: /creature hide who:Orc\ngm: /terrain fog squares:J1:L3")
    await table.play("gm: /encounter rules switch:soft cover value:yes")
    await table.command("gm", "terrain background", file=("a.png", plain_picture(600, 500)))
    await table.command("player", "creature edit", portrait=("me.png", plain_picture(90, 60)))
    scene = (await table.encounter()).scene()
    assert len(scene.pictures) == 2
    exported = await table.play("gm: /encounter export")
    assert not exported.public
    await table.play("channel other")
    await table.command("gm", "encounter start", file=exported.files[0][:2])
    assert (await table.encounter()).scene() == scene


async def test_a_background_sets_the_maps_size_only_when_told_its_scale(table):
    await table.play(DUEL)
    file = "a.png", plain_picture(810, 410)
    assert "Give its squares" in (await table.command("gm", "terrain background", file=file)).text
    await table.command("gm", "terrain background", file=file, pixels=40, offset="10, 10")
    board = (await table.encounter()).board
    assert (board.width, board.height) == (20, 10)
    assert "off it" in (await table.command("gm", "terrain background", file=file, squares=4)).text


async def test_saved_things_belong_to_whoever_saved_them(table):
    await table.play(f"{DUEL}player: /creature edit key:speed value:40\nplayer: /act action:prone")
    await table.command("player", "creature edit", portrait=("me.png", plain_picture(90, 60)))
    await table.play("player: /creature save\ngm: /encounter save name:Duel\nchannel other")
    assert await table.suggest("ann: /encounter start saved:") == []
    assert await table.suggest("gm: /encounter start saved:d") == ["Duel"]
    await table.play("gm: /encounter start saved:duel")
    assert "no saved creature" in await refused(table, "ann: /creature add saved:Rogue at:A1")
    await table.play("player: /creature add saved:rogue name:Twin at:A1")
    twin = await creature(table, "Twin")
    assert (twin.speed, twin.prone) == (40, False)
    assert await table.store.library.pictures((await table.fight()).key, [twin.portrait])
    await table.play("player: /saved delete kind:creature name:ROGUE\nplayer: [Confirm]")
    assert "creatures here: none" in (await table.play("player: /saved list")).text


async def test_a_server_past_its_quota_is_refused(table, monkeypatch):
    await table.play(DUEL)
    monkeypatch.setattr(library, "QUOTA", 100)
    replies = await table.command(
        "gm", "terrain background", file=("a.png", plain_picture(600, 500))
    )
    assert "is full" in replies.private.text
    assert not (await table.encounter()).board.background


@pytest.mark.parametrize("command", ["encounter start", "creature import", "terrain background"])
async def test_an_empty_upload_is_refused_and_is_no_error(table, command):
    await table.play(DUEL)
    assert "empty" in (await table.command("gm", command, file=("a.txt", b""))).private.text


async def test_a_saved_scene_is_not_replaced_by_a_namesake_unasked(table):
    await table.play(f"{DUEL}gm: /encounter save")
    assert (await table.play("gm: /encounter save")).buttons == ["Replace"]
    assert "in place of the old one" in (await table.play("gm: [Replace]")).text


async def test_a_portrait_can_be_removed(table):
    await table.play(DUEL)
    await table.command("player", "creature edit", portrait=("a.png", plain_picture(9, 9, "tan")))
    await table.play("player: /creature edit key:portrait value:none")
    assert (await creature(table, "Rogue")).portrait is None


async def test_a_slip_of_a_side_makes_no_third_side(table):
    await table.play(f"{DUEL}gm: /creature add name:Ogre at:A1 side:Foe")
    assert (await creature(table, "Ogre")).side == "foes"
    assert "mean party" in await refused(table, "gm: /creature add name:Cat at:A2 side:partty")


async def test_the_number_in_a_blocks_title_is_no_part_of_its_name(table):
    await table.play("gm: /encounter start size:9x9")
    block = b"Goblin Warriors (4) CR 1/3\nNE Small humanoid\nSpeed 30 ft.\nCMB +0; CMD 12"
    replies = await table.command("gm", "creature import", at="B2", file=("a.txt", block))
    assert "count:4" in replies.text
    assert [each.name for each in (await table.encounter()).creatures] == ["Goblin Warriors"]


async def test_a_background_shows_in_the_very_post_that_adds_it(table):
    await table.play(DUEL)
    file = ("map.png", plain_picture(240, 200))
    replies = await table.command("gm", "/terrain background", file=file, squares=12)
    assert [each.name for each in replies.files] == ["map.jpg"]


async def test_saving_several_at_once_stops_at_the_limit(table, monkeypatch):
    monkeypatch.setattr(library, "MOST_SAVED", 1)
    assert "I stopped at" in (await table.play(f"{DUEL}gm: /creature save who:*")).text
    assert await table.store.database.read("SELECT count(*) FROM saved") == [(1,)]
