"""The answers to `/travel`: the table, the paces side by side, times, distances and odds."""

from fractions import Fraction

from bot.formats.distances import KM_PER_MILE
from bot.present.post import Post, in_rows, render, small
from bot.present.travel import setting
from bot.present.travel.figures import Units, days_and_hours, duration, number, percent
from bot.rules.overland import exertion
from bot.rules.overland.itinerary import FREE_HOUR
from bot.rules.overland.pace import DAY, RUN_LASTS, Pace, Span
from bot.rules.overland.travellers import USUAL_RUN, Means
from bot.rules.overland.trip import Trip
from bot.rules.words import counted
from bot.table.commands.travel import Asked, Estimate, SpeedTable

_FEET_PER_MILE = 5280
_ASK_FOR_ODDS = "Add `con` for the odds."


def _costs(trip: Trip) -> dict[Pace, str]:
    if exertion.hustle_is_checked(trip.rules):
        hustle = (
            "At best. Constitution DC 10 as the first hour ends, then +1 each hour. "
            + setting.HUSTLE_FAILURE
        )
    else:
        harm = setting.harm(trip.rules, trip.traveller.mounted)
        hustle = f"Its hours deal 0, 1, 2, 4, 8… {harm}, and any damage fatigues."
    feet = number(trip.mph(Pace.RUN) * RUN_LASTS * _FEET_PER_MILE, 0)
    multiple = trip.multiple(Pace.RUN)
    times = "" if multiple == USUAL_RUN else f"×{number(multiple)} normal pace, not ×{USUAL_RUN}. "
    return {
        Pace.NORMAL: f"No cost for {duration(Fraction(trip.traveller.day))} a day.",
        Pace.HUSTLE: hustle,
        Pace.RUN: f"{times}One minute ({feet} ft), then a Constitution check each round.",
    }


def _grid(table: SpeedTable, scale: Fraction, hourly: str, daily: str) -> list[str]:
    def row(first: str, *cells: str) -> str:
        return f"{first:5}" + "".join(f"{cell:>6}" for cell in cells)

    lines = ["```", f"{'':5}{'Normal':>12}{'Hustle':>12}", row("Speed", *[hourly, daily] * 2)]
    for trip in table.rows:
        figures = (f(pace) for pace in (Pace.NORMAL, Pace.HUSTLE) for f in (trip.mph, trip.per_day))
        cells = (number(each * scale, 2 if scale == 1 else 1) if each else "–" for each in figures)
        lines.append(row(f"{trip.traveller.feet} ft", *cells))
    return [*lines, "```"]


@render.register
def _table(table: SpeedTable) -> Post:
    trip = table.rows[0]
    lines = [
        f"**Overland travel** · {setting.where(trip.ground, trip.rules)}",
        "Miles an hour, and miles a day:",
        *_grid(table, Fraction(1), "mph", "day"),
        *(["In km:", *_grid(table, KM_PER_MILE, "km/h", "day")] if table.asked.km else []),
        f"**Hustle** {_costs(trip)[Pace.HUSTLE]}",
        "**Run** Four times normal pace, for a minute: not sustainable.",
        "Try `/travel speed:30 miles:50`, or `/journey`.",
        setting.footer(trip.rules, [*setting.assumed_ground(trip.ground), f"{DAY} hours a day"]),
    ]
    return Post("\n".join(lines), in_rows(table.asked.buttons))


def _pace_line(trip: Trip, pace: Pace, units: Units) -> str:
    if per_day := trip.per_day(pace):
        daily = f"{units.distance(per_day)} a day"
    else:
        daily = "not sustainable" if pace is Pace.RUN else "no daily figure"
    return f"**{pace.capitalize()}** {units.rate(trip.mph(pace))} · {daily}"


def _side_by_side(trip: Trip, units: Units) -> list[str]:
    lines: list[str] = []
    for pace, cost in _costs(trip).items():
        if pace is not Pace.NORMAL and not trip.traveller.hustles:
            return [*lines, "A vehicle cannot hustle or run."]
        if pace is Pace.RUN and not trip.traveller.run:
            return lines
        lines += [_pace_line(trip, pace, units), small(cost)]
        if pace is Pace.HUSTLE and trip.con is not None and trip.per_day(pace):
            mean = trip.distance_in(Span(1), exertion.mean_hustle(trip.con))
            lines.append(f"With Con {trip.con:+}, expect {units.distance(mean)} a day.")
            lines.append(small("Add `pace:hustle` for each hour's odds, and to roll it."))
    return lines


def _time(trip: Trip, miles: Fraction, units: Units) -> list[str]:
    hours, span, distance = trip.hours_for(miles), trip.time_for(miles), units.distance(miles)
    if trip.per_day(trip.pace) is None:
        lines = [f"{distance}: **{duration(hours)}** without a stop"]
        if trip.pace is Pace.HUSTLE and hours > 1:
            gentle = days_and_hours(trip.time_for(miles, FREE_HOUR))
            lines.append(f"Hustling only each day's harmless first hour: {gentle}")
        return lines
    lines = [f"{distance}: **{days_and_hours(span)}**{' at best' if trip.hustle_dcs else ''}"]
    if span.days:
        lines.append(f"That is {duration(hours)} of travel.")
    if trip.hustle_dcs and trip.con is not None:
        mean = trip.time_for(miles, exertion.mean_hustle(trip.con))
        lines.append(f"At the average pace for Con {trip.con:+}: {days_and_hours(mean)}")
    return lines


