"""Two tables that differ only in secrets give their players the same, until one is discovered.

To try a new command, add it to `lines`. To try a new kind of secret, add it to `SECRETS`.
`FIVEFOOT_SEEDS=200` hunts for longer.
"""

import os
import random
import re
import zlib

import pytest

from bot.rules.model.ruleset import RULESETS
from bot.rules.model.stops import Cause
from tests.cogs import lines
from tests.rules.random_fights import ruleset_of

SEEDS = int(os.environ.get("FIVEFOOT_SEEDS", "0"))

TABLE = """
gm: /encounter start size:14x8
gm: /terrain edge kind:wall where:H1:H5 east
gm: /terrain edge kind:door where:H2 east
gm: /terrain paint kind:solid squares:A7:C8
gm: /terrain fog squares:K1:N4 A7:D8
gm: /creature add name:Rogue at:C4 owner:ann
gm: /creature add name:Mage at:D2 owner:bo
gm: /creature add name:Goblin at:F5 count:2
gm: /creature add name:Statue at:D3
gm: /creature edit who:Statue key:cmd value:12
"""
MOUNTED = """gm: /creature add name:Pony at:A4 size:large owner:ann
ann: /act who:Rogue action:quick mount
"""
SECRETS = {
    "hidden": [
        "/creature add name:Spy at:{lair} hidden:true size:{size}",
        "/creature add name:Goblin at:I7 count:2 hidden:true",
        "/creature edit who:Spy key:weapons value:dagger +4 (1d4)",
        "/creature edit who:Spy key:hp value:3",
    ],
    "hidden on other sides": [
        "/creature add name:Spy at:{lair} hidden:true side:party",
        "/creature add name:Imp at:G7 hidden:true side:cult reach:10",
    ],
    "invisible": [
        "/creature add name:Spy at:{lair} hidden:true side:{rival}",
        "/creature condition who:Spy condition:invisible",
        "/creature reveal who:Spy",
    ],
    "a cloud round a hidden creature": [
        "/creature add name:Spy at:{lair} hidden:true",
        "/area add shape:emanation feet:10 at:Spy effect:mist",
        "[Place]",
    ],
    "under fog": [
        "/creature add name:Spy at:K4 reach:15 side:{camp}",
        "/creature add name:Imp at:D7 side:{camp}",
        "/terrain paint kind:water squares:K1:L3 dc:25",
        "/terrain edge kind:wall where:M2:N3 around",
    ],
    "secret doors": [
        "/terrain edge kind:secret door where:H4 east",
        "/terrain edge kind:secret door where:B6 south",
    ],
    "figures": [
        "/creature edit who:Statue key:attacks value:{attacks}",
        "/creature edit who:Statue key:feats value:Combat Reflexes",
        "/creature edit who:Statue key:cmd value:25",
        "/creature edit who:Statue key:speed value:60",
        "/creature edit who:Statue key:dr value:1/silver",
        "/creature edit who:Statue key:will value:+9",
        "/creature edit who:Statue key:bonuses value:haste +30 for 2 rounds",
        "/creature condition who:Statue condition:entangled rounds:500|900",
    ],
}
"""What is done at one table only. With `500|900` it is done at both, with a different number."""
ORDERS = ["free", "initiative", "blocks"]
WORDS = {
    "lair": ["B3", "E6", "F2", "I6"],
    "rival": ["foes", "cult", "neutral"],
    "camp": ["foes", "cult", "party"],
    "attacks": [0, 3],
    "other": ["Rogue", "Mage", "Goblin 1", "Goblin 2", "Statue"],
    "group": ["Goblin 1, Goblin 2"],
    "square": lines.squares("ABCDEFGHIJ", range(1, 7)),
    "name": ["Rat", "Wolf"],
    "user": ["ann", "bo"],
    "board": ["15x9", "16x9"],
}
SPEAKERS = {
    "gm": {"who": ["Goblin 1", "Goblin 2", "Goblin 1", "Goblin 2", "Rogue"]},
    "ann": {"who": ["Rogue"], "other": [*WORDS["other"], "Spy", "Sp", "Goblin 3"]},
    "bo": {"who": ["Mage"], "square": lines.squares("ABCDEFGHIJKL", range(1, 9))},
}
BEHIND_THE_SCREEN = [
    *("/act who:Spy action:prone", "/turn done who:Spy", "/undo"),
    "/creature edit who:Spy key:initiative value:{count}",
    "/creature condition who:Spy condition:stunned rounds:1",
    "/creature edit who:Spy key:reach value:10",
]
"""Only the table with secrets has a Spy, so at the other these do nothing."""
ONE_FOR_BOTH_TABLES = ("/privacy", "/saved", "/encounter save", "/creature save")
"""These are about what a user keeps on the whole server, so only a GM's are tried."""
IN_5E = {
    "key:fort value:": "key:saves value:con ",
    "key:ref value:": "key:saves value:dex ",
    "key:will value:": "key:saves value:wis ",
    "key:dr value:1/silver": "key:resistant value:cold",
    "key:dr value:5/silver": "key:resistant value:slashing",
    "key:dr value:10/-": "key:resistant value:acid",
    "key:resist value:fire 10": "key:resistant value:fire",
    "will +4, ": "",
    "key:cmd value:": "key:athletics value:",
    "key:touch_ac value:": "key:proficiency value:",
    "key:flat_ac value:": "key:strength value:",
    "save:Reflex": "save:Dexterity",
    "dice:reflex": "dice:dexterity",
    "shape:burst": "shape:sphere",
    "condition:entangled": "condition:restrained",
    "action:withdraw": "action:disengage",
    "action:quick mount": "action:mount",
    "action:charge": "action:dash",
    "[Full attack]": "/attack target:Ogre bonus:true",
}
REWORDED = {
    "5e 2014": IN_5E,
    "5e 2024": IN_5E,
    "niche points": {"action:withdraw": "action:shift", "[Full attack]": "[Attack on]"},
}
"""What takes the place of some words of a script, under a ruleset that lacks them."""


