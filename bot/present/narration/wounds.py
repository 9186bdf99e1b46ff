"""Hit points lost and regained, and rolls that have changed."""

from collections.abc import Iterator, Sequence

from bot.present.area_wording import save_sentence
from bot.present.narration.telling import Told, tell
from bot.present.strikes import state_text, strike_sentences
from bot.rules.combat.wounds import word_for
from bot.rules.happenings import wounds as h
from bot.rules.model.arms import Health
from bot.rules.model.creature import Creature
from bot.rules.model.dice import Term, dice_text
from bot.rules.model.record import ActionRecord
from bot.rules.words import counted, listed
from bot.table.events import Event, Kind


def _how_it_is(creature: Creature, told: Told) -> str:
    """Said once in a post, with all that has happened to it by the end."""
    now = told.after.by_id.get(creature.id)
    if not now or f"health {now.id}" in told.noted:
        return ""
    told.noted.add(f"health {now.id}")
    return f" {state_text(now)}."


def _rolled(dice: Sequence[Term]) -> str:
    plain = len(dice) == 1 and not (dice[0].sides or dice[0].kind)
    return "" if plain else f" ({dice_text(dice)})"


@tell.register
def _(damaged: h.Damaged, told: Told) -> Iterator[Event]:
    creature, cause = damaged.creature, f" from {damaged.cause}" * bool(damaged.cause)
    told.noted.discard(f"health {creature.id}")
    text = f"{creature.name} takes {damaged.points} damage{cause}{_rolled(damaged.dice)}."
    yield Event(text=text + _how_it_is(creature, told))


@tell.register
def _(healed: h.Healed, told: Told) -> Iterator[Event]:
    creature, points = healed.creature, healed.points
    if healed.temporary and not told.after.knows(creature):
        yield Event(text=f"{creature.name} gains temporary hit points.")
        return
    gain = f"gains {points} temporary hit points" if healed.temporary else f"is healed of {points}"
    yield Event(text=f"{creature.name} {gain}{_rolled(healed.dice)}.{_how_it_is(creature, told)}")


@tell.register
def _(changed: h.HealthChanged, told: Told) -> Iterator[Event]:
    old, new = (fight.by_id.get(changed.creature.id) for fight in (told.before, told.after))
    if not (old and new) or state_text(old) == state_text(new):
        return
    drops = new.health is Health.DOWN and (old.health is not Health.DOWN or new.dead > old.dead)
    pings = told.pings(new.owner) if new.owner and drops else ()
    if text := _how_it_is(new, told).strip():
        yield Event(text=text, pings=pings)
    elif pings:
        yield Event(text=f"{new.name} has {'died' if new.dead else 'dropped'}.", pings=pings)


@tell.register
def _(hit: h.HitByTheUnseen, told: Told) -> Iterator[Event]:
    creature = hit.creature
    text = f"Something unseen hits {creature.name} for {hit.damage}.{_how_it_is(creature, told)}"
    yield Event(text=text, pings=told.pings(creature.owner) if creature.owner else ())


@tell.register
def _(doubt: h.MayNotBeDown, told: Told) -> Iterator[Event]:
    text = f"{doubt.name} is down, but has {listed(doubt.abilities)}, which I do not apply."
    yield Event(text=f"{text} If it fights on, use /hp.")


@tell.register
def _(tried: h.TriedToStabilize, told: Told) -> Iterator[Event]:
    creature = tried.creature
    told.noted.discard(f"health {creature.id}")
    yield Event(text=f"{creature.name} {tried.words}.{_how_it_is(creature, told)}")


@tell.register
def _(changed: h.RollsChanged, told: Told) -> Iterator[Event]:
    old, new = (fight.record(changed.record.id) for fight in (told.before, told.after))
    if not (old and new):
        return
    had = {(s.prompt, s.verdict, s.damage) for s in old.strikes}
    redone = {s.by for s in new.strikes if (s.prompt, s.verdict, s.damage) not in had}
    made, were = (sum(s.by == each.who for s in each.strikes) for each in (new, old))
    fewer = f"{new.name} now makes only {counted(made, 'attack')} of those." * (0 < made < were)
    redone |= {new.who} if fewer else set()
    parts = [fewer, strike_sentences(strike for strike in new.strikes if strike.by in redone)]
    saves = {(trial.prompt, trial.by_the_dice) for trial in old.trials}
    parts += (
        save_sentence(new.name, trial, trial.by_the_dice)
        for trial in new.trials
        if trial.by_the_dice and (trial.prompt, trial.by_the_dice) not in saves
        if f"save {trial.prompt}" not in told.noted
    )
    note_wounds_told(new.but(strikes=[s for s in new.strikes if s.by in redone]), told)
    if text := " ".join(filter(None, parts)):
        asks = any(strike.prompt and not strike.verdict for strike in new.strikes)
        hits = (s for s in new.strikes if s.by in redone and s.hits and not s.maneuver)
        to_roll = (user for s in hits if s.damage is None for user in told.after.controllers(s.by))
        pings = told.pings(*(told.after.gms if asks else ()), *to_roll)
        yield Event(text=text, kind=Kind.CUT, record=new.id, pings=pings)


def _is_failing(creature: Creature) -> bool:
    return bool(creature.death_saves.failures) and not creature.dead


def note_wounds_told(record: ActionRecord, told: Told) -> None:
    """A public attack says how its target is. If that still holds, nothing need say it again."""
    for strike in (s for s in record.strikes if s.damage is not None and not record.is_secret(s)):
        now = told.after.by_id.get(strike.target)
        current = (
            now and strike.leaves == word_for(now) and (not strike.hp or strike.hp[0] == now.hp)
        )
        if current and now and not (now.nonlethal or now.temp_hp or _is_failing(now)):
            told.noted.add(f"health {now.id}")
