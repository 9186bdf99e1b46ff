"""Who may push whom, from where and when, and how `toward` is read."""

import pytest

from tests.cogs.scenes import at, creature, refused

YARD = """
gm: /encounter start size:14x8
gm: /creature add name:Monk at:C4 owner:ann
gm: /creature add name:Mage at:C7 owner:bo
gm: /creature add name:Orc at:D4
"""


async def test_a_push_within_reach_on_ones_own_turn_stands_at_once(table):
    await table.play(YARD)
    assert (await table.play("ann: /push who:Orc feet:10")).pings == ["gm"]
    assert await at(table, "Orc") == "F4"


@pytest.mark.parametrize(
    ("first", "speaker"),
    [
        ("", "bo"),
        ("gm: /turn order kind:initiative counts:Orc 9, Monk 5, Mage 1\n", "ann"),
        ("gm: /terrain edge kind:wall where:C1:C8 east\n", "ann"),
    ],
)
async def test_any_other_push_waits_for_whoever_runs_its_target(table, first, speaker):
    await table.play(YARD + first)
    post = (await table.play(f"{speaker}: /push who:Orc feet:10 toward:e")).public
    assert (post.pings, await at(table, "Orc")) == (["gm"], "D4")
    assert "10 ft toward F4" in post.text
    await refused(table, f"{speaker}: [Allow it]")
    assert "F4" in (await table.play("gm: [Allow it]")).public.text
    assert await at(table, "Orc") == "F4"
    await table.play("gm: [Refuse it]")
    assert await at(table, "Orc") == "D4"


async def test_a_player_allows_a_push_of_their_own_creature(table):
    await table.play(f"{YARD}gm: /terrain paint kind:pit squares:B4")
    post = (await table.play("bo: /push who:Monk feet:10 toward:w")).public
    assert (post.pings, "a fall or a hazard" in post.text) == (["ann"], True)
    assert "Monk falls 10 ft" in (await table.play("ann: [Allow it]")).public.text


async def test_a_push_that_waits_finds_no_hidden_creature(table):
    await table.play(f"{YARD}gm: /creature add name:Spy at:F4 hidden:true")
    post = (await table.play("bo: /push who:Orc feet:20 toward:e")).public
    assert ("toward H4" in post.text, await at(table, "Orc")) == (True, "D4")
    await table.play("gm: [Allow it]")
    assert await at(table, "Orc") == "E4"


async def test_something_hidden_beyond_a_hazard_does_not_waive_the_gms_word(table):
    await table.play(f"{YARD}gm: /area add squares:F4 effect:hazard\ngm: [Place]")
    await table.play("gm: /creature add name:Spy at:H4 hidden:true\nann: /push who:Orc feet:20")
    assert await at(table, "Orc") == "E4"
    await table.play("gm: [Push it in]")
    assert await at(table, "Orc") == "G4"


@pytest.mark.parametrize("toward", ["se", "South-East", "south east", "g7", "Wolf", "wol"])
async def test_a_push_and_a_cone_read_toward_alike(table, toward):
    await table.play(f"{YARD}gm: /creature add name:Wolf at:G7")
    cone = await table.play(f"gm: /area add spell:burning hands who:Orc toward:{toward}")
    assert "southeast" in cone.text
    await table.play(f"gm: /push who:Orc feet:5 toward:{toward}")
    assert await at(table, "Orc") == "E5"


async def test_of_a_players_creatures_the_one_in_reach_pushes(table):
    await table.play(f"{YARD}gm: /creature add name:Cat at:K7 owner:ann\nann: /move who:Cat to:K8")
    await table.play("ann: /push who:Orc feet:10")
    assert await at(table, "Orc") == "F4"


async def test_a_push_into_fog_says_so_whatever_lies_under_it(table):
    await table.play(f"{YARD}gm: /terrain fog squares:E1:N8")
    over_ground = (await table.play("ann: /push who:Orc feet:10")).text
    await table.play("gm: /terrain paint kind:solid squares:E4")
    assert (await table.play("ann: /push who:Orc feet:10")).text == over_ground
    assert "into unexplored ground" in over_ground


async def test_a_gms_push_is_in_doubt_if_the_monster_never_got_there(table):
    await table.play("""
        gm: /encounter start size:14x10 rules:pathfinder
        gm: /creature add name:Fighter at:G3 owner:fay hp:30 ac:15 weapons:axe +30 (1d1+30)
        gm: /creature add name:Rogue at:B2 owner:rob hp:24 ac:15
        gm: /creature add name:Orc at:H2 hp:18 ac:13
        gm: /terrain paint kind:pit squares:A2
        gm: /turn order kind:initiative counts:Fighter 20, Orc 18, Rogue 14
        fay: /turn done
        gm: /move who:Orc to:C2 action:move
        gm: /push who:Rogue feet:5
        gm: /act who:Orc action:standard done:true
        fay: [Roll]""")
    await table.play("gm: [Cancel it]")
    rogue = await creature(table, "Rogue")
    assert (str(rogue.at), rogue.wounds, rogue.prone) == ("B2", 0, False)


async def test_a_push_that_had_been_forgotten_is_asked_about_in_the_open(table):
    await table.play("""
        gm: /encounter start size:12x10 rules:pathfinder
        gm: /creature add name:Fighter at:E5 owner:fay
        gm: /creature add name:Orc at:F5
        gm: /creature add name:Wizard at:D8 owner:wiz hp:16
        gm: /turn order kind:initiative counts:Fighter 20, Orc 15, Wizard 10
        fay: /turn done
        gm: /move who:Orc to:F6 F7 E8 action:move
        gm: /push who:Wizard feet:5 toward:w
        gm: /turn done
        wiz: /turn done""")
    assert "Cancel it" in (await table.play("fay: [Tripped]")).buttons
