"""What each released format stored must open whole. Add a fixture; never rewrite one."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from bot.formats.scene_file import read_scene
from bot.offline.messages import Replies
from bot.rules.model.board import EdgeKind
from bot.rules.model.grid import Space
from bot.table.command import Command
from tests.cogs.scenes import at, creature
from tests.hosting.stored import columns_holding, query
from tests.support.table import open_table

FIXTURES = Path(__file__).parent / "fixtures"
SPELLS = "database-4-spells.sqlite"
SCENE_1 = FIXTURES / "scene-1.toml"
RICH = "database-1-rich.sqlite"
"""Made by `database-1-rich.play`, which also posted the `BUTTONS`."""
THIRD = "database-3.sqlite"
"""Made by `database-3.play`."""
OPEN_PROMPTS = "database-3-rich.sqlite"
"""Made by `database-3-rich.play`."""
FOURTH = "database-4.sqlite"
"""Made by `database-4.play`."""
TOWER = "database-4-storeys.sqlite"
"""Made by `database-4-storeys.play`. Its snapshots are of version 5."""
GAMES = "database-4-games.sqlite"
"""Made by `database-4-games.play`."""
BUTTONS = json.loads((FIXTURES / "database-1-rich-buttons.json").read_text())
CHANNELS = {
    "database-1.sqlite": ["table"],
    RICH: [*BUTTONS, "draft", "ended"],
    THIRD: ["barrow", "field"],
    OPEN_PROMPTS: ["mount", "web", "ready", "step-up", "remembered", "cut", "push", "done"],
    FOURTH: ["late", "made-up", "ready", "waits"],
    SPELLS: ["spells"],
    TOWER: ["tower"],
    GAMES: ["fifth", "points"],
}
USERS = {
    "database-1.sqlite": ["player", "gm"],
    RICH: ["ann", "cy", "gm", "bo", "eve"],
    THIRD: ["ann", "bo", "cy", "gm"],
    OPEN_PROMPTS: ["ann", "bo", "gm"],
    FOURTH: ["ann", "bo", "gm"],
    SPELLS: ["ann", "bo", "gm"],
    TOWER: ["ann", "bo", "gm"],
    GAMES: ["ann", "bo", "gm"],
}
TAGS = {
    *("Decide", "Done", "Join", "Log", "Next", "Pad", "Pending", "Settle", "Strike"),
    *("TakeBack", "UsePathfinder"),
}


def opened(name, folder):
    return open_table(Path(shutil.copy(FIXTURES / name, folder)))


@pytest.fixture
async def rich(tmp_path):
    async with opened(RICH, tmp_path) as table:
        yield table


async def press(table, speaker, channel, button):
    """Press a button that the release posted. A new post stands in for the one that held it."""
    [*_, post] = (await table.play(f"channel {channel}\ngm: /map\ngm: [Post]")).public
    start = len(table.history)
    custom_id = BUTTONS[channel][button]
    row = {"type": 1, "components": [{"type": 2, "style": 2, "label": "?", "custom_id": custom_id}]}
    pressed = table.recorder.press(replace(post, components=[row]), custom_id)
    await table.press(table.server.member(speaker), pressed)
    return Replies(table.history[start:])


async def status(table, name, speaker="gm"):
    """A creature's line in /status."""
    lines = (await table.play(f"{speaker}: /status")).text.splitlines()
    return next(line for line in lines if f"**{name}**" in line and not line.startswith("Open"))


async def every_state(table):
    rows = query(table.database, "SELECT fight, revision FROM history")
    return [await table.store.fights.state_at(*row) for row in rows]


