"""Importing a block whose name is in the party."""

import pytest

from tests.cogs.scenes import creature, refused


def block(name="Mira", hp=20, size="Medium"):
    return rf"{name} CR 1\nN {size} humanoid\nInit +1\nAC 15\nhp {hp}\nSpeed 30 ft.\nCMB +2; CMD 14"


def pasted(*blocks, by="ann", options=""):
    text = r"\n\n".join(blocks)
    return f"{by}: /creature import {options}\n{by}: {{text: {text}}}\n"


START = "gm: /encounter start size:12x10\n" + pasted(block(), options="at:B2")
UPDATE = "ann: [Update Mira]"


async def test_an_update_changes_the_sheet_and_nothing_else(table):
    await table.play(f"""{START}ann: /creature add name:Horse at:C2 size:large
        ann: /act who:Mira action:mount
        ann: /creature edit who:Mira key:hp value:12/20
        ann: /creature edit who:Mira key:light value:torch
        ann: /creature condition who:Mira condition:shaken rounds:3
        gm: /turn order kind:initiative counts:Mira 9, Horse 9""")
    old, order = await creature(table, "Mira"), (await table.encounter()).lineup
    offer = await table.play(pasted(block(hp=28)))
    assert (offer.buttons, offer.public) == (["Update Mira", "Add as another creature"], [])
    assert "Mira has a new sheet" in (await table.play(UPDATE)).public.text
    assert await creature(table, "Mira") == old.but(max_hp=28)
    assert (old.wounds, (await table.encounter()).lineup) == (8, order)


async def test_it_can_be_another_creature(table):
    await table.play(
        f"{START}{pasted(block(hp=28), options='at:E5')}ann: [Add as another creature]"
    )
    assert [each.max_hp for each in (await table.encounter()).creatures] == [20, 28]


async def test_only_its_player_or_a_gm_updates_it(table):
    await table.play(START)
    assert (await table.play(pasted(block(), by="bo"))).buttons == ["Add as another creature"]
    await table.play(f"{pasted(block(hp=9), by='gm')}gm: [Update Mira]")
    mira = await creature(table, "Mira")
    assert (mira.max_hp, mira.side, mira.owner) == (9, "party", table.id_of("ann"))


@pytest.mark.parametrize(
    "meanwhile",
    [
        UPDATE,
        "gm: /creature remove who:Mira",
        "gm: /creature edit who:Mira owner:bo",
        "gm: /creature edit who:Mira key:name value:Tor",
        "gm: /creature edit who:Mira key:ac value:19",
        "gm: /encounter end\ngm: [Confirm]",
    ],
)
async def test_a_late_or_second_press_changes_nothing(table, meanwhile):
    await table.play(START)
    offer = (await table.play(pasted(block(hp=28)))).final[-1]
    await table.play(meanwhile)
    before = await table.fight()
    assert "🚫" in (await table.click("ann", offer, "Update Mira")).text
    assert await table.fight() == before


async def test_what_happens_before_the_press_stays(table):
    await table.play(f"""{START}{pasted(block(hp=28))}ann: /move to:D4
        ann: /creature edit key:hp value:15/20
        {UPDATE}""")
    mira = await creature(table, "Mira")
    assert (str(mira.at), mira.hp) == ("D4", 23)


@pytest.mark.parametrize(
    ("size", "enlarged", "across"),
    [("Medium", "large", 2), ("Small", "medium", 1), ("Large", "huge", 3)],
)
async def test_an_enlarged_creature_stays_one_size_up(table, size, enlarged, across):
    await table.play(f"{START}ann: /cast spell:enlarge person target:Mira")
    await table.play(pasted(block(size=size).replace("+2", "+6")) + UPDATE)
    mira = await creature(table, "Mira")
    assert (mira.size, mira.footprint.w, mira.own_build.cmb) == (enlarged, across, 6)
    await table.play("gm: /effect remove who:Mira name:enlarge person")
    mira = await creature(table, "Mira")
    assert (mira.size, mira.cmb, mira.own_build) == (size.lower(), 6, None)


async def test_a_size_with_no_room_waits_for_room(table):
    await table.play(f"{START}gm: /terrain edge kind:wall where:B2 around")
    await table.play(pasted(block(size="Large")))
    assert "no room" in await refused(table, UPDATE)
    await table.play(f"gm: /creature place who:Mira at:F5\n{UPDATE}")
    assert str((await creature(table, "Mira")).footprint) == "F5:G6"


async def test_a_rider_does_not_outgrow_its_mount(table):
    await table.play(f"""{START}ann: /creature add name:Horse at:C2 size:large
        ann: /act who:Mira action:mount
        {pasted(block(size="Large"))}{pasted(block("Horse", size="Huge"))}""")
    assert "Dismount first" in await refused(table, UPDATE)
    await table.play("ann: [Update Horse]")
    mira, horse = (await table.encounter()).creatures
    assert (mira.footprint, mira.across) == (horse.footprint, 3)


@pytest.mark.parametrize("presses", [["Update all 2"], ["Update Cat", "Update Mira"]])
async def test_each_of_several_blocks_is_used(table, presses):
    await table.play(START + pasted(block("Cat"), options="at:D2"))
    await table.play(pasted(block(hp=28), block("Owl", 3), block("Cat", 9), options="at:F5"))
    await table.play("\n".join(f"ann: [{label}]" for label in (*presses, "Add Owl")))
    hit_points = {each.name: each.max_hp for each in (await table.encounter()).creatures}
    assert hit_points == {"Mira": 28, "Cat": 9, "Owl": 3}


async def test_a_hidden_namesake_is_not_given_away(table):
    await table.play(f"{START}gm: /creature add name:Spy at:H8 side:party hidden:true")
    assert "Spy at E5" in (await table.play(pasted(block("Spy"), options="at:E5"))).public.text


async def test_an_update_is_told_while_the_gm_works_on_a_secret_storey(table):
    await table.play(f"{START}gm: /storey add name:Top size:5x5")
    replies = await table.play(f"{pasted(block(hp=9), by='gm')}gm: [Update Mira]")
    assert "Mira has a new sheet" in replies.public.text
