"""Nothing that a user made is lost in silence, and no channel can be left unable to answer."""

import json
import zlib
from typing import NamedTuple

import pytest
from pydantic import ValidationError

from bot.rules.frozen import Frozen
from bot.rules.model.board import EdgeKind
from bot.table.store import library
from bot.table.store.scrubbing import without
from tests.cogs.scenes import DUEL, at, creature, refused
from tests.formats.inputs import plain_picture
from tests.hosting.stored import columns_holding, query

END = "gm: /encounter end\ngm: [Confirm]"
BURIED = f"""
gm: /encounter start size:8x8 name:Bridge
gm: /creature add name:Troll at:C3 hidden:true
gm: /turn next
{END}
eve: /encounter start size:5x5
"""


async def edge(table, where):
    board = (await table.encounter()).board
    return board.edge(*board.read_edges(where))


async def spoil(table, revision, **fields):
    """Change a stored state behind the bot's back."""
    [(old,)] = query(table.database, "SELECT snapshot FROM history WHERE revision = ?", revision)
    new = zlib.compress(json.dumps(json.loads(zlib.decompress(old)) | fields).encode())
    query(table.database, "UPDATE history SET snapshot = ? WHERE revision = ?", new, revision)
    await table.play("restart")


@pytest.mark.parametrize(
    "line",
    ["condition condition:prone rounds:1000", "edit key:bonuses value:haste +30 for 1000 rounds"],
)
async def test_the_longest_effect_can_start_after_a_turn(table, line):
    replies = await table.play(f"{DUEL}player: /turn done\nplayer: /creature {line}")
    assert "for 1000 rounds" in replies.text
    assert "Round 2" in (await table.play("restart\ngm: /turn next")).text


async def test_a_state_that_would_not_load_is_not_committed(table):
    await table.play(DUEL)
    fight, rogue = await table.fight(), await creature(table, "Rogue")
    bad = fight.encounter.with_creatures(rogue.model_copy(update={"height": 1005}))
    with pytest.raises(ValidationError):
        await table.store.fights.append(fight._replace(revision=4, encounter=bad), 1, [], {})
    assert await table.fight() == fight


async def test_stored_values_past_their_limits_are_mended(table):
    await table.play(DUEL)
    high = {"name": "Bat" + "\u200d" * 5000, "id": 1, "height": 1005}
    await spoil(table, 3, creatures=[high, {"name": "\u200d \u200d", "id": 2, "at": [3, 3]}])
    status = (await table.play("gm: /status")).text
    assert "**Bat** · A1 (1000 ft up)" in status
    assert "Unnamed" in status


async def test_an_unreadable_fight_falls_back_and_says_so_once(table):
    await table.play(f"{DUEL}player: /move to:B7")
    await spoil(table, 4, round="many")
    with table.expect_error("damaged"):
        assert "last good state" in (await table.play("player: /status")).text
    assert await at(table, "Rogue") == "B5"
    assert "last good state" in (await table.play("restart\nplayer: /move to:B7")).public.text
    assert "last good state" not in (await table.play("player: /move to:B9")).text
    await table.play("gm: /undo\ngm: [Confirm]\ngm: /undo\ngm: [Confirm]")
    assert "Joining foes: Orc" in (await table.play("gm: /undo")).public.text


async def test_undo_and_erasure_get_past_an_unreadable_revision(table):
    await table.play(f"{DUEL}gm: /turn next")
    await spoil(table, 3, round="many", strange=table.id_of("player"))
    await table.play("player: /privacy delete\nplayer: [Delete my data]")
    assert not columns_holding(table.database, table.id_of("player"))
    await table.play("gm: /undo")
    assert [each.name for each in (await table.encounter()).creatures] == ["Rogue"]


async def test_a_state_from_a_newer_release_is_left_for_it(table):
    await table.play(DUEL)
    await spoil(table, 3, version=999)
    with table.expect_error("newer version"):
        assert "newer version" in (await table.play("gm: /turn next")).text
    assert query(table.database, "SELECT max(revision) FROM history") == [(3,)]


@pytest.mark.parametrize("way_out", ["end", "forget"])
async def test_a_fight_with_no_readable_state_does_not_block_its_channel(table, way_out):
    await table.play(DUEL)
    query(table.database, "UPDATE history SET snapshot = x'00'")
    with table.expect_error("damaged"):
        assert "/encounter end" in (await table.play("restart\nplayer: /status")).text
        assert (await table.fight()).unreadable
    for line in ("/help", "/rule topic:flanking", "/travel miles:10", "/privacy show"):
        assert not (await table.play(f"player: {line}")).text.startswith(("🚫", "⚠"))
    assert await table.suggest("player: /rule topic:fl")
    await refused(table, f"player: /encounter {way_out}")
    await refused(table, "gm: /encounter gm add:ann")
    await table.play(f"gm: /encounter {way_out}\ngm: [Confirm]\nrestart")
    assert "Join" in (await table.play("ann: /encounter start")).public.buttons


