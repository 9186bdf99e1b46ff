"""Whatever people type or press, every reply is one that Discord takes, nothing is logged, and
what is stored reads back as it was. `FIVEFOOT_SEEDS=200` hunts for longer."""

import os
import random
from functools import partial

import pytest

from bot.formats.samples import sample_names
from tests.cogs import lines
from tests.cogs.scenes import DUEL, creature

LONG_NAMES = ["W" * 32, "Sir *Bold*_the_`Brave` @everyone"]
LIMITS = {
    "height": [0, 5, 20, 995, 1000],
    "rounds": [1, 2, 1000, 1000],
    "count": [-50, 1, 12, 220],
    "number": [-50, 1, 15, 200],
    "several": [2, 2, 20, 200],
    "name": ["Rat", "Rat", *LONG_NAMES],
    "bonus": [-50, 2, 200],
    "weapon": [*lines.WORDS["weapon"], f"30 {'W' * 60} +200/+200 (99d1000+10000/2-20/x10)"],
    "user": ["gm", "player", "ann"],
    "board": ["1x1", "12x10", "26x26", "30x20"],
    "edit": [
        *lines.WORDS["edit"],
        *("fly value:1000", "speed value:1000", "reach value:120", "attacks value:50"),
        *("bonuses value:haste +1000 for 1000 rounds", "cmd value:200", "height value:1000"),
        *("initiative value:220", "size value:colossal", f"name value:{LONG_NAMES[0]}"),
    ],
}


async def test_every_command_has_a_line(table):
    def names(command):
        groups = [each for each in command.get("options", []) if each["type"] in (1, 2)]
        below = [f" {name}" for each in groups for name in names(each)]
        return [command["name"] + rest for rest in below or [""]]

    commands = [f"/{name} " for each in table.commands for name in names(each)]
    assert len(commands) > 30
    assert [c for c in commands if not any(f"{line} ".startswith(c) for line in lines.ALL)] == []


async def _in_memory(channel, referee):
    return (await referee.store.fights.latest(channel)).encounter.model_dump()


async def check_it_reads_back(table):
    if fight := await table.fight():
        stored = await table.store.fights.state_at(fight.key, fight.revision)
        made = await table.bot.dispatcher.do(fight.channel, partial(_in_memory, fight.channel))
        assert stored.model_dump() == made


def random_line(rng, encounter):
    width, height = (encounter.board.width, encounter.board.height) if encounter else (5, 5)
    names = [each.name for each in encounter.creatures[:12]] if encounter else []
    words = LIMITS | dict.fromkeys(("who", "other"), names or ["Nobody"])
    words["group"] = ["{who}, {other}", "Rat*"]
    words["square"] = lines.squares("ABCDEFGHIJKLMNOP"[:width], range(1, min(height, 14) + 1))
    if not encounter or encounter.ended:
        return rng.choice(["/undo", "/encounter start sample:ford", "/status", "/log"])
    line = rng.choice(rng.choice([lines.MOVES, lines.CHANGES, lines.ALL, lines.TRICKS]))
    return lines.filled(line, rng, words)


@pytest.mark.parametrize("seed", range(int(os.environ.get("FIVEFOOT_SEEDS", "3"))))
async def test_random_play_never_breaks(table, seed):
    rng = random.Random(seed)
    await table.play(f"gm: /encounter start sample:{sample_names()[seed % 3]}\nplayer: [Join]")
    await table.play(f"player: [{table.history[-1].buttons[0]}]")
    if seed % 3:
        for edit in (f"weapons value:{lines.WEAPONS}", "hp value:15", "ac value:13", "ref value:2"):
            await table.play(f"gm: /creature edit who:* key:{edit}")
        await table.play("gm: /creature edit who:* key:cmb value:9")
        await table.play("gm: /creature edit who:* key:cmd value:14")
        assert all(creature.weapons for creature in (await table.encounter()).creatures)
    for number in range(120):
        if number == 25:
            await table.play("deny attach files")  # Pictures are most of the cost.
        speaker = rng.choice(["gm", "gm", "gm", "player"])
        offered = [each for each in table.history[-rng.choice([2, 2, 20, 999]) :] if each.buttons]
        if offered and rng.random() < 0.4:
            message = rng.choice(offered)
            label = rng.choice(message.buttons)
            print(f"{message.to or speaker}: [{label}]")
            await table.click(message.to or speaker, message, label)
        else:
            print(line := f"{speaker}: {random_line(rng, await table.encounter())}")
            await table.play(line)
        await check_it_reads_back(table)
    assert sum(message.to is None for message in table.history) > 5


@pytest.mark.parametrize(
    "script",
    [
        "player: /turn done\nplayer: /creature condition condition:prone rounds:1000",
        "player: /turn done\nplayer: /creature edit key:bonuses value:haste +30 for 1000 rounds",
        "player: /creature edit key:fly value:60\ngm: /creature place who:Rogue at:B5 height:1000\n"
        "player: /move\nplayer: [Up]\nplayer: [→]\nplayer: /move to:C5 height:1000",
        "gm: /creature edit who:Orc key:initiative bonus value:200\ngm: /turn order kind:blocks",
        f"gm: /creature add name:{LONG_NAMES[0]} at:H8 count:12\ngm: /turn order counts:W* 220",
    ],
)
async def test_values_at_their_limits_are_stored_whole(table, script):
    await table.play(f"deny attach files{DUEL}")
    for line in script.splitlines():
        await table.play(line)
        await check_it_reads_back(table)
    assert "Rogue" in (await table.play("restart\nplayer: /status")).text


async def test_a_fight_of_the_most_creatures_can_be_played(table):
    await table.play("deny attach files\ngm: /encounter start size:26x26")
    await table.play(f"gm: /creature add name:{'W' * 28} at:M13 count:200")
    assert len((await table.encounter()).creatures) == 200
    for line in (
        *("/creature add name:Rat at:A26", "/turn order kind:blocks", "/status", "/turn next"),
        *("/creature condition who:W* condition:prone rounds:1", "/turn next", "/log", "/undo"),
    ):
        await table.play(f"gm: {line}")
        await check_it_reads_back(table)
    assert (await creature(table, f"{'W' * 28} 200")).prone
