"""Areas, sight and falls."""

from collections.abc import Iterator

from bot.present.area_wording import area_events
from bot.present.exploring import call_to_arms, sight_events
from bot.present.narration.telling import Told, tell
from bot.present.stunts import fall_text
from bot.rules import happenings as h
from bot.rules.happenings.areas import AreaHappening, SaveAnswered, SaveAsked
from bot.rules.happenings.sight import SightHappening
from bot.rules.position.watching import is_foe
from bot.rules.words import listed
from bot.table.events import Event, Kind, place, place_of, square_of


@tell.register
def _(happening: AreaHappening, told: Told) -> Iterator[Event]:
    if isinstance(happening, SaveAnswered):
        told.noted.add(f"save {happening.trial.prompt}")
    if isinstance(happening, SaveAsked) and happening.record.trials[0].by_the_dice:
        told.noted.add(f"health {happening.record.who}")  # The line of its save says that.
    for event in area_events(happening, told.before, told.after):
        yield event.but(pings=told.pings(*event.pings))


@tell.register
def _(came: h.CameIntoSight, told: Told) -> Iterator[Event]:
    where = (f"{c.name}{' (dead)' * c.dead} at {place_of(told.after, c)}" for c in came.creatures)
    foes = [creature for creature in came.creatures if is_foe(creature)]
    event = Event(text=f"Now in sight: {listed(where)}.")
    event = call_to_arms(event, {foe.id: foe.name for foe in foes}, told.after, told.buttons)
    yield event.but(pings=told.pings(*event.pings))


@tell.register
def _(happening: SightHappening, told: Told) -> Iterator[Event]:
    for event in sight_events(happening, told.after, told.buttons):
        yield event.but(pings=told.pings(*event.pings))


@tell.register
def _(overlap: h.Overlapped, told: Told) -> Iterator[Event]:
    creature, unseen = overlap.creature, overlap.unseen
    text = f"{creature.name} is at {creature.at}, in the space of the unseen {unseen.name}."
    yield Event(text=f"{text} Reveal it, or use /creature place.")


@tell.register
def _(bumped: h.Bumped, told: Told) -> Iterator[Event]:
    text = f"{bumped.mover} is stopped at {bumped.square} by "
    if met := listed(f"{other.name} at {place(other.footprint)}" for other in bumped.unseen):
        reveal = ", or use /creature reveal" * any(other.unseen for other in bumped.unseen)
        yield Event(text=f"{text}the unseen {met}. Say what happens{reveal}.")
    else:
        yield Event(text=f"{text}ground that is not as the table last saw it. Say what happens.")


@tell.register
def _(left: h.LeftSightOnItsTurn, told: Told) -> Iterator[Event]:
    if left.creature.id in told.after.acting:
        yield Event(text=f"It is still {left.creature.name}'s turn. End that with /turn done.")


@tell.register
def _(may: h.MayFall, told: Told) -> Iterator[Event]:
    creature, found = may.creature, told.after.prompt(may.prompt.id)
    text = f"{creature.name} may fall" + (f" {creature.height} ft" if creature.height else "")
    record = found[0].id if found else None
    yield Event(text=f"{text}: the GM rules.", kind=Kind.ASK, record=record, pings=told.after.gms)


@tell.register
def _(stayed: h.StayedUp, told: Told) -> Iterator[Event]:
    yield Event(text=f"{stayed.creature.name} stays up.")


@tell.register
def _(fell: h.Fell, told: Told) -> Iterator[Event]:
    creature = fell.creature
    lands = "lands prone" if creature.prone else "lands"
    where = square_of(told.after, creature)
    yield Event(text=f"{creature.name} falls {fall_text(fell.feet)}, and {lands} at {where}.")
