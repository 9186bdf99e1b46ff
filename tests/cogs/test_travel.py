import io
import re

import pytest
from PIL import Image

from bot.present.narration import narrate
from bot.table.referee import Referee
from tests.travel_cases import check_travel

PAGE = {
    15: ("1.5", "12", "3", "24"),
    20: ("2", "16", "4", "32"),
    30: ("3", "24", "6", "48"),
    40: ("4", "32", "8", "64"),
    50: ("5", "40", "10", "80"),
}
"""The Movement And Position page's table: mph and miles a day, at normal pace and at a hustle."""
ROUTE = "12, 8 forest road horse, 5 mountains"
PARTY = """
gm: /encounter start size:12x10
gm: /creature add name:Ranger at:A1 side:party speed:30
gm: /creature add name:Tordek at:A2 side:party speed:20
gm: /creature add name:Spy at:A3 side:party speed:15 hidden:true
gm: /creature add name:Ooze at:H8 side:foes speed:10
"""


async def ask(table, command, speaker="player"):
    """The text of a reply, which must be private, without its bold."""
    replies = await table.play(f"{speaker}: {command}")
    assert not replies.public
    return replies.text.replace("**", "")


async def test_with_nothing_given_it_shows_the_pages_table(table):
    rows = re.findall(r"(?m)^(\d+) ft +(\S+) +(\S+) +(\S+) +(\S+)$", await ask(table, "/travel"))
    assert {int(speed): tuple(figures) for speed, *figures in rows} == PAGE


async def test_each_speed_of_the_page_has_its_three_paces(table):
    for speed, (mph, day, hustle, hustled_day) in PAGE.items():
        text = await ask(table, f"/travel speed:{speed}")
        assert f"Normal {mph} mph · {day} miles a day" in text
        assert f"Hustle {hustle} mph · {hustled_day} miles a day" in text
        assert f"Run {speed * 4 // 10} mph · not sustainable" in text
        assert "DC 10" in text
        assert "Niche d20 rules · Assumed: plains, road, 8 hours a day" in text


async def test_mounts_and_vehicles(table):
    for name, mph, day in [
        ("horse", 5, 40),
        ("loaded horse", 3.5, 28),
        ("pony", 4, 32),
        ("loaded riding dog", 3, 24),
        ("cart", 2, 16),
        ("raft", 0.5, 5),
        ("keelboat", 1, 10),
        ("rowboat", 1.5, 15),
        ("sailing ship", 2, 48),
        ("warship", 2.5, 60),
        ("longship", 3, 72),
        ("galley", 4, 96),
    ]:
        assert f"Normal {mph} mph · {day} miles a day" in await ask(table, f"/travel speed:{name}")


async def test_times_and_distances(table):
    for options, expected in [
        ("speed:halfling heavy armor", "20 ft → 15 ft (heavy armor)"),
        ("speed:20 country:mountains miles:20", "20 miles: 2 days 4 hours"),
        ("speed:30 miles:20 km", "12.43 miles (20 km): 4 h 9 min"),
        ("speed:30 km:true", "3 mph (4.83 km/h) · 24 miles (38.62 km) a day"),
        ("speed:30 country:swamp hours:3 days", "3 days: 36 miles"),
        ("speed:galley country:swamp hours:20", "20 hours: 80 miles\n-# "),
        ("speed:30 country:jungle way:road rules:pathfinder", "2.25 mph · 18 miles a day"),
        ("miles:30 hours:8", "That is 6 miles short."),
        ("miles:30", "Assumed: speed 30 ft, normal pace, plains, road"),
        ("pace:run miles:1", "40 checks in a row"),
    ]:
        assert expected in await ask(table, f"/travel {options}")


async def test_a_forced_march_lists_its_checks(table):
    text = await ask(table, "/travel speed:30 hours:10 con:+2")
    assert "10 hours: 30 miles" in text
    assert "Hour 9: DC 12 · 55% pass\nHour 10: DC 14 · 45% pass" in text
    assert "Expect 3.5 nonlethal" in text


async def test_a_hustle_gives_each_dc_and_its_odds(table):
    text = await ask(table, "/travel speed:30 pace:hustle con:2")
    assert re.findall(r"Hour \d: DC (\d+)", text) == [str(dc) for dc in range(10, 18)]
    assert "Hour 2: DC 11 · 39% to last" in text
    assert "31.31 miles in 8 hours\n3.49 nonlethal" in text


async def test_a_pathfinder_hustle_gives_each_hours_damage(table):
    text = await ask(table, "/travel speed:30 pace:hustle rules:pathfinder")
    assert " ".join(re.findall(r"Hour \d: (\d+)", text)) == "0 1 2 4 8 16 32 64"
    assert "DC" not in text
    assert "miles a day" not in text