def ruleset_for(script):
    """One that lists its spells. Each number of seeds shares the scripts out differently."""
    spells = set(re.findall(r"spell:(.+?)(?= \w+:|$)", script, re.MULTILINE))
    able = [name for name, rules in RULESETS.items() if spells <= rules.game.magic.listed.keys()]
    return able[(zlib.crc32(script.encode()) + SEEDS) % len(able)]


def words_of(game):
    """What a table of this game would type."""
    spells, charms = game.magic.spells, game.magic.charms
    return {
        "movement": [n for n, a in game.listed(moves=True).items() if game.row_of(a).moves],
        "act": list(game.listed(moves=False)),
        "spell": [name for name in lines.WORDS["spell"] if name in spells],
        "charm": [*charms, *(name for name in ("invisibility", "fly") * 3 if name in charms)]
        or list(spells),
        "maneuver": [*game.attacking.maneuvers, "grapple", "grapple"],
        "condition": [*game.conditions, "prone", "stunned", "dead"],
        "rules": list(RULESETS),
    }


class Twins:
    def __init__(self, table, rules="niche"):
        self.table, self.script, self.offered = table, [], []
        self.rules, self.game = rules, RULESETS[rules].game
        self.barred, self.squares = (), None
        """Commands that are not to be tried, and the only squares that the GM is to name."""
        self.changes = []
        """For each change that stands, the tables at which it was made."""

    def worded(self, script):
        for usual, own in REWORDED.get(self.rules, {}).items():
            script = script.replace(usual, own)
        return script

    async def set_up(self, script, secrets, after=""):
        script, secrets = self.worded(script), self.worded(secrets)
        either = r"(\d+)\|(\d+)"
        script = script.replace("/encounter start", f"/encounter start rules:{self.rules}")
        both = "\n".join(re.sub(either, r"\1", s) for s in secrets.splitlines() if "|" in s)
        await self.table.play(f"channel plain\n{script}\n{both}\nchannel secret\n{script}")
        await self.table.play(re.sub(either, r"\2", secrets))
        self.script += [script, "# SECRET", secrets, "# BOTH"]
        for line in after.strip().splitlines():
            await self.compare(line)

    def received(self, replies):
        """All that the players get, with times, channels and the random keys of buttons blanked."""
        return [
            (
                re.sub(r"<(t:|#)\d+", "", each.text),
                *(each.to, each.buttons, each.files, each.pings, each.choices),
                *(each.edit, each.fields, self.is_reply(each)),
                [re.sub(r'^(.):[\w-]+|"[\w-]{8}"', r"\1", key) for key in each.custom_ids],
            )
            for each in replies
            if each.to != "gm"
        ]

    def is_reply(self, message):
        """A reply shows who used which command. A plain post does not."""
        if message.to is not None:
            return None
        stored = self.table.recorder.get_message(message.channel, message.id)
        return bool(stored.interaction_metadata)

    async def at(self, channel, line, message=None):
        await self.table.play(f"channel {channel}")
        self.table.dice.seed(len(self.script))
        before = await self.table.fight()
        speaker, _, said = line.partition(": ")
        if message:
            replies = await self.table.click(speaker, message, said[1:-1])
        else:
            replies = await self.table.play(line)
        after = await self.table.fight()
        return replies, bool(after and before and after.revision != before.revision)

    async def compare(self, line, messages=(None, None), only_secret=False):
        """Returns False once the players have really found something out."""
        line = line if any(messages) else self.worded(line)
        self.script.append(line + (" # at the secret table alone" if only_secret else ""))
        plain, there = ([], False) if only_secret else await self.at("plain", line, messages[0])
        secret, here = await self.at("secret", line, messages[1])
        if line == "gm: /undo" and here and self.changes:
            self.changes.pop()
        elif here or there:
            self.changes.append((there, here))
        if await self.discovered(secret):
            return False
        story = "\n".join([*self.script, f"PLAIN: {plain!r}", f"SECRET: {secret!r}"])
        assert self.received(secret) == self.received(plain), story
        for mine in secret.final:
            twin = (each for each in plain if (each.to, each.buttons) == (mine.to, mine.buttons))
            if mine.buttons and not mine.direct and (twin := next(twin, None)):
                self.offered.append((twin, mine))
        if ambush := next((m for m in secret.direct if "Attack made" in m.buttons), None):
            # An attack that a foe in sight really makes is no secret.
            label = "No attack" if "Statue" in ambush.text else "Attack made"
            await self.compare(f"gm: [{label}]", (None, ambush), only_secret=True)
        return True

    async def discovered(self, replies):
        """Somebody has walked into an unseen creature, or rolled against a secret DC.

        A GM who overrules a move into an unseen creature is asked again, and the tables part too.
        """
        if re.search(r"more than the rule[\s\S]*(Spy|Imp|Goblin [34])", replies.private.text):
            return True
        encounter = await self.table.encounter()
        for record in encounter.records if encounter else ():
            if record.blocked and record.blocked.cause is Cause.UNSEEN:
                return True
            if record.overruled and self.barred and any(at.x > 7 for at in record.spaces):
                return True  # A GM has sent a lookout through the rock, into the sealed rooms.
            rolled = (each.against for each in record.checks if each.total is not None)
            if any(c.name == "Statue" for c in map(encounter.by_id.get, rolled) if c):
                return True
        return False

    async def play_at_random(self, rng):
        speaker = rng.choice(["gm", "gm", "ann", "bo"])
        if self.offered and rng.random() < 0.35:
            pair = rng.choice(self.offered[-rng.choice([1, 1, 6]) :])
            label = "Confirm" if "Confirm" in pair[0].buttons else rng.choice(pair[0].buttons)
            return await self.compare(f"{pair[0].to or speaker}: [{label}]", pair)
        kinds = [lines.MOVES, lines.CHANGES if speaker == "gm" else lines.QUESTIONS] * 4
        kinds += [lines.ALL, BEHIND_THE_SCREEN if speaker == "gm" else lines.MOVES]
        words = words_of(self.game) | WORDS | SPEAKERS[speaker]
        if speaker == "gm" and self.squares:
            words |= {"square": self.squares}
        line = lines.filled(rng.choice(rng.choice(kinds)), rng, words)
        if line.startswith(self.barred):
            return True
        if line.startswith(ONE_FOR_BOTH_TABLES):
            speaker = "gm"
        if line.startswith(("/encounter gm add", "/privacy delete")):
            return True  # A co-GM is meant to see every secret.
        if " owner:" in line and any("condition:invisible" in each for each in self.script):
            return True  # A player is meant to see the invisible of any side that they join.
        if (speaker, line) == ("gm", "/undo"):
            return await self.undo()
        return await self.compare(f"{speaker}: {line}")

    async def undo(self):
        """The GM undoes the same change at both tables, or a secret one where it was made."""
        if not self.changes or not self.changes[-1][1]:
            return True
        offered, alone = len(self.offered), not self.changes[-1][0]
        going = await self.compare("gm: /undo", only_secret=alone)
        asked = [pair for pair in self.offered[offered:] if "Confirm" in pair[0].buttons]
        del self.offered[offered:]
        if asked:
            going = await self.compare("gm: [Confirm]", asked[0])
            del self.changes[-2:]
        return going


