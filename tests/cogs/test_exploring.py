"""The party's walks, locks, and fights that start on the spot."""

import os
import random
from pathlib import Path

import pytest

from bot.rules.model.board import EdgeKind, Terrain
from bot.rules.model.grid import Edge, read_square
from bot.rules.position.view import view
from tests.cogs import lines
from tests.cogs.scenes import DUEL, PAST_THE_ORC, at, creature, refused
from tests.cogs.test_random_play import LIMITS, check_it_reads_back

SCRIPT = Path(__file__).parents[1] / "scripts" / "five_rooms.txt"
CORRIDOR = """
gm: /encounter start size:24x7
gm: /terrain paint kind:solid squares:A1:X3 A5:X7
gm: /terrain paint kind:open squares:P5:P7
gm: /creature add name:Fighter at:C4 owner:ann
gm: /creature add name:Rogue at:B4 owner:bo
gm: /creature add name:Mage at:A4 owner:cy
gm: /encounter sight on:true
gm: /turn order kind:explore
"""
_TURNS = ["/turn order kind:explore", "/turn fight surprised:party", "/turn next", "/undo"]
LOCKED = "gm: /terrain edge kind:locked door where:H4 east"
DOOR = Edge.beside(read_square("H4"), "east")


async def file(table):
    return " ".join([await at(table, name) for name in ("Fighter", "Rogue", "Mage")])


async def door(table):
    return (await table.encounter()).board.edge(DOOR)


async def test_five_rooms_with_no_gm_before_the_trap(table):
    script = SCRIPT.read_text(encoding="utf-8")
    replies = await table.play(script)
    assert "🚫" not in replies.text
    story = iter(line for each in replies.new.public for line in each.text.splitlines())
    for beat in (
        "closed door at E4 east",
        "tries the door at N4 east: it is locked",
        "Disable Device: **24** against DC 15",
        "Now in sight: Zombie",
        "Stopped at K8: something happens there",
        "Stopped at K10: a foe comes into sight",
        "opens the portcullis",
        "Surprise round: it is Rogue's turn",
        "Now in sight: Archer 1",
        "Round 1",
        "No foe in sight is left standing",
        "→ K16",
    ):
        assert any(beat in line for line in story), beat
    assert script[: script.index("# The trap is")].count("\ngm: ") == 1
    assert "Your note at K16: The hoard" in replies.direct.text
    assert "hoard" not in replies.public.text


async def test_any_player_walks_the_party_in_one_post_and_can_take_it_back(table):
    await table.play(f"{CORRIDOR}cy: /turn march order:Fighter, Rogue")
    replies = await table.play("cy: /move who:party to:M4 say:Onward")
    assert await file(table) == "M4 L4 K4"
    [post] = replies.new.public
    assert "Onward" in post.text
    assert "GM" not in post.text
    await table.play("ann: /move who:party to:K4")
    assert await file(table) == "K4 L4 M4"
    await table.play("ann: /undo")
    assert await file(table) == "M4 L4 K4"


async def test_with_no_order_the_caller_leads_and_the_file_turns_round(table):
    await table.play(f"{CORRIDOR}cy: /move who:party to:H4")
    assert await file(table) == "F4 G4 H4"
    await table.play("cy: /move who:party to:B4")
    assert await file(table) == "D4 C4 B4"


async def test_a_walk_goes_round_a_corner_into_the_dark_and_stops_on_seeing_a_foe(table):
    await table.play(
        CORRIDOR.replace(
            "gm: /encounter sight", "gm: /terrain light level:dark\ngm: /encounter sight"
        )
        + "ann: /creature edit key:light value:10\ngm: /creature add name:Orc at:W4"
    )
    await table.play("ann: /move who:party to:P7")
    assert await file(table) == "P7 P6 P5"
    replies = await table.play("ann: /move who:party to:X4")
    assert await at(table, "Fighter") == "S4"
    assert "gm" in replies.public.pings
    assert "Now in sight: Orc at W4" in replies.public.text
    assert "GM: start the fight" in replies.buttons
    assert "Only a GM" in await refused(table, "ann: [GM: start the fight]")
    assert "A fight begins" in (await table.play("gm: [GM: start the fight]")).public.text


