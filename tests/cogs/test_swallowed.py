"""What a creature can do in a monster's grip, and from inside it."""

import pytest

from tests.cogs.scenes import creature, refused

GRAPPLED = """
deny attach files
gm: /encounter start size:12x10 rules:pathfinder
gm: /creature add name:Maw at:E3 size:huge hp:95 ac:18
gm: /creature edit who:Maw key:cmb value:+17
gm: /creature edit who:Maw key:touch_ac value:9
mo: /creature add name:Mage at:D4 hp:40 ac:13 weapons:dagger +3 (1d4)
mo: /creature edit key:cmd value:15
gm: /attack who:Maw target:Mage maneuver:grapple d20:15
"""
SWALLOWED = f"{GRAPPLED}gm: /turn next\ngm: /attack who:Maw maneuver:swallow d20:15\n"


async def test_a_grappled_caster_must_concentrate(table):
    await table.play(GRAPPLED)
    assert "the grappler's CMB" in (await table.play("mo: /cast spell:haste")).text
    await table.play("mo: [Failed]")
    assert not (await creature(table, "Mage")).enchantments


@pytest.mark.parametrize(
    "spell", ["/summon name:Dog at:B4", "/cast spell:fireball at:B8", "/cast spell:grease at:B4"]
)
async def test_no_spell_gets_out_of_a_stomach(table, spell):
    await table.play(SWALLOWED)
    assert "has been swallowed" in await refused(table, f"mo: {spell}")


@pytest.mark.parametrize(("size", "grown"), [("huge", "large"), ("large", "medium")])
async def test_growing_frees_nobody_from_a_stomach(table, size, grown):
    await table.play(SWALLOWED.replace("size:huge", f"size:{size}"))
    await table.play("mo: /cast spell:enlarge person")
    mage = await creature(table, "Mage")
    assert (mage.swallowed, mage.size) == (True, grown)


@pytest.mark.parametrize(("die", "hits"), [(12, False), (13, True)])
async def test_a_stomach_has_half_the_natural_armor(table, die, hits):
    await table.play(f"{SWALLOWED}mo: /attack d20:{die}")  # +3, and -2 grappled, against AC 14.
    assert bool((await creature(table, "Maw")).wounds) is hits
