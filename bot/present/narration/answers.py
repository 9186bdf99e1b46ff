"""Answers to prompts, and taking back."""

from collections.abc import Iterator

from bot.present.narration.telling import Told, tell
from bot.present.records import WHY_A_PUSH_WAITS
from bot.present.strikes import strike_sentences
from bot.present.stunts import pushed_falls
from bot.present.wording import doing, doing_in_doubt, skill_name
from bot.rules import happenings as h
from bot.rules.actions.concentration import sustained
from bot.rules.actions.trials import suffered
from bot.rules.model.prompt import STOPPING, Option, Prompt, Question
from bot.rules.model.record import ActionRecord
from bot.rules.model.stops import Cause
from bot.rules.play.answering import usurper
from bot.rules.words import listed
from bot.table.events import Event, Kind, place, square_of, start_of

_ATTACKS = {
    Option.NO_ATTACK: "makes no attack on",
    Option.ROLL: "takes its attack on",
    Option.ROLL_AT_RIDER: "takes its attack on the rider of",
    Option.ATTACK_MADE: "has made its attack on",
    Option.STOPPED: "stops",
    Option.TRIPPED: "trips",
    Option.STAND_STILL: "uses Stand Still to hold",
}


def _answer(record: ActionRecord, prompt: Prompt, overruled: bool = False) -> str:
    """What a prompt's answer says. `record` is as the audience knows it."""
    name, answer = record.name, prompt.answer
    if prompt.question is Question.CANCEL:
        cancelled = answer is Option.CANCEL
        what = f"{name}'s action" if record.row.chosen else f"the push on {name}"
        return f"The GM cancels {what}." if cancelled else f"{what[0].upper()}{what[1:]} stands."
    if prompt.question is Question.STEP_UP:
        return f"{name}'s step is {'' if answer is Option.STEP_UP else 'not '}followed."
    if prompt.question is Question.PUSH:
        track = next(iter(record.companions), None)
        settled = track and not record.open_prompt(Question.CUT)
        where = f": it is at {place(record.arrival[1])}" if settled else ""
        if prompt.answerer:
            word = "allowed" if answer is Option.ALLOW else "refused"
            return f"{name}'s push of {record.target} is {word}{where}."
        goes = "goes in" if answer is Option.PUSH_IN else "stops at the edge"
        return f"The GM rules that {record.target} {goes}{where}."
    if prompt.question is Question.CHECK:
        checks = (check for check in record.checks if check.prompt == prompt.id)
        which = next(
            (f"{skill_name(record.before.game, c)} check of {c.total}" for c in checks), "check"
        )
        verdict = "succeeds" if answer is Option.PASSES else "fails"
        return f"The GM rules that {name}'s {which} {verdict}."
    attacker = next((attack.name for attack in record.attacks if attack.prompt == prompt.id), None)
    if not attacker and answer not in STOPPING:
        stopped = record.stop and record.stop.cause is Cause.ANSWER
        return f"Something stops {name}." if stopped else f"{name} was not stopped after all."
    if attacker and any(attack.readied for attack in record.attacks if attack.prompt == prompt.id):
        attacker += "'s readied action"
    text = f"{attacker or 'Something'} {_ATTACKS[answer or Option.NO_ATTACK]} {name}."
    return f"{text} The GM overruled its limit." if overruled and attacker else text


@tell.register
def _(answered: h.Answered, told: Told) -> Iterator[Event]:
    record, known = answered.record, told.before.prompt(answered.prompt.id)
    text = _answer(told.after.record(record.id) or record, answered.prompt, answered.overruled)
    # An attack that the table had not heard of is news, and not just a mark on an old post.
    was_foreseen = known and answered.prompt.question is not Question.CANCEL
    yield Event(text=text, kind=Kind.MARK if was_foreseen else Kind.CUT, record=record.id)


@tell.register
def _(answered: h.AnsweredInSecret, told: Told) -> Iterator[Event]:
    record, prompt = answered.record, answered.prompt
    strikes = (told.after.record(record.id) or record).strikes
    rolled = strike_sentences(strike for strike in strikes if strike.opportunity == prompt.id)
    yield Event(text=rolled or _answer(record, prompt))