async def test_a_lone_explorer_has_no_budget_provokes_nothing_and_stops_too(table):
    await table.play(
        f"{CORRIDOR}gm: /creature add name:Orc at:P7\ngm: /creature add name:Rat at:X4"
    )
    replies = await table.play("ann: /move to:W4")
    assert "a foe comes into sight" in replies.public.text
    replies = await table.play("ann: /move to:W4\nann: /move to:D4\nann: /act action:cast")
    assert "provokes" not in replies.text
    assert await at(table, "Fighter") == "D4"
    assert len((await table.encounter()).records) == 1


async def test_the_party_stops_before_a_check_or_a_hazard_and_on_a_trap(table):
    await table.play(f"{CORRIDOR}gm: /terrain paint kind:water squares:H4")
    assert "Fighter needs Swim at H4" in (await table.play("ann: /move who:party to:M4")).text
    assert await file(table) == "G4 F4 E4"
    assert "needs Swim" in await refused(table, "ann: /move who:party to:M4")
    await table.play(
        """gm: /terrain paint kind:open squares:H4
        gm: /area add squares:J4 effect:trap name:Darts
        gm: [Place]"""
    )
    replies = await table.play("ann: /move who:party to:M4")
    assert await file(table) == "J4 I4 H4"
    assert "Fighter sets off Darts at J4" in replies.direct.text
    assert "Rogue would enter Danger" in (await table.play("ann: /move who:party to:M4")).text
    assert await file(table) == "J4 I4 H4"
    await table.play("gm: /area reveal name:Darts")
    assert "Rogue would enter Darts" in (await table.play("ann: /move who:party to:M4")).text


async def test_a_hidden_creature_stops_the_party_and_the_helpless_stay(table):
    await table.play(f"{CORRIDOR}gm: /creature add name:Spy at:J4 hidden:true")
    await table.play("gm: /creature condition who:Mage condition:unconscious")
    assert "something is in the way" in (await table.play("ann: /move who:party to:M4")).public.text
    assert await file(table) == "I4 H4 A4"
    await table.play("bo: /creature condition condition:grappled")
    assert "grappled" in await refused(table, "ann: /move who:party to:D4")


@pytest.mark.parametrize("who", ["party", "Fighter"])
async def test_a_door_that_was_shut_out_of_sight_can_be_opened_where_it_stops_a_walk(table, who):
    await table.play(
        f"""{CORRIDOR}gm: /terrain edge kind:open door where:P6 south
        gm: /terrain light level:dark
        gm: /creature edit who:Fighter key:darkvision value:10
        ann: /move who:Fighter to:P4
        gm: /creature place who:Fighter at:P7
        gm: /creature place who:Fighter at:C4
        gm: /terrain edge kind:door where:P6 south"""
    )
    post = (await table.play(f"ann: /move who:{who} to:P7")).public
    assert "the door has been shut" in post.text
    assert not table.history[-1].direct
    await table.play("ann: [Open it]")
    assert (await table.encounter()).board.edge(
        Edge.beside(read_square("P6"), "south")
    ) is EdgeKind.OPEN_DOOR


async def test_those_shut_away_are_left_behind(table):
    await table.play(f"{CORRIDOR}gm: /terrain edge kind:door where:A4 east")
    assert "Staying behind: Mage" in (await table.play("ann: /move who:party to:H4")).public.text
    assert await file(table) == "H4 G4 A4"


