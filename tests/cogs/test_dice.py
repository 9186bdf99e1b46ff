"""`/roll` and `/hp`."""

import itertools
import re
from collections import Counter

import pytest

from bot.table.command import Caller
from bot.table.commands.roll import RollDice
from bot.table.context import TableContext
from tests.cogs.test_health import SCENE, edit

FIGHT = SCENE.format(hp=20)


async def figures(table, field="hp"):
    return [getattr(creature, field) for creature in (await table.encounter()).creatures]


def numbers(text):
    """The total of a roll, and its parts."""
    total, parts = re.search(r"\*\*(-?\d+)\*\* \((.*)\)", text).groups()
    return int(total), [int(part) for part in re.findall(r"-?\d+", parts.replace(" - ", " -"))]


class TestRoll:
    # The limits are chi-square's at p = 0.001, for 10, 19 and 8 degrees of freedom.
    @pytest.mark.parametrize(
        ("dice", "parts", "limit"),
        [
            ("2d6+3", (range(1, 7), range(1, 7), [3]), 29.59),
            ("1d20", (range(1, 21),), 43.82),
            ("d6-1d4", (range(1, 7), range(-4, 0)), 26.12),
        ],
    )
    async def test_totals_have_their_exact_odds(self, table, dice, parts, limit):
        odds, times = Counter(map(sum, itertools.product(*parts))), 1500
        seat, seen = TableContext(Caller(1, 1, 1), None, table.store, table.dice), Counter()
        for _ in range(times):
            [roll] = (await RollDice(dice=dice).run(seat)).posted.rolls
            seen[roll.total] += 1
        expected = {total: times * ways / odds.total() for total, ways in odds.items()}
        assert seen.keys() == expected.keys()
        assert sum((seen[total] - n) ** 2 / n for total, n in expected.items()) < limit

    async def test_it_is_public_with_no_encounter_and_shows_a_few_faces(self, table):
        text = (await table.play("ann: /roll dice:2D6 + 3")).public.text
        total, parts = numbers(text)
        assert text.startswith("🎲 @ann rolls 2d6+3: ")
        assert (total, len(parts), parts[-1]) == (sum(parts), 3, 3)
        assert "(" not in (await table.play("ann: /roll dice:40d6")).public.text
        assert "without an encounter" in (await table.play("ann: /roll dice:will")).private.text

    async def test_it_is_logged_and_undo_passes_over_it(self, table):
        await table.play(f"{FIGHT}\ngm: /hp who:Mira change:-5")
        total, _ = numbers((await table.play("ann: /roll dice:2d6")).text)
        await table.play("gm: /roll dice:1d20\nrestart\ngm: /undo")
        assert (await figures(table))[0] == 22
        assert f"@ann: Rolled 2d6: {total} (" in (await table.play("bo: /log")).text

    async def test_a_save_or_a_skill_has_its_bonus_and_conditions(self, table):
        await table.play(FIGHT)
        await edit(table, "Mira", ref=6, acrobatics=9)
        assert await table.suggest("ann: /roll dice:") == ["reflex", "acrobatics", "1d20"]
        assert await table.suggest("ann: /roll dice:1d2") == ["1d2"]
        await table.play("ann: /creature condition condition:shaken")
        for dice, added in (("Reflex save", [4]), ("ref -1", [4, -1]), ("acrobatics+2", [9, 2])):
            total, parts = numbers((await table.play(f"ann: /roll dice:{dice}")).public.text)
            assert (total, parts[1:]) == (sum(parts), added)

    @pytest.mark.parametrize("dice", ["will", "1d20+37"])
    async def test_players_get_only_the_total_of_a_foe_and_nothing_of_the_unseen(self, table, dice):
        await table.play(f"{FIGHT}\ngm: /creature hide who:Goblin 3")
        await edit(table, "Goblin*", will=37)
        replies = await table.play(f"gm: /roll dice:{dice} who:Goblin*")
        assert replies.private.text.count("+ 37)") == 3
        total = r"🎲 \*\*Goblin [12]\*\* rolls( Will:)? \*\*\d+\*\*\n?"
        assert re.fullmatch(f"({total}){{2}}", replies.public.text)
        assert replies[0].to == "gm"  # So the public post does not show the options.
        assert not re.search(r"\+ ?37|Goblin 3 rolls", (await table.play("ann: /log")).text)
        assert await table.suggest("ann: /roll who:Goblin 1 dice:") == ["1d20"]

    async def test_only_a_gm_rolls_in_secret(self, table):
        await table.play(FIGHT)
        assert not (await table.play("gm: /roll dice:3d8 secret:true")).seen_by("ann")
        assert "3d8" in (await table.play("gm: /log")).text
        assert "3d8" not in (await table.play("ann: /log")).text
        assert "Only a GM" in (await table.play("ann: /roll dice:3d8 secret:true")).private.text

    async def test_a_draft_keeps_its_rolls_to_itself(self, table):
        await table.play("gm: /encounter start size:5x5 draft:true")
        assert not (await table.play("gm: /roll dice:3d8")).seen_by("ann")
        assert (await table.play("ann: /roll dice:1d4")).public


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("/roll dice:2d", "can't read"),
        ("/roll dice:7", "no dice"),
        ("/roll dice:101d6", "at most 100"),
        ("/roll dice:reflx", "do you mean reflex"),
        ("/roll dice:cooking", "1d20+5"),
        ("/roll dice:fort", "no Fortitude bonus on file"),
        ("/roll dice:1d20 who:Goblin 1", "not yours"),
        ("/hp change:lots", "can't read"),
        ("/hp change:--5", "can't read"),
        ("/hp change:-0", "nothing"),
        ("/hp change:-5 temporary", "+5 temporary"),
        ("/hp change:-5 fier", "do you mean fire"),
        ("/hp change:-5 who:Mira, Nobody", "no creature"),
    ],
)
async def test_bad_input_is_refused_in_private_and_changes_nothing(table, line, says):
    await table.play(FIGHT)
    before, replies = await table.fight(), await table.play(f"ann: {line}")
    assert says in replies.private.text
    assert not replies.public
    assert await table.fight() == before