def test_a_scene_file_of_format_1():
    scene, pictures, *_ = read_scene(SCENE_1.read_bytes())
    board, named = scene.board, {each.name: each for each in scene.creatures}
    assert (scene.name, scene.rules.house_rules) == ("Café mill", {"soft_cover": "yes"})
    assert (board.width, board.height, board.ceiling) == (14, 10, 30)
    assert scene.fog.covers(Space(12, 0, 2, 3))
    assert {EdgeKind.SECRET_DOOR, EdgeKind.BARRIER} <= {kind for _, kind in board.edges()}
    assert (board.dcs["A8 south"], board.dcs["G1"]) == (12, 15)
    assert set(pictures) == {board.background, named["Ogre"].portrait}
    assert list(named) == ["Rogue", "Fighter", "Cleric", "Ogre", "Wolf", "Spy"]
    assert (named["Spy"].hidden, named["Wolf"].height, named["Wolf"].fly) == (True, 10, 40)
    assert (named["Cleric"].timers, named["Rogue"].bonuses[0].rounds) == ({"entangled": 3}, 3)


async def test_a_database_of_version_1_is_played_on(tmp_path):
    async with opened("database-1.sqlite", tmp_path) as table:
        seen = (await table.play("player: /status")).text
        assert "Yet to act: Fighter" in seen
        assert "Spy" not in seen
        assert (await creature(table, "Rogue")).owner == table.id_of("player")
        assert "Rogue moves C7 → H5" in (await table.play("player: /log")).text
        assert (await table.play("gm: /map")).files[-1].name == "map.jpg"

        await table.play("gm: /status\ngm: [Answer attacks]\ngm: [Tripped]")
        assert (await at(table, "Rogue"), (await creature(table, "Rogue")).prone) == ("G5", True)
        await table.play("gm: /undo")
        assert await at(table, "Rogue") == "H5"
        await table.play("gm: /undo\ngm: [Confirm]")
        assert "Yet to act: Rogue" in (await table.play("player: /status")).text

        await table.play("gm: /creature add saved:Ogre at:K1")
        assert (await creature(table, "Ogre 1")).portrait
        await table.play("channel next\ngm: /encounter start saved:Kept")
        assert (await table.encounter()).board == read_scene(SCENE_1.read_bytes()).scene.board
        await table.play("channel third\ngm: /encounter start")
        assert (await table.encounter()).rules.soft_cover == "yes"


@pytest.mark.parametrize("name", CHANNELS)
async def test_every_revision_loads_and_each_fight_is_undone_to_its_start(name, tmp_path):
    async with opened(name, tmp_path) as table:
        assert await every_state(table)
        fights = query(table.database, "SELECT * FROM fights")
        assert len(fights) == len(CHANNELS[name]) + (name == TOWER)  # It has an old map too.
        for channel in CHANNELS[name]:
            await table.play(f"channel {channel}\ndeny attach files")
            fight = await table.fight()
            for _ in range(fight.revision):
                if "Confirm" in (replies := await table.play("gm: /undo")).private.buttons:
                    await table.play("gm: [Confirm]")
            assert "nothing to undo" in replies.text
            assert await table.encounter() == await table.store.fights.state_at(fight.key, 1)


@pytest.mark.parametrize("name", USERS)
async def test_each_user_is_erased_without_trace_and_the_rest_still_loads(name, tmp_path):
    async with opened(name, tmp_path) as table:
        for speaker in USERS[name]:
            user = table.id_of(speaker)
            assert columns_holding(table.database, user)
            await table.play(f"{speaker}: /privacy delete\n{speaker}: [Delete my data]")
            assert not columns_holding(table.database, user)
            for file in tmp_path.glob(f"{name}*"):
                assert b"%d" % user not in file.read_bytes()
                assert user.to_bytes(8) not in file.read_bytes()
            assert await every_state(table) or speaker == USERS[name][-1]


@pytest.mark.usefixtures("table")
async def test_the_tags_of_posted_buttons_are_fixed():
    posted = [each.split(":", 2)[2] for ids in BUTTONS.values() for each in ids.values()]
    assert {each.partition(":")[0] for each in posted} == TAGS
    for text in posted:
        assert Command.decoded(text).tag == text.partition(":")[0]


def test_no_other_command_can_take_a_tag():
    with pytest.raises(TypeError, match="same tag"):
        type("Join", (Command,), {"__module__": __name__})


