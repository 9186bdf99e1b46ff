"""Areas, their saves and what befalls them, in plain words."""

from collections.abc import Iterator

from bot.rules.actions.trials import suffered
from bot.rules.areas.resisting import asks_each_turn
from bot.rules.areas.spells import Roll
from bot.rules.happenings import areas as h
from bot.rules.model.area import Area, AreaEffect, Demand, Shape, Share, Trial, When
from bot.rules.model.dice import dice_text
from bot.rules.model.grid import FEET
from bot.rules.model.prompt import FAILING, Option
from bot.rules.model.sheet import Affects
from bot.rules.model.traits import Ability
from bot.rules.position.view import View
from bot.rules.words import counted, listed
from bot.table.commands.toward import DIRECTIONS
from bot.table.events import Event, Kind

_ABILITY_SAVES = tuple(Ability)
_EFFECTS = {
    AreaEffect.DIFFICULT: "difficult ground",
    AreaEffect.HEAVY: "heavy ground",
    AreaEffect.THICK: "difficult ground, and for fliers too",
    AreaEffect.COVER: "gives cover",
    AreaEffect.HAZARD: "a hazard",
    AreaEffect.TRAP: "a trap",
    AreaEffect.MIST: "mist",
    AreaEffect.BLINDING: "blocks all sight",
    AreaEffect.LIGHT: "light",
    AreaEffect.DARK: "darkness",
    AreaEffect.WALL: "a wall",
    AreaEffect.PIT: "a pit",
}


def whereabouts(view: View, area: Area) -> str:
    """`20-ft spread at K11`, `15-ft cone east from C3`. A list of squares has no such words."""
    if not area.shape:
        return ""
    flat = area.grounded and area.shape is Shape.SQUARE
    name = area.shape if flat else view.rules.game.magic.shapes[area.shape]
    aim, shape = area.aim, f"{area.feet}-ft {name}"
    if carrier := view.by_id.get(area.follows or 0):
        return f"{shape} around {carrier.name}"
    if aim.source and aim.direction:
        return f"{shape} {DIRECTIONS.get(aim.direction, aim.direction)} from {aim.source.square}"
    if aim.source and aim.target:
        return f"{shape} from {aim.source.square} toward {aim.target.square}"
    if not aim.at:
        return shape
    corner = "" if aim.corner == "nw" or area.shape is Shape.SQUARE else f" {aim.corner}"
    return f"{shape} at {aim.at}{corner}" + (f", {aim.z * FEET} ft up" if aim.z else "")


def roll_text(demand: Demand) -> str:
    """`Reflex DC 15`."""
    return demand.roll if demand.dc is None else f"{demand.roll} DC {demand.dc}"


def stakes(demand: Demand, stops: bool = False) -> str:
    """`Reflex DC 15, or grappled`."""
    fate = ["stopped"] if stops else []
    if demand.gives and not demand.second_chance:
        lasts = f" for {counted(demand.rounds, 'round')}" if demand.rounds else ""
        fate.append(f"{demand.gives}{lasts}")
    elif demand.gives or demand.gives_by_5:
        fate.append(f"perhaps {demand.gives or demand.gives_by_5}")
    roll = roll_text(demand)
    if demand.damage:
        dice = dice_text(demand.damage)
        shares = {Share.NONE: "to avoid", Share.HALF: "for half of", Share.ALL: "after"}
        roll = f"{roll} {shares[demand.if_saved]} {dice}" if roll else f"{dice} damage"
    return (", or " if demand.roll else ", and ").join(filter(None, (roll, listed(fate))))


def damage_text(trial: Trial) -> str:
    """`21 fire`, as it was rolled."""
    return listed(f"{term.times} {term.kind or 'damage'}" for term in trial.damage)


def cover_text(trial: Trial) -> str:
    """`+2 for half cover`."""
    return f"{trial.cover.points:+} for {trial.cover.name}" if trial.cover else ""


def _end_text(ends: int, now: int) -> str:
    """Nobody counts rounds towards an end that is many minutes off. A minute has ten."""
    if (minutes := round((ends - now) / 10)) < 5:
        return f"ends in round {ends}"
    hours = minutes >= 120 or minutes == 60
    return (
        f"ends in {counted(round(minutes / 60), 'hour') if hours else counted(minutes, 'minute')}"
    )


def traits(view: View, area: Area) -> Iterator[str]:
    """What a lasting area does, and until when."""
    yield from (_EFFECTS[effect] for effect in area.effects if effect in _EFFECTS)
    if area.save and asks_each_turn(area):
        moments = listed((when for when in area.when if when is not When.LANDS), "or")
        yield f"{moments}: {stakes(area.save)}"
    elif area.check:
        moving = "entering" if When.ENTERS in area.when else "moving in it"
        yield f"{moving} needs {roll_text(area.check)}"
    if area.affects is not Affects.EVERYONE:
        yield f"for {area.affects} only"
    if area.ends:
        yield _end_text(area.ends, view.round)
    elif area.is_aura or area.innate:
        yield "ends with its bearer"
    elif area.lasting:
        yield "stays until it is removed"
    if area.sustained:
        yield "needs concentration"
    if area.found:
        yield "a trap that has been found"
    dcs = {"find": area.find, "disarm": area.disarm}
    yield from (f"🔒 {what} DC {dc}" for what, dc in dcs.items() if dc is not None)
    if area.hidden:
        yield "🔒 hidden"


