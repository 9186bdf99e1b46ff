"""Blindsight and the other special senses, for foes and for the party."""

import pytest

from tests.cogs.scenes import creature

DUEL = """
    gm: /encounter start size:20x10 rules:pathfinder
    gm: /creature add name:Tor at:D5 owner:bo hp:90 ac:10 weapons:axe +30 (1d2)
    gm: /creature edit who:Tor key:darkvision value:60
    gm: /creature add name:Cube at:E5 hp:90 ac:10 weapons:slam +30 (1d2)"""
DARK = "gm: /terrain light level:dark"
UNSEEN = "bo: /creature condition condition:invisible"
MIST = "gm: /area add spell:sleet storm at:D5 effect:blinding\ngm: [Place]"


@pytest.mark.parametrize(
    ("sense", "veil", "attacks"),
    [
        ("low_light value:yes", DARK, False),
        ("blindsight value:60", DARK, True),
        ("blindsight value:60", UNSEEN, True),
        ("blindsight value:60", MIST, True),
        ("blindsight value:60", "gm: /creature condition who:Cube condition:blinded", True),
        ("blindsense value:60", DARK, False),
        ("tremorsense value:60", UNSEEN, False),
        ("see in darkness value:yes", DARK, True),
        ("see in darkness value:yes", UNSEEN, False),
        ("see invisibility value:yes", UNSEEN, True),
        ("see invisibility value:yes", DARK, False),
    ],
)
async def test_a_foe_has_its_attack_only_on_what_it_can_see(table, sense, veil, attacks):
    await table.play(f"{DUEL}\ngm: /creature edit who:Cube key:{sense}\n{veil}")
    if "Confirm" in (await table.play("bo: /move to:A5")).buttons:
        await table.play("bo: [Confirm]")
    [move] = (await table.encounter()).records
    assert [strike.miss_chance for strike in move.strikes] == [0] * attacks


@pytest.mark.parametrize(
    ("sense", "feet"),
    [("blindsight value:30", 15), ("see in darkness value:yes", 15), ("blindsense value:30", 30)],
)
async def test_only_what_is_as_good_as_sight_spares_the_cost_of_the_dark(table, sense, feet):
    await table.play(f"{DUEL}\ngm: /creature edit who:Cube key:{sense}\n{DARK}")
    assert f"**{feet} ft**" in (await table.play("gm: /preview who:Cube to:H5")).text


@pytest.mark.parametrize(
    ("sense", "miss_chance"),
    [("blindsight value:30", 0), ("blindsense value:30", 50), ("see invisibility value:yes", 0)],
)
async def test_the_party_finds_the_invisible(table, sense, miss_chance):
    await table.play(f"{DUEL}\ngm: /creature condition who:Cube condition:invisible")
    assert "Now in sight: Cube" in (await table.play(f"bo: /creature edit key:{sense}")).public.text
    await table.play("bo: /attack target:Cube")
    assert (await table.encounter()).records[-1].strikes[0].miss_chance == miss_chance


async def test_the_invisible_is_followed_only_as_far_as_a_sense_goes(table):
    await table.play(f"""{DUEL}
        gm: /creature condition who:Cube condition:invisible
        bo: /creature edit key:blindsense value:15""")
    told = (await table.play("gm: /move who:Cube to:K5 action:move")).public.text
    assert "G5" in told
    assert not {"H5", "K5"} & set(told.split())
    assert "Cube" not in (await table.play("bo: /status")).text


@pytest.mark.parametrize(("hidden", "found"), [("false", True), ("true", False)])
async def test_tremorsense_goes_through_a_wall_but_finds_nobody_hidden(table, hidden, found):
    await table.play(f"""{DUEL}
        gm: /terrain edge kind:wall where:F1:F10 east
        gm: /creature add name:Mole at:N5 hidden:{hidden}
        bo: /creature edit key:tremorsense value:30
        gm: /encounter sight on:true""")
    assert "Mole" not in (await table.play("bo: /status")).text
    assert ("Mole" in (await table.play("gm: /move who:Mole to:H5")).seen_by("bo").text) == found


async def test_senses_come_with_a_stat_block_and_show_in_the_status(table):
    await table.play("""
        gm: /encounter start size:20x10
        gm: /creature import at:E5
        gm: {text: Worm CR 3\\nN Large ooze\\nInit -5; Senses tremorsense 60 ft., true seeing}""")
    assert (await creature(table, "Worm")).tremorsense == 60
    status = (await table.play("gm: /status who:Worm")).text
    assert "tremorsense 60 ft, see in darkness, see invisibility" in status
    assert "tremorsense" not in (await table.play("bo: /status who:Worm")).text


async def test_what_an_aura_gives_in_ones_own_turn_lasts_until_a_later_one_begins(table):
    await table.play(
        """gm: /encounter start size:12x10 rules:pathfinder
        gm: /creature add name:Ghoul at:H4
        gm: /creature edit who:Ghoul key:auras value:stench (10 ft, Fort DC 15, sickened, 1 round)
        gm: /creature add name:Mira at:C4 owner:mira
        gm: /turn order kind:initiative counts:Mira 18, Ghoul 10
        mira: /move to:F4
        mira: [Confirm]
        mira: [Failed]
        mira: /turn done"""
    )
    assert "sickened" in (await creature(table, "Mira")).conditions
    assert "Mira is no longer sickened" in (await table.play("gm: /turn done")).public.text