@pytest.mark.parametrize(
    ("speaker", "channel", "button", "name", "has", "lacks"),
    [
        ("gm", "attacks", "Orc trips", "Rogue", "C5", "H5"),
        ("gm", "attacks", "Lurker stops", "Rogue", "E5", "prone"),
        ("gm", "attacks", "Take back Orc", "Orc", "D4", "moved"),
        ("gm", "checks", "Gnoll stops", "Monk", "C8", "A8"),
        ("gm", "obstructed", "Leave it where it is", "Rogue", "C8", "C5"),
        ("gm", "obstructed", "Nearest free square", "Fighter", "C5", "A5"),
        ("gm", "doors", "Take back Wolf", "Wolf", "I5", "F5"),
        ("gm", "fliers", "Orc makes no attack", "Harpy", "C10", "prone"),
        ("gm", "overrun", "Take back Mole", "Mole", "H8", "underground"),
        ("gm", "overrun", "Take back Knight", "Orc", "D4", "prone"),
        ("gm", "overrun", "Orc stops", "Orc", "D4", "prone"),
        ("bo", "initiative", "Take back Fighter", "Fighter", "B6", "D6"),
    ],
)
async def test_a_posted_button_changes_the_board(rich, speaker, channel, button, name, has, lacks):
    assert (await press(rich, speaker, channel, button)).public
    line = await status(rich, name)
    assert has in line
    assert lacks not in line


@pytest.mark.parametrize(
    ("speaker", "channel", "button", "said"),
    [
        ("cy", "attacks", "Join", "Pick a creature"),
        ("bo", "attacks", "Move", "Fighter"),
        ("gm", "attacks", "Use Pathfinder 1e", "now plays by Pathfinder 1e"),
        ("gm", "attacks", "Answer attacks", "Lurker"),
        ("gm", "attacks", "Older", "Attacks starts"),
        ("gm", "checks", "Rogue fails", "provokes **Orc**"),
        ("gm", "fliers", "Hold or fall", "Imp"),
        ("bo", "initiative", "Done", "Orc's turn"),
        ("bo", "initiative", "Done, of a turn that is over", "🚫"),
        ("bo", "blocks", "Done", "Goblin 1 and Goblin 2"),
        ("gm", "round", "Next round", "Round 2"),
        ("gm", "dead", "Next round", "Round 2"),
    ],
)
async def test_a_posted_button_is_answered(rich, speaker, channel, button, said):
    text = (await press(rich, speaker, channel, button)).text
    assert said in text
    assert ("🚫" in text) == (said == "🚫")


async def test_posted_answers_that_move_nobody_reach_the_log(rich):
    for channel, button, logged in [
        ("attacks", "Guard makes no attack", "Guard makes no attack on Fighter"),
        ("checks", "Rogue passes", "check of 15 succeeds"),
        ("checks", "Monk passes", "check of 9 succeeds"),
    ]:
        await press(rich, "gm", channel, button)
        assert logged in (await rich.play("gm: /log")).text


async def test_a_door_is_still_open_and_shuts_when_taken_back(rich):
    through = "ann: /preview to:D2"
    assert "Confirm" in (await rich.play(f"channel doors\n{through}")).buttons
    await press(rich, "ann", "doors", "Take back the door")
    assert "🚫" in (await rich.play(through)).text


@pytest.mark.parametrize(
    ("channel", "answers"),
    [
        ("attacks", ["No attack", "No attack 2"]),
        ("checks", ["No attack", "Check passes"]),
        ("obstructed", ["Nearest free square"]),
        ("fliers", ["Falls", "Falls"]),
        ("overrun", ["Attack made"]),
    ],
)
async def test_each_open_question_is_listed_and_can_be_answered(rich, channel, answers):
    await rich.play(f"channel {channel}")
    for answer in answers:
        before = await rich.fight()
        await rich.play(f"gm: /status\ngm: [Answer attacks]\ngm: [{answer}]")
        assert (await rich.fight()).revision == before.revision + 1
    assert "Open:" not in (await rich.play("gm: /status")).text


