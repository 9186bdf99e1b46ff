"""Cover on saves, fear, falling off and cubes among walls, in 5e."""

import pytest

from tests.cogs.scenes import at, creature, refused
from tests.cogs.test_5e_spells import saves_of, start
from tests.cogs.test_fifth_edition import BOTH, edit, has, ring


async def covers(table, *names):
    trials = [(await saves_of(table, name))[-1] for name in names]
    return [trial.cover and trial.cover.points for trial in trials]


@pytest.mark.parametrize(
    ("year", "setup", "spell", "points"),
    [
        (2014, "", "lightning bolt toward:e", [None, 2]),
        (2014, "gm: /creature hide who:Orc", "lightning bolt toward:e", [None, None]),
        (2014, "", "cone of cold toward:e", [None, None]),
        (2024, "", "fireball at:G7", [None, 2]),
        (2014, "", "fireball at:G7", [None, None]),
        (2024, "", "flame strike at:I7", [None, None]),
    ],
)
async def test_cover_from_its_origin_helps_a_dexterity_save(table, year, setup, spell, points):
    await start(table, year)
    await table.play(f"gm: /creature place who:Ghoul at:{'I7' if 'flame' in spell else 'J7'}")
    await table.play(f"{setup}\nann: /cast spell:{spell}\nann: [Place]")
    assert await covers(table, "Orc", "Ghoul") == points


async def test_the_cover_is_in_the_roll(table):
    await start(table)
    await table.play("gm: /creature place who:Ghoul at:J7\n" + edit("Ghoul", "saves", "dex +1"))
    await table.play("ann: /cast spell:lightning bolt toward:e\nann: [Place]")
    [trial] = await saves_of(table, "Ghoul")
    assert trial.roll.total == trial.roll.die + 3


async def test_posts_name_the_target_and_the_cover(table):
    await start(table)
    await table.play("gm: /creature place who:Ghoul at:J7")
    assert "Orc is 30 ft" in (await table.play("ann: /cast spell:cure wounds target:Orc")).text
    replies = await table.play("ann: /cast spell:lightning bolt toward:e\nann: [Place]")
    assert "Ghoul has +2 for half cover" in replies.text


async def test_each_hit_has_its_own_save_to_concentrate(table):
    claws = edit("Orc", "weapons", "bite +99 (30), claw +99 (1)")
    await table.play(ring(more=claws + edit("Orc", "multiattack", "bite, claw")))
    await table.play(edit("Mira", "hp", "90/90") + "ann: /cast spell:bless\nann: /turn done")
    text = (await table.play("gm: /attack who:Orc d20:10, 10")).text
    assert "DC 15" in text
    assert "DC 10" in text


async def test_a_cube_stops_at_a_wall_on_its_casters_side(table):
    await start(table)
    await table.play("gm: /terrain edge kind:wall where:G1:G14 east")
    assert "· 8 squares" in (await table.play("ann: /cast spell:web at:F6")).text
    await table.play("gm: /creature place who:Mira at:M7")
    replies = await table.play("ann: /cast spell:faerie fire at:G6")
    assert "· 12 squares" in replies.text
    assert "Orc" in replies.text


@BOTH
async def test_the_frightened_go_no_nearer(table, year):
    await start(table, year)
    await table.play("gm: /creature condition who:Mira condition:frightened of Orc")
    for move in ("to:C7", "to:Orc", "to:C7 B7", "to:C7 action:misty step"):
        await refused(table, f"ann: /move {move}")
    await table.play("ann: /move to:B4")
    await table.play("gm: /creature condition who:Mira condition:-frightened")
    await table.play("gm: /creature condition who:Mira condition:frightened\nann: /move to:C4")
    assert await at(table, "Mira") == "C4"


@pytest.mark.parametrize(
    "cause",
    [
        "/cast spell:fear toward:e",
        "/area add shape:sphere feet:5 at:H7 save:wis dc:12 condition:frightened",
    ],
)
async def test_a_failed_save_names_whom_it_fears(table, cause):
    await start(table)
    await table.play("gm: /creature place who:Ghoul at:T14")
    await table.play(f"ann: {cause}\nann: [Place]\ngm: [Failed]\nann: /turn done")
    await refused(table, "gm: /move who:Orc to:G7")
    await table.play("gm: /creature hide who:Mira\ngm: /move who:Orc to:G7")
    assert await at(table, "Orc") == "G7"


async def test_fear_spoils_no_aim_out_of_its_sight(table):
    await table.play(ring(more="gm: /creature add name:Ghost at:P5"))
    await table.play("gm: /creature condition who:Mira condition:frightened of Ghost")
    assert "frightened" in (await table.play("ann: /attack target:Orc")).text
    await table.play("gm: /terrain edge kind:wall where:M1:M10 east")
    assert "frightened" not in (await table.play("ann: /attack target:Orc bonus:true")).text


async def test_a_javelin_is_not_thrown_at_a_neighbour(table):
    await table.play(ring())
    assert "disadvantage" not in (await table.play("ann: /attack with:javelin +5 (1d1)")).text


def mounted(year):
    horse = "gm: /creature add name:Horse at:D5 size:large owner:ann"
    return ring(year, horse) + "ann: /act who:Mira action:mount\n"


@BOTH
@pytest.mark.parametrize(
    "cause", ["/creature condition who:Mira condition:prone", "/push who:Horse toward:n feet:5"]
)
async def test_a_rider_saves_to_keep_its_seat(table, year, cause):
    await table.play(mounted(year) + f"gm: {cause}\nann: [Saved]")
    assert (await creature(table, "Mira")).riding
    assert not await has(table, "Mira", "prone")
    await table.play("ann: [Failed]")
    assert not (await creature(table, "Mira")).riding
    assert await has(table, "Mira", "prone")
    assert len(await saves_of(table, "Mira")) == 1


@pytest.mark.parametrize(
    ("year", "before", "answer", "prone", "reactions"),
    [
        (2024, "", "ann: [Saved]", False, 1),
        (2024, "", "ann: [Failed]", True, 1),
        (2014, "", "ann: [Use reaction]", False, 0),
        (2014, "", "ann: [Fall prone]", True, 1),
        (2014, "ann: /act who:Mira action:reaction", "", True, 0),
    ],
)
async def test_a_rider_lands_as_its_mount_falls(table, year, before, answer, prone, reactions):
    fall = "gm: /creature condition who:Horse condition:prone"
    await table.play(mounted(year) + f"{before}\n{fall}\n{answer}")
    rider = await creature(table, "Mira")
    assert (rider.riding, rider.prone) == (None, prone)
    assert (await table.encounter()).attacks_left(rider) == reactions


async def test_a_rider_falls_with_its_flying_mount(table):
    await table.play(mounted(2014) + edit("Horse", "fly", 60))
    await table.play("gm: /creature place who:Horse at:D5 height:20")
    await table.play("gm: /creature condition who:Horse condition:prone")
    rider = await creature(table, "Mira")
    assert (rider.height, rider.prone, bool(rider.wounds)) == (0, True, True)
    assert not await saves_of(table, "Mira")


async def test_its_other_names_find_it(table):
    replies = await table.play("gm: /encounter start size:9x9 rules:D&D 5e (2014)")
    assert "5e (2014) rules" in replies.text
    assert "5e 2014 or 5e 2024" in (await table.play("gm: /encounter rules rules:dnd")).text
    assert "5e (2024)" in (await table.play("gm: /encounter rules rules:dnd 2024")).text