def _distance(trip: Trip, span: Span, units: Units) -> list[str]:
    gone, best = trip.distance_in(span), " at best" if trip.hustle_dcs else ""
    lines = [f"{days_and_hours(span)}: **{units.distance(gone)}**{best}"]
    if trip.miles:
        short = trip.miles - gone
        lines.append(f"That is {units.distance(short)} short." if short > 0 else "That is enough.")
    return lines


def _checks(dcs: list[int], first_hour: int, odds: list[str] | None) -> list[str]:
    tails = [f" · {each}" for each in odds] if odds else [""] * len(dcs)
    rows = enumerate(zip(dcs, tails, strict=True), first_hour)
    return [f"Hour {hour}: DC {dc}{tail}" for hour, (dc, tail) in rows]


def _checked_hustle(trip: Trip, units: Units) -> list[str]:
    if not (dcs := trip.hustle_dcs):
        return ["Under an hour of hustling needs no check."]
    title, rule = "**Constitution checks**, as each hour ends", small(setting.HUSTLE_FAILURE)
    if (con := trip.con) is None:
        return [title, *_checks(dcs, 1, None), f"{rule} {_ASK_FOR_ODDS}"]
    odds = [f"{percent(each)} to last" for each in exertion.lasting(dcs, con)]
    lines = [title, *_checks(dcs, 1, odds), rule, f"With Con {con:+}, expect:"]
    span = trip.span or Span(0, trip.today)
    if not trip.miles or trip.miles >= trip.distance_in(trip.span or Span(1)):
        mean = units.distance(trip.distance_in(span, exertion.mean_hustle(con)))
        lines.append(f"**{mean}** in {days_and_hours(span)}")
    daily = " a day" if span.days or (trip.miles and trip.time_for(trip.miles).days) else ""
    damage = number(exertion.hustle_risk(dcs, con).damage)
    return [*lines, f"**{damage} nonlethal** from hustling{daily}"]


def _damaging_hustle(trip: Trip) -> list[str]:
    harm = setting.harm(trip.rules, trip.traveller.mounted)
    lines, total = [f"**{harm.capitalize()} damage**, with no check"], 0
    for hour, damage in enumerate(exertion.hustle_damage(trip.today), 1):
        total += damage
        in_all = f" · {total:,} in all" if total > damage else ""
        lines.append(f"Hour {hour}: {damage:,}{in_all}")
    if trip.is_one_hustle and trip.miles and trip.hours_for(trip.miles) > trip.today:
        lines.append("Each further hour deals twice as much.")
    return [*lines, small("Any damage fatigues.")]


def _forced_march(trip: Trip) -> list[str]:
    dcs, con = trip.forced_dcs, trip.con
    if trip.traveller.mounted:
        title = f"**Forced march** of {counted(len(dcs), 'hour')}"
        return [title, setting.forced_mounts(trip.rules, len(dcs))]
    title, rule = "**Forced march**: Constitution checks", small(setting.FORCED_FAILURE)
    if con is None:
        return [title, *_checks(dcs, DAY + 1, None), f"{rule} {_ASK_FOR_ODDS}"]
    odds = [f"{percent(exertion.chance(dc, con))} pass" for dc in dcs]
    risk = exertion.forced_risk(dcs, con)
    return [
        title,
        *_checks(dcs, DAY + 1, odds),
        rule,
        f"With Con {con:+}: {percent(1 - risk.unhurt)} end fatigued.",
        f"Expect **{number(risk.damage)} nonlethal** from the march.",
    ]


def _cost(trip: Trip, units: Units) -> list[list[str]]:
    if trip.pace is Pace.RUN:
        rule = small(_costs(trip)[Pace.RUN])
        if (trip.miles or trip.span) and trip.run_checks:
            return [[f"It would take {counted(trip.run_checks, 'check')} in a row.", rule]]
        return [[rule]]
    blocks = []
    if trip.pace is Pace.HUSTLE:
        checked = exertion.hustle_is_checked(trip.rules)
        blocks.append(_checked_hustle(trip, units) if checked else _damaging_hustle(trip))
    if trip.forced_dcs:
        blocks.append(_forced_march(trip))
    uses_con = trip.hustle_dcs or (trip.forced_dcs and not trip.traveller.mounted)
    if uses_con and trip.traveller.means is not Means.FOOT:
        blocks[-1].append(small("It is the animals that tire: `con` is theirs."))
    return blocks


def _assumed(trip: Trip, asked: Asked) -> list[str]:
    assumed = [] if asked.speed else [setting.ASSUMED_SPEED]
    if not asked.pace and (trip.miles or trip.span) and trip.traveller.hustles:
        assumed.append("normal pace")
    if not (trip.traveller.afloat or trip.traveller.flies):
        assumed += setting.assumed_ground(trip.ground)
    return [*assumed, f"{trip.traveller.day} hours a day"]


@render.register
def _estimate(answer: Estimate) -> Post:
    trip, asked = answer
    units, top = Units(asked.km), setting.heading(trip)
    if trip.pace is Pace.NORMAL and not (trip.miles or trip.span):
        top += _side_by_side(trip, units)
    else:
        top.append(_pace_line(trip, trip.pace, units))
    top += _time(trip, trip.miles, units) if trip.miles else []
    top += _distance(trip, trip.span, units) if trip.span else []
    text = "\n\n".join("\n".join(block) for block in (top, *_cost(trip, units)))
    footer = setting.footer(trip.rules, _assumed(trip, asked))
    return Post(f"{text}\n{footer}", in_rows(asked.buttons))
