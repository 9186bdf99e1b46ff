"""Blows tell the players nothing of a foe's figures, nor of a foe that they have not found.

The figures differ only so far that the same blows hit, and leave the same words for health.
`FIVEFOOT_SEEDS=50` hunts for longer.
"""

import random

import pytest

from tests.cogs import lines
from tests.cogs.test_twin_tables import SEEDS, Twins, ruleset_for, words_of
from tests.rules.random_fights import ruleset_of

SWORDS = "longsword +30/+25 (1d8+2/19-20), longbow +30 (1d8/x3)"
FIGHT = f"""
gm: /encounter start size:14x8
gm: /creature add name:Rogue at:C4 owner:ann hp:900 ac:15 weapons:{SWORDS}
gm: /creature add name:Mage at:H4 owner:bo hp:900 ac:12 weapons:{SWORDS}
gm: /creature add name:Ogre at:D4 hp:900 ac:11 weapons:club +6 (1d6+2), sling +3 (1d4)
gm: /creature add name:Goblin at:I7 count:2 hp:900 ac:12 weapons:dagger +2 (1d4)
gm: /creature edit who:* key:ref value:+2
gm: /hp who:* change:-1
"""


def edits(who, **values):
    return [f"/creature edit who:{who} key:{key} value:{value}" for key, value in values.items()]


def lurking(*squares, **values):
    armed = "hidden:true hp:20 ac:14 weapons:short sword +9 (1d6)"
    added = (f"/creature add name:Spy {n} at:{at} {armed}" for n, at in enumerate(squares, 1))
    return [*added, *edits("Spy*", ref="+4", **values)]


SECRETS = {
    "armor and hit points": [
        *edits("Ogre", ac=19, touch_ac=9, flat_ac=15, max_hp=2000, constitution=18, dexterity=6),
        *edits("Goblin*", ac=5, temp_hp=2, feats="Mobility, Precise Shot", fort="+9", will="-1"),
    ],
    "defenses": [
        *edits("Ogre", dr="5/silver", resist="fire 10", unapplied="regeneration 5"),
        *edits("Goblin*", immune="fire, poison", vulnerable="slashing", feats="Evasion"),
    ],
    "weapons that are not drawn": edits(
        "Ogre", weapons="club +6 (1d6+2), sling +3 (1d4) or greataxe +12/+7 (3d6+9/x3)"
    ),
    "a hidden foe that would flank": lurking("B4", feats="Outflank"),
    "a hidden foe in the way of a shot": lurking("F4"),
    "a hidden foe in an area": lurking("E6", "M1", auto="yes"),
}
LOOKING = """
ann: /status
ann: /status who:Ogre
ann: /log
bo: /recap
bo: ?/attack target:
bo: ?/attack who:Ogre with:
bo: ?/hp who:
bo: ?/creature edit who:Ogre key:ac value:
bo: /measure from:Mage to:Ogre
"""
PLAY = f"""
ann: /attack target:Ogre d20:12
ann: [Full attack]
bo: /attack target:Ogre with:longbow d20:20, 15
gm: [GM: change]
gm: [Hit]
gm: /attack who:Ogre target:Rogue
gm: /attack who:Goblin 1 target:Mage
gm: [Confirm]
gm: /area add spell:fireball at:E5 dc:14 damage:3d6 fire
gm: [Place]
ann: [Roll mine]
gm: /area add shape:burst feet:5 at:M2 save:Reflex dc:14 damage:2d6
gm: [Place]
gm: /turn next
gm: /move who:Ogre to:D1 action:move
ann: [Roll]
bo: /attack target:Goblin 2 with:longsword
bo: /hp who:Ogre change:-2d6 fire
bo: /roll dice:reflex who:Ogre
{LOOKING}
allow attach files
ann: /map
"""


def refused(messages):
    return [message.text for message in messages if message.text.startswith("🚫")]


async def twins_with(table, secrets, rules):
    twins = Twins(table, rules)
    await twins.set_up(f"deny attach files{FIGHT}", "\n".join(f"gm: {line}" for line in secrets))
    assert not refused(table.history)
    return twins


@pytest.mark.parametrize("secret", SECRETS)
async def test_a_fight_reads_the_same_whatever_the_secret(table, secret):
    twins = await twins_with(
        table, SECRETS[secret], ruleset_of(list(SECRETS).index(secret) + SEEDS)
    )
    for line in filter(None, PLAY.splitlines()):
        assert await twins.compare(line)
    log = (await table.play("ann: /log")).text
    assert "Rogue hits Ogre" in log
    assert any(message.files for message in table.history)


