"""Each action and each mode, played through the real cogs."""

import pytest

from bot.present.wording import PROVOKING, VERBS
from bot.rules.games.stored import PLAYED
from bot.rules.model.actions import Action
from bot.rules.model.traits import Mode

SCENE = '''
map = """
..............
..............
.~t.www.c.ee..
######........
"""
doors = ["A1 south"]

[[creatures]]
name = "Hero"
at = "%s"
fly = 40
burrow = 20
cmb = 4
skills = { acrobatics = 30, swim = 30, climb = 30, fly = 30, "escape artist" = 40 }

[[creatures]]
name = "Orc"
at = "F1"
side = "foes"
cmb = 3
cmd = 14
'''
MOVES = {
    Action.MOVE: ("B1", "D1", "D1", ["**10 ft** of 30", "20 ft and a standard action left"]),
    Action.DOUBLE: ("G2", "N2", "N2", ["**35 ft** of 60", "Leaving G2 provokes **Orc**"]),
    Action.STEP: ("E1", "D1", "D1", ["5-foot step", "no more movement"]),
    Action.WITHDRAW: ("E1", "B1", "B1", ["withdraws", "**15 ft** of 60", "nothing left"]),
    Action.RUN: ("A2", "N2", "N2", ["**65 ft** of 120", "Leaving E2 provokes", "no Dex bonus"]),
    Action.CHARGE: ("B1", "Orc", "E1", ["charges Orc", "+2 to hit, -2 AC"]),
    Action.TUMBLE: ("E1", "F1 G1", "G1", ["**20 ft**", "DC 8 (5 + Orc's CMB)", "success"]),
    Action.FAST_TUMBLE: ("E1", "F1 G1", "G1", ["**10 ft**", "DC 18", "success"]),
    Action.OVERRUN: ("E1", "Orc rolls:19", "G1", ["DC 14", "knocked prone", "provokes **Orc**"]),
    Action.BARGE: ("D1", "Orc", "E1", ["Orc is in the way", "provokes **Orc**"]),
    Action.CRAWL: ("E1", "D1", "D1", ["crawls", "Crawling from E1 provokes **Orc**"]),
    Action.MINIMUM: ("A3", "B3", "B3", ["10 (difficult)", "nothing left"]),
    Action.WRIGGLE: ("B3", "C3", "C3", ["Escape Artist", "DC 30", "cannot attack"]),
}
"""From where, to what, where it ends, and what the table reads."""
ACTS = {
    Action.PRONE: ("E1", None, "-4 AC against melee"),
    Action.STAND: ("E1", "prone", "provokes **Orc**"),
    Action.STANDARD: ("E1", None, "a move action left"),
    Action.MOVE_ACTION: ("E1", None, "a standard action left"),
    Action.CAST: ("E1", None, "provokes **Orc**"),
    Action.SHOOT: ("E1", None, "provokes **Orc**"),
    Action.OPEN: ("A1", None, "opens the door"),
    Action.CLOSE: ("A1", "open", "closes the door"),
}
"""Where, after which other action, and what the table reads."""
MODES = {
    Mode.WALK: ("A3", "B3", ["10 (difficult)"]),
    Mode.SWIM: ("D3", "E3 F3", ["swims", "20 (swimming) + 20 (swimming)", "DC 10 (the water)"]),
    Mode.CLIMB: ("A3", "B3", ["climbs", "20 (climbing)", "DC 15 (the wall)"]),
    Mode.FLY: ("B2", "D2 height:10", ["flies", "D2 (10 ft up)", "**30 ft** of 40"]),
    Mode.BURROW: ("J3", "M3", ["burrows", "**15 ft** of 20"]),
}


async def start(table, at):
    await table.command("gm", "encounter start", file=("scene.toml", (SCENE % at).encode()))


async def hero(table):
    return (await table.encounter()).creatures[0]


def assert_says(replies, phrases):
    text = replies.public.text
    assert [phrase for phrase in phrases if phrase not in text] == [], text


@pytest.mark.parametrize("action", MOVES)
async def test_each_way_to_move(table, action):
    at, to, end, phrases = MOVES[action]
    await start(table, at)
    if action is Action.CRAWL:
        await table.play("gm: /act who:Hero action:prone")
    replies = await table.play(f"gm: /move who:Hero action:{action} to:{to}")
    assert_says(replies, phrases)
    assert ("provokes" in replies.public.text) == any("provokes" in each for each in phrases)
    assert replies.public.files
    assert str((await hero(table)).at) == end


