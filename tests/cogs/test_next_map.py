"""The party goes on to another map, comes back, and rests."""

from pathlib import Path

import pytest

from tests.cogs.scenes import at, creature, refused

CAVE = """gm: /encounter start size:12x8 rules:pathfinder name:Cave
gm: /encounter rules dice:table
gm: /encounter gm add:cy
gm: /encounter reminders hours:24
gm: /creature add name:Mira at:C3 owner:ann hp:20
gm: /creature add name:Pony at:C4 size:large owner:ann
gm: /creature add name:Bo at:B3 owner:bo hp:20
gm: /creature add name:Mule at:A3 side:party
gm: /creature add name:Orc at:K3 hp:9
ann: /act who:Mira action:mount
gm: /hp who:Mira change:-7
gm: /effect add who:Bo name:Song change:attack +1 rounds:5
gm: /turn next
gm: /turn next
gm: /turn march order:Bo, Mira
"""
BAD_OPTIONS = ["size:0x0", "size:5x5 at:Z9", "sample:barrow at:A1", "size:1x1", "earlier:Nowhere"]


async def test_the_party_comes_along_whole(table):
    await table.play(CAVE)
    old = await table.encounter()
    await table.play("gm: /encounter next size:9x9 at:E5")
    fight = await table.fight()
    new, named = fight.encounter, {each.name: each for each in fight.encounter.creatures}
    assert list(named) == ["Mira", "Pony", "Bo", "Mule"]
    assert (new.rules, new.gms, new.table_dice, new.round) == (old.rules, old.gms, True, 1)
    assert await table.store.reminders.hours(fight.key) == 24
    assert (named["Mira"].wounds, named["Mira"].owner) == (7, table.id_of("ann"))
    assert new.partner_of(named["Mira"]) == named["Pony"]
    assert named["Mira"].footprint == named["Pony"].footprint
    assert [new.by_id[who].name for who in new.march] == ["Bo", "Mira"]
    assert str(named["Bo"].at) == "E5"
    left = old.creatures[2].enchantments[0].ends - old.round
    assert named["Bo"].enchantments[0].ends - new.round == left


async def test_it_takes_the_places_of_a_built_in_scenes_own_party(table):
    await table.play(f"{CAVE}gm: /encounter next sample:barrow")
    new = await table.encounter()
    party = [each for each in new.creatures if each.side == "party"]
    assert [each.name for each in party] == ["Mira", "Pony", "Bo", "Mule"]
    assert all(each.at.x < 5 and not new.fog.touches(each.footprint) for each in party)
    assert new.exploring


async def test_it_arrives_at_the_entrance_of_a_scene_file_and_a_namesake_gives_way(table):
    await table.play(CAVE)
    scene = 'size = "9x9"\nentrance = "H8"\n[[creatures]]\nname = "Bo"\nat = "A1"\nside = "foes"'
    await table.command("gm", "/encounter next", file=("next.toml", scene.encode()))
    assert (await at(table, "Bo"), await at(table, "Bo 1")) == ("H8", "A1")


async def test_a_draft_of_the_next_map_tells_the_players_nothing_of_it(table):
    await table.play(CAVE)
    told = await table.play("gm: /encounter next size:9x9 name:Lair draft:true")
    assert told.public.text == "The party leaves Cave."
    assert "setting up" in await refused(table, "ann: /status")
    await table.play("gm: [Open]")
    assert "Mira" in (await table.play("ann: /status")).text


async def test_the_old_map_is_as_it_was_left_and_the_party_as_it_is_now(table):
    await table.play(f"{CAVE}gm: /hp who:Orc change:-4\ngm: /encounter next size:9x9 name:Road")
    await table.play("gm: /hp who:Mira change:+7\ngm: /creature remove who:Mule")
    await table.play("restart\ngm: /encounter next earlier:Cave")
    cave = await table.encounter()
    wounds = {each.name: each.wounds for each in cave.creatures}
    assert wounds == {"Orc": 4, "Mira": 0, "Pony": 0, "Bo": 0}
    assert (cave.name, cave.round, await at(table, "Bo")) == ("Cave", 3, "B3")
    await table.play("gm: /encounter next earlier:Road")
    assert (await table.encounter()).name == "Road"