@tell.register
def _(revised: h.Revised, told: Told) -> Iterator[Event]:
    old, new = (each.record(revised.record.id) for each in (told.before, told.after))
    if new and new.open_prompts:  # It may have been forgotten until it had a question.
        old = old or new.but(prompts=(), made_from=None)
    if not (old and new):
        return
    if cut := new.open_prompt(Question.CUT):  # Until the GM has chosen, nothing has ended for them.
        told.noted.update(f"undecided {who}" for who in cut.about)
    prompt, gms = revised.prompt, told.after.gms
    if prompt and prompt.question is Question.CUT:
        parts = list(_chosen(new, prompt, told))
    else:
        parts = [_answer(new, prompt, revised.overruled)] if prompt else []
        parts += _consequences(old, new, told)
    asks_the_gm = any(
        prompt.answerer is None for prompt in new.open_prompts if prompt not in old.prompts
    )
    theirs = () if cut and told.caller in gms else told.after.controllers(new.arrival[0])
    pings = told.pings(*theirs, *(gms if asks_the_gm else ()))
    parts = parts or [f"{new.name}'s {_noun(new)} stands as it was first posted."]
    yield Event(text=" ".join(parts), kind=Kind.CUT, record=new.id, pings=pings)


def _noun(record: ActionRecord) -> str:
    return "move" if record.steps else "action"


def _chosen(record: ActionRecord, cut: Prompt, told: Told) -> Iterator[str]:
    who = record.arrival[0]
    places, thrown = [], (track.who for track in record.companions if record.tripped)
    for mover in filter(None, map(told.after.by_id.get, dict.fromkeys((who, *thrown, *cut.about)))):
        was = told.before.by_id.get(mover.id, mover)
        news = listed(name for name in mover.conditions if name not in was.conditions)
        places.append(f"{mover.name} is {news}{' ' * bool(news)}at {square_of(told.after, mover)}")
    yield f"The GM has chosen: {listed(places) or f'{record.name} is out of sight'}."


def _movers(cut: Prompt, told: Told) -> list[str]:
    return [told.after.by_id[who].name for who in cut.about if who in told.after.by_id]


def _consequences(old: ActionRecord, new: ActionRecord, told: Told) -> Iterator[str]:
    who, space = new.arrival
    was, now = told.before.by_id.get(who), told.after.by_id.get(who)
    name = now.name if now and who != new.who and not new.open_prompt(Question.CANCEL) else new.name
    end = "a square out of sight" if new.partly_seen and new.end in new.fogged else place(space)
    end = start_of(new) if new.beyond and space == new.start else end
    if new.foiled and not old.foiled:
        yield f"{new.name}'s action is lost, and it stays at {start_of(new)}."
    elif old.foiled and not new.foiled and not new.strikes[len(old.strikes) :]:
        yield f"{new.name} {doing(new)} after all."
    if cut := new.open_prompt(Question.CUT):
        why = (
            f"{listed(_movers(cut, told)) or name} {'have' if cut.about[1:] else 'has'} moved since"
        )
        if now and (other := usurper(told.after, new)):
            why = f"{other.name} has taken {end if new.beyond else space.square} since"
        if any(p.question is Question.STEP_UP and p.answer for p in new.prompts) and not new.stop:
            yield f"That would change what came after: {why}. The GM chooses."
        elif new.steps or new.companions:
            yield f"The move would end at {end}, but {why}. The GM chooses."
        else:
            given = listed(filter(None, (suffered(t, new.answer_to(t)) for t in new.trials)))
            effect = f"leave {name} {given} at {end}" if given else "change what came after"
            yield f"That would {effect}, but {why}. The GM chooses."
    elif new.end != old.end:
        yield f"{name}'s move now ends at {end}" + (
            "." if new.partly_seen else f", after {new.feet} ft."
        )
    areas = {trial.area for trial in old.trials}
    if met := listed(t.name for t in new.trials_met if t.step and t.area not in areas):
        yield f"{name}'s move now goes through {met}."
    waits = new.blocked and new.open_prompt(Question.PUSH) and not old.open_prompt(Question.PUSH)
    if waits and new.blocked and (cause := WHY_A_PUSH_WAITS.get(new.blocked.cause)):
        yield f"{new.name}'s push is now {cause}, so {name} is back at {end} until it is allowed."
    elif new.row.pushes and not new.open_prompt(Question.CUT):
        yield from (f"{each}." for each in pushed_falls(told.after, new, str))
    elif (
        now
        and not now.helpless
        and new.steps
        and (now.prone != was.prone if was else new.tripped and not old.tripped)
    ):
        yield f"{name} is {'prone' if now.prone else 'no longer prone'}."
    if new.pause and new.end < new.pause <= old.end:
        yield "It never reaches the square of its attack."
    if now and new.open_prompt(Question.FALL) and not old.open_prompt(Question.FALL):
        own_save = any(prompt.answerer == who for prompt in new.open_prompts)
        yield (
            "It must save to catch the edge."
            if own_save
            else (f"It is {now.height} ft up, so the GM rules whether it falls.")
        )
    if new.open_prompt(Question.CANCEL):
        yield f"{name} {doing_in_doubt(new)}, so the GM can cancel that."
    if old.row.defensive and not new.row.defensive:
        yield f"{name}'s casting now provokes."
    standing = {attack.prompt for attack in new.standing_attacks}
    if lapsed := [attack.name for attack in old.standing_attacks if attack.prompt not in standing]:
        yield f"No attack now for {', '.join(dict.fromkeys(lapsed))}" + (
            "." if new.end != old.end or not new.steps else f" on {name}."
        )