@pytest.mark.parametrize("action", ACTS)
async def test_each_action_that_goes_nowhere(table, action):
    at, first, phrase = ACTS[action]
    await start(table, at)
    if first:
        await table.play(f"gm: /act who:Hero action:{first}")
    replies = await table.play(f"gm: /act who:Hero action:{action}")
    assert_says(replies, [phrase])
    assert ("provokes" in replies.public.text) == ("provokes" in phrase)
    assert (await hero(table)).prone == (action is Action.PRONE)


@pytest.mark.parametrize("mode", Mode)
async def test_each_mode(table, mode):
    at, to, phrases = MODES[mode]
    await start(table, at)
    assert_says(await table.play(f"gm: /move who:Hero action:move mode:{mode} to:{to}"), phrases)
    assert (await hero(table)).underground == (mode is Mode.BURROW)


async def test_a_closed_door_is_a_wall_until_it_is_opened(table):
    await start(table, "A1")
    refused = await table.play("gm: /move who:Hero action:step to:A2")
    assert "closed door between A1 and A2" in refused.private.text
    await table.play("gm: /act who:Hero action:open")
    assert_says(await table.play("gm: /move who:Hero action:step to:A2"), ["A1 → A2"])


async def test_door_edges_that_lie_end_to_end_open_as_one(table):
    await start(table, "A1")
    await table.play("gm: /terrain edge kind:door where:B1:C1 south")
    await table.play("gm: /act who:Hero action:open")
    kinds = [kind for _, kind in (await table.encounter()).board.edges()]
    assert kinds == ["open door"] * 3


@pytest.mark.parametrize(
    ("at", "to", "mishap"), [("D3", "E3 rolls:5", "goes under"), ("H3", "I3 rolls:10", "falls")]
)
async def test_a_check_that_fails_by_5_says_what_happens(table, at, to, mishap):
    await start(table, at)
    assert_says(await table.play(f"gm: /move who:Hero action:move to:{to}"), [mishap])
    assert (str((await hero(table)).at), (await hero(table)).turn.used) == (at, 1)


async def test_a_dc_that_needs_an_unknown_figure_is_left_to_the_gm(table):
    await start(table, "E1")
    await table.play("gm: /creature edit who:Orc key:cmb value:none")
    replies = await table.play("gm: /move who:Hero action:tumble to:F1 G1 rolls:3")
    assert "**3**" in replies.public.text
    assert str((await hero(table)).at) == "G1"
    await table.play(f"gm: [{next(b for b in replies.public.buttons if 'fail' in b.lower())}]")
    assert str((await hero(table)).at) == "E1"


async def test_a_whole_turn_action_stays_spent_when_an_attack_cuts_it(table):
    await start(table, "A2")
    await table.play("gm: /move who:Hero action:run to:N2\ngm: [Stopped here]")
    assert (str((await hero(table)).at), (await hero(table)).turn.used) == ("E2", 2)


async def test_an_unanswered_attack_lapses_after_two_more_rounds(table):
    await start(table, "E1")
    await table.play("gm: /move who:Hero action:move to:B1")
    assert "lapses" not in (await table.play("gm: /turn next\ngm: /turn next")).text
    assert "lapses" in (await table.play("gm: /turn next")).text


async def test_fog_stops_a_move_but_not_a_reach(table):
    await start(table, "D1")
    await table.play("gm: /creature edit who:Orc key:reach value:10\ngm: /terrain fog squares:E1")
    assert "fog" in (await table.play("gm: /move who:Hero action:step to:E1")).private.text
    assert_says(await table.play("gm: /move who:Hero action:move to:C1"), ["provokes **Orc**"])


async def test_mobility_is_named_with_the_attack(table):
    await start(table, "E1")
    await table.play("gm: /creature edit who:Hero key:feats value:Mobility")
    assert_says(await table.play("gm: /move who:Hero action:move to:C1"), ["Mobility", "+4"])


async def test_a_move_names_the_flank_that_it_starts_and_its_feats(table):
    await start(table, "D1")
    await table.play(
        "gm: /creature add name:Ally at:G1 side:party\n"
        "gm: /creature edit who:Ally key:feats value:Precise Strike\n"
        "gm: /creature edit who:Hero key:feats value:Precise Strike, Sneak Attack"
    )
    replies = await table.play("gm: /move who:Hero action:step to:E1")
    assert_says(replies, ["Hero flanks Orc with Ally: +2", "sneak attack applies", "+1d6"])


def test_every_action_has_its_words():
    rows = [each for game in PLAYED for each in game.actions.items()]
    assert VERBS.keys() == {action for action, _ in rows}
    on_the_spot = {action for action, row in rows if row.provokes and not row.moves}
    assert PROVOKING.keys() == on_the_spot
