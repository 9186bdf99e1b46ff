"""The answer to `/journey`: its legs, its days, and what a forced march would do."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from bot.present.post import Post, escape, in_rows, render, small
from bot.present.travel import setting
from bot.present.travel.chart import draw_strip
from bot.present.travel.figures import Units, dcs, duration, number, percent
from bot.rules.overland import exertion
from bot.rules.overland.itinerary import Day, Leg, Plan, Plans, Route
from bot.rules.overland.pace import MULTIPLES
from bot.rules.overland.travellers import USUAL_SPEED, at_speed
from bot.rules.words import counted
from bot.table.commands.travel import Asked, Itinerary

_DAYS_IN_FULL = 14
"""In a longer journey, days that are alike share their lines."""


def arrival(plan: Plan) -> str:
    return f"day {len(plan.days)}, after {duration(plan.days[-1].hours)}"


def _legs(route: Route, plan: Plan, units: Units) -> list[str]:
    lines = []
    for index, (miles, ground, traveller) in enumerate(route.legs):
        place = setting.place(traveller, ground, route.rules)
        rate = units.rate(mph := traveller.mph_over(ground, route.rules))
        if route.hustled and traveller.hustles:
            rate += f", or {units.rate(mph * MULTIPLES[route.pace])} at a hustle"
        lines.append(
            f"**Leg {index + 1}** {units.distance(miles)} · {duration(plan.hours_on(index))}"
        )
        lines.append(small(f"{place} · {escape(setting.who(traveller))} · {rate}"))
    return lines


def _camp(legs: Sequence[Leg], day: Day, units: Units) -> str:
    index = day.stretches[-1].leg
    leg, mile = legs[index], units.milestone(day.reached)
    if day.into_leg == leg.miles:
        return f"Camp at {mile}, the end of leg {index + 1}"
    verb = "Aboard" if leg.traveller.afloat else "Camp"
    return f"{verb} at {mile}, {units.distance(day.into_leg)} into leg {index + 1}"


def day_lines(legs: Sequence[Leg], plan: Plan, units: Units) -> list[str]:
    *camps, last = plan.days
    long, lines, first = len(camps) >= _DAYS_IN_FULL, [], 1
    for _, group in groupby(camps, lambda day: day.stretches if long else day.reached):
        *earlier, day = group
        if earlier:
            title = f"**Days {first}–{first + len(earlier)}** {units.distance(day.miles)} each"
        else:
            title = f"**Day {first}** {units.distance(day.miles)}"
        camp = _camp(legs, day, units)
        if earlier:
            camp += f", on night {first + len(earlier)}"
        lines += [f"{title} · {duration(day.hours)}", f"⛺ {camp}"]
        first += len(earlier) + 1
    lines.append(f"**Day {first}** {units.distance(last.miles)} · {duration(last.hours)}")
    return [*lines, f"🏁 Arrive at {units.milestone(last.reached)}"]


def _hustle(route: Route, plans: Plans) -> list[str]:
    if not exertion.hustle_is_checked(route.rules):
        harm = setting.harm(route.rules, all(leg.traveller.mounted for leg in route.legs))
        return [
            "**Hustle** only in each day's first hour, which is harmless.",
            small(f"More hours would deal 1, 2, 4, 8… {harm}, and fatigue."),
        ]
    longest = max(
        sum(each.hours for each in day.stretches if route.legs[each.leg].traveller.hustles)
        for day in plans.best.days
    )
    if not (checks := exertion.hustle_dcs(longest)):
        return ["**Hustle** Under an hour of it needs no check."]
    lines = ["**Hustle** The plan is the best case.", f"Constitution each hour: {dcs(checks)}"]
    if plans.likely and route.con is not None:
        risk = exertion.hustle_risk(checks, route.con)
        lines += [
            f"With Con {route.con:+}: {percent(risk.unhurt)} pass them all.",
            f"Expect {number(risk.damage)} nonlethal on such a day.",
            f"At the average pace, arrive on {arrival(plans.likely)}.",
        ]
    return [*lines, small(setting.HUSTLE_FAILURE)]


def _risk(route: Route, plan: Plan) -> list[str]:
    lines = []
    if checks := route.checks_on_foot(plan):
        lines.append(f"Risks {counted(len(checks), 'check')}: {dcs(sorted(set(checks)))}")
        if route.con is not None:
            risk = exertion.forced_risk(checks, route.con)
            lines.append(f"With Con {route.con:+}: {percent(risk.unhurt)} pass them all.")
            lines.append(f"Expect {number(risk.damage)} nonlethal in all.")
    if ridden := len(plan.forced_dcs) - len(checks):
        lines.append(setting.forced_mounts(route.rules, ridden))
    return lines


def _longer_days(route: Route, plans: Plans) -> list[str]:
    lines = []
    if plans.best.forced_dcs:
        lines += ["**This plan is a forced march**", *_risk(route, plans.best)]
    for plan in plans.longer:
        saved = counted(len(plans.best.days) - len(plan.days), "day")
        title = "Forced march" if plan.forced_dcs else "Longer days"
        lines += [
            f"**{title}**, up to {duration(plan.day)} a day",
            f"Saves {saved}: arrive on {arrival(plan)}",
            *(_risk(route, plan) if plan.forced_dcs else ["No forced march is needed."]),
        ]
    if not any(route.checks_on_foot(plan) for plan in (plans.best, *plans.longer)):
        return lines or ["A forced march would not save a day."]
    odds = " Add `con` for the odds." if route.con is None else ""
    if route.hustled and exertion.hustle_is_checked(route.rules):
        lines.append("The hustle's own checks come on top of these.")
    return [*lines, small(f"The checks are Constitution. {setting.FORCED_FAILURE}{odds}")]


def _assumed(route: Route, asked: Asked) -> list[str]:
    land = [leg for leg in route.legs if not leg.traveller.afloat]
    assumed = []
    if not asked.speed and any(leg.traveller == at_speed(USUAL_SPEED) for leg in land):
        assumed.append(setting.ASSUMED_SPEED)
    if not asked.pace:
        assumed.append("normal pace")
    return assumed + setting.assumed_of_legs(route.legs, route.day)


@render.register
def _itinerary(answer: Itinerary) -> Post:
    route, plans, asked = answer
    units = Units(asked.km)
    notes = dict.fromkeys(note for leg in route.legs for note in setting.notes(leg.traveller))
    blocks = [
        [f"**{units.distance(route.miles)}: arrive on {arrival(plans.best)}**", *notes],
        _legs(route, plans.best, units),
        day_lines(route.legs, plans.best, units),
        *([_hustle(route, plans)] if route.hustled else []),
        [*_longer_days(route, plans), setting.footer(route.rules, _assumed(route, asked))],
    ]
    text = "\n\n".join("\n".join(block) for block in blocks)
    return Post(
        text, in_rows(asked.buttons), picture=partial(draw_strip, route.legs, plans.best, asked.km)
    )
