"""Hit points in `/status`, the dead in lists, and who rolls."""

import pytest

SCENE = """
gm: /encounter start size:10x8
gm: /creature add name:Mira at:B2 owner:ann
gm: /creature add name:Goblin at:C2 count:3
gm: /creature edit who:Mira key:hp value:22
gm: /creature edit who:Goblin* key:hp value:{hp}
"""
KILLED = SCENE.format(hp=6) + "gm: /creature condition who:Goblin 1 condition:dead"


async def edit(table, who, **values):
    for key, value in values.items():
        await table.play(f"gm: /creature edit who:{who} key:{key} value:{value}")


async def test_players_read_their_own_hit_points_and_a_word_for_a_foe(table):
    await table.play(SCENE.format(hp=37))
    await edit(table, "Mira", hp=14)
    await edit(table, "Goblin 1", hp=18, ac=19)
    await edit(table, "Goblin 2", hp=19)
    text = (await table.play("ann: /status")).text
    assert "party · 14/22 hp" in text
    assert "/37" not in text
    assert text.index("· bloodied") < text.index("· hurt") < text.index("· unhurt")
    one = (await table.play("ann: /status who:Goblin 1")).text
    assert "\nBloodied\n" in one
    assert "AC" not in one
    assert "18/37 hp" in (await table.play("gm: /status")).text
    assert "18/37" not in (await table.play("gm: [Post]")).public.text
    await table.play("gm: /encounter rules open_figures:true")
    assert "18/37 hp\nAC 19" in (await table.play("ann: /status who:Goblin 1")).text


async def test_one_creatures_status_has_all_that_is_on_file(table):
    await table.play(SCENE.format(hp=6))
    await edit(table, "Mira", ac=18, touch_ac=12, fort=5, will=-1, dr="5/silver", resist="fire 10")
    await edit(table, "Mira", weapons="longsword +7 (1d8+4/19-20), longbow +5 (1d8/x3)")
    text = (await table.play("ann: /status who:Mira")).text
    assert "22/22 hp\nAC 18, touch 12 · Fort +5, Will -1\n" in text
    assert "In hand: longsword +7 (1d8+4/19-20)\nOther weapons: longbow +5 (1d8/" in text
    assert "DR 5/silver · Resists fire 10\n`auto` is off" in text


async def test_a_foes_figures_change_no_byte_of_the_players_map(table):
    seen = []
    for most, left in ((10, 5), (300, 1)):
        await table.play(f"channel of{most}\n{SCENE.format(hp=most)}")
        await edit(table, "Goblin 2", hp=left)
        seen.append((await table.play("ann: /map")).final)
    assert "Goblin 2 (foes, bloodied)" in str(seen[0].alt)
    assert seen[0].files
    assert (seen[0].files, seen[0].alt) == (seen[1].files, seen[1].alt)


async def test_the_dead_are_listed_apart_or_not_at_all(table):
    await table.play(KILLED)
    for line, apart in (("/status", "\nDead: Goblin 1\n"), ("/map", "**Dead**: Goblin 1 C2")):
        text = (await table.play(f"ann: {line}")).private.text
        assert apart in text
        assert text.count("Goblin 1") == 1
    for line in (
        *("ann: /status who:Mira", "ann: /map show:threats", "ann: /map show:flanks"),
        *("ann: /turn done", "gm: /act who:Goblin* action:prone", "gm: /turn next"),
        *("gm: /turn order kind:initiative", "gm: /turn fight"),
    ):
        assert "Goblin 1" not in (await table.play(line)).text, line


@pytest.mark.parametrize("line", ["move to:G", "status who:", "measure to:G", "area add at:G"])
async def test_the_dead_are_not_suggested(table, line):
    await table.play(KILLED)
    labels = str(await table.suggest(f"ann: /{line}"))
    assert "Goblin 2" in labels
    assert "Goblin 1" not in labels


async def test_the_dead_can_still_be_named_raised_and_cleared_away(table):
    await table.play(KILLED)
    assert await table.suggest("ann: /status who:goblin 1") == ["Goblin 1 · C2 (dead)"]
    assert (await table.suggest("gm: /creature remove who:G"))[-1] == "Goblin 1 · C2 (dead)"
    raised = await table.play("gm: /creature condition who:Goblin* condition:dead remove:true")
    assert "Goblin 1 is no longer dead" in raised.text
    await table.play("gm: /undo\ngm: /creature remove who:Goblin*")
    assert [creature.name for creature in (await table.encounter()).creatures] == ["Mira"]


async def test_the_start_of_a_name_means_the_one_left_alive(table):
    await table.play(KILLED + "\ngm: /creature condition who:Goblin 3 condition:dead")
    assert "**Goblin 2** is at" in (await table.play("ann: /status who:gob")).text


async def test_a_gm_chooses_who_rolls(table):
    assert "no encounter" in (await table.play("gm: /encounter rules dice:table")).private.text
    await table.play(SCENE.format(hp=6))
    assert "`dice`: `bot`" in (await table.play("ann: /encounter rules")).text
    assert "Only a GM" in (await table.play("ann: /encounter rules dice:table")).private.text
    assert "rolls its own" in (await table.play("gm: /encounter rules dice:table")).public.text
    await table.play("gm: /encounter rules rules:pathfinder\nrestart")
    assert (await table.encounter()).table_dice
    assert "`dice`: `table`" in (await table.play("ann: /encounter rules")).text
    assert "already" in (await table.play("gm: /encounter rules dice:table")).private.text
