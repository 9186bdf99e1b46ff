"""Nudges, reminders, `/status` and `/recap` agree on what play waits for a GM to do."""

import pytest

from tests.cogs.scenes import at, refused
from tests.cogs.test_twin_tables import Twins

START = """deny attach files
gm: /encounter start size:14x5
gm: /creature add name:Mira at:B3 owner:ann
gm: /creature add name:Tor at:A3 owner:bo
gm: /terrain edge kind:wall where:E1:E5 east
gm: /encounter reminders hours:2
"""
EXPLORE = "gm: /encounter sight on:true\ngm: /turn order kind:explore\n"
FIGHT = "gm: /turn fight counts:Mira 20, Tor 10\n"
ASK = "ann: /move to:E3 action:step\nann: [Ask the GM]"
TRAP = "gm: /area add squares:D3 effect:trap name:Pit\ngm: [Place]\n"
THROUGH = "ann: /move who:party to:K3\nann: [Open it]"
WAITS = {
    "request": (FIGHT + ASK, "to answer a request for Mira", ["Overrule", "Say no"]),
    "trap": (f"{TRAP}{EXPLORE}ann: /move to:E3", "to say what Mira ran into", ["GM: dealt with"]),
    "lock": (
        f"gm: /terrain edge kind:locked door where:E3 east\n{EXPLORE}{THROUGH}",
        "to rule on the lock at E3 east",
        ["GM: unlock", "Leave it"],
    ),
    "foe": (
        f"gm: /terrain edge kind:door where:E3 east\n{EXPLORE}"
        f"gm: /creature add name:Orc at:K3\n{THROUGH}",
        "to say whether there is a fight with Orc",
        ["GM: start the fight", "No fight"],
    ),
}


async def waits(table):
    return "Play waits for you" in (await table.play("gm: /status")).text


@pytest.mark.parametrize(
    ("matter", "button"), [(matter, button) for matter in WAITS for button in WAITS[matter][2]]
)
async def test_a_wait_is_told_everywhere_until_the_gm_ends_it(table, matter, button):
    script, task, buttons = WAITS[matter]
    assert "gm" in (await table.play(f"{START}close dms gm\n{script}")).public[-1].pings
    await table.play("gm: /creature edit who:Tor key:note value:hungry\nrestart")
    for line in ("ann: /turn nudge", "wait 130 minutes"):
        call = (await table.play(line)).public
        assert "gm" in call.pings
        assert f"@gm {task}" in call.text
        assert "Pit" not in call.text
    for line in ("gm: /status", "gm: /recap"):
        assert f"Play waits for you {task}" in (await table.play(line)).text
    status = (await table.play("bo: /status\nbo: /recap")).text
    assert status.count(f"Play waits for the GM {task}") == 2
    assert "Pit" not in status
    assert "Only a GM" in (await table.play("bo: [GM: decide]")).text
    assert (await table.play("gm: [GM: decide]")).buttons == buttons
    assert (await table.play(f"gm: [{button}]")).public
    assert not await waits(table)
    assert task not in (await table.play("wait 130 minutes")).text


async def test_no_tells_the_player_and_ends_the_request(table):
    [request] = (await table.play(START + FIGHT + ASK)).public[-1:]
    assert "Only a GM" in (await table.click("ann", request, "Say no")).text
    answer = (await table.click("gm", request, "Say no")).public
    assert answer.pings == ["ann"]
    assert "The GM says no to this: Mira to E3" in answer.text
    assert "no longer" in (await table.click("gm", request, "Overrule")).text
    assert await at(table, "Mira") == "B3"


@pytest.mark.parametrize(
    ("line", "stands"),
    [
        ("ann: /turn done", False),
        ("ann: /move to:C3", False),
        ("ann: /act action:standard", False),
        ("gm: /turn next", False),
        ("gm: /creature remove who:Mira", False),
        ("ann: /privacy delete\nann: [Delete my data]", False),
        ("gm: /creature add name:Imp at:N1 hidden:true\ngm: /undo", True),
        ("ann: /preview to:C3", True),
    ],
)
async def test_a_stale_request_is_no_wait(table, line, stands):
    await table.play(f"{START}{FIGHT}{ASK}\n{line}")
    assert await waits(table) is stands


