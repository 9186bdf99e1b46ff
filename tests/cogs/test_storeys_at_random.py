"""Random play over several storeys. `FIVEFOOT_SEEDS=200` hunts for longer."""

import os
import random

import pytest

from tests.cogs import lines
from tests.cogs.test_random_play import check_it_reads_back
from tests.cogs.test_twin_tables import Twins

SEEDS = range(int(os.environ.get("FIVEFOOT_SEEDS", "2")))
HOUSE = """gm: /encounter start size:12x9
gm: /creature add name:Rogue at:C4 owner:ann hp:30 weapons:sword +9 (1d4); bow +9 (1d4)
gm: /creature add name:Mage at:D2 owner:bo hp:30
gm: /creature add name:Pony at:A4 size:large owner:ann
gm: /creature add name:Goblin at:F5 count:2 hp:30 ac:10 weapons:club +9 (1d4)
gm: /storey add name:Loft size:6x6
gm: /terrain stairs at:B2 storey:Ground to:D4
gm: /terrain stairs at:E5 storey:Ground to:E2
gm: /terrain floor squares:F1:F2 feet:10
gm: /creature add name:Orc at:C2 hp:30 ac:10 weapons:club +9 (1d4)
"""
CELLAR = """gm: /storey add name:Cellar size:16x4
gm: /creature add name:Spy at:{square}
gm: /area add squares:B2:C3 effect:hazard name:Oil rounds:2
gm: [Place]
gm: /terrain light level:dark
gm: /storey show name:Loft"""
NAMES = ["Rogue", "Mage", "Pony", "Goblin 1", "Goblin 2", "Orc"]
WORDS = {
    **dict.fromkeys(("who", "other"), NAMES),
    "group": ["Goblin*", "Goblin 1, Orc"],
    "square": lines.squares("ABCDEF", range(1, 7)),
    "name": ["Rat"],
    "user": ["ann", "bo"],
    "board": ["8x8", "13x10"],
}
MODES = [
    "gm: /turn order kind:initiative",
    "gm: /encounter sight on:true\ngm: /turn order kind:explore",
    "gm: /encounter sight on:true\ngm: /turn fight",
    "ann: /act who:Rogue action:quick mount",
]
KINDS = [lines.MOVES, lines.STOREYS, lines.STOREYS, lines.CHANGES, lines.TRICKS, lines.QUESTIONS]


def storeys_of(fight):
    return {creature.id: fight.storey_of(creature) for creature in fight.creatures}


@pytest.mark.parametrize("seed", SEEDS)
async def test_nothing_breaks_and_only_stairs_or_a_gm_change_a_storey(table, seed):
    rng = random.Random(seed)
    await table.play(f"{HOUSE}{MODES[seed % len(MODES)]}")
    for number in range(120):
        if number == 20:
            await table.play("deny attach files")  # Pictures are most of the cost.
        speaker, before = rng.choice(["gm", "gm", "gm", "ann"]), await table.encounter()
        offered = [each for each in table.history[-rng.choice([2, 2, 30]) :] if each.buttons]
        if offered and rng.random() < 0.4:
            message = rng.choice(offered)
            label = "Confirm" if "Confirm" in message.buttons else rng.choice(message.buttons)
            print(line := f"{message.to or speaker}: [{label}]")
            await table.click(message.to or speaker, message, label)
        else:
            kind = rng.choice([*KINDS, lines.CAMPAIGN] if number > 90 else KINDS)
            print(line := f"{speaker}: {lines.filled(rng.choice(kind), rng, WORDS)}")
            await table.play(line)
        await check_it_reads_back(table)
        after = await table.encounter()
        for creature in after.creatures:
            assert after.with_focus_on(creature).board.holds(creature.footprint)
        if not any(word in line for word in ("[", "/move", "/attack", "storey", "/undo", " next ")):
            assert storeys_of(before).items() & storeys_of(after).items() == {
                pair for pair in storeys_of(after).items() if pair[0] in before.by_id
            }


@pytest.mark.parametrize("seed", SEEDS)
async def test_players_receive_the_same_with_and_without_a_secret_storey(table, seed):
    rng, twins = random.Random(seed), Twins(table)
    await twins.set_up(HOUSE, lines.filled(CELLAR, rng, WORDS), MODES[seed % 2])
    for _ in range(50):
        speaker = rng.choice(["gm", "ann", "bo"])
        if twins.offered and rng.random() < 0.35:
            pair = twins.offered[-1]
            label = "Confirm" if "Confirm" in pair[0].buttons else rng.choice(pair[0].buttons)
            going = await twins.compare(f"{pair[0].to or speaker}: [{label}]", pair)
        else:
            kind = rng.choice([lines.MOVES, lines.STOREYS, lines.QUESTIONS])
            storeys = {"storey": ["Ground", "Loft", *["Cellar"] * (speaker != "gm")]}
            line = lines.filled(rng.choice(kind), rng, WORDS | storeys)
            going = line.startswith("/undo") or await twins.compare(f"{speaker}: {line}")
        if not going:
            break