async def test_a_saved_scene_keeps_what_is_behind_a_secret_door(table):
    secret = "gm: /terrain edge kind:secret door where:P4 south\ngm: /encounter sight"
    await table.play(CORRIDOR.replace("gm: /encounter sight", secret))
    await table.play("gm: /encounter save name:Keep\nchannel next\ngm: /encounter start saved:Keep")
    assert view(await table.encounter()).board.terrain(read_square("P5")) == Terrain.SOLID


async def test_a_rider_walks_with_its_mount(table):
    await table.play(
        """gm: /encounter start size:20x8
        gm: /creature add name:Knight at:D4 owner:ann
        gm: /creature add name:Horse at:E4 size:large owner:ann
        gm: /creature add name:Page at:B4 owner:bo
        gm: /encounter sight on:true
        gm: /turn order kind:explore
        ann: /act who:Knight action:mount
        bo: /move who:party to:P4"""
    )
    assert await at(table, "Page") == "P4"
    assert await at(table, "Knight") == await at(table, "Horse") == "N4"


async def test_a_lock_is_secret_until_tried_and_can_be_forced(table):
    assert "locked" not in (await table.play(f"{CORRIDOR}{LOCKED} dc:18")).public.text
    assert "closed door at H4 east" in (await table.play("ann: /move who:party to:M4")).text
    assert "no locked door" in await refused(table, "ann: /act action:force door")
    assert "it is locked" in (await table.play("cy: [Open it]")).public.text
    assert "failure" in (await table.play("ann: [Force it]\nann: {total: 17}")).public.text
    assert await door(table) is EdgeKind.TRIED_DOOR
    replies = await table.play("ann: [Force it]\nann: {bonus: 50}")
    assert "+20) against DC 18 · **success**" in replies.public.text
    assert await door(table) is EdgeKind.OPEN_DOOR
    assert (await creature(table, "Fighter")).strength == 50


async def test_a_lock_with_no_dc_calls_the_gm(table):
    await table.play(f"{CORRIDOR}{LOCKED}\nann: /move who:party to:M4")
    replies = await table.play("ann: [Open it]")
    assert "Only the GM can unlock it" in replies.public.text
    assert "no DC" in await refused(table, "ann: /act action:pick lock")
    assert "Only a GM" in await refused(table, "ann: [GM: unlock]")
    await table.play("gm: [GM: unlock]")
    assert await door(table) is EdgeKind.OPEN_DOOR


async def test_in_a_fight_picking_takes_the_turn_and_leaves_the_door_shut(table):
    await table.play(f"{CORRIDOR}{LOCKED} dc:5\nann: /move who:party to:M4\nann: [Open it]")
    await table.play("ann: /creature edit key:disable device value:9\ngm: /turn order kind:free")
    assert "nothing left" in (await table.play("ann: /act action:pick lock")).public.text
    assert await door(table) is EdgeKind.DOOR


async def test_a_portcullis_is_seen_through_and_with_a_dc_is_stuck(table):
    await table.play(f"{CORRIDOR}gm: /terrain edge kind:portcullis where:H4 east dc:10")
    assert "Orc" in (await table.play("gm: /creature add name:Orc at:M4")).public.text
    replies = await table.play("ann: /move who:party to:K4\nann: [Open it]")
    assert "it is stuck" in replies.public.text
    await table.play("ann: [Force it]\nann: {total: 10}\nann: /act action:close")
    assert await door(table) is EdgeKind.PORTCULLIS


async def test_a_new_fight_leaves_out_those_under_fog_until_they_are_seen(table):
    await table.play(
        f"""{CORRIDOR}gm: /terrain edge kind:door where:C4 east
        gm: /terrain fog squares:D1:X7
        gm: /creature add name:Orc at:H4
        gm: /turn next
        gm: /turn fight counts:Fighter 20, Rogue 10, Mage 5"""
    )
    assert (await table.encounter()).round == 1
    assert (await creature(table, "Orc")).initiative is None
    assert "None" not in (await table.play("gm: /status")).text
    assert "only while exploring" in await refused(table, "ann: /move who:party to:A4")
    assert "Orc joins the fight" in (await table.play("ann: /act action:open")).public.text