async def test_asking_again_replaces_a_request_and_renews_the_reminders(table):
    await table.play(f"{START}{FIGHT}{ASK}\nwait 9 hours\n{ASK.replace('E3', 'D3')}")
    status = (await table.play("gm: /status")).text
    assert ("Mira to D3" in status, "Mira to E3" in status) == (True, False)
    assert "gm" in (await table.play("wait 130 minutes")).pings


async def test_a_private_request_is_followed_up_in_private(table):
    await table.play(f"{START}{FIGHT}gm: /creature add name:Imp at:A1 owner:ann hidden:true\n{ASK}")
    nudge = await table.play("ann: /turn nudge")
    assert (not nudge.public, nudge.direct[0].to) == (True, "gm")
    reminder = await table.play("wait 130 minutes")
    assert reminder.public.pings == ["ann"]
    assert "Mira to E3" in reminder.direct.text
    assert "Play waits" not in (await table.play("bo: /status\ngm: /status\ngm: [Post]"))[-1].text
    answer = await table.play("gm: [Say no]")
    assert not answer.public
    assert "says no" in answer.seen_by("ann").text


@pytest.mark.parametrize(
    "line",
    [
        "gm: /area reveal name:Pit",
        "gm: /creature condition who:Mira condition:prone",
        "gm: /turn fight",
        "gm: [Take back]",
    ],
)
async def test_a_mishap_ends_with_what_explains_it_and_an_undo_brings_it_back(table, line):
    await table.play(START + WAITS["trap"][0])
    assert "🔒 Pit at D3" in (await table.play("gm: /status")).text
    await table.play(line)
    assert not await waits(table)
    await table.play("gm: /undo")
    assert await waits(table)
    await table.play("gm: /undo\ngm: [Confirm]")
    assert not await waits(table)


async def test_a_mishap_that_the_table_did_not_see_is_for_the_gm_alone(table):
    twins = Twins(table)
    await twins.set_up(f"{START}gm: /creature hide who:Mira", TRAP)
    assert not (await table.play("ann: /move to:E3")).public
    assert "🔒 Pit at D3" in (await table.play("gm: /status")).text
    assert await twins.compare("bo: /status")
    assert await twins.compare("gm: /turn nudge")


async def test_a_move_that_showed_new_squares_is_taken_back_by_asking(table):
    await table.play(f"{START}gm: /terrain edge kind:open door where:E1 east\n{EXPLORE}")
    await table.play("ann: /move to:E1")
    assert "showed new squares" in (await table.play("ann: [Take back]")).text
    await table.play("ann: [Ask the GM]\ngm: [Overrule]")
    assert await at(table, "Mira") == "B3"
    assert not await waits(table)


async def test_a_gm_with_no_turn_to_end_is_told_whose_it_is(table):
    await table.play(f"{START}gm: /creature add name:Boss at:N1")
    await table.play("gm: /turn fight counts:Mira 20, Tor 10, Boss 5")
    refusal = (await table.play("gm: /turn done")).text
    assert "/turn done who:Mira" in refusal
    assert "Boss" not in refusal


async def test_undoing_a_secret_trip_is_marked_on_the_move(table):
    await table.play(f"{START}gm: /creature add name:Imp at:C2 hidden:true\nann: /move to:C3 D3 E3")
    await table.play("gm: [Tripped]")
    [post] = (each for each in await table.play("gm: /undo") if each.edit and "✎" in each.text)
    assert post.text.endswith("The GM undid the last answer.*")


