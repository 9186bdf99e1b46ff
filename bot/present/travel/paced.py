"""The answers to `/travel` and `/journey` in a game where a party chooses its pace."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial

from bot.present.post import Post, bold, escape, in_rows, mention, render, small
from bot.present.travel import setting
from bot.present.travel.chart import draw_strip
from bot.present.travel.figures import Units, days_and_hours, dcs, duration, number, percent
from bot.present.travel.itinerary import arrival, day_lines
from bot.rules.games.travel import Paces
from bot.rules.overland.exhaustion import levels_after, save_dcs
from bot.rules.overland.ground import Ground
from bot.rules.overland.itinerary import Plan
from bot.rules.overland.march import GALLOP, March, Progress
from bot.rules.overland.pace import DAY, Span
from bot.rules.overland.travellers import Traveller
from bot.rules.words import counted
from bot.table.commands.travel import PacedEstimate, PacedItinerary, RolledMarch

_FAILURE = "Each failure is a level of exhaustion."


def _who(traveller: Traveller) -> str:
    if traveller.flies:
        return f"{traveller.name} flying at {traveller.feet} ft".strip()
    return traveller.name or "on foot"


def _place(traveller: Traveller, ground: Ground, share: Fraction) -> str:
    if traveller.afloat or traveller.flies:
        return "on the water" if traveller.afloat else "in the air"
    return setting.ground_text(ground, share)


def _pace(march: March, traveller: Traveller, progress: Progress, units: Units) -> list[str]:
    """Its name, its rate, and then how it differs from what was asked or from that rate."""
    gait = progress.gait
    parts = [f"{gait.name} pace" if gait else "its own pace", units.rate(progress.mph)]
    if march.gallops and traveller.mounted:
        parts.append("doubled in the first hour")
    if gait and gait != march.gait:
        parts.append(f"{march.gait.name} is not possible")
    return parts


def _pace_lines(answer: PacedEstimate, march: March, units: Units) -> Iterator[str]:
    progress = march.progress(answer.traveller, answer.ground)
    name, *facts = _pace(march, answer.traveller, progress, units)
    daily = units.distance(progress.distance_in(Span(1)))
    yield f"**{name.capitalize()}** {' · '.join(facts)} · {daily} a day"
    if miles := answer.miles:
        yield f"{units.distance(miles)}: **{days_and_hours(progress.time_for(miles))}**"
    if span := answer.span:
        gone = progress.distance_in(span)
        yield f"{days_and_hours(span)}: **{units.distance(gone)}**"
        if miles:
            yield f"That is {units.distance(miles - gone)} short." if miles > gone else "Enough."
    if progress.gait and progress.gait.effect:
        yield small(progress.gait.effect)


def _marches(answer: PacedEstimate) -> list[March]:
    """The one that was asked for, or else each that is possible."""
    if answer.asked.pace or answer.traveller.afloat:
        return [answer.march]
    every = map(answer.march.at, reversed(answer.march.paces.gaits))
    return [m for m in every if m.progress(answer.traveller, answer.ground).gait == m.gait]


def _odds(paces: Paces, saves: Sequence[int], con: int | None) -> list[str]:
    if con is None:
        return []
    odds = levels_after(paces, saves, con)
    mean = sum((level * chance for level, chance in enumerate(odds)), Fraction(0))
    deadly = f" {percent(odds[-1])} die of it." if odds[-1] else ""
    return [
        f"With Con {con:+}: {percent(odds[0])} pass them all.",
        f"Expect **{number(mean)}** levels of exhaustion.{deadly}",
    ]


def _rule(con: int | None) -> str:
    return small(_FAILURE + " Add `con`, the save's bonus, for the odds." * (con is None))


@render.register
def _estimate(answer: PacedEstimate) -> Post:
    traveller, paces, units = answer.traveller, answer.march.paces, Units(answer.asked.km)
    marches, share = _marches(answer), answer.march.progress(traveller, answer.ground).share
    lines = [f"{bold(_who(traveller).capitalize())} · {_place(traveller, answer.ground, share)}"]
    lines += setting.notes(traveller)
    lines += (line for march in marches for line in _pace_lines(answer, march, units))
    on_land = not (traveller.afloat or traveller.flies)
    if on_land and not answer.asked.pace and len(marches) < len(paces.gaits):
        lines.append("No faster pace is possible.")
    if traveller.mounted and not answer.march.gallops:
        lines.append(small(f"With `pace:{GALLOP}`, a mount goes twice as far for an hour."))
    elif on_land and answer.asked.speed and not traveller.mounted and traveller.name != "party":
        lines.append(small("Speed does not change a travel pace."))
    if saves := answer.saves:
        lines += ["", "**Forced march**: Constitution saves"]
        lines += (f"Hour {hour}: DC {dc}" for hour, dc in enumerate(saves, DAY + 1))
        lines += [*_odds(paces, saves, answer.con), _rule(answer.con)]
    assumed = setting.assumed_ground(answer.ground) if on_land else []
    lines.append(setting.footer(answer.rules, [*assumed, f"{traveller.day} hours a day"]))
    return Post("\n".join(lines), in_rows(answer.asked.buttons))


@render.register
def _rolled(rolled: RolledMarch) -> Post:
    lines = [f"🎲 {mention(rolled.user)} rolls the forced march, with Con {rolled.con:+}"]
    for hour, save in enumerate(rolled.saves, DAY + 1):
        result = "✅" if save.total >= save.dc else f"❌ exhaustion {save.exhaustion}"
        lines.append(f"Hour {hour}: {save.total} vs DC {save.dc} {result}")
    level = rolled.saves[-1].exhaustion
    lines.append(f"**{counted(level, 'level')} of exhaustion**" if level else "No exhaustion")
    return Post("\n".join([*lines, setting.footer(rolled.rules, [])]))


def _legs(answer: PacedItinerary, units: Units) -> Iterator[str]:
    for index, (miles, ground, traveller) in enumerate(answer.legs):
        progress = answer.march.progress(traveller, ground)
        hours = duration(answer.plans[0].hours_on(index))
        yield f"**Leg {index + 1}** {units.distance(miles)} · {hours}"
        about = [_place(traveller, ground, progress.share), escape(_who(traveller))]
        yield small(" · ".join(about + _pace(answer.march, traveller, progress, units)))


def _risk(answer: PacedItinerary, plan: Plan) -> list[str]:
    forced = [hours for day in plan.days if (hours := day.forced)]
    if not forced:
        return ["No forced march is needed."]
    saves = save_dcs(paces := answer.march.paces, max(forced))
    days = f", on the longest of {len(forced)} such days" if forced[1:] else ""
    return [f"Constitution saves{days}: {dcs(saves)}", *_odds(paces, saves, answer.con)]


def _longer_days(answer: PacedItinerary) -> list[str]:
    best, *longer = answer.plans
    lines = ["**This plan is a forced march**", *_risk(answer, best)] if best.forced_dcs else []
    for plan in longer:
        title = "Forced march" if plan.forced_dcs else "Longer days"
        saved = counted(len(best.days) - len(plan.days), "day")
        lines += [f"**{title}**, up to {duration(plan.day)} a day"]
        lines += [f"Saves {saved}: arrive on {arrival(plan)}", *_risk(answer, plan)]
    if any(plan.forced_dcs for plan in answer.plans):
        lines.append(_rule(answer.con))
    return lines or ["A forced march would not save a day."]


@render.register
def _itinerary(answer: PacedItinerary) -> Post:
    legs, plan, asked = answer.legs, answer.plans[0], answer.asked
    units = Units(asked.km)
    notes = dict.fromkeys(note for leg in legs for note in setting.notes(leg.traveller))
    assumed = [] if asked.pace else [f"{answer.march.gait.name} pace"]
    assumed += setting.assumed_of_legs(legs, plan.day)
    blocks = [
        [f"**{units.distance(plan.miles)}: arrive on {arrival(plan)}**", *notes],
        list(_legs(answer, units)),
        day_lines(legs, plan, units),
        [*_longer_days(answer), setting.footer(answer.rules, assumed)],
    ]
    text = "\n\n".join("\n".join(block) for block in blocks)
    return Post(text, in_rows(asked.buttons), picture=partial(draw_strip, legs, plan, asked.km))
