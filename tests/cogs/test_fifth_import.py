import pytest

from tests.cogs.scenes import creature
from tests.formats.fifth_blocks import PATHFINDER, SKULK, WARDEN


async def pasted(table, command, text):
    await table.play(f"gm: {command}")
    return await table.submit("gm", text=text)


@pytest.mark.parametrize("rules", ["5e 2014", "5e 2024"])
async def test_either_edition_joins_either_table(table, rules):
    await table.play(f"gm: /encounter start size:10x10 rules:{rules}")
    await pasted(table, "/creature import at:C3", WARDEN + SKULK)
    warden = await creature(table, "Bog Warden")
    assert (warden.turn.game.name, warden.reach, warden.inner_reaches) == (rules, 15, (5,))
    assert (await creature(table, "Gutter Skulk")).hp == 16


@pytest.mark.parametrize("command", ["/creature import at:C3", "/summon who:Mage at:C3 level:3"])
@pytest.mark.parametrize(
    ("rules", "text", "said"),
    [
        ("niche points", WARDEN, "Bog Warden is a 5e stat block"),
        ("5e 2024", PATHFINDER, "Bog Orc is a Pathfinder or 3.5 stat block"),
    ],
    ids=["5e", "pathfinder"],
)
async def test_a_block_of_another_game_is_refused(table, command, rules, text, said):
    await table.play(
        f"gm: /encounter start size:10x10 rules:{rules}\ngm: /creature add name:Mage at:A1"
    )
    answer = (await pasted(table, command, text)).text
    assert said in answer
    assert "/encounter rules" in answer


async def test_a_block_updates_one_of_the_party(table):
    await table.play("gm: /encounter start size:10x10 rules:5e 2014")
    await table.play("gm: /creature add name:Gutter Skulk at:A1 side:party")
    await pasted(table, "/creature import", SKULK)
    await table.play("gm: [Update Gutter Skulk]")
    assert (await creature(table, "Gutter Skulk")).multiattack == (("any", "any"),)


async def test_a_sheet_with_no_figure_of_one_game_suits_any(table):
    await table.play("gm: /encounter start size:10x10 rules:5e 2014")
    await pasted(table, "/creature import at:C3", "Name,Size,Speed,HP,AC\nOx,Large,40 ft.,15,10")
    assert (await creature(table, "Ox")).reach == 5
