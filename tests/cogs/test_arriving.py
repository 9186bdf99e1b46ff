"""Where newcomers are put, when some of the map is not known."""

import pytest

from bot.rules.position.occupancy import walled
from tests.cogs.scenes import at, creature
from tests.cogs.test_twin_tables import Twins
from tests.formats.inputs import real_file

START = "gm: /encounter start size:12x10\n"
SIGHT = "gm: /encounter sight on:true\n"
PAIR = (
    r"{text: Dame CR 1\nLN Medium humanoid (human)\nInit +1\nSpeed 20 ft.\n\n"
    r"Horse CR 2\nN Large animal\nInit +2\nSpeed 50 ft.\nSpace 10 ft.; Reach 5 ft.}"
)


async def all_on_floor(table, count):
    fight = await table.encounter()
    squares = [square for each in fight.creatures for square in each.footprint.squares]
    assert (len(fight.creatures), len(squares)) == (count, len(set(squares)))
    assert not any(walled(fight.board, each, each.footprint) for each in fight.creatures)


async def test_the_first_to_come_to_an_unexplored_map_has_a_place(table):
    await table.play(f"{START}{SIGHT}ann: /creature add name:Mira at:B2")
    assert await at(table, "Mira") == "B2"


async def test_squares_are_offered_on_an_unexplored_map(table):
    offer = await table.play(f"{START}{SIGHT}ann: /creature add name:Mira")
    await table.play(f"ann: [{offer.private.buttons[0]}]")
    await all_on_floor(table, 1)


@pytest.mark.parametrize(
    "there", ["terrain paint kind:solid squares:A1:C9", "creature add name:Orc at:B2"]
)
async def test_the_first_are_moved_off_what_is_under_the_fog(table, there):
    await table.play(f"{START}gm: /{there}\n{SIGHT}ann: /creature import at:B2\nann: {PAIR}")
    await all_on_floor(table, 2 + ("Orc" in there))


@pytest.mark.parametrize(
    "secret",
    [
        "gm: /creature add name:Spy at:B2 hidden:true",
        "gm: /area add squares:B2 effect:trap name:Scythe\ngm: [Place]",
        "gm: /terrain paint kind:solid squares:H1:H4",
    ],
)
async def test_no_secret_shifts_the_first(table, secret):
    twins = Twins(table)
    await twins.set_up(f"{START}gm: /terrain edge kind:wall where:D1:D10 east\n{SIGHT}", secret)
    assert await twins.compare("ann: /creature add name:Mira at:B2")
    assert await at(table, "Mira") == "B2"


@pytest.mark.parametrize("who", ["ann", "gm"])
async def test_nobody_is_put_half_in_rock_under_fog(table, who):
    await table.play(f"""{START}gm: /terrain paint kind:solid squares:D1:L10
        gm: /terrain fog action:cover squares:D1:L10
        {who}: /creature import at:B2
        {who}: {PAIR}""")
    await all_on_floor(table, 2)


async def test_a_horse_squeezes_into_the_passage_that_its_rider_sees(table):
    scene = b"""map = "#########\\n#.......#\\n#########"
        sight = true
        fog = ["A1:I1", "A3:I3", "D2:I2"]"""
    await table.command("gm", "encounter start", file=("a.toml", scene))
    await table.play(f"ann: /creature import at:B2\nann: {PAIR}")
    await all_on_floor(table, 2)


async def test_a_horse_stands_on_the_floor_of_a_real_dungeon(table):
    file = "manor.json", real_file("one-page/grimscar_manor.json")
    await table.command("gm", "encounter start", file=file)
    await table.play(f"gm: [Open]\nann: /creature import at:T5\nann: {PAIR}")
    await all_on_floor(table, 2)


async def test_nobody_is_put_in_rock_that_is_remembered_as_floor(table):
    await table.play(f"""{START}gm: /creature add name:Mira at:B2 owner:ann
        {SIGHT}gm: /terrain edge kind:wall where:D1:D9 east
        gm: /terrain paint kind:solid squares:F2
        bo: /creature add name:Tor at:F2""")
    await all_on_floor(table, 2)


async def test_nobody_grows_into_rock_under_fog(table):
    await table.play(f"""{START}gm: /creature add name:Mira at:B2 owner:ann
        gm: /terrain paint kind:solid squares:C1:C10
        gm: /terrain fog action:cover squares:all
        ann: /creature edit key:size value:large""")
    await all_on_floor(table, 1)
    assert (await creature(table, "Mira")).size == "medium"


async def test_a_map_that_the_gm_has_covered_says_what_to_do(table):
    await table.play(f"{START}gm: /terrain fog action:cover squares:all")
    assert "A GM can lift some" in (await table.play("ann: /creature add name:Mira at:B2")).text