AT_RANDOM = [
    *("/attack who:{who} target:{other}", "/attack who:{who} target:{other} full:true"),
    *("/attack who:{who} target:{other} with:{weapon}", "/attack who:{who} done:true"),
    *("/move who:{who} to:{other}", "/preview who:{who} to:{other} action:charge"),
    *("/move who:{who} to:{to} action:move", "/act who:{who} action:{act}"),
    *("/hp who:{other} change:-{several}", "/turn done who:{who}", "/turn next", "/turn next"),
    "/area add spell:fireball at:{square} dc:14 damage:2d6 fire who:{who}",
    "/creature condition who:{who} condition:{condition} rounds:1",
    *(line.partition(": ")[2] for line in LOOKING.strip().splitlines()),
]
PLAYERS = {"other": ["Ogre", "Goblin 1", "Goblin 2"], "weapon": ["longsword", "longbow"]}
SPEAKERS = {
    "gm": {"who": PLAYERS["other"], "other": ["Rogue", "Mage"], "weapon": ["club", "sling"]},
    "ann": PLAYERS | {"who": ["Rogue"]},
    "bo": PLAYERS | {"who": ["Mage"]},
}
SQUARES = {"square": lines.squares("BCDEFGHI", range(2, 8))}


@pytest.mark.parametrize("seed", range(SEEDS) or [3])
async def test_a_random_fight_reads_the_same_whatever_the_secret(table, seed):
    rng = random.Random(seed)
    twins = await twins_with(table, list(SECRETS.values())[seed % len(SECRETS)], ruleset_of(seed))
    for _ in range(100 if SEEDS else 30):
        speaker, pair = rng.choice(list(SPEAKERS)), (None, None)
        words = words_of(twins.game) | SPEAKERS[speaker] | SQUARES
        line = lines.filled(rng.choice(AT_RANDOM), rng, words)
        if twins.offered and rng.random() < 0.6:
            pair = twins.offered.pop()
            speaker, labels = pair[0].to or speaker, pair[0].buttons
            wanted = [label for label in labels if label in ("Confirm", "Place", "Roll")]
            line = f"[{rng.choice(wanted or labels)}]"
        if line == "[Overrule]":
            continue  # The GM is asked again if that meets a secret, and the tables part.
        if not await twins.compare(f"{speaker}: {line}", pair):
            break


SCENES = {
    "how a foe's total is made up": (
        edits("Ogre", weapons="club +6 (1d6+2), sling +2 (1d4-1)", feats="Point-Blank Shot"),
        "gm: /attack who:Ogre target:Mage with:sling d20:20, 1 damage:+1",
    ),
    "a foe's dodge as it moves": (
        edits("Ogre", feats="Mobility"),
        "gm: /move who:Ogre to:G2 action:move\nann: [Roll]",
    ),
    "how clumsy a helpless foe was": (
        edits("Ogre", dexterity=4),
        "gm: /creature condition who:Ogre condition:paralyzed\nann: /attack target:Ogre",
    ),
    "a miss by much or by little": (
        edits("Ogre", ac=60),
        "ann: /attack target:Ogre hit:-40 d20:19\ngm: [GM: change]\ngm: [Critical]",
    ),
    "how far a foe is from dropping": (
        edits("Ogre", max_hp=800, dr="10/-"),
        "ann: /attack target:Ogre damage:+500 d20:10\nbo: /hp who:Ogre change:-2000\ngm: /undo",
    ),
    "a foe's effects": (
        ["/effect add who:Ogre name:Stone change:ac +3 natural armor, will +4, speed +10 rounds:1"],
        "ann: /attack target:Ogre d20:12\ngm: /turn next\nbo: ?/effect remove name:",
    ),
    "how easily a foe is held": (
        edits("Ogre", cmd=12, feats="Improved Grapple"),
        "gm: /creature condition who:Ogre condition:paralyzed\nann: /attack maneuver:grapple",
    ),
    "a hidden foe where a friend grows, or a summons comes": (
        lurking("I5", "F3"),
        "bo: /cast spell:enlarge person\nann: /summon name:Dog at:F3 rounds:1\nann: [Confirm]",
    ),
    "a hidden foe that lets a mover pass": (
        lurking("B3", auto="yes"),
        "ann: /move to:C6 action:withdraw\ngm: /turn next\nann: /move to:C5 C4 C3 C2 action:move\n"
        "ann: [Confirm]",
    ),
    "a hidden foe that an area kills": (
        [*lurking("M1"), "/hp who:Spy 1 change:-19"],
        "bo: /area add shape:burst feet:5 at:M2 damage:5d6 fire\nbo: [Place]",
    ),
    "a hidden friend of the archer beside its target": (
        lurking("H5"),
        "gm: /attack who:Ogre target:Mage with:sling",
    ),
}


@pytest.mark.parametrize("name", SCENES)
async def test_a_blow_does_not_tell(table, name):
    secrets, script = SCENES[name]
    twins, start = await twins_with(table, secrets, ruleset_for(script)), len(table.history)
    for line in script.splitlines():
        assert await twins.compare(line)
    assert not refused(table.history[start:])
    for line in ("ann: /status", "ann: /log", "bo: /recap"):
        assert await twins.compare(line)