async def test_ties_go_to_the_higher_bonus_and_uncanny_dodge_is_not_flat_footed(table):
    replies = await table.play(
        f"""{CORRIDOR}gm: /creature add name:Orc at:H4
        gm: /creature edit who:Orc key:initiative_bonus value:3
        bo: /creature edit key:feats value:Uncanny Dodge
        gm: /turn fight counts:Fighter 9, Orc 9, Rogue 2, Mage 1"""
    )
    assert "it is Orc's turn" in replies.public.text
    names = ("Fighter", "Rogue")
    assert [bool((await creature(table, name)).effects) for name in names] == [True, False]


async def test_the_aware_have_one_action_before_round_1(table):
    await table.play(f"{CORRIDOR}gm: /creature add name:Orc at:P4")
    replies = await table.play(
        "gm: /turn fight surprised:foes, Mage counts:Orc 20, Fighter 9, Rogue 8"
    )
    assert "Surprise round: it is Fighter's turn" in replies.public.text
    assert await refused(table, "ann: /move to:K4 action:double")
    replies = await table.play("ann: /turn done\nbo: /turn done")
    assert "Round 1: it is Orc's turn" in replies.public.text


async def test_hidden_ambushers_keep_their_surprise_round(table):
    await table.play(f"{CORRIDOR}gm: /creature add name:Spy at:H4 hidden:true")
    replies = await table.play("gm: /turn fight surprised:party counts:Spy 30")
    assert "Surprise round: nobody in sight can act" in replies.public.text
    assert "Spy" not in replies.public.text
    assert "it is Spy's turn" in (await table.play("gm: /creature reveal who:Spy")).public.text
    assert "Round 1: it is Spy's turn" in (await table.play("gm: /turn done")).public.text


async def test_an_action_that_brings_on_its_own_next_turn_is_announced(table):
    await table.play(f"{CORRIDOR}gm: /creature add name:Orc at:P7")
    await table.play(
        "gm: /turn fight surprised:party counts:Orc 30\ngm: /move who:Orc to:P6 done:true"
    )
    replies = await table.play("gm: /move who:Orc to:P4\ngm: [Overrule]")
    assert "moves P5 → P4" in replies.public.text
    assert "Round 1: it is Orc's turn" in replies.public.text


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("dee: /move who:party to:H4", "no creature in the party"),
        ("ann: /move who:party", "Give the party a square"),
        ("ann: /move who:party to:H4 action:run", "no action"),
        ("ann: /move who:party to:A1", "no known way"),
        ("ann: /turn done", "no turns"),
        ("ann: /turn delay", ""),
        ("ann: /turn fight", "Only a GM"),
        ("gm: /turn fight surprised:Nobody", "Nobody"),
        ("gm: /turn order kind:explore", "already"),
    ],
)
async def test_refusals(table, line, why):
    await table.play(CORRIDOR)
    assert why in await refused(table, line)


@pytest.mark.parametrize("seed", range(int(os.environ.get("FIVEFOOT_SEEDS", "2"))))
async def test_random_play_in_the_barrow_never_breaks(table, seed):
    rng = random.Random(seed)
    await table.play("deny attach files\ngm: /encounter start sample:barrow\nann: [Join]")
    await table.play("ann: [Fighter]")
    squares = lines.squares("BDHKNQST", (3, 4, 5, 11, 14))
    for _ in range(70):
        speaker, last = rng.choice(["gm", "ann"]), table.history[-3:]
        if (offered := [each for each in last if each.buttons]) and rng.random() < 0.4:
            message = rng.choice(offered)
            print(label := rng.choice(message.buttons))
            await table.click(message.to or speaker, message, label)
        elif (encounter := await table.encounter()).exploring and rng.random() < 0.4:
            print(line := f"{speaker}: /move who:party to:{rng.choice(squares)}")
            await table.play(line)
        else:
            names = [each.name for each in encounter.creatures] or ["Nobody"]
            words = LIMITS | {"who": names, "other": names, "group": ["Archer*"], "square": squares}
            line = rng.choice(rng.choice([lines.MOVES, lines.CHANGES, _TURNS]))
            print(line := f"gm: {lines.filled(line, rng, words)}")
            await table.play(line)
        await check_it_reads_back(table)
    assert sum(message.to is None for message in table.history) > 5