@pytest.mark.parametrize("seed", range(SEEDS or len(SECRETS)))
async def test_players_receive_the_same_with_and_without_undiscovered_secrets(table, seed):
    rng, twins = random.Random(seed), Twins(table, ruleset_of(seed))
    kind = list(SECRETS)[seed % len(SECRETS)]
    order = ORDERS[(seed + seed // len(SECRETS)) % len(ORDERS)]
    secrets = "\n".join(f"gm: {lines.filled(line, rng, WORDS)}" for line in SECRETS[kind])
    counts = "" if order == "free" else " counts:Rogue 9, Mage 8, Goblin* 7, Statue 3"
    mounted = MOUNTED if seed % 4 == 2 else ""
    await twins.set_up(TABLE + mounted, secrets, f"gm: /turn order kind:{order}{counts}")
    twins.changes.clear()
    twins.barred = ("/encounter sight",) * (kind == "under fog")  # It would lift the fog.
    for _ in range(50):
        if not await twins.play_at_random(rng):
            break


DUNGEON = """
gm: /encounter start size:14x8
gm: /terrain paint kind:solid squares:I1:N8 A7:H8
gm: /terrain paint kind:open squares:K1:N4 C8:E8
gm: /terrain edge kind:wall where:E1:E6 east
gm: /terrain edge kind:door where:E2 east
gm: /creature add name:Rogue at:C4 owner:ann
gm: /creature add name:Mage at:D2 owner:bo
gm: /creature edit who:Mage key:light value:torch
gm: /creature add name:Goblin at:G5 count:2
gm: /creature add name:Statue at:D3
gm: /encounter sight on:true
"""
UNSEEN = {
    "rooms": [
        "/creature add name:Spy at:L2 side:{rival}",
        "/creature edit who:Spy key:light value:torch",
        "/terrain paint kind:water squares:K1:L3 dc:25",
        "/terrain floor squares:N1:N4 feet:10",
        "/terrain light squares:M3",
        "/terrain edge kind:locked door where:M2 south dc:20",
        "/area add squares:M1:N2 effect:mist",
        "[Place]",
    ],
    "what has become of areas": [
        "/area remove name:Slime",
        "/area move name:Mud at:M3",
        "/area add squares:K3:L4 effect:hazard name:Oil rounds:2",
        "[Place]",
    ],
    "what is behind a face of rock": [
        "/terrain edge kind:wall where:I1:I8 east",
        "/terrain edge kind:door where:C7 south",
        "/terrain paint kind:open squares:J6:N8",
        "/creature add name:Spy at:K7",
    ],
}
"""What is done at one of two dungeons with sight on, where nobody can get to see it."""
VISITED = """gm: /creature place who:Rogue at:K4
gm: /area add squares:M1:N2 effect:hazard name:Slime rounds:3
gm: [Place]
gm: /area add squares:K1:L1 effect:difficult name:Mud
gm: [Place]
gm: /creature place who:Rogue at:C4
"""
DIGGING = ("/terrain paint", "/terrain fog", "/terrain resize", "/encounter sight")
"""These would show it."""


@pytest.mark.parametrize("seed", range(SEEDS or 2 * len(UNSEEN)))
async def test_players_receive_the_same_in_dungeons_that_differ_out_of_sight(table, seed):
    rng, twins = random.Random(seed), Twins(table, ruleset_of(seed))
    kind = list(UNSEEN)[seed % len(UNSEEN)]
    secrets = "\n".join(f"gm: {lines.filled(line, rng, WORDS)}" for line in UNSEEN[kind])
    light = rng.choice(["dim", "dark"])
    start = f"gm: /terrain light level:{light}\ngm: /turn order kind:explore"
    dungeon, aim = (DUNGEON + VISITED, "H2") if "areas" in kind else (DUNGEON, "L2")
    await twins.set_up(dungeon, secrets, f"{start}\nbo: /move who:party to:{aim}\nann: [Open it]")
    twins.changes.clear()
    twins.barred, twins.squares = DIGGING, lines.squares("ABCDEFGH", range(1, 7))
    for _ in range(40):
        if not await twins.play_at_random(rng):
            break


START = "gm: /encounter start size:16x12\n"
SCENES = {
    "a foe does not go round to flank with a hidden ally": (
        "gm: /creature add name:Rogue at:D4 owner:ann\ngm: /creature add name:Orc at:D8",
        "gm: /creature add name:Spy at:C4 hidden:true",
        "gm: /move who:Orc to:Rogue action:move",
    ),
    "nor with one under fog": (
        """gm: /creature add name:Rogue at:D4 owner:ann
        gm: /creature add name:Orc at:D8
        gm: /terrain fog squares:C4""",
        "gm: /creature add name:Spy at:C4",
        "gm: /move who:Orc to:Rogue action:move",
    ),
    "passing through a hidden ally cancels no attack": (
        "gm: /creature add name:Rogue at:C6 owner:ann\ngm: /creature add name:Orc at:E4",
        "gm: /creature add name:Spy at:D5 hidden:true",
        "gm: /move who:Orc to:D5 D6 action:move",
    ),
    "a foe does not steer round an enemy under fog": (
        "gm: /creature add name:Rogue at:G6 owner:ann\ngm: /terrain fog squares:K1:P2",
        "gm: /creature add name:Spy at:M2 side:cult",
        "gm: /creature add name:Orc at:O3\ngm: /move who:Orc to:K3 action:move",
    ),
    "a creature does not grow away from a hidden one": (
        "gm: /creature add name:Orc at:K4",
        "gm: /creature add name:Spy at:L5 hidden:true",
        "gm: /creature edit who:Orc key:size value:large",
    ),
    "a new wall does not shift a creature round a hidden one": (
        "gm: /creature add name:Orc at:A1 size:large",
        "gm: /creature add name:Spy at:C1 hidden:true count:2",
        "gm: /terrain edge kind:wall where:A1:A2 east\nann: /map",
    ),
    "a flier does not fall beside a hidden creature": (
        """gm: /creature add name:Bat at:K4
        gm: /creature edit who:Bat key:fly value:30
        gm: /creature place who:Bat at:K4 height:20""",
        "gm: /creature add name:Spy at:K4 hidden:true",
        "gm: /creature condition who:Bat condition:paralyzed\ngm: /turn next\ngm: [Falls]",
    ),
    "a secret door in rock is not drawn": (
        "gm: /terrain paint kind:solid squares:A4:C6 E4:H6\ngm: /terrain fog squares:A4:H6",
        "gm: /terrain edge kind:secret door where:D3 south",
        "ann: /map",
    ),
    "giving a foe to a player shows no invisible one": (
        "gm: /creature add name:Rogue at:B2 side:party\ngm: /creature add name:Wolf at:H2",
        """gm: /creature add name:Ogre at:K4 hidden:true
        gm: /creature condition who:Ogre condition:invisible
        gm: /creature reveal who:Ogre""",
        "gm: /creature edit who:Wolf owner:cy\nann: /status\nann: /map",
    ),
    "a preview does not tell how many attacks a foe has": (
        """gm: /creature add name:Rogue at:D4 owner:ann
        gm: /creature add name:Tor at:D5 owner:bo
        gm: /creature add name:Orc at:E4""",
        "gm: /creature edit who:Orc key:attacks value:3",
        "bo: /move to:A5 action:move\nbo: [Confirm]\nann: /preview to:A4\n"
        "gm: [Attack made]\nann: /preview to:A4\nann: /status",
    ),
    "the feet that a foe moves under fog are not counted": (
        "gm: /terrain fog squares:A1:F9\ngm: /creature add name:Orc at:F4",
        "gm: /creature place who:Orc at:C4",
        "gm: /move who:Orc to:H4 action:move\nann: /status\nann: /status who:Orc\nann: /log",
    ),
    "a big foe's check does not tell of the ground under fog": (
        "gm: /terrain fog squares:K1:N4\ngm: /creature add name:Wolf at:J3 size:huge",
        "gm: /terrain paint kind:water squares:K1:L3 dc:25",
        "gm: /turn next",
    ),
    "a secret door in rock is a face of rock to those who see it": (
        """gm: /terrain paint kind:solid squares:A4:P12
        gm: /creature add name:Rogue at:B2 owner:ann
        gm: /terrain edge kind:wall where:H1:H3 east
        gm: /terrain edge kind:door where:H2 east
        gm: /encounter sight on:true""",
        """gm: /terrain edge kind:secret door where:L3 south
        gm: /terrain paint kind:open squares:L4:L8
        gm: /terrain floor squares:L4:L8 feet:5
        gm: /terrain light squares:L4
        gm: /creature add name:Spy at:L4""",
        "gm: /turn order kind:explore\nann: /move to:L6\nann: [Open it]\nann: /move to:L3\n"
        "ann: /move to:L4\nann: /move to:L6\nann: /map\nann: /status\nann: /move to:A1\nann: /map",
    ),
    "a lock does not show, nor what is changed or done out of sight": (
        """gm: /creature add name:Rogue at:B2 owner:ann
        gm: /encounter sight on:true
        gm: /terrain edge kind:wall where:D1:D12 east
        gm: /terrain edge kind:door where:D2 east
        gm: /creature add name:Orc at:H4""",
        """gm: /terrain edge kind:locked door where:D2 east dc:20
        gm: /terrain paint kind:pit squares:G2
        gm: /terrain light squares:F2
        gm: /area add spell:web at:K8 who:Orc
        gm: [Place]
        gm: /move who:Orc to:H1""",
        "ann: /map area:all\nann: /status\nann: /log\nann: /preview to:G2\nann: ?/move to:G\n"
        "gm: /turn order kind:explore\nann: /move who:party to:G2\ngm: /turn fight",
    ),
    "areas that end or move out of sight are remembered, and end when they were due to": (
        """gm: /creature add name:Rogue at:B2 owner:ann
        gm: /encounter sight on:true
        gm: /area add spell:web at:K8 rounds:2
        gm: [Place]
        gm: /area add spell:grease at:G2
        gm: [Place]
        gm: /terrain edge kind:wall where:D1:D12 east""",
        "gm: /area remove name:Web\ngm: /area move name:Grease at:M2",
        "ann: /map area:all\nann: /status\nann: /log\nann: /area remove name:Web\n"
        "gm: /turn next\ngm: /turn fight\ngm: /turn next\nann: /map area:all\nann: /status",
    ),
    "a hidden member does not reorder a group": (
        "gm: /creature add name:Rogue at:B5 owner:ann\ngm: /creature add name:Rat at:H4 count:3",
        "gm: /creature add name:Rat at:E9 hidden:true",
        "gm: /move who:Rat* to:Rogue action:move\nann: /status",
    ),
}


@pytest.mark.parametrize("name", SCENES)
async def test_a_secret_changes_nothing(table, name):
    before, secret, after = SCENES[name]
    twins = Twins(table, ruleset_for("\n".join(SCENES[name])))
    await twins.set_up(START + before, secret)
    start = len(table.history)
    for line in after.splitlines():
        assert await twins.compare(line)
    assert twins.received(table.history[start:])


async def test_an_area_shows_no_more_of_itself_than_has_been_seen(table):
    twins = Twins(table)
    await twins.set_up(
        f"""{START}gm: /creature add name:Rogue at:B2 owner:ann
        gm: /encounter sight on:true
        gm: /terrain edge kind:wall where:D1:D12 east""",
        "gm: /area add squares:D2:E3 F2:F3|9 effect:difficult name:Mud",
    )
    for line in ("gm: [Place]", "ann: /map area:all", "ann: /status", "ann: /log"):
        assert await twins.compare(line)
    assert "Mud" in (await table.play("ann: /status")).text


async def test_the_name_of_a_save_is_not_made_public(table):
    await table.play(f"{START}gm: /encounter save name:Vampire\ngm: /encounter end\ngm: [Confirm]")
    replies = await table.play("gm: /encounter start saved:Vampire\nann: /status\nann: /log")
    assert (await table.encounter()).ended is False
    assert "Vampire" not in replies.seen_by("ann").text + replies.seen_by("ann").alt