async def test_secrets_are_still_kept(rich):
    secrets = {"attacks": "Lurker", "doors": "Ogre", "initiative": "Spy", "draft": "Ghost"}
    for channel, secret in secrets.items():
        assert secret in (await rich.play(f"channel {channel}\ngm: /status")).text
        assert secret not in (await rich.play("ann: /status\nann: /log")).text
    assert "I5" not in (await rich.play("channel doors\nann: /log\nann: /status who:Wolf")).text


async def test_states_are_as_they_were_left(rich):
    for channel, name, state in [
        ("doors", "Rogue", "entangled"),
        ("fliers", "Imp", "20 ft up"),
        ("overrun", "Orc", "prone"),
        ("overrun", "Mole", "underground"),
        ("dead", "Eve", "prone"),
    ]:
        await rich.play(f"channel {channel}")
        assert state in await status(rich, name)
    assert "no encounter" in (await rich.play("channel ended\nann: /status")).text


async def test_timed_effects_run_out(rich):
    assert "entangled" not in (await rich.play("channel doors\ngm: /turn next")).text
    ended = (await rich.play("gm: /turn next\ngm: /turn next")).text
    assert "no longer entangled" in ended
    assert "haste" in ended


async def test_a_turn_that_was_put_off_still_comes(rich):
    await rich.play("channel initiative\nbo: /turn done")
    assert "Round 1: it is Rogue's turn" in (await rich.play("gm: /turn next")).public.text


async def test_saved_things_and_default_rules_come_back(rich):
    house = "Pathfinder 1e rules, with house rules"
    assert house in (await rich.play("channel new\ngm: /encounter start")).text
    added = await rich.play(
        "gm: /creature add saved:Boss at:A1\nann: /creature add saved:Rogue at:E5"
    )
    assert "Boss at A1" in added.public.text
    assert "Rogue at E5" in added.public.text
    assert house in (await rich.play("channel next\ngm: /encounter start saved:Vault")).text
    assert "J8" in await status(rich, "Ogre")


async def test_a_database_of_version_3_is_played_on(tmp_path):
    async with opened(THIRD, tmp_path) as table:
        walked = await table.play("channel barrow\nbo: /move who:party to:K4")
        assert "**Fighter** leads the party N4" in walked.public.text
        assert "Quietly, now." in (await table.play("bo: /log")).text
        assert "24 hours" in (await table.play("gm: /encounter reminders")).text
        seen = (await table.play("channel field\nann: /status")).text
        for fact in ("riding Horse", "**Web**", "readies an action", "**Rogue** @bo · H10"):
            assert fact in seen


@pytest.mark.parametrize(
    ("channel", "speaker", "presses", "name", "has"),
    [
        ("mount", "gm", ["Tripped"], "Horse", "D5 · party · prone"),
        ("mount", "gm", ["Tripped", "No attack"], "Knight", "H5 · party · riding Horse"),
        ("web", "gm", ["Failed", "Put it back there"], "Orc", "M6 · foes · grappled"),
        ("web", "gm", ["Failed 2"], "Wolf", "grappled"),
        ("ready", "ann", ["Act now", "Stop at F9"], "Orc", "F9"),
        ("step-up", "bo", ["Step Up"], "Tor", "E4"),
        ("step-up", "bo", ["Step Up", "Stay put"], "Tor", "D4"),
        ("remembered", "gm", ["Failed"], "Orc", "prone"),
        ("cut", "gm", ["Put it back there"], "Rogue", "D5 · party · prone"),
        ("cut", "gm", ["Leave it where it is"], "Rogue", "F7"),
        ("push", "gm", ["Allow it"], "Orc", "H3"),
        ("push", "gm", ["Falls"], "Bat", "K8 · foes · paralyzed · prone"),
        ("done", "ann", ["Act now"], "Mira", "▶"),
    ],
)
async def test_a_prompt_left_open_in_snapshot_3_is_answered(
    tmp_path, channel, speaker, presses, name, has
):
    async with opened(OPEN_PROMPTS, tmp_path) as table:
        listed = await table.play(f"channel {channel}\ndeny attach files\n{speaker}: /status")
        for label in (listed.buttons[0], *presses):
            assert "🚫" not in (await table.play(f"{speaker}: [{label}]")).text
        assert has in await status(table, name)


