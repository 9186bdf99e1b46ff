import pytest

from bot.formats.samples import sample_names
from bot.rules.model.ruleset import PRESETS, RULESETS
from tests.cogs.scenes import DUEL, creature, refused


@pytest.mark.parametrize("sample", sample_names())
async def test_a_sample_opens_with_a_map_and_a_creature_to_claim(table, sample):
    [post] = (await table.play(f"gm: /encounter start sample:{sample}")).final
    assert post.files
    assert post.buttons[0] == "Join"
    name = (await table.play("player: [Join]")).buttons[0]
    await table.play(f"ann: [Join]\nplayer: [{name}]")
    assert (await creature(table, name)).owner == table.id_of("player")
    assert "has been taken" in await refused(table, f"ann: [{name}]")


async def test_join_makes_a_creature_where_none_is_free(table):
    await table.play("gm: /encounter start size:6x6\nplayer: [Join]")
    offered = await table.play("player: {name: Bard, speed: 25 ft}")
    await table.play(f"player: [{offered.buttons[0]}]")
    bard = await creature(table, "Bard")
    assert (bard.speed, bard.side, bard.owner) == (25, "party", table.id_of("player"))


async def test_each_channel_and_thread_has_its_own_encounter(table):
    await table.play(DUEL)
    assert "has an encounter already" in await refused(table, "ann: /encounter start")
    await table.play("thread side\nann: /encounter start size:5x5\nrestart")
    assert (await table.encounter()).gms == (table.id_of("ann"),)
    await table.play("channel table")
    assert len((await table.encounter()).creatures) == 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("size:201x5", "1x1 to 200x200"),
        ("size:big", "as a size"),
        ("size:5x5 sample:mill", "one source"),
        ("url:https://example.com/a", "not an OTFBM map"),
        ("saved:nothing", "no saved scene"),
    ],
)
async def test_a_bad_start_starts_nothing(table, options, cause):
    assert cause in await refused(table, f"gm: /encounter start {options}")


@pytest.mark.parametrize(
    "line",
    [
        *("/encounter end", "/encounter export", "/encounter forget", "/encounter open"),
        *("/encounter save", "/encounter gm add:player", "/encounter rules rules:pathfinder"),
        *("/turn next", "/turn order", "/terrain paint kind:pit squares:A1"),
        *("/terrain edge kind:wall where:A1 east", "/terrain fog squares:A1", "/terrain ceiling"),
        *("/terrain background remove:true", "/terrain resize size:20x20"),
        *(
            "/creature place who:Rogue at:A1",
            "/creature hide who:Rogue",
            "/creature reveal who:Orc",
        ),
        *("/creature edit key:at value:A1", "/creature edit key:hidden value:yes"),
        *("/creature add name:X at:A1 hidden:true", "/creature add name:X at:A1 side:foes"),
        *("/creature add name:X at:A1 owner:ann", "[Use Pathfinder 1e]"),
    ],
)
async def test_what_is_the_gms_is_refused_to_a_player(table, line):
    await table.play(DUEL)
    assert "Only a GM" in await refused(table, f"player: {line}")


async def test_ending_asks_first_and_can_be_undone(table):
    await table.play(DUEL)
    before = await table.encounter()
    assert not (await table.play("gm: /encounter end")).public
    await table.play("gm: [Confirm]")
    assert "no encounter" in await refused(table, "player: /move to:B8")
    await table.play("restart\ngm: /undo")
    assert await table.encounter() == before


async def test_forgetting_asks_first_and_deletes_all(table):
    await table.play(f"{DUEL}gm: /encounter forget")
    assert await table.fight()
    await table.play("gm: [Confirm]")
    assert await table.fight() is None
    assert await table.store.database.read("SELECT * FROM history") == []


async def test_gms_are_added_removed_and_hand_over(table):
    await table.play(f"{DUEL}gm: /encounter gm add:ann")
    assert (await table.play("ann: /turn next")).public
    await table.play("gm: /encounter gm remove:ann")
    await refused(table, "ann: /turn next")
    assert "needs a GM" in await refused(table, "gm: /encounter gm remove:gm")
    await table.play("gm: /encounter gm hand_over:ann")
    assert (await table.encounter()).gms == (table.id_of("ann"),)
    await refused(table, "gm: /encounter export")


@pytest.mark.parametrize("draft", ["true", "false"])
async def test_manage_server_takes_over_or_ends_a_fight_in_public(table, draft):
    await table.play(f"admin mod\nadmin other\ngm: /encounter start draft:{draft}")
    taken = await table.play("mod: /encounter gm\nmod: [Confirm]")
    assert "taken this encounter over" in taken.public.text
    assert "gm" in taken.pings
    assert "has ended" in (await table.play("other: /encounter end\nother: [Confirm]")).public.text
    assert (await table.encounter()).ended


@pytest.mark.parametrize("key", sorted(RULESETS.keys() - {"niche"}))
async def test_the_opening_offers_each_game_in_one_tap(table, key):
    await table.play(f"gm: /encounter start\ngm: [Use {PRESETS[key].title}]")
    assert (await table.encounter()).rules == RULESETS[key]


async def test_a_house_rule_changes_a_ruling_and_can_be_kept_as_the_default(table):
    await table.play(f"{DUEL}gm: /creature place who:Rogue at:D4")
    assert "brushes past Orc" in await refused(table, "player: /preview to:E3 F3")
    assert await table.suggest("gm: /encounter rules switch:diagonal past enemy value:")
    await table.play("gm: /encounter rules switch:Diagonal_past_enemy value:Allowed default:true")
    assert "with house rules" in (await table.play("player: /preview to:E3 F3")).text
    assert "(house rule)" in (await table.play("player: /encounter rules")).text
    await table.play("channel other\ngm: /encounter start")
    assert (await table.encounter()).rules.house_rules == {"diagonal_past_enemy": "allowed"}