@tell.register
def _(lapsed: h.Lapsed, told: Told) -> Iterator[Event]:
    record, pings = lapsed.record, told.pings(*told.after.controllers(lapsed.record.who))
    if record.is_save and record.trials[0].sustains:
        yield _concentration_spared(record, told)
    elif record.trials and not (record.row.chosen or record.steps):
        text = f"{record.name} has no save to make against {record.trials[0].name} after all."
        yield Event(text=text, kind=Kind.CUT, record=record.id)
    elif record.row.chosen or record.row.steps_up or record.row.waits:
        text = f"This lapses, and what it cost is back: {record.name} {doing(record)}."
        yield Event(text=text, kind=Kind.CUT, record=record.id, pings=pings)


def _concentration_spared(save: ActionRecord, told: Told) -> Event:
    """It is news only if that has brought a spell back. What has spared it is told anyway."""
    had, has = (sustained(fight).get(save.who) for fight in (told.before, told.after))
    if has and not had and f"sustains {save.who}" not in told.noted:
        told.noted.add(f"sustains {save.who}")
        text = f"{save.name} has not lost its concentration, so {has} goes on."
        return Event(text=text, kind=Kind.CUT, record=save.id)
    text = f"{save.name} no longer needs that save to keep concentrating."
    return Event(text=text, kind=Kind.MARK, record=save.id)


@tell.register
def _(restored: h.Restored, told: Told) -> Iterator[Event]:
    record = restored.record
    told.noted.add(f"restored {record.id}")
    pings = told.pings(*told.after.controllers(record.who))
    yield Event(text=f"{record.name}'s {_noun(record)} that had lapsed stands again.", pings=pings)


@tell.register
def _(voided: h.Voided, told: Told) -> Iterator[Event]:
    creature = voided.creature
    text = (
        f"An earlier move of {creature.name}'s lapses. It is at {square_of(told.after, creature)}."
    )
    yield Event(text=text, pings=told.pings(*told.after.controllers(creature.id)))


@tell.register
def _(would: h.WouldVoid, told: Told) -> Iterator[Event]:
    record = told.after.record(would.record.id) or would.record
    text = f"That leaves no room for this: {record.name} {doing(record)}. The GM chooses."
    yield Event(text=text, kind=Kind.ASK, record=record.id, pings=told.pings(*told.after.gms))


@tell.register
def _(taken: h.TakenBack, told: Told) -> Iterator[Event]:
    record, creature = taken.record, told.after.by_id.get(taken.record.who)
    legs = (r for r in told.before.records if r.who == record.who and r.passes and not r.stop)
    if any(not told.after.record(r.id) and record in told.before.records_after(r) for r in legs):
        return  # It is said of the move's first leg.
    rider = creature and told.before.rider_of(creature)
    own = any(one and one.owner == told.caller for one in (creature, rider))
    if record.row.ends_turn:
        text = f"{record.name} {'does not delay' if record.row.waits else 'is not done'} after all."
        yield Event(text=text, kind=Kind.CUT, record=record.id)
        return
    text = (
        f"{(rider or record).name} takes back its" if own else f"The GM takes back {record.name}'s"
    )
    text += f" {_noun(record)}"
    if (known := told.before.record(record.id)) and known.area:
        text = text.removesuffix(_noun(record)) + known.area.name
    if record.steps and creature:
        text += f": it is at {square_of(told.after, creature)} again"
    text += "."
    yield Event(text=text, kind=Kind.CUT, record=record.id)


@tell.register
def _(voided: h.AmbushVoided, told: Told) -> Iterator[Event]:
    name, attackers = voided.record.name, listed(voided.attackers)
    yield Event(text=f"{name} has taken back what provoked {attackers}: that attack is void.")


@tell.register
def _(lapsed: h.RestLapsed, told: Told) -> Iterator[Event]:
    yield Event(text="So the night's rest lapses. See to the dying, and then rest again.")