def test_an_id_is_erased_from_fields_of_any_name_and_shape():
    class Pair(NamedTuple):
        before: int | None
        after: int | None

    class Novel(Frozen):
        author: int
        pairs: dict[str, tuple[Pair, ...]]
        seen_by: frozenset[int]
        riders: dict[int, int]
        note: str

    user = 10**17
    novel = Novel(
        author=user,
        pairs={"a": (Pair(user, 2),)},
        seen_by={user, 3},
        riders={user: 1, 2: user, 3: 4},
        note=f"by <@{user}>",
    )
    assert without(novel, user) == Novel(
        author=0, pairs={"a": (Pair(None, 2),)}, seen_by={3}, riders={3: 4}, note="by someone"
    )


async def test_a_buried_fight_can_still_be_exported_saved_and_forgotten(table):
    await table.play(BURIED)
    eves = await table.fight()
    assert b"Troll" in (await table.play("gm: /encounter export")).private.files[0].data
    assert "Only a GM" in await refused(table, "ann: /encounter export")
    assert "no ended encounter" in await refused(table, "eve: /encounter export earlier:Bridge")
    assert "earlier encounter (Bridge)" in (await table.play("gm: /encounter save")).text
    assert "earlier encounter (Bridge)" in (await table.play("gm: /encounter forget")).text
    assert not (await table.play("gm: [Confirm]")).public
    assert query(table.database, "SELECT key FROM fights") == [(eves.key,)]


@pytest.mark.parametrize("room", ["thread side", "eve: /encounter end\neve: [Confirm]"])
async def test_a_buried_fight_is_brought_back_where_there_is_room(table, room):
    await table.play(BURIED)
    assert "already" in await refused(table, "gm: /encounter start earlier:Bridge")
    await table.play(room)
    assert await table.suggest("gm: /encounter start earlier:") == ["Bridge"]
    assert await table.suggest("ann: /encounter start earlier:") == []
    back = (await table.play("gm: /encounter start earlier:bridge")).public.text
    assert "Bridge is back, in round 2" in back
    assert "Troll" not in back
    assert "Troll" in (await table.play("restart\ngm: /log")).text
    assert "Round 3" in (await table.play("gm: /turn next")).text


async def test_ended_namesakes_are_told_apart(table):
    await table.play(f"gm: /encounter start size:4x4\n{END}\ngm: /encounter start size:6x6\n{END}")
    assert await table.suggest("gm: /encounter forget earlier:") == ["Encounter", "Encounter (2)"]
    assert "4x4" in (await table.play("gm: /encounter start earlier:Encounter (2)")).text


async def test_saving_over_something_asks_first(table):
    await table.play(f"{DUEL}gm: /creature edit who:Orc key:speed value:50")
    await table.play("gm: /creature save who:Orc name:Boss\ngm: /encounter save name:Boss-fight")
    before = query(table.database, "SELECT * FROM saved")
    assert "called Boss-fight" in (await table.play("gm: /encounter save name:boss fight")).text
    assert "called Boss" in (await table.play("gm: /creature save who:Rogue name:Boss")).text
    assert query(table.database, "SELECT * FROM saved") == before
    await table.play("gm: [Replace]\ngm: /creature add saved:Boss at:A1")
    assert (await creature(table, "Boss")).speed == 30


async def test_deleting_something_saved_asks_first(table):
    await table.play(f"{DUEL}player: /creature save")
    asked = await table.play("player: /saved delete kind:creature name:ROGUE")
    assert "Delete your saved creature Rogue" in asked.private.text
    assert "Rogue" in (await table.play("player: /saved list")).text
    assert "Rogue" not in (await table.play("player: [Confirm]\nplayer: /saved list"))[-1].text


async def test_a_saved_name_is_not_the_public_title(table):
    await table.play("gm: /encounter start size:8x8 name:Village")
    await table.play(f"gm: /encounter save name:Vampire in the well\n{END}")
    seen = await table.play("gm: /encounter start saved:Vampire in the well\nann: /log")
    assert "Village" in seen.public.text
    assert "Vampire" not in seen.seen_by("ann").text + seen.alt
    query(table.database, "UPDATE saved SET title = NULL")
    seen = await table.play("channel old\ngm: /encounter start saved:Vampire in the well")
    assert "Vampire" not in seen.public.text


async def test_a_run_of_wall_leaves_its_doors(table):
    await table.play(
        """
        gm: /encounter start size:12x10
        gm: /terrain edge kind:wall where:B2:F8 around
        gm: /terrain edge kind:door where:F3 east
        gm: /terrain edge kind:secret door where:F6 east
        """
    )
    replies = await table.play("gm: /terrain edge kind:wall where:G2:K8 around")
    assert "door at F3 east; secret door at F6 east" in replies.private.text
    assert replies.public.text == "There is now a wall at G2:K8 around."
    assert await edge(table, "F6 east") is EdgeKind.SECRET_DOOR
    replies = await table.play("gm: /terrain edge kind:wall where:F3 east")
    assert "replaced: door at F3 east" in replies.private.text
    assert await edge(table, "F3 east") is EdgeKind.WALL