async def test_a_walk_names_no_square_that_nobody_typed_and_says_once_who_gets_up(table):
    await table.play(f"{START}{EXPLORE}gm: /creature condition who:Mira condition:prone")
    walk = (await table.play("ann: /move who:party to:C3")).public.text
    assert walk.lower().count("no longer prone") == 1
    await table.play("gm: /creature add name:Imp at:D3 hidden:true")
    walk = (await table.play("ann: /move who:party to:E3\nann: /log")).seen_by("ann").text
    assert "stays at C3" in walk
    assert "D3" not in walk


@pytest.mark.parametrize("square", ["E3", "F3"])
async def test_only_the_gms_own_open_a_secret_door(table, square):
    await table.play(f"{START}gm: /terrain edge kind:secret door where:E3 east\n{EXPLORE}")
    await table.play("gm: /creature place who:Mira at:E2")
    assert "no closed door" in (await table.play("ann: /act action:open")).text
    await table.play(f"gm: /creature add name:Orc at:{square}\ngm: /act who:Orc action:open")
    assert [kind for _, kind in (await table.encounter()).board.edges()].count("open door") == 1


async def test_the_follower_who_sprang_a_trap_is_the_one_named(table):
    await table.play(
        """gm: /encounter start size:12x1
        gm: /creature add name:Mira at:D1 owner:ann
        gm: /creature add name:Tor at:A1 owner:bo
        gm: /area add squares:C1 effect:trap name:Darts
        gm: [Place]
        gm: /turn order kind:explore
        ann: /move who:party to:H1"""
    )
    assert "to say what Tor ran into" in (await table.play("gm: /status")).text


async def test_a_foe_that_the_gm_shows_by_opening_a_door_for_the_party_is_waited_on(table):
    await table.play(f"{START}gm: /terrain edge kind:door where:E3 east\n{EXPLORE}")
    await table.play("gm: /creature add name:Orc at:K3\nann: /move who:party to:K3\ngm: [Open it]")
    assert "whether there is a fight with Orc" in (await table.play("gm: /status")).text


async def test_the_gms_word_calls_the_players_and_starts_the_reminders_again(table):
    await table.play("""
        gm: /encounter start size:8x3
        gm: /creature add name:Rogue at:A2 owner:ann
        gm: /area add squares:C1:C3 effect:trap name:Dart
        gm: [Place]
        gm: /turn order kind:explore
        gm: /encounter reminders hours:24
        ann: /move to:E2
        wait 4 days""")
    assert (await table.play("gm: [GM: dealt with]")).pings == ["ann"]
    assert not await table.play("wait 23 hours")
    assert len(await table.play("wait 10 days")) == 3


async def test_the_button_that_ends_one_fight_does_not_end_the_next(table):
    await table.play("""
        gm: /encounter start size:10x6 rules:pathfinder
        gm: /creature add name:Fighter at:B2 owner:ann hp:20 ac:15 weapons:longsword +6 (1d8+4)
        gm: /creature add name:Orc at:C2 hp:5
        gm: /turn fight counts:Fighter 20, Orc 5
        gm: /encounter sight on:true
        ann: /hp who:Orc change:-20
        gm: /turn order kind:explore
        gm: /creature add name:Wolf at:B3 hp:10 ac:12
        gm: /turn fight counts:Fighter 20, Wolf 5""")
    assert "Wolf is on its feet" in await refused(table, "gm: [GM: explore]")


async def test_a_trap_that_a_changed_answer_springs_again_waits_for_the_gm(table):
    await table.play("""
        gm: /encounter start size:14x10 rules:pathfinder
        gm: /creature add name:Fighter at:B2 owner:fay hp:30 ac:15
        gm: /creature add name:Goblin at:C3 hp:8 ac:13
        gm: /area add squares:F2 effect:trap name:Darts
        gm: [Place]
        gm: /turn order kind:initiative counts:Goblin 22, Fighter 20
        gm: /turn done
        fay: /move to:C2 D2 E2 F2 G2
        fay: [Confirm]
        gm: [Tripped]
        fay: /status
        gm: [No attack]""")
    assert "waits for the GM" in (await table.play("fay: /status")).text
