import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.formats.creature_keys import build_creature
from bot.formats.hero_lab import MAX_UNPACKED
from bot.formats.stat_block import read_portfolio, read_stat_blocks
from bot.rules.refusal import Refusal
from tests.cogs.scenes import DUEL, creature
from tests.formats.inputs import answer, mangled, quick, real_file

EXPORT = """<?xml version="1.0" encoding="ISO-8859-1"?>
<document><public><character name="Bron" playername="REALNAME">
<size name="Medium"><space value="5"/><reach value="5"/></size>
<types><type name="Humanoid"/></types>
<senses><special name="Darkvision (60 feet)"/></senses>
<attributes><attribute name="Strength"><attrvalue base="16" modified="18"/></attribute>
<attribute name="Dexterity"><attrvalue base="12" modified="12"/></attribute></attributes>
<maneuvers cmb="+8" cmd="19"/><initiative total="+1"/>
<movement><speed value="20"/><basespeed value="30"/></movement>
<skills><skill name="Climb" value="-1"/><skill name="Fly" value="0" usable="no"/></skills>
<feats><feat name="Step Up"><description>Prerequisite: Dex 15, Mobility</description></feat></feats>
<health hitpoints="44" damage="9"/><armorclass ac="21" touch="11" flatfooted="20"/>
<saves>
<save abbr="Fort" save="+6"/><save abbr="Ref" save="+2"/><save abbr="Will" save="+1"/></saves>
<damagereduction><special name="Damage Reduction (2/-)" shortname="2/-"/></damagereduction>
<resistances><special name="Energy Resistance, Fire (5)"/></resistances>
<immunities><special name="Immunity to Cold"/></immunities>
<defensive><special name="Evasion (Ex)"/></defensive>
<attack><special name="Sneak Attack +2d6"/></attack>
<melee><weapon name="Dagger" attack="+8" damage="1d4+4" crit="19-20/×2"/>
<weapon name="Glaive" equipped="bothhands" attack="+8" damage="1d10+6" crit="×3"/></melee>
<ranged><weapon name="Zip gun" attack="+5" damage="1d4 plus 1d6 fire" crit="×2">
<rangedattack attack="+5" rangeincvalue="50'"/></weapon></ranged>
<defenses><armor name="Chain shirt"/><armor name="+1 full plate" equipped="yes"/></defenses>
<minions><character name="Owl" playername="REALNAME"><size name="Tiny"/>
<maneuvers cmb="+1" cmd="9"><maneuvertype name="Trip" cmd="Immune"/></maneuvers>
<movement><speed value="10"/><special name="Flight (60 feet, Good)"/>
<special name="Swimming (20 feet)"/></movement></character></minions>
</character></public></document>"""
FEATS = "Evasion, Sneak Attack, Step Up"
WEAPONS = (
    "Glaive +8 (1d10+6/x3) or Dagger +8 (1d4+4/19-20); Zip gun +5 (1d4 plus 1d6 fire) range 50"
)
BRON = build_creature(
    {"name": "Bron", "armor": "heavy", "str": 18, "dex": 12, "cmb": 8, "cmd": 19}
    | {"initiative_bonus": 1, "darkvision": 60, "skills": "climb -1", "feats": FEATS}
    | {"hp": 44, "ac": 21, "touch_ac": 11, "flat_ac": 20, "fort": 6, "ref": 2, "will": 1}
    | {"dr": "2/-", "resist": "fire 5", "immune": "cold", "sneak_attack": 2, "weapons": WEAPONS}
)
OWL = build_creature(
    {"name": "Owl", "size": "tiny", "speed": 10, "fly": 60, "maneuver": "good", "swim": 20}
    | {"cmb": 1, "cmd": 9, "untrippable": True}
)
INDEX = """<document><characters><character name="Bron" playername="REALNAME"><statblocks>
<statblock format="xml" folder="statblocks_xml" filename="1.xml"/></statblocks>
<minions><character name="Dobbin"><statblocks>
<statblock format="text" folder="statblocks_text" filename="2.txt"/></statblocks></character>
</minions></character></characters></document>"""
HORSE = "Dobbin\r\nHorse\r\nN Large animal\r\nInit +2\r\nSpeed 50 ft.\r\nSpace 10 ft.; Reach 5 ft."
FILES = {"index.xml": INDEX, "statblocks_xml/1.xml": EXPORT, "statblocks_text/2.txt": HORSE}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in files.items():
            archive.writestr(zipfile.ZipInfo(name), text, method)
    return data.getvalue()


def test_an_export_holds_characters_and_their_companions():
    blocks = read_stat_blocks(EXPORT)
    assert [block.creature for block in blocks] == [BRON, OWL]
    assert "REALNAME" not in repr(blocks)


def test_an_old_portfolio_is_xml_with_the_text_inside():
    text = f'<document><hero playername="REALNAME"><statblock>{HORSE}</statblock></hero></document>'
    [block] = read_stat_blocks(text)
    assert (block.creature.size, block.creature.speed) == ("large", 50)


async def test_a_player_imports_a_portfolio(table):
    await table.play(DUEL)
    file = "party.por", zipped(FILES)
    replies = await table.command("player", "creature import", file=file, at="H7")
    assert "speed 20 ft (30 ft before armor), heavy armor" in replies.private.text
    assert "⚠️ Reach: took it to wield its glaive" in replies.private.text
    assert (await creature(table, "Dobbin")).speed == 50
    assert "REALNAME" not in replies.text + repr(await table.encounter())


def test_a_real_portfolio():
    [block] = read_portfolio(real_file("hero-lab.por"))
    druid = block.creature
    assert (druid.name, druid.speed, druid.swim, druid.cmb, druid.cmd) == ("Zanoki", 30, 15, 5, 17)
    assert (druid.darkvision, druid.armor, druid.skills["swim"]) == (60, "light", 19)
    assert (druid.hp, druid.ac, druid.will, len(druid.weapons)) == (53, 15, 9, 6)
    assert block.missing == block.chosen == []


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (zipped({"word/document.xml": "<a/>"}), "not a Hero Lab portfolio"),
        (zipped({"index.xml": "<document/>"}), "no character"),
        (zipped({"index.xml": INDEX}), "without stat blocks"),
        (zipped(FILES)[:-40], "damaged"),
        (zipped(FILES, zipfile.ZIP_BZIP2), "damaged"),
        (zipped(FILES | {"statblocks_text/2.txt": " " * MAX_UNPACKED}), "too much"),
    ],
    ids=range(6),
)
def test_a_bad_portfolio_is_explained(data, message):
    with pytest.raises(Refusal, match=message):
        read_portfolio(data)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (EXPORT[:300], "damaged"),
        ('<!DOCTYPE document [<!ENTITY a "b">]><document>&a;</document>', "damaged"),
        ('<?xml version="1.0"?><recipe/>', "no Hero Lab character"),
        ("<document>" + "<character><size/></character>" * 501 + "</document>", "over 500"),
        ("<document>" + " " * MAX_UNPACKED, "too much"),
    ],
    ids=range(5),
)
def test_bad_xml_is_explained(text, message):
    with pytest.raises(Refusal, match=message):
        read_stat_blocks(text)


@quick
@given(mangled(EXPORT), mangled(INDEX), st.integers(0, 9999), st.integers(0, 255))
def test_any_damage_is_read_or_refused(export, index, place, byte):
    answer(read_stat_blocks, export)
    answer(read_portfolio, zipped(FILES | {"index.xml": index}))
    data = bytearray(zipped(FILES))
    data[place % len(data)] = byte
    answer(read_portfolio, bytes(data))
