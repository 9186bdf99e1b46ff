"""What a preview shows is what confirming it does, on seeded random boards."""

from random import Random

import pytest

from bot.rules.movement.range import within_range
from bot.table.commands.act import Preview
from bot.table.commands.map import ShowMap
from bot.table.commands.move.suggestions import suggestions
from bot.table.commands.move.typed import Move
from tests.rules.refereed import refereed
from tests.rules.scenes import random_fight

SURE = dict.fromkeys(("acrobatics", "climb", "swim", "fly"), 100)
OPTIONS = [{}, {"action": "withdraw"}, {"action": "tumble"}, {"mode": "fly"}, {"mode": "burrow"}]
MOVERS = [{}, {"size": "large"}, {"size": "huge"}, {"fly": 30, "speed": 0}, {"swim": 30}]


def gist(record):
    checks = [(check.step, check.skill, check.dc) for check in record.checks]
    return record.action, record.steps, [(each.by, each.steps) for each in record.attacks], checks


@pytest.mark.parametrize("options", OPTIONS, ids=str)
async def test_a_preview_equals_the_move_made(options, tmp_path):
    compared = 0
    async with refereed(tmp_path) as table:
        for seed in range(15):
            dice = Random(seed)
            encounter = random_fight(dice, 8, 7, others=4, fly=30, burrow=20, skills=SURE)
            squares = sorted(within_range(encounter, encounter.creatures[0])) or ["A1"]
            await table.start(encounter)
            move = Move(who="Hero", to=str(dice.choice(squares)), preview=True, **options)
            preview = (await table.handle(move)).outcome.answer
            assert (await table.fight()).revision == 1
            if not isinstance(preview, Preview):
                continue
            await table.handle(next(o.command for o in preview.buttons if o.label == "Confirm"))
            after, [shown] = await table.encounter(), preview.records
            assert gist(after.records[-1]) == gist(shown)
            [foreseen] = preview.after.values()
            assert after.creatures[0].footprint == foreseen.creatures[0].footprint
            assert after.creatures[0].turn.used == foreseen.creatures[0].turn.used
            compared += 1
    assert compared >= 8


def outline(record):
    """A move as an overlay describes it."""
    risky = bool(record.attacks or record.checks)
    return record.feet, record.turn_after().used > 1, not risky, record.row.sole_move


@pytest.mark.parametrize("seed", [*range(len(MOVERS) * 2), 38, 107])
async def test_an_overlay_a_suggestion_and_the_move_agree(seed, tmp_path):
    dice = Random(seed)
    encounter = random_fight(dice, 8, 7, others=4, skills=SURE, **MOVERS[seed % len(MOVERS)])
    async with refereed(tmp_path) as table:
        await table.start(encounter)
        shown = (await table.handle(ShowMap(show="range", who="Hero"))).outcome.answer.reached
        for square in shown:
            move, reach = Move(who="Hero", to=str(square)), shown[square]
            suggested = suggestions(await table.sit(), move)[0].ruling
            preview = (await table.handle(move.but(preview=True))).outcome.answer
            assert gist(preview.records[0]) == gist(suggested)
            feet, *kind = outline(suggested)
            assert kind == [reach.double, reach.safe, reach.step], square
            # Among risky routes, the router pays more feet for fewer attacks.
            assert feet == reach.feet if reach.safe else feet >= reach.feet, square
        if shown:
            await table.handle(next(o.command for o in preview.buttons if o.label == "Confirm"))
            assert gist((await table.encounter()).records[-1]) == gist(suggested)