def area_events(happening: h.AreaHappening, before: View, after: View) -> Iterator[Event]:
    """The views are those of whoever hears of it."""
    match happening:
        case h.AreaLaid(area=area):
            where = whereabouts(after, after.area(area.id) or area.but(shape=None))
            text = f"{area.name} is placed" + (f": {where}." if where else ".")
            yield Event(text=text, kind=Kind.QUIET)
        case h.AreaEnded(name=name):
            yield Event(text=f"{name} ends.")
        case h.CaughtUnseen(area=name, names=names):
            yield Event(text=f"Unknown to the table, {name} catches {listed(names)}.")
        case h.TrapMet():
            yield Event(text=_trap(happening))
        case h.TrapUnsprung(name=name, square=square):
            yield Event(
                text=f"{name} does not set off the trap at {square} after all. Whatever you did "
                "for it still stands, so put that right, as with /hp."
            )
        case h.SaveAsked():
            yield _asked(happening, after)
        case h.SaveAnswered():
            yield _answered(happening, before, after)


def _trap(met: h.TrapMet) -> str:
    area = met.area
    if not met.sprung:
        return f"{met.name} passes over the hidden {area.name} at {met.square}, and goes on."
    demand = area.check or area.save
    return (
        f"{met.name} sets off {area.name} at {met.square}"
        + (f": {stakes(demand)}." if demand else ".")
        + " Say what happens. /area reveal shows it to the table."
    )


def _asked(asked: h.SaveAsked, after: View) -> Event:
    record, [trial] = asked.record, asked.record.trials
    trial = next(iter((after.record(record.id) or record).trials), trial)
    dealt = f"{trial.name} deals {damage_text(trial)} to {record.name}." * bool(trial.damage)
    if not trial.demand.roll:
        demand = trial.demand.but(damage=()) if dealt else trial.demand
        leaves = f"{trial.name} leaves {record.name} {stakes(demand)}." * bool(stakes(demand))
        if demand.damage:
            leaves = f"{trial.name} catches {record.name}: {stakes(demand)}."
        return Event(text=f"{dealt} {leaves}".strip())
    if verdict := trial.by_the_dice:
        rolled = f" The whole damage is {damage_text(trial)}." * bool(trial.damage)
        text = save_sentence(record.name, trial, verdict) + rolled
        return Event(text=text, kind=Kind.ACTION, record=record.id)
    must = "must save against" if trial.demand.roll != Roll.CMD else "is attacked by"
    text = f"{record.name} {must} {trial.name}: {stakes(trial.demand)}."
    if trial.sustains:
        text = f"{record.name} must save to keep concentrating: {stakes(trial.demand)}."
    if record.secret and not trial.again:
        text = f"Unknown to the table, {record.name} is caught. It{text.removeprefix(record.name)}"
    if trial.again or record.secret:
        return Event(
            text=text, kind=Kind.ASK, record=record.id, pings=after.controllers(record.who)
        )
    return Event(text=text, kind=Kind.ACTION, record=record.id)


def _verdict(trial: Trial, answer: Option) -> str:
    if trial.sustains:
        return f"{'loses' if answer in FAILING else 'keeps'} its concentration"
    if trial.spoils:
        return "loses its spell" if answer in FAILING else "keeps its concentration"
    if trial.exposes:
        return f"{'fails' if answer in FAILING else 'manages'} to cast defensively"
    if trial.reacts:
        return "spends no reaction" if answer in FAILING else "spends its reaction to land upright"
    if trial.frees:
        of = f" of {trial.name}" if trial.name else ""
        return f"breaks free{of}" if answer is Option.FREED else f"does not break free{of}"
    checks = trial.stops and trial.demand.roll not in _ABILITY_SAVES
    what = f"its {'check in' if checks else 'save against'} {trial.name}"
    if answer not in FAILING:
        return f"makes {what}"
    return f"fails {what}" + (" by 5 or more" if answer is Option.FAILED_BADLY else "")


def save_sentence(name: str, trial: Trial, answer: Option) -> str:
    """`Orc fails its save against Web, with 9.`"""
    return f"{name} {_verdict(trial, answer)}{_total(trial)}."


def _total(trial: Trial) -> str:
    if not (roll := trial.roll):
        return ""
    parts = ", ".join(filter(None, (f"{roll.die} on the die" * bool(roll.die), cover_text(trial))))
    return f", with {roll.total}" + (f" ({parts})" if parts else "")


def _answered(answered: h.SaveAnswered, before: View, after: View) -> Event:
    record, trial = answered.record, answered.trial
    old, new = before.by_id.get(record.who), after.by_id.get(record.who)
    seen = (after.record(record.id) or record).trials
    trial = next((other for other in seen if other.prompt == trial.prompt), trial.but(roll=None))
    text, news = f"{record.name} {_verdict(trial, answered.answer)}{_total(trial)}", list[str]()
    if old and new:
        given = suffered(trial, answered.answer)
        news += (
            condition
            for condition in new.conditions
            if condition not in old.conditions and condition == given
        )
        news += (f"no longer {each}" for each in old.conditions if each not in new.conditions)
    text += f", and is {listed(news)}." if news else "."
    if answered.secret:
        return Event(text=text)
    lost = (trial.spoils or trial.sustains or trial.exposes) and answered.answer in FAILING
    quiet = not (news or lost or trial.again or trial.frees or trial.roll)
    return Event(text=text, kind=Kind.MARK if quiet else Kind.CUT, record=record.id)