async def test_bonds_stay_behind_and_what_is_carried_comes(table):
    await table.play(f"""{CAVE}gm: /hp who:Mule change:-1
        gm: /creature condition who:Mule condition:unconscious
        bo: /act action:carry target:Mule
        gm: /area add spell:web at:D5
        gm: [Place]
        ann: [All mine failed]
        gm: [Saved 3]
        gm: [Saved 4]
        gm: /area add shape:emanation feet:20 at:Bo effect:light name:Glow
        gm: [Place]
        gm: /encounter next size:9x9""")
    new = await table.encounter()
    assert "grappled" not in (await creature(table, "Pony")).conditions
    assert (await creature(table, "Mule")).holder == (await creature(table, "Bo")).id
    assert [area.name for area in new.areas] == ["Glow"]


@pytest.mark.parametrize("options", BAD_OPTIONS)
async def test_a_next_map_that_cannot_be_opened_leaves_this_one_going(table, options):
    await table.play(CAVE)
    assert await refused(table, f"gm: /encounter next {options}")


async def test_only_a_gm_takes_the_party_on(table):
    await table.play(CAVE)
    assert "Only a GM" in await refused(table, "ann: /encounter next size:5x5")


async def test_a_nights_rest(table):
    await table.play(f"""{CAVE}gm: /creature edit who:Mira key:level value:3
        gm: /creature condition who:Bo condition:fatigued
        gm: /hp who:Bo change:-9 nonlethal""")
    assert "fight is on" in await refused(table, "ann: /party rest")
    await table.play("gm: /turn order kind:explore")
    assert "Orc" in await refused(table, "ann: /party rest")
    assert "ends Song" in (await table.play("gm: /creature remove who:Orc\nann: /party rest")).text
    await table.play("ann: [Confirm]")
    mira, bo = await creature(table, "Mira"), await creature(table, "Bo")
    assert (mira.wounds, bo.nonlethal, bo.conditions, bo.enchantments) == (4, 1, (), ())


async def test_a_campaign_needs_one_command_of_the_gm_for_each_map(table):
    folder = Path(__file__).with_name("campaign")
    script = (folder / "campaign.play").read_text().replace("file:", f"file:{folder}/")
    for part in script.split("# fight"):
        await table.play(part)
    between = "".join(script.split("# fight")[::2])
    typed = [line for line in between.splitlines() if line.startswith("gm:")]
    assert all(line.startswith(("gm: /encounter start", "gm: /encounter next")) for line in typed)
    told = " ".join(message.text for message in table.history if message.to is None)
    for deed in ("a secret door", "Scythe is disabled", "sets off Darts", "takes the stairs"):
        assert deed in told
    fight = await table.encounter()
    assert (await creature(table, "Mira")).hit_dice == 4
    assert (await creature(table, "Orc")).health == "down"
    assert all(fight.storey_of(each) == 1 for each in fight.creatures)


async def test_a_return_to_an_old_map_is_not_undone_to_the_party_as_it_once_was(table):
    await table.play(
        """gm: /encounter start size:8x8 name:C
        gm: /creature add name:Rook at:B2 hp:20 owner:bob
        gm: /encounter next size:8x8 name:D
        bob: /creature edit key:hp value:30/30
        gm: /encounter next earlier:C"""
    )
    assert "/encounter next earlier" in await refused(table, "gm: /undo")
    await table.play("gm: /encounter next earlier:D")
    assert (await creature(table, "Rook")).hp == 30


async def test_one_who_stood_over_a_corpse_comes_back_to_that_square(table):
    await table.play(
        """gm: /encounter start size:8x8 rules:pathfinder name:One
        gm: /creature add name:Rook at:B2 owner:ro
        gm: /creature add name:Orc at:C2 hp:5
        gm: /hp who:Orc change:-20
        ro: /move to:C2
        gm: /encounter next size:8x8 name:Two
        gm: /encounter next earlier:One"""
    )
    assert await at(table, "Rook") == "C2"


async def test_sight_goes_along_to_a_bare_map(table, tmp_path):
    (tmp_path / "rooms.toml").write_text('size = "10x4"\nwalls = ["E1:E4 east"]')
    await table.play("""gm: /encounter start size:10x8
        gm: /creature add name:Mira at:B3 owner:ann
        gm: /encounter sight on:true""")
    replies = await table.play("""gm: /encounter next file:rooms.toml at:C3 draft:true
        gm: /creature add name:Ogre at:H3
        gm: /encounter open
        ann: /status""")
    assert "Mira" in replies.seen_by("ann").text
    assert "Ogre" not in replies.seen_by("ann").text