async def test_a_day_is_rolled_once_in_public_even_after_a_restart(table):
    await table.play("player: /travel speed:30 pace:hustle con:2\nrestart")
    text = (await table.play("player: [Roll the day]")).public.text
    checks = [(int(total), int(dc)) for total, dc in re.findall(r"= (\d+) vs DC (\d+)", text)]
    assert [dc for _, dc in checks] == list(range(10, 10 + len(checks)))
    assert [total >= dc for total, dc in checks] == [True] * (len(checks) - 1) + [False]
    assert f"**{24 + 3 * len(checks)} miles** in 8 hours" in text
    assert not (await table.play("player: again")).public


async def test_a_posted_answer_is_the_same_and_anyone_can_roll_it(table):
    private = await table.play("player: /travel pace:hustle")
    posted = (await table.play("player: [Post]")).public
    assert posted.text == private.text
    assert posted.buttons == ["Roll the day (Con +0)"]
    assert "Hour 8" in (await table.play("gm: [Roll the day (Con +0)]")).public.text


async def test_it_follows_the_channels_rules_unless_told_otherwise(table):
    await table.play("gm: /encounter start size:12x10 rules:pathfinder")
    assert "0.75 mph" in await ask(table, "/travel speed:30 country:jungle")
    assert "1.5 mph · 12" in await ask(table, "/travel speed:30 country:jungle rules:niche")


async def test_the_party_goes_at_the_pace_of_the_slowest_who_is_seen(table):
    await table.play(PARTY)
    seen = await ask(table, "/travel speed:party")
    assert "Slowed by Tordek.\nNormal 2 mph" in seen
    assert "Slowed by Spy" in await ask(table, "/travel speed:party", "gm")
    assert (await table.play("gm: [Post]")).public.text.replace("**", "") == seen

    await table.play("gm: /travel speed:party pace:hustle")
    rolled = (await table.play("gm: [Roll the day (Con +0)]")).public.text
    assert "Tordek" in rolled
    assert "Spy" not in rolled


async def test_a_journey_has_legs_camps_an_arrival_and_a_chart(table):
    replies = await table.play(f"player: /journey legs:{ROUTE} con:2")
    text = replies.private.text.replace("**", "")
    for expected in (
        "25 miles: arrive on day 2, after 2 h 32 min",
        "Leg 1 12 miles · 4 hours",
        "Leg 2 8 miles · 3 h 12 min",
        "Leg 3 5 miles · 3 h 20 min",
        "Camp at mile 21.2, 1.2 miles into leg 3",
        "Saves 1 day: arrive on day 1, after 10 h 32 min",
        "Risks 3 checks: DC 12, 14, 16",
        "8.7% pass them all",
        "plains (leg 1), road (leg 1), trackless (leg 3)",
    ):
        assert expected in text
    (chart,) = replies.files
    assert Image.open(io.BytesIO(chart.data)).width == 800
    assert "3 legs, with 1 camp" in chart.alt
    assert (await table.play("player: [Post]")).public.files == [chart]


async def test_a_journey_takes_the_options_of_travel(table):
    for options, expected in [
        ("legs:12, 12 hills country:swamp", "arrive on day 2, after 4 hours"),
        ("legs:10, 3 on foot speed:horse", "arrive on day 1, after 3 hours"),
        ("legs:12 swamp miles:36", "Leg 2 24 miles"),
        ("legs:60 hours:10", "This plan is a forced march\nRisks 4 checks"),
        ("legs:48 pace:hustle con:2", "At the average pace, arrive on day 2"),
        ("legs:54 pace:hustle rules:pathfinder", "Day 1 27 miles"),
        ("legs:20 km", "(20 km): arrive on day 1"),
        ("legs:100 galley", "A forced march would not save a day."),
        ("miles:2400", "Days 1–99 24 miles each"),
    ]:
        assert expected in await ask(table, f"/journey {options}")


async def test_a_longer_day_comes_before_a_forced_march(table):
    text = await ask(table, "/journey legs:10, 10 forest, 10 hours:6")
    assert "Longer days, up to 7 hours a day\nSaves 1 day" in text
    assert text.index("Longer days") < text.index("Forced march, up to 14 hours a day")


async def test_heavy_armor_runs_at_three_times(table):
    text = await ask(table, "/travel speed:human heavy armor pace:run")
    assert "Run 6 mph" in text
    assert "×3 normal pace" in text


async def test_a_flier_keeps_up_with_the_party(table):
    await table.play(
        """
        gm: /encounter start size:10x10
        gm: /creature add name:Rogue at:A1 owner:player
        gm: /creature add name:Owl at:A5 owner:player speed:10
        gm: /creature edit who:Owl key:fly value:60
        """
    )
    text = await ask(table, "/travel speed:party")
    assert "Normal 3 mph" in text
    assert "Flying, so not slowed by the country: Owl (60 ft)." in text