async def test_a_doors_dc_is_not_announced_as_if_it_were_a_lock(table):
    await table.play(DUEL)
    replies = await table.play("gm: /terrain edge kind:door where:C2 east dc:20")
    assert "DC" not in replies.public.text
    assert "only for climbing" in replies.private.text


async def test_paint_says_what_it_replaced(table):
    await table.play(f"{DUEL}gm: /terrain paint kind:solid squares:C5")
    replies = await table.play("gm: /terrain paint kind:difficult squares:B4:D6")
    assert "replaced: solid at C5" in replies.private.text


async def test_a_ceiling_is_shown_and_goes_only_when_told_and_strands_nobody(table):
    await table.play(f"{DUEL}gm: /terrain ceiling feet:20")
    assert "20 ft up" in (await table.play("gm: /terrain ceiling")).private.text
    await table.play("gm: /creature place who:Orc at:E4 height:15")
    assert "Orc (15 ft up)" in await refused(table, "gm: /terrain ceiling feet:15")
    assert (await table.encounter()).board.ceiling == 20
    replies = await table.play("gm: /creature hide who:Orc\ngm: /terrain ceiling feet:15")
    assert "no room for the unseen Orc" in replies.private.text
    await table.play("gm: /terrain ceiling remove:true")
    assert (await table.encounter()).board.ceiling is None


async def test_house_rules_stay_or_are_named_as_they_go(table):
    await table.play("gm: /encounter start size:5x5\ngm: [Use Pathfinder 1e]")
    await table.play("gm: /encounter rules switch:soft_cover value:no default:true")
    assert "already" in await refused(table, "gm: [Use Pathfinder 1e]")
    await table.play(f"gm: /encounter save name:Keep\n{END}")
    await table.play("gm: /encounter start saved:Keep rules:pathfinder")
    assert (await table.encounter()).rules.house_rules == {"soft_cover": "no"}
    replies = await table.play("gm: /encounter rules rules:pathfinder default:true")
    assert "soft cover: no" in replies.public.text
    assert "soft cover: no" in replies.private.text


@pytest.mark.parametrize("where", ["table", "elsewhere"])
async def test_a_table_with_no_gm_is_told_and_a_player_takes_over(table, where):
    await table.play(DUEL)
    assert "Only a GM" in await refused(table, "player: /encounter gm")
    replies = await table.play(
        f"channel {where}\ngm: /privacy delete\ngm: [Delete my data]\n"
        "channel table\nplayer: /turn done"
    )
    assert replies.public.text.count("has no GM now") == 1
    assert "/encounter gm" in await refused(table, "player: /turn next")
    assert (
        "taken over" in (await table.play("player: /encounter gm\nplayer: [Confirm]")).public.text
    )
    assert "Round 2" in (await table.play("player: /turn next")).text
    assert "Only a GM" in await refused(table, "ann: /encounter gm")


async def test_a_player_cannot_fill_the_map_and_a_full_one_is_saved_whole(table):
    await table.play("deny attach files\ngm: /encounter start size:30x30")
    assert "can bring 30" in await refused(table, "eve: /creature add name:Rat at:O15 count:200")
    await table.play("gm: /creature add name:Bat at:O15 count:200 hidden:true")
    assert "Joining" in (await table.play("eve: /creature add name:Rat at:A1")).public.text
    await table.play("gm: /encounter save name:Full\nchannel next\ndeny attach files")
    await table.play("gm: /encounter start saved:Full")
    assert len((await table.encounter()).creatures) == 201


async def test_joiners_do_not_get_a_name_past_its_limit(table):
    await table.play(DUEL)
    await table.command("gm", "creature add", name="X" + "\u200d" * 5000, at="A1")
    assert await at(table, "X") == "A1"


async def test_replaced_backgrounds_give_way_when_a_server_is_full(table, monkeypatch):
    async def upload(colour):
        file = ("a.png", plain_picture(120, 100, colour))
        return await table.command("gm", "terrain background", file=file)

    await table.play(DUEL)
    await upload("red")
    [(size,)] = query(table.database, "SELECT length(data) FROM pictures")
    monkeypatch.setattr(library, "QUOTA", int(2.5 * size))
    await upload("blue")
    assert "new background" in (await upload("green")).public.text
    assert "not back" not in (await table.play("gm: /undo")).text
    assert (await table.encounter()).board.background
    assert "not back" in (await table.play("gm: /undo")).private.text
    assert not (await table.encounter()).board.background