async def test_a_fight_in_which_all_are_surprised_names_one_turn(table):
    await table.play(f"{CORRIDOR}gm: /creature add name:Orc at:G4")
    post = (await table.play("gm: /turn fight surprised:party, foes")).public
    assert (post.text.count("it is"), post.buttons.count("Move")) == (1, 1)


async def test_the_prone_get_up_to_walk_with_the_party(table):
    await table.play(f"{CORRIDOR}bo: /creature condition condition:prone")
    assert "prone" in (await table.play("ann: /move who:party to:H4")).public.text
    assert await file(table) == "H4 G4 F4"


async def test_a_saved_scene_shows_nothing_that_changed_out_of_sight(table):
    await table.play(f"""{CORRIDOR}
        gm: /terrain edge kind:door where:H4 east
        gm: /terrain edge kind:wall where:N4 east
        gm: /encounter save name:Tomb
        channel next
        gm: /encounter start saved:Tomb""")
    known = view(await table.encounter()).board
    assert known.edge(Edge.beside(read_square("N4"), "east")) is EdgeKind.NONE


async def test_an_areas_outline_tells_of_no_wall_that_was_built_out_of_sight(table):
    await table.play(f"{CORRIDOR}gm: /terrain edge kind:door where:H4 east")
    aimed = "cy: /area add shape:spread feet:20 at:M4"
    before = (await table.play(aimed)).text
    await table.play("gm: /terrain edge kind:wall where:N4 east")
    assert "8 squares" in before
    assert (await table.play(aimed)).text == before


async def test_a_door_that_someone_else_has_opened_is_said_to_be_open(table):
    await table.play(f"{CORRIDOR}gm: /terrain edge kind:door where:D4 east")
    await table.play("ann: /move who:party to:H4\nann: [Open it]")
    assert "open already" in await refused(table, "bo: [Open it]")


@pytest.mark.parametrize("order", ["free", "initiative counts:Rogue 9, Orc 1"])
async def test_an_open_attack_lapses_when_the_fight_is_over(table, order):
    await table.play(f"{DUEL}gm: /turn order kind:{order}\ngm: /turn next\ngm: /turn next")
    await table.play(PAST_THE_ORC)
    await table.play("gm: /area add spell:fireball at:F5\ngm: [Place]")
    assert "attack on Rogue from round" in (await table.play("gm: /turn order kind:explore")).text
    asked = [p.question for each in (await table.encounter()).records for p in each.open_prompts]
    assert asked == ["save", "save"]
    assert "too old" in await refused(table, "gm: [Tripped]")
    assert await at(table, "Rogue") == "F5"


def behind_a(door):
    return f"""
        gm: /encounter start size:8x5 draft:true
        gm: /terrain edge kind:wall where:D1:D5 east
        gm: /terrain edge kind:{door} where:D3 east
        gm: /creature add name:Fighter at:A3 owner:ann
        gm: /creature add name:Ghoul at:E3 hidden:true
        gm: /encounter sight on:true
        gm: /turn order kind:explore
        gm: /encounter open"""


@pytest.mark.parametrize(
    "taps", ["ann: [Go 30 ft]", "ann: [→]\nann: [→]\nann: [Confirm]\nann: /move\nann: [→]"]
)
async def test_the_pad_offers_to_open_a_door(table, taps):
    await table.play(f"{behind_a('door')}\nann: /move\nann: [→]\n{taps}")
    assert "opens" in (await table.play("ann: [Open it]")).public.text


