"""Which creature a command means if it names none, and whose words it carries."""

import pytest

from bot.table.events import Kind
from tests.cogs.scenes import at, creature

ALONE = "gm: /encounter start sample:mill\ngm: [Join]\ngm: [Rogue]"


async def done(table):
    return {each.name for each in (await table.encounter()).creatures if each.turn.done}


async def test_one_person_alone_makes_the_first_move(table):
    await table.play(f"{ALONE}\ngm: /move to:F7")
    assert await at(table, "Rogue") == "F7"


@pytest.mark.parametrize("line", ["/act action:prone", "[Move]", "/map show:range", "/turn done"])
async def test_a_gm_who_has_joined_means_their_character(table, line):
    await table.play(ALONE)
    text = (await table.play(f"gm: {line}")).text
    assert "Rogue" in text.splitlines()[0]
    assert "🚫" not in text


async def test_a_gms_character_and_their_monsters_end_their_turns_apart(table):
    await table.play(f"{ALONE}\ngm: /turn done")
    assert await done(table) == {"Rogue"}
    await table.play("gm: /turn next\ngm: /act who:Ogre action:standard\ngm: /turn done")
    assert {"Ogre", "Wolf", "Rogue"} & await done(table) == {"Ogre", "Wolf"}
    await table.play("gm: /act action:prone")
    assert (await creature(table, "Rogue")).prone


async def test_a_gm_who_joins_with_a_new_creature_means_that(table):
    await table.play("gm: /encounter start sample:mill\ngm: [Join]\ngm: [New creature]")
    square = (await table.submit("gm", name="Mira")).buttons[0]
    await table.play(f"gm: [{square}]\ngm: /turn done")
    assert await done(table) == {"Mira"}


async def test_the_creature_just_claimed_is_the_one_that_moves(table):
    await table.play("gm: /encounter start sample:mill\nann: [Join]\nann: [Cleric]")
    await table.play("ann: /move to:B8\nann: [Join]\nann: [Rogue]\nann: /move to:F7")
    assert (await at(table, "Cleric"), await at(table, "Rogue")) == ("B8", "F7")


@pytest.mark.parametrize(
    "line",
    [
        "/move to:C2",
        "/move to:C2 action:teleport",
        "/act action:cast",
        "/area add spell:grease at:D4",
    ],
)
async def test_words_that_a_gm_lets_through_stay_the_players(table, line):
    await table.play("gm: /encounter start size:9x9\nann: /creature add name:Mira at:B2")
    await table.play(f"ann: /turn done\nann: {line} say:Xyzzy\nann: [Ask the GM]\ngm: [Overrule]")
    [entry] = await table.store.fights.entries((await table.fight()).key, True, 0, 1)
    assert [e.author for e in entry.events if e.kind is Kind.SPEECH] == [table.id_of("ann")]
    lines = (await table.play("gm: /log")).text.splitlines()
    assert [each for each in lines if "Xyzzy" in each] == ["@ann: “Xyzzy”"]