async def test_what_snapshot_3_remembered_and_could_take_back_is_still_so(tmp_path):
    async with opened(OPEN_PROMPTS, tmp_path) as table:
        await table.play("channel remembered\ngm: /status\ngm: [Answer saves]\ngm: [Failed]")
        assert "at K4" in (await table.play("ann: /status")).text.partition("Grease")[2]
        assert "it is Tor's turn" in (await table.play("channel done\nbo: /undo")).text
        await table.play("bo: /undo")
        assert await at(table, "Tor") == "B2"


@pytest.mark.parametrize(
    ("channel", "speaker", "presses", "name", "has"),
    [
        ("late", "gm", ["Tripped", "Put it back there"], "Tor", "E5 · party · 30/30 hp · prone"),
        ("late", "ann", ["Failed"], "Mage", "12/18 hp"),
        ("made-up", "gm", ["Attack made"], "Tor", "B2"),
        ("ready", "ann", ["Act now"], "Mira", "6/10 hp"),
    ],
)
async def test_the_ledger_of_snapshot_4_is_revised(tmp_path, channel, speaker, presses, name, has):
    async with opened(FOURTH, tmp_path) as table:
        listed = await table.play(f"channel {channel}\ndeny attach files\n{speaker}: /status")
        for label in (listed.buttons[0], *presses):
            assert "🚫" not in (await table.play(f"{speaker}: [{label}]")).text
        assert has in await status(table, name)


async def test_database_4_keeps_its_waits(tmp_path):
    async with opened(FOURTH, tmp_path) as table:
        shown = (await table.play("channel waits\ngm: /status")).text
        assert "what Mira ran into" in shown
        assert "a request for Tor" in shown


async def test_stored_spells_and_holds_are_played_on(tmp_path):
    async with opened(SPELLS, tmp_path) as table:
        await table.play("channel spells")
        stored = read_scene((FIXTURES / "scene-4-spells.toml").read_bytes()).scene
        assert (await table.encounter()).scene().creatures == stored.creatures
        assert "held by Toad" in await status(table, "Tor")
        await table.play("gm: /hp who:Toad change:-99\nann: /effect remove name:enlarge person")
        await table.play("ann: /area remove name:Create pit\nann: /effect remove name:Summons")
        seen = (await table.play("ann: /status")).text
        assert not any(word in seen for word in ("swallowed", "Enlarge", "Dog"))
        assert not (await table.encounter()).board.floors


async def test_stored_storeys_and_old_maps_are_played_on(tmp_path):
    async with opened(TOWER, tmp_path) as table:
        await table.play("channel tower")
        stored = read_scene((FIXTURES / "scene-5.toml").read_bytes()).scene
        scene = (await table.encounter()).scene()
        assert (scene.creatures, scene.stairs) == (stored.creatures, stored.stairs)
        assert [storey.name for storey in stored.storeys] == ["Ground", "Loft", "Attic"]
        assert "Attic" not in (await table.play("ann: /status")).text
        await table.play("gm: /status\ngm: [Answer attacks]\ngm: [Tripped]")
        assert "prone" in await status(table, "Tor")
        await table.play("gm: /encounter next earlier:Yard\nann: /act action:disable trap")
        assert not (await table.encounter()).areas


async def test_stored_fights_of_other_games_are_played_on(tmp_path):
    async with opened(GAMES, tmp_path) as table:
        await table.play("channel fifth")
        stored = read_scene((FIXTURES / "scene-5-games.toml").read_bytes()).scene
        scene = (await table.encounter()).scene()
        assert (scene.rules, scene.creatures) == (stored.rules, stored.creatures)
        await table.play("gm: /status\ngm: [Answer attacks]\ngm: [Knocked prone]")
        assert "prone" in await status(table, "Orc")
        assert "Rapier 15" in (await table.play("channel points\nann: /attack d20:15")).text