async def test_a_mount_fails_every_forced_march(table):
    for command, expected in [
        ("/travel speed:horse hours:10 con:9", "fails every check: 2d6 nonlethal in all (about 7)"),
        ("/travel speed:horse pace:hustle rules:pathfinder", "Lethal damage"),
        ("/journey legs:27, 10 horse hours:11", "1 check: DC 12\nA mount fails every check: 2d6"),
        ("/travel speed:horse hours:10 con:30 rules:pathfinder", "2d6 lethal"),
    ]:
        assert expected in await ask(table, command)
    rolled = (await table.play("player: [Roll the day]")).public.text
    assert len(re.findall(r"a mount always fails ❌ [1-6] lethal", rolled)) == 2


async def test_bad_input_is_told_what_is_accepted(table):
    for command, accepted in [
        ("/travel country:lava", "plains, desert, forest"),
        ("/travel way:river", "highway, road or trackless"),
        ("/travel pace:gallop", "normal, hustle or run"),
        ("/travel rules:gurps", "pathfinder"),
        ("/travel speed:0", "1 to 1,000"),
        ("/travel speed:-30", "1 to 1,000"),
        ("/travel speed:party", "List its members"),
        ("/travel speed:raft pace:hustle", "Leave pace out"),
        ("/travel miles:-3", "0.01 to 25,000 miles"),
        ("/travel miles:99999999", "0.01 to 25,000 miles"),
        ("/travel hours:25", "up to 24 hours"),
        ("/travel hours:2 days 9 hours", "A travel day is 8 hours"),
        ("/travel hours:2 days pace:run", "Give hours"),
        ("/travel con:high", "modifier from -5"),
        ("/journey", ROUTE),
        ("/journey legs:12, 8 lava", "Leg 2: I cannot place “lava”"),
        ("/journey legs:12 8 forest", "commas between legs"),
        ("/journey legs:5,100 ship,20", "Write 5100 for one, or “5, 100” with a space for two"),
        ("/travel speed:2 horse", "a count or a speed"),
        ("/journey legs:12, -5", "a distance above 0"),
        ("/journey legs:12 pace:run", "normal or hustle"),
        ("/journey legs:12 miles:5", "Leave miles out"),
        ("/journey legs:12 hours:2 days", "how long each day lasts"),
        ("/journey legs:20000", "more than 365 days"),
    ]:
        text = await ask(table, command)
        assert text.startswith("🚫"), command
        assert accepted in text


async def test_autocomplete(table):
    assert await table.suggest("player: /travel country:sw") == ["swamp"]
    assert await table.suggest("player: /journey speed:35") == ["35"]
    assert (await table.suggest("player: /travel speed:hor"))[:2] == ["horse", "loaded horse"]
    assert "party" not in await table.suggest("player: /travel speed:par")
    await table.play("gm: /encounter start size:12x10")
    assert "party" in await table.suggest("player: /travel speed:par")


@pytest.mark.parametrize("case", [{"speed": 30, "mph": 4}, {"speed": 30, "mph": 3, "knots": 1}])
async def test_a_wrong_or_misspelt_case_fails(table, case):
    with pytest.raises(AssertionError):
        await check_travel(case, "niche", Referee(table.store, narrate))


async def test_a_rider_goes_at_the_speed_of_its_mount(table):
    await table.play("""
        gm: /encounter start size:12x10 rules:pathfinder
        ann: /creature add name:Knight at:B2 armor:heavy
        ann: /creature add name:Horse at:C2 size:large speed:50 reach:5
        ann: /act who:Knight action:mount
        gm: /creature edit who:Horse key:side value:neutral""")
    text = await ask(table, "/travel speed:party miles:30")
    assert "Knight on Horse" in text
    assert "6 hours" in text
    assert "A mount fails every check" in await ask(table, "/travel speed:party hours:9")
    assert "20 ft" in await ask(table, "/journey speed:party legs:5, 2 on foot")
    await table.play("bo: /creature add name:Page at:A1")
    assert "Slowed by Page" in await ask(table, "/travel speed:party")


async def test_a_hustle_without_a_stop_costs_each_of_its_hours(table):
    text = await ask(table, "/travel speed:30 miles:54 pace:hustle rules:pathfinder")
    assert "Hour 9: 128 · 255 in all" in text
    assert "Hour 10" not in text
    text = await ask(table, "/travel speed:30 miles:900 pace:hustle rules:pathfinder con:2")
    assert "Hour 24" in text
    assert "Hour 25" not in text
    assert "Each further hour" in text