async def test_the_pad_takes_a_secret_door_for_a_wall(table):
    await table.play(f"{behind_a('secret door')}\nann: /move\nann: [→]")
    replies = await table.play("ann: [Go 30 ft]\nann: /move\nann: [→]")
    assert "Open it" not in replies.buttons
    assert "shut" not in replies.text


@pytest.mark.parametrize("door", ["door", "secret door"])
async def test_the_table_sees_a_door_open_but_not_who_opens_it(table, door):
    await table.play(behind_a(door))
    public = (await table.play("gm: /act who:Ghoul action:open")).public
    assert "D3 east opens" in public.text
    assert "Ghoul" not in public.text
    assert public.files


async def test_the_pad_goes_on_past_a_friend(table):
    await table.play(f"{behind_a('door')}\nbob: /creature add name:Cleric at:B3")
    await table.play("ann: /move\nann: [→]\nann: [Go 10 ft]")
    assert await at(table, "Fighter") == "C3"


TWO_EXPLORERS = """
    gm: /encounter start size:12x10
    gm: /terrain edge kind:wall where:F1:F10 east
    gm: /terrain edge kind:door where:F6 east
    gm: /creature add name:Fighter at:C4 owner:ann
    gm: /creature add name:Rogue at:B6 owner:bob
    gm: /area add squares:E4 effect:trap name:Scythe
    gm: [Place]
    gm: /encounter sight on:true
    gm: /turn order kind:explore"""


async def test_a_hidden_scout_walks_to_a_door_in_private(table):
    await table.play(f"{TWO_EXPLORERS}\ngm: /creature hide who:Rogue")
    replies = await table.play("bob: /move to:J6\nann: /log")
    assert not replies.public
    assert "Rogue moves" not in replies.seen_by("ann").text
    assert "Open it" in replies.seen_by("bob").buttons


@pytest.mark.parametrize("change", ["hide who:Rogue", "hide who:Fighter", "place who:Rogue at:A1"])
async def test_a_trap_waits_for_the_gm_whatever_else_changes(table, change):
    await table.play(f"{TWO_EXPLORERS}\nann: /move who:party to:F4\ngm: /creature {change}")
    assert "GM: decide" in (await table.play("gm: /status")).buttons


async def test_the_party_walks_by_buttons_alone(table):
    await table.play(f"{TWO_EXPLORERS}\nann: /move to:C3\nann: [Move]\nann: [↑]\nann: [↑]")
    assert "GM" not in (await table.play("ann: [Whole party]")).text
    assert [await at(table, name) for name in ("Fighter", "Rogue")] == ["C1", "C2"]


async def test_open_it_pressed_twice_at_a_lock_calls_the_gm_once(table):
    await table.play("""
        gm: /encounter start size:8x8
        gm: /creature add name:Rogue at:B4 owner:bob
        gm: /terrain edge kind:wall where:C1:C8 east
        gm: /terrain edge kind:locked door where:C4 east
        gm: /turn order kind:explore
        bob: /move who:party to:F4""")
    assert (await table.play("bob: [Open it]")).pings == ["gm"]
    assert "is locked" in (await table.play("bob: again")).private.text


async def test_one_who_makes_way_for_a_stopped_leader_goes_back_and_not_ahead(table):
    await table.play("""
        gm: /encounter start size:10x3
        gm: /terrain paint kind:solid squares:A1:J1 A3:J3
        gm: /creature add name:Fighter at:C2 owner:ann
        gm: /creature add name:Rogue at:B2 owner:bob
        gm: /creature add name:Cleric at:D2 owner:cat
        gm: /area add squares:D2 effect:trap name:Dart
        gm: [Place]
        gm: /area add squares:E2 effect:trap name:Pit
        gm: [Place]
        gm: /turn order kind:explore
        ann: /move who:party to:H2""")
    assert str((await creature(table, "Cleric")).at) == "B2"
