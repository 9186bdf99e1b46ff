"""Runs one `[[travel]]` entry of the worked cases."""

from fractions import Fraction

from bot.present.post import render
from bot.table.command import Caller
from bot.table.commands.travel import Estimate, Travel

GIVEN = ("speed", "pace", "country", "way", "con", "miles")
EXPECTED = ("mph", "per_day", "hours", "expected_miles")


async def check_travel(case: dict, rules_name: str, referee) -> None:
    """Each expectation is checked against the exact figure, and against the reply's text."""
    unknown = case.keys() - {"rules", *GIVEN, *EXPECTED}
    assert not unknown, f"unknown keys: {sorted(unknown)}"
    assert case.keys() & set(EXPECTED), "the case expects nothing"

    options = {key: str(case[key]) for key in GIVEN if key in case}
    verdict = await referee.handle(Caller(1, 1, 1), Travel(rules=rules_name, **options))
    answer = verdict.outcome.answer
    assert isinstance(answer, Estimate), answer
    trip, text = answer.trip, render(answer).text.replace("**", "")
    pace_line = next(line for line in text.splitlines() if line.startswith(trip.pace.capitalize()))

    if "mph" in case:
        assert trip.mph(trip.pace) == Fraction(str(case["mph"]))
        assert f" {case['mph']:g} mph" in pace_line
    if "per_day" in case:
        assert trip.per_day(trip.pace) == Fraction(str(case["per_day"]))
        assert f" {case['per_day']:g} miles a day" in pace_line
    if "hours" in case:
        assert trip.hours_for(trip.miles) == Fraction(str(case["hours"]))
        assert f" {case['hours']:g} hour" in text
    if "expected_miles" in case:
        assert f"expect:\n{case['expected_miles']:g} miles in 8 hours" in text