class TestHp:
    async def test_each_kind_of_change(self, table):
        await table.play(FIGHT)
        await edit(table, "Mira", resist="fire 10")
        for change, after in (
            ("−14", (8, 0, 0)),
            ("+2d1+3", (13, 0, 0)),
            ("- 2d1+3", (8, 0, 0)),
            ("heal 100", (22, 0, 0)),
            ("12d1 fire", (20, 0, 0)),
            ("-5 nonlethal", (20, 5, 0)),
            ("+5 temporary", (20, 5, 5)),
            ("7 temp hp", (20, 5, 7)),
            ("8 damage", (19, 5, 0)),
        ):
            assert "Mira" in (await table.play(f"ann: /hp change:{change}")).public.text
            mira = (await table.encounter()).creatures[0]
            assert (mira.hp, mira.nonlethal, mira.temp_hp) == after, change
        await table.play("ann: /hp change:+3 temp")
        assert "19/22 hp, 3 temporary, 5 nonlethal" in (await table.play("ann: /status")).text

    @pytest.mark.parametrize("change", ["4", "+4 fire"])
    @pytest.mark.parametrize(("button", "left"), [("Damage", 8), ("Healing", 16)])
    async def test_one_that_could_go_either_way_is_asked_about(self, table, change, button, left):
        await table.play(f"{FIGHT}\nann: /hp change:-10")
        asked = await table.play(f"ann: /hp change:{change}")
        assert asked.private.buttons == ["Damage", "Healing"]
        assert (await table.play(f"ann: [{button}]\nann: again")).public
        assert (await figures(table))[0] == left

    async def test_a_player_hurts_the_living_whom_they_see_with_one_roll(self, table):
        await table.play(f"{FIGHT}\ngm: /creature add name:Goblin Spy at:H7 hidden:true")
        await table.play("gm: /hp who:Goblin 1 change:-30")
        replies = await table.play("ann: /hp who:Goblin* change:-3d6")
        assert not re.search("Spy|Goblin 1|/20", replies.seen_by("ann").text)
        mira, dead, second, third, spy = await figures(table, "wounds")
        assert (mira, dead, spy) == (0, 30, 0)
        assert 3 <= second == third <= 18
        assert "no creature" in (await table.play("ann: /hp who:Spy change:-1")).private.text

    async def test_only_a_gm_heals_the_dead(self, table):
        await table.play(f"{FIGHT}\nann: /hp who:Goblin 1 change:-21")
        assert "Only a GM" in (await table.play("ann: /hp who:Goblin 1 change:+9")).private.text
        await table.play("gm: /hp who:Goblin 1 change:+9")
        assert not any(await figures(table, "dead"))

    async def test_a_hidden_creatures_wounds_are_secret(self, table):
        await table.play(f"{FIGHT}\ngm: /creature hide who:Goblin 3")
        assert not (await table.play("gm: /hp who:Goblin 3 change:-5")).seen_by("ann")

    async def test_a_players_undo_does_not_take_back_the_move_before_it_unasked(self, table):
        await table.play(f"{FIGHT}\nann: /move to:A2\nann: /hp who:Goblin 1 change:-5")
        refused = await table.play("ann: /roll dice:1d4\nann: /undo")
        assert "Only a GM can undo a change of hit points" in refused.private.text
        assert str((await figures(table, "at"))[0]) == "A2"
        await table.play("ann: [Take back Mira's action]")
        assert str((await figures(table, "at"))[0]) == "B2"
        assert (await figures(table))[1] == 15

    async def test_a_gm_undoes_a_players_change(self, table):
        await table.play(f"{FIGHT}\nann: /hp who:Goblin 1 change:-25\ngm: /undo\ngm: [Confirm]")
        assert await figures(table) == [22, 20, 20, 20]
        assert not any(await figures(table, "conditions"))
